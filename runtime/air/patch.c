#include "runtime/air/patch.h"

#include "base/memory.h"
#include "base/status.h"

static uint32_t plane_count(const cb_air *air)
{
    return CB_OCTREE_BLOCKED + air->settings.radius_count;
}

static bool holds_geometry(uint32_t plane)
{
    return plane == CB_OCTREE_SOLID || plane >= CB_OCTREE_BLOCKED;
}

// In voxels.
static double margin_of(const cb_air *air, uint32_t plane)
{
    return plane < CB_OCTREE_BLOCKED
               ? 0
               : air->settings.radii_m[plane - CB_OCTREE_BLOCKED] / air->voxel_m;
}

static cb_transform transform_of(const cb_air_box *box)
{
    double sine;
    double cosine;
    cb_sin_cos_degrees(box->yaw_degrees, &sine, &cosine);
    const cb_vec3 half = cb_scale(box->size_m, 0.5);
    return (cb_transform){{cosine * half.x, 0, -sine * half.x},
                          {0, half.y, 0},
                          {sine * half.z, 0, cosine * half.z},
                          box->centre};
}

static cb_box bounds_of(const cb_transform *box)
{
    return cb_transform_box(box, (cb_box){{-1, -1, -1}, {1, 1, 1}});
}

static cb_vec3 corner_of(const cb_air_rebuild_def *def, size_t corner)
{
    return def->vertices[def->indices ? def->indices[corner] : corner];
}

cb_box cb_air_rebuild_bounds(const cb_air_rebuild_def *def)
{
    cb_box bounds =
        def->flags & CB_AIR_REBUILD_REPLACE ? (cb_box){def->min, def->max} : cb_box_empty();
    for (size_t i = 0; i < def->box_count; i++) {
        const cb_transform box = transform_of(&def->boxes[i]);
        bounds = cb_box_union(bounds, bounds_of(&box));
    }
    for (size_t i = 0; i < def->triangle_count * 3; i++) {
        bounds = cb_box_include(bounds, corner_of(def, i));
    }
    return bounds;
}

// Takes metres to the cell's voxels.
static cb_transform frame_of(const cb_air *air, cb_cell_key key)
{
    const double scale = 1 / air->voxel_m;
    return (cb_transform){{scale, 0, 0},
                          {0, scale, 0},
                          {0, 0, scale},
                          cb_scale((cb_vec3){key.x, key.y, key.z}, -CB_CELL_VOXELS)};
}

static bool reaches_cell(cb_box box, double margin)
{
    return fmin(fmin(box.max.x, box.max.y), box.max.z) >= -margin &&
           fmax(fmax(box.min.x, box.min.y), box.min.z) <= CB_CELL_VOXELS + margin;
}

// Returns whether anything came near the cell.
static bool mark(const cb_air *air, const cb_air_rebuild_def *def, const cb_transform *frame,
                 uint32_t plane, cb_plane *marks)
{
    const double margin = margin_of(air, plane);
    bool near = false;
    for (size_t i = 0; i < def->box_count; i++) {
        const cb_transform placed = transform_of(&def->boxes[i]);
        const cb_transform box = cb_transform_compose(frame, &placed);
        if (reaches_cell(bounds_of(&box), margin + 1)) {
            cb_plane_mark_box(marks, &box, margin);
            near = true;
        }
    }
    for (size_t i = 0; i < def->triangle_count; i++) {
        cb_vec3 corners[3];
        cb_box bounds = cb_box_empty();
        for (size_t k = 0; k < 3; k++) {
            corners[k] = cb_transform_point(frame, corner_of(def, i * 3 + k));
            bounds = cb_box_include(bounds, corners[k]);
        }
        if (reaches_cell(bounds, margin + 1)) {
            cb_plane_mark_triangle(marks, corners, margin);
            near = true;
        }
    }
    return near && !cb_plane_is_empty(marks);
}

static cb_status voxelize(const cb_air *air, const cb_air_rebuild_def *def,
                          const cb_transform *frame, cb_octree **tree, cb_error *error)
{
    cb_plane *planes = cb_allocate(air->allocator, plane_count(air), sizeof *planes);
    if (!planes) {
        return CB_FAIL_MEMORY(error);
    }
    bool marked = false;
    for (uint32_t plane = 0; plane < plane_count(air); plane++) {
        marked |= holds_geometry(plane) && mark(air, def, frame, plane, &planes[plane]);
    }
    *tree = marked ? cb_octree_build(air->allocator, planes, plane_count(air)) : NULL;
    cb_release(air->allocator, planes);
    return marked && !*tree ? CB_FAIL_MEMORY(error) : CB_OK;
}

cb_status cb_air_patch_create(const cb_air *air, const cb_air_rebuild_def *def, cb_cell_key key,
                              cb_air_patch **patch, cb_error *error)
{
    *patch = NULL;
    const cb_transform frame = frame_of(air, key);
    const cb_box emptied = {cb_transform_point(&frame, def->min),
                            cb_transform_point(&frame, def->max)};
    const bool empties = (def->flags & CB_AIR_REBUILD_REPLACE) && reaches_cell(emptied, -1);
    cb_octree *added;
    CB_TRY(voxelize(air, def, &frame, &added, error));
    if (!empties && !added) {
        return CB_OK;
    }
    *patch = cb_allocate(air->allocator, 1, sizeof **patch);
    if (!*patch) {
        cb_release(air->allocator, added);
        return CB_FAIL_MEMORY(error);
    }
    **patch = (cb_air_patch){.emptied = empties ? emptied : cb_box_empty(), .added = added};
    return CB_OK;
}

void cb_air_patch_destroy(const cb_air *air, cb_air_patch *patch)
{
    cb_release(air->allocator, patch->added);
    cb_release(air->allocator, patch);
}

// The voxels along one axis that lie between the two, a bit each.
static uint64_t voxels_between(double low, double high)
{
    uint64_t bits = 0;
    for (int i = 0; i < CB_CELL_VOXELS; i++) {
        bits |= (uint64_t)(i >= low && i + 1 <= high) << i;
    }
    return bits;
}

// Clears the voxels that nothing outside the box can have marked.
static void empty(cb_plane *plane, cb_box box, double margin)
{
    const uint64_t xs = voxels_between(box.min.x + margin, box.max.x - margin);
    const uint64_t ys = voxels_between(box.min.y + margin, box.max.y - margin);
    const uint64_t zs = voxels_between(box.min.z + margin, box.max.z - margin);
    for (int y = 0; y < CB_CELL_VOXELS; y++) {
        for (int z = 0; (ys >> y & 1) && z < CB_CELL_VOXELS; z++) {
            plane->rows[y][z] &= zs >> z & 1 ? ~xs : UINT64_MAX;
        }
    }
}

static void lay(const cb_air *air, const cb_air_patch *patch, cb_plane *planes, cb_plane *spare)
{
    for (uint32_t plane = 0; plane < plane_count(air); plane++) {
        if (holds_geometry(plane)) {
            empty(&planes[plane], patch->emptied, margin_of(air, plane));
        }
        if (holds_geometry(plane) && patch->added) {
            cb_octree_read_plane(patch->added, (cb_sieve){(uint8_t)plane, CB_SIEVE_ANY}, spare);
            cb_plane_include(&planes[plane], spare);
        }
    }
}

cb_status cb_air_patch_apply(const cb_air *air, cb_cell_key key, const cb_air_cell *baked,
                             const cb_air_patch *first, cb_air_rebuild_id skipped,
                             cb_air_cell **cell, cb_error *error)
{
    *cell = NULL;
    const uint32_t count = plane_count(air);
    cb_plane *planes = cb_allocate(air->allocator, count + 1, sizeof *planes);
    if (!planes) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t plane = 0; baked && plane < count; plane++) {
        cb_octree_read_plane(baked->tree, (cb_sieve){(uint8_t)plane, CB_SIEVE_ANY}, &planes[plane]);
    }
    for (const cb_air_patch *patch = first; patch; patch = patch->later) {
        if (patch->id != skipped) {
            lay(air, patch, planes, &planes[count]);
        }
    }
    cb_octree *tree = cb_octree_build(air->allocator, planes, count);
    cb_release(air->allocator, planes);
    if (!tree) {
        return CB_FAIL_MEMORY(error);
    }
    if (cb_octree_is_empty(tree)) {
        cb_release(air->allocator, tree);
        return CB_OK;
    }
    return cb_air_cell_create(air, key, tree, cell, error);
}
