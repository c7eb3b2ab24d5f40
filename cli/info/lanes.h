// What `info` says of the lane graph, which is NULL if the world has none.
#ifndef CB_CLI_INFO_LANES_H
#define CB_CLI_INFO_LANES_H

#include "cli/emit.h"
#include "runtime/life/traffic/lanes.h"

void cb_lane_info_emit(cb_emitter *out, const cb_lanes *lanes, const cb_store *store);
void cb_lane_info_print(const cb_lanes *lanes, const cb_store *store);

#endif
