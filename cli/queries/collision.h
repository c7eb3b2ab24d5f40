// Collision in the commands: `raycast --against collision`, and its part of `info`.
#ifndef CB_CLI_QUERIES_COLLISION_H
#define CB_CLI_QUERIES_COLLISION_H

#include "cli/command.h"
#include "cli/emit.h"
#include "inspect/totals/collision.h"

cb_status cb_collision_raycast(const cb_arguments *arguments, cb_error *error);

void cb_collision_info_emit(cb_emitter *out, const cb_collision_totals *totals);
void cb_collision_info_print(const cb_collision_totals *totals);

#endif
