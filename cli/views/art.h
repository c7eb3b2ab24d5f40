// What `export` and `info` show of a world's art.
#ifndef CB_CLI_VIEWS_ART_H
#define CB_CLI_VIEWS_ART_H

#include "cli/command.h"
#include "cli/emit.h"
#include "inspect/sources/art_source.h"

// The square that --at and --radius give, or everywhere. It refuses the octree's flags.
cb_status cb_export_area(const cb_arguments *arguments, cb_box *area, cb_error *error);

cb_status cb_art_export(const cb_arguments *arguments, uint64_t *triangles, cb_error *error);

cb_status cb_art_info_measure(const cb_arguments *arguments, cb_art_totals *totals,
                              cb_error *error);
void cb_art_info_emit(cb_emitter *out, const cb_art_totals *totals);
void cb_art_info_print(const cb_art_totals *totals);

#endif
