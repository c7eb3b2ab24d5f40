// Bots on the navmesh: a crowd that they share with the player, and a follower for each.
#ifndef CB_RUNTIME_AI_CORE_WALKER_H
#define CB_RUNTIME_AI_CORE_WALKER_H

#include "runtime/ai/core/core.h"

enum { CB_MAX_WALKING_AGENTS = 32 };

typedef enum cb_walking { CB_STANDS, CB_GOES_STRAIGHT, CB_AWAITS_PATH, CB_FOLLOWS_PATH } cb_walking;

// The crossing of a link.
typedef struct cb_walker_leap {
    cb_bot_spot from, to;
    double done, seconds, rise_m; // `done` runs from 0 to 1.
    char kind[CB_BOT_NAME_SIZE];
} cb_walker_leap;

typedef struct cb_walker {
    cb_follower *follower;
    uint32_t agent; // Among those that have queries.
    bool is_in_crowd;
    bool is_corpse; // It leaves the crowd, so that the living walk over it.
    bool is_pinned; // The crowd does not know its platform, so it is carried by `pin`.
    bool is_clear;  // No edge lay between it and `looked_for`.
    cb_walking walking;
    double look_in_s;
    cb_bot_spot looked_for, planned_for;
    cb_bot_spot pin, pin_ahead;
    cb_vec3 corner; // That it last headed for.
    cb_walker_leap leap;
} cb_walker;

typedef struct cb_walkers {
    cb_crowd *crowd;
    cb_walker *all;
    cb_nav_query **queries; // By agent, then by worker.
    uint32_t agent_count;
    double player_radius_m; // As the crowd has it.
    cb_bot_spot player_was;
} cb_walkers;

// walk.c
extern const cb_bot_mover cb_walking_mover;

#endif
