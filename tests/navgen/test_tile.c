// What every baked tile promises, over seeded yards. The answers come from the blocks' geometry.
#include "base/random.h"
#include "streaming/states.h"
#include "tests/navgen/yard.h"
#include "tests/support/check.h"

enum { YARDS = 60, SAMPLES = 600, MOST_LAYERS = 16 };

// Rounding to cells and straightening outlines move an edge of the mesh by up to this much.
#define TOWARDS_WALL_CELLS 1.0
#define FROM_WALL_CELLS 3.5

// Heights are sampled six cells apart, which blurs the steps between ramps and kerbs.
#define HEIGHT_TOLERANCE_M 0.7

// A disc this wide is more than a scrap of floor, which the generator drops.
#define ISLAND_CELLS 5

// The samples of these yards fall where a triangulation easily folds over itself.
static const uint64_t HARD_SEEDS[] = {270, 627};

static yard yards[YARDS];

static int bake_yards(void **state __attribute__((unused)))
{
    for (size_t i = 0; i < YARDS; i++) {
        yards[i] = yard_bake(i < CB_COUNT_OF(HARD_SEEDS) ? HARD_SEEDS[i] : i);
    }
    return 0;
}

static int free_yards(void **state __attribute__((unused)))
{
    for (int i = 0; i < YARDS; i++) {
        cb_nav_tile_free(NULL, &yards[i].tile);
    }
    return 0;
}

static cb_vec3 in_metres(const yard *y, cb_nav_vertex v, double steps)
{
    return (cb_vec3){v.x * y->cell_m / steps, v.y * y->settings.cell_height_m,
                     v.z * y->cell_m / steps};
}

static cb_vec3 corner(const yard *y, const cb_nav_polygon *p, int k)
{
    assert_that(p->corner_count >= 3, "a polygon has %d corners", p->corner_count);
    return in_metres(y, y->tile.vertices[p->corners[k % p->corner_count]], 1);
}

static cb_vec3 detail_corner(const yard *y, const cb_nav_polygon *p, int triangle, int k)
{
    if (p->detail_triangle_count == 0) {
        return corner(y, p, k ? triangle + k : 0);
    }
    const int index = (y->tile.detail_triangles + p->first_detail_triangle)[triangle].corners[k];
    const cb_nav_vertex *details = y->tile.detail_vertices;
    return index < p->corner_count
               ? corner(y, p, index)
               : in_metres(y, (details + p->first_detail_vertex)[index - p->corner_count],
                           CB_NAV_DETAIL_STEPS);
}

static bool holds(const yard *y, const cb_nav_polygon *p, cb_vec3 at)
{
    for (int k = 0; k < p->corner_count; k++) {
        if (cb_triangle_normal(corner(y, p, k), corner(y, p, k + 1), at).y <= 0) {
            return false;
        }
    }
    return true;
}

// Detail vertices are rounded, so a point by the outline may be just outside every triangle.
static double height_on(const yard *y, const cb_nav_polygon *p, cb_vec3 at)
{
    double height = NAN, deepest = -INFINITY;
    const int count = p->detail_triangle_count ? p->detail_triangle_count : p->corner_count - 2;
    for (int i = 0; i < count; i++) {
        const cb_vec3 a = detail_corner(y, p, i, 0), b = detail_corner(y, p, i, 1);
        const cb_vec3 c = detail_corner(y, p, i, 2);
        const double whole = cb_triangle_normal(a, b, c).y;
        if (fabs(whole) < 1e-9) {
            continue;
        }
        const double u = cb_triangle_normal(at, b, c).y / whole;
        const double v = cb_triangle_normal(a, at, c).y / whole, w = 1 - u - v;
        if (CB_MIN(u, CB_MIN(v, w)) > deepest) {
            deepest = CB_MIN(u, CB_MIN(v, w));
            height = u * a.y + v * b.y + w * c.y;
        }
    }
    return height;
}

static int heights_at(const yard *y, cb_vec3 at, double heights[MOST_LAYERS])
{
    int count = 0;
    for (uint32_t i = 0; i < y->tile.polygon_count && count < MOST_LAYERS; i++) {
        if (holds(y, &y->tile.polygons[i], at)) {
            heights[count++] = height_on(y, &y->tile.polygons[i], at);
        }
    }
    return count;
}

static cb_vec3 random_place(uint64_t *seed, double margin)
{
    const double x = cb_random_between(seed, margin, YARD_SIZE_M - margin);
    return (cb_vec3){x, 0, cb_random_between(seed, margin, YARD_SIZE_M - margin)};
}

TEST(test_polygons_are_convex_and_have_area)
{
    for (const yard *y = yards; y < yards + YARDS; y++) {
        assert_true(y->tile.polygon_count > 0);
        for (uint32_t i = 0; i < y->tile.polygon_count; i++) {
            const cb_nav_polygon *p = &y->tile.polygons[i];
            double area = 0;
            for (int k = 0; k < p->corner_count; k++) {
                const cb_vec3 a = corner(y, p, k), b = corner(y, p, k + 1);
                assert_true(cb_triangle_normal(a, b, corner(y, p, k + 2)).y > -1e-9);
                area += cb_triangle_normal(corner(y, p, 0), a, b).y / 2;
            }
            assert_true(area > 0.49 * y->cell_m * y->cell_m);
        }
    }
}

// A hole would leave a place with no height, and a fold would give it two.
TEST(test_detail_triangles_tile_their_polygon)
{
    for (const yard *y = yards; y < yards + YARDS; y++) {
        for (uint32_t i = 0; i < y->tile.polygon_count; i++) {
            const cb_nav_polygon *p = &y->tile.polygons[i];
            double excess = 0, outline = 0;
            for (int k = 0; k < p->corner_count; k++) {
                const cb_vec3 a = corner(y, p, k), b = corner(y, p, k + 1);
                excess -= cb_triangle_normal(corner(y, p, 0), a, b).y / 2;
                outline += cb_distance(a, b);
            }
            for (int k = 0; k < p->detail_triangle_count; k++) {
                const cb_vec3 a = detail_corner(y, p, k, 0), b = detail_corner(y, p, k, 1);
                excess += fabs(cb_triangle_normal(a, b, detail_corner(y, p, k, 2)).y) / 2;
            }
            assert_that(p->detail_triangle_count == 0 ||
                            fabs(excess) <= outline * y->cell_m / CB_NAV_DETAIL_STEPS,
                        "yard %td: %.3f square metres of detail too many on polygon %u", y - yards,
                        excess, i);
        }
    }
}

// What the polygon has across this edge, or CB_NAV_SEAM if it has no such edge.
static uint32_t across_edge(const cb_nav_polygon *p, uint32_t from, uint32_t to)
{
    for (int k = 0; k < p->corner_count; k++) {
        if (p->corners[k] == from && p->corners[(k + 1) % p->corner_count] == to) {
            return p->neighbours[k];
        }
    }
    return CB_NAV_SEAM;
}

TEST(test_polygons_that_share_an_edge_name_each_other)
{
    for (const yard *y = yards; y < yards + YARDS; y++) {
        const cb_nav_polygon *polygons = y->tile.polygons;
        for (uint32_t i = 0; i < y->tile.polygon_count; i++) {
            const cb_nav_polygon *p = &polygons[i];
            for (int k = 0; k < p->corner_count; k++) {
                const uint32_t from = p->corners[k], to = p->corners[(k + 1) % p->corner_count];
                for (uint32_t other = 0; other < y->tile.polygon_count; other++) {
                    assert_that(across_edge(&polygons[other], to, from) ==
                                    (other == p->neighbours[k] ? i : CB_NAV_SEAM),
                                "yard %td: polygons %u and %u", y - yards, i, other);
                }
            }
        }
    }
}

TEST(test_polygons_overlap_only_as_storeys)
{
    uint64_t seed = 1;
    int stacked = 0;
    for (const yard *y = yards; y < yards + YARDS; y++) {
        for (int sample = 0; sample < SAMPLES; sample++) {
            const cb_vec3 at = random_place(&seed, 0);
            double heights[MOST_LAYERS];
            for (int i = heights_at(y, at, heights); i-- > 0;) {
                for (int k = 0; k < i; k++, stacked++) {
                    assert_that(fabs(heights[i] - heights[k]) >
                                    y->agent.height_m - HEIGHT_TOLERANCE_M,
                                "yard %td: floors at %.2f and %.2f over %.2f,%.2f", y - yards,
                                heights[i], heights[k], at.x, at.z);
                }
            }
        }
    }
    assert_true(stacked > 100);
}

static void assert_clear_of_walls(const yard *y, cb_vec3 at)
{
    for (const yard_block *b = y->blocks; b < y->blocks + y->block_count; b++) {
        if (b->is_wall && at.y < b->top - 1) {
            const double short_by = (y->agent.radius_m - yard_distance(b, at.x, at.z)) / y->cell_m;
            assert_that(short_by <= TOWARDS_WALL_CELLS,
                        "yard %td: %.2f cells too near at %.2f,%.2f", y - yards, short_by, at.x,
                        at.z);
        }
    }
}

TEST(test_the_mesh_keeps_the_radius_from_walls)
{
    for (const yard *y = yards; y < yards + YARDS; y++) {
        for (uint32_t i = 0; i < y->tile.polygon_count; i++) {
            const cb_nav_polygon *p = &y->tile.polygons[i];
            for (int k = 0; k < p->corner_count; k++) {
                const cb_vec3 a = corner(y, p, k), b = corner(y, p, k + 1);
                const int steps = 1 + (int)(2 * cb_distance(a, b) / y->cell_m);
                for (int step = 0; step < steps; step++) {
                    assert_clear_of_walls(y, cb_lerp(a, b, (double)step / steps));
                }
            }
        }
    }
}

// Whether a disc lies wholly on `floor`, or on the ground if that is NULL, with nothing in its way.
static bool is_open(const yard *y, const yard_block *floor, cb_vec3 at, double radius)
{
    const double height = floor ? floor->top + floor->slope * floor->half_x : 0;
    const double lowest = floor ? floor->top - floor->slope * floor->half_x : 0;
    for (const yard_block *b = y->blocks; b < y->blocks + y->block_count; b++) {
        const double distance = yard_distance(b, at.x, at.z);
        const bool is_apart =
            b->bottom > height + y->agent.height_m + 0.2 || b->top + b->slope * b->half_x < lowest;
        if (b == floor ? distance > -radius : distance < radius && !is_apart) {
            return false;
        }
    }
    return true;
}

// Tries the rim of an open disc, which comes as near to an edge as the mesh must.
static bool check_cover(const yard *y, const yard_block *floor, uint64_t *seed)
{
    const double island = ISLAND_CELLS * y->cell_m;
    cb_vec3 at = random_place(seed, island), turn = {0};
    if (!is_open(y, floor, at, y->agent.radius_m + FROM_WALL_CELLS * y->cell_m + island)) {
        return false;
    }
    cb_sin_cos_degrees(cb_random_between(seed, 0, 360), &turn.x, &turn.z);
    at = cb_add(at, cb_scale(turn, island));
    at.y = floor ? yard_top(floor, at.x, at.z) : 0;
    double heights[MOST_LAYERS], miss = INFINITY;
    for (int i = heights_at(y, at, heights); i-- > 0;) {
        miss = CB_MIN(miss, fabs(heights[i] - at.y));
    }
    assert_that(miss <= HEIGHT_TOLERANCE_M, "yard %td: the mesh is %.2f m from %.2f,%.2f,%.2f",
                y - yards, miss, at.x, at.y, at.z);
    return true;
}

TEST(test_the_mesh_covers_open_ground_roofs_and_ramps)
{
    uint64_t seed = 2;
    int on_ground = 0, on_blocks = 0;
    for (const yard *y = yards; y < yards + YARDS; y++) {
        for (int sample = 0; sample < SAMPLES; sample++) {
            on_ground += check_cover(y, NULL, &seed);
            for (uint32_t i = 0; i < y->block_count; i++) {
                on_blocks += check_cover(y, &y->blocks[i], &seed);
            }
        }
    }
    assert_true(on_ground > 1000 && on_blocks > 100);
}

TEST(test_the_mesh_lies_on_a_surface)
{
    uint64_t seed = 3;
    for (const yard *y = yards; y < yards + YARDS; y++) {
        for (int sample = 0; sample < SAMPLES; sample++) {
            const cb_vec3 at = random_place(&seed, 0);
            double heights[MOST_LAYERS];
            for (int i = heights_at(y, at, heights); i-- > 0;) {
                double miss = fabs(heights[i]);
                for (const yard_block *b = y->blocks; b < y->blocks + y->block_count; b++) {
                    if (yard_distance(b, at.x, at.z) < 2 * y->cell_m) {
                        miss = CB_MIN(miss, fabs(heights[i] - yard_top(b, at.x, at.z)));
                    }
                }
                assert_that(miss <= HEIGHT_TOLERANCE_M, "yard %td: %.2f m off at %.2f,%.2f,%.2f",
                            y - yards, miss, at.x, heights[i], at.z);
            }
        }
    }
}

TEST(test_tiles_are_read_back_as_written)
{
    for (const yard *y = yards; y < yards + YARDS; y++) {
        cb_writer first = {0}, second = {0};
        cb_nav_tile_write(&y->tile, &first);
        const cb_chunk chunk = {CB_CHUNK_NAV_TILE, CB_NAV_TILE_VERSION, 0, cb_writer_bytes(&first),
                                CB_ALWAYS};
        cb_nav_tile_data read;
        cb_error error;
        assert_that(cb_nav_tile_read(&chunk, &y->settings, NULL, &read, &error) == CB_OK,
                    "yard %td: %s", y - yards, error.message);
        cb_nav_tile_write(&read, &second);
        assert_int_equal(first.size, second.size);
        assert_memory_equal(first.data, second.data, first.size);
        cb_nav_tile_free(NULL, &read);
        cb_writer_free(&first);
        cb_writer_free(&second);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_polygons_are_convex_and_have_area),
        cmocka_unit_test(test_detail_triangles_tile_their_polygon),
        cmocka_unit_test(test_polygons_that_share_an_edge_name_each_other),
        cmocka_unit_test(test_polygons_overlap_only_as_storeys),
        cmocka_unit_test(test_the_mesh_keeps_the_radius_from_walls),
        cmocka_unit_test(test_the_mesh_covers_open_ground_roofs_and_ramps),
        cmocka_unit_test(test_the_mesh_lies_on_a_surface),
        cmocka_unit_test(test_tiles_are_read_back_as_written),
    };
    return cmocka_run_group_tests(tests, bake_yards, free_yards);
}
