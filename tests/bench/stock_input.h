// A scene as stock Recast takes it.
#ifndef CB_TESTS_BENCH_STOCK_INPUT_H
#define CB_TESTS_BENCH_STOCK_INPUT_H

#include "citybake/core.h"
#include "tests/bench/stock.h"

// Expands every surface that the navmesh sees in the default state, but for water, and takes the
// scene's settings and its first agent that walks. The caller frees def->corners, even after a
// failure.
cb_status stock_load(const char *path, stock_def *def, cb_error *error);

#endif
