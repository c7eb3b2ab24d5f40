// The hunters' memory and queries.
#include "base/memory.h"
#include "runtime/ai/core/walker.h"
#include "runtime/ai/hunter/hunter.h"

// With this cost of a metre on foot, a trip that must fly anyway takes off soon and lands late.
#define GROUND_COST 2.0

enum { TRIGGER_COLOUR = 0x40E040, BOX_CORNERS = 8 };

static cb_trip_query **queries_of(const cb_bots *bots, uint32_t agent)
{
    return &bots->hunters->queries[(size_t)agent * bots->def.worker_count];
}

cb_trip_query *cb_hunter_trips(const cb_bot_turn *turn)
{
    return queries_of(turn->bots, cb_hunter_of(turn)->agent)[turn->worker];
}

static size_t query_count(const cb_bots *bots)
{
    return (size_t)CB_HUNTER_MAX_AGENTS * bots->def.worker_count;
}

static cb_status create(cb_bots *bots, cb_error *error)
{
    cb_hunters *hunters = bots->hunters = cb_allocate(bots->allocator, 1, sizeof *hunters);
    if (!hunters) {
        return CB_FAIL_MEMORY(error);
    }
    hunters->all = (cb_hunter **)cb_allocate(bots->allocator, bots->capacity, sizeof *hunters->all);
    hunters->queries =
        (cb_trip_query **)cb_allocate(bots->allocator, query_count(bots), sizeof *hunters->queries);
    return hunters->all && hunters->queries ? CB_OK : CB_FAIL_MEMORY(error);
}

static void destroy(cb_bots *bots)
{
    cb_hunters *hunters = bots->hunters;
    if (!hunters) {
        return;
    }
    for (uint32_t i = 0; hunters->all && i < bots->capacity; i++) {
        cb_transition_destroy(hunters->all[i] ? hunters->all[i]->transition : NULL);
        cb_release(bots->allocator, hunters->all[i]);
    }
    for (size_t i = 0; hunters->queries && i < query_count(bots); i++) {
        cb_trip_query_destroy(hunters->queries[i]);
    }
    cb_release(bots->allocator, (void *)hunters->all);
    cb_release(bots->allocator, (void *)hunters->queries);
    cb_release(bots->allocator, hunters);
}

// The walkers and the flyers have admitted it already, and so have found its two agents.
static cb_status find_agent(cb_bot_turn *turn, cb_bots *bots, uint32_t *agent, cb_error *error)
{
    cb_hunters *hunters = bots->hunters;
    const uint32_t walker = bots->walkers->all[turn->bot->index].agent;
    const uint32_t flier = cb_flier_of(turn)->agent;
    for (*agent = 0; *agent < hunters->agent_count; ++*agent) {
        if (hunters->agents[*agent].walker == walker && hunters->agents[*agent].flier == flier) {
            return CB_OK;
        }
    }
    if (*agent == CB_HUNTER_MAX_AGENTS) {
        return CB_FAIL(error, CB_ERR_NO_ROOM, "hunters move as %d pairs of agents already",
                       CB_HUNTER_MAX_AGENTS);
    }
    const cb_trip_query_def def = {
        .struct_size = sizeof def,
        .max_nodes = (uint32_t)bots->def.max_nodes,
        .agent = turn->query->ground->settings.agents[turn->query->agent].name};
    cb_trip_query **queries = queries_of(bots, *agent);
    for (uint32_t i = 0; i < bots->def.worker_count; i++) {
        cb_trip_query_destroy(queries[i]); // From an attempt that ran out of memory.
        CB_TRY(cb_trip_query_create_as(bots->world, &def, cb_flier_query(turn)->agent->name,
                                       &queries[i], error));
        CB_TRY(cb_trip_set_medium_cost(queries[i], CB_MEDIUM_GROUND, GROUND_COST));
    }
    hunters->agents[*agent].walker = walker;
    hunters->agents[hunters->agent_count++].flier = flier;
    return CB_OK;
}

static cb_status make_room(cb_bots *bots, cb_hunter **place, cb_error *error)
{
    *place = *place ? *place : cb_allocate(bots->allocator, 1, sizeof **place);
    if (!*place) {
        return CB_FAIL_MEMORY(error);
    }
    return (*place)->transition ? CB_OK
                                : cb_transition_create(bots->world, &(*place)->transition, error);
}

// One that is admitted again, after a reload, keeps its load and finishes its transition.
static cb_status admit(cb_bots *bots, cb_bot *bot, cb_error *error)
{
    cb_hunter **place = &bots->hunters->all[bot->index];
    if (!cb_ai_is_hunter(bot->type)) {
        bot->aloft_in = 0;
        if (*place) {
            (*place)->owner = 0;
        }
        return CB_OK;
    }
    cb_bot_turn turn = cb_bots_make_turn(bots, bot, 0);
    CB_TRY(bot->type->body.flies ? CB_FAIL(error, CB_ERR_INPUT, "a hunter's body must walk")
                                 : cb_hunter_check_motions(&bot->type->hunter, error));
    CB_TRY(make_room(bots, place, error));
    cb_hunter *hunter = *place;
    const bool is_back = hunter->owner == bot->id;
    *hunter = (cb_hunter){.owner = bot->id,
                          .transition = hunter->transition,
                          .crossing = is_back ? hunter->crossing : CB_TRANSITION_NONE,
                          .is_laden = is_back && hunter->is_laden};
    CB_TRY(find_agent(&turn, bots, &hunter->agent, error));
    bot->mover = &cb_hunter_mover;
    if (is_back) {
        cb_hunter_enter(&turn, cb_hunter_medium(&turn));
    } else {
        cb_hunter_take_medium(&turn);
    }
    return CB_OK;
}

// The water has risen or gone, or the zone was not resident when it came here.
static bool is_astray(const cb_bot_turn *turn)
{
    const uint32_t medium = turn->bot->aloft_in;
    const uint32_t other = medium == CB_MEDIUM_AIR ? CB_MEDIUM_WATER : CB_MEDIUM_AIR;
    return medium && turn->bot->health > 0 && !cb_hunter_of(turn)->crossing &&
           cb_trip_test(cb_hunter_trips(turn), other, turn->body->position) == CB_OK;
}

static void think(cb_bot_turn *turn)
{
    const cb_bot *bot = turn->bot;
    if (cb_ai_is_hunter(bot->type) && ((bot->was_placed && !bot->link_kind) || is_astray(turn))) {
        cb_hunter_take_medium(turn);
    }
}

static void explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump)
{
    const cb_hunter *hunter = bots->hunters->all[bot->index];
    if (!cb_ai_is_hunter(bot->type)) {
        return;
    }
    const cb_transition_kind kind = hunter->crossing ? hunter->crossing : hunter->leg.kind;
    cb_bot_note(dump, "medium: %s%s%s",
                cb_medium_name(bot->aloft_in ? bot->aloft_in : CB_MEDIUM_GROUND),
                hunter->crossing ? ", in a "
                : kind           ? ", on its way to a "
                                 : "",
                kind ? cb_transition_name(kind) : "");
    for (uint32_t i = hunter->step; i < hunter->plan.count; i++) {
        const cb_htn_step *step = &hunter->plan.steps[i];
        cb_bot_note(dump, "plan: %s at %.1f,%.1f,%.1f", step->task->name, step->after.at.x,
                    step->after.at.y, step->after.at.z);
    }
    for (uint32_t i = 0; i < bot->type->hunter.attacks.count; i++) {
        if (hunter->ready_s[i] > bots->time_s) {
            cb_bot_note(dump, "attack %s: ready in %.1f s", bot->type->hunter.attacks.items[i].name,
                        hunter->ready_s[i] - bots->time_s);
        }
    }
}

static cb_vec3 corner_of(const cb_transform *frame, const cb_ai_trigger *box, int corner)
{
    return cb_transform_point(frame, (cb_vec3){corner & 1 ? box->left_m.max : box->left_m.min,
                                               corner & 2 ? box->up_m.max : box->up_m.min,
                                               corner & 4 ? box->ahead_m.max : box->ahead_m.min});
}

// The trigger volumes of the attacks that it could start in its medium.
static void draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer)
{
    const uint32_t medium = bot->aloft_in ? bot->aloft_in : CB_MEDIUM_GROUND;
    for (uint32_t i = 0; cb_ai_is_hunter(bot->type) && i < bot->type->hunter.attacks.count; i++) {
        const cb_ai_attack *attack = &bot->type->hunter.attacks.items[i];
        const cb_transform frame = cb_hunter_trigger_frame(&bots->bodies[bot->index], attack);
        for (int corner = 0; cb_attack_source(attack) == medium && corner < BOX_CORNERS; corner++) {
            for (int axis = 1; axis < BOX_CORNERS; axis *= 2) {
                if (!(corner & axis)) {
                    drawer->line(drawer->user, corner_of(&frame, &attack->trigger, corner),
                                 corner_of(&frame, &attack->trigger, corner | axis),
                                 TRIGGER_COLOUR);
                }
            }
        }
    }
}

const cb_bot_part cb_hunters_part = {.create = create,
                                     .destroy = destroy,
                                     .admit = admit,
                                     .think = think,
                                     .explain = explain,
                                     .draw = draw,
                                     .layer = CB_DRAW_BOT_JOBS};
