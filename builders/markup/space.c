#include "builders/markup/space.h"

#include "svo/voxelize.h"

#define CELL_M 1.5
#define PAD_M 0.01

enum { MOST_CELLS = 1024 };

static bool add_part(const cb_unit *unit, const cb_part *part, cb_markup_space *space)
{
    if (!CB_RESERVE(space->faces, space->faces.count + part->triangle_count)) {
        return false;
    }
    cb_face_cursor cursor = cb_face_cursor_of(unit->scene, part->instance);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        cb_face face;
        if (!cb_face_at(&cursor, part->triangles ? part->triangles[i] : i, &face)) {
            continue;
        }
        const bool is_wet = face.is_water_volume || (!face.is_lid && unit->surfaces[face.material]);
        cb_markup_face added = {.rank = face.is_water_volume ? CB_RANK_WATER : face.solidity.rank,
                                .is_surface = !face.is_lid,
                                .is_water = is_wet && !face.is_water_volume,
                                .takes_marks =
                                    !face.is_lid && !is_wet && !part->instance->is_unmarked};
        for (int k = 0; k < 3; k++) {
            added.corners[k] = face.corners[face.solidity.flipped ? 2 - k : k];
        }
        const cb_vec3 normal =
            cb_triangle_normal(added.corners[0], added.corners[1], added.corners[2]);
        added.area_m2 = cb_length(normal) / 2;
        if (added.area_m2 > 0) {
            added.normal = cb_scale(normal, 0.5 / added.area_m2);
            space->faces.items[space->faces.count++] = added;
        }
    }
    return space->faces.count < UINT32_MAX;
}

cb_box cb_markup_strip_bounds(const cb_vec3 p[3], double low, double high)
{
    cb_box box = cb_box_empty();
    for (int i = 0; i < 3; i++) {
        const cb_vec3 a = p[i], b = p[(i + 1) % 3];
        if (CB_MAX(a.z, b.z) < low || CB_MIN(a.z, b.z) > high) {
            continue;
        }
        const double run = b.z - a.z;
        const double first = run != 0 ? (CB_CLAMP(a.z, low, high) - a.z) / run : 0;
        const double last = run != 0 ? (CB_CLAMP(b.z, low, high) - a.z) / run : 1;
        box = cb_box_include(cb_box_include(box, cb_lerp(a, b, first)), cb_lerp(a, b, last));
    }
    return box;
}

// Counts the face in its cells, or once there is a list, enters it there.
static void enter(cb_markup_space *space, uint32_t index)
{
    const cb_markup_face *face = &space->faces.items[index];
    const cb_box box = cb_triangle_box(face->corners), area = space->area;
    if (box.max.x < area.min.x || box.min.x > area.max.x || box.max.z < area.min.z ||
        box.min.z > area.max.z) {
        return;
    }
    const int32_t first = cb_markup_space_index(space, box.min.z - PAD_M - area.min.z);
    const int32_t last = cb_markup_space_index(space, box.max.z + PAD_M - area.min.z);
    for (int32_t z = first; z <= last; z++) {
        const double low = area.min.z + z * space->cell_m - 2 * PAD_M;
        const cb_box row =
            last - first < 2
                ? box
                : cb_markup_strip_bounds(face->corners, low, low + space->cell_m + 4 * PAD_M);
        const int32_t end = cb_markup_space_index(space, row.max.x + PAD_M - area.min.x);
        for (int32_t x = cb_markup_space_index(space, row.min.x - PAD_M - area.min.x); x <= end;
             x++) {
            size_t *start = &space->starts[2 * (z * space->side + x) + (face->normal.y == 0)];
            if (space->listed) {
                space->listed[--*start] = (cb_markup_listing){
                    index,
                    cb_markup_space_fine(space, row.min.x - PAD_M - area.min.x, x),
                    cb_markup_space_fine(space, row.max.x + PAD_M - area.min.x, x),
                    cb_markup_space_fine(space, row.min.z - PAD_M - area.min.z, z),
                    cb_markup_space_fine(space, row.max.z + PAD_M - area.min.z, z),
                    (float)(box.min.y - PAD_M),
                    (float)(box.max.y + PAD_M)};
            } else {
                ++*start;
            }
        }
    }
}

static bool list_faces(cb_markup_space *space)
{
    const size_t lists = 2 * (size_t)space->side * (size_t)space->side;
    space->starts = cb_allocate(NULL, lists + 1, sizeof *space->starts);
    if (!space->starts) {
        return false;
    }
    for (uint32_t i = 0; i < space->faces.count; i++) {
        enter(space, i);
    }
    for (size_t i = 0; i < lists; i++) {
        space->starts[i + 1] += space->starts[i];
    }
    space->listed = cb_allocate_raw(NULL, space->starts[lists], sizeof *space->listed);
    for (uint32_t i = 0; space->listed && i < space->faces.count; i++) {
        enter(space, i);
    }
    return space->listed != NULL;
}

void cb_markup_space_make(const cb_unit *unit, cb_box area, cb_markup_space *space)
{
    space->area = area;
    space->side = (int32_t)CB_MIN(ceil((area.max.x - area.min.x) / CELL_M), MOST_CELLS);
    space->cell_m = (area.max.x - area.min.x) / space->side;
    for (size_t i = 0; i < unit->part_count && !space->failed; i++) {
        space->failed = !add_part(unit, &unit->parts[i], space);
    }
    space->failed = space->failed || !list_faces(space);
}

void cb_markup_space_free(cb_markup_space *space)
{
    free(space->faces.items);
    free(space->starts);
    free(space->listed);
    free(space->crossings.items);
    free(space->openings.items);
}

// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997.
static bool crosses(const cb_markup_face *face, cb_vec3 from, cb_vec3 step)
{
    const cb_vec3 offset = cb_sub(from, face->corners[0]);
    const double before = cb_dot(offset, face->normal);
    if ((before > 0) == (before + cb_dot(step, face->normal) > 0)) {
        return false;
    }
    const cb_vec3 first = cb_sub(face->corners[1], face->corners[0]);
    const cb_vec3 second = cb_sub(face->corners[2], face->corners[0]);
    const cb_vec3 p = cb_cross(step, second);
    const double determinant = cb_dot(first, p), slack = 1e-9;
    const double u = cb_dot(offset, p) / determinant;
    const double v = cb_dot(step, cb_cross(offset, first)) / determinant;
    return u >= -slack && v >= -slack && u + v <= 1 + slack;
}

bool cb_markup_space_blocks(const cb_markup_space *space, cb_vec3 from, cb_vec3 to)
{
    const cb_vec3 corner = space->area.min, step = cb_sub(to, from);
    const cb_box box = cb_box_include((cb_box){from, from}, to);
    const size_t left = (size_t)cb_markup_space_index(space, box.min.x - corner.x);
    const size_t right = (size_t)cb_markup_space_index(space, box.max.x - corner.x);
    const int32_t last = cb_markup_space_index(space, box.max.z - corner.z);
    for (int32_t z = cb_markup_space_index(space, box.min.z - corner.z); z <= last; z++) {
        const size_t *row = &space->starts[2 * (size_t)z * (size_t)space->side];
        for (size_t i = row[2 * left]; i < row[2 * right + 2]; i++) {
            const cb_markup_listing *listing = &space->listed[i];
            const cb_markup_face *face = &space->faces.items[listing->face];
            const bool is_level = (listing->low_y <= box.max.y) & (listing->high_y >= box.min.y);
            if (is_level && face->is_surface && crosses(face, from, step)) {
                return true;
            }
        }
    }
    return false;
}
