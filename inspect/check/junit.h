// A check's results as JUnit XML, which build servers show.
#ifndef CB_INSPECT_CHECK_JUNIT_H
#define CB_INSPECT_CHECK_JUNIT_H

#include "inspect/check/finding.h"

// A suite for each check, with a case for what it covered and one for each finding.
cb_status cb_junit_write(const char *path, const cb_check_results *results, bool is_strict,
                         cb_error *error);

#endif
