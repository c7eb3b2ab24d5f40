// The calls of bot_debug.h, to which every part adds its own.
#include "base/def.h"
#include "runtime/ai/core/core.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { LABEL_SIZE = 160 };
enum {
    DEAD_COLOUR = 0x808080,
    CALM_COLOUR = 0xFFFFFF,
    WARY_COLOUR = 0xFFD040,
    ENGAGED_COLOUR = 0xFF6040
};

struct cb_bot_dump {
    char *text;
    size_t capacity, length; // The length may pass the capacity.
    int indent;
};

static void append_list(cb_bot_dump *dump, const char *format, va_list arguments) CB_PRINTF(2, 0);
static void append_list(cb_bot_dump *dump, const char *format, va_list arguments)
{
    const size_t room = dump->length < dump->capacity ? dump->capacity - dump->length : 0;
    const int length = vsnprintf(room ? dump->text + dump->length : NULL, room, format, arguments);
    dump->length += length > 0 ? (size_t)length : 0;
}

static void append(cb_bot_dump *dump, const char *format, ...) CB_PRINTF(2, 3);
static void append(cb_bot_dump *dump, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_list(dump, format, arguments);
    va_end(arguments);
}

void cb_bot_note(cb_bot_dump *dump, const char *format, ...)
{
    va_list arguments;
    append(dump, "%*s", dump->indent, "");
    va_start(arguments, format);
    append_list(dump, format, arguments);
    va_end(arguments);
    append(dump, "\n");
}

static void explain_tree(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump)
{
    if (!bot->branch) {
        cb_bot_note(dump, "tree: it has yet to take a turn");
        return;
    }
    const cb_bot_branch *const *tree = cb_bots_tree(bots);
    append(dump, "tree: %s", bot->branch->state->name);
    for (size_t i = 0; tree[i] != bot->branch; i++) {
        append(dump, "%s%s", i == 0 ? ", having passed over " : ", ", tree[i]->state->name);
    }
    append(dump, "%s\n",
           bot->is_committed || bot->link_kind ? "; only a reflex may take it now" : "");
    append(dump, "branches, latest first:");
    for (size_t i = 0; i < CB_BOT_MAX_SWITCHES && bot->switches[i].branch; i++) {
        append(dump, "%s %s %.2f s ago", i == 0 ? "" : ",", bot->switches[i].branch,
               bots->time_s - bot->switches[i].time_s);
    }
    append(dump, "\n");
}

static void explain_states(const cb_bot *bot, cb_bot_dump *dump)
{
    for (uint32_t i = 0; i < bot->depth; i++) {
        const cb_bot_state *state = &bot->states[i];
        cb_bot_note(dump, "state: %s, for %.2f s", state->kind->name, state->age_s);
        dump->indent += 2;
        if (state->kind->explain) {
            state->kind->explain(state, dump);
        }
    }
    dump->indent = 0;
}

static void explain_orders(const cb_bot *bot, cb_bot_dump *dump)
{
    const cb_bot_clip *clip = &bot->clip;
    const cb_bot_order *order = &bot->order;
    if (clip->name) {
        cb_bot_note(dump, "animation: \"%s\", %.2f s of %.2f, timed by the %s", clip->name,
                    clip->age_s, clip->end_s,
                    clip->reported & 1U << CB_ANIMATION_STARTED ? "game" : "data");
    }
    if (order->goes) {
        cb_bot_note(dump, "going: to within %.2f m of %.2f,%.2f,%.2f at %.1f m/s; way: %s",
                    order->within_m, order->goal.x, order->goal.y, order->goal.z, order->speed_m_s,
                    bot->wants_search ? "waiting for a search" : cb_status_name(bot->way));
    }
}

cb_status cb_bots_explain(const cb_bots *bots, cb_bot_id id, char *text, size_t capacity,
                          size_t *needed)
{
    cb_bot *bot;
    CB_TRY(text || capacity == 0 ? cb_bots_require(bots, id, &bot, NULL) : CB_ERR_ARGUMENT);
    cb_bot_dump dump = {.capacity = capacity};
    dump.text = text;
    const cb_vec3 at = bots->bodies[bot->index].position;
    cb_bot_note(&dump, "bot %" PRIu64 ": %s at %.2f,%.2f,%.2f%s, health %g of %g", id,
                bot->type->name, at.x, at.y, at.z, bot->platform ? " on a platform" : "",
                bot->health, bot->type->health);
    explain_tree(bots, bot, &dump);
    explain_states(bot, &dump);
    explain_orders(bot, &dump);
    for (const cb_bot_part *const *part = cb_bot_parts; *part && bot->mover; part++) {
        if ((*part)->explain) {
            (*part)->explain(bots, bot, &dump);
        }
    }
    if (needed) {
        *needed = dump.length + 1;
    }
    return dump.length < capacity ? CB_OK : CB_ERR_NO_ROOM;
}

static void skip_line(void *user, cb_vec3 from, cb_vec3 to, uint32_t colour)
{
    (void)user, (void)from, (void)to, (void)colour;
}

static void skip_circle(void *user, cb_vec3 centre, double radius_m, uint32_t colour)
{
    (void)user, (void)centre, (void)radius_m, (void)colour;
}

static void skip_text(void *user, cb_vec3 at, const char *text, uint32_t colour)
{
    (void)user, (void)at, (void)text, (void)colour;
}

static void draw_states(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer)
{
    const uint32_t colour = bot->health <= 0                         ? DEAD_COLOUR
                            : bot->awareness == CB_AWARENESS_UNAWARE ? CALM_COLOUR
                            : bot->awareness == CB_AWARENESS_ENGAGED ? ENGAGED_COLOUR
                                                                     : WARY_COLOUR;
    const cb_body *body = &bots->bodies[bot->index];
    char label[LABEL_SIZE];
    cb_bot_dump dump = {.text = label, .capacity = sizeof label};
    append(&dump, "%s", bot->type->name);
    for (uint32_t i = 0; i < bot->depth; i++) {
        append(&dump, "%s%s", i == 0 ? ": " : " > ", bot->states[i].kind->name);
    }
    drawer->circle(drawer->user, body->position, bot->type->body.radius_m, colour);
    drawer->line(drawer->user, body->position,
                 cb_add(body->position, cb_scale(body->facing, 2 * bot->type->body.radius_m)),
                 colour);
    drawer->text(drawer->user, cb_add(body->position, (cb_vec3){0, bot->type->body.height_m, 0}),
                 label, colour);
}

static void draw_bot(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer)
{
    if (drawer->layers & CB_DRAW_BOT_STATES) {
        draw_states(bots, bot, drawer);
    }
    for (const cb_bot_part *const *part = cb_bot_parts; *part && bot->mover; part++) {
        if ((*part)->draw && drawer->layers & (*part)->layer) {
            (*part)->draw(bots, bot, drawer);
        }
    }
}

cb_status cb_bots_draw(const cb_bots *bots, cb_bot_id id, const cb_bot_drawer *drawer)
{
    cb_bot_drawer ours;
    CB_TRY(drawer ? cb_bots_check_idle(bots, NULL) : CB_ERR_ARGUMENT);
    CB_TRY(cb_def_read(&ours, sizeof ours, drawer, "cb_bot_drawer", NULL));
    ours.layers = ours.layers ? ours.layers : UINT32_MAX;
    ours.line = ours.line ? ours.line : skip_line;
    ours.circle = ours.circle ? ours.circle : skip_circle;
    ours.text = ours.text ? ours.text : skip_text;
    if (id) {
        cb_bot *bot;
        CB_TRY(cb_bots_require(bots, id, &bot, NULL));
        draw_bot(bots, bot, &ours);
        return CB_OK;
    }
    for (id = cb_bots_next(bots, 0); id; id = cb_bots_next(bots, id)) {
        draw_bot(bots, cb_bots_find(bots, id), &ours);
    }
    return CB_OK;
}
