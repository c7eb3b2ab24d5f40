#include "builders/probes/space.h"

#define COLUMN_M 0.5
#define LEVEL_M 0.0625
#define PROP_CLEARANCE_M 0.25

enum { MOST_COLUMNS = 1024, BOX_TRIANGLES = 12 };

// A box of any size may be a wall.
static bool is_prop(const cb_scene *scene, const cb_part *part)
{
    const cb_lod lod = cb_instance_lod(scene, part->instance);
    return (lod == CB_LOD_HIBERNATE || lod == CB_LOD_DETAIL) && !part->triangles &&
           cb_mesh_visible_count(&scene->meshes.items[part->instance->mesh].mesh) > BOX_TRIANGLES;
}

static bool add_faces(const cb_unit *unit, const cb_part *part, cb_vec3 corner, double column_m,
                      cb_voxelizer *voxelizer)
{
    cb_face_cursor cursor = cb_face_cursor_of(unit->scene, part->instance);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        cb_face face;
        if (!cb_face_at(&cursor, part->triangles ? part->triangles[i] : i, &face)) {
            continue;
        }
        const bool wet = face.is_water_volume || (!face.is_lid && unit->surfaces[face.material]);
        cb_voxel_face added = {.blocks = !face.is_lid && !wet,
                               .is_water_surface = wet && !face.is_water_volume,
                               .rank = face.is_water_volume ? CB_RANK_WATER : face.solidity.rank};
        for (int k = 0; k < 3; k++) {
            const cb_vec3 p = cb_sub(face.corners[face.solidity.flipped ? 2 - k : k], corner);
            added.corners[k] = (cb_vec3){p.x / column_m, p.y / LEVEL_M, p.z / column_m};
        }
        if (!cb_voxelizer_add(voxelizer, &added)) {
            return false;
        }
    }
    return true;
}

bool cb_probe_space_make(const cb_unit *unit, double tile_size_m, cb_probe_space *space)
{
    const int32_t side = (int32_t)CB_MIN(ceil(tile_size_m / COLUMN_M), MOST_COLUMNS);
    const cb_vec3 corner = {unit->tile_x * tile_size_m, 0, unit->tile_z * tile_size_m};
    space->column_m = tile_size_m / side;
    cb_voxelizer voxelizer = {.width = side, .depth = side};
    bool ok = true;
    for (const cb_part *part = unit->parts; ok && part < unit->parts + unit->part_count; part++) {
        if (is_prop(unit->scene, part)) {
            const cb_box box =
                cb_transform_box(&part->instance->transform,
                                 unit->scene->meshes.items[part->instance->mesh].mesh.bounds);
            ok = CB_PUSH(space->props, (cb_box){cb_sub(box.min, corner), cb_sub(box.max, corner)});
        } else {
            ok = add_faces(unit, part, corner, space->column_m, &voxelizer);
        }
    }
    ok = ok && cb_voxelizer_run(&voxelizer, &space->columns);
    cb_voxelizer_free(&voxelizer);
    return ok;
}

void cb_probe_space_free(cb_probe_space *space)
{
    cb_columns_free(&space->columns);
    free(space->props.items);
}

static const uint32_t *start_of(const cb_probe_space *space, int32_t x, int32_t z)
{
    return &space->columns.starts[(size_t)z * (size_t)space->columns.width + (size_t)x];
}

static cb_gap gap_below(const cb_probe_space *space, const uint32_t *start, uint32_t span)
{
    const cb_span *spans = space->columns.spans.items;
    return (cb_gap){span > start[0] ? spans[span - 1].high * LEVEL_M : -INFINITY,
                    span < start[1] ? spans[span].low * LEVEL_M : INFINITY};
}

bool cb_probe_space_storey(const cb_probe_space *space, int32_t x, int32_t z, uint32_t storey,
                           cb_gap *gap)
{
    const uint32_t *start = start_of(space, x, z), span = start[0] + storey;
    if (span >= start[1]) {
        return false;
    }
    *gap = gap_below(space, start, span + 1);
    if (space->columns.spans.items[span].tag == CB_TAG_SUBMERGED) {
        gap->ceiling = gap->floor;
    }
    return true;
}

bool cb_probe_space_gap(const cb_probe_space *space, cb_vec3 at, cb_gap *gap)
{
    const double x = at.x / space->column_m, z = at.z / space->column_m;
    if (x < 0 || z < 0 || x >= space->columns.width || z >= space->columns.depth) {
        return false;
    }
    const uint32_t *start = start_of(space, (int32_t)x, (int32_t)z);
    uint32_t span = start[0];
    while (span < start[1] && space->columns.spans.items[span].high * LEVEL_M < at.y) {
        span++;
    }
    *gap = gap_below(space, start, span);
    return at.y < gap->ceiling;
}

// Each step must also stay within the last one's gap, or a thin floor could slip between them.
bool cb_probe_space_sees(const cb_probe_space *space, cb_vec3 from, cb_vec3 to)
{
    const double far_m = CB_MAX(fabs(to.x - from.x), fabs(to.z - from.z));
    const int steps = 1 + (int)(far_m / space->column_m);
    cb_gap gap = {-INFINITY, INFINITY};
    for (int i = 0; i <= steps; i++) {
        const cb_vec3 at = cb_lerp(from, to, (double)i / steps);
        if (at.y <= gap.floor || at.y >= gap.ceiling || !cb_probe_space_gap(space, at, &gap)) {
            return false;
        }
    }
    return true;
}

bool cb_probe_space_near_prop(const cb_probe_space *space, cb_vec3 at)
{
    for (size_t i = 0; i < space->props.count; i++) {
        if (cb_box_distance(space->props.items[i], at) < PROP_CLEARANCE_M) {
            return true;
        }
    }
    return false;
}
