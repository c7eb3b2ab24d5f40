// The sites' part of `info`. Both take NULL for a world that has none.
#ifndef CB_CLI_INFO_SPAWNS_H
#define CB_CLI_INFO_SPAWNS_H

#include "cli/emit.h"
#include "runtime/life/spawns/tree.h"

void cb_spawn_info_emit(cb_emitter *out, const cb_spawn_tree *tree, const cb_store *store);
void cb_spawn_info_print(const cb_spawn_tree *tree, const cb_store *store);

#endif
