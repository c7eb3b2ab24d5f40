// What a tick of many engaged bots costs on one core. See docs/performance.md.
//
//     bench_bots [BOTS]    for one number of bots, or for 30 to 3,000
#include "base/clock.h"
#include "base/random.h"
#include "citybake/bot_combat.h"
#include "inspect/time_ranks.h"
#include "tests/bench/measure.h"
#include "tests/inspect/simulate/match.h"
#include "tests/support/game.h"

#include <stdio.h>
#include <string.h>

enum { HZ = 30, SETTLING_TICKS = 5 * HZ, TIMED_TICKS = 20 * HZ, TARGET_BOTS = 300 };

static const double target_s = 2e-3;
static const double room_m2 = 8;          // Of the circle that the bots begin in, for each.
static const double lap_m = 6, lap_s = 8; // The player runs round a circle of this radius.

// Half of them fight hand to hand, and one in twenty flies.
static const char *const classes[] = {"melee",   "pistol", "melee",  "rifle",  "baton",
                                      "pistol",  "shield", "rifle",  "melee",  "heavy",
                                      "sniper",  "melee",  "rifle",  "baton",  "pistol",
                                      "trooper", "melee",  "rocket", "shield", "rifle"};

typedef struct field {
    game game;
    cb_world *world;
    cb_bots *bots;
    cb_vec3 centre;
} field;

typedef struct figures {
    cb_time_ranks ranks;
    double mean_s, engaged, going;
    int allocations;
} figures;

static void muster(field *f, uint32_t count)
{
    cb_error error;
    cb_nav_query *query;
    uint64_t random = 1;
    const cb_bots_def def = {.struct_size = sizeof def, .max_bots = count, .seed = 1};
    bench_require(cb_bots_create(f->world, &def, &f->bots, &error), &error);
    bench_require(cb_nav_query_create(f->world, NULL, &query, &error), &error);
    for (uint32_t i = 0; i < count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "wardens_%s", classes[i % CB_COUNT_OF(classes)]);
        cb_bot_def bot = {.struct_size = sizeof bot, .class_name = name, .target = CB_BOT_PLAYER};
        cb_bot_id id;
        cb_nav_find_random_point(query, f->centre, sqrt(count * room_m2 / CB_PI) + lap_m, &random,
                                 &bot.body.position);
        bot.body.position.y += strcmp(name, "wardens_trooper") == 0 ? 4 : 0;
        bench_require(cb_bots_add(f->bots, &bot, &id, &error), &error);
    }
    cb_nav_query_destroy(query);
}

static cb_tick tick_at(const field *f, int number)
{
    const double degrees = 360.0 * number / HZ / lap_s;
    const cb_vec3 ahead = cb_facing_of_yaw(degrees + 90);
    const cb_vec3 at = cb_add(f->centre, cb_scale(cb_facing_of_yaw(degrees), lap_m));
    return (cb_tick){.struct_size = sizeof(cb_tick),
                     .dt_s = 1.0 / HZ,
                     .player = {at, cb_scale(ahead, 2 * CB_PI * lap_m / lap_s), ahead},
                     .eye = cb_add(at, (cb_vec3){-4 * ahead.x, 2, -4 * ahead.z}),
                     .forward = ahead};
}

// Every half second the player does a bot a trifling harm, and now and then dodges.
static void provoke(const field *f, int number, cb_bot_id *victim)
{
    if (number % (HZ / 2) == 0) {
        *victim = cb_bots_next(f->bots, *victim);
        const cb_bot_hit hit = {
            .struct_size = sizeof hit, .victim = *victim, .attacker = CB_BOT_PLAYER, .damage = 1};
        cb_bots_report_hit(f->bots, &hit, NULL);
    }
    if (number % (5 * HZ) == 0) {
        cb_bots_report_action(f->bots, CB_PLAYER_DODGE, 0);
    }
}

static void count_heads(const field *f, figures *sums)
{
    cb_bot_info info = {.struct_size = sizeof info};
    for (cb_bot_id id = cb_bots_next(f->bots, 0); id; id = cb_bots_next(f->bots, id)) {
        cb_bots_get_info(f->bots, id, &info);
        sums->engaged += (double)(info.target == CB_BOT_PLAYER) / TIMED_TICKS;
        sums->going += (double)info.is_going / TIMED_TICKS;
    }
}

static figures measure(field *f, uint32_t count)
{
    static float times_s[TIMED_TICKS];
    figures result = {0};
    cb_error error;
    cb_bot_id victim = 0;
    muster(f, count);
    const int calls = f->game.calls;
    for (int i = 0; i < SETTLING_TICKS + TIMED_TICKS; i++) {
        const cb_tick tick = tick_at(f, i);
        provoke(f, i, &victim);
        const double began_s = cb_clock_thread_seconds();
        bench_require(cb_bots_tick(f->bots, &tick, &error), &error);
        const double took_s = cb_clock_thread_seconds() - began_s;
        if (i >= SETTLING_TICKS) {
            times_s[i - SETTLING_TICKS] = (float)took_s;
            result.mean_s += took_s / TIMED_TICKS;
            count_heads(f, &result);
        }
    }
    result.allocations = f->game.calls - calls;
    result.ranks = cb_time_ranks_of(times_s, TIMED_TICKS);
    cb_bots_destroy(f->bots);
    return result;
}

// Otherwise those at the back, who see nothing of the player, would give up the fight.
static void make_relentless(const char *path)
{
    cb_error error;
    cJSON *tree;
    bench_require(cb_json_read(path, &tree, &error), &error);
    const cJSON *warden = cJSON_GetObjectItem(cJSON_GetObjectItem(tree, "templates"), "warden");
    cJSON_AddNumberToObject(cJSON_GetObjectItem(warden, "senses"), "forget_s", 600);
    char *text = cJSON_Print(tree);
    bench_require(write_quoted(path, text ? text : "", &error), &error);
    cJSON_free(text);
    cJSON_Delete(tree);
}

static void bake(field *f)
{
    cb_error error;
    bench_enter_scratch();
    bench_generate("city", 2, 2);
    make_relentless("city/bots/wardens.json");
    bench_run_build(&(cb_build_def){
        .input = "city/city.json", .output = "world", .only = "nav,collision,svo,ai"});
    bench_require(street_start("city/scenarios/stealth.json", &f->centre, &error), &error);
    bench_require(game_open_world(&f->game, &f->world), &(cb_error){"the world does not open"});
    bench_require(cb_world_load_near(f->world, f->centre, INFINITY, &error), &error);
    bench_require(cb_world_update(f->world, &error), &error);
}

int main(int argc, char **argv)
{
    static const uint32_t usual[] = {30, TARGET_BOTS, 1000, 3000};
    field f = {.game.failing_call = -1};
    bool holds = true;
    bake(&f);
    puts(" bots  engaged  moving  median ms  p99 ms  max ms  mean us a bot  allocations");
    for (size_t i = 0; i < (argc > 1 ? 1 : CB_COUNT_OF(usual)); i++) {
        const uint32_t count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : usual[i];
        const figures r = measure(&f, count);
        printf("%5u %8.0f %7.0f %10.3f %7.3f %7.3f %14.2f %12d\n", count, r.engaged, r.going,
               1e3 * r.ranks.median_s, 1e3 * r.ranks.p99_s, 1e3 * r.ranks.max_s,
               1e6 * r.mean_s / count, r.allocations);
        holds &= r.allocations == 0 && (count > TARGET_BOTS || r.ranks.p99_s <= target_s);
    }
    cb_world_close(f.world);
    return holds ? 0 : 1;
}
