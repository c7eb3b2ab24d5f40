// What `export` and `info` show of a world's impostors.
#ifndef CB_CLI_VIEWS_FAR_H
#define CB_CLI_VIEWS_FAR_H

#include "cli/command.h"
#include "cli/emit.h"
#include "inspect/sources/far_source.h"

cb_status cb_far_export_file(const cb_arguments *arguments, uint64_t *triangles, cb_error *error);

cb_status cb_far_info_measure(const cb_arguments *arguments, cb_far_totals *totals,
                              cb_error *error);
void cb_far_info_emit(cb_emitter *out, const cb_far_totals *totals);
void cb_far_info_print(const cb_far_totals *totals);

#endif
