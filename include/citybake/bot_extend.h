// The game's own states, moves and conditions, which the designers' data and scripts call by name.
//
// Their functions run in a bot's turn, on whichever thread has its batch. They may write that bot's
// memory, and call only the functions here that take the turn.
#ifndef CITYBAKE_BOT_EXTEND_H
#define CITYBAKE_BOT_EXTEND_H

#include "citybake/bots.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_bot_turn cb_bot_turn;

typedef enum cb_bot_outcome { CB_BOT_RUNNING, CB_BOT_DONE, CB_BOT_FAILED } cb_bot_outcome;

// A running state has this many bytes of its own, aligned for a double and zeroed as it enters.
#define CB_BOT_STATE_BYTES 96

// Every enter is followed by one exit, before any other state takes its place. Both are optional.
typedef struct cb_bot_state_def {
    uint32_t struct_size;
    const char *name; // Up to 47 bytes.
    void (*enter)(void *user, cb_bot_turn *turn, void *memory);
    cb_bot_outcome (*update)(void *user, cb_bot_turn *turn, void *memory);
    void (*exit)(void *user, cb_bot_turn *turn, void *memory);
    void *user;
} cb_bot_state_def;

// `value` is the one that the data gives it.
typedef bool cb_bot_test(void *user, const cb_bot_turn *turn, double value);

// A bot or the player, as all others see it throughout a tick.
typedef struct cb_bot_sighting {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    cb_bot_id id, target;
    cb_body body;
    double health;
    uint64_t tag;
} cb_bot_sighting;

// Each table takes 64 of the game's. A name that is taken is CB_ERR_ARGUMENT. A move is a state
// that a combo runs.
CB_API cb_status cb_bots_register_state(cb_bots *bots, const cb_bot_state_def *def,
                                        cb_error *error);
CB_API cb_status cb_bots_register_move(cb_bots *bots, const cb_bot_state_def *def, cb_error *error);
CB_API cb_status cb_bots_register_condition(cb_bots *bots, const char *name, cb_bot_test *test,
                                            void *user, cb_error *error);

// Adds a branch to the tree, just above the branch `before`. A bot for which the condition holds
// runs the state, unless a higher branch wants it. The branch has the state's name.
CB_API cb_status cb_bots_add_branch(cb_bots *bots, const char *before, const char *condition,
                                    const char *state, cb_error *error);

// Looks at a bot or the player, or with zero at the bot whose turn it is.
CB_API cb_status cb_bot_look(const cb_bot_turn *turn, cb_bot_id id, cb_bot_sighting *sighting);

CB_API double cb_bot_get_age_s(const cb_bot_turn *turn); // Of the state. Zero in its first tick.
CB_API double cb_bot_roll(cb_bot_turn *turn);            // From 0 up to 1, by the bot's own seed.

// Runs a state for this tick as the caller's child, entering it if it is not that already. A child
// exits when it ends, when another is run, or when a tick passes without this call. It fails if
// there is no such state, or states are six deep.
CB_API cb_bot_outcome cb_bot_run_named(cb_bot_turn *turn, const char *state);

// These four hold for this tick only, and points are in the world. A speed of zero is the class's
// run. Going is done within `within_m`, and fails if no way leads there. Facing is done within 10
// degrees. An offset is an animation's root motion, which stops at the edge of the mesh.
CB_API cb_bot_outcome cb_bot_go_to(cb_bot_turn *turn, cb_vec3 point, double speed_m_s,
                                   double within_m);
CB_API cb_bot_outcome cb_bot_face(cb_bot_turn *turn, cb_vec3 point);
CB_API void cb_bot_aim(cb_bot_turn *turn, cb_vec3 point);
CB_API void cb_bot_displace(cb_bot_turn *turn, cb_vec3 offset);

// Until the next tick is over, only death or a hit reaction takes the bot from its branch.
CB_API void cb_bot_commit(cb_bot_turn *turn);

// Starts an animation, which stops when the calling state exits. The name must last that long.
CB_API void cb_bot_play(cb_bot_turn *turn, const char *animation, double impact_s, double end_s);
CB_API bool cb_bot_has_reached(const cb_bot_turn *turn, cb_animation_event event);

// A parameter that the data gives the condition under test or the move being performed, or else the
// class. Zero, or "", if there is none of that name.
CB_API double cb_bot_get_number(const cb_bot_turn *turn, const char *name);
CB_API const char *cb_bot_get_text(const cb_bot_turn *turn, const char *name);

// A move calls this in each tick of a blow at its target, by the move's data. The first call warns
// and plays the animation. It runs until the impact, and then is done if it hit, and fails if not.
// The next call begins another blow. Outside a move it fails.
CB_API cb_bot_outcome cb_bot_strike(cb_bot_turn *turn);

// Gives the game a CB_EVENT_BOT_SIGNAL. The name must last until that is polled.
CB_API void cb_bot_signal(cb_bot_turn *turn, const char *name, double value);

#ifdef __cplusplus
}
#endif

#endif
