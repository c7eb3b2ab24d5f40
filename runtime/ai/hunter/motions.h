// The root motions of a hunter's data, in the forms that transitions and warps take.
#ifndef CB_RUNTIME_AI_HUNTER_MOTIONS_H
#define CB_RUNTIME_AI_HUNTER_MOTIONS_H

#include "runtime/ai/data/data.h"
#include "runtime/motion/warp.h"

const cb_ai_transition *cb_hunter_transition(const cb_ai_hunter *rules, cb_transition_kind kind);

// Makes the query plan and run the four transitions with this hunter's animations.
cb_status cb_hunter_lend_motions(const cb_ai_hunter *rules, cb_trip_query *query);

cb_status cb_hunter_plan_warp(const cb_ai_attack *attack, cb_vec3 start, cb_vec3 facing,
                              cb_warp_plan *plan, cb_error *error);

// Whether the keys and times of every attack and transition agree. The error names the culprit.
cb_status cb_hunter_check_motions(const cb_ai_hunter *rules, cb_error *error);

#endif
