// A whole game without a screen. The player runs across the city as it streams in, the story moves
// on to its second act, a crime starts, and the player fights it out.
//
//     game WORLD X,Y,Z X,Y,Z
//
// The world needs spawns, collision and ai, and a state "act" with a value "2", as a generated city
// has. Exits with 0 when the fight is won, 1 if the story got stuck, and 2 after an error.
#include "read_point.h"

#include <citybake/citybake.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define STEP_S (1.0 / 30)
#define RUN_M_PER_S 12.0
#define REACH_M 2.5

enum { MAX_JOBS = 64, MAX_SITES = 256, MAX_FRAMES = 30 * 60 * 10, FRAMES_PER_PUNCH = 20 };

typedef struct game {
    cb_world *world;
    cb_streamer *streamer;
    cb_nav_query *query;
    cb_follower *follower;
    cb_director *director;
    cb_bots *bots;
    cb_body player;
    bool act_has_changed;
    uint64_t crime; // The incident that the story waits for.
    unsigned frame, zones_in, zones_out, enemies, hits_taken;
    struct job {
        cb_stream_job *run;
        void *data;
    } jobs[MAX_JOBS];
    unsigned job_count;
    cb_error error;
} game;

// Statuses below zero are failures. Those above are answers, which the caller looks at.
static cb_status must(const game *g, cb_status status)
{
    if (status < CB_OK) {
        fprintf(stderr, "game: %s: %s\n", cb_status_name(status), g->error.message);
        exit(2);
    }
    return status;
}

static void need(const game *g, cb_status status)
{
    if (must(g, status) != CB_OK) {
        fprintf(stderr, "game: stuck: %s. %s\n", cb_status_name(status), g->error.message);
        exit(1);
    }
}

static double distance(cb_vec3 a, cb_vec3 b)
{
    return hypot(hypot(a.x - b.x, a.z - b.z), a.y - b.y);
}

// This stands for a job system, and makes every run the same. Leave `submit` out of the streamer's
// def, and it loads on a thread of its own.
static void submit(void *user, cb_stream_job *run, void *data)
{
    game *g = user;
    need(g, g->job_count < MAX_JOBS ? CB_OK : CB_ERR_NO_ROOM);
    g->jobs[g->job_count++] = (struct job){run, data};
}

static void run_jobs(game *g)
{
    while (g->job_count > 0) {
        const struct job job = g->jobs[--g->job_count];
        job.run(job.data);
    }
}

static double game_time(void *user)
{
    return ((const game *)user)->frame * STEP_S;
}

static void stream(game *g)
{
    must(g, cb_streamer_set_viewer(g->streamer, 0, g->player.position, g->player.velocity));
    must(g, cb_streamer_update(g->streamer, &g->error));
    cb_stream_event event = {.struct_size = sizeof event};
    while (cb_streamer_poll(g->streamer, &event)) {
        g->zones_in += event.kind == CB_STREAM_ARRIVED;
        g->zones_out += event.kind == CB_STREAM_LEFT;
        if (event.kind == CB_STREAM_STATES) {
            g->act_has_changed = true;
            printf("%6.1f s  act 2 begins\n", game_time(g));
        } else if (event.kind == CB_STREAM_FAILED) {
            fprintf(stderr, "game: %s\n", event.message);
            exit(2);
        }
    }
}

// A game with a screen would also place the props, from the incident's zone.
static void fill_slots(game *g, uint32_t site)
{
    cb_spawn_slot slot = {.struct_size = sizeof slot};
    for (uint32_t i = 0; cb_spawn_get_slot(g->world, site, i, &slot) == CB_OK; i++) {
        const cb_bot_def def = {
            .struct_size = sizeof def, .class_name = slot.class_name, .body.position = slot.at};
        cb_bot_id id;
        cb_bot_info bot = {.struct_size = sizeof bot};
        if (must(g, cb_bots_add(g->bots, &def, &id, &g->error)) == CB_OK &&
            cb_bots_get_info(g->bots, id, &bot) == CB_OK) {
            g->enemies += bot.is_hostile;
        }
    }
}

// The order of a frame: the world changes, then the behaviours tick, then the game answers them.
static void next_frame(game *g)
{
    need(g, ++g->frame < MAX_FRAMES ? CB_OK : CB_OUT_OF_BUDGET);
    stream(g);
    const cb_vec3 at = g->player.position;
    const cb_tick tick = {.struct_size = sizeof tick,
                          .dt_s = STEP_S,
                          .player = g->player,
                          .eye = {at.x, at.y + 1.7, at.z},
                          .forward = g->player.facing};
    cb_event event = {.struct_size = sizeof event};
    must(g, cb_director_tick(g->director, &tick, &g->error));
    while (cb_director_poll(g->director, &event)) {
        if (event.kind == CB_EVENT_CRIME_STARTED && event.who == g->crime) {
            fill_slots(g, (uint32_t)event.other);
            printf("%6.1f s  crime %s starts; enemies: %u\n", game_time(g), event.name, g->enemies);
        }
    }
    must(g, cb_bots_tick(g->bots, &tick, &g->error));
    while (cb_bots_poll(g->bots, &event)) {
        g->hits_taken += event.kind == CB_EVENT_ATTACK_HIT && event.other == CB_BOT_PLAYER;
    }
    run_jobs(g);
}

// One frame's run towards the follower's goal. The player waits where the city has yet to load.
static bool run_on(game *g)
{
    cb_body *player = &g->player;
    cb_follower_step step = {.struct_size = sizeof step};
    const cb_status status = cb_follower_update(g->follower, g->query, player->position, &step);
    need(g, status == CB_NOT_LOADED ? CB_OK : status);
    const cb_vec3 from = player->position, to = step.target;
    const double left_m = distance(from, to), stride_m = fmin(left_m, RUN_M_PER_S * STEP_S);
    if (left_m > 0) {
        player->facing =
            (cb_vec3){(to.x - from.x) / left_m, (to.y - from.y) / left_m, (to.z - from.z) / left_m};
    }
    const cb_vec3 way = player->facing;
    const double speed = stride_m / STEP_S;
    player->velocity = (cb_vec3){way.x * speed, way.y * speed, way.z * speed};
    player->position =
        (cb_vec3){from.x + way.x * stride_m, from.y + way.y * stride_m, from.z + way.z * stride_m};
    next_frame(g);
    return step.arrived;
}

// Forces the nearest crime that the player can walk to.
static void start_crime(game *g)
{
    const cb_spawn_filter filter = {.struct_size = sizeof filter,
                                    .centre = g->player.position,
                                    .radius_m = 120,
                                    .kind = "crime"};
    uint32_t sites[MAX_SITES];
    size_t count;
    need(g, cb_spawns_find(g->world, &filter, sites, MAX_SITES, &count));
    cb_spawn_info site = {.struct_size = sizeof site}, best = {.at.x = INFINITY};
    for (size_t i = 0; i < count; i++) {
        must(g, cb_spawn_get_info(g->world, sites[i], &site));
        if (distance(site.at, filter.centre) < distance(best.at, filter.centre) &&
            cb_nav_can_reach(g->query, filter.centre, site.at) == CB_OK) {
            best = site;
        }
    }
    need(g, best.name ? cb_director_force(g->director, best.name, &g->crime, &g->error)
                      : CB_NOT_FOUND);
    while (g->enemies == 0) {
        next_frame(g);
    }
}

// Zero when none is left standing.
static cb_bot_id nearest_enemy(const game *g, cb_vec3 *at)
{
    cb_bot_id nearest = 0;
    cb_bot_info bot = {.struct_size = sizeof bot};
    for (cb_bot_id id = cb_bots_next(g->bots, 0); id; id = cb_bots_next(g->bots, id)) {
        must(g, cb_bots_get_info(g->bots, id, &bot));
        if (bot.is_hostile && bot.health > 0 &&
            (!nearest ||
             distance(bot.body.position, g->player.position) < distance(*at, g->player.position))) {
            nearest = id;
            *at = bot.body.position;
        }
    }
    return nearest;
}

// The player zips to each enemy and punches, so a flyer is no harder to reach than the rest.
static void fight(game *g)
{
    cb_vec3 at = {0};
    g->player.velocity = at;
    for (cb_bot_id enemy; (enemy = nearest_enemy(g, &at)) != 0;) {
        if (distance(at, g->player.position) > REACH_M) {
            const cb_vec3 beside = {at.x + 1, at.y, at.z};
            must(g, cb_nav_find_nearest(g->query, beside, 20, &g->player.position));
            must(g, cb_bots_report_action(g->bots, CB_PLAYER_ZIP_STRIKE, enemy));
        }
        const cb_bot_hit punch = {
            .struct_size = sizeof punch, .victim = enemy, .attacker = CB_BOT_PLAYER, .damage = 15};
        must(g, cb_bots_report_attack(g->bots, &punch, FRAMES_PER_PUNCH * STEP_S, &g->error));
        for (int i = 0; i < FRAMES_PER_PUNCH; i++) {
            next_frame(g);
        }
        must(g, cb_bots_report_hit(g->bots, &punch, &g->error));
    }
    must(g, cb_director_end(g->director, g->crime));
    next_frame(g);
    printf("%6.1f s  the fight is won, after taking %u hits\n", game_time(g), g->hits_taken);
}

static void begin(game *g, const char *folder)
{
    const cb_world_def world = {.struct_size = sizeof world, .path = folder};
    need(g, cb_world_open(&world, &g->world, &g->error));
    const cb_streamer_def streamer = {
        .struct_size = sizeof streamer, .clock = game_time, .submit = submit, .user = g};
    need(g, cb_streamer_create(g->world, &streamer, &g->streamer, &g->error));
    need(g, cb_nav_query_create(g->world, NULL, &g->query, &g->error));
    need(g, cb_follower_create(g->world, NULL, &g->follower, &g->error));
    need(g, cb_bots_create(g->world, NULL, &g->bots, &g->error));
    const cb_director_def director = {.struct_size = sizeof director, .streamer = g->streamer};
    need(g, cb_director_create(g->world, &director, &g->director, &g->error));
    // The story has one crime, so the director is to pick no other.
    need(g, cb_director_forbid(g->director, CB_SUBJECT_KIND, "crime", true));
    do { // The loading screen.
        next_frame(g);
    } while (cb_streamer_check_place(g->streamer, g->player.position) == CB_PENDING);
}

static void end(game *g)
{
    cb_bots_destroy(g->bots);
    cb_director_destroy(g->director);
    cb_follower_destroy(g->follower);
    cb_nav_query_destroy(g->query);
    cb_streamer_destroy(g->streamer);
    run_jobs(g); // Those that were submitted free the last of the streamer.
    cb_world_close(g->world);
}

int main(int argc, char **argv)
{
    game g = {.player.facing.z = 1};
    cb_vec3 goal;
    if (argc != 4 || !read_point(argv[2], &g.player.position) || !read_point(argv[3], &goal)) {
        fputs("usage: game WORLD X,Y,Z X,Y,Z\n", stderr);
        return 2;
    }
    begin(&g, argv[1]);
    need(&g, cb_follower_set_goal(g.follower, g.query, goal));
    while (!run_on(&g)) {
    }
    printf("%6.1f s  arrived; %u zones came and %u left\n", game_time(&g), g.zones_in, g.zones_out);

    need(&g, cb_streamer_set_state(g.streamer, "act", "2", &g.error));
    while (!g.act_has_changed) {
        next_frame(&g);
    }
    start_crime(&g);
    fight(&g);
    end(&g);
    return 0;
}
