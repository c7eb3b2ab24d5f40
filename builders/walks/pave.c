// Which spots of a field people may use, and how much room each has.
#include "builders/walks/field.h"

#define UNDERFOOT_M 0.5 // From a face to the navmesh that it carries.
#define DECAL_M 0.03    // A thinner cover leaves the paving under it as it is.
#define STRIDE_M 0.9    // The most that a floor rises in one step.

// The highest face under each spot so far.
typedef struct paver {
    cb_field *field;
    float *heights;
    double low, high; // Of the paved faces so far.
} paver;

static void pave_spot(const paver *self, int32_t x, int32_t z, float y, uint8_t paving)
{
    const uint32_t found = cb_field_find(self->field, x, z, y, UNDERFOOT_M);
    if (found == CB_NO_SPOT) {
        return;
    }
    cb_field_spot *spot = &self->field->spots.items[found];
    y -= paving == CB_PAVING_NONE ? (float)DECAL_M : 0;
    if (y > self->heights[found] || (y == self->heights[found] && paving > spot->paving)) {
        spot->paving = paving;
        self->heights[found] = y;
    }
}

// From the scene's zero, so that two tiles round alike.
static double coordinate_of(const cb_field *field, int32_t tile, int32_t step)
{
    return ((double)tile * field->steps + step) * field->step_m;
}

static int32_t step_below(const cb_field *field, int32_t tile, double coordinate)
{
    const double step = floor(coordinate / field->step_m) - (double)tile * field->steps;
    return (int32_t)CB_CLAMP(step, -CB_FIELD_MARGIN, field->steps + CB_FIELD_MARGIN);
}

static void pave_face(paver *self, const cb_vec3 corners[3], uint8_t paving)
{
    const cb_field *field = self->field;
    const cb_flat a = {corners[0].x, corners[0].z}, b = {corners[1].x, corners[1].z};
    const cb_flat c = {corners[2].x, corners[2].z};
    const double whole = cb_flat_side(a, b, c);
    if (whole <= 0) {
        return;
    }
    const cb_box box = cb_triangle_box(corners);
    if (paving != CB_PAVING_NONE) {
        self->low = CB_MIN(self->low, box.min.y);
        self->high = CB_MAX(self->high, box.max.y);
    } else if (box.max.y < self->low || box.min.y > self->high + 2 * UNDERFOOT_M + DECAL_M) {
        return;
    }
    const int32_t x0 = step_below(field, field->tile_x, box.min.x);
    const int32_t x1 = step_below(field, field->tile_x, box.max.x);
    const int32_t z1 = step_below(field, field->tile_z, box.max.z);
    for (int32_t z = step_below(field, field->tile_z, box.min.z); z <= z1; z++) {
        for (int32_t x = x0; x <= x1; x++) {
            const cb_flat at = {coordinate_of(field, field->tile_x, x),
                                coordinate_of(field, field->tile_z, z)};
            const double u = cb_flat_side(b, c, at), v = cb_flat_side(c, a, at);
            const double w = cb_flat_side(a, b, at);
            if (u >= 0 && v >= 0 && w >= 0) {
                const double y = (u * corners[0].y + v * corners[1].y + w * corners[2].y) / whole;
                pave_spot(self, x, z, (float)y, paving);
            }
        }
    }
}

static void pave_parts(paver *self, const cb_unit *unit, bool paved_faces)
{
    for (const cb_part *part = unit->parts; part < unit->parts + unit->part_count; part++) {
        const uint32_t material = part->instance->material;
        if (material != CB_NO_MATERIAL &&
            (unit->surfaces[material] != CB_PAVING_NONE) != paved_faces) {
            continue;
        }
        cb_face_cursor cursor = cb_face_cursor_of(unit->scene, part->instance);
        for (uint32_t i = 0; i < part->triangle_count; i++) {
            cb_face face;
            if (cb_face_at(&cursor, part->triangles ? part->triangles[i] : i, &face) &&
                !face.is_lid && (unit->surfaces[face.material] != CB_PAVING_NONE) == paved_faces) {
                pave_face(self, face.corners, (uint8_t)unit->surfaces[face.material]);
            }
        }
    }
}

// Unpaved faces come second, since only those that could cover paving matter.
static bool pave_from_materials(const cb_unit *unit, cb_field *field)
{
    paver self = {field, cb_allocate_raw(NULL, field->spots.count, sizeof(float)), INFINITY,
                  -INFINITY};
    if (!self.heights) {
        return false;
    }
    for (size_t i = 0; i < field->spots.count; i++) {
        self.heights[i] = -INFINITY;
    }
    pave_parts(&self, unit, true);
    pave_parts(&self, unit, false);
    free(self.heights);
    return true;
}

// Roads overrule materials, but for a crossing that is painted on one.
static void pave_from_zoning(const cb_zoning *zoning, const cb_field *field, cb_field_spot *spot)
{
    const cb_vec3 at = {coordinate_of(field, field->tile_x, spot->x), spot->y,
                        coordinate_of(field, field->tile_z, spot->z)};
    const cb_paving paving = cb_zoning_paving(zoning, at);
    if (paving != CB_PAVING_NONE &&
        !(paving == CB_PAVING_ROAD && spot->paving == CB_PAVING_CROSSING)) {
        spot->paving = (uint8_t)paving;
    }
    const bool is_usable = spot->paving == CB_PAVING_NONE ? cb_zoning_opens(zoning, at)
                                                          : spot->paving != CB_PAVING_ROAD;
    spot->room = is_usable ? CB_FIELD_MAX_ROOM : 0;
}

// False if it is at an edge of the usable ground.
static bool join_spot(const cb_field *field, cb_field_spot *spot)
{
    static const int32_t dx[4] = {-1, 1, 0, 0}, dz[4] = {0, 0, -1, 1};
    bool is_surrounded = true;
    for (int i = 0; i < 4; i++) {
        const uint32_t other =
            cb_field_find(field, spot->x + dx[i], spot->z + dz[i], spot->y, STRIDE_M);
        const bool joins = other != CB_NO_SPOT && field->spots.items[other].room > 0;
        spot->beside[i] = joins ? other : CB_NO_SPOT;
        is_surrounded &= joins;
    }
    return is_surrounded;
}

static bool find_room(cb_field *field)
{
    cb_field_spot *spots = field->spots.items;
    uint32_t *queue = cb_allocate_raw(NULL, field->spots.count, sizeof *queue), count = 0;
    if (!queue) {
        return false;
    }
    for (uint32_t i = 0; i < field->spots.count; i++) {
        if (spots[i].room > 0 && !join_spot(field, &spots[i])) {
            spots[i].room = 1;
            queue[count++] = i;
        }
    }
    for (uint32_t head = 0; head < count; head++) {
        const cb_field_spot *spot = &spots[queue[head]];
        for (int i = 0; i < 4; i++) {
            if (spot->beside[i] != CB_NO_SPOT && spots[spot->beside[i]].room > spot->room + 1) {
                spots[spot->beside[i]].room = (uint8_t)(spot->room + 1);
                queue[count++] = spot->beside[i];
            }
        }
    }
    free(queue);
    return true;
}

bool cb_field_pave(const cb_unit *unit, const cb_zoning *zoning, cb_field *field)
{
    if (!pave_from_materials(unit, field)) {
        return false;
    }
    for (size_t i = 0; i < field->spots.count; i++) {
        pave_from_zoning(zoning, field, &field->spots.items[i]);
    }
    return find_room(field);
}
