// The streamer on a baked world, through the public API.
#include "base/clock.h"
#include "base/memory.h"
#include "tests/runtime/streamer/town.h"

static const cb_vec3 MIDDLE = {56, 0, 40}, STILL = {0};

// The game's side: its job runs between updates, and a frame takes a tenth of a second.
typedef struct frames {
    double now_s;
    cb_stream_job *job;
    void *data;
} frames;

static double read_clock(void *user)
{
    return ((const frames *)user)->now_s;
}

static void submit(void *user, cb_stream_job *job, void *data)
{
    ((frames *)user)->job = job;
    ((frames *)user)->data = data;
}

static void run_jobs(frames *game)
{
    while (game->job) {
        cb_stream_job *job = game->job;
        game->job = NULL;
        job(game->data);
    }
}

static void run(cb_streamer *streamer, frames *game, int count)
{
    for (int i = 0; i < count; i++) {
        cb_streamer_update(streamer, NULL);
        run_jobs(game);
        game->now_s += 0.1;
    }
}

static cb_streamer_def def_for(frames *game)
{
    return (cb_streamer_def){.struct_size = sizeof(cb_streamer_def),
                             .max_tiles = 9,
                             .read_bytes = 100,
                             .clock = read_clock,
                             .submit = submit,
                             .user = game};
}

static cb_streamer *start(const town *place, cb_streamer_def def)
{
    cb_streamer *streamer;
    cb_error error;
    assert_ok(cb_streamer_create(place->world, &def, &streamer, &error), error);
    assert_int_equal(cb_streamer_set_viewer(streamer, 0, MIDDLE, STILL), CB_OK);
    return streamer;
}

static cb_status stand_on(const cb_world *world, double x, double z)
{
    cb_nav_query *query;
    assert_int_equal(cb_nav_query_create(world, NULL, &query, NULL), CB_OK);
    cb_vec3 point;
    const cb_status status = cb_nav_find_nearest(query, (cb_vec3){x, 0, z}, 1, &point);
    cb_nav_query_destroy(query);
    return status;
}

static bool find_event(cb_streamer *streamer, cb_stream_event_kind kind, cb_stream_event *event)
{
    *event = (cb_stream_event){.struct_size = sizeof *event};
    while (cb_streamer_poll(streamer, event)) {
        if (event->kind == kind) {
            return true;
        }
    }
    return false;
}

TEST(it_takes_over_loaded_zones_and_follows_states_set_either_way)
{
    town_bake("nav");
    town place = {0};
    town_open(&place);
    assert_int_equal(cb_world_load_near(place.world, MIDDLE, INFINITY, NULL), CB_OK);
    frames game = {0};
    cb_streamer *streamer = start(&place, def_for(&game));
    run(streamer, &game, 60);
    assert_int_equal(stand_on(place.world, 56, TOWN_WALL_Z), CB_OK);
    assert_int_equal(stand_on(place.world, 104, 104), CB_NOT_LOADED);

    assert_int_equal(cb_streamer_set_state(streamer, "act", "2", NULL), CB_OK);
    run(streamer, &game, 1);
    assert_int_equal(stand_on(place.world, 56, TOWN_WALL_Z), CB_OK);
    run(streamer, &game, 1);
    assert_int_equal(stand_on(place.world, 56, TOWN_WALL_Z), CB_OFF_MESH);

    // Tiles that were decoded for act 2 wait for the update when the act changes under them.
    cb_streamer_set_viewer(streamer, 0, (cb_vec3){104, 0, 40}, STILL);
    run(streamer, &game, 2);
    assert_int_equal(cb_world_set_state(place.world, "act", "1", NULL), CB_OK);
    run(streamer, &game, 30);
    for (int x = 88; x <= 120; x += TOWN_TILE_M) {
        assert_int_equal(stand_on(place.world, x, TOWN_WALL_Z), CB_OK);
    }
    cb_streamer_destroy(streamer);
    town_close(&place);
}

TEST(each_kind_of_bad_read_is_reported_and_mends)
{
    static const struct {
        town_fault fault;
        cb_status status;
    } cases[] = {{TOWN_MISSING, CB_ERR_CORRUPT},
                 {TOWN_TRUNCATED, CB_ERR_CORRUPT},
                 {TOWN_READ_FAILS, CB_ERR_IO},
                 {TOWN_READ_IS_SHORT, CB_ERR_CORRUPT},
                 {TOWN_BIT_FLIPS, CB_ERR_CORRUPT}};
    town_bake("nav");
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        town place = {0};
        town_open(&place);
        place.fault = cases[i].fault;
        place.faults_left = 1000;
        frames game = {0};
        cb_streamer *streamer = start(&place, def_for(&game));
        run(streamer, &game, 15);
        cb_stream_event event;
        assert_true(find_event(streamer, CB_STREAM_FAILED, &event));
        assert_int_equal(event.status, cases[i].status);
        assert_contains(event.message, ".cbzone (zone gameplay/3,2)");
        assert_int_equal(cb_streamer_check_place(streamer, MIDDLE), cases[i].status);
        place.faults_left = 0;
        run(streamer, &game, 40);
        assert_int_equal(cb_streamer_check_place(streamer, MIDDLE), CB_OK);
        cb_streamer_destroy(streamer);
        town_close(&place);
    }
}

TEST(a_read_that_hangs_holds_up_only_its_own_zone)
{
    town_bake("nav");
    static town place; // A thread would outlive a failed test's stack.
    town_open(&place);
    place.fault = TOWN_HANGS;
    place.faults_left = 1;
    cb_streamer *streamer = start(&place, (cb_streamer_def){.struct_size = sizeof(cb_streamer_def),
                                                            .max_tiles = 9,
                                                            .slow_read_s = 0.01});
    const double deadline_s = cb_clock_seconds() + 60;
    for (cb_streamer_stats stats = {.struct_size = sizeof stats}; stats.resident_tiles < 8;
         town_nap()) {
        assert_true(cb_clock_seconds() < deadline_s);
        assert_int_equal(cb_streamer_update(streamer, NULL), CB_OK);
        cb_streamer_get_stats(streamer, &stats);
    }
    cb_stream_event event;
    assert_true(find_event(streamer, CB_STREAM_SLOW, &event));
    assert_int_equal(cb_streamer_check_place(streamer, MIDDLE), CB_PENDING);
    place.fault = TOWN_SOUND;
    town_settle(streamer);
    assert_int_equal(cb_streamer_check_place(streamer, MIDDLE), CB_OK);
    cb_streamer_destroy(streamer);
    town_close(&place);
}

TEST(any_allocation_may_fail)
{
    town_bake("nav");
    for (int failing = 1, struck = true; struck; failing++) {
        town place = {0};
        town_open(&place);
        frames game = {0};
        const cb_streamer_def def = def_for(&game);
        place.allocations_left = failing;
        cb_streamer *streamer;
        if (cb_streamer_create(place.world, &def, &streamer, NULL) == CB_OK) {
            const cb_vec3 corner = {1, 0, 1};
            cb_streamer_set_viewer(streamer, 0, corner, STILL);
            run(streamer, &game, 15);
            struck = place.allocations_left <= 0;
            place.allocations_left = 0;
            assert_int_equal(cb_streamer_check_place(streamer, corner), CB_OK);
            assert_int_equal(stand_on(place.world, 24, 24), CB_OK);
        }
        cb_streamer_destroy(streamer);
        town_close(&place);
    }
}

TEST(a_job_may_outlive_streamer_and_world)
{
    town_bake("nav");
    town place = {0};
    town_open(&place);
    frames game = {0};
    cb_streamer *streamer = start(&place, def_for(&game));
    assert_int_equal(cb_streamer_update(streamer, NULL), CB_OK);
    game.job(game.data);
    assert_int_equal(place.open_files, 1);
    cb_streamer_destroy(streamer);
    cb_world_close(place.world);
    run_jobs(&game);
    assert_true(place.bytes == 0 && place.open_files == 0);
}

TEST(wrong_calls_are_refused)
{
    town_bake("nav");
    town place = {0};
    town_open(&place);
    cb_streamer *streamer, *second;
    cb_error error;
    const cb_streamer_def bad = {.struct_size = sizeof bad, .margin_m = NAN};
    assert_int_equal(cb_streamer_create(place.world, &bad, &streamer, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "margin_m");
    assert_ok(cb_streamer_create(place.world, NULL, &streamer, &error), error);
    assert_int_equal(cb_streamer_create(place.world, NULL, &second, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_streamer_set_viewer(streamer, CB_MAX_VIEWERS, MIDDLE, STILL),
                     CB_ERR_ARGUMENT);
    assert_int_equal(cb_streamer_set_viewer(streamer, 0, MIDDLE, (cb_vec3){NAN, 0, 0}),
                     CB_ERR_ARGUMENT);
    assert_int_equal(cb_streamer_request(streamer, UINT32_MAX), CB_ERR_ARGUMENT);
    assert_int_equal(cb_streamer_enter_interior(streamer, 0), CB_ERR_ARGUMENT);
    assert_int_equal(
        cb_streamer_set_viewer(streamer, 0, (cb_vec3){1e99, 0, -1e99}, (cb_vec3){1e99, 0, 0}),
        CB_OK);
    assert_ok(cb_streamer_update(streamer, &error), error);
    cb_streamer_destroy(streamer);
    town_close(&place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(it_takes_over_loaded_zones_and_follows_states_set_either_way),
        scratch_test(each_kind_of_bad_read_is_reported_and_mends),
        scratch_test(a_read_that_hangs_holds_up_only_its_own_zone),
        scratch_test(any_allocation_may_fail),
        scratch_test(a_job_may_outlive_streamer_and_world),
        scratch_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
