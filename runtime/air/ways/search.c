#include "runtime/air/ways/search.h"

#include "base/bits.h"
#include "runtime/air/ways/nodes.h"

#include <string.h>

// Overrating the distance left spares most of the nodes. Tightening wins back what that costs.
#define GREED 1.2

// How far, in voxels, the way keeps from the sides of a leaf.
#define INSET (1.0 / 64)

// Ends that are nearer than this, in voxels, need no search of the rooms.
#define NEAR (8.0 * CB_CELL_VOXELS)

// A node that is being expanded.
typedef struct expansion {
    cb_way_search *search;
    int32_t node;
    int32_t origin[3]; // Of the steps, in cells.
    int face;
} expansion;

static float from_origin(const expansion *self, int axis, int32_t cell)
{
    return (float)(cell - self->origin[axis]) * CB_CELL_VOXELS;
}

static uint32_t key_of(cb_way_level level, uint32_t number)
{
    return 4 * number + level;
}

static double distance(const double a[3], const double b[3])
{
    const double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return sqrt(x * x + y * y + z * z);
}

static inline cb_air_extent extent_of(const cb_way_search *search, const cb_air_block *block,
                                      uint32_t key)
{
    static const cb_leaf whole = {{0}, {CB_CELL_VOXELS, CB_CELL_VOXELS, CB_CELL_VOXELS}};
    const cb_leaf *leaf =
        block->graph && key % 4 == CB_WAY_LEAF ? &block->graph->leaves[key / 4] : &whole;
    cb_air_extent extent;
    for (int i = 0; i < 3; i++) {
        const double min = (double)((int64_t)block->range.min[i] * CB_CELL_VOXELS + leaf->min[i]);
        const double max =
            (double)(((int64_t)block->range.max[i] - 1) * CB_CELL_VOXELS + leaf->max[i]);
        extent.min[i] = CB_MAX(min, search->bounds.min[i]);
        extent.max[i] = CB_MIN(max, search->bounds.max[i]);
    }
    return extent;
}

// The axis across which two neighbours touch.
static int axis_between(const cb_air_extent *a, const cb_air_extent *b)
{
    const int past_x = (a->max[0] != b->min[0]) & (a->min[0] != b->max[0]);
    const int past_y = (a->max[1] != b->min[1]) & (a->min[1] != b->max[1]);
    return past_x + (past_x & past_y);
}

static double clamp_inside(double value, double min, double max)
{
    const double inset = CB_MIN(INSET, (max - min) / 2);
    const double low = min + inset, high = max - inset, above = CB_MAX(value, low);
    return CB_MIN(above, high);
}

// Nearly the best point of the shared face for going from `from` to `to`: where the line crosses
// its plane or is mirrored in it, moved into the face.
static void cross_face(const cb_air_extent *a, const cb_air_extent *b, const double from[3],
                       const double to[3], double at[3])
{
    const int axis = axis_between(a, b);
    const double plane = CB_MAX(a->min[axis], b->min[axis]);
    const double before = fabs(from[axis] - plane), after = fabs(to[axis] - plane);
    const double share = before / (before + after + 1e-9);
    for (int i = 0; i < 3; i++) {
        at[i] = clamp_inside(from[i] + share * (to[i] - from[i]), CB_MAX(a->min[i], b->min[i]),
                             CB_MIN(a->max[i], b->max[i]));
    }
    at[axis] = plane;
}

static void take_steps(const expansion *self)
{
    cb_way_search *search = self->search;
    cb_steps *steps = &search->steps;
    cb_steps_rate(steps);
    const double cost = search->nodes[self->node].cost;
    cb_way_entry better[CB_MAX_STEPS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < steps->count; i++) {
        cb_way_node *node = &search->nodes[steps->nodes[i]];
        const double estimate = cost + steps->ratings[i];
        better[count] = (cb_way_entry){estimate, steps->nodes[i]};
        count += estimate < node->cost;
        node->cost = CB_MIN(estimate, node->cost);
    }
    for (uint32_t i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): each was written.
        cb_way_node *node = &search->nodes[better[i].node];
        const int32_t is_new = node->place == CB_WAY_NONE;
        const int32_t hole = node->place + ((search->heap_count - CB_WAY_NONE) & -is_new);
        search->heap_count += is_new;
        node->parent = self->node;
        cb_way_rise(search, hole, better[i]);
    }
    steps->count = 0;
}

static void step_to(const expansion *self, const cb_air_block *block, uint32_t key)
{
    cb_steps *steps = &self->search->steps;
    if (steps->count == CB_MAX_STEPS) {
        take_steps(self);
    }
    const cb_way_node *node = cb_way_node_of(self->search, block, key);
    if (node && node->place != CB_WAY_EXPANDED) {
        for (int i = 0; i < 3; i++) {
            steps->mins[i][steps->count] = from_origin(self, i, block->range.min[i]);
            steps->maxes[i][steps->count] = from_origin(self, i, block->range.max[i]);
        }
        steps->nodes[steps->count++] = (int32_t)(node - self->search->nodes);
    }
}

// Takes CB_MAX_STEPS at most. A step to a node that has been expanded is written over.
static void step_to_leaves(const expansion *self, const cb_air_block *block,
                           const uint32_t *numbers, uint32_t count)
{
    cb_way_search *search = self->search;
    cb_steps *steps = &search->steps;
    if (steps->count + count > CB_MAX_STEPS) {
        take_steps(self);
    }
    uint32_t end = steps->count, kept[CB_MAX_STEPS];
    int32_t node_count = search->node_count;
    const int32_t capacity = (int32_t)search->capacity;
    for (uint32_t k = 0; k < count && node_count <= capacity; k++) {
        const int32_t node =
            cb_way_claim(search, &node_count, block, key_of(CB_WAY_LEAF, numbers[k]));
        steps->nodes[end] = node;
        kept[end] = numbers[k];
        end += search->nodes[node].place != CB_WAY_EXPANDED;
    }
    if (!cb_way_settle(search, node_count, block)) {
        return;
    }
    float corner[3];
    for (int i = 0; i < 3; i++) {
        corner[i] = from_origin(self, i, block->range.min[i]);
    }
    for (uint32_t k = steps->count; k < end; k++) {
        const cb_leaf *leaf = &block->graph->leaves[kept[k]];
        for (int i = 0; i < 3; i++) {
            steps->mins[i][k] = corner[i] + (float)leaf->min[i];
            steps->maxes[i][k] = corner[i] + (float)leaf->max[i];
        }
    }
    steps->count = end;
}

// Steps to the leaves of one of the block's lists: all, or those that face `leaf`.
static inline void step_to_list(const expansion *self, const cb_air_block *block,
                                const uint32_t *list, const cb_leaf *leaf, int axis)
{
    const cb_cell_graph *graph = block->graph;
    const cb_leaf_shadow shadow = leaf ? cb_leaf_shadow_of(leaf, axis) : 0;
    uint32_t numbers[CB_MAX_STEPS], count = 0;
    const uint32_t top = leaf && axis != 1 ? leaf->max[1] : CB_CELL_VOXELS;
    for (uint32_t i = list[1], first = list[0]; i > first; i--) {
        const uint32_t other = cb_graph_item(graph, i - 1);
        if (leaf && graph->leaves[other].min[1] >= top) {
            break; // The rest are higher still.
        }
        numbers[count] = other;
        count += !leaf || cb_leaf_is_in_shadow(&graph->leaves[other], shadow);
        if (count == CB_MAX_STEPS) {
            step_to_leaves(self, block, numbers, count);
            count = 0;
        }
    }
    step_to_leaves(self, block, numbers, count);
}

static void step_to_room(void *user, cb_room *room)
{
    const expansion *self = user;
    if (self->search->outlook == CB_PERHAPS || room->block->kind != CB_BLOCK_ABSENT) {
        step_to(self, room->block, key_of(CB_WAY_ROOM, (uint32_t)(room - room->block->rooms)));
    }
}

static void step_across(void *user, const cb_air_block *beyond)
{
    const expansion *self = user;
    const cb_way_search *search = self->search;
    if (beyond->kind == CB_BLOCK_ABSENT ||
        (search->confined && !search->table[cb_way_slot(search, beyond, CB_WAY_CORRIDOR)])) {
        return;
    }
    if (!beyond->graph) {
        step_to(self, beyond, CB_WAY_LEAF);
        return;
    }
    const cb_way_node *node = &search->nodes[self->node];
    const cb_leaf *leaf = node->block->graph ? &node->block->graph->leaves[node->key / 4] : NULL;
    step_to_list(self, beyond, cb_graph_face(beyond->graph, self->face ^ 1), leaf, self->face / 2);
}

static void note_neighbour(void *user, const cb_air_block *beyond)
{
    *(const cb_air_block **)user = beyond;
}

// A cell has one neighbour at most on each face, which is remembered for its other leaves.
static void step_beyond(expansion *self, const cb_air_block *block)
{
    if (!block->graph) {
        cb_blocks_beside(block, self->face, step_across, self);
        return;
    }
    cb_way_border *border =
        &self->search->borders[(cb_block_hash(block) + (uint32_t)self->face) % CB_WAY_BORDERS];
    if (border->block != block) {
        *border = (cb_way_border){block, NULL};
        cb_blocks_beside(block, self->face, note_neighbour, (void *)&border->beyond);
    }
    if (border->beyond) {
        step_across(self, border->beyond);
    }
}

// A node's point and cost wait until it is taken from the heap, which most never are.
static void enter(cb_way_search *search, cb_way_node *node, const cb_air_extent *extent)
{
    if (node->parent != CB_WAY_NONE) {
        const cb_way_node *parent = &search->nodes[node->parent];
        const cb_air_extent left = extent_of(search, parent->block, parent->key);
        cross_face(&left, extent, parent->at, search->to.at, node->at);
        node->cost = parent->cost + distance(parent->at, node->at);
    }
}

static void expand(cb_way_search *search, int32_t node, const cb_air_extent *extent)
{
    const cb_air_block *block = search->nodes[node].block;
    const cb_cell_graph *graph = block->graph;
    const uint32_t number = search->nodes[node].key / 4;
    expansion self = {.search = search, .node = node};
    for (int i = 0; i < 3; i++) {
        const double at = search->nodes[node].at[i];
        self.origin[i] = (int32_t)(at / CB_CELL_VOXELS);
        const double origin = (double)self.origin[i] * CB_CELL_VOXELS;
        search->steps.min[i] = (float)(extent->min[i] - origin);
        search->steps.max[i] = (float)(extent->max[i] - origin);
        search->steps.from[i] = (float)(at - origin);
        search->steps.goal[i] = (float)(search->to.at[i] - origin);
    }
    if (search->level == CB_WAY_ROOM) {
        cb_rooms_beside(&block->rooms[number], step_to_room, &self);
        take_steps(&self);
        return;
    }
    if (graph) {
        step_to_list(&self, block, &graph->starts[number], NULL, 0);
    }
    uint64_t faces = 0;
    for (int face = 0; face < CB_FACES; face++) {
        faces |= (uint64_t)(!graph || cb_leaf_is_on_face(&graph->leaves[number], face)) << face;
    }
    for (; faces; faces &= faces - 1) {
        self.face = (int)cb_lowest_bit(faces);
        step_beyond(&self, block);
    }
    take_steps(&self);
}

const cb_room *cb_way_end_room(const cb_way_end *end)
{
    return &end->block->rooms[end->block->graph ? cb_graph_room(end->block->graph, end->leaf) : 0];
}

static uint32_t key_of_end(const cb_way_end *end, cb_way_level level)
{
    return key_of(level, level == CB_WAY_LEAF
                             ? end->leaf
                             : (uint32_t)(cb_way_end_room(end) - end->block->rooms));
}

static void begin_level(cb_way_search *search, cb_way_level level)
{
    search->level = level;
    search->heap_count = 0;
    cb_way_node *node =
        cb_way_node_of(search, search->from.block, key_of_end(&search->from, level));
    if (node) {
        node->cost = 0;
        memcpy(node->at, search->from.at, sizeof node->at);
        cb_way_rise(search, search->heap_count++,
                    (cb_way_entry){0, (int32_t)(node - search->nodes)});
    }
}

void cb_way_search_begin(cb_way_search *search, cb_box bounds, const cb_way_end ends[2],
                         cb_outlook outlook, bool backwards)
{
    cb_way_search_clear(search);
    search->bounds = (cb_air_extent){{bounds.min.x, bounds.min.y, bounds.min.z},
                                     {bounds.max.x, bounds.max.y, bounds.max.z}};
    search->seen = ends[!backwards].block->range;
    search->last_seen = NULL;
    memset(search->borders, 0, sizeof search->borders);
    search->from = ends[backwards];
    search->to = ends[!backwards];
    search->backwards = backwards;
    search->outlook = outlook;
    search->steps.greed = (float)GREED;
    const bool near = outlook == CB_SURELY && distance(ends[0].at, ends[1].at) < NEAR;
    begin_level(search, near ? CB_WAY_LEAF : CB_WAY_ROOM);
}

static void add_to_corridor(void *user, const cb_air_block *block)
{
    cb_way_node_of(user, block, CB_WAY_CORRIDOR);
}

// The blocks within a cell of where the way passes from room to room, which include its own.
static void confine(cb_way_search *search, int32_t last)
{
    for (int32_t i = last; i != CB_WAY_NONE; i = search->nodes[i].parent) {
        const cb_way_node *node = &search->nodes[i];
        cb_cell_range around;
        for (int axis = 0; axis < 3; axis++) {
            around.min[axis] = (int32_t)floor(node->at[axis] / CB_CELL_VOXELS) - 1;
            around.max[axis] = (int32_t)ceil(node->at[axis] / CB_CELL_VOXELS) + 1;
        }
        cb_blocks_visit(node->block, around, add_to_corridor, search);
    }
    search->confined = true;
}

cb_status cb_way_search_run(cb_way_search *search, int64_t *work)
{
    // The labels promised a way, so the heap runs dry only if the world has changed since, or
    // with CB_PERHAPS between two large spaces.
    while (!search->full && search->heap_count) {
        if (*work <= 0) {
            return CB_PENDING;
        }
        --*work;
        const int32_t node = cb_way_pop(search);
        const cb_air_extent extent =
            extent_of(search, search->nodes[node].block, search->nodes[node].key);
        enter(search, &search->nodes[node], &extent);
        if (search->nodes[node].block != search->to.block ||
            search->nodes[node].key != key_of_end(&search->to, search->level)) {
            expand(search, node, &extent);
        } else if (search->level == CB_WAY_ROOM && search->outlook == CB_SURELY) {
            confine(search, node);
            begin_level(search, CB_WAY_LEAF);
        } else {
            search->last = node;
            return CB_OK;
        }
    }
    return CB_OUT_OF_BUDGET;
}

static cb_vec3 point_of(const double at[3])
{
    return (cb_vec3){at[0], at[1], at[2]};
}

cb_box cb_way_node_box(const cb_way_search *search, const cb_way_node *node)
{
    const cb_air_extent extent = extent_of(search, node->block, node->key);
    return (cb_box){point_of(extent.min), point_of(extent.max)};
}

static cb_vec3 point_inside(const cb_air_extent *extent, const double at[3])
{
    return (cb_vec3){clamp_inside(at[0], extent->min[0], extent->max[0]),
                     clamp_inside(at[1], extent->min[1], extent->max[1]),
                     clamp_inside(at[2], extent->min[2], extent->max[2])};
}

size_t cb_way_search_trace(const cb_way_search *search, cb_vec3 *points, size_t capacity)
{
    size_t count = 0;
    for (int32_t i = search->last; i != CB_WAY_NONE; i = search->nodes[i].parent) {
        count += 2;
    }
    if (count == 0 || count > capacity) {
        return count;
    }
    const double *leaving = search->to.at;
    cb_vec3 *point = points + count;
    for (int32_t i = search->last; i != CB_WAY_NONE; i = search->nodes[i].parent) {
        const cb_way_node *node = &search->nodes[i];
        const cb_air_extent extent = extent_of(search, node->block, node->key);
        *--point = point_inside(&extent, leaving);
        *--point = point_inside(&extent, node->at);
        leaving = node->at;
    }
    points[0] = point_of(search->from.at);
    points[count - 1] = point_of(search->to.at);
    for (size_t i = 0; search->backwards && i < count / 2; i++) {
        const cb_vec3 first = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = first;
    }
    return count;
}
