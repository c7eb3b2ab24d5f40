// The attack managers' numbers, of which there is a set for each difficulty, faction and act. See
// record.h for the rows.
#ifndef CB_RUNTIME_AI_DATA_TIMING_FIELDS_H
#define CB_RUNTIME_AI_DATA_TIMING_FIELDS_H

#include "runtime/ai/data/record.h"

// clang-format off
#define CB_AI_MELEE_FIELDS(X) \
    X(COUNT, jobs, 1, 1, 8, "Attack jobs at once, special attacks and a proximity job aside.") \
    X(NUMBER, gap_s, 0.8, 0, 60, "From the end of one job to the next.") \
    X(NUMBER, dodge_pause_s, 1, 0, 60, "No job is given for this long after a dodge.") \
    X(NUMBER, range_bonus_s, 3, 0, 600, "The seconds of waiting that standing at the ideal range is worth.") \
    X(NUMBER, range_falloff_m, 8, 0.1, 500, "This far off the ideal range, that bonus is gone.") \
    X(NUMBER, boss_bonus_s, 8, 0, 600, "The seconds of waiting that being a boss is worth.") \
    X(NUMBER, steal_after_s, 1, 0, 60, "A bot that chases for this long may lose its job to one that is ready.") \
    X(NUMBER, proximity_m, 1.8, 0, 50, "A player this close to a bot may draw a job.") \
    X(NUMBER, proximity_s, 0.3, 0, 60, "How long the player must stay that close.") \
    X(NUMBER, proximity_cooldown_s, 4, 0, 3600, "Between proximity jobs.") \
    X(NUMBER, intensity_per_attack, 1, 0, 1000, "What each attack adds to the intensity meter.") \
    X(RANGE, special_cost, 4, 7, 0.01, 1e6, "The intensity that a special attack takes.") \
    X(COUNT, special_jobs, 3, 2, 8, "The jobs of a special attack.") \
    X(NUMBER, simultaneous_chance, 0.5, 0, 1, "That a special attack is simultaneous, and not sequenced.") \
    X(NUMBER, sequence_gap_s, 0.4, 0, 60, "Between the jobs of a sequenced attack.")
CB_AI_RECORD(melee, CB_AI_MELEE_FIELDS)

#define CB_AI_RANGED_FIELDS(X) \
    X(NUMBER, cooldown_s, 2.5, 0, 3600, "The window in which no shooter gets a job.") \
    X(NUMBER, window_s, 3, 0, 3600, "The window in which shooters do.") \
    X(COUNT, jobs, 2, 1, 8, "Attack jobs at once.") \
    X(NUMBER, gap_s, 0.6, 0, 60, "Between giving one job and the next.") \
    X(NUMBER, cooldown_with_melee_s, 4.8, 0, 3600, "cooldown_s while melee enemies are present.") \
    X(NUMBER, window_with_melee_s, 2.5, 0, 3600, "window_s while melee enemies are present.") \
    X(COUNT, jobs_with_melee, 1, 1, 8, "jobs while melee enemies are present.") \
    X(NUMBER, gap_with_melee_s, 0.9, 0, 60, "gap_s while melee enemies are present.") \
    X(NUMBER, on_screen_bonus_s, 60, 0, 3600, "The seconds of waiting that being on screen is worth.") \
    X(NUMBER, ready_bonus_s, 5, 0, 3600, "The seconds of waiting that being able to fire at once is worth.") \
    X(NUMBER, warning_on_screen_s, 0.75, 0.05, 10, "From the warning to the shot, for a shooter on screen.") \
    X(NUMBER, warning_off_screen_s, 1.5, 0.05, 10, "The same for one off screen.") \
    X(COUNT, air_actions, 3, 0, 1000, "The player's actions in the air before air aggression begins.") \
    X(NUMBER, air_chance, 0.5, 0, 1, "That each further one ends the cooldown.")
CB_AI_RECORD(ranged, CB_AI_RANGED_FIELDS)

#define CB_AI_FAIRNESS_FIELDS(X) \
    X(COUNT, abuse_count, 3, 1, 1000, "An action cancels jobs this many times running; more is abuse.") \
    X(NUMBER, abuse_s, 3, 0, 3600, "An action that comes again within this time is a repeat.") \
    X(NUMBER, beat_to_the_punch_s, 0.25, 0, 10, "How long before its impact the player's attack wins an exchange.") \
    X(NUMBER, start_timeout_s, 5, 0.5, 600, "A job whose attack has not started by now is taken back.") \
    X(NUMBER, attack_timeout_s, 20, 0.5, 3600, "An attack that has not ended by now loses its job.")
CB_AI_RECORD(fairness, CB_AI_FAIRNESS_FIELDS)

#define CB_AI_TIMINGS_FIELDS(X) \
    X(GROUP, melee, melee, "The melee manager.") \
    X(GROUP, ranged, ranged, "The ranged manager.") \
    X(GROUP, fairness, fairness, "Cancelling, and beat to the punch.")
CB_AI_RECORD(timings, CB_AI_TIMINGS_FIELDS)
// clang-format on

#endif
