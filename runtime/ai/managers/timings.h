// The numbers that pace a fight. Designers set them by difficulty, faction and act, and
// docs/combat.md says what each one does.
#ifndef CB_RUNTIME_AI_MANAGERS_TIMINGS_H
#define CB_RUNTIME_AI_MANAGERS_TIMINGS_H

// X(name, default, least, most, whether it is a whole number). The order is that of the file.
#define CB_COMBAT_TIMINGS(X)                                                                       \
    X(melee_jobs, 1, 1, 8, 1)                                                                      \
    X(melee_gap_s, 0.4F, 0, 60, 0)                                                                 \
    X(dodge_pause_s, 1, 0, 60, 0)                                                                  \
    X(range_bonus_s, 3, 0, 600, 0)                                                                 \
    X(range_falloff_m, 8, 0.1F, 100, 0)                                                            \
    X(boss_bonus_s, 8, 0, 600, 0)                                                                  \
    X(steal_after_s, 1, 0, 60, 0)                                                                  \
    X(proximity_m, 1.8F, 0, 20, 0)                                                                 \
    X(proximity_s, 0.4F, 0, 60, 0)                                                                 \
    X(proximity_cooldown_s, 5, 0, 600, 0)                                                          \
    X(intensity_per_attack, 1, 0, 100, 0)                                                          \
    X(simultaneous_cost, 5, 1, 1000, 0)                                                            \
    X(simultaneous_jobs, 2, 2, 8, 1)                                                               \
    X(sequence_cost, 4, 1, 1000, 0)                                                                \
    X(sequence_jobs, 3, 2, 8, 1)                                                                   \
    X(sequence_gap_s, 0.5F, 0, 10, 0)                                                              \
    X(ranged_cooldown_s, 2.5F, 0, 600, 0)                                                          \
    X(ranged_window_s, 2, 0.1F, 600, 0)                                                            \
    X(ranged_jobs, 2, 1, 8, 1)                                                                     \
    X(ranged_spacing_s, 0.6F, 0, 60, 0)                                                            \
    X(mixed_cooldown_s, 4.5F, 0, 600, 0)                                                           \
    X(mixed_window_s, 1.5F, 0.1F, 600, 0)                                                          \
    X(mixed_jobs, 1, 1, 8, 1)                                                                      \
    X(mixed_spacing_s, 0.8F, 0, 60, 0)                                                             \
    X(on_screen_bonus_s, 30, 0, 3600, 0)                                                           \
    X(warning_on_screen_s, 0.75F, 0.05F, 10, 0)                                                    \
    X(warning_off_screen_s, 1.5F, 0.05F, 10, 0)                                                    \
    X(air_actions, 3, 0, 100, 1)                                                                   \
    X(air_chance, 0.5F, 0, 1, 0)                                                                   \
    X(missed_shots, 4, 1, 100, 1)                                                                  \
    X(abuse_repeats, 3, 1, 100, 1)                                                                 \
    X(abuse_gap_s, 2, 0, 60, 0)                                                                    \
    X(beat_window_s, 0.3F, 0, 5, 0)                                                                \
    X(start_timeout_s, 5, 0.5F, 600, 0)                                                            \
    X(attack_timeout_s, 15, 0.5F, 600, 0)

typedef struct cb_combat_timings {
#define CB_TIMING_FIELD(name, value, least, most, is_whole) float name;
    CB_COMBAT_TIMINGS(CB_TIMING_FIELD)
#undef CB_TIMING_FIELD
} cb_combat_timings;

static inline cb_combat_timings cb_combat_timings_default(void)
{
#define CB_TIMING_DEFAULT(name, value, least, most, is_whole) .name = (value),
    return (cb_combat_timings){CB_COMBAT_TIMINGS(CB_TIMING_DEFAULT)};
#undef CB_TIMING_DEFAULT
}

#endif
