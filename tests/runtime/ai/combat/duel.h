// Classes that each show one rule of fighting, and an arena that is baked once for a program.
#ifndef CB_TESTS_RUNTIME_AI_COMBAT_DUEL_H
#define CB_TESTS_RUNTIME_AI_COMBAT_DUEL_H

#include "tests/runtime/ai/arena.h"

#define DUEL_TICK_S (1.0 / ARENA_HZ)

// A group's setup, to pair with scratch_leave. The classes are in duel.c.
int duel_bake(void **state);

// Opens the arena, and adds a bot at `x_m` along X that fights the player.
cb_bot_id duel_open(arena *a, const char *class_name, double x_m);

// Fails the test if none comes within 12 s.
const arena_event *duel_await(arena *a, cb_event_kind kind);

// Of the events that are kept.
uint32_t duel_count(const arena *a, cb_event_kind kind, const char *name);

void duel_set_player(arena *a, cb_bot_player player);

#endif
