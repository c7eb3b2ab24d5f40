// The player's side of a fight. docs/combat.md has the rules by which the bots answer. A tick takes
// 64 actions and 64 noises, and beyond that a call returns CB_ERR_NO_ROOM.
#ifndef CITYBAKE_BOT_COMBAT_H
#define CITYBAKE_BOT_COMBAT_H

#include "citybake/bots.h"

#ifdef __cplusplus
extern "C" {
#endif

// It holds until the next.
typedef struct cb_bot_player {
    uint32_t struct_size;
    bool is_airborne;
    bool is_perched; // Or on a wall or ceiling, where bots seldom look.
    bool is_hidden;  // Nobody sees the player.
    bool is_immune;  // Attacks miss, as during a dodge.
    double radius_m; // Default 0.4.
    double height_m; // Default 1.8.
} cb_bot_player;

// All but the first cancel the attacks that have not started, a zip strike only if it is at a new
// target.
typedef enum cb_player_action {
    CB_PLAYER_ATTACK,       // Any that is not below.
    CB_PLAYER_THROW_OBJECT, // Something that lay about, such as a crate.
    CB_PLAYER_ZIP_STRIKE,   // An attack that carries the player to a distant bot.
    CB_PLAYER_AIR_LAUNCH,   // A blow that lifts its victim off the ground.
    CB_PLAYER_DODGE,
    CB_PLAYER_PERFECT_DODGE,
    CB_PLAYER_FINISHER,
    CB_PLAYER_JUMP_OFF_ENEMY,
    CB_PLAYER_JUMP,
    CB_PLAYER_LAND,
    CB_PLAYER_BE_HIT // By something of the game's. A bot's own hit counts without a report.
} cb_player_action;

typedef struct cb_bot_hit {
    uint32_t struct_size;
    cb_bot_id victim;
    cb_bot_id attacker; // CB_BOT_PLAYER, a bot, or zero for a fall or the like.
    const char *kind;   // Such as "heavy": see docs/bot_data.md. Default "light".
    double damage;
    cb_vec3 direction; // In which it pushes. Default: away from the attacker.
} cb_bot_hit;

typedef enum cb_awareness {
    CB_AWARENESS_UNAWARE,
    CB_AWARENESS_SUSPICIOUS,
    CB_AWARENESS_SEARCHING,
    CB_AWARENESS_ENGAGED
} cb_awareness;

// For a marker over a bot's head. A hit that kills one that is not engaged is a silent takedown.
typedef struct cb_bot_awareness {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    cb_awareness level;
    double alarm;       // From 0 to 1, at which it engages.
    cb_vec3 last_known; // Of its target or of what roused it, if the alarm is above zero.
    bool sees_target;
} cb_bot_awareness;

// Chooses among the numbers in the designers' data. At a change, each bot breaks off what it is
// doing, and keeps its share of health. CB_NOT_FOUND if the data has no such difficulty.
CB_API cb_status cb_bots_set_difficulty(cb_bots *bots, const char *difficulty, cb_error *error);

CB_API cb_status cb_bots_set_player(cb_bots *bots, const cb_bot_player *player, cb_error *error);

// `target` is the bot that it is done to, or zero.
CB_API cb_status cb_bots_report_action(cb_bots *bots, cb_player_action action, cb_bot_id target);

// The player has begun an attack that is to land in `seconds`. Its victim may block, dodge or
// counter, and may be beaten to the punch. It replaces the one before, and NULL calls that off. It
// does no damage until it is reported as a hit.
CB_API cb_status cb_bots_report_attack(cb_bots *bots, const cb_bot_hit *attack, double seconds,
                                       cb_error *error);

CB_API cb_status cb_bots_report_hit(cb_bots *bots, const cb_bot_hit *hit, cb_error *error);

// Bots within `radius_m` hear it.
CB_API cb_status cb_bots_report_noise(cb_bots *bots, cb_vec3 at, double radius_m);

CB_API cb_status cb_bots_get_awareness(const cb_bots *bots, cb_bot_id id,
                                       cb_bot_awareness *awareness);

// Replaces the list of things that the player can use against a bot, which patrols like to pass.
// It is copied. CB_ERR_NO_ROOM for more than 256.
CB_API cb_status cb_bots_set_interactables(cb_bots *bots, const cb_vec3 *points, uint32_t count,
                                           cb_error *error);

#ifdef __cplusplus
}
#endif

#endif
