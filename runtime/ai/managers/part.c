// The managers in the tick. They run as it begins, over what the bots asked for in the last one.
#include "runtime/ai/managers/part.h"

#include "base/maths.h"
#include "base/prefetch.h"
#include "base/random.h"
#include "runtime/ai/data/data.h"
#include "runtime/ai/managers/explain.h"
#include "runtime/ai/managers/managers.h"

static cb_status create(cb_bots *bots, cb_error *error)
{
    bots->managers = cb_managers_create(bots->allocator, bots->capacity,
                                        cb_scramble(bots->def.seed), &bots->events);
    return bots->managers ? CB_OK : CB_FAIL_MEMORY(error);
}

static void destroy(cb_bots *bots)
{
    cb_managers_destroy(bots->managers, bots->allocator);
}

// How a bot fights outlasts its silence, so that a boss who reels from a hit is still in the fight.
static void complete_request(const cb_bots *bots, const cb_bot *bot, uint32_t act,
                             cb_job_request *request)
{
    const cb_bot_view *view = &bots->views[bot->index], *target = cb_bots_view(bots, bot->target);
    if (request->bot != bot->id || bot->health <= 0 || bot->awareness != CB_AWARENESS_ENGAGED ||
        !target || (target->type && target->health <= 0)) {
        request->kind = CB_JOB_NONE;
    }
    if (bot->depth == 0) { // A reload has made its states exit.
        request->stage = CB_JOB_UNWANTED;
    }
    const cb_vec3 middle = {0, bot->type->body.flies ? 0 : view->height_m / 2, 0};
    request->bot = bot->id;
    request->at = view->body.position;
    request->timings = cb_ai_timings_at(bots->data, bots->difficulty, bot->type->faction, act);
    request->target = cb_bot_index_of(bot->target);
    request->bonus_s = bot->type->job_bonus;
    request->is_boss = bot->type->boss;
    request->is_on_screen = cb_moment_frames(&bots->moment, cb_add(request->at, middle), 0);
}

static void begin(cb_bots *bots)
{
    cb_job_request *requests = bots->managers->requests;
    const uint32_t act = cb_world_ai_act(bots->world);
    requests[CB_PLAYER_INDEX] =
        (cb_job_request){.bot = CB_BOT_PLAYER, .at = bots->views[CB_PLAYER_INDEX].body.position};
    for (uint32_t i = CB_PLAYER_INDEX + 1; i < bots->count; i++) {
        if (bots->all[i].id) {
            complete_request(bots, &bots->all[i], act, &requests[i]);
        } else {
            requests[i].bot = 0;
        }
    }
    cb_managers_run(bots->managers, bots->count, &bots->reports, bots->moment.tick.dt_s);
}

static cb_job_request *request_of(const cb_bot_turn *turn)
{
    return &turn->bots->managers->requests[turn->bot->index];
}

static void think(cb_bot_turn *turn)
{
    request_of(turn)->stage = CB_JOB_UNWANTED;
}

static void end(cb_bots *bots)
{
    for (uint32_t i = CB_PLAYER_INDEX + 1; i < bots->count; i++) {
        const cb_bot *bot = &bots->all[i];
        for (uint32_t n = 0; n < CB_MIN(bot->news_count, CB_BOT_MAX_NEWS); n++) {
            bots->managers->was_player_hit |=
                bot->news[n].kind == CB_EVENT_ATTACK_HIT && bot->news[n].other == CB_BOT_PLAYER;
        }
    }
}

static void prefetch(const cb_bots *bots, uint32_t index)
{
    cb_prefetch(&bots->managers->requests[index], sizeof(cb_job_request));
    cb_prefetch(&bots->managers->attackers[index], sizeof(cb_attacker));
}

const cb_bot_part cb_managers_part = {.create = create,
                                      .destroy = destroy,
                                      .begin = begin,
                                      .think = think,
                                      .end = end,
                                      .prefetch = prefetch,
                                      .explain = cb_managers_explain,
                                      .draw = cb_managers_draw,
                                      .layer = CB_DRAW_BOT_JOBS};

void cb_bot_request_job(cb_bot_turn *turn, cb_job_kind kind, cb_job_stage stage, double ideal_m,
                        bool is_ready)
{
    cb_job_request *request = request_of(turn);
    request->kind = kind;
    request->stage = stage;
    request->ideal_m = (float)ideal_m;
    request->is_ready = is_ready;
}

const cb_fight_job *cb_bots_job(const cb_bots *bots, const cb_bot *bot)
{
    static const cb_fight_job none = {.kind = CB_JOB_NONE};
    // A bot may change its target in its turn, and a job is good against one only.
    const cb_attacker *attacker = &bots->managers->attackers[bot->index];
    return attacker->bot == bot->id && attacker->target == bot->target ? &attacker->job : &none;
}

bool cb_bot_is_on_screen(const cb_bot_turn *turn)
{
    return request_of(turn)->is_on_screen;
}

double cb_bot_ranged_warning_s(const cb_bot_turn *turn)
{
    const cb_ai_ranged *own = &request_of(turn)->timings->ranged;
    return cb_bot_is_on_screen(turn) ? own->warning_on_screen_s : own->warning_off_screen_s;
}

bool cb_bot_is_beaten_to_the_punch(cb_bot_turn *turn, bool would_react)
{
    const cb_bots *bots = turn->bots;
    if (!cb_player_beats_to_the_punch(&bots->reports, request_of(turn)->timings, turn->bot->id,
                                      would_react)) {
        return false;
    }
    cb_bot_emit(turn, (cb_event){.kind = CB_EVENT_BEAT_TO_THE_PUNCH,
                                 .other = CB_BOT_PLAYER,
                                 .value = CB_MAX(bots->reports.impact_in_s, 0)});
    return true;
}
