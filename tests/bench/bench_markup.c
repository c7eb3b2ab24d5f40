// Times the queries of a world that has markup and collision, and checks its marks by casts.
#include "base/random.h"
#include "citybake/citybake.h"
#include "runtime/world.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum { CALLS = 20000, ROUNDS = 3, ROOM = 4096 };

typedef enum call { WITHIN, NEAREST, BEST, PIN, CALL_COUNT } call;

static size_t ask(const cb_world *world, call which, cb_vec3 at, cb_vec3 direction)
{
    static cb_mark marks[ROOM];
    cb_mark_filter filter = {sizeof filter, .centre = at, .radius_m = 20};
    size_t count = 0;
    bool found = false;
    if (which == WITHIN) {
        cb_markup_find(world, &filter, marks, ROOM, &count);
    } else if (which == PIN) {
        cb_pin pin = {.struct_size = sizeof pin};
        cb_pin_find(world, &(cb_pin_def){sizeof(cb_pin_def), .from = at}, &pin);
        found = pin.found;
    } else {
        const cb_mark_cone cone = {sizeof cone, direction, .ideal_distance_m = 25};
        filter.radius_m = 60;
        filter.kinds = 1U << (which == BEST ? CB_MARK_SWING : CB_MARK_PERCH);
        which == BEST ? cb_markup_find_best(world, &filter, &cone, marks, &found)
                      : cb_markup_find_nearest(world, &filter, marks, &found);
    }
    return count + found;
}

static void time_calls(const cb_world *world, call which)
{
    static const char *const names[] = {"All within 20 m", "The nearest perch within 60 m",
                                        "The best swing point within 60 m", "A pin within 15 m"};
    const cb_box area = cb_world_store(world)->table.source.bounds;
    const int calls = which == PIN ? CALLS / 10 : CALLS;
    bench_time best = {0};
    size_t found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t seed = 1;
        const bench_time start = bench_now();
        for (int i = 0; i < calls; i++) {
            cb_vec3 at = {.y = 12}, direction = {.y = 0.7};
            at.x = cb_random_between(&seed, area.min.x, area.max.x);
            at.z = cb_random_between(&seed, area.min.z, area.max.z);
            cb_sin_cos_degrees(i % 360, &direction.x, &direction.z);
            found += ask(world, which, at, direction);
        }
        best = bench_best(best, bench_since(start));
    }
    printf("%-34s %7.2f us, %.2f found\n", names[which], best.cpu_s * 1e6 / calls,
           (double)found / calls / ROUNDS);
}

static bool hits(const cb_world *world, cb_vec3 from, cb_vec3 step)
{
    cb_collision_hit hit = {.struct_size = sizeof hit};
    return cb_collision_cast_ray(world, from, cb_add(from, step), &hit) == CB_OK && hit.blocked;
}

// At its middle, a mark has a surface where it says, and the air that the default settings ask.
static bool holds(const cb_world *world, const cb_mark *mark)
{
    const cb_vec3 at = cb_add(cb_lerp(mark->a, mark->b, 0.5), cb_scale(mark->rise, 0.5));
    const cb_vec3 over = {at.x, at.y + 0.1, at.z}, n = mark->normal;
    if (mark->kind == CB_MARK_WALL) {
        return hits(world, cb_add(at, cb_scale(n, 0.35)), cb_scale(n, -0.7)) &&
               !hits(world, cb_add(at, cb_scale(n, 0.35)), cb_scale(n, 0.5));
    }
    const double out_m = mark->kind == CB_MARK_LEDGE ? 0.3 : 3;
    const double depth_m = mark->kind == CB_MARK_LEDGE ? 2 : 10;
    const cb_vec3 down = {0, -0.2, 0};
    return (hits(world, over, down) || hits(world, cb_sub(over, cb_scale(n, 0.03)), down)) &&
           (mark->kind == CB_MARK_PERCH
                ? !hits(world, over, (cb_vec3){0, 1.3, 0})
                : !hits(world, cb_add(over, cb_scale(n, out_m)), (cb_vec3){0, -depth_m, 0}));
}

typedef struct audit {
    const cb_world *world;
    size_t counts[CB_MARK_WALL + 1][2];
} audit;

static bool count_mark(void *user, const cb_mark *mark)
{
    audit *self = user;
    self->counts[mark->kind][holds(self->world, mark)]++;
    return false;
}

int main(int count, char **words)
{
    if (count != 2) {
        fputs("usage: bench_markup WORLD\n", stderr);
        return 2;
    }
    cb_world *world;
    cb_error error;
    bench_require(
        cb_world_open(&(cb_world_def){sizeof(cb_world_def), .path = words[1]}, &world, &error),
        &error);
    for (uint32_t zone = 0; zone < cb_world_store(world)->table.zone_count; zone++) {
        if (cb_world_store(world)->table.zones[zone].role == CB_ZONE_KIND_GAMEPLAY) {
            bench_require(cb_world_load_zone(world, zone, &error), &error);
        }
    }
    bench_require(cb_world_update(world, &error), &error);
    for (int which = 0; which < CALL_COUNT; which++) {
        time_calls(world, (call)which);
    }
    audit all = {.world = world};
    const cb_mark_filter filter = {sizeof filter, .radius_m = INFINITY, .accept = count_mark,
                                   .user = &all};
    cb_markup_find(world, &filter, NULL, 0, &(size_t){0});
    for (int kind = 0; kind <= CB_MARK_WALL; kind++) {
        printf("%-6s casts agree with %zu, and not with %zu\n",
               cb_mark_kind_name((cb_mark_kind)kind), all.counts[kind][1], all.counts[kind][0]);
    }
    cb_world_close(world);
    return 0;
}
