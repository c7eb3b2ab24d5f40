// One bot, and the view that others have of it.
//
// In its turn a bot writes only its own cb_bot, its body, and its own entry in a part's arrays. Of
// the others it reads only their views. Between turns, one thread may read and write anything.
#ifndef CB_RUNTIME_AI_CORE_BOT_H
#define CB_RUNTIME_AI_CORE_BOT_H

#include "citybake/bot_combat.h"
#include "runtime/ai/core/state.h"
#include "runtime/ai/data/data.h"

// The player has this index among the views and bodies, and no cb_bot.
enum { CB_PLAYER_INDEX = 0 };

enum { CB_BOT_MAX_HITS = 4, CB_BOT_MAX_NEWS = 6, CB_BOT_MAX_SWITCHES = 4, CB_BOT_NAME_SIZE = 48 };

// A point that stays where it is on its platform, or in the city if that is zero. Whatever is kept
// from one tick to the next is kept as one of these.
typedef struct cb_bot_spot {
    cb_vec3 at;
    cb_platform_id platform;
} cb_bot_spot;

// A hit, or an attack that is on its way.
typedef struct cb_blow {
    cb_bot_id victim, attacker;
    uint32_t kind; // One of CB_AI_HIT_KINDS.
    double damage;
    cb_vec3 direction; // Of unit length, or zero.
} cb_blow;

// What the states ask of the body. It is cleared as each turn begins.
typedef struct cb_bot_order {
    bool goes, is_displaced, faces, aims;
    cb_vec3 goal, offset, gaze, aim; // In the world.
    double speed_m_s, within_m;
} cb_bot_order;

typedef struct cb_bot_clip {
    const char *name; // NULL if none plays.
    uint32_t serial;
    uint32_t depth;    // Of the state that plays it.
    uint32_t reported; // A bit for each cb_animation_event.
    double age_s, impact_s, end_s;
} cb_bot_clip;

typedef struct cb_bot_switch {
    const char *branch;
    double time_s;
} cb_bot_switch;

typedef struct cb_bot {
    cb_bot_id id; // Zero while the index is free.
    const cb_ai_class *type;
    const struct cb_bot_mover *mover; // NULL until the parts have admitted it.
    uint64_t generation, tag, random;
    double health;
    uint64_t last_tick; // In which it had a turn.
    uint32_t index;
    bool was_placed; // By the game, since its last turn.
    bool is_leaving; // The game has removed it, and its states have yet to exit.

    // Written by the senses. Until then, they are what cb_bots_add made of the def's target.
    bool sees_target;
    cb_awareness awareness;
    cb_bot_id target;
    cb_bot_spot last_known; // Where the target, or what made it suspicious, last was.

    // The place that it is going to in a fight. Others keep clear of that, or else of its body.
    cb_bot_spot reservation;
    bool has_reservation;

    uint32_t hit_count;  // Of `hits`.
    uint32_t news_count; // May be more than fit in `news`.
    cb_blow dealt;       // To another bot in its turn, if it has a victim.

    cb_bot_order order;
    cb_bot_spot last_goal;
    cb_bot_clip clip;

    // Written by its mover.
    cb_platform_id platform;
    uint32_t aloft_in; // Of a hunter that is off the ground: its CB_MEDIUM_ bit. Otherwise zero.
    const char *link_kind; // Of the link that it is crossing, or NULL.
    cb_status way;         // Towards its goal: CB_OK, CB_PENDING, or why there is none.
    bool is_at_end;        // It has come as near to its goal as the mesh and the crowd let it.
    bool wants_search;     // It waits for a share of the ration of path searches.
    bool may_search;       // It has one, for this tick.

    const struct cb_bot_branch *branch;
    bool is_committed;
    uint32_t depth;
    cb_bot_state states[CB_BOT_MAX_DEPTH];

    // Most turns touch none of these, so they are kept out of the way of the rest.
    cb_bot_switch switches[CB_BOT_MAX_SWITCHES]; // The latest first.
    cb_blow hits[CB_BOT_MAX_HITS];  // Taken since its last turn. Health is not yet lowered.
    cb_event news[CB_BOT_MAX_NEWS]; // Of its turn. The tick's end passes them on, with `dealt`.
} cb_bot;

// Taken as a tick begins, once platforms have carried their riders. Points are in the world.
typedef struct cb_bot_view {
    cb_bot_id id; // Zero if nobody has this index.
    cb_body body; // Its velocity is relative to its platform.
    cb_platform_id platform;
    const cb_ai_class *type; // NULL for the player.
    double radius_m, height_m, health;
    cb_bot_id target;
    cb_awareness awareness;
    bool is_aloft; // It is a hunter, in the air or the water.
    bool has_reservation;
    cb_vec3 reservation;
    uint64_t tag;
} cb_bot_view;

// Whether it moves through the octree now, so that its position is that of its middle.
static inline bool cb_bot_flies(const cb_bot *bot)
{
    return bot->type->body.flies || bot->aloft_in;
}

static inline bool cb_view_flies(const cb_bot_view *view)
{
    return view->type && (view->type->body.flies || view->is_aloft);
}

#endif
