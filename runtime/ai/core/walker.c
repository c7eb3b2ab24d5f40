// The walkers' memory and queries, and their start to a tick.
#include "runtime/ai/core/walker.h"

#include "base/memory.h"
#include "base/prefetch.h"
#include "runtime/ground/query.h"
#include "runtime/motion/ground/mover.h"

#define HORIZON_S 0.75 // Fighters stand closer together, and turn quicker, than passers-by.
#define MOST_PLAYER_M_S 1000.0

enum { FOLLOWER_POINTS = 16, PATH_COLOUR = 0x40C040, LOST_COLOUR = 0xE04040 };

static cb_nav_query **queries_of(const cb_bots *bots, uint32_t agent)
{
    return &bots->walkers->queries[(size_t)agent * bots->def.worker_count];
}

cb_nav_query *cb_bots_query(const cb_bots *bots, uint32_t worker, const cb_bot *bot)
{
    return queries_of(bots, bots->walkers->all[bot->index].agent)[worker];
}

// A query takes much memory, so an agent has none until a bot needs them.
static cb_status add_agent(cb_bots *bots, const char *name, cb_error *error)
{
    cb_walkers *walkers = bots->walkers;
    if (walkers->agent_count == CB_MAX_WALKING_AGENTS) {
        return CB_FAIL(error, CB_ERR_NO_ROOM, "bots walk as %d agents already",
                       CB_MAX_WALKING_AGENTS);
    }
    const cb_nav_query_def def = {
        .struct_size = sizeof def, .max_nodes = (uint32_t)bots->def.max_nodes, .agent = name};
    cb_nav_query **queries = queries_of(bots, walkers->agent_count);
    for (uint32_t i = 0; i < bots->def.worker_count; i++) {
        cb_nav_query_destroy(queries[i]); // From an attempt that ran out of memory.
        queries[i] = NULL;
        CB_TRY(cb_nav_query_create(bots->world, &def, &queries[i], error));
    }
    walkers->agent_count++;
    return CB_OK;
}

static cb_status find_agent(cb_bots *bots, const char *name, uint32_t *agent, cb_error *error)
{
    uint32_t wanted;
    CB_TRY(cb_nav_find_agent(&queries_of(bots, 0)[0]->ground->settings, name, &wanted, error));
    for (*agent = 0; *agent < bots->walkers->agent_count; ++*agent) {
        if (queries_of(bots, *agent)[0]->agent == wanted) {
            return CB_OK;
        }
    }
    return add_agent(bots, name, error);
}

static size_t query_count(const cb_bots *bots)
{
    return (size_t)CB_MAX_WALKING_AGENTS * bots->def.worker_count;
}

static cb_status create(cb_bots *bots, cb_error *error)
{
    cb_walkers *walkers = bots->walkers = cb_allocate(bots->allocator, 1, sizeof *walkers);
    if (!walkers) {
        return CB_FAIL_MEMORY(error);
    }
    walkers->all = cb_allocate(bots->allocator, bots->capacity, sizeof *walkers->all);
    walkers->queries =
        (cb_nav_query **)cb_allocate(bots->allocator, query_count(bots), sizeof *walkers->queries);
    if (!walkers->all || !walkers->queries) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_crowd_def def = {
        .struct_size = sizeof def, .max_movers = bots->capacity, .horizon_s = HORIZON_S};
    CB_TRY(cb_crowd_create(bots->world, &def, &walkers->crowd, error));
    return add_agent(bots, NULL, error);
}

static void destroy(cb_bots *bots)
{
    cb_walkers *walkers = bots->walkers;
    if (!walkers) {
        return;
    }
    for (uint32_t i = 0; walkers->all && i < bots->capacity; i++) {
        cb_follower_destroy(walkers->all[i].follower);
    }
    for (size_t i = 0; walkers->queries && i < query_count(bots); i++) {
        cb_nav_query_destroy(walkers->queries[i]);
    }
    cb_crowd_destroy(walkers->crowd);
    cb_release(bots->allocator, walkers->all);
    cb_release(bots->allocator, (void *)walkers->queries);
    cb_release(bots->allocator, walkers);
}

static const char *agent_of(const cb_bot *bot)
{
    return *bot->type->body.agent ? bot->type->body.agent : NULL;
}

static cb_status join_crowd(cb_bots *bots, const cb_bot *bot, cb_error *error)
{
    const cb_ai_class *type = bot->type;
    const cb_ground_mover_def def = {.struct_size = sizeof def,
                                     .priority = type->boss,
                                     .agent = agent_of(bot),
                                     .radius_m = type->body.radius_m,
                                     .speed_m_s = type->body.run_m_s,
                                     .acceleration_m_s2 = type->body.acceleration_m_s2,
                                     .turn_degrees_s = type->body.turn_degrees_s};
    CB_TRY(cb_crowd_add(bots->walkers->crowd, bot->index, &def, error));
    return cb_crowd_set_clamped(bots->walkers->crowd, bot->index, !bot->link_kind);
}

// A bot that is admitted again, after a reload, finishes its leap.
static cb_status admit(cb_bots *bots, cb_bot *bot, cb_error *error)
{
    cb_walker *walker = &bots->walkers->all[bot->index];
    *walker = (cb_walker){.follower = walker->follower, .leap = walker->leap};
    if (bot->type->body.flies) {
        bot->link_kind = NULL;
        return CB_OK;
    }
    CB_TRY(find_agent(bots, agent_of(bot), &walker->agent, error));
    const cb_follower_def def = {.struct_size = sizeof def, .max_points = FOLLOWER_POINTS};
    CB_TRY(walker->follower ? CB_OK
                            : cb_follower_create(bots->world, &def, &walker->follower, error));
    CB_TRY(join_crowd(bots, bot, error));
    walker->is_in_crowd = true;
    bot->mover = &cb_walking_mover;
    cb_walkers_pin(bots, bot);
    return CB_OK;
}

static void dismiss(cb_bots *bots, cb_bot *bot)
{
    (void)cb_crowd_remove(bots->walkers->crowd, bot->index);
    bots->walkers->all[bot->index].is_in_crowd = false;
    bots->walkers->all[bot->index].is_pinned = false;
}

cb_platform_id cb_platform_under(cb_nav_query *query, cb_vec3 point, cb_platform_id otherwise)
{
    cb_platform_id platform = 0;
    return !query->ground->has_frames || cb_nav_find_platform(query, point, &platform) == CB_OK
               ? platform
               : otherwise;
}

// A player who jumps stays with the platform, and is avoided by its velocity relative to that.
static cb_status carry_player(cb_bots *bots, cb_error *error)
{
    cb_walkers *walkers = bots->walkers;
    const double dt_s = bots->moment.tick.dt_s;
    cb_body body = bots->moment.tick.player;
    const cb_platform_id platform =
        cb_platform_under(queries_of(bots, 0)[0], body.position, walkers->player_was.platform);
    cb_vec3 was = body.position;
    if (platform) {
        if (platform == walkers->player_was.platform) {
            (void)cb_bot_spot_locate(bots, walkers->player_was, &was);
        }
        body.velocity = cb_scale(cb_sub(body.position, was), 1 / CB_MAX(dt_s, CB_LEAST_STEP_S));
    }
    const double speed_m_s = cb_length(body.velocity);
    body.velocity = speed_m_s <= MOST_PLAYER_M_S ? body.velocity : (cb_vec3){0};
    body.facing = cb_direction_or(body.facing, (cb_vec3){0, 0, 1});
    bots->bodies[CB_PLAYER_INDEX] = body;
    walkers->player_was = cb_bot_spot_at(bots, platform, body.position);
    bots->views[CB_PLAYER_INDEX].platform = walkers->player_was.platform;
    if (walkers->player_radius_m == bots->reports.player.radius_m) {
        return CB_OK;
    }
    walkers->player_radius_m = bots->reports.player.radius_m;
    const cb_ground_mover_def def = {.struct_size = sizeof def,
                                     .radius_m = walkers->player_radius_m};
    CB_TRY(cb_crowd_add(walkers->crowd, CB_PLAYER_INDEX, &def, error));
    return cb_crowd_set_clamped(walkers->crowd, CB_PLAYER_INDEX, false);
}

void cb_walkers_pin(cb_bots *bots, cb_bot *bot)
{
    cb_walker *walker = &bots->walkers->all[bot->index];
    const cb_body *body = &bots->bodies[bot->index];
    if (bot->mover == &cb_walking_mover) {
        bot->platform =
            cb_platform_under(cb_bots_query(bots, 0, bot), body->position, bot->platform);
        walker->is_pinned = true;
        walker->pin = cb_bot_spot_at(bots, bot->platform, body->position);
        walker->pin_ahead =
            cb_bot_spot_at(bots, bot->platform, cb_add(body->position, body->facing));
    }
}

static void carry_pinned(const cb_bots *bots, const cb_walker *walker, cb_body *body)
{
    cb_vec3 ahead;
    if (walker->pin.platform && cb_bot_spot_locate(bots, walker->pin, &body->position) &&
        cb_bot_spot_locate(bots, walker->pin_ahead, &ahead)) {
        body->facing = cb_direction_or(cb_sub(ahead, body->position), body->facing);
    }
}

cb_status cb_walkers_carry(cb_bots *bots, cb_error *error)
{
    cb_walkers *walkers = bots->walkers;
    CB_TRY(carry_player(bots, error));
    for (uint32_t i = 1; i < bots->count; i++) {
        if (walkers->all[i].is_pinned) {
            carry_pinned(bots, &walkers->all[i], &bots->bodies[i]);
        }
    }
    return cb_crowd_begin(walkers->crowd, bots->bodies, bots->count, bots->moment.tick.dt_s) ==
                   CB_OK
               ? CB_OK
               : CB_FAIL(error, CB_ERR_ARGUMENT, "a platform has carried a bot beyond 1e12 m");
}

static void end(cb_bots *bots)
{
    for (uint32_t i = 1; i < bots->count; i++) {
        cb_walker *walker = &bots->walkers->all[i];
        if (walker->is_in_crowd && walker->is_corpse) {
            dismiss(bots, &bots->all[i]);
            bots->bodies[i].velocity = (cb_vec3){0};
            cb_walkers_pin(bots, &bots->all[i]);
        }
    }
}

static void explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump)
{
    const cb_walker *walker = &bots->walkers->all[bot->index];
    cb_ground_mover_info info = {.struct_size = sizeof info};
    if (cb_crowd_get_info(bots->walkers->crowd, bot->index, &info) != CB_OK) {
        return;
    }
    if (bot->link_kind) {
        cb_bot_note(dump, "link: %.0f%% of the way over a \"%s\"", 100 * walker->leap.done,
                    bot->link_kind);
    } else if (info.status != CB_OK) {
        cb_bot_note(dump, "footing: %s", cb_status_name(info.status));
    } else if (walker->walking != CB_STANDS) {
        cb_bot_note(dump, "walking: %s%s%s",
                    walker->walking == CB_GOES_STRAIGHT ? "straight" : "by a path",
                    info.crowded_out ? ", but others have taken its goal" : "",
                    info.giving_way ? ", and giving way" : "");
    }
}

static void draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer)
{
    const cb_walker *walker = &bots->walkers->all[bot->index];
    if (bot->order.goes) {
        const uint32_t colour = bot->way == CB_OK ? PATH_COLOUR : LOST_COLOUR;
        cb_vec3 from = bots->bodies[bot->index].position;
        if (walker->walking == CB_FOLLOWS_PATH) {
            drawer->line(drawer->user, from, walker->corner, colour);
            from = walker->corner;
        }
        drawer->line(drawer->user, from, bot->order.goal, colour);
        drawer->circle(drawer->user, bot->order.goal, bot->order.within_m, colour);
    }
}

static void prefetch(const cb_bots *bots, uint32_t index)
{
    cb_prefetch(&bots->walkers->all[index], offsetof(cb_walker, pin));
    cb_prefetch(&bots->walkers->crowd->movers[index], sizeof(cb_ground_mover));
}

const cb_bot_part cb_walker_part = {.create = create,
                                    .destroy = destroy,
                                    .admit = admit,
                                    .dismiss = dismiss,
                                    .end = end,
                                    .prefetch = prefetch,
                                    .explain = explain,
                                    .draw = draw,
                                    .layer = CB_DRAW_BOT_PATHS};
