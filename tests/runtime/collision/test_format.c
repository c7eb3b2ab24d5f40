// Collision's bytes: the same for the same objects, and safe to cast against whatever they hold.
#include "builders/collision/soup.h"
#include "runtime/collision/cast.h"
#include "runtime/world.h"
#include "runtime/zone_collision.h"
#include "tests/runtime/collision/jumble.h"

#define ROAD "{'type':'box','size':[40,1,8],'position':[20,-0.5,4]}"
#define POST "{'type':'box','size':[1,3,1],'position':[4,1,4],'material':'iron'}"
#define CRATE "{'type':'box','size':[2,2,2],'position':[9,1,3],'yaw':30}"
#define SCENE(objects)                                                                             \
    "{'version':1,'materials':{'iron':{}},'settings':{'tile_size':16},'objects':[" objects "]}"

static cb_status keep(void *user, const cb_chunk *chunk, cb_error *error)
{
    (void)error;
    cb_writer_put(user, chunk->content.data, chunk->content.size);
    return CB_OK;
}

// Gives the bytes of tile (0, 0), which has both instances and a mesh of its own.
static cb_world *bake_tile(const char *scene, cb_writer *bytes)
{
    write_scene("scene.json", scene);
    cb_world *world = bake_collision();
    for (uint32_t zone = 0; bytes->size == 0; zone++) {
        assert_true(zone < cb_world_zone_count(world));
        cb_store_visit_zone(cb_world_store(world), zone, CB_CHUNK_COLLISION_TILE, keep, bytes,
                            NULL);
    }
    return world;
}

TEST(test_the_order_of_objects_changes_nothing)
{
    cb_writer first = {0}, second = {0};
    cb_world_close(bake_tile(SCENE(ROAD "," POST "," CRATE), &first));
    cb_world_close(bake_tile(SCENE(CRATE "," POST "," ROAD), &second));
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);
    cb_writer_free(&first);
    cb_writer_free(&second);
}

// If the bytes are accepted, casts against them in place of the world's own tile.
static cb_status try_tile(const cb_collision *collision, const uint8_t *data, size_t size)
{
    uint8_t *copy = malloc(size + !size);
    assert_that(copy, "out of memory");
    const cb_chunk chunk = {.version = 1, .content = {memcpy(copy, data, size), size}};
    cb_collision_tile *tile;
    const cb_status status = cb_collision_tile_read(&chunk, NULL, &tile, NULL);
    if (status == CB_OK) {
        cb_collision_slot *slot = cb_collision_find_slot(collision, 0, 0);
        const cb_collision_tile *whole = slot->tile;
        for (uint32_t i = 0; i < tile->asset_count; i++) {
            tile->meshes[i] = whole->meshes[0];
        }
        slot->tile = tile;
        for (cb_cast_shape shape = CB_CAST_RAY; shape <= CB_CAST_BOX; shape++) {
            const cb_cast cast = {shape, {0.8, -0.6, 0}, 30,
                                  4,     {4, 4, 4},      {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
            cb_cast_run(collision, (cb_vec3){0, 5, 4}, &cast, &(cb_cast_result){0});
        }
        slot->tile = whole;
        free(tile);
    }
    free(copy);
    return status;
}

TEST(test_a_damaged_tile_is_refused_or_harmless)
{
    cb_writer bytes = {0};
    cb_world *world = bake_tile(SCENE(ROAD "," POST "," CRATE), &bytes);
    const cb_collision *collision = cb_world_collision(world);
    assert_int_equal(try_tile(collision, bytes.data, bytes.size), CB_OK);
    for (size_t size = 0; size < bytes.size; size++) {
        assert_int_equal(try_tile(collision, bytes.data, size), CB_ERR_CORRUPT);
    }
    size_t refused = 0;
    for (size_t bit = 0; bit < 8 * bytes.size; bit++) {
        bytes.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        refused += try_tile(collision, bytes.data, bytes.size) == CB_ERR_CORRUPT;
        bytes.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_true(refused > bytes.size);
    cb_writer_free(&bytes);

    cb_chunk index;
    assert_int_equal(cb_store_unpack(cb_world_store(world), CB_CHUNK_COLLISION_INDEX, &index, NULL),
                     CB_OK);
    for (cb_chunk cut = index; cut.content.size-- > 0;) {
        cb_collision *made;
        assert_int_equal(cb_collision_create(NULL, &cut, &made, NULL), CB_ERR_CORRUPT);
    }
    cb_chunk_free(NULL, &index);
    cb_world_close(world);
}

// Ever smaller triangles make the most lopsided tree, and so many need wide indices.
TEST(test_an_awkward_mesh_reads_back_whole)
{
    cb_soup soup = {0};
    for (int i = 0; i < 22000; i++) {
        const double x = i < 120 ? ldexp(1, -i) : i;
        const cb_vec3 corners[] = {{x, 0, 0}, {x, x, 0}, {x, 0, x}};
        assert_true(cb_soup_add(&soup, corners, (cb_vec3){0}, (uint64_t)i % 3));
    }
    cb_built_chunk chunk = {0};
    assert_int_equal(cb_soup_write(&soup, (cb_box){{0, 0, 0}, {1e5, 1e5, 1e5}}, &chunk, NULL),
                     CB_OK);
    assert_int_equal(cb_collision_mesh_check(cb_writer_bytes(&chunk.content), NULL), CB_OK);
    const cb_collision_mesh mesh = cb_collision_mesh_view(cb_writer_bytes(&chunk.content));
    assert_true(mesh.wide && mesh.tree->item_count == soup.count);
    for (size_t i = 0; i < soup.count; i++) {
        const float *corner = &mesh.vertices[3 * (size_t)cb_collision_field(&mesh, i, 2)];
        const uint64_t material = mesh.materials[cb_collision_field(&mesh, i, 3)];
        assert_true(corner[0] == corner[2] &&
                    (corner[0] < 120 || material == (uint64_t)corner[0] % 3));
    }
    free(soup.items);
    free(chunk.cuts.items);
    cb_writer_free(&chunk.content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_the_order_of_objects_changes_nothing),
        scratch_test(test_a_damaged_tile_is_refused_or_harmless),
        cmocka_unit_test(test_an_awkward_mesh_reads_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
