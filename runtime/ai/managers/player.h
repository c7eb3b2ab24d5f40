// What the player's actions mean to the managers: which cancel jobs, which provoke the shooters,
// and when the player beats a bot to the punch.
#ifndef CB_RUNTIME_AI_MANAGERS_PLAYER_H
#define CB_RUNTIME_AI_MANAGERS_PLAYER_H

#include "runtime/ai/core/bots.h"
#include "runtime/ai/data/timing_fields.h"

enum { CB_PLAYER_ACTION_COUNT = CB_PLAYER_BE_HIT + 1 };

// It starts zeroed.
typedef struct cb_player_habits {
    double last_s[CB_PLAYER_ACTION_COUNT];
    uint32_t repeats[CB_PLAYER_ACTION_COUNT];
    cb_bot_id last_target;
    uint32_t air_actions; // Since the player was last on the ground.
} cb_player_habits;

typedef struct cb_deed_setting {
    const cb_ai_timings *timings;
    double now_s;
    bool is_airborne, is_boss_fight;
} cb_deed_setting;

typedef struct cb_deed_effects {
    bool cancels;     // The jobs that have not started.
    bool pauses;      // The melee manager.
    float air_chance; // That the shooters' cooldown ends at once.
} cb_deed_effects;

// Adds a deed to the habits, and says what follows from it.
cb_deed_effects cb_player_habits_note(cb_player_habits *habits, cb_player_deed deed,
                                      const cb_deed_setting *setting);

// Whether the player is immune to an attack of `bot` that lands in this tick.
bool cb_player_beats_to_the_punch(const cb_bot_reports *reports, const cb_ai_timings *timings,
                                  cb_bot_id bot, bool would_react);

// A stable lower-case word, such as "perfect_dodge".
const char *cb_player_action_word(cb_player_action action);

#endif
