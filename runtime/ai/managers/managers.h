// The melee and ranged managers of every fight: requests in, jobs out. A fight is a target, the
// player or a bot, and the bots that attack it. The managers know nothing of the world, and a run
// takes time in proportion to the number of bots.
#ifndef CB_RUNTIME_AI_MANAGERS_MANAGERS_H
#define CB_RUNTIME_AI_MANAGERS_MANAGERS_H

#include "runtime/ai/managers/job.h"
#include "runtime/ai/managers/player.h"

// What the managers remember of a bot.
typedef struct cb_attacker {
    cb_bot_id bot, target;
    cb_fight_job job;
    double joined_s, job_since_s; // The second is when its job was given, or its attack started.
    double waited_s;              // For a job, since it last had a fair try with one.
    double near_s;                // For how long its target has stood too close.
    float distance_m;
    uint32_t thefts; // Of its job, since its last fair try.
    uint32_t next;   // In its fight. Zero, which is the player, ends the list.
} cb_attacker;

typedef struct cb_melee_manager {
    double paused_until_s;
    double changed_s;   // When a job was last given or ended, other than one of proximity.
    double proximity_s; // When such a job was last given.
    float intensity, special_cost;
    cb_job_cause next_special;
    uint32_t sequence_left;
    double sequence_s; // When the sequence last gave a job.
} cb_melee_manager;

typedef struct cb_ranged_manager {
    bool is_open;    // The attack window. Otherwise it is cooling down.
    double since_s;  // When it last opened or closed.
    double spaced_s; // When a job was last given or cancelled.
} cb_ranged_manager;

typedef struct cb_fight {
    cb_bot_id target;
    double attended_s; // When it last had an attacker.
    cb_melee_manager melee;
    cb_ranged_manager ranged;

    // Found anew in each run.
    uint32_t first;  // Attacker, or zero if it has none.
    uint32_t leader; // Whose timings pace it: a boss if any, and whoever has been in it longest.
    bool has_melee;
} cb_fight;

typedef struct cb_managers {
    // By index. The caller writes the requests.
    cb_job_request *requests;
    cb_attacker *attackers;
    cb_fight *fights; // By the target's.

    cb_player_habits habits;
    bool was_player_hit; // The caller sets it, and the next run takes it as a deed.
    double now_s;
    uint64_t random;
    cb_event_queue *events;
} cb_managers;

// NULL if memory ran out.
cb_managers *cb_managers_create(const cb_allocator *allocator, uint32_t capacity, uint64_t seed,
                                cb_event_queue *events);
void cb_managers_destroy(cb_managers *managers, const cb_allocator *allocator);

// Answers the first `count` requests.
void cb_managers_run(cb_managers *managers, uint32_t count, const cb_bot_reports *reports,
                     double dt_s);

#endif
