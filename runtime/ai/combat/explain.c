// A fighter's lines in the dump, and its attacks in the debug drawing.
#include "runtime/ai/combat/combat.h"

enum { WARNING_COLOUR = 0xFFB000, MISSILE_COLOUR = 0xFF4020, GUARD_COLOUR = 0x40C0FF };

static void explain_combo(const cb_bots *bots, const cb_bot *bot, uint32_t index, cb_bot_dump *dump)
{
    const cb_fighter *fighter = &bots->combos->fighters[bot->index];
    const cb_ai_combo *combo = &bot->type->combos.items[index];
    const cb_bot_view *target = cb_living_view(bots, bot->target);
    const double gap_m = target ? cb_view_gap_m(&bots->views[bot->index], target) : 0;
    const double cooling_s = fighter->combo_ready_s[index] - bots->time_s;
    if (fighter->plan.ready_s == &fighter->combo_ready_s[index]) {
        cb_bot_note(dump, "combo %s: active", combo->name);
    } else if (cooling_s > 0) {
        cb_bot_note(dump, "combo %s: cools down for %.1f s", combo->name, cooling_s);
    } else if (target && (gap_m < combo->range_m.min || gap_m > combo->range_m.max)) {
        cb_bot_note(dump, "combo %s: the target, at %.1f m, is not within %g to %g m", combo->name,
                    gap_m, combo->range_m.min, combo->range_m.max);
    } else if (fighter->unmet >> index & 1) {
        cb_bot_note(dump, "combo %s: a condition does not hold", combo->name);
    } else {
        cb_bot_note(dump, "combo %s: valid, with weight %g", combo->name, combo->weight);
    }
}

void cb_combos_explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump)
{
    const cb_fighter *fighter = &bots->combos->fighters[bot->index];
    if (fighter->reaction) {
        cb_bot_note(dump, "reaction: %s", fighter->reaction->name);
    }
    if (fighter->response) {
        cb_bot_note(dump, "response: %s", fighter->response->name);
    }
    if (fighter->is_warning) {
        cb_bot_note(dump, "warning: of %.2f s, given %.2f s ago", fighter->warning_s,
                    bots->time_s - fighter->warned_s);
    }
    for (uint32_t i = 0; i < bot->type->combos.count && bot->target && bot->health > 0; i++) {
        explain_combo(bots, bot, i, dump);
    }
}

static void draw_missile(const cb_bots *bots, const cb_missile *missile,
                         const cb_bot_drawer *drawer)
{
    cb_vec3 from, to;
    if (missile->move && cb_bot_spot_locate(bots, missile->from, &from) &&
        cb_bot_spot_locate(bots, missile->to, &to)) {
        const cb_vec3 way = cb_direction_or(cb_sub(to, from), (cb_vec3){0, 0, 0});
        drawer->line(drawer->user, cb_add(from, cb_scale(way, missile->flown_m)), to,
                     MISSILE_COLOUR);
        drawer->circle(drawer->user, to, missile->move->radius_m, MISSILE_COLOUR);
    }
}

void cb_combos_draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer)
{
    const cb_fighter *fighter = &bots->combos->fighters[bot->index];
    const cb_vec3 at = bots->bodies[bot->index].position;
    if (fighter->plan.name) {
        drawer->text(drawer->user, at, fighter->plan.name, WARNING_COLOUR);
    }
    if (fighter->is_warning && bots->time_s <= fighter->warned_s + fighter->warning_s) {
        const cb_ai_move *move = fighter->move;
        const bool is_wave = move->type.index == CB_AI_MOVE_SHOCKWAVE;
        drawer->circle(drawer->user, at, is_wave ? move->radius_m : move->reach_m, WARNING_COLOUR);
    }
    if (fighter->response) {
        drawer->circle(drawer->user, at, bot->type->body.radius_m, GUARD_COLOUR);
    }
    for (uint32_t i = 0; i < CB_MAX_MISSILES; i++) {
        draw_missile(bots, &fighter->missiles[i], drawer);
    }
}
