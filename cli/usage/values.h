// The parser's side of flag values. Commands read them through cli/command.h.
#ifndef CB_CLI_USAGE_VALUES_H
#define CB_CLI_USAGE_VALUES_H

#include "cli/command.h"

// Whether `text`, which is not empty, is of the flag's kind and in its range.
cb_status cb_flag_check(const cb_flag *flag, const char *text, cb_error *error);

#endif
