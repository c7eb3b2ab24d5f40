// Hierarchical state machines. A state's update runs its child, and the tree runs the outermost.
#ifndef CB_RUNTIME_AI_CORE_STATE_H
#define CB_RUNTIME_AI_CORE_STATE_H

#include "citybake/bot_extend.h"

enum { CB_BOT_MAX_DEPTH = 6 };

typedef struct cb_bot_state cb_bot_state;
typedef struct cb_bot_dump cb_bot_dump;

// Only the name and `update` are needed. A move is a state whose data is the move.
typedef struct cb_bot_state_kind {
    const char *name;
    void (*enter)(cb_bot_turn *turn, cb_bot_state *self);
    cb_bot_outcome (*update)(cb_bot_turn *turn, cb_bot_state *self);
    void (*exit)(cb_bot_turn *turn, cb_bot_state *self);
    void (*explain)(const cb_bot_state *self, cb_bot_dump *dump);
} cb_bot_state_kind;

struct cb_bot_state {
    const cb_bot_state_kind *kind;
    const void *data;   // From its parent. It must last until the state exits.
    double age_s;       // Zero in its first update.
    uint32_t phase;     // The state's own, as `memory` is. Both begin as zero.
    uint64_t last_tick; // In which it was updated.
    union {
        double number;
        void *pointer;
        unsigned char bytes[CB_BOT_STATE_BYTES];
    } memory;
};

// A state's memory as a pointer to `type`. It does not compile if that is too large.
#define CB_STATE_MEMORY(self, type)                                                                \
    ((void)sizeof(char[sizeof(type) <= CB_BOT_STATE_BYTES ? 1 : -1]),                              \
     (type *)(void *)&(self)->memory) /* NOLINT(bugprone-macro-parentheses) */

typedef struct cb_bot_condition_kind {
    const char *name;
    cb_bot_test *test;
    void *user;
} cb_bot_condition_kind;

// A row of the tree. Each tick, the first that wants the bot has it. If its state ends, the next
// that wants it has the rest of the tick.
typedef struct cb_bot_branch {
    const cb_bot_state_kind *state; // The branch has its name.
    bool (*wants)(const cb_bot_turn *turn, bool is_running);
    bool is_reflex;                         // It takes even a bot that is committed, or on a link.
    const cb_bot_condition_kind *condition; // In place of `wants`, for the game's own.
} cb_bot_branch;

// Updates the caller's child. If that is not already this kind with this data, the old one exits,
// innermost first, and then this one enters. A child that ends has exited when this returns, so the
// next may be run at once. So has one that its parent's update does not run.
cb_bot_outcome cb_bot_run(cb_bot_turn *turn, const cb_bot_state_kind *kind, const void *data);

// Makes the caller's child exit now, so that running it again starts it afresh.
void cb_bot_stop_child(cb_bot_turn *turn);

#endif
