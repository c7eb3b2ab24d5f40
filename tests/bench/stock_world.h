// A baked world's polygons, handed to Detour.
#ifndef CB_TESTS_BENCH_STOCK_WORLD_H
#define CB_TESTS_BENCH_STOCK_WORLD_H

#include "citybake/world.h"
#include "tests/bench/stock_paths.h"

// The first agent's, in the world's present state. Every zone must be resident.
cb_status stock_paths_of(const cb_world *world, stock_paths **paths, cb_error *error);

#endif
