// The arena with classes that have no combos, and so only ever keep their position: "thug",
// "heavy", which outranks it, "shooter", "trooper", which flies, and "drone", which flies and
// fights nobody. It also has a roof 3 m up, from x = -24 to -8 and z = 8 to 24, and at gate=open
// only a stage 3 m high about (19, 0, -19).
#ifndef CB_TESTS_RUNTIME_AI_POSITION_LOT_H
#define CB_TESTS_RUNTIME_AI_POSITION_LOT_H

#include "runtime/points.h"
#include "tests/runtime/ai/arena.h"

// A group's setup. Its teardown is scratch_leave.
int lot_bake(void **state);

cb_vec3 lot_where(const arena *a, cb_bot_id id);
double lot_range_m(const arena *a, cb_bot_id id); // Level, from the player.
bool lot_sees_player(const arena *a, cb_vec3 eye);

// Puts the truck at (0, 4.6, 16), above everything, with the player at its zero.
cb_platform_id lot_add_truck(arena *a);

// One step, in which the truck, with the player on it, speeds up to 8 m/s round the yard. It stands
// until `since_s`.
void lot_drive(arena *a, cb_platform_id truck, double since_s);

cb_vec3 lot_aboard(const arena *a, cb_platform_id truck, cb_bot_id id);

#endif
