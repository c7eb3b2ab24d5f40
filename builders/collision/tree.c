#include "builders/collision/tree.h"

#include <string.h>

// Below SHAPED_DEPTH, runs are simply halved, so that no input passes CB_BVH_MAX_DEPTH.
enum { BIN_COUNT = 16, SHAPED_DEPTH = CB_BVH_MAX_DEPTH - 28 };

typedef struct item_run {
    size_t first, count;
    cb_box bounds;
} item_run;

typedef struct grower {
    cb_bvh_item *items;
    size_t leaf_size;
    cb_bvh tree;
    cb_writer *writer;
} grower;

static double along(cb_vec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static double half_area(cb_box box)
{
    const cb_vec3 size = cb_sub(box.max, box.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static item_run run_of(const grower *self, size_t first, size_t count)
{
    item_run run = {first, count, cb_box_empty()};
    for (size_t i = first; i < first + count; i++) {
        run.bounds = cb_box_union(run.bounds, self->items[i].bounds);
    }
    return run;
}

// Items in bins up to `last_bin` go to the first half.
typedef struct cut {
    int axis, last_bin;
    double low, bins_per_unit, cost;
} cut;

static cb_vec3 twice_centre(const cb_bvh_item *item)
{
    return cb_add(item->bounds.min, item->bounds.max);
}

static int bin_of(const cut *plan, const cb_bvh_item *item)
{
    const double bin = (along(twice_centre(item), plan->axis) - plan->low) * plan->bins_per_unit;
    return (int)CB_MIN(bin, BIN_COUNT - 1);
}

static void try_axis(const cb_bvh_item *items, size_t count, cut plan, cut *best)
{
    cb_box boxes[BIN_COUNT];
    size_t counts[BIN_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        const int bin = bin_of(&plan, &items[i]);
        boxes[bin] = counts[bin]++ ? cb_box_union(boxes[bin], items[i].bounds) : items[i].bounds;
    }
    double later_areas[BIN_COUNT];
    cb_box box = cb_box_empty();
    for (int bin = BIN_COUNT - 1; bin >= 0; bin--) {
        later_areas[bin] = half_area(box);
        box = counts[bin] ? cb_box_union(box, boxes[bin]) : box;
    }
    box = cb_box_empty();
    for (size_t before = 0; (before += counts[plan.last_bin]) < count; plan.last_bin++) {
        if (counts[plan.last_bin]) {
            box = cb_box_union(box, boxes[plan.last_bin]);
            plan.cost = half_area(box) * (double)before +
                        later_areas[plan.last_bin] * (double)(count - before);
            *best = plan.cost < best->cost ? plan : *best;
        }
    }
}

// Reorders the items, and returns how many are in the first half.
static size_t divide(cb_bvh_item *items, size_t count)
{
    cb_box centres = cb_box_empty();
    for (size_t i = 0; i < count; i++) {
        centres = cb_box_include(centres, twice_centre(&items[i]));
    }
    cut best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        const double low = along(centres.min, axis), span = along(centres.max, axis) - low;
        if (span > 1e-30) {
            try_axis(items, count, (cut){axis, 0, low, BIN_COUNT / span, 0}, &best);
        }
    }
    if (best.cost == INFINITY) {
        return count / 2;
    }
    size_t first_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (bin_of(&best, &items[i]) <= best.last_bin) {
            const cb_bvh_item moved = items[i];
            items[i] = items[first_count];
            items[first_count++] = moved;
        }
    }
    return first_count;
}

// Splits the largest run that is too long for a leaf, until the node is full. Returns how many runs
// there are, in the order of their items.
static int fill_node(grower *self, item_run runs[CB_BVH_WIDTH], int depth)
{
    int count = 1;
    for (; count < CB_BVH_WIDTH; count++) {
        int chosen = -1;
        for (int i = 0; i < count; i++) {
            if (runs[i].count > self->leaf_size &&
                (chosen < 0 || half_area(runs[i].bounds) > half_area(runs[chosen].bounds))) {
                chosen = i;
            }
        }
        if (chosen < 0) {
            break;
        }
        const item_run whole = runs[chosen];
        const size_t half =
            depth < SHAPED_DEPTH ? divide(self->items + whole.first, whole.count) : whole.count / 2;
        memmove(runs + chosen + 1, runs + chosen, (size_t)(count - chosen) * sizeof *runs);
        runs[chosen] = run_of(self, whole.first, half);
        runs[chosen + 1] = run_of(self, whole.first + half, whole.count - half);
    }
    return count;
}

static double steps_to(const cb_bvh *tree, cb_vec3 point, int axis)
{
    const double steps = (along(point, axis) - tree->low[axis]) * tree->steps_per_unit[axis];
    return CB_CLAMP(steps, 0, CB_BVH_STEPS);
}

static uint32_t write_node(grower *self, item_run run, int depth)
{
    const uint32_t index = self->tree.node_count++;
    const size_t offset = self->writer->size;
    cb_writer_extend(self->writer, sizeof(cb_bvh_node));
    item_run runs[CB_BVH_WIDTH] = {run};
    const int count = fill_node(self, runs, depth);
    cb_bvh_node node = {0};
    for (int i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            node.sides[0][axis][i] =
                (uint16_t)floor(steps_to(&self->tree, runs[i].bounds.min, axis));
            node.sides[1][axis][i] =
                (uint16_t)ceil(steps_to(&self->tree, runs[i].bounds.max, axis));
        }
        node.children[i] = runs[i].count > self->leaf_size
                               ? write_node(self, runs[i], depth + 1)
                               : CB_BVH_LEAF | (uint32_t)(runs[i].first << CB_BVH_COUNT_BITS |
                                                          (runs[i].count - 1));
    }
    if (!self->writer->failed) {
        memcpy(self->writer->data + offset, &node, sizeof node);
    }
    return index;
}

// The grid is a little larger than the bounds, so that it covers them once rounded, and has some
// depth even if they are flat.
static void lay_grid(cb_box bounds, cb_bvh *tree)
{
    const double spare = 1e-3 * cb_distance(bounds.min, bounds.max) + 1e-20;
    for (int axis = 0; axis < 3; axis++) {
        const double low = along(bounds.min, axis), high = along(bounds.max, axis);
        tree->low[axis] = (float)(low - spare - 1e-6 * fabs(low));
        tree->steps_per_unit[axis] = (float)(CB_BVH_STEPS / (high + spare - tree->low[axis]));
    }
}

void cb_bvh_write(cb_bvh_item *items, size_t count, size_t leaf_size, cb_writer *writer)
{
    grower self = {items, leaf_size, {.item_count = (uint32_t)count}, writer};
    const item_run all = run_of(&self, 0, count);
    lay_grid(all.bounds, &self.tree);
    const size_t offset = writer->size;
    cb_writer_extend(writer, sizeof self.tree);
    write_node(&self, all, 1);
    if (!writer->failed) {
        memcpy(writer->data + offset, &self.tree, sizeof self.tree);
    }
}
