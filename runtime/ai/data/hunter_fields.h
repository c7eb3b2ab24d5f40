// The amphibious hunter: its attacks, its transitions and its routine. See record.h for the rows.
#ifndef CB_RUNTIME_AI_DATA_HUNTER_FIELDS_H
#define CB_RUNTIME_AI_DATA_HUNTER_FIELDS_H

#include "runtime/ai/data/combo_fields.h"

enum { CB_AI_MAX_ATTACKS = 16, CB_AI_MAX_ROOT_KEYS = 32 };

// clang-format off
#define CB_AI_ATTACK_TYPES(W) \
    W(CB_AI_ATTACK_GROUND, "ground") \
    W(CB_AI_ATTACK_AIR, "air") \
    W(CB_AI_ATTACK_WATER, "water") \
    W(CB_AI_ATTACK_LANDING, "landing")
enum { CB_AI_ATTACK_TYPES(CB_AI_ENUMERATOR) CB_AI_ATTACK_TYPE_COUNT };

#define CB_AI_ROOT_KEY_FIELDS(X) \
    X(NUMBER, time_s, 1, 0.001, 60, "Since the animation began. Times rise.") \
    X(NUMBER, ahead_m, 0, -100, 100, "Where the root is then, from where it began.") \
    X(NUMBER, left_m, 0, -100, 100, "The same, sideways.") \
    X(NUMBER, up_m, 0, -100, 100, "The same, upwards.")
CB_AI_RECORD(root_key, CB_AI_ROOT_KEY_FIELDS)

#define CB_AI_TRIGGER_FIELDS(X) \
    X(RANGE, ahead_m, 2, 6, -100, 100, "The box, along the hunter's facing.") \
    X(RANGE, left_m, -1.5, 1.5, -100, 100, "The same, sideways.") \
    X(RANGE, up_m, -1.5, 1.5, -100, 100, "The same, upwards.")
CB_AI_RECORD(trigger, CB_AI_TRIGGER_FIELDS)

#define CB_AI_ATTACK_FIELDS(X) \
    X(NAME, name) \
    X(WORD, type, CB_AI_ATTACK_TYPES, CB_AI_ATTACK_GROUND, "The medium of both the hunter and its target, or from the air to the ground.") \
    X(GROUP, trigger, trigger, "It starts only while the target is in this volume.") \
    X(LIST, conditions, condition, CB_AI_MAX_CONDITIONS, "All must hold.") \
    X(NUMBER, weight, 1, 0, 1e6, "Its share of the choice among those that could start.") \
    X(NUMBER, cooldown_s, 3, 0, 3600, "From its end, before the hunter may use it again.") \
    X(TEXT, animation, "", "What the game plays.") \
    X(LIST, keys, root_key, CB_AI_MAX_ROOT_KEYS, "The animation's root motion. The last key is its end.") \
    X(NUMBER, impact_s, 0.8, 0.001, 60, "The target frame, at which a landing also touches down.") \
    X(NUMBER, update_end_s, 0.4, 0, 60, "It follows its target until then.") \
    X(RANGE, displace_s, 0.4, 0.8, 0, 60, "The frames that cover the extra distance.") \
    X(NUMBER, max_warp_m, 3, 0.001, 100, "The most extra distance.") \
    X(NUMBER, reach_m, 1.2, 0, 50, "How far ahead of the root the blow falls.") \
    X(NUMBER, radius_m, 0.6, 0, 50, "A target whose body is farther than this from the blow is missed.") \
    X(NUMBER, damage, 20, 0, 1e6, "Of a hit.") \
    X(WORD, hit, CB_AI_HIT_KINDS, CB_AI_HIT_HEAVY, "The kind of hit that it deals.")
CB_AI_RECORD(attack, CB_AI_ATTACK_FIELDS)

#define CB_AI_TRANSITION_FIELDS(X) \
    X(TEXT, animation, "", "What the game plays.") \
    X(LIST, keys, root_key, CB_AI_MAX_ROOT_KEYS, "Its root motion. Without any, it goes straight up or down in a second.") \
    X(NUMBER, release_s, 0, 0, 60, "It leaves the old medium. Until then a takeoff runs on the navmesh.") \
    X(NUMBER, switch_s, 0, 0, 60, "It is in the new medium. Zero means at the end.")
CB_AI_RECORD(transition, CB_AI_TRANSITION_FIELDS)

#define CB_AI_EVASION_FIELDS(X) \
    X(NUMBER, within_m, 2.5, 0, 100, "This close to its target, with no attack to start, it evades.") \
    X(NUMBER, distance_m, 7, 1, 100, "How far it goes.") \
    X(NUMBER, duration_s, 2.5, 0.1, 60, "The longest that it takes.") \
    X(NUMBER, takeoff_chance, 0.3, 0, 1, "That from the ground it evades into the air.") \
    X(TEXT, animation, "", "What the game plays.")
CB_AI_RECORD(evasion, CB_AI_EVASION_FIELDS)

#define CB_AI_ROUTINE_FIELDS(X) \
    X(NUMBER, land_m, 12, 0, 1000, "How far from its post it gathers. At zero it has no routine.") \
    X(NUMBER, water_m, 60, 0, 1000, "How far from its post it looks for water.") \
    X(NUMBER, height_m, 6, 2, 500, "Above the land or the water, at which it flies out and hovers.") \
    X(NUMBER, depth_m, 2, 0, 500, "How far under the highest free water it swims.") \
    X(NUMBER, gather_s, 3, 0, 3600, "How long it gathers, on land.") \
    X(NUMBER, gesture_s, 1.5, 0, 3600, "How long it hovers before it dives.") \
    X(NUMBER, spread_s, 4, 0, 3600, "How long it spreads its load, under water.") \
    X(NUMBER, rest_s, 2, 0.1, 3600, "How long it waits when it has nothing to do, or a step has failed.") \
    X(TEXT, gather_animation, "gather", "What the game plays.") \
    X(TEXT, gesture_animation, "gesture", "What the game plays.") \
    X(TEXT, spread_animation, "spread", "What the game plays.")
CB_AI_RECORD(routine, CB_AI_ROUTINE_FIELDS)

#define CB_AI_HUNTER_FIELDS(X) \
    X(TEXT, agent, "", "The scene's agent that it flies and swims as. Without one, the first that does both.") \
    X(NUMBER, fly_m_s, 11, 0.01, 200, "Its speed in the air.") \
    X(NUMBER, swim_m_s, 5, 0.01, 200, "Its speed under water.") \
    X(NUMBER, glide_beyond_m, 15, 0, 1e4, "It glides while it has this far to fly, and otherwise hovers.") \
    X(NUMBER, fly_beyond_m, 20, 0, 1e4, "It takes to the air after a target on the ground that is this far off.") \
    X(NUMBER, lead_s, 0.5, 0, 10, "It intercepts where its target will be in up to this long.") \
    X(NUMBER, patience_s, 4, 0, 3600, "How long it hovers for a landing attack before it just lands.") \
    X(MAP, attacks, attack, CB_AI_MAX_ATTACKS, "Its melee attacks.") \
    X(GROUP, evasion, evasion, "How it gains distance.") \
    X(GROUP, takeoff, transition, "From the ground to the air.") \
    X(GROUP, landing, transition, "From the air to the ground.") \
    X(GROUP, dive, transition, "From the air to the water.") \
    X(GROUP, surfacing, transition, "From the water to the air.") \
    X(GROUP, routine, routine, "What it does while it is unaware.")
CB_AI_RECORD(hunter, CB_AI_HUNTER_FIELDS)
// clang-format on

#endif
