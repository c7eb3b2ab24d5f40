// Unaware bots on the streets of a generated city: how much of their time they spend under perches,
// with and without their favour for them, and what their ticks cost on one core.
#include "base/clock.h"
#include "citybake/bots.h"
#include "citybake/markup.h"
#include "runtime/points.h"
#include "tests/bench/measure.h"

#include <stdio.h>
#include <string.h>

enum { HZ = 30 };

static const cb_vec3 street = {206, 0, 204};

// Puts a class that has no favour for perches first among a file's classes.
static void add_class(const char *path)
{
    static const char key[] = "\"classes\": {";
    static const char aimless[] =
        "\"aimless\": {\"extends\": \"dockers_melee\", \"patrol\": {\"perch_weight\": 0}},";
    static char old[1 << 16];
    FILE *file = fopen(path, "r+");
    const char *at = file && fread(old, 1, sizeof old - 1, file) ? strstr(old, key) : NULL;
    const char *rest = at ? at + strlen(key) : NULL;
    const bool is_done =
        rest && fseek(file, rest - old, SEEK_SET) == 0 && fprintf(file, "%s%s", aimless, rest) > 0;
    const bool is_closed = file && fclose(file) == 0;
    bench_require(is_done && is_closed ? CB_OK : CB_NOT_FOUND, &(cb_error){"cannot add the class"});
}

static bool is_overhead(void *user, const cb_mark *mark)
{
    const cb_vec3 *at = user;
    return mark->point.y - at->y >= 2.5 && cb_level_distance(mark->point, *at) <= 2.5;
}

static bool is_under_a_perch(const cb_world *world, cb_vec3 at)
{
    const cb_mark_filter filter = {sizeof filter,         1U << CB_MARK_PERCH, at, 15,
                                   .accept = is_overhead, .user = &at};
    size_t count = 0;
    cb_markup_find(world, &filter, NULL, 0, &count);
    return count > 0;
}

static cb_bots *post_guards(const cb_world *world, const char *class_name, uint32_t count)
{
    cb_error error = {"no ground at the street"};
    cb_bots *bots;
    cb_nav_query *query;
    bench_require(cb_nav_query_create(world, NULL, &query, &error), &error);
    bench_require(cb_bots_create(world, &(cb_bots_def){sizeof(cb_bots_def), .max_bots = count},
                                 &bots, &error),
                  &error);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        cb_bot_def def = {.struct_size = sizeof def, .class_name = class_name};
        cb_bot_id id;
        bench_require(cb_nav_find_random_point(query, street, 180, &seed, &def.body.position),
                      &error);
        bench_require(cb_bots_add(bots, &def, &id, &error), &error);
    }
    cb_nav_query_destroy(query);
    return bots;
}

static void run(const cb_world *world, const char *class_name, uint32_t count, int seconds)
{
    cb_error error;
    cb_bots *bots = post_guards(world, class_name, count);
    const cb_tick tick = {sizeof tick, 1.0 / HZ, .player.position = {street.x, 500, street.z}};
    double ticking_s = 0, under = 0, paused_under = 0;
    for (int second = 0; second < seconds; second++) {
        const double start_s = cb_clock_thread_seconds();
        for (int i = 0; i < HZ; i++) {
            bench_require(cb_bots_tick(bots, &tick, &error), &error);
        }
        ticking_s += cb_clock_thread_seconds() - start_s;
        for (cb_bot_id id = cb_bots_next(bots, 0); id; id = cb_bots_next(bots, id)) {
            cb_bot_info info = {.struct_size = sizeof info};
            cb_bots_get_info(bots, id, &info);
            const bool is_under = is_under_a_perch(world, info.body.position);
            under += is_under;
            paused_under += is_under && !info.is_going;
        }
    }
    printf("%u of %s: %.1f%% of the time under a perch, %.1f%% standing there; %.3f ms a tick\n",
           count, class_name, 100 * under / count / seconds, 100 * paused_under / count / seconds,
           1e3 * ticking_s / seconds / HZ);
    cb_bots_destroy(bots);
}

int main(void)
{
    cb_error error;
    cb_world *world;
    bench_enter_scratch();
    bench_generate("city", 3, 3);
    add_class("city/bots/dockers.json");
    bench_run_build(&(cb_build_def){
        .input = "city/city.json", .output = "world", .only = "nav,collision,markup,ai"});
    bench_require(
        cb_world_open(&(cb_world_def){sizeof(cb_world_def), .path = "world"}, &world, &error),
        &error);
    bench_require(cb_world_load_near(world, street, INFINITY, &error), &error);
    bench_require(cb_world_update(world, &error), &error);
    run(world, "aimless", 300, 180);
    run(world, "dockers_melee", 300, 180);
    run(world, "dockers_melee", 3000, 30);
    cb_world_close(world);
    return 0;
}
