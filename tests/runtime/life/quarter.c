#include "tests/runtime/life/quarter.h"

#include <pthread.h>

#include <stdio.h>

#define BLOCK(x, z) "{'type':'box','size':[32,12,32],'position':[" #x ",6," #z "]},"
#define BLOCKS(z) BLOCK(-48, z) BLOCK(0, z) BLOCK(48, z)
#define ROAD(from, to) "{'type':'road','points':[" from "," to "],'sidewalks':4,'signals':true},"
#define ROADS(n) ROAD("[-62,0," #n "]", "[62,0," #n "]") ROAD("[" #n ",0,-62]", "[" #n ",0,62]")

static const char scene[] =
    "{'version':1,'settings':{'tile_size':32},'states':{'act':['1','2'],'time':['day','night']},"
    "'objects':[%s{'type':'box','size':[128,1,128],'position':[0,-0.5,0]}," BLOCKS(-48) BLOCKS(0)
        BLOCKS(48) ROADS(-24)
            ROADS(24) "{'type':'box','size':[8,3,5],'position':[0,1.5,18.5],'when':{'act':['2']}},"
                      "{'type':'region','name':'gate','size':[4,4,6],'position':[0,1,-18.5]},"
                      "{'type':'district','name':'west','size':[64,8,128],'position':[-32,0,0]},"
                      "{'type':'spawn_volume','density':2,'when':{'time':['day']}},"
                      "{'type':'spawn_volume','density':4,'districts':['west'],"
                      "'when':{'time':['day']}}]}";

void quarter_bake(const char *more_objects)
{
    char text[sizeof scene + 512];
    snprintf(text, sizeof text, scene, more_objects);
    write_scene("scene.json", text);
    bake_products("scene.json", "world", "walks,lanes,collision");
}

int quarter_setup(void **state)
{
    const int result = scratch_enter(state);
    quarter_bake("");
    return result;
}

quarter *quarter_open(cb_pedestrians_def def)
{
    quarter *q = calloc(1, sizeof *q);
    assert_that(q, "out of memory");
    cb_error error;
    q->game.failing_call = -1;
    assert_int_equal(game_open_world_with(&q->game, CB_WORLD_RELOADABLE, &q->world), CB_OK);
    assert_ok(cb_world_load_near(q->world, (cb_vec3){0}, INFINITY, &error), error);
    assert_ok(cb_world_update(q->world, &error), error);
    assert_ok(cb_nav_query_create(q->world, NULL, &q->query, &error), error);
    def.struct_size = sizeof def;
    def.max_people = def.max_people ? def.max_people : QUARTER_PEOPLE;
    assert_ok(cb_pedestrians_create(q->world, &def, &q->people, &error), error);
    q->all.struct_size = sizeof q->all;
    q->tick = (cb_tick){.struct_size = sizeof q->tick, .dt_s = 0.1, .player.position = {0, 40, 0}};
    q->is_cut = true;
    return q;
}

void quarter_close(quarter *q)
{
    cb_pedestrians_destroy(q->people);
    cb_nav_query_destroy(q->query);
    cb_world_close(q->world);
    assert_int_equal(q->game.held, 0);
    free(q);
}

// The nine blocks, and then the kiosk.
static cb_box solid(int index)
{
    const int column = index % 3 - 1, row = index / 3 - 1;
    const double x = 48.0 * column, z = 48.0 * row;
    return index < 9 ? (cb_box){{x - 16, -1, z - 16}, {x + 16, 12, z + 16}}
                     : (cb_box){{-4, -1, 16}, {4, 3, 21}};
}

static bool meets(cb_box box, cb_vec3 from, cb_vec3 to)
{
    const double low[] = {box.min.x - from.x, box.min.y - from.y, box.min.z - from.z};
    const double high[] = {box.max.x - from.x, box.max.y - from.y, box.max.z - from.z};
    const double way[] = {to.x - from.x, to.y - from.y, to.z - from.z};
    double enter = 0, leave = 1;
    for (int i = 0; i < 3; i++) {
        const double a = low[i] / (way[i] + 1e-12), b = high[i] / (way[i] + 1e-12);
        enter = fmax(enter, fmin(a, b));
        leave = fmin(leave, fmax(a, b));
    }
    return enter <= leave;
}

// The camera is level, and has the default lens.
static bool is_in_view(const quarter *q, cb_vec3 feet)
{
    const cb_vec3 chest = cb_add(feet, (cb_vec3){0, 1.2, 0}), sight = cb_sub(chest, q->tick.eye);
    const double half_height = cb_dot(sight, q->tick.forward) * tan(CB_PI / 6);
    bool is_seen = fabs(sight.y) < half_height &&
                   fabs(cb_cross(sight, q->tick.forward).y) < half_height * 16 / 9;
    for (int i = 0; i < 9 + q->has_kiosk; i++) {
        is_seen = is_seen && !meets(solid(i), q->tick.eye, chest);
    }
    return is_seen;
}

static void check_footing(const quarter *q, const cb_body *body)
{
    const cb_vec3 at = body->position;
    for (int i = 0; i < 9 + q->has_kiosk; i++) {
        assert_that(cb_box_distance(solid(i), at) > 0.2, "(%g, %g) is in a solid", at.x, at.z);
    }
    assert_near(cb_length(body->facing), 1, 1e-6);
    cb_vec3 ground;
    const cb_status status = cb_nav_find_nearest(q->query, at, 0.3, &ground);
    assert_that(q->is_lenient || status == CB_NOT_LOADED ||
                    (status == CB_OK && hypot(ground.x - at.x, ground.z - at.z) < 0.03),
                "(%g, %g) is off the mesh at %g s", at.x, at.z, q->time_s);
}

static void check_person(quarter *q, uint32_t i)
{
    const bool is_there = i < q->all.count && q->all.levels[i] != CB_PEDESTRIAN_ABSENT;
    const cb_pedestrian_id id = is_there ? q->all.ids[i] : 0;
    if (q->ids[i] && q->ids[i] != id) {
        assert_that(q->is_cut || !is_in_view(q, q->places[i]), "one vanished in view");
        q->departures++;
    }
    if (is_there) {
        const cb_vec3 at = q->all.bodies[i].position;
        if (id != q->ids[i]) {
            assert_that(q->is_cut || !is_in_view(q, at), "one appeared in view");
            q->arrivals++;
        } else {
            assert_that(q->is_cut || cb_distance(at, q->places[i]) < 6.5 * q->tick.dt_s + 0.3,
                        "one jumped to (%g, %g)", at.x, at.z);
        }
        if (q->all.levels[i] != CB_PEDESTRIAN_PROMOTED) {
            check_footing(q, &q->all.bodies[i]);
        }
        q->places[i] = at;
    }
    q->ids[i] = id;
}

enum { THREADS = 3 };

typedef struct worker {
    const quarter *q;
    uint32_t index, count;
    bool was_refused;
} worker;

// From the last batch to the first. The few people who fill none are left to the end of the tick.
static void *move_batches(void *data)
{
    worker *w = data;
    const uint32_t batch = w->q->batch;
    for (uint32_t i = 1 + w->index; i <= w->count / batch; i += THREADS) {
        w->was_refused |= cb_pedestrians_move(w->q->people, w->count - i * batch, batch) != CB_OK;
    }
    return NULL;
}

static void tick(quarter *q)
{
    cb_error error;
    uint32_t count;
    if (q->batch == 0) {
        assert_ok(cb_pedestrians_tick(q->people, &q->tick, &error), error);
        return;
    }
    assert_ok(cb_pedestrians_begin(q->people, &q->tick, &count, &error), error);
    pthread_t threads[THREADS];
    worker workers[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){q, i, count, false};
        assert_int_equal(pthread_create(&threads[i], NULL, move_batches, &workers[i]), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_false(workers[i].was_refused);
    }
    assert_int_equal(cb_pedestrians_end(q->people), CB_OK);
}

void quarter_run(quarter *q, double seconds)
{
    for (long n = lround(seconds / q->tick.dt_s); n > 0; n--) {
        cb_error error;
        assert_ok(cb_world_update(q->world, &error), error);
        const int calls = q->game.calls;
        tick(q);
        assert_int_equal(q->game.calls, calls);
        q->time_s += q->tick.dt_s;
        assert_int_equal(cb_pedestrians_get_arrays(q->people, &q->all), CB_OK);
        for (uint32_t i = 0; i < QUARTER_PEOPLE; i++) {
            check_person(q, i);
        }
        for (cb_event e = {.struct_size = sizeof e}; cb_pedestrians_poll(q->people, &e);) {
            assert_int_not_equal(e.kind, CB_EVENT_LOST);
            q->events[e.kind]++;
            q->last[e.kind] = e;
        }
        q->is_cut = false;
    }
}

int quarter_count(const quarter *q, cb_vec3 centre, double radius_m)
{
    int count = 0;
    for (uint32_t i = 0; i < q->all.count; i++) {
        count += q->ids[i] && cb_distance(q->places[i], centre) <= radius_m;
    }
    return count;
}
