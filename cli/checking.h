// The flags that say what to check and what fails, for every command that checks a world.
#ifndef CB_CLI_CHECKING_H
#define CB_CLI_CHECKING_H

#include "cli/states.h"
#include "inspect/check/finding.h"

#define CB_CHECK_FLAGS                                                                             \
    {.name = "only",                                                                               \
     .kind = CB_FLAG_TEXT,                                                                         \
     .value = "LIST",                                                                              \
     .help = "The checks to run, with commas, such as route,spawn. Default: all."},                \
        {.name = "baseline",                                                                       \
         .kind = CB_FLAG_TEXT,                                                                     \
         .value = "FILE",                                                                          \
         .help = "Accept the findings in this file, and list those that are gone."},               \
        {.name = "strict", .help = "Let warnings fail too."}, CB_STATE_FLAG

// Checks the command's first operand, and applies the baseline. The caller always frees the
// results.
cb_status cb_check_as_asked(const cb_arguments *arguments, cb_check_results *results,
                            cb_error *error);

#endif
