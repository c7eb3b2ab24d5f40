#include "runtime/air/ways/ways.h"

#include "base/memory.h"
#include "runtime/air/ways/labels.h"

typedef struct change {
    cb_cell_range range;
    cb_block_kind kind;
    const cb_cell_graph *graph;
    bool only_absent;
} change;

static bool overlap(const cb_cell_range *a, const cb_cell_range *b)
{
    bool all = true;
    for (int axis = 0; axis < 3; axis++) {
        all &= CB_MAX(a->min[axis], b->min[axis]) < CB_MIN(a->max[axis], b->max[axis]);
    }
    return all;
}

static bool contains(const cb_cell_range *outer, const cb_cell_range *inner)
{
    bool all = true;
    for (int axis = 0; axis < 3; axis++) {
        all &= (outer->min[axis] <= inner->min[axis]) & (inner->max[axis] <= outer->max[axis]);
    }
    return all;
}

void cb_ways_init(cb_ways *ways, const cb_allocator *allocator, cb_cell_range bounds)
{
    *ways = (cb_ways){.allocator = allocator, .root = {.range = bounds}, .block_count = 1};
}

static void free_block(const cb_allocator *allocator, cb_air_block *block)
{
    if (block->halves) {
        free_block(allocator, &block->halves[0]);
        free_block(allocator, &block->halves[1]);
    }
    cb_release(allocator, block->halves);
    cb_release(allocator, block->rooms);
}

void cb_ways_free(cb_ways *ways)
{
    free_block(ways->allocator, &ways->root);
    ways->root = (cb_air_block){.range = ways->root.range};
    ways->block_count = 1;
    ways->epoch += CB_WAYS_HISTORY + 1;
}

static void note_change(cb_ways *ways, const cb_air_block *block)
{
    ways->history[ways->epoch++ % CB_WAYS_HISTORY] = block->range;
}

bool cb_ways_are_unchanged(const cb_ways *ways, uint64_t epoch, cb_cell_range range)
{
    if (ways->epoch - epoch > CB_WAYS_HISTORY) {
        return false;
    }
    while (epoch < ways->epoch && !overlap(&ways->history[epoch % CB_WAYS_HISTORY], &range)) {
        epoch++;
    }
    return epoch == ways->epoch;
}

// Cuts at the roundest number in binary, so that cuts fall on the edges of tiles. Returns false for
// a single cell.
static bool find_cut(const cb_cell_range *range, int *axis, int32_t *at)
{
    int64_t widest = 0;
    for (int i = 0; i < 3; i++) {
        const int64_t first = (int64_t)range->min[i] - INT32_MIN;
        const int64_t last = (int64_t)range->max[i] - 1 - INT32_MIN;
        int64_t step = first ^ last;
        while (step & (step - 1)) {
            step &= step - 1;
        }
        if (step > widest) {
            widest = step;
            *axis = i;
            *at = (int32_t)((last & -step) + INT32_MIN);
        }
    }
    return widest > 0;
}

// The halves are what the block was, and have its labels.
static bool split(cb_ways *ways, cb_air_block *block, int axis, int32_t at)
{
    cb_air_block *halves = cb_allocate(ways->allocator, 2, sizeof *halves);
    cb_room *twin = halves && block->rooms ? cb_allocate(ways->allocator, 1, sizeof *twin) : NULL;
    if (!halves || (block->rooms && !twin)) {
        cb_release(ways->allocator, halves);
        return false;
    }
    halves[0] = halves[1] = *block;
    halves[0].parent = halves[1].parent = block;
    halves[0].range.max[axis] = halves[1].range.min[axis] = at;
    if (twin) {
        *twin = *block->rooms;
        halves[1].rooms = twin;
        halves[0].rooms->block = &halves[0];
        twin->block = &halves[1];
    }
    *block =
        (cb_air_block){block->range, CB_BLOCK_SPLIT, .parent = block->parent, .halves = halves};
    ways->block_count++;
    note_change(ways, block);
    return true;
}

static void merge_if_equal(cb_ways *ways, cb_air_block *block)
{
    cb_air_block *halves = block->halves;
    if (halves[0].kind != halves[1].kind || halves[0].kind >= CB_BLOCK_CELL) {
        return;
    }
    *block = (cb_air_block){block->range, halves[0].kind, halves[0].room_count,
                            .parent = block->parent, .rooms = halves[0].rooms};
    if (block->rooms) {
        block->rooms->block = block;
    }
    cb_release(ways->allocator, halves[1].rooms);
    cb_release(ways->allocator, halves);
    ways->block_count--;
    note_change(ways, block);
}

// After this many changes, labelling everything at once is cheaper than repairing after each.
static bool is_swamped(const cb_ways *ways)
{
    return ways->repairs > 32 + ways->block_count / 8;
}

static bool replace(cb_ways *ways, cb_air_block *block, const change *to)
{
    const uint32_t count = to->graph ? to->graph->room_count : to->kind != CB_BLOCK_CLOSED;
    cb_room *rooms = count ? cb_allocate(ways->allocator, count, sizeof *rooms) : NULL;
    if (count && !rooms) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        rooms[i].block = block;
    }
    // Once a repair is skipped all are, however the tree grows.
    const bool repair = !is_swamped(ways);
    ways->repairs = repair ? ways->repairs + 1 : SIZE_MAX;
    const cb_seeds seeds = repair ? cb_labels_find_seeds(ways, block) : (cb_seeds){0};
    cb_release(ways->allocator, block->rooms);
    *block = (cb_air_block){block->range, to->kind, count, block->parent, NULL, to->graph, rooms};
    if (repair) {
        cb_labels_repair(ways, block, seeds);
    }
    note_change(ways, block);
    return true;
}

static bool apply(cb_ways *ways, cb_air_block *block, const change *to)
{
    if (!overlap(&block->range, &to->range) || (block->kind == to->kind && !to->graph)) {
        return true;
    }
    if (!block->halves) {
        if (to->only_absent && block->kind != CB_BLOCK_ABSENT) {
            return true;
        }
        int axis = 0;
        int32_t at = 0;
        if ((!to->graph && contains(&to->range, &block->range)) ||
            !find_cut(&block->range, &axis, &at)) {
            return replace(ways, block, to);
        }
        if (!split(ways, block, axis, at)) {
            return false;
        }
    }
    const bool done = apply(ways, &block->halves[0], to) && apply(ways, &block->halves[1], to);
    merge_if_equal(ways, block);
    return done;
}

bool cb_ways_set(cb_ways *ways, cb_cell_range range, cb_block_kind kind, const cb_cell_graph *graph)
{
    const change to = {range, kind, kind == CB_BLOCK_CELL ? graph : NULL, false};
    return apply(ways, &ways->root, &to);
}

bool cb_ways_reveal(cb_ways *ways, cb_cell_range range, cb_block_kind kind)
{
    return apply(ways, &ways->root, &(change){range, kind, NULL, true});
}

void cb_ways_settle(cb_ways *ways)
{
    if (ways->repairs == SIZE_MAX) {
        cb_labels_renew(ways);
    }
    ways->repairs = 0;
}

static void descend(const cb_air_block *block, const cb_cell_range *range, cb_block_visitor *visit,
                    void *user)
{
    while (overlap(&block->range, range)) {
        if (!block->halves) {
            if (block->room_count) {
                visit(user, block);
            }
            return;
        }
        descend(&block->halves[0], range, visit, user);
        block = &block->halves[1];
    }
}

void cb_blocks_visit(const cb_air_block *near, cb_cell_range range, cb_block_visitor *visit,
                     void *user)
{
    while (near->parent && !contains(&near->range, &range)) {
        near = near->parent;
    }
    descend(near, &range, visit, user);
}

void cb_blocks_beside(const cb_air_block *block, int face, cb_block_visitor *visit, void *user)
{
    const int axis = face / 2;
    cb_cell_range slab = block->range;
    slab.min[axis] = face & 1 ? slab.max[axis] : slab.min[axis] - 1;
    slab.max[axis] = slab.min[axis] + 1;
    cb_blocks_visit(block, slab, visit, user);
}

typedef struct crossing {
    const cb_cell_graph *graph; // NULL from a block that is one room.
    uint32_t room;
    int face;
    cb_room_visitor *visit;
    void *user;
} crossing;

// Some of a room's leaves on one face.
typedef struct shadows {
    cb_leaf_shadow items[64];
    uint32_t count;
} shadows;

static bool falls_on(const shadows *cast, const cb_leaf *leaf)
{
    uint32_t i = 0;
    while (i < cast->count && !cb_leaf_is_in_shadow(leaf, cast->items[i])) {
        i++;
    }
    return i < cast->count;
}

// Visits the rooms beyond that meet those leaves, or all on that face if `cast` is NULL.
static void cross_from_leaves(const crossing *self, const shadows *cast, const cb_air_block *beyond,
                              uint64_t *wanted)
{
    const cb_cell_graph *graph = beyond->graph;
    const uint32_t *list = cb_graph_face(graph, self->face ^ 1);
    for (uint32_t i = list[0]; i < list[1] && *wanted; i++) {
        const uint32_t other = cb_graph_item(graph, i), room = cb_graph_room(graph, other);
        if ((*wanted & cb_room_bit(room)) && (!cast || falls_on(cast, &graph->leaves[other]))) {
            *wanted &= room < 63 ? ~cb_room_bit(room) : UINT64_MAX;
            self->visit(self->user, &beyond->rooms[room]);
        }
    }
}

static void cross(void *user, const cb_air_block *beyond)
{
    const crossing *self = user;
    uint64_t wanted = beyond->graph ? beyond->graph->face_rooms[self->face ^ 1] : 1;
    if (!self->graph) {
        if (beyond->graph) {
            cross_from_leaves(self, NULL, beyond, &wanted);
        } else {
            self->visit(self->user, beyond->rooms);
        }
        return;
    }
    const uint32_t *list = cb_graph_face(self->graph, self->face);
    for (uint32_t i = list[0]; i < list[1] && wanted;) {
        shadows cast;
        for (cast.count = 0; i < list[1] && cast.count < CB_COUNT_OF(cast.items); i++) {
            const uint32_t leaf = cb_graph_item(self->graph, i);
            if (cb_graph_room(self->graph, leaf) != self->room) {
                continue;
            }
            if (!beyond->graph) {
                self->visit(self->user, beyond->rooms);
                return;
            }
            cast.items[cast.count++] =
                cb_leaf_shadow_of(&self->graph->leaves[leaf], self->face / 2);
        }
        if (cast.count) {
            cross_from_leaves(self, &cast, beyond, &wanted);
        }
    }
}

void cb_rooms_beside(const cb_room *room, cb_room_visitor *visit, void *user)
{
    const cb_air_block *block = room->block;
    crossing self = {block->graph, (uint32_t)(room - block->rooms), 0, visit, user};
    for (; self.face < CB_FACES; self.face++) {
        if (!block->graph || (block->graph->face_rooms[self.face] & cb_room_bit(self.room))) {
            cb_blocks_beside(block, self.face, cross, &self);
        }
    }
}
