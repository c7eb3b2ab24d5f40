// The obstruction grids' part of `info`.
#ifndef CB_CLI_INFO_OBSTRUCTIONS_H
#define CB_CLI_INFO_OBSTRUCTIONS_H

#include "cli/emit.h"
#include "inspect/totals/obstructions.h"

void cb_obstruction_info_emit(cb_emitter *out, const cb_obstruction_totals *totals);
void cb_obstruction_info_print(const cb_obstruction_totals *totals);

#endif
