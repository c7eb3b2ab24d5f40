// A tick: one thread begins it, any threads give the bots their turns, and one thread ends it.
#include "base/prefetch.h"
#include "runtime/ai/core/core.h"

static void take_views(cb_bots *bots)
{
    cb_bot_view *player = &bots->views[CB_PLAYER_INDEX];
    player->body = bots->bodies[CB_PLAYER_INDEX];
    player->radius_m = bots->reports.player.radius_m;
    player->height_m = bots->reports.player.height_m;
    for (uint32_t i = 1; i < bots->count; i++) {
        if (bots->views[i].id) {
            cb_bots_take_view(bots, &bots->all[i]);
        }
    }
}

// The next round begins where this one runs out, so that nobody waits for ever.
static void ration_searches(cb_bots *bots)
{
    uint32_t left = bots->def.paths_per_tick;
    for (uint32_t seen = 0; seen < bots->count && left > 0; seen++) {
        bots->next_searcher = (bots->next_searcher + 1) % bots->count;
        cb_bot *bot = &bots->all[bots->next_searcher];
        if (bot->id && bot->wants_search) {
            bot->may_search = true;
            left--;
        }
    }
}

static void advance(cb_bots *bots)
{
    const double dt_s = bots->moment.tick.dt_s;
    bots->tick++;
    bots->time_s += dt_s;
    bots->reports.impact_in_s -= dt_s;
    ration_searches(bots);
    for (const cb_bot_part *const *part = cb_bot_parts; *part; part++) {
        if ((*part)->begin) {
            (*part)->begin(bots);
        }
    }
}

static bool is_paused(const cb_bots *bots)
{
    return bots->moment.tick.dt_s < CB_LEAST_STEP_S;
}

cb_status cb_bots_begin(cb_bots *bots, const cb_tick *tick, uint32_t *count, cb_error *error)
{
    CB_TRY(cb_bots_check_idle(bots, error));
    if (!count) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the count is NULL");
    }
    *count = 0;
    CB_TRY(cb_moment_read(&bots->moment, bots->world, tick, error));
    cb_event_queue_begin(&bots->events);
    CB_TRY(cb_bots_follow_data(bots, error));
    cb_bots_free_leavers(bots);
    CB_TRY(cb_walkers_carry(bots, error));
    take_views(bots);
    if (!is_paused(bots)) {
        advance(bots);
        *count = bots->count;
    }
    bots->is_ticking = true;
    return CB_OK;
}

cb_bot_turn cb_bots_make_turn(const cb_bots *bots, cb_bot *bot, uint32_t worker)
{
    return (cb_bot_turn){.bots = bots,
                         .bot = bot,
                         .body = &bots->bodies[bot->index],
                         .query = cb_bots_query(bots, worker, bot),
                         .worker = worker,
                         .dt_s = bots->moment.tick.dt_s};
}

// A goal that cannot be reached may well lie on other ground than the bot does.
static void remember_goal(cb_bot_turn *turn)
{
    cb_bot *bot = turn->bot;
    if (!bot->order.goes) {
        bot->way = CB_OK;
        bot->is_at_end = false;
        return;
    }
    const cb_vec3 goal = bot->order.goal;
    const cb_platform_id platform = bot->way == CB_OK || bot->way == CB_PENDING
                                        ? bot->platform
                                        : cb_platform_under(turn->query, goal, 0);
    bot->last_goal = cb_bot_spot_at(turn->bots, platform, goal);
}

static void take_turn(cb_bots *bots, cb_bot *bot, uint32_t worker)
{
    cb_bot_turn turn = cb_bots_make_turn(bots, bot, worker);
    bot->last_tick = bots->tick;
    bot->order = (cb_bot_order){0};
    bot->clip.age_s += bot->clip.name ? turn.dt_s : 0;
    for (const cb_bot_part *const *part = cb_bot_parts; *part; part++) {
        if ((*part)->think) {
            (*part)->think(&turn);
        }
    }
    cb_bot_run_tree(&turn);
    bot->wants_search = false;
    bot->mover->move(&turn);
    remember_goal(&turn);
    bot->may_search = bot->was_placed = false;
    bot->hit_count = 0;
}

static void prefetch(const cb_bots *bots, uint32_t index)
{
    const size_t usual_depth = 3;
    cb_prefetch(&bots->all[index], offsetof(cb_bot, states) + usual_depth * sizeof(cb_bot_state));
    cb_prefetch(&bots->views[index], sizeof *bots->views);
    cb_prefetch(&bots->bodies[index], sizeof *bots->bodies);
    for (const cb_bot_part *const *part = cb_bot_parts; *part; part++) {
        if ((*part)->prefetch) {
            (*part)->prefetch(bots, index);
        }
    }
}

cb_status cb_bots_update(cb_bots *bots, uint32_t worker, uint32_t first, uint32_t count)
{
    if (!bots || !bots->is_ticking || worker >= bots->def.worker_count || first > bots->count ||
        count > bots->count - first) {
        return CB_ERR_ARGUMENT;
    }
    for (uint32_t i = first; i < first + count && !is_paused(bots); i++) {
        if (bots->all[i].id && bots->all[i].last_tick != bots->tick) {
            if (i + 1 < first + count) {
                prefetch(bots, i + 1);
            }
            take_turn(bots, &bots->all[i], worker);
        }
    }
    return CB_OK;
}

void cb_bots_pass_on_news(cb_bots *bots, cb_bot *bot)
{
    const uint32_t kept = CB_MIN(bot->news_count, CB_BOT_MAX_NEWS);
    for (uint32_t i = 0; i < kept; i++) {
        cb_event_queue_add(&bots->events, bot->news[i]);
    }
    bots->events.lost += bot->news_count - kept;
    bot->news_count = 0;
    cb_bot *victim = cb_bots_find(bots, bot->dealt.victim);
    if (victim) {
        cb_bot_receive(victim, bot->dealt);
    }
    bot->dealt.victim = 0;
}

cb_status cb_bots_end(cb_bots *bots)
{
    CB_TRY(cb_bots_update(bots, 0, 0, bots ? bots->count : 0));
    bots->is_ticking = false;
    if (is_paused(bots)) {
        return CB_OK;
    }
    for (const cb_bot_part *const *part = cb_bot_parts; *part; part++) {
        if ((*part)->end) {
            (*part)->end(bots);
        }
    }
    for (uint32_t i = 1; i < bots->count; i++) {
        cb_bots_pass_on_news(bots, &bots->all[i]);
    }
    cb_bot_reports *reports = &bots->reports;
    reports->deed_count = reports->noise_count = 0;
    if (reports->impact_in_s <= 0) {
        reports->attack.victim = 0;
    }
    return CB_OK;
}

cb_status cb_bots_tick(cb_bots *bots, const cb_tick *tick, cb_error *error)
{
    uint32_t count;
    CB_TRY(cb_bots_begin(bots, tick, &count, error));
    return cb_bots_end(bots);
}

bool cb_bots_poll(cb_bots *bots, cb_event *event)
{
    return bots && !bots->is_ticking && cb_event_queue_take(&bots->events, event);
}
