// The flyers' memory and queries.
#include "runtime/ai/flier/flier.h"

#include "base/memory.h"
#include "runtime/air/query.h"
#include "runtime/world.h"

#include <string.h>

enum { ROUTE_COLOUR = 0x40C0C0, DRAWN_STEPS = 4 };

static cb_air_query **queries_of(const cb_bots *bots, uint32_t agent)
{
    return &bots->fliers->queries[(size_t)agent * bots->def.worker_count];
}

cb_air_query *cb_flier_query(const cb_bot_turn *turn)
{
    return queries_of(turn->bots, cb_flier_of(turn)->agent)[turn->worker];
}

static size_t query_count(const cb_bots *bots)
{
    return (size_t)CB_FLIER_MAX_AGENTS * bots->def.worker_count;
}

static cb_status create(cb_bots *bots, cb_error *error)
{
    cb_fliers *fliers = bots->fliers = cb_allocate(bots->allocator, 1, sizeof *fliers);
    if (!fliers) {
        return CB_FAIL_MEMORY(error);
    }
    fliers->all = cb_allocate(bots->allocator, bots->capacity, sizeof *fliers->all);
    fliers->queries =
        (cb_air_query **)cb_allocate(bots->allocator, query_count(bots), sizeof *fliers->queries);
    return fliers->all && fliers->queries ? CB_OK : CB_FAIL_MEMORY(error);
}

static void destroy(cb_bots *bots)
{
    cb_fliers *fliers = bots->fliers;
    if (!fliers) {
        return;
    }
    for (uint32_t i = 0; fliers->all && i < bots->capacity; i++) {
        cb_air_mover_destroy(fliers->all[i].mover);
    }
    for (size_t i = 0; fliers->queries && i < query_count(bots); i++) {
        cb_air_query_destroy(fliers->queries[i]);
    }
    cb_release(bots->allocator, fliers->all);
    cb_release(bots->allocator, (void *)fliers->queries);
    cb_release(bots->allocator, fliers);
}

// An empty name becomes that of the first agent that flies, and that swims too if it must.
static cb_status name_agent(const cb_world *world, bool swims, const char **name, cb_error *error)
{
    CB_TRY(cb_world_require_air(world, error));
    const cb_air_settings *settings = &cb_world_air(world)->settings;
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        if (settings->agents[i].flies && (!swims || settings->agents[i].swims) &&
            (!**name || strcmp(*name, settings->agents[i].name) == 0)) {
            *name = settings->agents[i].name;
            return CB_OK;
        }
    }
    const char *gait = swims ? "flies and swims" : "flies";
    return **name
               ? CB_FAIL(error, CB_NOT_FOUND, "the world has no agent \"%s\" that %s", *name, gait)
               : CB_FAIL(error, CB_NOT_FOUND, "the world has no agent that %s", gait);
}

// A query takes much memory, so an agent has none until a bot needs them.
static cb_status find_agent(cb_bots *bots, const cb_ai_class *type, uint32_t *agent,
                            cb_error *error)
{
    const char *name = cb_ai_is_hunter(type) ? type->hunter.agent : type->body.agent;
    CB_TRY(name_agent(bots->world, cb_ai_is_hunter(type), &name, error));
    for (*agent = 0; *agent < bots->fliers->agent_count; ++*agent) {
        if (strcmp(queries_of(bots, *agent)[0]->agent->name, name) == 0) {
            return CB_OK;
        }
    }
    if (*agent == CB_FLIER_MAX_AGENTS) {
        return CB_FAIL(error, CB_ERR_NO_ROOM, "bots fly as %d agents already", CB_FLIER_MAX_AGENTS);
    }
    const cb_air_query_def def = {
        .struct_size = sizeof def, .max_nodes = (uint32_t)bots->def.max_nodes, .agent = name};
    cb_air_query **queries = queries_of(bots, *agent);
    for (uint32_t i = 0; i < bots->def.worker_count; i++) {
        cb_air_query_destroy(queries[i]); // From an attempt that ran out of memory.
        CB_TRY(cb_air_query_create(bots->world, &def, &queries[i], error));
    }
    bots->fliers->agent_count++;
    return CB_OK;
}

static cb_status admit(cb_bots *bots, cb_bot *bot, cb_error *error)
{
    static const cb_bot_mover flying = {.move = cb_flier_move};
    cb_flier *flier = &bots->fliers->all[bot->index];
    const cb_ai_body *body = &bot->type->body;
    if (!body->flies && !cb_ai_is_hunter(bot->type)) {
        return CB_OK;
    }
    *flier = (cb_flier){.mover = flier->mover, .medium = CB_MEDIUM_AIR};
    CB_TRY(find_agent(bots, bot->type, &flier->agent, error));
    const cb_air_mover_def def = {
        .struct_size = sizeof def, .max_curves = CB_FLIER_MAX_CURVES, .water_speed_scale = 1};
    CB_TRY(flier->mover ? CB_OK : cb_air_mover_create(bots->world, &def, &flier->mover, error));
    flier->mover->def.acceleration_m_s2 = body->acceleration_m_s2;
    flier->mover->def.turn_degrees_s = body->turn_degrees_s;
    (void)cb_air_mover_set_mode(flier->mover, CB_AIR_HOVER); // A hunter may have left it gliding.
    if (body->flies) {
        cb_flier_take_stance(bots, bot, cb_bots_query(bots, 0, bot));
        bot->mover = &flying;
    }
    return CB_OK;
}

static void explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump)
{
    static const char *const stances[] = {"on the ground", "rising", "in the air", "landing",
                                          "falling"};
    static const char *const routes[] = {"", ", straight", ", by a path"};
    const cb_flier *flier = &bots->fliers->all[bot->index];
    if (bot->type->body.flies) {
        cb_bot_note(dump, "flight: %s%s%s", stances[flier->stance], routes[flier->route],
                    bot->platform ? ", keeping pace with a platform" : "");
    }
}

static void draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer)
{
    const cb_air_mover *mover = bots->fliers->all[bot->index].mover;
    for (size_t i = 0; cb_bot_flies(bot) && mover && i < mover->track.count; i++) {
        const cb_curve *curve = &mover->track.pieces[i].curve;
        for (int step = 0; step < DRAWN_STEPS; step++) {
            drawer->line(drawer->user, cb_curve_point(curve, (double)step / DRAWN_STEPS),
                         cb_curve_point(curve, (step + 1.0) / DRAWN_STEPS), ROUTE_COLOUR);
        }
    }
}

const cb_bot_part cb_fliers_part = {.create = create,
                                    .destroy = destroy,
                                    .admit = admit,
                                    .think = cb_flier_carry,
                                    .explain = explain,
                                    .draw = draw,
                                    .layer = CB_DRAW_BOT_PATHS};
