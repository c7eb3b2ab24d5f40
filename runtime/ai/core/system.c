// Making and destroying the system, and reading its bots.
#include "base/def.h"
#include "base/memory.h"
#include "citybake/trips.h"
#include "runtime/ai/core/core.h"
#include "runtime/ai/managers/part.h"
#include "runtime/world.h"

enum {
    DEFAULT_BOTS = 64,
    MAX_BOTS = (1 << CB_BOT_INDEX_BITS) - 1,
    MAX_WORKERS = 256,
    DEFAULT_NODES = 16384,
    BOTS_PER_SEARCH = 64,
    EVENTS_PER_BOT = 4,
    SPARE_EVENTS = 256
};

static cb_status check_def(cb_bots_def *def, cb_error *error)
{
    def->max_bots = def->max_bots ? def->max_bots : DEFAULT_BOTS;
    def->worker_count = def->worker_count ? def->worker_count : 1;
    def->max_nodes = def->max_nodes ? def->max_nodes : DEFAULT_NODES;
    if (!def->paths_per_tick) {
        def->paths_per_tick = 2 + def->max_bots / BOTS_PER_SEARCH;
    }
    if (def->max_bots > MAX_BOTS || def->worker_count > MAX_WORKERS || def->max_nodes > INT32_MAX) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "max_bots must be at most %d, worker_count %d and max_nodes %d", MAX_BOTS,
                       MAX_WORKERS, INT32_MAX);
    }
    return CB_OK;
}

static cb_status fill(cb_bots *bots, cb_error *error)
{
    bots->data = cb_world_ai_data(bots->world);
    if (!bots->data || cb_ai_class_count(bots->data) == 0) {
        return CB_FAIL(
            error, CB_NOT_FOUND,
            "the world has no bots: name their files in the scene, and build the product \"ai\"");
    }
    bots->difficulty = bots->wanted_difficulty = bots->data->default_difficulty;
    bots->all = cb_allocate(bots->allocator, bots->capacity, sizeof *bots->all);
    bots->bodies = cb_allocate(bots->allocator, bots->capacity, sizeof *bots->bodies);
    bots->views = cb_allocate(bots->allocator, bots->capacity, sizeof *bots->views);
    if (!bots->all || !bots->bodies || !bots->views ||
        !cb_event_queue_init(&bots->events, bots->allocator,
                             EVENTS_PER_BOT * bots->capacity + SPARE_EVENTS)) {
        return CB_FAIL_MEMORY(error);
    }
    bots->count = bots->first_free = 1;
    bots->views[CB_PLAYER_INDEX] = (cb_bot_view){.id = CB_BOT_PLAYER, .health = 1};
    CB_TRY(cb_bots_set_player(bots, NULL, error));
    for (const cb_bot_part *const *part = cb_bot_parts; *part; part++) {
        CB_TRY((*part)->create ? (*part)->create(bots, error) : CB_OK);
    }
    return cb_bots_bind(bots, error);
}

cb_status cb_bots_create(const cb_world *world, const cb_bots_def *def, cb_bots **bots,
                         cb_error *error)
{
    if (!world || !bots) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "bots need a world, and somewhere to be put");
    }
    *bots = NULL;
    cb_bots_def ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_bots_def", error));
    CB_TRY(check_def(&ours, error));
    const cb_allocator *allocator = &cb_world_store(world)->allocator;
    cb_bots *made = cb_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    made->world = made->moment.world = world;
    made->allocator = allocator;
    made->def = ours;
    made->capacity = ours.max_bots + 1;
    const cb_status status = fill(made, error);
    if (status != CB_OK) {
        cb_bots_destroy(made);
        return status;
    }
    *bots = made;
    return CB_OK;
}

void cb_bots_destroy(cb_bots *bots)
{
    if (!bots) {
        return;
    }
    for (uint32_t i = 1; i < bots->count; i++) {
        cb_bots_withdraw(bots, &bots->all[i]);
    }
    for (const cb_bot_part *const *part = cb_bot_parts; *part; part++) {
        if ((*part)->destroy) {
            (*part)->destroy(bots);
        }
    }
    cb_event_queue_free(&bots->events, bots->allocator);
    cb_release(bots->allocator, bots->all);
    cb_release(bots->allocator, bots->bodies);
    cb_release(bots->allocator, bots->views);
    cb_release(bots->allocator, bots);
}

cb_bot_id cb_bots_next(const cb_bots *bots, cb_bot_id after)
{
    for (uint32_t i = cb_bot_index_of(after) + 1; bots && i < bots->count; i++) {
        if (bots->all[i].id && !bots->all[i].is_leaving) {
            return bots->all[i].id;
        }
    }
    return 0;
}

cb_status cb_bots_get_info(const cb_bots *bots, cb_bot_id id, cb_bot_info *info)
{
    cb_bot *bot;
    CB_TRY(info ? cb_bots_require(bots, id, &bot, NULL) : CB_ERR_ARGUMENT);
    static const char *const jobs[] = {
        [CB_JOB_NONE] = "", [CB_JOB_MELEE] = "melee", [CB_JOB_RANGED] = "ranged"};
    const cb_ai_faction *faction = &bots->data->factions.items[bot->type->faction];
    const cb_bot_info ours = {.animation_serial = bot->clip.serial,
                              .animation = bot->clip.name ? bot->clip.name : "",
                              .animation_s = bot->clip.age_s,
                              .body = bots->bodies[bot->index],
                              .platform = bot->platform,
                              .destination = bot->order.goal,
                              .aim = bot->order.aim,
                              .link_kind = bot->link_kind ? bot->link_kind : "",
                              .class_name = bot->type->name,
                              .archetype = bot->type->archetype,
                              .faction = faction->name,
                              .job = jobs[cb_bots_job(bots, bot)->kind],
                              .behaviour = bot->branch ? bot->branch->state->name : "",
                              .state = bot->depth > 0 ? bot->states[bot->depth - 1].kind->name : "",
                              .target = bot->target,
                              .tag = bot->tag,
                              .health = bot->health,
                              .is_going = bot->order.goes,
                              .is_aiming = bot->order.aims,
                              .is_hostile = faction->attacks_player,
                              .flies = cb_bot_flies(bot),
                              .swims = bot->aloft_in == CB_MEDIUM_WATER};
    return cb_def_write(info, &ours, sizeof ours);
}
