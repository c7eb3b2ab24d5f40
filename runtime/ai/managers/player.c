#include "runtime/ai/managers/player.h"

// Whether this is one repeat too many. A run of repeats ends with a gap of abuse_s.
static bool is_abused(cb_player_habits *habits, cb_player_action action,
                      const cb_deed_setting *setting)
{
    const bool is_repeat =
        setting->now_s - habits->last_s[action] < setting->timings->fairness.abuse_s;
    habits->repeats[action] = is_repeat ? habits->repeats[action] + 1 : 1;
    habits->last_s[action] = setting->now_s;
    return habits->repeats[action] > setting->timings->fairness.abuse_count;
}

// Being hit and landing happen to the player, so they provoke nobody.
static float air_chance(cb_player_habits *habits, cb_player_action action,
                        const cb_deed_setting *setting)
{
    if (action == CB_PLAYER_LAND) {
        habits->air_actions = 0;
    } else if (setting->is_airborne && action != CB_PLAYER_BE_HIT) {
        habits->air_actions++;
        if (habits->air_actions > setting->timings->ranged.air_actions) {
            return setting->timings->ranged.air_chance;
        }
    }
    return 0;
}

cb_deed_effects cb_player_habits_note(cb_player_habits *habits, cb_player_deed deed,
                                      const cb_deed_setting *setting)
{
    const bool is_dodge = deed.action == CB_PLAYER_DODGE || deed.action == CB_PLAYER_PERFECT_DODGE;
    const bool is_old_target = deed.target && deed.target == habits->last_target;
    if (deed.target && !is_dodge && deed.action != CB_PLAYER_BE_HIT) {
        habits->last_target = deed.target;
    }
    const bool is_listed =
        deed.action != CB_PLAYER_ATTACK && !(deed.action == CB_PLAYER_ZIP_STRIKE && is_old_target);
    // The two dodges are one button, and so one habit.
    const bool is_abuse = is_abused(habits, is_dodge ? CB_PLAYER_DODGE : deed.action, setting);
    const bool cancels = is_listed && (!is_abuse || (is_dodge && !setting->is_boss_fight));
    return (cb_deed_effects){.cancels = cancels,
                             .pauses = is_dodge && cancels,
                             .air_chance = air_chance(habits, deed.action, setting)};
}

bool cb_player_beats_to_the_punch(const cb_bot_reports *reports, const cb_ai_timings *timings,
                                  cb_bot_id bot, bool would_react)
{
    return would_react && reports->attack.victim == bot &&
           reports->impact_in_s <= timings->fairness.beat_to_the_punch_s;
}

const char *cb_player_action_word(cb_player_action action)
{
    static const char *const words[CB_PLAYER_ACTION_COUNT] = {
        [CB_PLAYER_ATTACK] = "attack",
        [CB_PLAYER_THROW_OBJECT] = "throw_object",
        [CB_PLAYER_ZIP_STRIKE] = "zip_strike",
        [CB_PLAYER_AIR_LAUNCH] = "air_launch",
        [CB_PLAYER_DODGE] = "dodge",
        [CB_PLAYER_PERFECT_DODGE] = "perfect_dodge",
        [CB_PLAYER_FINISHER] = "finisher",
        [CB_PLAYER_JUMP_OFF_ENEMY] = "jump_off_enemy",
        [CB_PLAYER_JUMP] = "jump",
        [CB_PLAYER_LAND] = "land",
        [CB_PLAYER_BE_HIT] = "be_hit",
    };
    return words[action];
}
