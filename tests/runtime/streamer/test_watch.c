// A streamer under a world that is built again, with its jobs run between frames.
#include "citybake/streamer.h"
#include "tests/runtime/republish.h"

#include <stdio.h>

#define KEYS "'agents': {'person': {}}, 'states': {'act': ['1', '2']},"
#define PILLAR(x, more) "{'type': 'box', 'size': [2, 5, 4], 'position': [" #x ", 2.5, 8]" more "},"
#define CRATE PILLAR(36, ", 'when': {'act': ['2']}")
#define ISLET(x) "{'type': 'box', 'size': [8, 1, 8], 'position': [" #x ", -0.5, 8]},"

typedef struct session {
    game game;
    cb_world *world;
    cb_streamer *streamer;
    cb_nav_query *walker;
    double now_s;
    cb_stream_job *job;
    void *job_data;
    int events[CB_STREAM_REFUSED + 1];
    cb_error message;
} session;

static double read_clock(void *user)
{
    return ((session *)user)->now_s;
}

static void submit(void *user, cb_stream_job *job, void *data)
{
    session *s = user;
    assert_null(s->job);
    s->job = job;
    s->job_data = data;
}

static void run_job(session *s)
{
    cb_stream_job *job = s->job;
    s->job = NULL;
    if (job) {
        job(s->job_data);
    }
}

// A frame takes 10 ms, and has time for one job.
static void play(session *s, int frames)
{
    for (int i = 0; i < frames; i++) {
        s->now_s += 0.01;
        assert_int_equal(cb_streamer_update(s->streamer, NULL), CB_OK);
        cb_stream_event event = {.struct_size = sizeof event};
        while (cb_streamer_poll(s->streamer, &event)) {
            s->events[event.kind]++;
            if (*event.message) {
                snprintf(s->message.message, sizeof s->message.message, "%s", event.message);
            }
        }
        run_job(s);
    }
}

static void stand_at(session *s, double x)
{
    assert_int_equal(cb_streamer_set_viewer(s->streamer, 0, (cb_vec3){x, 0, 8}, (cb_vec3){0}),
                     CB_OK);
}

static void open_session(session *s)
{
    *s = (session){.game.failing_call = -1};
    s->world = republished_open(&s->game);
    const cb_streamer_def def = {sizeof def, .clock = read_clock, .submit = submit, .user = s};
    assert_int_equal(cb_streamer_create(s->world, &def, &s->streamer, NULL), CB_OK);
    assert_int_equal(cb_nav_query_create(s->world, NULL, &s->walker, NULL), CB_OK);
    stand_at(s, 24);
    play(s, 60);
}

static void start(session *s, const char *objects)
{
    republish("nav", KEYS, objects);
    open_session(s);
}

static void stop(session *s)
{
    assert_int_equal(s->events[CB_STREAM_FAILED], 0);
    cb_streamer_destroy(s->streamer);
    run_job(s);
    cb_nav_query_destroy(s->walker);
    cb_world_close(s->world);
    assert_int_equal(s->game.held, 0);
}

static void begin_act_two(cb_world *world)
{
    assert_int_equal(cb_world_set_state(world, "act", "2", NULL), CB_OK);
}

TEST(it_picks_up_an_edit_and_a_new_tile_with_a_state_on_its_way)
{
    session s;
    start(&s, THREE_SLABS CRATE);
    assert_int_equal(cb_world_reload(s.world, NULL), CB_ERR_ARGUMENT);
    republish("nav", KEYS, ISLET(-8) THREE_SLABS CRATE PILLAR(24, ""));
    s.now_s += 1;
    assert_int_equal(cb_streamer_set_state(s.streamer, "act", "2", NULL), CB_OK);
    play(&s, 60);
    assert_int_equal(s.events[CB_STREAM_RELOADED], 1);
    assert_int_equal(s.events[CB_STREAM_STATES], 1);
    assert_int_equal(s.events[CB_STREAM_LEFT], 0);
    assert_int_equal(cb_streamer_check_place(s.streamer, (cb_vec3){8, 0, 8}), CB_OK);
    assert_near(republished_survey(s.walker, NULL), republished_truth(false, begin_act_two), 0);
    stop(&s);
}

#define HEIST                                                                                      \
    KEYS "'settings': {'tile_size': 16, 'disk': 'ssd'}, 'zones': {'heist': {'kind': 'mission'}},"  \
         "'files': [{'file': 'heist.lua', 'zone': 'heist'}],"

TEST(a_mission_stays_loaded_under_a_new_number_with_its_new_file)
{
    session s;
    write_text("heist.lua", "old");
    republish(NULL, HEIST, THREE_SLABS PILLAR(24, ", 'zone': 'heist'"));
    open_session(&s);
    uint32_t was, is;
    assert_int_equal(cb_world_find_zone(s.world, "heist", &was, NULL), CB_OK);
    assert_int_equal(cb_streamer_request(s.streamer, was), CB_OK);
    play(&s, 60);
    write_text("heist.lua", "new");
    republish(NULL, HEIST, ISLET(2008) THREE_SLABS PILLAR(36, ", 'zone': 'heist'"));
    play(&s, 120);
    assert_int_equal(cb_world_find_zone(s.world, "heist", &is, NULL), CB_OK);
    assert_int_not_equal(is, was);
    assert_int_equal(cb_streamer_check_zone(s.streamer, is), CB_OK);
    const void *script;
    size_t size;
    assert_int_equal(cb_world_find_file(s.world, "heist.lua", &script, &size), CB_OK);
    assert_memory_equal(script, "new", 3);
    cb_collision_hit hit = {.struct_size = sizeof hit};
    assert_int_equal(cb_collision_cast_ray(s.world, (cb_vec3){2, 1, 8}, (cb_vec3){46, 1, 8}, &hit),
                     CB_OK);
    assert_near(hit.point.x, 35, 0.01);
    assert_int_equal(cb_streamer_release(s.streamer, is), CB_OK);
    play(&s, 60);
    assert_int_equal(cb_streamer_check_zone(s.streamer, is), CB_NOT_LOADED);
    stop(&s);
}

TEST(a_zone_that_has_vanished_makes_it_look_at_once)
{
    session s;
    start(&s, THREE_SLABS ISLET(2008));
    s.now_s += 1;
    play(&s, 1);
    republish("nav", KEYS, THREE_SLABS ISLET(2009));
    stand_at(&s, 2008);
    play(&s, 30);
    assert_int_equal(s.events[CB_STREAM_RELOADED], 1);
    assert_int_equal(cb_streamer_check_place(s.streamer, (cb_vec3){2008, 0, 8}), CB_OK);
    stop(&s);
}

TEST(a_refusal_is_told_once_and_tried_again)
{
    session s;
    start(&s, THREE_SLABS);
    const double before = republished_survey(s.walker, NULL);
    republish("nav", "'agents': {'dog': {}},", THREE_SLABS);
    play(&s, 500);
    assert_int_equal(s.events[CB_STREAM_REFUSED], 1);
    assert_contains(s.message.message, "agent \"person\"");
    assert_near(republished_survey(s.walker, NULL), before, 0);
    cb_nav_query_destroy(s.walker);
    s.walker = NULL;
    play(&s, 500);
    assert_int_equal(s.events[CB_STREAM_RELOADED], 1);
    stop(&s);
}

TEST(a_failure_at_any_call_of_a_reload_only_delays_it)
{
    session s;
    start(&s, THREE_SLABS);
    for (int call = 0, reached = 1; reached; call += 3) {
        republish("nav", KEYS, call % 2 ? THREE_SLABS : THREE_SLABS PILLAR(24, ""));
        s.game.failing_call = s.game.calls + call;
        s.now_s += 1;
        (void)cb_streamer_update(s.streamer, NULL);
        reached = s.game.calls > s.game.failing_call;
        s.game.failing_call = -1;
        s.now_s += 20;
        play(&s, 10);
        assert_int_equal(s.events[CB_STREAM_RELOADED], call / 3 + 1);
        assert_near(republished_survey(s.walker, NULL), republished_truth(false, NULL), 0);
    }
    stop(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(it_picks_up_an_edit_and_a_new_tile_with_a_state_on_its_way),
        scratch_test(a_mission_stays_loaded_under_a_new_number_with_its_new_file),
        scratch_test(a_zone_that_has_vanished_makes_it_look_at_once),
        scratch_test(a_refusal_is_told_once_and_tried_again),
        scratch_test(a_failure_at_any_call_of_a_reload_only_delays_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
