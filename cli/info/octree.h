// The octree's part of `info`.
#ifndef CB_CLI_INFO_OCTREE_H
#define CB_CLI_INFO_OCTREE_H

#include "cli/emit.h"
#include "inspect/sources/air_source.h"

// The member "svo", which is null for a world without octrees, and the lines for people.
void cb_octree_info_emit(cb_emitter *out, const cb_air_source *source, const cb_air_totals *totals);
void cb_octree_info_print(const cb_air_source *source, const cb_air_totals *totals);

#endif
