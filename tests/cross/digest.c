// Prints hashes of the runtime's answers, which must be the same on every platform: of seeded
// queries in a world, and of each scenario as `citybake simulate` plays it.
//
// usage: cross_digest WORLD SCENARIO...
#include "base/hash.h"
#include "base/random.h"
#include "citybake/citybake.h"
#include "inspect/simulate/game.h"

#include <inttypes.h>
#include <stdio.h>

enum { QUERIES = 300, MAX_POINTS = 4096, MAX_LEGS = 64 };

typedef struct survey {
    cb_world *world;
    cb_nav_query *ground;
    cb_air_query *air;
    cb_trip_query *trips;
    cb_box bounds;
    uint64_t seed, hash;
    cb_vec3 points[MAX_POINTS];
} survey;

static void add(survey *s, const void *data, size_t size)
{
    s->hash = cb_scramble(s->hash) ^ cb_hash64(data, size);
}

// Adds the status, and returns whether an answer came with it.
static bool answered(survey *s, cb_status status)
{
    add(s, &status, sizeof status);
    return status == CB_OK;
}

static cb_vec3 any_point(survey *s, double highest_m)
{
    cb_vec3 point;
    point.x = cb_random_between(&s->seed, s->bounds.min.x, s->bounds.max.x);
    point.y = cb_random_between(&s->seed, 0, highest_m);
    point.z = cb_random_between(&s->seed, s->bounds.min.z, s->bounds.max.z);
    return point;
}

static bool ask_nearest(survey *s, cb_vec3 *point)
{
    *point = any_point(s, 3);
    const bool found = answered(s, cb_nav_find_nearest(s->ground, *point, 20, point));
    add(s, point, sizeof *point);
    return found;
}

static bool ask_ground(survey *s)
{
    cb_vec3 from, to;
    if (!ask_nearest(s, &from) ||
        !answered(s, cb_nav_find_random_point(s->ground, from, 200, &s->seed, &to))) {
        return false;
    }
    cb_nav_hit hit = {.struct_size = sizeof hit};
    if (answered(s, cb_nav_cast_ray(s->ground, from, to, &hit))) {
        add(s, &hit.point, sizeof hit.point);
    }
    cb_nav_path path = {.struct_size = sizeof path, .capacity = MAX_POINTS, .points = s->points};
    if (!answered(s, cb_nav_find_path(s->ground, from, to, &path))) {
        return false;
    }
    add(s, path.points, path.count * sizeof *path.points);
    add(s, &path.cost, sizeof path.cost);
    return true;
}

static bool ask_trip(survey *s)
{
    cb_trip_request request = {.struct_size = sizeof request};
    request.from = any_point(s, 60);
    request.to = any_point(s, 60);
    cb_trip_leg legs[MAX_LEGS];
    cb_trip trip = {.struct_size = sizeof trip,
                    .capacity = MAX_POINTS,
                    .leg_capacity = MAX_LEGS,
                    .points = s->points,
                    .legs = legs};
    if (!answered(s, cb_trip_find_path(s->trips, &request, &trip))) {
        return false;
    }
    add(s, trip.points, trip.count * sizeof *trip.points);
    add(s, &trip.cost, sizeof trip.cost);
    return true;
}

static bool add_hit(survey *s, cb_status status, const cb_collision_hit *hit)
{
    if (!answered(s, status) || !hit->blocked) {
        return false;
    }
    const cb_vec3 facts[] = {hit->position, hit->point, hit->normal};
    add(s, facts, sizeof facts);
    return true;
}

static bool ask_casts(survey *s)
{
    const cb_vec3 from = any_point(s, 60);
    const cb_vec3 to = any_point(s, 1);
    cb_air_hit voxel = {.struct_size = sizeof voxel};
    if (answered(s, cb_air_cast_sphere(s->air, from, to, 0.7, &voxel))) {
        add(s, &voxel.point, sizeof voxel.point);
    }
    const cb_vec3 half_m = {0.3, 0.9, 0.5};
    const double turn[4] = {0.1, 0.7, 0.1, 0.7};
    cb_collision_hit hit = {.struct_size = sizeof hit};
    add_hit(s, cb_collision_cast_ray(s->world, from, to, &hit), &hit);
    add_hit(s, cb_collision_cast_sphere(s->world, from, to, 0.4, &hit), &hit);
    return add_hit(s, cb_collision_cast_box(s->world, from, to, half_m, turn, &hit), &hit);
}

static bool ask_light(survey *s)
{
    cb_light_cube cube;
    if (!answered(s, cb_light_sample(s->world, any_point(s, 30), NULL, &cube))) {
        return false;
    }
    add(s, &cube, sizeof cube);
    return true;
}

static cb_status print_answers(survey *s, cb_error *error)
{
    static const struct {
        const char *name;
        bool (*ask)(survey *s);
    } kinds[] = {
        {"ground", ask_ground}, {"trips", ask_trip}, {"casts", ask_casts}, {"light", ask_light}};
    for (size_t k = 0; k < CB_COUNT_OF(kinds); k++) {
        s->seed = s->hash = 1;
        int answers = 0;
        for (int i = 0; i < QUERIES; i++) {
            answers += kinds[k].ask(s);
        }
        if (answers == 0) {
            return CB_FAIL(error, CB_ERR_INPUT, "%s: no query had an answer", kinds[k].name);
        }
        printf("%016" PRIx64 " %s, %d answers\n", s->hash, kinds[k].name, answers);
    }
    return CB_OK;
}

static cb_status open_survey(const char *folder, survey *s, cb_error *error)
{
    const cb_world_def world = {.struct_size = sizeof world, .path = folder};
    const cb_nav_query_def ground = {.struct_size = sizeof ground, .flags = CB_NAV_FOLLOW_GROUND};
    const cb_air_query_def air = {.struct_size = sizeof air};
    const cb_trip_query_def trips = {.struct_size = sizeof trips, .agent = "diver"};
    CB_TRY(cb_world_open(&world, &s->world, error));
    CB_TRY(cb_world_load_near(s->world, (cb_vec3){0}, INFINITY, error));
    CB_TRY(cb_world_update(s->world, error));
    CB_TRY(cb_nav_query_create(s->world, &ground, &s->ground, error));
    CB_TRY(cb_air_query_create(s->world, &air, &s->air, error));
    CB_TRY(cb_trip_query_create(s->world, &trips, &s->trips, error));
    cb_air_info info = {.struct_size = sizeof info};
    cb_air_query_get_info(s->air, &info);
    s->bounds = (cb_box){info.min, info.max};
    return CB_OK;
}

static cb_status digest_queries(const char *folder, cb_error *error)
{
    survey s = {0};
    cb_status status = open_survey(folder, &s, error);
    status = status == CB_OK ? print_answers(&s, error) : status;
    cb_trip_query_destroy(s.trips);
    cb_air_query_destroy(s.air);
    cb_nav_query_destroy(s.ground);
    cb_world_close(s.world);
    return status;
}

static cb_status digest_scenario(const char *folder, const char *path, cb_error *error)
{
    cb_timed_disk disk = {.bytes_per_s = 1};
    const cb_file_system files = cb_timed_disk_files(&disk);
    const cb_world_def def = {.struct_size = sizeof def, .path = folder, .files = &files};
    cb_scenario scenario = {0};
    cb_world *world = NULL;
    cb_game game = {0};
    cb_status status = cb_scenario_read(path, &scenario, error);
    status = status == CB_OK ? cb_world_open(&def, &world, error) : status;
    status = status == CB_OK ? cb_scenario_set_up(&scenario, world, error) : status;
    if (status == CB_OK) {
        status = cb_game_create(&scenario, world, &disk, scenario.seed, &game, error);
    }
    while (status == CB_OK && game.ticks < game.tick_count) {
        status = cb_game_step(&game, error);
    }
    if (status == CB_OK) {
        printf("%016" PRIx64 " %s, %" PRIu64 " ticks\n", game.hash, path, game.ticks);
    }
    cb_game_destroy(&game);
    cb_world_close(world);
    cb_scenario_free(&scenario);
    return status;
}

int main(int count, char **words)
{
    if (count < 2) {
        fputs("usage: cross_digest WORLD SCENARIO...\n", stderr);
        return 2;
    }
    cb_error error;
    cb_status status = digest_queries(words[1], &error);
    for (int i = 2; i < count && status == CB_OK; i++) {
        status = digest_scenario(words[1], words[i], &error);
    }
    if (status != CB_OK) {
        fprintf(stderr, "cross_digest: %s\n", error.message);
    }
    return status != CB_OK;
}
