// Each kind of cause, in a corridor along X that is 10 m wide and crosses five tiles.
#include "base/text.h"
#include "tests/runtime/harbour.h"
#include "tests/support/game.h"

#include <stdio.h>

#define HEAD                                                                                       \
    "{'version':1,'settings':{'tile_size':16},'materials':{'road':{'cost':2}},"                    \
    "'states':{'act':['1','2','3'],'siege':['on','off']},'objects':["
#define CORRIDOR HEAD "{'type':'box','position':[40,-0.5,8],'size':[78,1,10]}"
// Two floors with 4 m of air between them, at x = 38 to 42. The second is 2 m higher.
#define CHASM                                                                                      \
    HEAD "{'type':'box','position':[19.5,-0.5,8],'size':[37,1,10]},"                               \
         "{'type':'box','position':[60.5,1.5,8],'size':[37,1,10]}"
#define WALL(x, when) ",{'type':'box','position':[" #x ",2,8],'size':[1,4,12],'when':" when "}"
#define GATE(x, name)                                                                              \
    ",{'type':'region','name':'" name "','open':false,'position':[" #x ",1,8],'size':[2,4,12]}"

static const cb_vec3 west = {4, 0, 8}, east = {76, 1, 8};

static cb_world *world;
static cb_nav_query *query;
static cb_nav_cause causes[8];
static cb_nav_why why;

static void begin(const char *scene)
{
    world = bake_scene(scene);
    assert_int_equal(cb_nav_query_create(world, NULL, &query, NULL), CB_OK);
}

static void end(void)
{
    cb_nav_query_destroy(query);
    cb_world_close(world);
}

static void explain(cb_vec3 from, cb_vec3 to, cb_status answer, uint32_t count, uint32_t remedies)
{
    why = (cb_nav_why){sizeof why, 8, .causes = causes};
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    assert_int_equal(cb_nav_explain(query, from, to, &why, NULL), answer);
    assert_int_equal(why.count, count);
    assert_int_equal(why.remedy_count, remedies);
}

static void expect(int index, uint32_t kind, const char *name, const char *value, double x)
{
    assert_int_equal(causes[index].kind, kind);
    assert_string_equal(causes[index].name, name);
    assert_string_equal(causes[index].value, value);
    assert_near(causes[index].from.x, x, 1);
}

static void unload_the_middle(void)
{
    for (uint32_t zone = 0; zone < cb_world_zone_count(world); zone++) {
        cb_zone_info info = {.struct_size = sizeof info};
        assert_int_equal(cb_world_get_zone_info(world, zone, &info), CB_OK);
        if (info.min.x > 12 && info.max.x < 68) {
            assert_int_equal(cb_world_unload_zone(world, zone, NULL), CB_OK);
        }
    }
}

TEST(only_the_regions_in_the_way_are_named)
{
    begin(CORRIDOR GATE(20, "first") GATE(50, "second") GATE(70, "beyond") "]}");
    explain(west, (cb_vec3){60, 0, 8}, CB_UNREACHABLE, 2, 1);
    expect(0, CB_CAUSE_REGION, "first", "", 19);
    expect(1, CB_CAUSE_REGION, "second", "", 49);
    explain(west, (cb_vec3){10, 0, 8}, CB_OK, 0, 0);

    why = (cb_nav_why){.struct_size = sizeof why};
    assert_int_equal(cb_nav_explain(query, west, east, &why, NULL), CB_UNREACHABLE);
    assert_int_equal(why.count, 3);
    assert_int_equal(cb_nav_explain(query, west, east, NULL, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_nav_explain(NULL, west, east, &why, NULL), CB_ERR_ARGUMENT);
    end();
}

TEST(every_value_that_works_is_a_remedy)
{
    begin(CORRIDOR WALL(40, "{'act':['1']}") "]}");
    unload_the_middle();
    explain(west, east, CB_UNREACHABLE, 2, 2);
    expect(0, CB_CAUSE_STATE, "act", "2", 40);
    expect(1, CB_CAUSE_STATE, "act", "3", 40);
    assert_int_equal(cb_nav_explain(query, west, (cb_vec3){30, 0, 8}, &why, NULL), CB_NOT_LOADED);
    end();
}

TEST(a_remedy_may_need_states_and_regions_together)
{
    begin(CORRIDOR WALL(8, "{'act':['1','2']}") GATE(40, "gate") WALL(60, "{'siege':['on']}") "]}");
    explain(west, east, CB_UNREACHABLE, 3, 1);
    expect(0, CB_CAUSE_STATE, "act", "3", 8);
    expect(1, CB_CAUSE_STATE, "siege", "off", 60);
    expect(2, CB_CAUSE_REGION, "gate", "", 39);
    end();
}

// A third of the walls stand by default and a third are raised, so neither extreme is the answer.
TEST(a_long_row_of_flags_is_passed)
{
    enum { FLAGS = 30 };
    char name[8];
    cb_writer scene = {0};
    cb_writer_format(&scene, "{'version':1,'settings':{'tile_size':16},'states':{");
    for (int i = 0; i < FLAGS; i++) {
        cb_writer_format(&scene, "%s'f%d':['off','on']", i ? "," : "", i);
    }
    cb_writer_format(&scene,
                     "},'objects':[{'type':'box','position':[256,-0.5,8],'size':[510,1,10]}");
    for (int i = 0; i < FLAGS; i++) {
        cb_writer_format(
            &scene, ",{'type':'box','position':[%d,2,8],'size':[1,4,12],'when':{'f%d':['%s']}}",
            24 + 16 * i, i, i % 3 ? "on" : "off");
    }
    cb_writer_format(&scene, "]}");
    begin((const char *)scene.data);
    cb_writer_free(&scene);
    for (int i = 1; i < FLAGS; i += 3) {
        snprintf(name, sizeof name, "f%d", i);
        assert_int_equal(cb_world_set_state(world, name, "on", NULL), CB_OK);
    }
    explain(west, (cb_vec3){508, 0, 8}, CB_UNREACHABLE, 2 * FLAGS / 3, 1);
    for (int i = 0; i < 8; i++) {
        const long flag = strtol(causes[i].name + 1, NULL, 10);
        expect(i, CB_CAUSE_STATE, causes[i].name, flag % 3 ? "off" : "on", 24 + 16 * (double)flag);
    }
    end();
}

TEST(an_end_without_ground_is_explained)
{
    begin(CHASM ",{'type':'box','position':[40,-0.5,8],'size':[12,1,30],'when':{'act':['2']}}]}");
    explain(west, (cb_vec3){40, 0, 20}, CB_OFF_MESH, 1, 1);
    expect(0, CB_CAUSE_STATE, "act", "2", 40);
    explain(west, (cb_vec3){40, 90, 20}, CB_OFF_MESH, 0, 0);
    end();
}

TEST(links_are_named_by_their_way_and_by_their_kind)
{
    begin(CHASM ",{'type':'link','name':'drop','kind':'zip','from':[44,2,8],'to':[36,0,8],"
                "'both_ways':false}]}");
    explain(east, west, CB_OK, 0, 0);
    explain(west, east, CB_UNREACHABLE, 1, 1);
    expect(0, CB_CAUSE_ONE_WAY, "drop", "zip", 44);
    assert_int_equal(cb_nav_set_link_cost(query, "zip", INFINITY), CB_OK);
    explain(east, west, CB_UNREACHABLE, 1, 1);
    expect(0, CB_CAUSE_LINK_KIND, "zip", "", 44);
    end();
}

TEST(a_masked_area_is_named)
{
    begin(CORRIDOR ",{'type':'box','material':'road','position':[40,0.1,8],'size':[6,0.2,10]}]}");
    assert_int_equal(cb_nav_set_area_cost(query, "road", INFINITY), CB_OK);
    explain(west, east, CB_UNREACHABLE, 1, 1);
    expect(0, CB_CAUSE_AREA, "road", "", 37);
    end();
}

static cb_cutout_id park(double x, double width_m)
{
    const cb_cutout_def def = {sizeof def, .centre = {x, 1, 8}, .size_m = {1, 2, width_m}};
    cb_cutout_id id;
    assert_int_equal(cb_cutout_add(world, &def, &id, NULL), CB_OK);
    return id;
}

TEST(the_one_cut_out_that_blocks_is_found_among_many)
{
    begin(CORRIDOR "]}");
    cb_cutout_id barrier = 0;
    for (int x = 8; x < 72; x += 4) {
        const cb_cutout_id id = park(x, x == 36 ? 12 : 3);
        barrier = x == 36 ? id : barrier;
    }
    explain(west, east, CB_UNREACHABLE, 1, 1);
    expect(0, CB_CAUSE_CUTOUT, "", "", 36);
    assert_int_equal(causes[0].cutout, barrier);
    end();
}

TEST(a_gap_is_measured_even_in_absent_zones)
{
    begin(CHASM "]}");
    unload_the_middle();
    explain(west, east, CB_UNREACHABLE, 1, 0);
    expect(0, CB_CAUSE_GAP, "", "", 37.5);
    assert_near(causes[0].from.z, 8, 0.1);
    assert_near(causes[0].width_m, 4 + 2 * 0.5, 0.6); // The mesh keeps a radius from each brink.
    assert_near(causes[0].rise_m, 2, 0.15);
    end();
}

TEST(a_floor_overhead_is_a_gap_of_no_width)
{
    begin(CORRIDOR ",{'type':'box','position':[40,4.9,8],'size':[4,0.2,4]}]}");
    explain((cb_vec3){40, 5, 8}, west, CB_UNREACHABLE, 1, 0);
    assert_near(causes[0].width_m, 0, 0.01);
    assert_near(causes[0].rise_m, -5, 0.15);
    end();
}

TEST(platforms_take_part)
{
    harbour h;
    harbour_open(&h, 0);
    world = h.world;
    query = h.query;
    const cb_vec3 aboard = {-6, 0, 0}, quay = {25, 0, 0};
    const cb_platform_id ferry = harbour_add(&h, "ferry", pose_at(0, 0, 0));
    harbour_dock(&h, ferry, NULL, false);
    explain(aboard, quay, CB_UNREACHABLE, 1, 0);
    expect(0, CB_CAUSE_GAP, "", "", 9);
    assert_near(causes[0].width_m, 1.5, 2 * HARBOUR_SLACK_M);

    harbour_dock(&h, ferry, "stern", true);
    explain(aboard, quay, CB_UNREACHABLE, 1, 1);
    assert_string_equal(causes[0].value, "low");

    harbour_dock(&h, ferry, "bow", true);
    assert_int_equal(cb_nav_set_link_cost(query, CB_DOCK_KIND, INFINITY), CB_OK);
    explain(aboard, quay, CB_UNREACHABLE, 1, 1);
    assert_string_equal(causes[0].name, CB_DOCK_KIND);
    harbour_close(&h);
}

TEST(any_allocation_or_read_may_fail)
{
    begin(CORRIDOR WALL(8, "{'act':['1']}") GATE(40, "gate") "]}");
    end();
    game g = {.failing_call = -1};
    assert_int_equal(game_open_world(&g, &world), CB_OK);
    assert_int_equal(cb_world_load_near(world, west, 100, NULL), CB_OK);
    assert_int_equal(cb_nav_query_create(world, NULL, &query, NULL), CB_OK);
    park(60, 12);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    const int held = g.held, before = g.calls;
    explain(west, east, CB_UNREACHABLE, 3, 1);
    for (int call = 0, calls = g.calls - before; call < calls; call++) {
        g.failing_call = g.calls + call;
        assert_true(cb_nav_explain(query, west, east, &why, NULL) < CB_OK);
        assert_int_equal(g.held, held);
    }
    end();
    assert_int_equal(g.held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(only_the_regions_in_the_way_are_named),
        scratch_test(every_value_that_works_is_a_remedy),
        scratch_test(a_remedy_may_need_states_and_regions_together),
        scratch_test(a_long_row_of_flags_is_passed),
        scratch_test(an_end_without_ground_is_explained),
        scratch_test(links_are_named_by_their_way_and_by_their_kind),
        scratch_test(a_masked_area_is_named),
        scratch_test(the_one_cut_out_that_blocks_is_found_among_many),
        scratch_test(a_gap_is_measured_even_in_absent_zones),
        scratch_test(a_floor_overhead_is_a_gap_of_no_width),
        scratch_test(platforms_take_part),
        scratch_test(any_allocation_or_read_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
