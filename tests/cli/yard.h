// A small world whose answers can be worked out on paper. Call this inside a scratch_test.
//   The floor, at y = 0, spans 40 m each way about zero, with a strip of "road" where z > 10.
//   A wall 3 m high and 1 m thick stands at x = 0, from z = -20 to z = 5.
//   An island 10 m square has its centre at x = 40, z = -10.
// The agents are "walker", of radius 0.5 m, and "cart", of radius 2 m.
#ifndef CB_TESTS_CLI_YARD_H
#define CB_TESTS_CLI_YARD_H

#include "tests/support/bake.h"
#include "tests/support/command.h"

// Writes "yard.json", and builds it into "world".
void build_yard(void);

#endif
