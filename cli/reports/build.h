// What `citybake build` prints when it has finished.
#ifndef CB_CLI_REPORTS_BUILD_H
#define CB_CLI_REPORTS_BUILD_H

#include "builders/pipeline/build.h"

void cb_build_report_emit(const cb_build_def *def, const cb_build_report *report, double seconds);
void cb_build_report_print(const cb_build_def *def, const cb_build_report *report, double seconds);

#endif
