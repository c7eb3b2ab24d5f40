// Combos and their moves, hit reactions and responses. See record.h for the rows.
#ifndef CB_RUNTIME_AI_DATA_COMBO_FIELDS_H
#define CB_RUNTIME_AI_DATA_COMBO_FIELDS_H

#include "runtime/ai/data/record.h"

enum { CB_AI_MAX_COMBOS = 16, CB_AI_MAX_MOVES = 16, CB_AI_MAX_CONDITIONS = 8 };
enum { CB_AI_MAX_REACTIONS = 16, CB_AI_MAX_RESPONSES = 8 };

// clang-format off
#define CB_AI_MOVE_TYPES(W) \
    W(CB_AI_MOVE_MELEE, "melee") \
    W(CB_AI_MOVE_CHARGE, "charge") \
    W(CB_AI_MOVE_GRAPPLE, "grapple") \
    W(CB_AI_MOVE_SHOCKWAVE, "shockwave") \
    W(CB_AI_MOVE_BURST, "burst") \
    W(CB_AI_MOVE_PROJECTILE, "projectile") \
    W(CB_AI_MOVE_TAUNT, "taunt") \
    W(CB_AI_MOVE_WAIT, "wait") \
    W(CB_AI_MOVE_SHUFFLE, "shuffle")
enum { CB_AI_MOVE_TYPES(CB_AI_ENUMERATOR) CB_AI_MOVE_TYPE_COUNT };

#define CB_AI_CONDITION_TYPES(W) \
    W(CB_AI_IF_HEALTH_BELOW, "health_below") \
    W(CB_AI_IF_TARGET_IN_AIR, "target_in_air") \
    W(CB_AI_IF_ON_SCREEN, "on_screen") \
    W(CB_AI_IF_IN_SIGHT, "in_sight") \
    W(CB_AI_IF_SPECIAL_ATTACK, "special_attack")
enum { CB_AI_CONDITION_TYPES(CB_AI_ENUMERATOR) CB_AI_CONDITION_TYPE_COUNT };

#define CB_AI_HIT_KINDS(W) \
    W(CB_AI_HIT_LIGHT, "light") \
    W(CB_AI_HIT_HEAVY, "heavy") \
    W(CB_AI_HIT_LAUNCH, "launch") \
    W(CB_AI_HIT_THROWN, "thrown") \
    W(CB_AI_HIT_SHOT, "shot") \
    W(CB_AI_HIT_BLAST, "blast")
enum { CB_AI_HIT_KINDS(CB_AI_ENUMERATOR) CB_AI_HIT_KIND_COUNT };
#define CB_AI_ALL_HITS ((1u << CB_AI_HIT_KIND_COUNT) - 1)

#define CB_AI_SIDES(W) \
    W(CB_AI_SIDE_FRONT, "front") \
    W(CB_AI_SIDE_SIDE, "side") \
    W(CB_AI_SIDE_BACK, "back")
enum { CB_AI_SIDES(CB_AI_ENUMERATOR) CB_AI_SIDE_COUNT };
#define CB_AI_ALL_SIDES ((1u << CB_AI_SIDE_COUNT) - 1)

#define CB_AI_RESPONSE_TYPES(W) \
    W(CB_AI_RESPONSE_BLOCK, "block") \
    W(CB_AI_RESPONSE_DODGE, "dodge") \
    W(CB_AI_RESPONSE_COUNTER, "counter")
enum { CB_AI_RESPONSE_TYPES(CB_AI_ENUMERATOR) CB_AI_RESPONSE_TYPE_COUNT };

#define CB_AI_CONDITION_FIELDS(X) \
    X(TYPE, type, CB_AI_CONDITION_TYPES, CB_AI_IF_IN_SIGHT, conditions, "What is tested.") \
    X(NUMBER, value, 0, -1e6, 1e6, "What it is compared with. For health_below, a share of full health.") \
    X(FLAG, negate, false, "The test must fail.") \
    X(PARAMETERS, parameters)
CB_AI_RECORD(condition, CB_AI_CONDITION_FIELDS)

// A move together with its container, which is the rows from needs_sight to immune_to.
#define CB_AI_MOVE_FIELDS(X) \
    X(NAME, name) \
    X(TYPE, type, CB_AI_MOVE_TYPES, CB_AI_MOVE_MELEE, moves, "The code that performs it.") \
    X(FLAG, needs_sight, true, "It starts only with a line of sight to the target.") \
    X(FLAG, needs_on_screen, false, "It starts only while the bot is on screen.") \
    X(NUMBER, distance_m, 1.8, 0, 500, "The bot comes this close before it starts.") \
    X(NUMBER, give_up_s, 4, 0, 60, "The combo ends if the move cannot start for this long.") \
    X(SET, immune_to, CB_AI_HIT_KINDS, 0, "Hits that cause no reaction during the move.") \
    X(TEXT, animation, "", "What the game plays.") \
    X(NUMBER, windup_s, 0.6, 0, 60, "From the start, and its warning, to the impact.") \
    X(NUMBER, recover_s, 0.5, 0, 60, "From the impact to the end.") \
    X(NUMBER, damage, 10, 0, 1e6, "Of each hit.") \
    X(WORD, hit, CB_AI_HIT_KINDS, CB_AI_HIT_LIGHT, "The kind of hit that it deals.") \
    X(NUMBER, reach_m, 2.4, 0, 500, "Of a melee move or a grapple. A target farther away at the impact is missed.") \
    X(NUMBER, arc_degrees, 120, 0, 360, "The same for a target outside this arc, centred on the bot's front.") \
    X(NUMBER, step_m, 0.6, 0, 50, "How far those two lunge after a target that backs off, or a shuffle steps aside.") \
    X(NUMBER, radius_m, 0, 0, 100, "Of a shockwave or a projectile's blast.") \
    X(NUMBER, speed_m_s, 10, 0.1, 2000, "Of a charge or a projectile.") \
    X(TEXT, projectile, "", "The game's asset to throw or fire.") \
    X(RANGE, rounds, 5, 7, 1, 100, "The shots of a burst.") \
    X(NUMBER, round_gap_s, 0.12, 0.01, 10, "Between the shots of a burst.") \
    X(COUNT, misses, 4, 0, 100, "The first shots of a burst, which miss on purpose. Of several, the first always does.") \
    X(PARAMETERS, parameters)
CB_AI_RECORD(move, CB_AI_MOVE_FIELDS)

#define CB_AI_COMBO_FIELDS(X) \
    X(NAME, name) \
    X(NUMBER, cooldown_s, 1, 0, 3600, "From its end, before the bot may use it again.") \
    X(NUMBER, weight, 1, 0, 1e6, "Its share of the choice among valid combos.") \
    X(RANGE, range_m, 0, 30, 0, 500, "The distances to the target at which it is valid.") \
    X(LIST, conditions, condition, CB_AI_MAX_CONDITIONS, "All must hold for it to be valid.") \
    X(LIST, moves, move, CB_AI_MAX_MOVES, "Performed in order. If all are taunts, waits or shuffles, it needs no job.")
CB_AI_RECORD(combo, CB_AI_COMBO_FIELDS)

#define CB_AI_REACTION_FIELDS(X) \
    X(NAME, name) \
    X(SET, hits, CB_AI_HIT_KINDS, CB_AI_ALL_HITS, "The hits that cause it.") \
    X(SET, sides, CB_AI_SIDES, CB_AI_ALL_SIDES, "Where they come from. The front and the back span 120 degrees each.") \
    X(FLAG, fatal, false, "It is a death: played for a hit that kills, and for no other.") \
    X(NUMBER, min_damage, 0, 0, 1e6, "A weaker hit does not.") \
    X(LIST, conditions, condition, CB_AI_MAX_CONDITIONS, "All must hold.") \
    X(TEXT, animation, "", "What the game plays.") \
    X(NUMBER, duration_s, 0.6, 0, 60, "How long the bot can do nothing else.") \
    X(NUMBER, push_m, 0, 0, 50, "How far the bot is knocked back.")
CB_AI_RECORD(reaction, CB_AI_REACTION_FIELDS)

#define CB_AI_RESPONSE_FIELDS(X) \
    X(NAME, name) \
    X(WORD, type, CB_AI_RESPONSE_TYPES, CB_AI_RESPONSE_BLOCK, "What the bot does about an incoming attack.") \
    X(SET, hits, CB_AI_HIT_KINDS, CB_AI_ALL_HITS, "The attacks that it answers.") \
    X(NUMBER, chance, 1, 0, 1, "That it answers one.") \
    X(NUMBER, cooldown_s, 0, 0, 3600, "Before the bot may use it again.") \
    X(NUMBER, arc_degrees, 360, 0, 360, "Centred on the bot's front. Attacks from outside it get through.") \
    X(LIST, conditions, condition, CB_AI_MAX_CONDITIONS, "All must hold.") \
    X(TEXT, animation, "", "What the game plays.") \
    X(NUMBER, duration_s, 0.5, 0, 60, "How long it takes.") \
    X(NUMBER, distance_m, 2, 0, 50, "How far a dodge goes.") \
    X(LIST, moves, move, CB_AI_MAX_MOVES, "What a counter strikes back with.")
CB_AI_RECORD(response, CB_AI_RESPONSE_FIELDS)
// clang-format on

#endif
