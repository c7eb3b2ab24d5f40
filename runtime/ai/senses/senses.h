// What the files of the senses share. docs/stealth.md has the rules.
#ifndef CB_RUNTIME_AI_SENSES_SENSES_H
#define CB_RUNTIME_AI_SENSES_SENSES_H

#include "base/maths.h"
#include "runtime/ai/core/bots.h"
#include "runtime/ai/data/data.h"
#include "runtime/ai/senses/aggro.h"

// A bot looks about and listens for calls this often, whatever the rate of the ticks.
#define CB_LOOK_PERIOD_S 0.2

enum { CB_MAX_INTERACTABLES = 256 };

// Where a bot was put, or where a script left it.
typedef struct cb_bot_post {
    cb_bot_spot spot;
    cb_vec3 facing;
} cb_bot_post;

// A bot's own memory.
typedef struct cb_mind {
    cb_bot_id owner;
    double look_in_s, listened_at_s;

    double alarm;         // From 0 to 1, at which it engages.
    double clarity;       // Of the enemy that it glimpsed at its last look, or zero.
    cb_bot_id glimpsed;   // That enemy.
    const char *cause;    // What last roused it, such as "noise".
    double roused_at_s;   // When.
    double search_ends_s; // If it is searching.

    cb_grudges grudges;
    bool has_unanswered_hit;
    cb_bot_id attacker; // Of that hit.

    double call_from_s, call_until_s;
    cb_bot_id found_body; // In this tick.
    bool is_dead;
    bool is_undiscovered; // It died outside a fight, and none of its faction has seen it since.

    cb_bot_post post;
    double posted_at_s;
    bool has_post;
    bool has_strayed; // Something drew it from its post, and it has yet to come back.
} cb_mind;

// What the others may read of a mind. It is taken as a tick begins.
typedef struct cb_outcry {
    bool is_calling, is_undiscovered;
    cb_bot_spot about;
} cb_outcry;

typedef struct cb_senses {
    cb_mind *minds;
    cb_outcry *outcries;

    // A bit for each faction that has any. A bot does not search the grid for what is not there.
    uint32_t living, calling, undiscovered;
    double loudest_m; // Of the calls.
    uint32_t enemies[CB_AI_MAX_FACTIONS];

    cb_vec3 interactables[CB_MAX_INTERACTABLES];
    uint32_t interactable_count;
} cb_senses;

extern const cb_bot_part cb_senses_part;
extern const cb_bot_branch cb_investigate_branch, cb_patrol_branch;

static inline cb_mind *cb_mind_of(const cb_bot_turn *turn)
{
    return &turn->bots->senses->minds[turn->bot->index];
}

static inline bool cb_mind_is_calling(const cb_mind *mind, double now_s)
{
    return now_s >= mind->call_from_s && now_s < mind->call_until_s;
}

// Between a walk and a run.
static inline double cb_search_speed_m_s(const cb_ai_class *type)
{
    return (2 * type->body.walk_m_s + type->body.run_m_s) / 3;
}

// sight.c. False for the dead.
bool cb_bot_is_enemy(const cb_bot_turn *turn, const cb_bot_view *other);

// How well the bot sees another, from 0 to 1. It casts at most one ray.
double cb_bot_clarity_of(const cb_bot_turn *turn, const cb_bot_view *other);

// The enemy bot that it sees best of the nearest few in its view, or NULL.
const cb_bot_view *cb_bot_spot_enemy(const cb_bot_turn *turn, double *clarity);

// The same, of its faction's undiscovered dead.
const cb_bot_view *cb_bot_spot_body(const cb_bot_turn *turn);

cb_vec3 cb_bot_eye(const cb_bot_view *view);

// perception.c. Takes in hits, noises, sights and calls.
void cb_bot_perceive(cb_bot_turn *turn);

// awareness.c. Something at a place raises the alarm to at least a level.
void cb_bot_rouse(cb_bot_turn *turn, cb_bot_spot where, double alarm, const char *cause);
void cb_bot_begin_search(cb_bot_turn *turn, cb_bot_spot where, const char *cause);
void cb_bot_learn_of(cb_bot_turn *turn, const cb_bot_view *enemy, const char *cause);

// It calls its faction, after a delay unless it is calling already.
void cb_bot_raise_call(cb_bot_turn *turn);

// Moves between the levels of awareness, and chooses the target.
void cb_bot_make_up_mind(cb_bot_turn *turn);

// The alarm at which a bot stops to stare, and at which it goes to look afterwards.
#define CB_SUSPICIOUS_ALARM 0.25
#define CB_CURIOUS_ALARM 0.5

// patrol.c. Moves its post to wherever the game has put it or sent it.
void cb_bot_review_post(cb_bot_turn *turn);

// stops.c. Where a patrol goes next, and why, such as "under a perch". NULL if it finds nowhere.
const char *cb_bot_choose_stop(cb_bot_turn *turn, cb_vec3 post, cb_vec3 *stop);

// debug.c
void cb_senses_explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump);
void cb_senses_draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer);

#endif
