#include "base/random.h"
#include "tests/builders/impostors/survey.h"
#include "tests/support/bake.h"

enum { PLOTS = 24, PLOT_M = 16, FIRST_PLOT_M = -200 };

typedef struct town {
    double heights[PLOTS][PLOTS]; // Zero where the plot is ground.
    double slope;
} town;

static void take(const char *path, survey *found)
{
    cb_error error;
    assert_ok(survey_take(path, found, &error), error);
}

static void add_quad(cb_writer *text, const cb_vec3 corners[4])
{
    for (int i = 0; i < 4; i++) {
        cb_writer_format(text, "v %g %g %g\n", corners[i].x, corners[i].y, corners[i].z);
    }
    cb_writer_format(text, "f -4 -3 -2 -1\n");
}

static bool is_built(const town *self, int x, int z)
{
    return x >= 0 && x < PLOTS && z >= 0 && z < PLOTS && self->heights[x][z] > 0;
}

// As surveyed: a house has no floor and no party walls, and shares its feet with the terrain.
static void add_plot(const town *self, int x, int z, cb_writer *text)
{
    static const int corners[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const int beyond[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    cb_vec3 feet[4], tops[4];
    for (int i = 0; i < 4; i++) {
        const double east = FIRST_PLOT_M + (x + corners[i][0]) * PLOT_M;
        feet[i] = tops[i] =
            (cb_vec3){east, self->slope * east, FIRST_PLOT_M + (z + corners[i][1]) * PLOT_M};
        tops[i].y += self->heights[x][z];
    }
    add_quad(text, tops);
    for (int i = 0; i < 4 && is_built(self, x, z); i++) {
        if (!is_built(self, x + beyond[i][0], z + beyond[i][1])) {
            add_quad(text, (cb_vec3[]){feet[i], feet[(i + 1) % 4], tops[(i + 1) % 4], tops[i]});
        }
    }
}

static void survey_town(const town *self, bool backwards, survey *found)
{
    cb_writer text = {0};
    for (int i = 0; i < PLOTS * PLOTS; i++) {
        const int plot = backwards ? PLOTS * PLOTS - 1 - i : i;
        add_plot(self, plot / PLOTS, plot % PLOTS, &text);
    }
    write_bytes("town.obj", text.data, text.size);
    cb_writer_free(&text);
    write_scene("town.json",
                "{'version':1,'objects':[{'type':'mesh','file':'town.obj','lod':'impostor'}]}");
    take("town.json", found);
}

// Tile borders run through the middles of some plots.
static town scattered_houses(double slope, size_t *count)
{
    town result = {.slope = slope};
    uint64_t seed = 3;
    *count = 0;
    for (int x = 0; x < PLOTS; x += 2) {
        for (int z = 0; z < PLOTS; z += 2) {
            result.heights[x][z] = cb_random_between(&seed, 6, 40);
            ++*count;
        }
    }
    return result;
}

static void assert_ground_is_terrain(const town *self, const survey *found)
{
    size_t total = 0;
    for (size_t i = 0; i < found->tiles.count; i++) {
        const cb_building ground = found->tiles.items[i].ground;
        for (size_t k = 0; k < 3 * ground.face_count; k++) {
            const cb_vec3 at = ground.faces[k / 3].corners[k % 3];
            assert_near(at.y, self->slope * at.x, 1e-3);
        }
        total += ground.face_count;
    }
    assert_true(total >= PLOTS * PLOTS);
}

TEST(test_each_house_welded_to_a_slope_is_found_whole_and_once)
{
    size_t count;
    const town houses = scattered_houses(0.1, &count);
    survey found = {0};
    survey_town(&houses, false, &found);
    assert_int_equal(found.buildings.count, count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(found.buildings.items[i].face_count, 10);
    }
    assert_ground_is_terrain(&houses, &found);
    survey_free(&found);
}

TEST(test_a_terrace_across_tiles_is_shared_out_with_no_face_lost_or_doubled)
{
    town terrace = {0};
    for (int i = 0; i < 20 * 3; i++) {
        terrace.heights[2 + i / 3][5 + i % 3] = 20;
    }
    survey found = {0};
    survey_town(&terrace, false, &found);
    bool seen[4 * PLOTS * PLOTS] = {0};
    size_t total = 0;
    for (size_t i = 0; i < found.buildings.count; i++) {
        const cb_building *section = &found.buildings.items[i];
        for (size_t k = 0; k < section->face_count; k++, total++) {
            assert_false(seen[section->faces[k].triangle]);
            seen[section->faces[k].triangle] = true;
        }
    }
    assert_int_equal(total, 2 * (20 * 3 + 2 * 20 + 2 * 3));
    assert_ground_is_terrain(&terrace, &found);
    survey_free(&found);
}

TEST(test_the_order_of_triangles_does_not_matter)
{
    size_t count;
    const town houses = scattered_houses(0, &count);
    survey a = {0}, b = {0};
    survey_town(&houses, false, &a);
    survey_town(&houses, true, &b);
    assert_int_equal(a.buildings.count, count);
    assert_int_equal(b.buildings.count, count);
    for (size_t i = 0; i < 10 * count; i++) {
        assert_memory_equal(a.buildings.items[i / 10].faces[i % 10].corners,
                            b.buildings.items[i / 10].faces[i % 10].corners, 3 * sizeof(cb_vec3));
    }
    survey_free(&a);
    survey_free(&b);
}

static void assert_boxes_per_building(const char *objects, const size_t *boxes, size_t count)
{
    cb_writer text = {0};
    cb_writer_format(&text, "{'version':1,'objects':[%s]}%c", objects, 0);
    write_scene("scene.json", (const char *)text.data);
    cb_writer_free(&text);
    survey found = {0};
    take("scene.json", &found);
    assert_int_equal(found.buildings.count, count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(found.buildings.items[i].face_count, 12 * boxes[i]);
    }
    survey_free(&found);
}

#define BOX(position, size)                                                                        \
    "{'type':'box','lod':'impostor','position':[" position "],'size':[" size "]}"

TEST(test_a_tower_joins_its_podium_and_sign_but_not_the_house_next_door)
{
    assert_boxes_per_building(BOX("20,5,20", "20,10,20") "," BOX("18,30,20", "10,40,10") "," BOX(
                                  "20,8,30.1", "6,2,0.2") "," BOX("40,6,20", "20,12,20"),
                              (size_t[]){3, 1}, 2);
}

TEST(test_walls_and_a_roof_make_one_building)
{
    assert_boxes_per_building(BOX("10,5,20", "0.3,10,20") "," BOX("30,5,20", "0.3,10,20") "," BOX(
                                  "20,10.2,20", "20,0.3,20") "," BOX("60,5,20", "0.3,10,20"),
                              (size_t[]){3, 1}, 2);
}

TEST(test_an_instance_on_the_corner_of_four_tiles_has_one_owner)
{
    assert_boxes_per_building(BOX("128,20,128", "100,40,100"), (size_t[]){1}, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_each_house_welded_to_a_slope_is_found_whole_and_once),
        scratch_test(test_a_terrace_across_tiles_is_shared_out_with_no_face_lost_or_doubled),
        scratch_test(test_the_order_of_triangles_does_not_matter),
        scratch_test(test_a_tower_joins_its_podium_and_sign_but_not_the_house_next_door),
        scratch_test(test_walls_and_a_roof_make_one_building),
        scratch_test(test_an_instance_on_the_corner_of_four_tiles_has_one_owner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
