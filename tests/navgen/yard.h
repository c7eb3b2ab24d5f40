// One tile of level ground with seeded blocks on it, baked straight through the generator.
#ifndef CB_TESTS_NAVGEN_YARD_H
#define CB_TESTS_NAVGEN_YARD_H

#include "navgen/tile.h"

enum { YARD_SIZE_M = 32, YARD_MOST_BLOCKS = 40 };

// A turned box, whose top slopes along its own X.
typedef struct yard_block {
    double x, z, sine, cosine, half_x, half_z;
    double bottom, top, slope; // `top` is at the middle.
    uint8_t area;
    bool is_wall; // From the ground to far above all that is not.
} yard_block;

typedef struct yard {
    cb_nav_agent agent;
    cb_nav_settings settings;
    double cell_m;
    uint32_t block_count;
    yard_block blocks[YARD_MOST_BLOCKS];
    cb_nav_tile_data tile; // The caller frees it.
} yard;

yard yard_bake(uint64_t seed);

// Seen from above, and negative inside.
double yard_distance(const yard_block *block, double x, double z);
double yard_top(const yard_block *block, double x, double z);

#endif
