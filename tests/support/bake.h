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

#endif
