// City-wide navmesh chunks that are wrong but have good checksums, as a faulty tool would write.
#include "builders/nav/nav_builder.h"
#include "runtime/ground/link_format.h"
#include "runtime/ground/nav_settings.h"
#include "runtime/ground/route/network.h"
#include "tests/builders/nav/journey.h"

static const char scene[] =
    "{'version': 1, 'settings': {'tile_size': 8}, 'objects': ["
    "{'type': 'box', 'size': [7, 1, 7], 'position': [4, -0.5, 4]},"
    "{'type': 'box', 'size': [7, 1, 7], 'position': [20, -0.5, 4]},"
    "{'type': 'region', 'name': 'a', 'size': [1, 1, 9], 'position': [3, 0, 4], 'cost': 2},"
    "{'type': 'region', 'name': 'b', 'size': [1, 1, 9], 'position': [4, 0, 4]},"
    "{'type': 'link', 'from': [6, 0, 4], 'to': [18, 0, 4]}]}";

// The way is long enough to follow the route graph, and crosses a seam, two borders and a link.
static const char long_scene[] =
    "{'version': 1, 'settings': {'tile_size': 32, 'cell_size': 0.5}, 'objects': ["
    "{'type': 'box', 'size': [60, 1, 7], 'position': [30.5, -0.5, 4]},"
    "{'type': 'box', 'size': [2, 3, 5], 'position': [46, 1.5, 3]},"
    "{'type': 'box', 'size': [7, 1, 7], 'position': [420, -0.5, 4]},"
    "{'type': 'region', 'name': 'a', 'size': [2, 1, 9], 'position': [9, 0, 4], 'cost': 2},"
    "{'type': 'link', 'from': [58, 0, 4], 'to': [418, 0, 4]}]}";

typedef struct damage {
    cb_chunk_type type;
    size_t offset;
    uint8_t flip; // Zero cuts the chunk short there.
    bool done;    // Not if the chunk is too short for that.
} damage;

static damage wanted;
static cb_vec3 goal;

static cb_status link_badly(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                            cb_error *error)
{
    CB_TRY(cb_nav_builder.link(input, output, warnings, error));
    for (size_t i = 0; i < output->chunks.count; i++) {
        cb_writer *content = &output->chunks.items[i].content;
        if (output->chunks.items[i].type == wanted.type && wanted.offset < content->size) {
            content->data[wanted.offset] ^= wanted.flip;
            content->size = wanted.flip ? content->size : wanted.offset;
            wanted.done = true;
        }
    }
    return CB_OK;
}

// The first failure on the way to a path, or the path's own status.
static cb_status use_world(void)
{
    const cb_world_def def = {.struct_size = sizeof def, .path = "world"};
    cb_world *world = NULL;
    cb_status status = cb_world_open(&def, &world, NULL);
    status = status ? status : cb_world_load_near(world, (cb_vec3){0}, INFINITY, NULL);
    status = status ? status : cb_world_update(world, NULL);
    if (status == CB_OK) {
        status = journey_in(world, NULL, (cb_vec3){1.5, 0, 4}, goal)->status;
    }
    cb_world_close(world);
    return status;
}

static cb_status try_damage(damage chosen)
{
    cb_builder builder = cb_nav_builder;
    builder.link = link_badly;
    const cb_builder *const builders[] = {&builder, NULL};
    wanted = chosen;
    probe_build((cb_build_def){.cache = "cache", .builders = builders, .threads = 1});
    return use_world();
}

static void sweep(cb_chunk_type type)
{
    write_scene("scene.json", scene);
    goal = (cb_vec3){22, 0, 4};
    size_t refused = 0, offset = 0;
    for (;; offset++) {
        const cb_status status = try_damage((damage){type, offset, .flip = offset % 2 ? 0x81 : 1});
        if (!wanted.done) {
            assert_int_equal(status, CB_OK);
            break;
        }
        assert_that(status == CB_ERR_CORRUPT || status == CB_OK || status == CB_UNREACHABLE ||
                        status == CB_OFF_MESH || status == CB_NOT_LOADED,
                    "byte %zu: status %d", offset, status);
        refused += status == CB_ERR_CORRUPT;
        if (offset % 8 == 7) {
            assert_int_equal(try_damage((damage){type, .offset = offset}), CB_ERR_CORRUPT);
        }
    }
    assert_true(refused > offset / 3);
}

TEST(damaged_settings_are_refused_or_harmless)
{
    sweep(CB_CHUNK_NAV_SETTINGS);
}

TEST(damaged_links_are_refused_or_harmless)
{
    sweep(CB_CHUNK_NAV_LINKS);
}

// The graph only guides a search, so one that passes its checks cannot cost us the path.
TEST(a_damaged_route_graph_is_refused_or_harmless)
{
    write_scene("scene.json", long_scene);
    goal = (cb_vec3){422, 0, 4};
    static const uint8_t flips[] = {0, 0x02, 0x81};
    size_t refused = 0, tried = 0;
    for (;; tried++) {
        const cb_status status =
            try_damage((damage){CB_CHUNK_NAV_ROUTES, tried / 3, .flip = flips[tried % 3]});
        if (!wanted.done) {
            assert_int_equal(status, CB_OK);
            break;
        }
        assert_that(status == CB_ERR_CORRUPT || status == CB_OK, "byte %zu, flip %d: status %d",
                    wanted.offset, wanted.flip, status);
        refused += status == CB_ERR_CORRUPT;
    }
    assert_true(refused > tried / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(damaged_settings_are_refused_or_harmless),
        scratch_test(damaged_links_are_refused_or_harmless),
        scratch_test(a_damaged_route_graph_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
