#include "builders/obstructions/surroundings.h"

#include "base/boxes.h"

static cb_box column_of(const cb_baked *baked, double tile_size_m)
{
    return cb_collision_column(baked->tile_x, baked->tile_z, tile_size_m, -2 * CB_MAX_HEIGHT_M,
                               2 * CB_MAX_HEIGHT_M);
}

static cb_status make_slots(const cb_unit *unit, double tile_size_m, cb_collision **collision,
                            cb_error *error)
{
    cb_writer index = {0};
    cb_writer_f64(&index, tile_size_m);
    cb_writer_u32(&index, (uint32_t)unit->baked_count);
    for (const cb_baked *baked = unit->baked; baked < unit->baked + unit->baked_count; baked++) {
        const cb_box column = column_of(baked, tile_size_m);
        cb_writer_i32(&index, baked->tile_x);
        cb_writer_i32(&index, baked->tile_z);
        cb_writer_f64(&index, column.min.y);
        cb_writer_f64(&index, column.max.y);
    }
    cb_writer_u32(&index, 0); // No material needs a name.
    const cb_chunk chunk = {.type = CB_CHUNK_COLLISION_INDEX,
                            .version = CB_COLLISION_VERSION,
                            .content = cb_writer_bytes(&index)};
    const cb_status status =
        index.failed ? CB_FAIL_MEMORY(error) : cb_collision_create(NULL, &chunk, collision, error);
    cb_writer_free(&index);
    return status;
}

// A unit cannot read an asset's bytes, so it bakes the mesh again. The tile's bytes hold the id,
// which puts the mesh in the unit's key.
static cb_status find_mesh(const cb_unit *unit, cb_surroundings *self, cb_digest id,
                           cb_collision_mesh *mesh, cb_error *error)
{
    for (size_t i = 0; i < unit->assets->count; i++) {
        const cb_asset *asset = &unit->assets->items[i];
        if (!cb_digest_equal(asset->id, id)) {
            continue;
        }
        if (self->meshes[i].content.size == 0) {
            cb_strings warnings = {0};
            const cb_status status =
                asset->bake(unit->scene, asset->source, &self->meshes[i], &warnings, error);
            cb_strings_free(&warnings);
            CB_TRY(status);
        }
        *mesh = cb_collision_mesh_view(cb_writer_bytes(&self->meshes[i].content));
        return CB_OK;
    }
    return CB_FAIL(error, CB_ERR_CORRUPT, "its collision names a mesh that the scene lacks");
}

static cb_status add_tile(const cb_unit *unit, cb_surroundings *self, size_t index, cb_error *error)
{
    cb_collision_tile *tile;
    CB_TRY(cb_collision_tile_read(&unit->baked[index].chunk, NULL, &tile, error));
    if (!CB_PUSH(self->tiles, tile)) {
        cb_release(NULL, tile);
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < tile->asset_count; i++) {
        CB_TRY(find_mesh(unit, self, tile->assets[i], &tile->meshes[i], error));
    }
    self->collision->slots[index].tile = tile;
    self->collision->slots[index].resident = true;
    return CB_OK;
}

cb_status cb_surroundings_open(const cb_unit *unit, double tile_size_m, cb_box within,
                               cb_surroundings *surroundings, cb_error *error)
{
    CB_TRY(make_slots(unit, tile_size_m, &surroundings->collision, error));
    surroundings->meshes = cb_allocate(NULL, unit->assets->count, sizeof *surroundings->meshes);
    if (!surroundings->meshes) {
        return CB_FAIL_MEMORY(error);
    }
    surroundings->mesh_count = unit->assets->count;
    for (size_t i = 0; i < unit->baked_count; i++) {
        if (cb_boxes_meet(column_of(&unit->baked[i], tile_size_m), within)) {
            CB_TRY(add_tile(unit, surroundings, i, error));
        }
    }
    return CB_OK;
}

void cb_surroundings_free(cb_surroundings *surroundings)
{
    for (size_t i = 0; i < surroundings->tiles.count; i++) {
        cb_release(NULL, surroundings->tiles.items[i]);
    }
    for (size_t i = 0; i < surroundings->mesh_count; i++) {
        cb_writer_free(&surroundings->meshes[i].content);
        free(surroundings->meshes[i].cuts.items);
    }
    free((void *)surroundings->tiles.items);
    free(surroundings->meshes);
    cb_collision_destroy(surroundings->collision);
}
