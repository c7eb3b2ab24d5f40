// The attack managers without a world. A test writes the bots' requests and reads their jobs.
#ifndef CB_TESTS_RUNTIME_AI_MANAGERS_SPARRING_H
#define CB_TESTS_RUNTIME_AI_MANAGERS_SPARRING_H

#include "runtime/ai/managers/managers.h"

enum { SPARRING_PLACES = 32, SPARRING_EVENTS = 256 };

#define SPARRING_STEP_S (1.0 / 32) // Its sums are exact.

typedef struct sparring {
    cb_managers managers;
    cb_job_request bots[SPARRING_PLACES]; // The player stands at the origin.
    cb_attacker attackers[SPARRING_PLACES];
    cb_fight fights[SPARRING_PLACES];
    uint32_t count;
    cb_ai_timings timings;
    cb_bot_reports reports;
    cb_event_queue events; // Of the last step.
    cb_event event_items[SPARRING_EVENTS];
    uint32_t totals[CB_EVENT_TARGET_CHANGED + 1];
} sparring;

// The timings are round numbers, with no proximity jobs and no special attacks.
void sparring_open(sparring *s, uint64_t seed);

// A bot that wants a job against the player, with an ideal range of 2 m. Its id is 100 + its index.
uint32_t sparring_add(sparring *s, cb_job_kind kind, double distance_m);

void sparring_step(sparring *s, double dt_s);
void sparring_wait(sparring *s, double seconds);

// Reports an action, and takes a step.
void sparring_act(sparring *s, cb_player_action action, cb_bot_id target);

// Steps until a job of the kind is given, and returns to whom. Fails after two minutes.
uint32_t sparring_next_job(sparring *s, cb_job_kind kind);

// The bot starts its attack in one step, and has ended it in the next.
void sparring_attack(sparring *s, uint32_t bot);

bool sparring_holds(const sparring *s, uint32_t bot);
uint32_t sparring_held(const sparring *s, cb_job_kind kind);

// The first of its kind in the last step, or NULL.
const cb_event *sparring_event(const sparring *s, cb_event_kind kind);

#endif
