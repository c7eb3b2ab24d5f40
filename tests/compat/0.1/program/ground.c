// The navmesh, and all that changes it.
#include "tour.h"

KEEPS(cb_follower)
KEEPS(cb_crowd)
KEEPS(cb_streamer)

static const cb_vec3 west = {4, 0, 14}, east = {48, 0, 14};

static cb_status find_length(cb_nav_query *query, cb_vec3 from, cb_vec3 to, double *length_m)
{
    cb_vec3 points[32];
    SIZED(cb_nav_path, path, .capacity = 32, .points = points);
    const cb_status status = cb_nav_find_path(query, from, to, &path);
    *length_m = path.length_m;
    return status;
}

static cb_status walk_paths(tour *t)
{
    cb_nav_query *query;
    TRY(tour_ground_query(t, &query));
    cb_vec3 points[32], point = {0};
    cb_nav_path_link links[4] = {{.name = ""}};
    SIZED(cb_nav_path, path, .capacity = 32, .points = points, .links = links, .link_capacity = 4);
    EXPECT(cb_nav_find_path(query, west, east, &path) == CB_OK && NEAR(path.length_m, 44, 0.1));
    EXPECT(cb_nav_find_path(query, AT(4, 0, 4), AT(14, 0, 4), &path) == CB_OK &&
           NEAR(path.cost, 20, 2.5));
    EXPECT(cb_nav_find_path(query, west, AT(20, 16, 20), &path) == CB_OK && path.link_count == 1 &&
           strcmp(links[0].name, "ladder") == 0);
    EXPECT(cb_nav_can_reach(query, AT(6, 2, 26), west) == CB_OK);
    EXPECT(cb_nav_can_reach(query, west, AT(6, 2, 26)) == CB_UNREACHABLE);
    EXPECT(cb_nav_find_nearest(query, AT(20, 0, 20), 2, &point) == CB_OFF_MESH);
    uint64_t seed = 1;
    EXPECT(cb_nav_find_random_point(query, west, 3, &seed, &point) == CB_OK && NEAR(point.x, 4, 3));
    SIZED(cb_nav_hit, hit, );
    EXPECT(cb_nav_cast_ray(query, AT(4, 0, 20), AT(30, 0, 20), &hit) == CB_OK && hit.blocked &&
           NEAR(hit.point.x, 15.3, 0.7));
    SIZED(cb_nav_route, route, );
    EXPECT(cb_nav_find_route(query, west, east, &route, &path) == CB_OK && route.arrives);
    EXPECT(cb_nav_begin_path(query, west, east) >= 0 &&
           cb_nav_continue_path(query, 100000, &path) == CB_OK);
    EXPECT(cb_nav_set_link_cost(query, "ladder", INFINITY) == CB_OK &&
           cb_nav_can_reach(query, west, AT(20, 16, 20)) == CB_UNREACHABLE);
    return CB_OK;
}

static cb_status change_states(tour *t)
{
    cb_nav_query *query;
    TRY(tour_ground_query(t, &query));
    TRY(tour_set_state(t, "act", "2"));
    cb_nav_cause causes[4] = {{.name = ""}};
    SIZED(cb_nav_why, why, .capacity = 4, .causes = causes);
    const cb_status status = cb_nav_explain(query, west, east, &why, &t->error);
    TRY(status < 0 ? status : CB_OK);
    EXPECT(status == CB_UNREACHABLE && strcmp(causes[0].name, "act") == 0);
    TRY(cb_region_set_open(t->world, "gate", false));
    TRY(tour_set_state(t, "act", "1"));
    EXPECT(cb_nav_can_reach(query, west, east) == CB_UNREACHABLE);

    uint32_t heist;
    TRY(cb_world_find_zone(t->world, "heist", &heist, &t->error));
    TRY(cb_world_load_zone(t->world, heist, &t->error));
    TRY(cb_world_update(t->world, &t->error));
    cb_vec3 point;
    EXPECT(cb_nav_find_nearest(query, AT(46, 0, 26), 1, &point) == CB_OFF_MESH);
    const void *file;
    size_t size;
    EXPECT(cb_world_find_file(t->world, "heist.txt", &file, &size) == CB_OK && size > 4 &&
           memcmp(file, "Open", 4) == 0);
    TRY(cb_world_unload_zone(t->world, heist, &t->error));
    TRY(cb_world_update(t->world, &t->error));
    EXPECT(cb_nav_find_nearest(query, AT(46, 0, 26), 1, &point) == CB_OK);
    return CB_OK;
}

static cb_status cut_and_save(tour *t)
{
    cb_nav_query *query;
    TRY(tour_ground_query(t, &query));
    const SIZED(cb_cutout_def, def, .centre = {32, 1, 14}, .size_m = {2, 2, 8});
    cb_cutout_id id;
    TRY(cb_cutout_add(t->world, &def, &id, &t->error));
    char save[512];
    size_t size;
    TRY(cb_world_save(t->world, save, sizeof save, &size));
    TRY(cb_world_update(t->world, &t->error));
    double length_m;
    EXPECT(find_length(query, west, east, &length_m) == CB_OK && length_m > 44.5);
    TRY(cb_cutout_remove(t->world, id));
    TRY(cb_world_update(t->world, &t->error));
    EXPECT(find_length(query, west, east, &length_m) == CB_OK && length_m < 44.1);
    TRY(cb_world_restore(t->world, save, size, NULL, &t->error));
    TRY(cb_world_update(t->world, &t->error));
    EXPECT(find_length(query, west, east, &length_m) == CB_OK && length_m > 44.5);
    return CB_OK;
}

static cb_status board_raft(tour *t)
{
    cb_nav_query *query;
    TRY(tour_ground_query(t, &query));
    const cb_pose moored = {.position = {54.5, 0, 14}};
    TRY(cb_platform_add(t->world, "raft", &moored, &t->raft, &t->error));
    TRY(cb_platform_set_dock(t->world, t->raft, NULL, true));
    TRY(cb_world_update(t->world, &t->error));
    double length_m;
    EXPECT(find_length(query, west, moored.position, &length_m) == CB_OK &&
           NEAR(length_m, 50.5, 0.5));
    return CB_OK;
}

static cb_status follow(tour *t)
{
    cb_nav_query *query;
    cb_follower *follower;
    cb_crowd *crowd;
    TRY(tour_ground_query(t, &query));
    TRY(cb_follower_create(t->world, NULL, &follower, &t->error));
    keep_cb_follower(t, follower);
    const SIZED(cb_crowd_def, def, .max_movers = 2);
    TRY(cb_crowd_create(t->world, &def, &crowd, &t->error));
    keep_cb_crowd(t, crowd);
    TRY(cb_crowd_add(crowd, 0, NULL, &t->error));
    TRY(cb_follower_set_goal(follower, query, east));
    cb_body body = {.position = {30, 0, 14}, .facing = {1, 0, 0}};
    for (int i = 0; i < 12; i++) {
        SIZED(cb_follower_step, step, );
        TRY(cb_follower_update(follower, query, body.position, &step));
        TRY(cb_crowd_follow(crowd, 0, &step));
        TRY(cb_crowd_begin(crowd, &body, 1, 0.25));
        TRY(cb_crowd_move(crowd, query, 0, 1));
    }
    EXPECT(NEAR(body.position.x, 30 + 3 * 1.4, 0.5));
    return CB_OK;
}

// The streamer's jobs run between its updates, on a clock that they advance.
static struct {
    struct job {
        cb_stream_job *run;
        void *data;
    } waiting[8];
    int count;
    double now_s;
} jobs;

static void submit(void *user, cb_stream_job *run, void *data)
{
    (void)user;
    jobs.waiting[jobs.count++] = (struct job){run, data};
}

static double read_clock(void *user)
{
    (void)user;
    return jobs.now_s;
}

static void run_jobs(void *unused)
{
    (void)unused;
    while (jobs.count > 0) {
        const struct job job = jobs.waiting[--jobs.count];
        job.run(job.data);
    }
    jobs.now_s += 0.25;
}

static cb_status settle(tour *t, cb_streamer *streamer)
{
    for (int frame = 0; frame < 16; frame++) {
        TRY(cb_streamer_update(streamer, &t->error));
        run_jobs(NULL);
        SIZED(cb_stream_event, event, );
        while (cb_streamer_poll(streamer, &event)) {
            if (event.kind == CB_STREAM_FAILED) {
                strncpy(t->error.message, event.message, sizeof t->error.message - 1);
                return event.status;
            }
        }
    }
    return CB_OK;
}

static cb_status stream(tour *t)
{
    cb_nav_query *query;
    cb_streamer *streamer;
    TRY(tour_ground_query(t, &query));
    const SIZED(cb_streamer_def, def, .clock = read_clock, .submit = submit);
    t->objects[t->object_count++] = (struct tour_object){NULL, run_jobs};
    TRY(cb_streamer_create(t->world, &def, &streamer, &t->error));
    keep_cb_streamer(t, streamer);
    TRY(cb_streamer_set_viewer(streamer, 0, AT(5000, 0, 0), AT(0, 0, 0)));
    TRY(settle(t, streamer));
    EXPECT(cb_nav_can_reach(query, west, east) == CB_NOT_LOADED);
    TRY(cb_streamer_set_viewer(streamer, 0, west, AT(0, 0, 0)));
    TRY(cb_streamer_set_state(streamer, "act", "2", &t->error));
    TRY(settle(t, streamer));
    EXPECT(cb_streamer_check_place(streamer, west) == CB_OK);
    EXPECT(cb_nav_can_reach(query, west, east) == CB_UNREACHABLE);
    return CB_OK;
}

const tour_leg tour_ground[] = {{"paths", walk_paths},
                                {"states", change_states},
                                {"cut-outs", cut_and_save},
                                {"platforms", board_raft},
                                {"following", follow},
                                {"streaming", stream},
                                {NULL, NULL}};
