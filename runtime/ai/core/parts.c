// The parts in the order that they take each step, and the shared tree from its highest branch.
#include "runtime/ai/combat/part.h"
#include "runtime/ai/core/core.h"
#include "runtime/ai/flier/part.h"
#include "runtime/ai/hunter/part.h"
#include "runtime/ai/managers/part.h"
#include "runtime/ai/position/part.h"
#include "runtime/ai/senses/senses.h"

// clang-format off
const cb_bot_part *const cb_bot_parts[] = {
    &cb_tables_part,
    &cb_grid_part,
    &cb_walker_part,
    &cb_script_part,
    &cb_senses_part,
    &cb_managers_part,
    &cb_positions_part,
    &cb_fliers_part,
    &cb_hunters_part,
    &cb_combos_part,
    NULL,
};

const cb_bot_branch *const cb_bot_branches[] = {
    &cb_dead_branch,
    &cb_hit_reaction_branch,
    &cb_scripted_branch,
    &cb_respond_branch,
    &cb_engaged_branch,
    &cb_investigate_branch,
    &cb_routine_branch,
    &cb_patrol_branch,
    &cb_idle_branch,
    NULL,
};
// clang-format on
