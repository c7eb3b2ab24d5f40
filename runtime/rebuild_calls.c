#include "base/def.h"
#include "base/status.h"
#include "runtime/air/edits.h"
#include "runtime/air/patch.h"
#include "runtime/world.h"

enum { MAX_CELLS = 4096 };

static cb_status check_boxes(const cb_air_rebuild_def *def, cb_error *error)
{
    if (def->box_count > 0 && !def->boxes) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "box_count is set, but boxes is NULL");
    }
    for (size_t i = 0; i < def->box_count; i++) {
        const cb_air_box *box = &def->boxes[i];
        if (!cb_is_finite(box->centre) || !cb_is_finite(box->size_m) ||
            !isfinite(box->yaw_degrees) || box->size_m.x < 0 || box->size_m.y < 0 ||
            box->size_m.z < 0) {
            return CB_FAIL(error, CB_ERR_ARGUMENT,
                           "box %zu needs a finite centre and yaw, and sizes from zero up", i);
        }
    }
    return CB_OK;
}

static cb_status check_triangles(const cb_air_rebuild_def *def, cb_error *error)
{
    if (def->vertex_count > 0 && (!def->vertices || def->triangle_count == 0)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "vertex_count is set, but vertices or triangle_count is not");
    }
    for (size_t triangle = 0; triangle < def->triangle_count; triangle++) {
        for (size_t corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
            const size_t vertex = def->indices ? def->indices[corner] : corner;
            if (vertex >= def->vertex_count) {
                return CB_FAIL(error, CB_ERR_ARGUMENT,
                               "triangle %zu uses vertex %zu, but vertex_count is %zu", triangle,
                               vertex, def->vertex_count);
            }
            if (!cb_is_finite(def->vertices[vertex])) {
                return CB_FAIL(error, CB_ERR_ARGUMENT, "vertex %zu is not finite", vertex);
            }
        }
    }
    return CB_OK;
}

static cb_status check_def(const cb_air_rebuild_def *def, cb_error *error)
{
    if (def->flags & ~CB_AIR_REBUILD_REPLACE) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "flags holds a bit that this library does not know");
    }
    const bool replaces = def->flags & CB_AIR_REBUILD_REPLACE;
    if (replaces && !(cb_is_finite(def->min) && cb_is_finite(def->max) && def->min.x < def->max.x &&
                      def->min.y < def->max.y && def->min.z < def->max.z)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "the box to replace must be finite, with min below max along each axis");
    }
    if (!replaces && def->box_count == 0 && def->triangle_count == 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a rebuild needs boxes, triangles or CB_AIR_REBUILD_REPLACE");
    }
    CB_TRY(check_boxes(def, error));
    return check_triangles(def, error);
}

// Returns false if the point is beyond the grid.
static bool find_cell(const cb_air *air, cb_vec3 at, double margin_m, cb_cell_key *key)
{
    const cb_vec3 moved = cb_add(at, (cb_vec3){margin_m, margin_m, margin_m});
    const cb_vec3 cell = cb_scale(moved, 1 / (air->voxel_m * CB_CELL_VOXELS));
    const double most = CB_AIR_CELL_LIMIT - 1;
    if (!(fabs(cell.x) < most && fabs(cell.y) < most && fabs(cell.z) < most)) {
        return false;
    }
    *key = (cb_cell_key){(int32_t)floor(cell.x), (int32_t)floor(cell.y), (int32_t)floor(cell.z)};
    return true;
}

static cb_status find_cells(const cb_air *air, cb_box bounds, cb_cell_key *low, cb_cell_key *high,
                            cb_error *error)
{
    const uint32_t radii = air->settings.radius_count;
    const double reach_m = (radii > 0 ? air->settings.radii_m[radii - 1] : 0) + air->voxel_m;
    if (!find_cell(air, bounds.min, -reach_m, low) || !find_cell(air, bounds.max, reach_m, high)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the rebuild lies too far from the scene's zero");
    }
    const double count =
        (high->x - low->x + 1.0) * (high->y - low->y + 1.0) * (high->z - low->z + 1.0);
    if (count > MAX_CELLS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "the rebuild spans %.0f cells of %g m, and the limit is %d; split it", count,
                       air->voxel_m * CB_CELL_VOXELS, MAX_CELLS);
    }
    return CB_OK;
}

cb_status cb_air_rebuild(cb_world *world, const cb_air_rebuild_def *def, cb_air_rebuild_id *id,
                         cb_error *error)
{
    cb_air_rebuild_id unwanted = 0;
    id = id ? id : &unwanted;
    *id = 0;
    if (!world || !def) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_air_rebuild needs a world and a def");
    }
    cb_air_rebuild_def ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_air_rebuild_def", error));
    CB_TRY(check_def(&ours, error));
    CB_TRY(cb_world_require_air(world, error));
    cb_air *air = cb_world_change_air(world);
    cb_cell_key low;
    cb_cell_key high;
    CB_TRY(find_cells(air, cb_air_rebuild_bounds(&ours), &low, &high, error));
    return cb_air_edits_add(air, &ours, low, high, id, error);
}

cb_status cb_air_undo_rebuild(cb_world *world, cb_air_rebuild_id id, cb_error *error)
{
    if (!world) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_air_undo_rebuild needs a world");
    }
    CB_TRY(cb_world_require_air(world, error));
    return cb_air_edits_undo(cb_world_change_air(world), id, error);
}
