#include "tests/inspect/simulate/umpire.h"

#include <inttypes.h>
#include <string.h>

const char *const umpire_foul_names[FOUL_COUNT] = {"too many jobs", "a leaked job", "a starved bot",
                                                   "off the mesh", "no fair warning"};

const umpire_limits umpire_shipped_limits[UMPIRE_DIFFICULTIES] = {
    {"easy", 2, 1, 150}, {"normal", 3, 2, 150}, {"hard", 3, 3, 150}};

static const double longest_job_s = 25.5; // The two timeouts.
static const double on_screen_warning_s = 0.75, off_screen_warning_s = 1.5;
static const double follow_through_s = 3; // Of a burst, a charge or a missile.
static const double recovery_s = 1;
static const double on_mesh_m = 0.05, step_m = 0.75, rounding_s = 1e-4;

enum { EXAMPLES_OF_EACH = 3 };

static bool is(const char *text, const char *word)
{
    return text && strcmp(text, word) == 0;
}

static void foul(umpire *u, const cb_game *game, const umpire_card *card, umpire_foul kind)
{
    const cb_vec3 at = card->info.body.position;
    if (u->fouls[kind]++ < EXAMPLES_OF_EACH) {
        (void)cb_strings_add(
            &u->examples,
            "%s: %s %" PRIu64 " (%s, %s) at %.2f,%.2f,%.2f, at %.2f s of seed %" PRIu64,
            umpire_foul_names[kind], card->info.class_name, card->id, card->info.behaviour,
            card->info.state, at.x, at.y, at.z, game->time_s, game->seed);
    }
}

cb_status umpire_begin(umpire *u, const cb_game *game, umpire_limits limits, cb_error *error)
{
    *u = (umpire){.limits = limits};
    const cb_nav_query_def def = {.struct_size = sizeof def, .max_nodes = 1024};
    return cb_nav_query_create(game->world, &def, &u->query, error);
}

void umpire_end(umpire *u)
{
    cb_nav_query_destroy(u->query);
    free(u->cards.items);
    cb_strings_free(&u->examples);
}

static umpire_card *card_of(const umpire *u, cb_bot_id id)
{
    for (size_t i = 0; i < u->cards.count; i++) {
        if (u->cards.items[i].id == id) {
            return &u->cards.items[i];
        }
    }
    return NULL;
}

cb_status umpire_look(umpire *u, const cb_game *game, cb_error *error)
{
    for (cb_bot_id id = cb_bots_next(game->bots, 0); id; id = cb_bots_next(game->bots, id)) {
        const umpire_card blank = {
            .id = id,
            .info = {.struct_size = sizeof blank.info, .body.position.x = NAN},
            .due_s = INFINITY};
        if (!card_of(u, id) && !CB_PUSH(u->cards, blank)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < u->cards.count; i++) {
        umpire_card card = u->cards.items[i];
        card.was_at = card.info.body.position;
        if (cb_bots_get_info(game->bots, card.id, &card.info) == CB_OK) {
            u->cards.items[kept++] = card;
        }
    }
    u->cards.count = kept;
    return CB_OK;
}

// No part of it is between the picture's left and right edges. The camera does not roll.
static bool is_well_off_screen(const cb_tick *tick, cb_vec3 at)
{
    const cb_vec3 way = cb_sub(at, tick->eye), side = cb_cross(tick->forward, (cb_vec3){0, 1, 0});
    const double spread = tan(tick->fov_y_degrees * CB_PI / 360) * tick->aspect;
    return fabs(cb_dot(way, side)) / cb_length(side) > cb_dot(way, tick->forward) * spread + 2;
}

static void hear_warning(umpire *u, const cb_game *game, umpire_card *card, const cb_event *event)
{
    card->due_s = game->time_s + event->value;
    card->is_burst = is(event->name, "burst");
    const double least_s = !card->is_burst && !is(event->name, "projectile") ? game->tick.dt_s
                           : is_well_off_screen(&game->tick, card->info.body.position)
                               ? off_screen_warning_s
                               : on_screen_warning_s;
    if (event->value < least_s - rounding_s) {
        foul(u, game, card, FOUL_UNWARNED);
    }
}

static void hear_harm(umpire *u, const cb_game *game, umpire_card *card, const cb_event *event)
{
    const bool is_hit = event->kind == CB_EVENT_ATTACK_HIT;
    u->hits += is_hit;
    if (is_hit && game->time_s < card->missile_until_s) {
        return;
    }
    if (game->time_s < card->due_s - rounding_s || game->time_s > card->due_s + follow_through_s) {
        foul(u, game, card, FOUL_UNWARNED);
    } else if (!is_hit && event->value > 0) {
        card->missile_until_s = game->time_s + event->value + follow_through_s;
    }
    card->due_s = card->is_burst ? card->due_s : INFINITY;
}

// A special attack's job that is stolen stays one of that attack's.
static void hear_job(umpire *u, const cb_game *game, umpire_card *card, const cb_event *event)
{
    u->jobs++;
    card->granted_s = game->time_s;
    card->waited_s = 0;
    if (!is(event->name, "theft")) {
        card->grant = event->kind == CB_EVENT_RANGED_JOB ? GRANT_RANGED
                      : is(event->name, "priority")      ? GRANT_ORDINARY
                      : is(event->name, "proximity")     ? GRANT_PROXIMITY
                                                         : GRANT_SPECIAL;
    }
}

static void hear(umpire *u, const cb_game *game, const cb_event *event)
{
    umpire_card *card = event->kind ? card_of(u, event->who) : NULL;
    if (!card) {
        return;
    }
    const bool is_at_player = event->other == CB_BOT_PLAYER;
    if (event->kind == CB_EVENT_MELEE_JOB || event->kind == CB_EVENT_RANGED_JOB) {
        hear_job(u, game, card, event);
    } else if (event->kind == CB_EVENT_JOB_STOLEN && card_of(u, event->other)) {
        card->grant = card_of(u, event->other)->grant;
    } else if (event->kind == CB_EVENT_ATTACK_WARNING && is_at_player) {
        hear_warning(u, game, card, event);
    } else if ((event->kind == CB_EVENT_ATTACK_HIT || event->kind == CB_EVENT_SHOT_FIRED) &&
               is_at_player) {
        hear_harm(u, game, card, event);
    }
}

static void judge_limits(umpire *u, const cb_game *game, const umpire_card *card)
{
    uint32_t held[GRANT_COUNT] = {0};
    for (const umpire_card *other = u->cards.items; other < u->cards.items + u->cards.count;
         other++) {
        held[other->grant] += *other->info.job && other->info.target == card->info.target;
    }
    if (held[GRANT_ORDINARY] > 1 || held[GRANT_PROXIMITY] > 1 ||
        held[GRANT_ORDINARY] + held[GRANT_SPECIAL] > u->limits.special_jobs ||
        held[GRANT_RANGED] > u->limits.ranged_jobs) {
        foul(u, game, card, FOUL_TOO_MANY_JOBS);
    }
}

// A job ends in the tick after its holder leaves the fight.
static void judge_job(umpire *u, const cb_game *game, umpire_card *card)
{
    if (!*card->info.job) {
        card->grant = GRANT_NONE;
        card->idle_ticks = 0;
        return;
    }
    judge_limits(u, game, card);
    card->idle_ticks = is(card->info.behaviour, "engaged") ? 0 : card->idle_ticks + 1;
    if (card->grant == GRANT_NONE || card->idle_ticks > 1 ||
        game->time_s > card->granted_s + longest_job_s) {
        foul(u, game, card, FOUL_LEAKED_JOB);
    }
}

static void judge_wait(umpire *u, const cb_game *game, umpire_card *card)
{
    if (is(card->info.behaviour, "engaged") && card->info.target == CB_BOT_PLAYER) {
        card->waited_s += game->tick.dt_s;
    }
    u->longest_wait_s = CB_MAX(u->longest_wait_s, card->waited_s);
    if (card->waited_s > u->limits.patience_s) {
        card->waited_s = 0;
        foul(u, game, card, FOUL_STARVED);
    }
}

static bool is_on_mesh(const umpire *u, cb_vec3 at)
{
    // The mesh's height is less exact than its outline, so the nearest point in 3D may lie aside.
    for (int i = 0; i < 5; i++) {
        cb_vec3 near;
        const cb_vec3 probe = {at.x, at.y + step_m * (i % 2 ? i + 1 : -i) / 4, at.z};
        const cb_status status = cb_nav_find_nearest(u->query, probe, step_m, &near);
        if (status == CB_NOT_LOADED ||
            (status == CB_OK && hypot(near.x - at.x, near.z - at.z) <= on_mesh_m)) {
            return true;
        }
    }
    return false;
}

// A flier has no mesh, but may not pass through a surface.
static void judge_place(umpire *u, const cb_game *game, const umpire_card *card)
{
    const cb_bot_info *info = &card->info;
    cb_collision_hit hit = {.struct_size = sizeof hit};
    if (info->health <= 0 || *info->link_kind || game->time_s < u->settled_s) {
        return;
    }
    u->places++;
    if (info->flies ? cb_collision_cast_sphere(game->world, card->was_at, info->body.position, 0.1,
                                               &hit) == CB_OK &&
                          hit.blocked
                    : !is_on_mesh(u, info->body.position)) {
        foul(u, game, card, FOUL_OFF_MESH);
    }
}

void umpire_judge(umpire *u, const cb_game *game)
{
    for (size_t i = 0; i < game->events.count; i++) {
        hear(u, game, &game->events.items[i].details);
        if (is(game->events.items[i].kind, "states_changed")) {
            u->settled_s = game->time_s + recovery_s;
        }
    }
    for (size_t i = 0; i < u->cards.count; i++) {
        judge_job(u, game, &u->cards.items[i]);
        judge_wait(u, game, &u->cards.items[i]);
        judge_place(u, game, &u->cards.items[i]);
    }
}

cb_status umpire_watch(umpire *u, cb_game *game, cb_error *error)
{
    while (game->ticks < game->tick_count) {
        CB_TRY(cb_game_step(game, error));
        CB_TRY(umpire_look(u, game, error));
        umpire_judge(u, game);
    }
    return CB_OK;
}

char *umpire_scenario(cb_vec3 start, double seconds, const char *difficulty, uint64_t seed)
{
    static const char *const factions[] = {"dockers", "syndicate", "wardens"};
    static const char *const guests[] = {"dockers_heavy", "syndicate_boss", "wardens_trooper"};
    const char *faction = factions[seed % 3];
    return cb_format("{'version': 1, 'seconds': %g, 'rate': %d, 'player': {'position': [%g, %g, "
                     "%g], 'repeat': true,"
                     " 'steps': [{'type': 'fight', 'seconds': 40}, {'type': 'roam', 'seconds': 3, "
                     "'radius': 20}]},"
                     " 'actions': [{'type': 'spawn', 'time': 0, 'name': '%s_melee', 'count': 4},"
                     "  {'type': 'spawn', 'time': 0, 'name': '%s_shield'}, {'type': 'spawn', "
                     "'time': 0, 'name': '%s_baton'},"
                     "  {'type': 'spawn', 'time': 0, 'name': '%s_heavy'}, {'type': 'spawn', "
                     "'time': 0, 'name': '%s_pistol'},"
                     "  {'type': 'spawn', 'time': 0, 'name': '%s_rifle'}, {'type': 'spawn', "
                     "'time': 0, 'name': '%s_rocket'},"
                     "  {'type': 'spawn', 'time': 0, 'name': '%s_sniper'}, {'type': 'spawn', "
                     "'time': 0, 'name': '%s'},"
                     "  {'type': 'spawn', 'time': %g, 'name': '%s_melee', 'count': 3},"
                     "  {'type': 'state', 'time': %g, 'name': 'act', 'value': '2'},"
                     "  {'type': 'state', 'time': %g, 'name': 'act', 'value': '3'}],"
                     " 'bots': {'difficulty': '%s', 'strength': %g}}",
                     seconds, seed % 2 ? 30 : 60, start.x, start.y, start.z, faction, faction,
                     faction, faction, faction, faction, faction, faction, guests[seed % 3],
                     0.8 * seconds, factions[(seed + 1) % 3], 0.1 * seconds, 0.5 * seconds,
                     difficulty, 10 / seconds);
}
