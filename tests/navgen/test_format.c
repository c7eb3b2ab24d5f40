// Damaged navmesh chunks, as the readers would meet them behind a checksum that held.
#include "tests/navgen/yard.h"
#include "tests/support/check.h"

static const uint8_t FLIPS[] = {0x01, 0x02, 0x40, 0x80, 0xFF};

typedef cb_status reader(const cb_chunk *chunk, const cb_nav_settings *settings, cb_error *error);

static void assert_polygon_in_range(const cb_nav_tile_data *tile, const cb_nav_polygon *p)
{
    assert_in_range(p->corner_count, 3, CB_NAV_MAX_CORNERS);
    assert_true(p->area < tile->area_count);
    for (int k = 0; k < p->corner_count; k++) {
        assert_true(p->corners[k] < tile->vertex_count);
        assert_true(p->neighbours[k] < tile->polygon_count || p->neighbours[k] >= CB_NAV_SEAM);
    }
    assert_true(p->first_detail_vertex + p->detail_vertex_count <= tile->detail_vertex_count);
    assert_true(p->first_detail_triangle + p->detail_triangle_count <= tile->detail_triangle_count);
    for (uint32_t i = 0; i < 3U * p->detail_triangle_count; i++) {
        assert_true(tile->detail_triangles[p->first_detail_triangle + i / 3].corners[i % 3] <
                    p->corner_count + p->detail_vertex_count);
    }
}

static cb_status read_tile(const cb_chunk *chunk, const cb_nav_settings *settings, cb_error *error)
{
    cb_nav_tile_data tile;
    const cb_status status = cb_nav_tile_read(chunk, settings, NULL, &tile, error);
    if (status != CB_OK) {
        assert_true(!tile.polygons && !tile.vertices);
        return status;
    }
    for (uint32_t i = 0; i < tile.vertex_count; i++) {
        assert_in_range(tile.vertices[i].x, 0, settings->tile_cells);
        assert_in_range(tile.vertices[i].z, 0, settings->tile_cells);
    }
    for (uint32_t i = 0; i < tile.polygon_count; i++) {
        assert_polygon_in_range(&tile, &tile.polygons[i]);
    }
    cb_nav_tile_free(NULL, &tile);
    return status;
}

static cb_status read_settings(const cb_chunk *chunk, const cb_nav_settings *written,
                               cb_error *error)
{
    cb_nav_settings read;
    const cb_status status = cb_nav_settings_read(chunk, NULL, &read, error);
    if (status == CB_OK) {
        assert_int_equal(read.agent_count, written->agent_count);
        assert_true(read.tile_size_m > 0 && read.cell_height_m > 0 && read.tile_cells > 0);
        for (uint32_t i = 0; i < read.area_count; i++) {
            assert_true(read.areas[i].cost > 0 && isfinite(read.areas[i].cost));
        }
        cb_nav_settings_free(NULL, &read);
    }
    return status;
}

// Reads a copy of just that size, so that a sanitizer sees any overrun.
static cb_status read_copy(reader *read, const cb_nav_settings *settings, const uint8_t *data,
                           size_t size)
{
    uint8_t *copy = cb_allocate(NULL, size, 1);
    assert_that(copy, "out of memory");
    const cb_chunk chunk = {.version = 1, .content = {memcpy(copy, data, size), size}};
    cb_error error = {""};
    const cb_status status = read(&chunk, settings, &error);
    assert_true(status == CB_OK || (status == CB_ERR_CORRUPT && error.message[0]));
    free(copy);
    return status;
}

static void sweep(reader *read, const cb_nav_settings *settings, cb_writer *bytes)
{
    assert_int_equal(read_copy(read, settings, bytes->data, bytes->size), CB_OK);
    for (size_t at = 0; at < bytes->size; at++) {
        assert_int_equal(read_copy(read, settings, bytes->data, at), CB_ERR_CORRUPT);
        for (size_t i = 0; i < sizeof FLIPS; i++) {
            bytes->data[at] ^= FLIPS[i];
            read_copy(read, settings, bytes->data, bytes->size);
            bytes->data[at] ^= FLIPS[i];
        }
    }
    const cb_chunk newer = {.version = UINT16_MAX, .content = cb_writer_bytes(bytes)};
    assert_int_equal(read(&newer, settings, NULL), CB_ERR_VERSION);
    cb_writer_u8(bytes, 0);
    assert_int_equal(read_copy(read, settings, bytes->data, bytes->size), CB_ERR_CORRUPT);
    cb_writer_free(bytes);
}

TEST(test_a_damaged_tile_is_refused_or_still_sound)
{
    // The sweep takes the square of the size, so it gets the first small tile that has every part.
    yard y = yard_bake(0);
    for (uint64_t seed = 1; y.tile.polygon_count > 60 || y.tile.detail_vertex_count == 0; seed++) {
        assert_true(seed < 200);
        cb_nav_tile_free(NULL, &y.tile);
        y = yard_bake(seed);
    }
    cb_writer bytes = {0};
    cb_nav_tile_write(&y.tile, &bytes);
    sweep(read_tile, &y.settings, &bytes);
    cb_nav_tile_free(NULL, &y.tile);
}

TEST(test_damaged_settings_are_refused_or_still_sound)
{
    cb_nav_agent agents[] = {{"walker", 0.3, 1.8, 0.4, 45}, {"van", 1.2, 2.5, 0.1, 20}};
    cb_nav_area areas[] = {{"", 1}, {"road", 4}};
    const cb_nav_settings settings = {64, 0.1, 256, 2, 2, agents, .areas = areas};
    cb_writer bytes = {0};
    cb_nav_settings_write(&settings, &bytes);
    sweep(read_settings, &settings, &bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_damaged_tile_is_refused_or_still_sound),
        cmocka_unit_test(test_damaged_settings_are_refused_or_still_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
