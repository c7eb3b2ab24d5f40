// A small baked world, opened on an allocator and files that count, and can go wrong, on any
// thread.
#ifndef CB_TESTS_RUNTIME_STREAMER_TOWN_H
#define CB_TESTS_RUNTIME_STREAMER_TOWN_H

#include "citybake/streamer.h"
#include "tests/support/bake.h"

#include <stdatomic.h>

// Flat ground of 8 by 8 tiles. In act 2 a wall stands along all of z = TOWN_WALL_Z.
enum { TOWN_TILE_M = 16, TOWN_SIDE_M = 8 * TOWN_TILE_M, TOWN_WALL_Z = 56 };

typedef enum town_fault {
    TOWN_SOUND,
    TOWN_MISSING,
    TOWN_TRUNCATED,
    TOWN_READ_FAILS,
    TOWN_READ_IS_SHORT, // And claims to be whole.
    TOWN_BIT_FLIPS,
    TOWN_HANGS, // Until the fault is changed.
} town_fault;

typedef struct town {
    cb_world *world;
    atomic_llong bytes, peak_bytes;
    atomic_int open_files;
    atomic_int fault, faults_left; // It strikes that many of the files that are opened next.
    atomic_int allocations_left;   // The one that takes it to zero fails.
} town;

void town_bake(const char *products);
void town_open(town *self);

// Checks that nothing is left.
void town_close(town *self);

// Updates, with short sleeps, until nothing is on its way.
void town_settle(cb_streamer *streamer);
void town_nap(void);

#endif
