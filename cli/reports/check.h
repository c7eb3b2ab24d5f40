// The results of `citybake check`, for people and as JSON.
#ifndef CB_CLI_REPORTS_CHECK_H
#define CB_CLI_REPORTS_CHECK_H

#include "inspect/check/finding.h"

// Unless `all`, it leaves out the accepted findings, and each kind's beyond a screenful.
void cb_check_print(const cb_check_results *results, bool is_strict, bool all);
void cb_check_emit(const cb_check_results *results, bool is_strict);

#endif
