// Counts the faces that a vertical line crosses, as builders/solid/solid.h describes.
#include "builders/markup/space.h"

#include "base/bits.h"
#include "svo/voxelize.h"

#define TOGETHER_M 1e-3 // Faces this close, such as those of stacked boxes, have nothing between.

typedef struct cb_markup_crossing {
    double y;
    const cb_markup_face *face;
    int turn; // 1 if the line, going down, passes behind the face.
} crossing;

// An edge is always measured from its lesser end, so its two faces agree on which the line crosses.
static bool cross(const cb_markup_face *face, cb_vec3 at, crossing *found)
{
    const cb_vec3 *p = face->corners;
    const bool past[] = {p[0].z > at.z, p[1].z > at.z, p[2].z > at.z};
    if (past[0] == past[1] && past[1] == past[2]) {
        return false;
    }
    cb_vec3 ends[2] = {{0}};
    for (int i = 2, next = 0; next < 3; i = next++) {
        if (past[i] != past[next]) {
            const cb_vec3 low = p[past[i] ? next : i], high = p[past[i] ? i : next];
            ends[past[i]] = cb_lerp(low, high, (at.z - low.z) / (high.z - low.z));
        }
    }
    const cb_vec3 out = ends[0], back = ends[1];
    if ((out.x <= at.x) == (back.x <= at.x)) {
        return false;
    }
    *found = (crossing){out.y + (back.y - out.y) * (at.x - out.x) / (back.x - out.x), face,
                        out.x < back.x ? 1 : -1};
    return true;
}

static void add_crossing(cb_markup_space *space, crossing added)
{
    if (!CB_PUSH(space->crossings, added)) {
        space->failed = true;
        return;
    }
    crossing *slot = &space->crossings.items[space->crossings.count - 1];
    for (; slot > space->crossings.items && slot[-1].y < added.y; slot--) {
        *slot = slot[-1];
    }
    *slot = added;
}

static void add_opening(cb_markup_space *space, double floor, double ceiling)
{
    space->failed |= !CB_PUSH(space->openings, (cb_opening){floor, ceiling});
}

static void find_openings(cb_markup_space *space)
{
    int32_t windings[CB_RANK_WATER + 1] = {0};
    uint64_t open_ranks = 0;
    bool was_inside = false, was_under_water = false;
    double ceiling = INFINITY;
    const crossing *items = space->crossings.items;
    for (size_t i = 0; i < space->crossings.count;) {
        const double y = items[i].y;
        bool has_surface = false, has_water = false;
        for (; i < space->crossings.count && items[i].y >= y - TOGETHER_M; i++) {
            const cb_markup_face *face = items[i].face;
            const uint64_t bit = face->rank ? UINT64_C(1) << face->rank : 0;
            windings[face->rank] += items[i].turn;
            open_ranks = windings[face->rank] ? open_ranks | bit : open_ranks & ~bit;
            has_surface |= face->is_surface;
            has_water |= face->is_water;
        }
        const bool inside = open_ranks && windings[cb_lowest_bit(open_ranks)] > 0;
        if (!was_inside && !was_under_water && (inside || has_surface)) {
            add_opening(space, y, ceiling);
        }
        if (was_inside || inside || has_surface) {
            ceiling = space->foot = y;
            was_under_water = has_water;
        }
        was_inside = inside;
    }
    if (ceiling == INFINITY) {
        add_opening(space, -INFINITY, INFINITY);
    }
}

void cb_markup_space_sound(cb_markup_space *space, cb_vec3 at)
{
    const cb_box area = space->area;
    space->crossings.count = space->openings.count = 0;
    if (at.x < area.min.x || at.x > area.max.x || at.z < area.min.z || at.z > area.max.z) {
        return;
    }
    const int32_t column = cb_markup_space_index(space, at.x - area.min.x);
    const int32_t row = cb_markup_space_index(space, at.z - area.min.z);
    const uint8_t x = cb_markup_space_fine(space, at.x - area.min.x, column);
    const uint8_t z = cb_markup_space_fine(space, at.z - area.min.z, row);
    const size_t *start = &space->starts[2 * (size_t)(row * space->side + column)];
    for (const cb_markup_listing *l = space->listed + start[0]; l < space->listed + start[1]; l++) {
        const bool is_over =
            (x >= l->low_x) & (x <= l->high_x) & (z >= l->low_z) & (z <= l->high_z);
        crossing found;
        if (is_over && cross(&space->faces.items[l->face], at, &found)) {
            add_crossing(space, found);
        }
    }
    find_openings(space);
}

const cb_opening *cb_markup_space_opening(const cb_markup_space *space, double low, double high)
{
    for (size_t i = 0; i < space->openings.count; i++) {
        const cb_opening *opening = &space->openings.items[i];
        if (opening->floor <= low) {
            return opening->ceiling >= high ? opening : NULL;
        }
    }
    return NULL;
}

const cb_opening *cb_markup_space_room(cb_markup_space *space, cb_vec3 at, double above_m)
{
    cb_markup_space_sound(space, at);
    return cb_markup_space_opening(space, at.y, at.y + above_m);
}
