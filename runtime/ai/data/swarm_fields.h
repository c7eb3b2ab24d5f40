// A swarm: its arms, its stances and its tasks. See record.h for the rows.
#ifndef CB_RUNTIME_AI_DATA_SWARM_FIELDS_H
#define CB_RUNTIME_AI_DATA_SWARM_FIELDS_H

#include "runtime/ai/data/record.h"

enum { CB_AI_MAX_SWARMS = 64, CB_AI_MAX_ARMS = 256, CB_AI_MAX_TASK_ARMS = 8 };
enum { CB_AI_MAX_TASKS = 32, CB_AI_MAX_TASK_TARGETS = 16, CB_AI_MAX_RUNNING_TASKS = 32 };
enum { CB_AI_MAX_KIND_BYTES = 64 };

#define CB_AI_PLAYER_KIND "player"

// clang-format off
#define CB_AI_STANCES(W) \
    W(CB_AI_STANCE_RELAXED, "relaxed") \
    W(CB_AI_STANCE_SET_UP, "set_up") \
    W(CB_AI_STANCE_POUNCE, "pounce") \
    W(CB_AI_STANCE_RECOVER, "recover")
enum { CB_AI_STANCES(CB_AI_ENUMERATOR) CB_AI_STANCE_COUNT };

#define CB_AI_FORMATIONS(W) \
    W(CB_AI_FORMATION_SURROUND, "surround") \
    W(CB_AI_FORMATION_SEMICIRCLE, "semicircle") \
    W(CB_AI_FORMATION_FLANK, "flank") \
    W(CB_AI_FORMATION_THREE_PRONG, "three_prong")
enum { CB_AI_FORMATIONS(CB_AI_ENUMERATOR) CB_AI_FORMATION_COUNT };

#define CB_AI_TASK_TYPES(W) \
    W(CB_AI_TASK_ATTACK, "attack") \
    W(CB_AI_TASK_SEIZE, "seize") \
    W(CB_AI_TASK_WATCH, "watch")
enum { CB_AI_TASK_TYPES(CB_AI_ENUMERATOR) CB_AI_TASK_TYPE_COUNT };

#define CB_AI_ARM_FIELDS(X) \
    X(NUMBER, length_m, 9, 0.1, 200, "From its base to its tip.") \
    X(NUMBER, base_bend_degrees, 20, 0.1, 90, "The most that it bends at the joint nearest its base.") \
    X(NUMBER, tip_bend_degrees, 2, 0.1, 90, "The same at its tip.") \
    X(NUMBER, blend_s, 0.15, 0.001, 10, "How long a strike takes to hand it to its animation.") \
    X(NUMBER, reach_m, 4.5, 0.1, 100, "A direction is open if it is clear this far from the target.") \
    X(NUMBER, radius_m, 0.3, 0.01, 10, "Of its tip, with room for the animation.") \
    X(NUMBER, height_m, 1, 0.02, 50, "Above the target's feet. More than radius_m.") \
    X(NUMBER, speed_m_s, 12, 0.1, 500, "The mean speed of its tip.") \
    X(NUMBER, oval_m, 2, 0, 500, "To move further sideways than this, it pulls back and comes in again.") \
    X(NUMBER, teleport_m, 10, 0, 500, "To move further sideways than this, it pulls back and teleports.") \
    X(NUMBER, pull_m, 4, 0, 200, "How far it pulls back, for those and to leave.") \
    X(NUMBER, shy_m, 1, 0, 50, "It retreats from a player this near its tip, unless it is attacking or holding.") \
    X(NUMBER, health, 30, 0.01, 1e9, "The damage that kills it.") \
    X(NUMBER, hurt_s, 1, 0.01, 60, "After a hit it recoils for this long, and refuses commands.") \
    X(NUMBER, regrow_s, 12, 0, 1e9, "From its death to its return to the pool.")
CB_AI_RECORD(arm, CB_AI_ARM_FIELDS)

#define CB_AI_SCORERS_FIELDS(X) \
    X(NUMBER, sight, 1, 0, 100, "Open directions on both sides.") \
    X(NUMBER, travel, 1, 0, 100, "A short way from where the arm is.") \
    X(NUMBER, opposite, 1, 0, 100, "The far side of the target from the player.") \
    X(NUMBER, hide_base, 1, 0, 100, "A base that is far from the player.") \
    X(NUMBER, avoid, 1, 0, 100, "No part of the arm near the player.") \
    X(NUMBER, formation, 4, 0, 100, "The direction that the formation gives it.") \
    X(NUMBER, spacing, 1, 0, 100, "Away from other arms.")
CB_AI_RECORD(scorers, CB_AI_SCORERS_FIELDS)

#define CB_AI_STANCES_FIELDS(X) \
    X(RANGE, relaxed_s, 4, 7, 0.01, 3600, "How long it stalks in a fight.") \
    X(RANGE, set_up_s, 1.5, 2, 0.01, 3600, "How long it shows its formation before it pounces.") \
    X(RANGE, pounce_s, 5, 8, 0.01, 3600, "How long it begins attacks for.") \
    X(RANGE, recover_s, 3, 4, 0.01, 3600, "How long it holds back after it is beaten off.") \
    X(NUMBER, relaxed_m, 5.5, 0.1, 200, "From the player to the tips of idle arms, when relaxed.") \
    X(NUMBER, set_up_m, 4, 0.1, 200, "The same in the set-up.") \
    X(NUMBER, pounce_m, 3, 0.1, 200, "The same in a pounce.") \
    X(NUMBER, recover_m, 7, 0.1, 200, "The same while it recovers.") \
    X(COUNT, relaxed_arms, 4, 0, CB_AI_MAX_ARMS, "Idle arms that show when relaxed. In the other stances all do.") \
    X(WORD, resting_formation, CB_AI_FORMATIONS, CB_AI_FORMATION_SEMICIRCLE, "While relaxed or recovering.") \
    X(COUNT, recover_hits, 3, 1, 1000, "The hits in one pounce that make it recover.") \
    X(NUMBER, again_chance, 0.3, 0, 1, "That a pounce which runs its time leads to a set-up, and not to relaxing.")
CB_AI_RECORD(stances, CB_AI_STANCES_FIELDS)

#define CB_AI_TASK_TARGET_FIELDS(X) \
    X(NAME, name) \
    X(NUMBER, weight, 1, 0, 1e6, "Against the other pairs of task and target that are possible.") \
    X(NUMBER, provoked, 1, 0, 1000, "Multiplies the weight for provoked_s after an arm is hit.") \
    X(NUMBER, cooldown_s, 0, 0, 1e6, "From the pair being done to its next start.")
CB_AI_RECORD(task_target, CB_AI_TASK_TARGET_FIELDS)

#define CB_AI_TASK_FIELDS(X) \
    X(NAME, name) \
    X(WORD, type, CB_AI_TASK_TYPES, CB_AI_TASK_ATTACK, "What its arms do once they are at the target.") \
    X(MAP, targets, task_target, CB_AI_MAX_TASK_TARGETS, "The kinds that it is done to: `player`, or the game's own.") \
    X(COUNT, arms, 1, 1, CB_AI_MAX_TASK_ARMS, "How many it takes.") \
    X(SET, stances, CB_AI_STANCES, 0, "Those that it runs in. With none: pounce for an attack on the player, and otherwise relaxed.") \
    X(SET, formations, CB_AI_FORMATIONS, 0, "Those that tell of an attack on the player. With none, any does.") \
    X(NUMBER, range_m, 20, 0, 1000, "Its target is at most this far from the player when it starts.") \
    X(NUMBER, standoff_m, 2, 0.1, 100, "Its arms wait this far from the target.") \
    X(COUNT, trades, 2, 0, 1000, "How many arms it may trade before it cancels.") \
    X(NUMBER, approach_s, 1.2, 0.01, 600, "An attack's first strike begins exactly then. Any other task cancels if its arms are not there by then.") \
    X(NUMBER, gap_s, 0.5, 0, 60, "From one arm's strike to the next one's.") \
    X(NUMBER, windup_s, 0.5, 0.01, 60, "From the start of a strike to its impact.") \
    X(NUMBER, recoil_s, 0.3, 0.01, 60, "From the impact to the end of the strike.") \
    X(NUMBER, hit_m, 0.8, 0.01, 50, "A target this near the tip at the impact is hit.") \
    X(NUMBER, damage, 10, 0, 1e9, "Of each strike.") \
    X(NUMBER, hold_s, 1, 0, 3600, "How long it watches, or holds its prey before carrying it off.")
CB_AI_RECORD(task, CB_AI_TASK_FIELDS)

#define CB_AI_SWARM_FIELDS(X) \
    X(NAME, name) \
    X(COUNT, arms, 12, 1, CB_AI_MAX_ARMS, "The size of its pool.") \
    X(COUNT, tasks_at_once, 3, 1, CB_AI_MAX_RUNNING_TASKS, "The most that run together.") \
    X(RANGE, choice_s, 0.3, 0.8, 0.01, 3600, "From one choice of a task to the next.") \
    X(NUMBER, provoked_s, 5, 0, 3600, "How long a hit on an arm changes the tasks' weights.") \
    X(NUMBER, trade_m, 8, 0, 500, "An arm this near may take another's place. If none is, one comes from the pool.") \
    X(NUMBER, scan_cell_m, 0.5, 0.1, 10, "The cell of an obstruction cache that is made at load.") \
    X(NUMBER, sound_cell_m, 2, 0.1, 100, "The cell of the influence map, which is 32 cells wide.") \
    X(NUMBER, sound_fade_s, 0.25, 0.001, 60, "How slowly that map follows the arms.") \
    X(GROUP, arm, arm, "Each arm's body.") \
    X(GROUP, scorers, scorers, "The weights by which an arm chooses its side of a target.") \
    X(GROUP, stances, stances, "The pace of a fight.") \
    X(MAP, tasks, task, CB_AI_MAX_TASKS, "What it may do.")
CB_AI_RECORD(swarm, CB_AI_SWARM_FIELDS)
// clang-format on

#endif
