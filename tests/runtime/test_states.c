#include "base/random.h"
#include "builders/nav/nav_builder.h"
#include "inspect/verify.h"
#include "runtime/ground/grid.h"
#include "runtime/world.h"
#include "tests/support/bake.h"
#include "tests/support/game.h"
#include "tests/support/probe.h"

// Four tiles in a row, with a zone each:
//   0  The same in every state.
//   1  A block in acts 2 and 3.
//   2  With the awning down, a roof that only the giant cannot stand under.
//   3  Ground in act 3 alone, which lies beyond the reach of tile 2.
static const char street[] =
    "{'version': 1, 'settings': {'tile_size': 16},"
    " 'states': {'act': ['1', '2', '3'], 'awning': ['up', 'down']},"
    " 'agents': {'walker': {}, 'giant': {'height': 4}}, 'materials': {'cloth': {'walkable': "
    "false}},"
    " 'objects': [{'type': 'box', 'position': [22, -0.5, 8], 'size': [40, 1, 10]},"
    "{'type': 'box', 'position': [24, 3, 8], 'size': [4, 6, 4], 'when': {'act': ['2', '3']}},"
    "{'type': 'box', 'position': [38, 3, 8], 'size': [4, 0.2, 4], 'material': 'cloth',"
    " 'when': {'awning': ['down']}},"
    "{'type': 'box', 'position': [56, -0.5, 8], 'size': [6, 1, 6], 'when': {'act': ['3']}}]}";

enum { ZONES = 4, AGENTS = 2, GIANT = 1 };

static const char *const acts[] = {"1", "2", "3"}, *const awnings[] = {"up", "down"};

static void bake_street(void)
{
    write_scene("scene.json", street);
    bake_file("scene.json", "world");
}

static const char *value_of(const cb_world *world, uint32_t index)
{
    cb_state_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_world_get_state_info(world, index, &info), CB_OK);
    return info.value;
}

// Each resident zone must be as the scene has it in the state that the world claims.
static void expect_one_state(const cb_world *world)
{
    static const cb_vec3 spots[ZONES] = {{8, 0, 8}, {24, 0, 8}, {38, 0, 8}, {56, 0, 8}};
    const char act = *value_of(world, 0);
    const bool shaded = strcmp(value_of(world, 1), "down") == 0;
    for (int agent = 0; agent < AGENTS; agent++) {
        const bool stands[ZONES] = {true, act == '1', !(shaded && agent == GIANT), act == '3'};
        const cb_nav_query_def def = {.struct_size = sizeof def,
                                      .agent = agent == GIANT ? "giant" : "walker",
                                      .max_nodes = 256};
        cb_nav_query *query;
        cb_error error;
        assert_ok(cb_nav_query_create(world, &def, &query, &error), error);
        for (uint32_t zone = 0; zone < ZONES; zone++) {
            const cb_status wanted = stands[zone] ? CB_OK : CB_OFF_MESH;
            cb_vec3 point;
            assert_int_equal(cb_nav_find_nearest(query, spots[zone], 1, &point),
                             zone_is_resident(world, zone) ? wanted : CB_NOT_LOADED);
        }
        cb_nav_query_destroy(query);
    }
}

TEST(any_order_of_requests_gives_the_last_state_at_the_update)
{
    bake_street();
    game self = {.failing_call = -1};
    cb_world *world;
    cb_error error;
    assert_int_equal(game_open_world(&self, &world), CB_OK);
    const char *wanted_act = "1", *present_act = "1";
    bool wanted[ZONES] = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 3000; step++) {
        const uint32_t zone = cb_random_below(&seed, ZONES), dice = cb_random_below(&seed, 6);
        if (dice == 0) {
            wanted_act = acts[cb_random_below(&seed, 3)];
            assert_ok(cb_world_set_state(world, "act", wanted_act, &error), error);
        } else if (dice == 1) {
            assert_ok(cb_world_set_state(world, "awning", awnings[zone % 2], &error), error);
        } else if (dice < 5) {
            wanted[zone] = dice < 4;
            assert_int_equal(wanted[zone] ? cb_world_load_zone(world, zone, NULL)
                                          : cb_world_unload_zone(world, zone, NULL),
                             CB_OK);
        } else {
            assert_ok(cb_world_update(world, &error), error);
            assert_int_equal(zone_is_resident(world, zone), wanted[zone]);
            present_act = wanted_act;
        }
        assert_string_equal(value_of(world, 0), present_act);
        expect_one_state(world);
    }
    cb_world_close(world);
    assert_int_equal(self.held, 0);
}

// Updates, and returns a bit for each tile that is another object afterwards.
static unsigned swapped_by_update(cb_world *world)
{
    const cb_ground *ground = cb_world_ground(world);
    uintptr_t before[ZONES * AGENTS];
    for (int i = 0; i < ZONES * AGENTS; i++) {
        before[i] = (uintptr_t)ground->tiles[i];
    }
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    unsigned swapped = 0;
    for (int i = 0; i < ZONES * AGENTS; i++) {
        swapped |= (unsigned)(before[i] != (uintptr_t)ground->tiles[i]) << i;
    }
    return swapped;
}

static int files_read_to_set(game *self, cb_world *world, const char *name, const char *value)
{
    const int before = self->files_opened;
    assert_int_equal(cb_world_set_state(world, name, value, NULL), CB_OK);
    return self->files_opened - before;
}

static cb_world *open_loaded(game *self)
{
    cb_world *world;
    *self = (game){.failing_call = -1};
    assert_int_equal(game_open_world(self, &world), CB_OK);
    assert_int_equal(cb_world_load_near(world, (cb_vec3){0}, INFINITY, NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    return world;
}

TEST(only_the_tiles_that_differ_are_read_and_swapped)
{
    bake_street();
    game self;
    cb_world *world = open_loaded(&self);
    assert_int_equal(files_read_to_set(&self, world, "act", "2"), 1);
    assert_int_equal(swapped_by_update(world), 3 << 1 * AGENTS);
    assert_int_equal(files_read_to_set(&self, world, "act", "3"), 1);
    assert_int_equal(swapped_by_update(world), 3 << 3 * AGENTS);
    assert_int_equal(files_read_to_set(&self, world, "awning", "down"), 1);
    assert_int_equal(swapped_by_update(world), 1 << (2 * AGENTS + GIANT));

    const uint64_t epoch = cb_world_ground(world)->epoch;
    assert_int_equal(files_read_to_set(&self, world, "act", "3"), 0);
    assert_int_equal(files_read_to_set(&self, world, "act", "1"), 2);
    assert_int_equal(files_read_to_set(&self, world, "act", "3"), 0);
    assert_int_equal(swapped_by_update(world), 0);
    assert_int_equal(cb_world_ground(world)->epoch, epoch);
    cb_world_close(world);
}

TEST(any_failed_allocation_or_read_leaves_one_state_and_can_be_retried)
{
    bake_street();
    int failed_sets = 0, failed_updates = 0;
    for (int call = 0, done = false; !done; call++) {
        game self;
        cb_world *world = open_loaded(&self);
        self.failing_call = self.calls + call;
        const cb_status set = cb_world_set_state(world, "act", "3", NULL);
        const cb_status updated = cb_world_update(world, NULL);
        done = self.calls <= self.failing_call;
        self.failing_call = -1;
        assert_true(set == CB_OK || (!done && (set == CB_ERR_MEMORY || set == CB_ERR_IO)));
        assert_true(updated == CB_OK || (!done && updated == CB_ERR_MEMORY));
        assert_string_equal(value_of(world, 0), set == CB_OK ? "3" : "1");
        expect_one_state(world);
        failed_sets += set != CB_OK;
        failed_updates += updated != CB_OK;

        assert_int_equal(cb_world_set_state(world, "act", acts[call % 3], NULL), CB_OK);
        assert_int_equal(cb_world_update(world, NULL), CB_OK);
        assert_true(zone_is_resident(world, 1) && zone_is_resident(world, 3));
        expect_one_state(world);
        cb_world_close(world);
        assert_int_equal(self.held, 0);
    }
    assert_true(failed_sets > 10 && failed_updates > 1);
}

TEST(any_failed_allocation_while_opening_leaks_nothing)
{
    bake_street();
    cb_world *world = NULL;
    for (int call = 0; !world; call++) {
        game self = {.failing_call = call};
        const cb_status status = game_open_world(&self, &world);
        assert_int_equal(status == CB_OK, world != NULL);
        assert_true(status == CB_OK || self.calls > call);
        cb_world_close(world);
        assert_int_equal(self.held, 0);
    }
}

// The navmesh's own bake, but with a chunk that makes no sense wherever the block stands.
static cb_status bake_badly(const cb_unit *unit, cb_output *output, cb_error *error)
{
    CB_TRY(cb_nav_builder.bake(unit, output, error));
    if (unit->tile_x == 1 && unit->part_count == 2) {
        output->chunks.items[0].content.size /= 2;
    }
    return CB_OK;
}

TEST(a_damaged_variant_is_found_by_verify_and_refuses_its_state)
{
    cb_builder bad = cb_nav_builder;
    bad.bake = bake_badly;
    write_scene("scene.json", street);
    probe_build((cb_build_def){.builders = (const cb_builder *[]){&bad, NULL}});
    cb_verdict verdict = {0};
    cb_error error;
    assert_ok(cb_verify("world", &verdict, &error), error);
    assert_int_equal(verdict.problems.count, 1);
    assert_contains(verdict.problems.items[0], "gameplay/1,0");
    cb_strings_free(&verdict.problems);

    cb_world *world = open_world("world");
    assert_int_equal(cb_world_set_state(world, "act", "3", &error), CB_ERR_CORRUPT);
    assert_contains(error.message, "gameplay/1,0");
    assert_int_equal(swapped_by_update(world), 0);
    assert_int_equal(cb_world_unload_zone(world, 1, NULL), CB_OK);
    assert_ok(cb_world_set_state(world, "act", "3", &error), error);
    assert_int_equal(cb_world_load_zone(world, 1, NULL), CB_ERR_CORRUPT);
    assert_ok(cb_world_update(world, &error), error);
    assert_false(zone_is_resident(world, 1));
    expect_one_state(world);
    cb_world_close(world);
}

TEST(states_are_listed_and_wrong_calls_refused)
{
    write_scene("scene.json", street);
    probe_build((cb_build_def){0}); // States need no navmesh.
    cb_world *world = open_world("world");
    cb_state_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_world_set_state(world, "awning", "down", NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    assert_int_equal(cb_world_state_count(world), 2);
    assert_int_equal(cb_world_get_state_info(world, 1, &info), CB_OK);
    assert_string_equal(info.name, "awning");
    assert_string_equal(info.value, "down");
    assert_int_equal(info.value_count, 2);
    assert_string_equal(cb_world_state_value(world, 0, 2), "3");

    assert_null(cb_world_state_value(world, 0, 3));
    assert_null(cb_world_state_value(NULL, 0, 0));
    assert_int_equal(cb_world_get_state_info(world, 2, &info), CB_ERR_ARGUMENT);
    assert_int_equal(cb_world_set_state(world, "act", "4", NULL), CB_NOT_FOUND);
    assert_int_equal(cb_world_set_state(world, "act", NULL, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_world_set_state(NULL, "act", "1", NULL), CB_ERR_ARGUMENT);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(any_order_of_requests_gives_the_last_state_at_the_update),
        scratch_test(only_the_tiles_that_differ_are_read_and_swapped),
        scratch_test(any_failed_allocation_or_read_leaves_one_state_and_can_be_retried),
        scratch_test(any_failed_allocation_while_opening_leaks_nothing),
        scratch_test(a_damaged_variant_is_found_by_verify_and_refuses_its_state),
        scratch_test(states_are_listed_and_wrong_calls_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
