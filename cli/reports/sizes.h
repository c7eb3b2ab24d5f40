// What `build` and `sizes` both say of a world: the trade of duplication, and the budgets.
#ifndef CB_CLI_REPORTS_SIZES_H
#define CB_CLI_REPORTS_SIZES_H

#include "builders/package/sizes.h"
#include "cli/emit.h"

// Adds members to the open object.
void cb_sizes_emit_summary(cb_emitter *out, const cb_sizes *sizes, uint64_t world_bytes);
void cb_sizes_print_summary(const cb_sizes *sizes, uint64_t world_bytes);

#endif
