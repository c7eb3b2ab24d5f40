// A piece is a "body" if it could be a building by itself, and else a panel, slab or fitting.
// Bodies join only if one stands in or on the other, so a terrace stays a row of houses. Other
// pieces join all of their kind that they touch, and then one body at most.
#include "builders/impostors/groups.h"

#include "base/sets.h"
#include "builders/impostors/footprint.h"

#define GAP_M 0.25
#define MIN_BODY_M 2.0 // Every way.

typedef struct piece {
    cb_building_footprint footprint;
    cb_box bounds;
    uint32_t number;
    bool is_body;
} piece;

typedef struct grouper {
    piece *pieces; // From west to east.
    size_t count;
    uint32_t *parents;
    bool *has_body; // By root.
} grouper;

static piece piece_of(const cb_building *faces, uint32_t number)
{
    piece result = {cb_footprint_of(faces), cb_box_empty(), number, false};
    for (size_t i = 0; i < faces->face_count; i++) {
        result.bounds = cb_box_union(result.bounds, cb_triangle_box(faces->faces[i].corners));
    }
    const cb_vec3 size = cb_sub(result.footprint.box.max, result.footprint.box.min);
    result.is_body = size.x >= MIN_BODY_M && size.y >= MIN_BODY_M && size.z >= MIN_BODY_M;
    return result;
}

static int compare_pieces(const void *left, const void *right)
{
    const piece *a = left, *b = right;
    return a->bounds.min.x != b->bounds.min.x ? CB_COMPARE(a->bounds.min.x, b->bounds.min.x)
                                              : CB_COMPARE(a->number, b->number);
}

static bool boxes_touch(cb_box a, cb_box b)
{
    return a.min.z <= b.max.z + GAP_M && b.min.z <= a.max.z + GAP_M && a.min.y <= b.max.y + GAP_M &&
           b.min.y <= a.max.y + GAP_M && a.min.x <= b.max.x + GAP_M && b.min.x <= a.max.x + GAP_M;
}

// The box around one piece, in another's coordinates.
static cb_box seen_from(const piece *viewer, const piece *seen)
{
    const cb_box box = seen->footprint.box;
    cb_box result = cb_box_empty();
    for (int i = 0; i < 4; i++) {
        const cb_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 1 ? box.max.y : box.min.y,
                                i & 2 ? box.max.z : box.min.z};
        const cb_vec3 at = cb_transform_point(&seen->footprint.frame, corner);
        result = cb_box_include(result, cb_footprint_local(&viewer->footprint, at));
    }
    return result;
}

static bool pieces_touch(const piece *a, const piece *b)
{
    return boxes_touch(a->footprint.box, seen_from(a, b)) &&
           boxes_touch(b->footprint.box, seen_from(b, a));
}

static bool holds_middle_of(const piece *a, const piece *b)
{
    const cb_box box = seen_from(a, b);
    cb_vec3 middle = cb_lerp(box.min, box.max, 0.5);
    middle.y = a->footprint.box.min.y;
    return cb_box_distance(a->footprint.box, middle) == 0;
}

static void join_alike(grouper *self, const piece *a, const piece *b)
{
    if (a->is_body == b->is_body &&
        (a->is_body ? holds_middle_of(a, b) || holds_middle_of(b, a) : pieces_touch(a, b))) {
        cb_sets_join(self->parents, a->number, b->number);
    }
}

static void attach(grouper *self, const piece *a, const piece *b)
{
    const bool a_has = self->has_body[cb_sets_find(self->parents, a->number)];
    const bool b_has = self->has_body[cb_sets_find(self->parents, b->number)];
    if (a_has != b_has && pieces_touch(a, b)) {
        self->has_body[cb_sets_join(self->parents, a->number, b->number)] = true;
    }
}

static void visit_neighbours(grouper *self, void (*visit)(grouper *, const piece *, const piece *))
{
    const piece *end = self->pieces + self->count;
    for (const piece *a = self->pieces; a < end; a++) {
        for (const piece *b = a + 1; b < end && b->bounds.min.x <= a->bounds.max.x + GAP_M; b++) {
            if (boxes_touch(a->bounds, b->bounds)) {
                visit(self, a, b);
            }
        }
    }
}

bool cb_groups_join(const cb_building *pieces, size_t count, uint32_t *parents)
{
    grouper self = {cb_allocate_raw(NULL, count, sizeof *self.pieces), count, parents,
                    cb_allocate(NULL, count, sizeof *self.has_body)};
    const bool ok = self.pieces && self.has_body;
    if (ok) {
        for (uint32_t i = 0; i < count; i++) {
            self.pieces[i] = piece_of(&pieces[i], i);
            self.has_body[i] = self.pieces[i].is_body;
        }
        cb_sort(self.pieces, count, sizeof *self.pieces, compare_pieces);
        visit_neighbours(&self, join_alike);
        visit_neighbours(&self, attach);
    }
    free(self.pieces);
    free(self.has_body);
    return ok;
}
