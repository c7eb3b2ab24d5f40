// How the senses join the tick, and the game's calls to them.
#include "base/def.h"
#include "base/memory.h"
#include "base/prefetch.h"
#include "base/random.h"
#include "runtime/ai/core/core.h"
#include "runtime/ai/senses/senses.h"
#include "runtime/points.h"

static cb_status create(cb_bots *bots, cb_error *error)
{
    cb_senses *senses = bots->senses = cb_allocate(bots->allocator, 1, sizeof *senses);
    if (!senses) {
        return CB_FAIL_MEMORY(error);
    }
    senses->minds = cb_allocate(bots->allocator, bots->capacity, sizeof *senses->minds);
    senses->outcries = cb_allocate(bots->allocator, bots->capacity, sizeof *senses->outcries);
    return senses->minds && senses->outcries ? CB_OK : CB_FAIL_MEMORY(error);
}

static void destroy(cb_bots *bots)
{
    if (bots->senses) {
        cb_release(bots->allocator, bots->senses->minds);
        cb_release(bots->allocator, bots->senses->outcries);
        cb_release(bots->allocator, bots->senses);
    }
}

static cb_status find_enemies(cb_bots *bots, cb_error *error)
{
    (void)error;
    const uint32_t count = bots->data->factions.count;
    for (uint32_t a = 0; a < count; a++) {
        bots->senses->enemies[a] = 0;
        for (uint32_t b = 0; b < count; b++) {
            bots->senses->enemies[a] |= cb_ai_are_hostile(bots->data, a, b) ? 1U << b : 0;
        }
    }
    return CB_OK;
}

// A bot is admitted again after a reload, and then keeps its mind.
static cb_status admit(cb_bots *bots, cb_bot *bot, cb_error *error)
{
    (void)error;
    cb_mind *mind = &bots->senses->minds[bot->index];
    if (mind->owner == bot->id) {
        return CB_OK;
    }
    *mind = (cb_mind){.owner = bot->id,
                      .look_in_s = cb_random_between(&bot->random, 0, CB_LOOK_PERIOD_S),
                      .cause = ""};
    if (bot->target) {
        cb_grudges_learn(&mind->grudges, bot->target, bots->time_s);
        mind->grudges.target = bot->target;
        mind->grudges.chosen_at_s = mind->roused_at_s = bots->time_s;
        mind->alarm = 1;
        mind->cause = "order";
    }
    return CB_OK;
}

static void begin(cb_bots *bots)
{
    cb_senses *senses = bots->senses;
    senses->living = senses->calling = senses->undiscovered = 0;
    senses->loudest_m = 0;
    for (uint32_t i = 1; i < bots->count; i++) {
        const cb_bot *bot = &bots->all[i];
        const cb_mind *mind = &senses->minds[i];
        cb_outcry *outcry = &senses->outcries[i];
        if (!bot->id) {
            continue;
        }
        const uint32_t faction = 1U << bot->type->faction;
        outcry->is_undiscovered = mind->is_undiscovered;
        outcry->is_calling = bot->health > 0 && cb_mind_is_calling(mind, bots->time_s);
        senses->living |= bot->health > 0 ? faction : 0;
        senses->undiscovered |= outcry->is_undiscovered ? faction : 0;
        if (outcry->is_calling) {
            outcry->about = bot->last_known;
            senses->calling |= faction;
            senses->loudest_m = CB_MAX(senses->loudest_m, bot->type->senses.shout_m);
        }
    }
}

static void think(cb_bot_turn *turn)
{
    if (turn->bot->health > 0) {
        cb_bot_review_post(turn);
        cb_bot_perceive(turn);
        cb_bot_make_up_mind(turn);
    }
}

// Its death is news to its faction unless it had called them to a fight.
static void lay_to_rest(cb_bots *bots, cb_bot *bot, cb_mind *mind)
{
    const bool has_called = mind->call_until_s > 0 && bots->time_s >= mind->call_from_s;
    const bool was_fighting = bot->awareness == CB_AWARENESS_ENGAGED;
    if (!was_fighting && mind->attacker) {
        cb_event_queue_add(&bots->events, (cb_event){.kind = CB_EVENT_TAKEDOWN,
                                                     .who = bot->id,
                                                     .other = mind->attacker,
                                                     .at = bots->bodies[bot->index].position});
    }
    *mind = (cb_mind){.owner = bot->id,
                      .cause = "",
                      .is_dead = true,
                      .is_undiscovered = !(was_fighting && has_called)};
    bot->awareness = CB_AWARENESS_UNAWARE;
    bot->target = 0;
    bot->sees_target = false;
}

static void end(cb_bots *bots)
{
    cb_mind *minds = bots->senses->minds;
    for (uint32_t i = 1; i < bots->count; i++) {
        cb_bot *bot = &bots->all[i];
        if (minds[i].found_body) {
            minds[cb_bot_index_of(minds[i].found_body)].is_undiscovered = false;
            minds[i].found_body = 0;
        }
        if (bot->id && bot->health <= 0 && !minds[i].is_dead) {
            lay_to_rest(bots, bot, &minds[i]);
        }
    }
}

static void prefetch(const cb_bots *bots, uint32_t index)
{
    cb_prefetch(&bots->senses->minds[index], sizeof(cb_mind));
}

const cb_bot_part cb_senses_part = {.create = create,
                                    .destroy = destroy,
                                    .bind = find_enemies,
                                    .admit = admit,
                                    .begin = begin,
                                    .think = think,
                                    .end = end,
                                    .prefetch = prefetch,
                                    .explain = cb_senses_explain,
                                    .draw = cb_senses_draw,
                                    .layer = CB_DRAW_BOT_SENSES};

cb_status cb_bots_get_awareness(const cb_bots *bots, cb_bot_id id, cb_bot_awareness *awareness)
{
    cb_bot *bot;
    CB_TRY(awareness ? cb_bots_require(bots, id, &bot, NULL) : CB_ERR_ARGUMENT);
    cb_bot_awareness ours = {.level = bot->awareness,
                             .alarm = bots->senses->minds[bot->index].alarm,
                             .last_known = bots->bodies[bot->index].position,
                             .sees_target = bot->sees_target};
    if (ours.alarm > 0) {
        cb_bot_spot_locate(bots, bot->last_known, &ours.last_known);
    }
    return cb_def_write(awareness, &ours, sizeof ours);
}

cb_status cb_bots_set_interactables(cb_bots *bots, const cb_vec3 *points, uint32_t count,
                                    cb_error *error)
{
    CB_TRY(cb_bots_check_idle(bots, error));
    if (count > CB_MAX_INTERACTABLES) {
        return CB_FAIL(error, CB_ERR_NO_ROOM, "%u interactables are more than %d", count,
                       CB_MAX_INTERACTABLES);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!points || !cb_point_is_sane(points[i])) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "interactable %u is NULL, NaN or beyond 1e12 m",
                           i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        bots->senses->interactables[i] = points[i];
    }
    bots->senses->interactable_count = count;
    return CB_OK;
}
