// Scenes baked in this process, without a cache. Call these inside a scratch_test.
#ifndef CB_TESTS_SUPPORT_BAKE_H
#define CB_TESTS_SUPPORT_BAKE_H

#include "citybake/citybake.h"
#include "tests/support/scratch.h"

// Writes a scene in which ' stands for ", so that tests need no backslashes.
void write_scene(const char *path, const char *text);

// Builds a scene or a mesh file into the folder. `only` is as for --only.
void bake_products(const char *input, const char *folder, const char *only);

// The same, for the navmesh alone.
void bake_file(const char *input, const char *folder);

// Opens the world with every zone resident. The caller closes it.
cb_world *open_world(const char *folder);

// All three: the text goes to "scene.json", and its world to "world".
cb_world *bake_scene(const char *text);

// Each fails the test if the world refuses. A switch of state includes the update that shows it.
void update_world(cb_world *world);
void switch_state(cb_world *world, const char *state, const char *value);
bool zone_is_resident(const cb_world *world, uint32_t zone);

#endif
