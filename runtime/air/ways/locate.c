#include "runtime/air/ways/search.h"

// A point on the bounds of flight, or one that was rounded on its way into voxels, may lie this far
// outside its leaf.
#define SLACK 1e-4

typedef struct finder {
    cb_way_end *end;
    double gap; // To the best leaf so far, along the axis where it is widest.
} finder;

static void consider(finder *self, const cb_air_block *block, uint32_t leaf, double gap)
{
    if (gap < self->gap) {
        self->gap = gap;
        self->end->block = block;
        self->end->leaf = leaf;
    }
}

static void look_in(void *user, const cb_air_block *block)
{
    finder *self = user;
    double local[3], gap = 0;
    for (int i = 0; i < 3; i++) {
        local[i] = self->end->at[i] - (double)block->range.min[i] * CB_CELL_VOXELS;
        const double over = self->end->at[i] - (double)block->range.max[i] * CB_CELL_VOXELS;
        gap = CB_MAX(gap, CB_MAX(-local[i], over));
    }
    if (!block->graph) {
        consider(self, block, 0, gap);
        return;
    }
    for (uint32_t k = 0; k < block->graph->leaf_count && self->gap > 0; k++) {
        const cb_leaf *leaf = &block->graph->leaves[k];
        gap = 0;
        for (int i = 0; i < 3; i++) {
            gap = CB_MAX(gap, CB_MAX(leaf->min[i] - local[i], local[i] - leaf->max[i]));
        }
        consider(self, block, k, gap);
    }
}

bool cb_ways_locate(const cb_ways *ways, cb_vec3 at, cb_way_end *end)
{
    *end = (cb_way_end){.at = {at.x, at.y, at.z}};
    cb_cell_range range;
    for (int i = 0; i < 3; i++) {
        if (!(fabs(end->at[i]) < INT32_MAX)) {
            return false;
        }
        range.min[i] = (int32_t)floor((end->at[i] - SLACK) / CB_CELL_VOXELS);
        range.max[i] = (int32_t)floor((end->at[i] + SLACK) / CB_CELL_VOXELS) + 1;
    }
    cb_blocks_visit(&ways->root, range, look_in, &(finder){end, SLACK});
    return end->block != NULL;
}
