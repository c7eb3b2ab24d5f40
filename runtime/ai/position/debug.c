// A bot's ring, reservation and last climbs, in the dump and the drawing.
#include "runtime/ai/position/positions.h"

enum { RESERVED_COLOUR = 0xE04040, CLIMB_COLOUR = 0x4080FF, BEST_COLOUR = 0x40E0E0 };

#define MARK_M 0.15

static void explain_climb(const cb_choice *choice, uint32_t start, cb_bot_dump *dump)
{
    static const char *const names[CB_STARTS] = {"here", "front", "left", "right", "behind"};
    const cb_climb *climb = &choice->climbs[start];
    if (climb->overlap_m == INFINITY) {
        cb_bot_note(dump, "  from %s: no place", names[start]);
    } else {
        cb_bot_note(dump, "  from %s: %u steps, score %.1f%s%s", names[start], climb->steps,
                    choice->scores[start], climb->overlap_m > 0 ? ", crowded" : "",
                    start == choice->best ? " (best)" : "");
    }
}

void cb_positions_explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump)
{
    const cb_ring_member *member = &bots->positions->members[bot->index];
    const cb_stand *stand = &bots->positions->stands[bot->index];
    if (!member->rules) {
        return;
    }
    cb_bot_note(dump, "ring: %s, %.1f m from its target, ideally %.1f m",
                member->is_inner ? "inner" : "outer", member->distance_m, member->ideal_m);
    if (!stand->verdict) {
        return;
    }
    const double stood_s = bots->time_s - stand->moved_at_s;
    if (bot->has_reservation) {
        cb_bot_note(dump, "position: set off %.1f s ago (%s)", bots->time_s - stand->set_off_at_s,
                    stand->verdict);
    } else {
        cb_bot_note(dump,
                    "position: has stood %.1f s (%s); a move must gain %.1f m forwards, or %.1f m "
                    "backwards",
                    stood_s, stand->verdict, cb_needed_gain_m(member->rules, true, stood_s),
                    cb_needed_gain_m(member->rules, false, stood_s));
    }
    for (uint32_t i = 0; stand->has_choice && i < CB_STARTS; i++) {
        explain_climb(&stand->choice, i, dump);
    }
}

void cb_positions_draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer)
{
    const cb_stand *stand = &bots->positions->stands[bot->index];
    cb_vec3 at = bots->bodies[bot->index].position, end;
    if (bot->has_reservation) {
        (void)cb_bot_spot_locate(bots, bot->reservation, &at);
    }
    if (bot->health > 0) {
        drawer->circle(drawer->user, at, bot->type->position.reservation_m, RESERVED_COLOUR);
    }
    for (uint32_t i = 0; stand->has_choice && i < CB_STARTS; i++) {
        const cb_climb *climb = &stand->choice.climbs[i];
        const uint32_t colour = i == stand->choice.best ? BEST_COLOUR : CLIMB_COLOUR;
        if (cb_bot_spot_locate(bots, (cb_bot_spot){climb->start, stand->platform}, &at) &&
            cb_bot_spot_locate(bots, (cb_bot_spot){climb->end, stand->platform}, &end)) {
            drawer->line(drawer->user, at, end, colour);
            drawer->circle(drawer->user, end, MARK_M, colour);
        }
    }
}
