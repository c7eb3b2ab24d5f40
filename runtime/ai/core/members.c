// Bots coming and going, and changing to the classes of a reloaded world.
#include "base/def.h"
#include "base/random.h"
#include "runtime/ai/core/core.h"
#include "runtime/points.h"

#define MOST_SPEED_M_S 1e4

cb_status cb_bots_bind(cb_bots *bots, cb_error *error)
{
    bots->is_bound = false;
    for (const cb_bot_part *const *part = cb_bot_parts; *part; part++) {
        CB_TRY((*part)->bind ? (*part)->bind(bots, error) : CB_OK);
    }
    bots->is_bound = true;
    return CB_OK;
}

void cb_bots_take_view(cb_bots *bots, const cb_bot *bot)
{
    cb_bot_view *view = &bots->views[bot->index];
    *view = (cb_bot_view){.id = bot->id,
                          .body = bots->bodies[bot->index],
                          .platform = bot->platform,
                          .type = bot->type,
                          .radius_m = bot->type->body.radius_m,
                          .height_m = bot->type->body.height_m,
                          .health = bot->health,
                          .target = bot->target,
                          .awareness = bot->awareness,
                          .is_aloft = bot->aloft_in != 0,
                          .tag = bot->tag};
    view->has_reservation =
        bot->has_reservation && cb_bot_spot_locate(bots, bot->reservation, &view->reservation);
}

// From the first part up to, but not including, `end`. NULL stands for all.
static void dismiss(cb_bots *bots, cb_bot *bot, const cb_bot_part *end)
{
    for (const cb_bot_part *const *part = cb_bot_parts; *part != end; part++) {
        if ((*part)->dismiss) {
            (*part)->dismiss(bots, bot);
        }
    }
    bot->mover = NULL;
}

static cb_status admit(cb_bots *bots, cb_bot *bot, cb_error *error)
{
    for (const cb_bot_part *const *part = cb_bot_parts; *part; part++) {
        const cb_status status = (*part)->admit ? (*part)->admit(bots, bot, error) : CB_OK;
        if (status != CB_OK) {
            dismiss(bots, bot, *part);
            cb_error_prefix(error, "class \"%s\"", bot->type->name);
            return status;
        }
    }
    if (!bot->mover) {
        dismiss(bots, bot, NULL);
        return CB_FAIL(error, CB_NOT_FOUND, "nothing can move the class \"%s\"", bot->type->name);
    }
    return CB_OK;
}

void cb_bots_withdraw(cb_bots *bots, cb_bot *bot)
{
    if (bot->mover) {
        cb_bot_turn turn = cb_bots_make_turn(bots, bot, 0);
        cb_bot_stop_child(&turn);
        bot->branch = NULL;
        bot->is_committed = false;
        dismiss(bots, bot, NULL);
        cb_bots_pass_on_news(bots, bot);
    }
}

static void free_index(cb_bots *bots, cb_bot *bot)
{
    bot->id = bots->views[bot->index].id = 0;
    bots->first_free = CB_MIN(bots->first_free, bot->index);
    while (!bots->views[bots->count - 1].id) {
        bots->count--;
    }
}

void cb_bots_free_leavers(cb_bots *bots)
{
    for (uint32_t i = 1; i < bots->count && bots->has_leavers; i++) {
        if (bots->all[i].id && bots->all[i].is_leaving) {
            cb_bots_withdraw(bots, &bots->all[i]);
            free_index(bots, &bots->all[i]);
        }
    }
    bots->has_leavers = false;
}

static cb_status read_body(const cb_body *given, cb_body *body, cb_error *error)
{
    if (!given || !cb_point_is_sane(given->position) ||
        !(cb_length(given->velocity) <= MOST_SPEED_M_S) || !cb_point_is_sane(given->facing)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "the body is NULL, NaN, beyond 1e12 m or faster than 10,000 m/s");
    }
    *body = *given;
    body->facing = cb_direction_or(given->facing, (cb_vec3){0, 0, 1});
    return CB_OK;
}

bool cb_bots_has(const cb_bots *bots, cb_bot_id id)
{
    return id == CB_BOT_PLAYER || cb_bots_find(bots, id);
}

static const cb_ai_class *find_class(const cb_bots *bots, const char *name)
{
    const uint32_t index = cb_ai_find_class(bots->data, name);
    return index == CB_AI_NOT_FOUND ? NULL : cb_ai_class_at(bots->data, bots->difficulty, index);
}

static cb_status check_def(const cb_bots *bots, cb_bot_def *def, const cb_ai_class **type,
                           cb_error *error)
{
    CB_TRY(read_body(&def->body, &def->body, error));
    if (!def->class_name) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a bot needs a class_name");
    }
    *type = find_class(bots, def->class_name);
    if (!*type) {
        return CB_FAIL(error, CB_NOT_FOUND, "no class of bot is named \"%s\"", def->class_name);
    }
    return !def->target || cb_bots_has(bots, def->target)
               ? CB_OK
               : CB_FAIL(error, CB_NOT_FOUND, "the target is neither a bot nor the player");
}

static cb_bot *occupy(cb_bots *bots, uint32_t index, const cb_bot_def *def, const cb_ai_class *type)
{
    cb_bot *bot = &bots->all[index];
    const uint64_t generation = bot->generation + 1;
    const cb_bot_id id = generation << CB_BOT_INDEX_BITS | index;
    *bot = (cb_bot){.id = id,
                    .index = index,
                    .generation = generation,
                    .type = type,
                    .tag = def->tag,
                    .random = cb_scramble(bots->def.seed ^ cb_scramble(id)),
                    .health = type->health,
                    .awareness = def->target ? CB_AWARENESS_ENGAGED : CB_AWARENESS_UNAWARE,
                    .target = def->target};
    const cb_bot_view *target = cb_bots_view(bots, def->target);
    bot->last_known = target && bots->tick > 0
                          ? cb_bot_spot_at(bots, target->platform, target->body.position)
                          : (cb_bot_spot){.at = def->body.position};
    bots->bodies[index] = def->body;
    bots->count = CB_MAX(bots->count, index + 1);
    cb_bots_take_view(bots, bot);
    return bot;
}

cb_status cb_bots_add(cb_bots *bots, const cb_bot_def *def, cb_bot_id *id, cb_error *error)
{
    cb_bot_def ours;
    const cb_ai_class *type;
    CB_TRY(cb_bots_check_idle(bots, error));
    if (!id) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a bot's id needs somewhere to be put");
    }
    *id = 0;
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_bot_def", error));
    CB_TRY(check_def(bots, &ours, &type, error));
    CB_TRY(bots->is_bound ? CB_OK : cb_bots_bind(bots, error));
    while (bots->first_free < bots->count && bots->views[bots->first_free].id) {
        bots->first_free++;
    }
    if (bots->first_free == bots->capacity) {
        return CB_FAIL(error, CB_ERR_NO_ROOM, "there are max_bots (%u) already",
                       bots->def.max_bots);
    }
    cb_bot *bot = occupy(bots, bots->first_free, &ours, type);
    const cb_status status = admit(bots, bot, error);
    if (status != CB_OK) {
        free_index(bots, bot);
    }
    *id = bot->id;
    return status;
}

cb_status cb_bots_remove(cb_bots *bots, cb_bot_id id, cb_body *body)
{
    cb_bot *bot;
    CB_TRY(cb_bots_require(bots, id, &bot, NULL));
    bot->is_leaving = bots->has_leavers = true;
    if (body) {
        *body = bots->bodies[bot->index];
    }
    return CB_OK;
}

cb_status cb_bots_place(cb_bots *bots, cb_bot_id id, const cb_body *body)
{
    cb_bot *bot;
    CB_TRY(cb_bots_require(bots, id, &bot, NULL));
    CB_TRY(read_body(body, &bots->bodies[bot->index], NULL));
    bot->was_placed = true;
    cb_walkers_pin(bots, bot);
    return CB_OK;
}

static void drop(cb_bots *bots, cb_bot *bot)
{
    if (!bot->is_leaving) {
        cb_event_queue_add(&bots->events, (cb_event){.kind = CB_EVENT_BOT_DROPPED,
                                                     .who = bot->id,
                                                     .at = bots->bodies[bot->index].position,
                                                     .name = bot->type->name});
    }
    free_index(bots, bot);
}

static void change_class(cb_bots *bots, cb_bot *bot)
{
    const cb_ai_class *type = find_class(bots, bot->type->name);
    if (!type) {
        drop(bots, bot);
        return;
    }
    bot->health = bot->health / bot->type->health * type->health;
    bot->type = type;
    cb_bots_take_view(bots, bot);
}

static void change_data(cb_bots *bots, const cb_ai_data *data)
{
    for (uint32_t i = 1; i < bots->count; i++) {
        cb_bots_withdraw(bots, &bots->all[i]);
    }
    const uint32_t found =
        cb_ai_find_difficulty(data, bots->data->difficulties.items[bots->wanted_difficulty].name);
    bots->difficulty = found == CB_AI_NOT_FOUND ? data->default_difficulty : found;
    bots->wanted_difficulty = bots->difficulty;
    bots->data = data;
    bots->is_bound = false;
    bots->has_outsiders = true;
    for (uint32_t i = 1; i < bots->count; i++) {
        if (bots->all[i].id) {
            change_class(bots, &bots->all[i]);
        }
    }
}

// A world that has lost its classes leaves the bots the old. If memory runs out, the next tick goes
// on from where this one stopped.
cb_status cb_bots_follow_data(cb_bots *bots, cb_error *error)
{
    const cb_ai_data *data = cb_world_ai_data(bots->world);
    data = data && cb_ai_class_count(data) > 0 ? data : NULL;
    if ((data && data != bots->data) || bots->wanted_difficulty != bots->difficulty) {
        // The crowd is about to forget where its riders stood.
        CB_TRY(bots->count > 1 ? cb_walkers_carry(bots, error) : CB_OK);
        change_data(bots, data ? data : bots->data);
    }
    CB_TRY(bots->is_bound ? CB_OK : cb_bots_bind(bots, error));
    for (uint32_t i = 1; i < bots->count && bots->has_outsiders; i++) {
        cb_bot *bot = &bots->all[i];
        const cb_status status = bot->id && !bot->mover ? admit(bots, bot, error) : CB_OK;
        if (status == CB_ERR_MEMORY) {
            return status;
        }
        if (status != CB_OK) {
            drop(bots, bot);
        }
    }
    bots->has_outsiders = false;
    return CB_OK;
}
