// The walking network's part of `info`. Zeroed totals stand for a world that has none.
#ifndef CB_CLI_INFO_WALKS_H
#define CB_CLI_INFO_WALKS_H

#include "cli/emit.h"
#include "runtime/life/walks/format.h"

void cb_walk_info_emit(cb_emitter *out, const cb_walk_totals *totals);
void cb_walk_info_print(const cb_walk_totals *totals);

#endif
