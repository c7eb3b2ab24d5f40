#include "tests/builders/svo/voxel_world.h"

#include "streaming/store.h"

const build_result *try_voxels(cb_build_def def)
{
    static build_result result;
    cb_build_report_free(&result.report);
    result = (build_result){0};
    def.input = "scene.json";
    def.output = def.output ? def.output : "world";
    def.only = def.only ? def.only : "svo";
    result.status = cb_build(&def, &result.report, &result.error);
    return &result;
}

static cb_status add_cell(void *user, const cb_chunk *chunk, cb_error *error)
{
    voxel_world *world = user;
    voxel_cell cell;
    CB_TRY(cb_air_cell_read(chunk, &world->settings, NULL, &cell.key, &cell.tree, error));
    assert_that(CB_PUSH(world->cells, cell), "out of memory");
    return CB_OK;
}

const voxel_world *read_voxels(const char *state, const char *value)
{
    static voxel_world world;
    for (; world.cells.count > 0; world.cells.count--) {
        cb_release(NULL, world.cells.items[world.cells.count - 1].tree);
    }
    cb_store store;
    cb_chunk chunk;
    cb_error error;
    assert_ok(cb_store_open_path("world", &store, &error), error);
    if (state) {
        assert_ok(cb_store_set_state(&store, state, value, &error), error);
    }
    assert_ok(cb_store_unpack(&store, CB_CHUNK_AIR_SETTINGS, &chunk, &error), error);
    assert_ok(cb_air_settings_read(&chunk, &world.settings, &error), error);
    assert_ok(cb_store_visit(&store, CB_ZONE_GAMEPLAY, CB_CHUNK_AIR_CELL, add_cell, &world, &error),
              error);
    cb_chunk_free(&store.allocator, &chunk);
    cb_store_close(&store);
    return &world;
}

const voxel_world *bake_voxels(const char *text)
{
    write_scene("scene.json", text);
    const build_result *result = try_voxels((cb_build_def){0});
    assert_ok(result->status, result->error);
    return read_voxels(NULL, NULL);
}

bool voxel_is(const voxel_world *world, int plane, double x, double y, double z)
{
    const cb_vec3 at = cb_scale((cb_vec3){x, y, z}, 1 / cb_air_voxel_m(&world->settings));
    const cb_cell_key key = {(int32_t)floor(at.x / CB_CELL_VOXELS),
                             (int32_t)floor(at.y / CB_CELL_VOXELS),
                             (int32_t)floor(at.z / CB_CELL_VOXELS)};
    const cb_vec3 in = cb_sub(at, cb_scale((cb_vec3){key.x, key.y, key.z}, CB_CELL_VOXELS));
    for (size_t i = 0; i < world->cells.count; i++) {
        if (cb_cell_key_equal(world->cells.items[i].key, key)) {
            return cb_octree_is_closed(world->cells.items[i].tree,
                                       (cb_sieve){(uint8_t)plane, CB_SIEVE_ANY}, (uint32_t)in.x,
                                       (uint32_t)in.y, (uint32_t)in.z);
        }
    }
    return false;
}
