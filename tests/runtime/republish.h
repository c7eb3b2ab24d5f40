// A row of tiles that is built again and again into the folder "world", under a running game. Use
// these inside a scratch_test.
#ifndef CB_TESTS_RUNTIME_REPUBLISH_H
#define CB_TESTS_RUNTIME_REPUBLISH_H

#include "tests/support/bake.h"
#include "tests/support/game.h"

// Pieces of a scene, written as for write_scene. Tiles are 16 m wide, and a slab lies well within
// its row, from the west edge of its tile to the east.
#define SLAB(x) "{'type': 'box', 'size': [16, 1, 8], 'position': [" #x ", -0.5, 8]},"
#define THREE_SLABS SLAB(8) SLAB(24) SLAB(40)

// `keys` are the scene's other keys. Each key and object is followed by a comma.
void republish(const char *only, const char *keys, const char *objects);

// With CB_WORLD_RELOADABLE, and no zone loaded.
cb_world *republished_open(game *self);

// A sum over the answers to many questions of a walker, and of a flyer if that is not NULL.
double republished_survey(cb_nav_query *walker, cb_air_query *flyer);

// The same for a world that is opened afresh, once `arrange` has changed it. That may be NULL.
double republished_truth(bool flies, void (*arrange)(cb_world *world));

#endif
