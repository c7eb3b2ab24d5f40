// Movement, states, faults and queries at once, on real threads. The `thread` preset runs it under
// ThreadSanitizer. CITYBAKE_SOAK_SEED and CITYBAKE_SOAK_FRAMES choose another run.
#include "base/clock.h"
#include "base/random.h"
#include "base/thread.h"
#include "tests/runtime/streamer/town.h"

#include <omp.h>

enum { ASKERS = 2, WORKERS = 3, MAX_TILES = 20, BUDGET_BYTES = 400000 };

typedef struct soak {
    town place;
    cb_monitor monitor; // Guards the rest.
    bool stopping, may_query;
    int querying;
    cb_vec3 position;
    int answers, wrong_answers;
    struct waiting_job {
        cb_stream_job *job;
        void *data;
    } jobs[2];
    int job_count;
} soak;

typedef struct asker {
    soak *run;
    cb_nav_query *query;
    uint64_t seed;
    cb_thread thread;
} asker;

static uint64_t setting(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

// The wall is there in act 2 and only then, whichever of its tiles are resident.
static cb_status ask(asker *self, cb_vec3 near, bool *right)
{
    cb_state_info act = {.struct_size = sizeof act};
    cb_world_get_state_info(self->run->place.world, 0, &act);
    const double along = near.x + cb_random_between(&self->seed, -20, 20);
    const double x = CB_CLAMP(along, 5, TOWN_SIDE_M - 5);
    cb_vec3 point;
    const cb_status status =
        cb_nav_find_nearest(self->query, (cb_vec3){x, 0, TOWN_WALL_Z}, 1, &point);
    *right = status == CB_NOT_LOADED || status == (*act.value == '2' ? CB_OFF_MESH : CB_OK);
    cb_vec3 corners[64];
    cb_nav_path path = {.struct_size = sizeof path, .points = corners, .capacity = 64};
    const cb_status way = cb_nav_find_path(self->query, (cb_vec3){x, 0, TOWN_WALL_Z - 10},
                                           (cb_vec3){x, 0, TOWN_WALL_Z + 10}, &path);
    *right &= way == CB_NOT_LOADED || way == (*act.value == '2' ? CB_UNREACHABLE : CB_OK);
    cb_collision_hit hit = {.struct_size = sizeof hit};
    const cb_status cast =
        cb_collision_cast_sphere(self->run->place.world, (cb_vec3){x, 2, TOWN_WALL_Z - 10},
                                 (cb_vec3){x, 2, TOWN_WALL_Z + 10}, 0.5, &hit);
    *right &= cast == CB_OK ? hit.blocked == (*act.value == '2') : cast == CB_NOT_LOADED;
    return status;
}

static void keep_asking(void *data)
{
    asker *self = data;
    soak *run = self->run;
    cb_monitor_lock(&run->monitor);
    while (!run->stopping) {
        if (!run->may_query) {
            cb_monitor_wait(&run->monitor);
            continue;
        }
        run->querying++;
        const cb_vec3 near = run->position;
        cb_monitor_unlock(&run->monitor);
        bool right;
        const cb_status status = ask(self, near, &right);
        town_nap();
        cb_monitor_lock(&run->monitor);
        run->answers += status != CB_NOT_LOADED;
        run->wrong_answers += !right;
        run->querying--;
        cb_monitor_wake_all(&run->monitor);
    }
    cb_monitor_unlock(&run->monitor);
}

static void allow_queries(soak *run, bool allowed, cb_vec3 position)
{
    cb_monitor_lock(&run->monitor);
    run->may_query = allowed;
    run->position = position;
    cb_monitor_wake_all(&run->monitor);
    while (!allowed && run->querying > 0) {
        cb_monitor_wait(&run->monitor);
    }
    cb_monitor_unlock(&run->monitor);
}

static void submit(void *user, cb_stream_job *job, void *data)
{
    soak *run = user;
    cb_monitor_lock(&run->monitor);
    run->jobs[run->job_count++] = (struct waiting_job){job, data};
    cb_monitor_wake_all(&run->monitor);
    cb_monitor_unlock(&run->monitor);
}

static void keep_working(void *data)
{
    soak *run = data;
    cb_monitor_lock(&run->monitor);
    while (!run->stopping || run->job_count > 0) {
        if (run->job_count == 0) {
            cb_monitor_wait(&run->monitor);
            continue;
        }
        const struct waiting_job next = run->jobs[--run->job_count];
        cb_monitor_unlock(&run->monitor);
        next.job(next.data);
        cb_monitor_lock(&run->monitor);
    }
    cb_monitor_unlock(&run->monitor);
}

static cb_vec3 anywhere(uint64_t *seed)
{
    const double x = cb_random_between(seed, 0, TOWN_SIDE_M);
    return (cb_vec3){x, 0, cb_random_between(seed, 0, TOWN_SIDE_M)};
}

static void upset(soak *run, cb_streamer *streamer, uint64_t *seed, cb_vec3 *position)
{
    const char *act = cb_random_below(seed, 2) ? "2" : "1";
    switch (cb_random_below(seed, 80)) {
    case 0:
    case 1:
        assert_int_equal(cb_streamer_set_state(streamer, "act", act, NULL), CB_OK);
        break;
    case 2:
        cb_world_set_state(run->place.world, "act", act, NULL); // A fault may strike it too.
        break;
    case 3:
    case 4:
        run->place.fault = (int)cb_random_below(seed, TOWN_HANGS);
        run->place.faults_left = (int)cb_random_below(seed, 8);
        break;
    case 5:
        *position = anywhere(seed);
        break;
    case 6:
        cb_streamer_set_viewer(streamer, 1, anywhere(seed), (cb_vec3){0});
        break;
    case 7:
        cb_streamer_remove_viewer(streamer, 1);
        break;
    default:
        break;
    }
}

static void play(soak *run, cb_streamer *streamer, uint64_t seed)
{
    cb_vec3 position = anywhere(&seed), goal = position;
    for (uint64_t frame = setting("CITYBAKE_SOAK_FRAMES", 1000); frame > 0; frame--) {
        allow_queries(run, true, position);
        upset(run, streamer, &seed, &position);
        goal = frame % 50 == 0 ? anywhere(&seed) : goal;
        const cb_vec3 velocity = {goal.x - position.x, 0, goal.z - position.z};
        position = (cb_vec3){position.x + velocity.x / 30, 0, position.z + velocity.z / 30};
        cb_streamer_set_viewer(streamer, 0, position, velocity);
        cb_stream_event event = {.struct_size = sizeof event};
        while (cb_streamer_poll(streamer, &event)) {
            assert_true((event.status == CB_OK) == (*event.message == '\0'));
        }
        cb_streamer_check_place(streamer, position);
        town_nap();
        allow_queries(run, false, position);
        cb_error error;
        assert_ok(cb_streamer_update(streamer, &error), error);
        cb_streamer_stats stats = {.struct_size = sizeof stats};
        cb_streamer_get_stats(streamer, &stats);
        assert_true(stats.resident_tiles <= MAX_TILES && stats.used_bytes <= BUDGET_BYTES);
    }
}

static void drain(soak *run, cb_streamer *streamer)
{
    run->place.faults_left = 0;
    assert_int_equal(cb_streamer_set_state(streamer, "act", "1", NULL), CB_OK);
    cb_streamer_remove_viewer(streamer, 0);
    cb_streamer_remove_viewer(streamer, 1);
    const double deadline_s = cb_clock_seconds() + 60;
    cb_streamer_stats stats = {.struct_size = sizeof stats};
    do {
        assert_true(cb_clock_seconds() < deadline_s);
        town_settle(streamer);
        cb_streamer_get_stats(streamer, &stats);
    } while (stats.used_bytes > 0);
    assert_true(stats.arrivals > 0 && stats.departures == stats.arrivals);
}

static void soak_on(soak *run, bool games_jobs)
{
    omp_set_num_threads(1); // ThreadSanitizer cannot see OpenMP's own locks.
    town_bake("nav,collision,art");
    town_open(&run->place);
    assert_true(cb_monitor_create(&run->monitor));
    const uint64_t seed = setting("CITYBAKE_SOAK_SEED", 1) * 2 + games_jobs;
    static asker askers[ASKERS];
    static cb_thread workers[WORKERS];
    for (int i = 0; i < ASKERS; i++) {
        askers[i] = (asker){.run = run, .seed = seed + (uint64_t)i};
        assert_int_equal(cb_nav_query_create(run->place.world, NULL, &askers[i].query, NULL),
                         CB_OK);
        assert_true(cb_thread_start(&askers[i].thread, keep_asking, &askers[i]));
    }
    for (int i = 0; i < WORKERS; i++) {
        assert_true(cb_thread_start(&workers[i], keep_working, run));
    }
    // Reads are small and soon count as slow, so that loads overlap and both lanes work.
    const cb_streamer_def def = {.struct_size = sizeof def,
                                 .max_tiles = MAX_TILES,
                                 .budget_bytes = BUDGET_BYTES,
                                 .look_ahead_s = 0.5,
                                 .retry_delay_s = 0.0005,
                                 .slow_read_s = 0.00005,
                                 .max_attempts = 2,
                                 .read_bytes = 128,
                                 .submit = games_jobs ? submit : NULL,
                                 .user = run};
    cb_streamer *streamer;
    assert_int_equal(cb_streamer_create(run->place.world, &def, &streamer, NULL), CB_OK);
    const long long start_bytes = run->place.bytes;
    run->place.peak_bytes = start_bytes;

    play(run, streamer, seed);
    drain(run, streamer);
    assert_int_equal(run->place.bytes, start_bytes);
    assert_true(run->place.peak_bytes - start_bytes <= BUDGET_BYTES);

    // It is destroyed with loads in flight.
    cb_streamer_set_viewer(streamer, 0, (cb_vec3){64, 0, 64}, (cb_vec3){0});
    assert_int_equal(cb_streamer_update(streamer, NULL), CB_OK);
    town_nap();
    cb_streamer_destroy(streamer);
    cb_monitor_lock(&run->monitor);
    run->stopping = true;
    cb_monitor_wake_all(&run->monitor);
    cb_monitor_unlock(&run->monitor);
    for (int i = 0; i < ASKERS; i++) {
        cb_thread_join(&askers[i].thread);
        cb_nav_query_destroy(askers[i].query);
    }
    for (int i = 0; i < WORKERS; i++) {
        cb_thread_join(&workers[i]);
    }
    cb_monitor_destroy(&run->monitor);
    town_close(&run->place);
    assert_true(run->answers > 0);
    assert_int_equal(run->wrong_answers, 0);
}

TEST(on_the_streamers_threads)
{
    static soak run;
    soak_on(&run, false);
}

TEST(on_the_games_jobs)
{
    static soak run;
    soak_on(&run, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(on_the_streamers_threads),
        scratch_test(on_the_games_jobs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
