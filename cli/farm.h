// The --farm flags of `citybake build`.
#ifndef CB_CLI_FARM_H
#define CB_CLI_FARM_H

#include "builders/farm/farm.h"
#include "cli/command.h"
#include "cli/progress.h"

// Refuses an unknown farm, and a --farm-* flag without --farm.
cb_status cb_farm_flags_check(const cb_arguments *arguments, cb_error *error);

// Stands in for cb_build. After Ctrl-C or the like it cancels the jobs and ends the process.
cb_status cb_farm_flags_build(const cb_arguments *arguments, const cb_build_def *def,
                              cb_progress *progress, cb_build_report *report, cb_error *error);

#endif
