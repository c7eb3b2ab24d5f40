#include "runtime/ground/grid.h"
#include "tests/runtime/ground/field.h"

enum { MAX_LINKS = 8, TILE_M = 16, STOREY_M = 5 };

typedef struct link_def {
    cb_vec3 from, to;
    double cost;
    uint32_t kind;
    bool both_ways;
} link_def;

static cb_link_site site_at(const field *f, cb_vec3 at)
{
    for (size_t slot = 0; slot < f->count; slot++) {
        const cb_graph *graph = &f->tiles[slot]->graph;
        for (uint32_t i = 0; i < graph->polygon_count; i++) {
            const cb_flat flat = {at.x, at.z};
            if (cb_polygon_holds(&graph->polygons[i], flat) &&
                fabs(cb_polygon_height(&graph->polygons[i], flat) - at.y) < 0.01) {
                return (cb_link_site){f->slots[slot].tile_x, f->slots[slot].tile_z, CB_ALWAYS, i,
                                      at};
            }
        }
    }
    fail_msg("no ground at %g,%g,%g", at.x, at.y, at.z);
    return (cb_link_site){0};
}

// The field is open, and no tile is loaded.
static field *field_with_links(const field_def *def, const link_def *defs, uint32_t count)
{
    field *f = field_make(def);
    const char *kinds[] = {"lift", "zip"};
    cb_link_entry links[MAX_LINKS];
    cb_link_site sites[MAX_LINKS][2];
    for (uint32_t i = 0; i < count; i++) {
        links[i] =
            (cb_link_entry){"way", defs[i].cost, 0, defs[i].kind, 2 * i, {1, 1}, defs[i].both_ways};
        sites[i][0] = site_at(f, defs[i].from);
        sites[i][1] = site_at(f, defs[i].to);
    }
    cb_writer bytes = {0};
    cb_link_table_write(&(cb_link_table){2, count, 2 * count, kinds, links, sites[0]}, &bytes);
    field_close(f);
    assert_int_equal(field_open(f, NULL), CB_OK);
    const cb_chunk chunk = {CB_CHUNK_NAV_LINKS, CB_NAV_LINKS_VERSION, 0, cb_writer_bytes(&bytes),
                            CB_ALWAYS};
    assert_int_equal(cb_links_load(f->ground, chunk, NULL), CB_OK);
    cb_nav_query_destroy(f->query);
    assert_int_equal(cb_ground_query_create(f->ground, NULL, &f->query, NULL), CB_OK);
    return f;
}

static void load_all(field *f)
{
    for (size_t slot = 0; slot < f->count; slot++) {
        assert_int_equal(field_load(f, slot), CB_OK);
    }
}

static const field_def storeys = {3, 1, TILE_M, .storeys = 2, .storey_gap = 10 * STOREY_M};

TEST(a_path_reports_its_link_and_a_query_can_mask_it)
{
    const link_def lift = {{4, 0, 4}, {4, STOREY_M, 4}, 3, 0, true};
    field *f = field_with_links(&storeys, &lift, 1);
    load_all(f);
    const cb_vec3 from = {1, 0, 8}, to = {10, STOREY_M, 12};
    cb_nav_path_link crossed[1];
    cb_nav_path path = {sizeof path, FIELD_MAX_POINTS, f->points, .links = crossed};
    assert_int_equal(cb_nav_find_path(f->query, from, to, &path), CB_ERR_NO_ROOM);
    path.link_capacity = path.link_count;
    assert_int_equal(cb_nav_find_path(f->query, from, to, &path), CB_OK);
    assert_int_equal(path.count, 4);
    assert_near(path.length_m, 5 + STOREY_M + 10, 1e-4);
    assert_near(path.cost, 5 + 3 * STOREY_M + 10, 1e-4);
    assert_int_equal(crossed[0].point, 1);
    assert_string_equal(crossed[0].kind, "lift");
    assert_near(crossed[0].cost, 3 * STOREY_M, 1e-9);

    assert_int_equal(field_path(f, lift.to, lift.from), CB_OK);
    assert_int_equal(f->path.count, 2);
    assert_int_equal(cb_nav_set_link_cost(f->query, "rope", 1), CB_NOT_FOUND);
    assert_int_equal(cb_nav_set_link_cost(f->query, "lift", INFINITY), CB_OK);
    assert_int_equal(field_path(f, from, to), CB_UNREACHABLE);
    field_free(f);
}

TEST(a_one_way_link_works_whichever_end_loads_first)
{
    const link_def zip = {{2, STOREY_M, 2}, {46, 0, 2}, 1, 1, false};
    for (size_t first = 0; first <= 2; first += 2) {
        field *f = field_with_links(&storeys, &zip, 1);
        assert_int_equal(field_load(f, first), CB_OK);
        assert_int_equal(field_load(f, 2 - first), CB_OK);
        assert_int_equal(field_path(f, zip.from, zip.to), CB_OK);
        assert_int_equal(field_load(f, 1), CB_OK);
        assert_int_equal(field_path(f, zip.to, zip.from), CB_UNREACHABLE);
        field_unload(f, 2);
        assert_int_equal(field_path(f, zip.from, (cb_vec3){2, 0, 2}), CB_NOT_LOADED);
        assert_int_equal(field_load(f, 2), CB_OK);
        assert_int_equal(field_path(f, zip.from, (cb_vec3){2, 0, 2}), CB_OK);
        field_free(f);
    }
}

// Dijkstra's answer over the links' ends, with the walks between them from the field's geometry.
static double cheapest(const field_def *def, const link_def *links, uint32_t count, cb_vec3 from,
                       cb_vec3 to)
{
    double best[MAX_LINKS], total = field_shortest(def, from, to);
    for (uint32_t round = 0; round < count; round++) {
        for (uint32_t i = 0; i < count; i++) {
            double before = field_shortest(def, from, links[i].from);
            for (uint32_t k = 0; round > 0 && k < count; k++) {
                before = fmin(before, best[k] + field_shortest(def, links[k].to, links[i].from));
            }
            best[i] = before + links[i].cost * cb_distance(links[i].from, links[i].to);
            total = fmin(total, best[i] + field_shortest(def, links[i].to, to));
        }
    }
    return total;
}

TEST(paths_over_cheap_and_dear_links_are_the_cheapest)
{
    for (uint64_t round = 1; round <= 12; round++) {
        uint64_t seed = round;
        field_def def = {2, 2, TILE_M, .seed = round};
        field_scatter(&def, 12);
        link_def links[3];
        for (size_t i = 0; i < CB_COUNT_OF(links); i++) {
            links[i] = (link_def){.from = field_pick(&def, &seed), .kind = 1};
            links[i].to = field_pick(&def, &seed);
            links[i].cost = cb_random_between(&seed, 0.05, 1.2);
        }
        field *f = field_with_links(&def, links, CB_COUNT_OF(links));
        load_all(f);
        for (int i = 0; i < 12; i++) {
            const cb_vec3 from = field_pick(&def, &seed), to = field_pick(&def, &seed);
            assert_int_equal(field_path(f, from, to), CB_OK);
            assert_near(f->path.cost, cheapest(&def, links, CB_COUNT_OF(links), from, to), 0.01);
        }
        field_free(f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_reports_its_link_and_a_query_can_mask_it),
        cmocka_unit_test(a_one_way_link_works_whichever_end_loads_first),
        cmocka_unit_test(paths_over_cheap_and_dear_links_are_the_cheapest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
