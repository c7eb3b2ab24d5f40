// What the files of the core call in each other.
#ifndef CB_RUNTIME_AI_CORE_CORE_H
#define CB_RUNTIME_AI_CORE_CORE_H

#include "base/maths.h"
#include "runtime/ai/core/bots.h"

// Goals that lie nearer together than this are the same goal.
#define CB_SAME_GOAL_M 0.5

// A shorter tick is a pause.
#define CB_LEAST_STEP_S 1e-6

extern const cb_bot_part cb_tables_part, cb_grid_part, cb_walker_part, cb_script_part;
extern const cb_bot_branch cb_scripted_branch, cb_idle_branch;

// members.c
cb_status cb_bots_bind(cb_bots *bots, cb_error *error);
void cb_bots_take_view(cb_bots *bots, const cb_bot *bot);
void cb_bots_withdraw(cb_bots *bots, cb_bot *bot); // Its states exit, and the parts dismiss it.
void cb_bots_free_leavers(cb_bots *bots);
cb_status cb_bots_follow_data(cb_bots *bots,
                              cb_error *error);      // After a reload, or a new difficulty.
bool cb_bots_has(const cb_bots *bots, cb_bot_id id); // The player counts.

// tick.c
cb_bot_turn cb_bots_make_turn(const cb_bots *bots, cb_bot *bot, uint32_t worker);
void cb_bots_pass_on_news(cb_bots *bots, cb_bot *bot);

// reports.c. Of more hits than fit, the last that does takes their damage.
void cb_bot_receive(cb_bot *bot, cb_blow blow);

// tree.c
void cb_bot_run_tree(cb_bot_turn *turn);

// tables.c. The tree, from its highest branch. It ends with NULL.
const cb_bot_branch *const *cb_bots_tree(const cb_bots *bots);

cb_status cb_bot_copy_name(char copy[CB_BOT_NAME_SIZE], const char *name, cb_error *error);

// walker.c. Carries riders with their platforms, and finds the player's.
cb_status cb_walkers_carry(cb_bots *bots, cb_error *error);

// For a body that has just been put somewhere: a platform that moves before its turn takes it
// along.
void cb_walkers_pin(cb_bots *bots, cb_bot *bot);

// Of the ground at a point, or `otherwise` if there is none near.
cb_platform_id cb_platform_under(cb_nav_query *query, cb_vec3 point, cb_platform_id otherwise);

// A call between ticks needs a system that is not in one.
static inline cb_status cb_bots_check_idle(const cb_bots *bots, cb_error *error)
{
    return bots && !bots->is_ticking
               ? CB_OK
               : CB_FAIL(error, CB_ERR_ARGUMENT, "the bots are NULL, or in the middle of a tick");
}

static inline cb_status cb_bots_require(const cb_bots *bots, cb_bot_id id, cb_bot **bot,
                                        cb_error *error)
{
    CB_TRY(cb_bots_check_idle(bots, error));
    *bot = cb_bots_find(bots, id);
    return *bot ? CB_OK : CB_FAIL(error, CB_NOT_FOUND, "no bot has that id");
}

// A vector of unit length, or `otherwise` if it has no direction.
static inline cb_vec3 cb_direction_or(cb_vec3 way, cb_vec3 otherwise)
{
    const double length = cb_length(way);
    return length > 1e-9 ? cb_scale(way, 1 / length) : otherwise;
}

#endif
