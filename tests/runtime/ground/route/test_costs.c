// Long paths where areas and links have costs, against the exact search.
#include "base/memory.h"
#include "base/random.h"
#include "runtime/ground/path.h"
#include "tests/support/bake.h"
#include "tests/support/check.h"

#include <stdio.h>

enum { MAX_POINTS = 512 };

typedef struct trial {
    char scene[32768];
    size_t length;
    uint64_t seed;
    cb_world *world;
    cb_nav_query *query;
    int count, poor; // Of the complete paths, and of those over 2% too dear.
    double excess;
} trial;

#define add(t, ...)                                                                                \
    ((t)->length +=                                                                                \
     (size_t)snprintf((t)->scene + (t)->length, sizeof(t)->scene - (t)->length, __VA_ARGS__))

static void open_scene(trial *t)
{
    add(t, "]}");
    t->world = bake_scene(t->scene);
    t->length = 0;
    assert_int_equal(cb_nav_query_create(t->world, NULL, &t->query, NULL), CB_OK);
}

static void close_scene(trial *t)
{
    cb_nav_query_destroy(t->query);
    cb_world_close(t->world);
}

static void compare(trial *t, cb_vec3 from, cb_vec3 to)
{
    cb_vec3 points[MAX_POINTS];
    cb_nav_path found = {sizeof found, MAX_POINTS, .points = points}, wanted = found;
    const cb_status status = cb_query_find_exact_path(t->query, from, to, &wanted);
    assert_int_equal(cb_nav_find_path(t->query, from, to, &found), status);
    if (status == CB_OK) {
        t->count++;
        t->poor += found.cost > 1.02 * wanted.cost;
        t->excess += found.cost / wanted.cost - 1;
    }
}

static void assert_near_the_cheapest(const trial *t)
{
    assert_true(t->count >= 200);
    assert_that(fabs(t->excess) < 0.005 * t->count && 100 * t->poor <= t->count,
                "%.2f%% too dear on average, and %d of %d by over 2%%", 100 * t->excess / t->count,
                t->poor, t->count);
}

TEST(long_paths_cross_dear_roads_at_the_right_places)
{
    static trial t = {.seed = 1};
    add(&t, "{'version':1,'settings':{'tile_size':128,'cell_size':0.5},"
            "'materials':{'road':{'cost':2}},'objects':["
            "{'type':'box','size':[640,1,210],'position':[320,-0.5,105],'material':'road'}");
    for (int x = 40; x < 640; x += 80) {
        for (int z = 35; z < 210; z += 70) {
            const int wide = 58 + (int)cb_random_below(&t.seed, 12);
            const int deep = 48 + (int)cb_random_below(&t.seed, 12);
            add(&t, ",{'type':'box','size':[%d,0.2,%d],'position':[%d,0.1,%d]}", wide, deep, x, z);
            add(&t, ",{'type':'box','size':[%d,9,%d],'position':[%d,4.5,%d]}", wide - 9, deep - 9,
                x, z);
        }
    }
    open_scene(&t);
    for (int i = 0; i < 200; i++) {
        cb_vec3 ends[2];
        for (int k = 0; k < 2; k++) {
            const double x =
                80.0 * (1 + 4 * k + (int)cb_random_below(&t.seed, 1 + 2 * (uint32_t)k));
            ends[k] = (cb_vec3){x + cb_random_between(&t.seed, -8, 8), 0,
                                cb_random_between(&t.seed, 2, 208)};
        }
        compare(&t, ends[i % 2], ends[1 - i % 2]);
    }
    assert_near_the_cheapest(&t);
    close_scene(&t);
}

static const cb_vec3 islands[] = {{0, 0, 0}, {320, 10, 0}, {0, -20, 320}, {320, 0, 320}};

static cb_vec3 draw_on_island(trial *t, uint32_t island)
{
    const double x = cb_random_between(&t->seed, -30, 30), z = cb_random_between(&t->seed, -30, 30);
    return cb_add(islands[island % CB_COUNT_OF(islands)], (cb_vec3){x, 0, z});
}

static void add_link(trial *t)
{
    static const double costs[] = {0.05, 0.05, 1, 3};
    const cb_vec3 a = draw_on_island(t, cb_random_below(&t->seed, 4));
    const cb_vec3 b = draw_on_island(t, cb_random_below(&t->seed, 4));
    const double cost = costs[cb_random_below(&t->seed, 4)];
    add(t, ",{'type':'link','from':[%f,%f,%f],'to':[%f,%f,%f],'cost':%f,'both_ways':%s}", a.x, a.y,
        a.z, b.x, b.y, b.z, cost, cb_random_below(&t->seed, 2) ? "true" : "false");
}

TEST(long_paths_take_the_cheapest_links)
{
    static trial t = {.seed = 1};
    for (int tile_m = 16; tile_m <= 128; tile_m *= 2) {
        add(&t, "{'version':1,'settings':{'tile_size':%d,'cell_size':0.5},'objects':[", tile_m);
        for (size_t i = 0; i < CB_COUNT_OF(islands); i++) {
            add(&t, "%s{'type':'box','size':[70,1,70],'position':[%f,%f,%f]}", i ? "," : "",
                islands[i].x, islands[i].y - 0.5, islands[i].z);
        }
        for (int i = 0; i < 40; i++) {
            add_link(&t);
        }
        open_scene(&t);
        for (uint32_t i = 0; i < 96; i++) {
            const cb_vec3 from = draw_on_island(&t, i);
            compare(&t, from, draw_on_island(&t, i + 1 + i % 3));
        }
        close_scene(&t);
    }
    assert_near_the_cheapest(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(long_paths_cross_dear_roads_at_the_right_places),
        scratch_test(long_paths_take_the_cheapest_links),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
