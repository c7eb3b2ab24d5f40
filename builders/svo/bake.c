#include "builders/svo/bake.h"

#include "builders/svo/grid.h"
#include "builders/svo/stack.h"

typedef struct baking {
    const cb_unit *unit;
    cb_air_settings settings;
    cb_voxel_patch tile; // The whole tile, as if it were one patch.
    uint8_t tiny_rank;   // Up to here, pieces are smaller than a voxel and have no inside to fill.
    cb_plane *planes;
    cb_output *output;
} baking;

static bool add_face(baking *b, const cb_face *face, double voxel_m)
{
    const double size_m = b->settings.tile_size_m;
    const cb_vec3 corner = {b->unit->tile_x * size_m, 0, b->unit->tile_z * size_m};
    cb_voxel_face added = {.blocks = !face->is_lid, .rank = face->solidity.rank};
    for (int i = 0; i < 3; i++) {
        const cb_vec3 p = cb_sub(face->corners[face->solidity.flipped ? 2 - i : i], corner);
        added.corners[i] = (cb_vec3){p.x / voxel_m, p.y / voxel_m, p.z / voxel_m};
    }
    if (face->is_water_volume || b->unit->surfaces[face->material] == CB_SVO_SURFACE_WATER) {
        added.rank = face->is_water_volume ? CB_RANK_WATER : added.rank;
        return CB_PUSH(b->tile.water, added);
    }
    added.rank = added.rank > b->tiny_rank ? added.rank : 0;
    return CB_PUSH(b->tile.walls, added);
}

static bool add_faces(baking *b)
{
    const cb_unit *unit = b->unit;
    const double voxel_m = cb_air_voxel_m(&b->settings);
    b->tiny_rank = cb_rank_below(voxel_m * voxel_m * voxel_m);
    size_t total = 0;
    for (size_t i = 0; i < unit->part_count; i++) {
        total += unit->parts[i].triangle_count;
    }
    bool ok = CB_RESERVE(b->tile.walls, total);
    for (const cb_part *part = unit->parts; part < unit->parts + unit->part_count; part++) {
        cb_face_cursor cursor = cb_face_cursor_of(unit->scene, part->instance);
        for (uint32_t i = 0; ok && i < part->triangle_count; i++) {
            cb_face face;
            ok = !cb_face_at(&cursor, part->triangles ? part->triangles[i] : i, &face) ||
                 add_face(b, &face, voxel_m);
        }
    }
    return ok;
}

// `x` and `z` are the cells from the tile's corner to the patch's.
static bool bake_patch(const baking *b, const cb_voxel_patch *patch, int32_t x, int32_t z)
{
    const int32_t cells = (int32_t)b->settings.tile_cells;
    cb_columns fills[CB_OCTREE_BLOCKED] = {0};
    bool ok = cb_patch_find_insides(patch, &fills[CB_OCTREE_SOLID]) &&
              cb_patch_find_water(patch, &fills[CB_OCTREE_WET], &fills[CB_OCTREE_SUBMERGED]);
    cb_stack stack = {&b->settings, patch, fills, .planes = b->planes};
    for (stack.x = 0; stack.x < patch->width; stack.x += CB_CELL_VOXELS) {
        for (stack.z = 0; ok && stack.z < patch->depth; stack.z += CB_CELL_VOXELS) {
            stack.key.x = b->unit->tile_x * cells + x + stack.x / CB_CELL_VOXELS;
            stack.key.z = b->unit->tile_z * cells + z + stack.z / CB_CELL_VOXELS;
            ok = cb_stack_bake(&stack, b->output);
        }
    }
    for (size_t i = 0; i < CB_COUNT_OF(fills); i++) {
        cb_columns_free(&fills[i]);
    }
    return ok;
}

static bool select_faces(const cb_voxel_faces *all, cb_vec3 corner, double reach,
                         cb_voxel_faces *near)
{
    for (size_t i = 0; i < all->count; i++) {
        cb_voxel_face face = all->items[i];
        if (cb_bounds_reach_square(cb_voxel_face_bounds(&face), reach, corner.x, corner.z,
                                   CB_PATCH_CELLS * CB_CELL_VOXELS)) {
            for (int k = 0; k < 3; k++) {
                face.corners[k] = cb_sub(face.corners[k], corner);
            }
            if (!CB_PUSH(*near, face)) {
                return false;
            }
        }
    }
    return true;
}

static bool bake_part_of_tile(const baking *b, int32_t x, int32_t z)
{
    const int32_t cells = (int32_t)b->settings.tile_cells;
    const cb_vec3 corner = {x * CB_CELL_VOXELS, 0, z * CB_CELL_VOXELS};
    cb_voxel_patch patch = {.width = CB_MIN(cells - x, CB_PATCH_CELLS) * CB_CELL_VOXELS,
                            .depth = CB_MIN(cells - z, CB_PATCH_CELLS) * CB_CELL_VOXELS,
                            .abyss = b->tile.abyss};
    const bool ok =
        select_faces(&b->tile.walls, corner, cb_stack_reach(&b->settings), &patch.walls) &&
        select_faces(&b->tile.water, corner, 0, &patch.water) &&
        (patch.walls.count + patch.water.count == 0 || bake_patch(b, &patch, x, z));
    free(patch.walls.items);
    free(patch.water.items);
    return ok;
}

static bool bake_tile(const baking *b)
{
    const int32_t cells = (int32_t)b->settings.tile_cells;
    if (cells <= CB_PATCH_CELLS) {
        return bake_patch(b, &b->tile, 0, 0);
    }
    bool ok = true;
    for (int32_t x = 0; x < cells; x += CB_PATCH_CELLS) {
        for (int32_t z = 0; ok && z < cells; z += CB_PATCH_CELLS) {
            ok = bake_part_of_tile(b, x, z);
        }
    }
    return ok;
}

cb_status cb_svo_bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    baking b = {unit, cb_svo_grid_read(unit->settings), .output = output};
    b.tile.width = b.tile.depth = (int32_t)b.settings.tile_cells * CB_CELL_VOXELS;
    if (unit->marker_count > 0) {
        cb_reader reader = cb_reader_of(cb_writer_bytes(&unit->markers[0]->content));
        b.tile.abyss = cb_reader_i32(&reader) * CB_CELL_VOXELS;
    }
    b.planes = cb_allocate_raw(NULL, CB_OCTREE_BLOCKED + b.settings.radius_count, sizeof(cb_plane));
    const bool ok = b.planes && add_faces(&b) && bake_tile(&b);
    cb_release(NULL, b.planes);
    free(b.tile.walls.items);
    free(b.tile.water.items);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}
