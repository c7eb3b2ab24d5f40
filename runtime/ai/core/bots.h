// The inside of the system: what its parts share, and how each joins the tick.
#ifndef CB_RUNTIME_AI_CORE_BOTS_H
#define CB_RUNTIME_AI_CORE_BOTS_H

#include "base/status.h"
#include "citybake/bot_debug.h"
#include "citybake/crowd.h"
#include "runtime/ai/core/bot.h"
#include "runtime/behaviour/event_queue.h"
#include "runtime/behaviour/moment.h"

enum { CB_BOT_INDEX_BITS = 16, CB_MAX_REPORTS = 64 };

typedef struct cb_player_deed {
    cb_player_action action;
    cb_bot_id target;
} cb_player_deed;

typedef struct cb_noise {
    cb_vec3 at;
    double radius_m;
} cb_noise;

// What the game has said. The lists hold what came since the last tick, and its end empties them.
typedef struct cb_bot_reports {
    cb_bot_player player; // With its defaults filled in.
    cb_player_deed deeds[CB_MAX_REPORTS];
    cb_noise noises[CB_MAX_REPORTS];
    uint32_t deed_count, noise_count;

    cb_blow attack;         // The player's, if it has a victim. It ends after its impact's tick.
    double impact_in_s;     // From the end of this tick, so at most zero in the tick of the impact.
    uint32_t attack_serial; // Changes with each attack.
} cb_bot_reports;

struct cb_bots {
    const cb_world *world;
    const cb_allocator *allocator;
    cb_bots_def def;
    const cb_ai_data *data;
    uint32_t difficulty, wanted_difficulty; // Among the data's.
    bool is_bound;                          // The parts have looked up what the data names.
    bool has_outsiders;                     // Some bots have yet to be admitted again.
    bool has_leavers;

    cb_moment moment;
    double time_s; // With this tick's step.
    uint64_t tick;
    bool is_ticking;
    cb_bot_reports reports;
    cb_event_queue events;

    // By index, from the player's to max_bots. None from `count` on is in use.
    uint32_t capacity, count;
    cb_bot *all;
    cb_body *bodies;
    cb_bot_view *views;
    uint32_t next_searcher;
    uint32_t first_free; // No lower index is.

    // Each part's own, which is usually an array by index.
    struct cb_bot_tables *tables;
    struct cb_bot_grid *grid;
    struct cb_walkers *walkers;
    struct cb_bot_script *scripts;
    struct cb_senses *senses;
    struct cb_managers *managers;
    struct cb_positions *positions;
    struct cb_fliers *fliers;
    struct cb_hunters *hunters;
    struct cb_combos *combos;
};

struct cb_bot_turn {
    const cb_bots *bots;
    cb_bot *bot;
    cb_body *body;
    cb_nav_query *query; // This worker's, for the bot's agent. For a flier, the first that walks.
    uint32_t worker;
    uint32_t depth;  // How many states are running around the present call.
    double dt_s;     // Above zero: a tick that pauses has no turns.
    bool is_exiting; // No state may enter.
};

// Carries out a bot's order at the end of its turn, and writes what cb_bot says that it does.
typedef struct cb_bot_mover {
    void (*move)(cb_bot_turn *turn);
} cb_bot_mover;

// A row of runtime/ai/core/parts.c. Every function is optional. All but `think` run on one thread.
typedef struct cb_bot_part {
    // `destroy` follows even a `create` that failed or was never reached.
    cb_status (*create)(cb_bots *bots, cb_error *error);
    void (*destroy)(cb_bots *bots);

    // After creation, each registration, and each change of the data or the difficulty: looks up
    // what the data names, and may allocate. For a change, every bot's states exit and it is
    // dismissed before this, and it is admitted again afterwards, with its new class.
    cb_status (*bind)(cb_bots *bots, cb_error *error);

    // `admit` resets the bot's entry, or refuses it. `dismiss` comes after its states have exited,
    // or after a later part has refused it.
    cb_status (*admit)(cb_bots *bots, cb_bot *bot, cb_error *error);
    void (*dismiss)(cb_bots *bots, cb_bot *bot);

    void (*begin)(cb_bots *bots);     // The views and the grid are ready.
    void (*think)(cb_bot_turn *turn); // Before the tree, even for the dead.
    void (*end)(cb_bots *bots);       // Before the bots' news is passed on.

    // Hints at what of its own a coming turn will read. Thousands of bots outgrow the caches, and
    // a turn would otherwise wait for each part's entry, one after another.
    void (*prefetch)(const cb_bots *bots, uint32_t index);

    void (*explain)(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump);

    // No callback is NULL. It is called only if the drawer has the part's layer.
    void (*draw)(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer);
    uint32_t layer;

    // What the data may name. Each list ends with NULL.
    const cb_bot_state_kind *const *states, *const *moves;
    const cb_bot_condition_kind *const *conditions;
} cb_bot_part;

// parts.c. Both end with NULL.
extern const cb_bot_part *const cb_bot_parts[];
extern const cb_bot_branch *const cb_bot_branches[];

static inline uint32_t cb_bot_index_of(cb_bot_id id)
{
    return id == CB_BOT_PLAYER ? CB_PLAYER_INDEX : (uint32_t)id & ((1U << CB_BOT_INDEX_BITS) - 1);
}

// NULL for zero, and for an id that has ended.
static inline const cb_bot_view *cb_bots_view(const cb_bots *bots, cb_bot_id id)
{
    const uint32_t index = cb_bot_index_of(id);
    return id && index < bots->count && bots->views[index].id == id ? &bots->views[index] : NULL;
}

// The same, and for the player. Not for use in a turn.
static inline cb_bot *cb_bots_find(const cb_bots *bots, cb_bot_id id)
{
    cb_bot *bot =
        bots && id && cb_bot_index_of(id) < bots->count ? &bots->all[cb_bot_index_of(id)] : NULL;
    return bot && bot->id == id && !bot->is_leaving ? bot : NULL;
}

// actions.c, with the calls of bot_extend.h. `who` is filled in, and so is `at` if it is zero.
void cb_bot_emit(cb_bot_turn *turn, cb_event event);

// The victim, which is a bot, has it among its hits in the next tick. One for each turn.
void cb_bot_deal(cb_bot_turn *turn, cb_blow blow);

// A spot whose platform is gone stays nowhere: locating it is false, and leaves `point`.
cb_bot_spot cb_bot_spot_at(const cb_bots *bots, cb_platform_id platform, cb_vec3 point);
bool cb_bot_spot_locate(const cb_bots *bots, cb_bot_spot spot, cb_vec3 *point);

// grid.c. Finds the views of bots, dead or alive, within a distance, nearest first, and returns how
// many. `accepts` may be NULL. A small capacity makes it quick however large the radius.
typedef struct cb_bot_near {
    const cb_bot_view *view;
    double distance_m;
} cb_bot_near;

typedef struct cb_bot_search {
    cb_vec3 at;
    double radius_m;
    cb_bot_id except;
    bool (*accepts)(const void *context, const cb_bot_view *view);
    const void *context;
} cb_bot_search;

uint32_t cb_bots_find_near(const cb_bots *bots, const cb_bot_search *search, cb_bot_near *found,
                           uint32_t capacity);

// tables.c. NULL if nothing has the name.
const cb_bot_state_kind *cb_bots_find_state(const cb_bots *bots, const char *name);
const cb_bot_state_kind *cb_bots_find_move(const cb_bots *bots, const char *name);
const cb_bot_condition_kind *cb_bots_find_condition(const cb_bots *bots, const char *name);

// walker.c. A worker's query for a bot.
cb_nav_query *cb_bots_query(const cb_bots *bots, uint32_t worker, const cb_bot *bot);

// debug.c. Adds a line, such as "job: melee, for 0.4 s".
void cb_bot_note(cb_bot_dump *dump, const char *format, ...) CB_PRINTF(2, 3);

#endif
