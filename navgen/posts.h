// A tile's panel of the route graph: see runtime/ground/route/network.h.
#ifndef CB_NAVGEN_POSTS_H
#define CB_NAVGEN_POSTS_H

#include "runtime/ground/nav_format.h"

// Where a link ends, in cells from the tile's corner.
typedef struct cb_post_site {
    double x, z;
    uint32_t patch;
} cb_post_site;

typedef struct cb_posts_input {
    const cb_nav_tile_data *tile;
    uint32_t tile_cells;
    const cb_post_site *sites;
    size_t site_count;
} cb_posts_input;

// Appends the panel, from its number of posts on. False if memory ran out.
bool cb_posts_write(const cb_posts_input *input, cb_writer *writer);

#endif
