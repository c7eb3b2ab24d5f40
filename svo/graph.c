#include "svo/graph.h"

#include "base/arena.h"
#include "base/bits.h"
#include "base/sets.h"

enum { SIDE = CB_CELL_VOXELS, LEAST_SEED = 4 };

typedef struct link {
    uint32_t a, b;
} link;

typedef struct draft {
    cb_arena arena;
    CB_ARRAY(cb_leaf) leaves;
    CB_ARRAY(link) links;
} draft;

// The columns along x that are free in all the rows from (bottom, near) to just before (top, far).
// It gives up once none of `wanted` is left.
static uint64_t free_in_rows(const cb_plane *open, uint64_t wanted, int bottom, int top, int near,
                             int far)
{
    for (int y = bottom; y < top && wanted; y++) {
        for (int z = near; z < far; z++) {
            wanted &= open->rows[y][z];
        }
    }
    return wanted;
}

static uint64_t first_run(uint64_t row)
{
    return row & ~(row + (row & (0 - row)));
}

// Grows a free box upwards and downwards before sideways, since most walls are upright.
static bool take_leaf(draft *self, cb_plane *open, uint64_t run, int bottom, int near, int side)
{
    int top = bottom + side, far = near + side;
    while (top < SIDE && free_in_rows(open, run, top, top + 1, near, far) == run) {
        top++;
    }
    while (bottom > 0 && free_in_rows(open, run, bottom - 1, bottom, near, far) == run) {
        bottom--;
    }
    while (far < SIDE && free_in_rows(open, run, bottom, top, far, far + 1) == run) {
        far++;
    }
    while (near > 0 && free_in_rows(open, run, bottom, top, near - 1, near) == run) {
        near--;
    }
    for (int y = bottom; y < top; y++) {
        for (int z = near; z < far; z++) {
            open->rows[y][z] &= ~run;
        }
    }
    const uint64_t beyond = run + (run & (0 - run));
    const cb_leaf leaf = {
        {(uint8_t)cb_lowest_bit(run), (uint8_t)bottom, (uint8_t)near},
        {(uint8_t)(beyond ? cb_lowest_bit(beyond) : SIDE), (uint8_t)top, (uint8_t)far}};
    return CB_ARENA_PUSH(&self->arena, self->leaves, leaf);
}

// Grows a leaf from every free box that is at least `side` each way, and aligned to it in y and z.
static bool take_leaves(draft *self, cb_plane *open, int side)
{
    for (int y = 0; y < SIDE; y += side) {
        for (int z = 0; z < SIDE; z += side) {
            for (uint64_t row = free_in_rows(open, UINT64_MAX, y, y + side, z, z + side); row;) {
                const uint64_t run = first_run(row);
                row ^= run;
                if ((run & run >> (side - 1)) && !take_leaf(self, open, run, y, z, side)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool sort_by_height(draft *self)
{
    const cb_leaf *leaves = self->leaves.items;
    cb_leaf *sorted = cb_arena_take(&self->arena, self->leaves.count + 1, sizeof *sorted);
    if (!sorted) {
        return false;
    }
    uint32_t starts[SIDE + 1] = {0};
    for (size_t i = 0; i < self->leaves.count; i++) {
        starts[leaves[i].min[1] + 1]++;
    }
    for (int y = 0; y < SIDE; y++) {
        starts[y + 1] += starts[y];
    }
    for (size_t i = 0; i < self->leaves.count; i++) {
        sorted[starts[leaves[i].min[1]]++] = leaves[i];
    }
    self->leaves.items = sorted; // No more are pushed.
    return true;
}

// Wide spaces go first, or the ledges around them would slice them thin.
static bool find_leaves(draft *self, cb_plane *open)
{
    for (int side = SIDE / 2; side >= LEAST_SEED; side /= 2) {
        if (!take_leaves(self, open, side)) {
            return false;
        }
    }
    return take_leaves(self, open, 1) && sort_by_height(self);
}

// Sorts the leaves by where they begin, so that each meets only those that begin where it ends.
static bool link_along(draft *self, int axis, uint32_t *order)
{
    const cb_leaf *leaves = self->leaves.items;
    const uint32_t count = (uint32_t)self->leaves.count;
    uint32_t starts[SIDE + 3] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[leaves[i].min[axis] + 2]++;
    }
    for (int i = 1; i < SIDE + 3; i++) {
        starts[i] += starts[i - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        order[starts[leaves[i].min[axis] + 1]++] = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *range = &starts[leaves[i].max[axis]];
        for (uint32_t k = range[0]; k < range[1]; k++) {
            if (cb_leaves_face(&leaves[i], &leaves[order[k]], axis) &&
                !CB_ARENA_PUSH(&self->arena, self->links, (link){i, order[k]})) {
                return false;
            }
        }
    }
    return true;
}

static void write_number(const cb_cell_graph *graph, void *numbers, uint32_t at, uint32_t value)
{
    if (graph->leaf_count <= UINT16_MAX) {
        ((uint16_t *)numbers)[at] = (uint16_t)value;
    } else {
        ((uint32_t *)numbers)[at] = value;
    }
}

static cb_cell_graph *allocate_graph(const cb_allocator *allocator, const draft *self)
{
    const size_t count = self->leaves.count, width = count <= UINT16_MAX ? 2 : 4;
    size_t items = 2 * self->links.count;
    for (size_t i = 0; i < count; i++) {
        for (int face = 0; face < CB_FACES; face++) {
            items += cb_leaf_is_on_face(&self->leaves.items[i], face);
        }
    }
    const size_t starts = count + CB_FACES + 1;
    const size_t bytes = sizeof(cb_cell_graph) + starts * sizeof(uint32_t) +
                         (items + count) * width + count * sizeof(cb_leaf);
    cb_cell_graph *graph = cb_allocate(allocator, 1, bytes);
    if (graph) {
        graph->bytes = bytes;
        graph->leaf_count = (uint32_t)count;
        graph->starts = (uint32_t *)(graph + 1);
        graph->items = graph->starts + starts;
        graph->rooms = (char *)graph->items + items * width;
        graph->leaves = (cb_leaf *)((char *)graph->rooms + count * width);
    }
    return graph;
}

static void add_item(cb_cell_graph *graph, uint32_t list, uint32_t leaf, bool counting)
{
    if (counting) {
        graph->starts[list]++;
    } else {
        write_number(graph, graph->items, --graph->starts[list], leaf);
    }
}

static void add_items(cb_cell_graph *graph, const draft *self, bool counting)
{
    for (size_t i = 0; i < self->links.count; i++) {
        const link pair = self->links.items[i];
        add_item(graph, pair.a, pair.b, counting);
        add_item(graph, pair.b, pair.a, counting);
    }
    for (uint32_t i = 0; i < graph->leaf_count; i++) {
        for (int face = 0; face < CB_FACES; face++) {
            if (cb_leaf_is_on_face(&graph->leaves[i], face)) {
                add_item(graph, graph->leaf_count + (uint32_t)face, i, counting);
                graph->face_rooms[face] |= cb_room_bit(cb_graph_room(graph, i));
            }
        }
    }
}

static void fill_graph(cb_cell_graph *graph, const draft *self, uint32_t *sets)
{
    cb_sets_reset(sets, graph->leaf_count);
    for (size_t i = 0; i < self->links.count; i++) {
        cb_sets_join(sets, self->links.items[i].a, self->links.items[i].b);
    }
    graph->room_count = cb_sets_number(sets, graph->leaf_count);
    for (uint32_t i = 0; i < graph->leaf_count; i++) {
        graph->leaves[i] = self->leaves.items[i];
        write_number(graph, graph->rooms, i, sets[i]);
    }
    // The sums are where the lists end, and filling them backwards leaves where they start.
    add_items(graph, self, true);
    for (uint32_t i = 0; i < graph->leaf_count + CB_FACES; i++) {
        graph->starts[i + 1] += graph->starts[i];
    }
    add_items(graph, self, false);
}

cb_cell_graph *cb_cell_graph_build(const cb_allocator *allocator, cb_plane *open)
{
    draft self = {.arena = {.allocator = allocator}};
    uint32_t *scratch = find_leaves(&self, open)
                            ? cb_arena_take(&self.arena, self.leaves.count + 1, sizeof *scratch)
                            : NULL;
    bool linked = scratch != NULL;
    for (int axis = 0; linked && axis < 3; axis++) {
        linked = link_along(&self, axis, scratch);
    }
    cb_cell_graph *graph = linked ? allocate_graph(allocator, &self) : NULL;
    if (graph) {
        fill_graph(graph, &self, scratch);
    }
    cb_arena_free(&self.arena);
    return graph;
}
