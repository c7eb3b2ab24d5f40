// Scenes for the tests of collision. Call these inside a scratch_test.
#ifndef CB_TESTS_RUNTIME_COLLISION_JUMBLE_H
#define CB_TESTS_RUNTIME_COLLISION_JUMBLE_H

#include "base/random.h"
#include "base/text.h"
#include "tests/support/bake.h"

#define JUMBLE_REACH_M 24.0

// Writes "scene.json": hilly ground in one mesh over tiles of 16 m, and on it boxes and rocks that
// are turned, unevenly scaled and mirrored. All is within about JUMBLE_REACH_M of `centre`.
void write_jumble(uint64_t seed, cb_vec3 centre);

cb_vec3 random_vector(uint64_t *seed, double reach);

// Builds the collision of "scene.json" into "world", and opens that with every zone resident.
cb_world *bake_collision(void);

#endif
