// Two lists of boxes are split in turn, and halves too far apart are dropped: first the tiles of
// the two parts, and then the polygons of each pair of tiles.
#include "runtime/ground/why/gap.h"

#include "base/memory.h"

#define SAME_M 1e-4

typedef struct item {
    cb_box box;
    const void *thing; // A slot, or a polygon.
} item;

typedef struct span {
    item *items;
    size_t count;
} span;

// One part's polygons in the slot that it last looked at.
typedef struct shelf {
    const cb_slot *slot;
    cb_ground_tile *read; // If the trial has no tile there.
    span polygons;
} shelf;

typedef struct measure {
    const cb_trial *trial;
    const uint8_t *sides;
    shelf shelves[2];
    cb_vec3 points[2];
    double gap_m, way_m;
} measure;

typedef void comparer(measure *m, const void *a, const void *b);

static double box_gap(cb_box a, cb_box b)
{
    const cb_vec3 below = cb_sub(a.min, b.max), above = cb_sub(b.min, a.max);
    return cb_length((cb_vec3){fmax(0, fmax(below.x, above.x)), fmax(0, fmax(below.y, above.y)),
                               fmax(0, fmax(below.z, above.z))});
}

static cb_box box_of(span s)
{
    cb_box box = cb_box_empty();
    for (size_t i = 0; i < s.count; i++) {
        box = cb_box_union(box, s.items[i].box);
    }
    return box;
}

// Moves the items on the low side of the box's middle to the front, and returns how many. A split
// that is too uneven is made at half the count instead, which bounds the depth.
static size_t split(span s, cb_box box)
{
    const cb_vec3 size = cb_sub(box.max, box.min);
    const cb_vec3 axis = {size.x >= size.z, 0, size.x < size.z};
    size_t low = 0;
    for (size_t i = 0; i < s.count; i++) {
        const item it = s.items[i];
        if (cb_dot(axis, cb_add(it.box.min, it.box.max)) < cb_dot(axis, cb_add(box.min, box.max))) {
            s.items[i] = s.items[low];
            s.items[low++] = it;
        }
    }
    return CB_MIN(low, s.count - low) > s.count / 16 ? low : s.count / 2;
}

static void close_in(measure *m, span a, span b, comparer *compare)
{
    const cb_box boxes[2] = {box_of(a), box_of(b)};
    if (a.count == 0 || b.count == 0 || box_gap(boxes[0], boxes[1]) > m->gap_m + SAME_M) {
        return;
    }
    if (a.count == 1 && b.count == 1) {
        compare(m, a.items->thing, b.items->thing);
        return;
    }
    const int which = b.count > a.count;
    const span whole = which ? b : a;
    const size_t low = split(whole, boxes[which]);
    const span halves[2] = {{whole.items, low}, {whole.items + low, whole.count - low}};
    const int nearer =
        box_gap(box_of(halves[1]), boxes[!which]) < box_gap(box_of(halves[0]), boxes[!which]);
    for (int i = 0; i < 2; i++) {
        close_in(m, which ? a : halves[nearer ^ i], which ? halves[nearer ^ i] : b, compare);
    }
}

static void offer(measure *m, cb_vec3 a, cb_vec3 b)
{
    const cb_vec3 *ends = m->trial->inquiry->ends;
    const double gap_m = cb_distance(a, b);
    const double way_m = cb_distance(ends[0], a) + cb_distance(b, ends[1]);
    if (gap_m < m->gap_m - SAME_M || (gap_m <= m->gap_m + SAME_M && way_m < m->way_m)) {
        m->gap_m = fmin(gap_m, m->gap_m);
        m->way_m = way_m;
        m->points[0] = a;
        m->points[1] = b;
    }
}

static cb_vec3 nearest_to_point(const cb_vec3 edge[2], cb_vec3 at)
{
    const cb_vec3 way = cb_sub(edge[1], edge[0]);
    const double reach = cb_dot(cb_sub(at, edge[0]), way), whole = cb_dot(way, way);
    return reach <= 0       ? edge[0]
           : reach >= whole ? edge[1]
                            : cb_lerp(edge[0], edge[1], reach / whole);
}

// The point of one segment that is nearest to another.
static cb_vec3 nearest_to_edge(const cb_vec3 edge[2], const cb_vec3 other[2])
{
    const cb_vec3 way = cb_sub(edge[1], edge[0]), their_way = cb_sub(other[1], other[0]);
    const cb_vec3 across = cb_cross(way, their_way);
    const double size = cb_dot(across, across);
    const double t =
        size > 0 ? cb_dot(cb_cross(cb_sub(other[0], edge[0]), their_way), across) / size : 0;
    const cb_vec3 guess = cb_lerp(edge[0], edge[1], CB_CLAMP(t, 0, 1));
    return nearest_to_point(edge, nearest_to_point(other, guess));
}

static cb_vec3 corner_of(const measure *m, const cb_polygon *polygon, uint32_t corner)
{
    return cb_query_lift(&m->trial->query, polygon, cb_polygon_corner(polygon, corner));
}

// The point of the polygon that is straight above or below another, if there is one.
static bool find_plumb(const measure *m, const cb_polygon *polygon, cb_vec3 at, cb_vec3 *plumb)
{
    const cb_flat flat = cb_query_flatten_for(&m->trial->query, polygon, at);
    const bool holds = cb_polygon_holds(polygon, flat);
    *plumb = holds ? cb_query_lift(&m->trial->query, polygon, flat) : at;
    return holds;
}

static void compare_polygons(measure *m, const void *first, const void *second)
{
    const cb_polygon *a = first, *b = second;
    for (uint32_t i = 0; i < a->corner_count; i++) {
        const cb_vec3 ours[2] = {corner_of(m, a, i), corner_of(m, a, i + 1)};
        const cb_vec3 on_the_way = nearest_to_edge(ours, m->trial->inquiry->ends);
        cb_vec3 plumb;
        if (find_plumb(m, b, ours[0], &plumb)) {
            offer(m, ours[0], plumb);
        }
        for (uint32_t k = 0; k < b->corner_count; k++) {
            const cb_vec3 theirs[2] = {corner_of(m, b, k), corner_of(m, b, k + 1)};
            const cb_vec3 nearest = nearest_to_edge(ours, theirs);
            offer(m, nearest, nearest_to_point(theirs, nearest));
            offer(m, on_the_way, nearest_to_point(theirs, on_the_way));
            if (i == 0 && find_plumb(m, a, theirs[0], &plumb)) {
                offer(m, plumb, theirs[0]);
            }
        }
    }
}

static cb_box polygon_box(const cb_ground *ground, const cb_polygon *polygon)
{
    const cb_patch *patch = cb_polygon_patch(polygon);
    cb_box box = cb_box_empty();
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const cb_flat at = polygon->corners[i]->at;
        const double y = (i == 0 ? patch->low : patch->high) * ground->settings.cell_height_m;
        box = cb_box_include(box, (cb_vec3){at.x * ground->cell_m, y, at.z * ground->cell_m});
    }
    const cb_frame *frame = cb_polygon_frame(polygon);
    return frame ? cb_transform_box(&frame->to_world, box) : box;
}

static void clear_shelf(const cb_ground *ground, shelf *s)
{
    cb_ground_discard(ground, s->read);
    cb_release(ground->allocator, s->polygons.items);
    *s = (shelf){0};
}

static span stock_shelf(measure *m, int side, const cb_slot *slot)
{
    cb_inquiry *inquiry = m->trial->inquiry;
    const cb_ground *ground = inquiry->ground;
    shelf *s = &m->shelves[side];
    if (s->slot == slot) {
        return s->polygons;
    }
    clear_shelf(ground, s);
    s->slot = slot;
    const size_t index = slot->frame ? 0 : (size_t)(slot - ground->slots);
    const cb_slot *tried = slot->frame ? slot : &m->trial->ground.slots[index];
    const cb_ground_tile *tile = tried->tiles[inquiry->query->agent];
    if (!tile && !slot->frame) {
        tile = s->read = cb_inquiry_read_tile(inquiry, index, m->trial->state_values);
    }
    const uint32_t count = tile ? tile->graph.polygon_count : 0;
    s->polygons.items = cb_allocate_raw(ground->allocator, count, sizeof(item));
    for (uint32_t i = 0; cb_inquiry_has_memory(inquiry, s->polygons.items) && i < count; i++) {
        const cb_polygon *polygon = &tile->graph.polygons[i];
        const uint32_t node = cb_trial_node(m->trial, polygon->island);
        if (node != CB_UNCHARTED && m->sides[node] >> side & 1) {
            s->polygons.items[s->polygons.count++] = (item){polygon_box(ground, polygon), polygon};
        }
    }
    return s->polygons;
}

static void compare_slots(measure *m, const void *a, const void *b)
{
    close_in(m, stock_shelf(m, 0, a), stock_shelf(m, 1, b), compare_polygons);
}

static span list_slots(const measure *m, int side, const bool *wanted)
{
    const cb_trial *trial = m->trial;
    const cb_ground *ground = trial->inquiry->ground;
    const cb_lands *lands = trial->lands;
    span s = {cb_allocate(ground->allocator, ground->slot_count + trial->stray_count, sizeof(item)),
              0};
    if (!cb_inquiry_has_memory(trial->inquiry, s.items)) {
        return s;
    }
    for (size_t slot = 0; slot < ground->slot_count; slot++) {
        unsigned sides = 0;
        for (uint32_t i = lands->first_islands[slot]; i < lands->first_islands[slot + 1]; i++) {
            sides |= m->sides[lands->of_islands[i]];
        }
        if (sides >> side & 1 && (!wanted || wanted[slot])) {
            s.items[s.count++] = (item){ground->slots[slot].place.bounds, &ground->slots[slot]};
        }
    }
    for (uint32_t i = 0; i < trial->stray_count; i++) {
        const cb_slot *slot = trial->strays[i]->tile->slot;
        if (m->sides[lands->web.node_count + i] >> side & 1) {
            s.items[s.count++] = (item){
                slot->frame ? cb_frame_platform(slot->frame)->bounds : slot->place.bounds, slot};
        }
    }
    return s;
}

bool cb_trial_find_gap(const cb_trial *trial, const uint8_t *sides, const bool *slots,
                       cb_vec3 points[2])
{
    const cb_ground *ground = trial->inquiry->ground;
    measure m = {.trial = trial, .sides = sides, .gap_m = INFINITY};
    const span parts[2] = {list_slots(&m, 0, slots), list_slots(&m, 1, slots)};
    close_in(&m, parts[0], parts[1], compare_slots);
    for (int side = 0; side < 2; side++) {
        points[side] = m.gap_m < INFINITY ? m.points[side] : points[side];
        clear_shelf(ground, &m.shelves[side]);
        cb_release(ground->allocator, parts[side].items);
    }
    return m.gap_m < INFINITY;
}
