// What passes between a bot and the managers. A job is a token that lets a bot attack its target.
//
// A bot states its request afresh every tick, and a job lasts only while its holder goes on asking
// for it. Nothing is ever handed back, so no way out of a behaviour can leak a job.
#ifndef CB_RUNTIME_AI_MANAGERS_JOB_H
#define CB_RUNTIME_AI_MANAGERS_JOB_H

#include "runtime/ai/data/timing_fields.h"

typedef enum cb_job_kind { CB_JOB_NONE, CB_JOB_MELEE, CB_JOB_RANGED } cb_job_kind;

typedef enum cb_job_stage {
    CB_JOB_UNWANTED, // It cannot attack: no combo is ready, it reels from a hit, or it has ended.
    CB_JOB_WANTED,   // It waits for a job, or has one and is on its way.
    CB_JOB_STARTED   // Its warning or wind-up has begun. Asking for a job again ends this one.
} cb_job_stage;

typedef struct cb_job_request {
    uint64_t bot; // Zero for an empty place. Set even if it is in no fight.
    cb_vec3 at;
    const cb_ai_timings *timings; // Of its faction. Read only while the managers run.
    uint32_t target;              // An index, as its own place is. The player's is zero.
    cb_job_kind kind;             // How it fights, or CB_JOB_NONE if it is in no fight.
    cb_job_stage stage;
    float ideal_m; // From how far it likes to attack.
    float bonus_s; // Its class's, to its priority.
    bool is_ready; // It could start an attack from where it stands.
    bool is_on_screen;
    bool is_boss;
} cb_job_request;

typedef enum cb_job_cause {
    CB_JOB_BY_PRIORITY,
    CB_JOB_BY_THEFT,
    CB_JOB_BY_PROXIMITY,
    CB_JOB_BY_SIMULTANEOUS,
    CB_JOB_BY_SEQUENCE
} cb_job_cause;

// A bot that finds it has none stops its attack.
typedef struct cb_fight_job {
    cb_job_kind kind; // Or CB_JOB_NONE.
    cb_job_cause cause;
    bool is_started; // It can no longer be stolen or cancelled.
} cb_fight_job;

#endif
