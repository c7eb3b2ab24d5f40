// The senses' lines in the dump, and their layer of the drawing.
#include "runtime/ai/senses/senses.h"

#define VIEW_COLOUR 0x60A0FF
#define POST_COLOUR 0x60C080
#define LAST_KNOWN_COLOUR 0xFFD040
#define TARGET_COLOUR 0xFF6040
#define CALL_COLOUR 0xFF80FF
#define LAST_KNOWN_RADIUS_M 0.5

enum { ARC_SEGMENTS = 8 };

static void explain_grudges(const cb_bots *bots, const cb_grudges *grudges, cb_bot_dump *dump)
{
    for (int i = 0; i < CB_MAX_GRUDGES; i++) {
        const cb_grudge *grudge = &grudges->items[i];
        const cb_bot_view *enemy = cb_bots_view(bots, grudge->id);
        if (enemy) {
            cb_bot_note(dump, "aggro: %.1f for %s (%llu)%s, %.1f m away, known of %.1f s ago",
                        grudge->aggro, enemy->type ? enemy->type->name : "the player",
                        (unsigned long long)enemy->id,
                        enemy->id == grudges->target ? ", its target" : "", grudge->distance_m,
                        bots->time_s - grudge->known_at_s);
        }
    }
}

void cb_senses_explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump)
{
    static const char *const levels[] = {[CB_AWARENESS_UNAWARE] = "unaware",
                                         [CB_AWARENESS_SUSPICIOUS] = "suspicious",
                                         [CB_AWARENESS_SEARCHING] = "searching",
                                         [CB_AWARENESS_ENGAGED] = "engaged"};
    const cb_mind *mind = &bots->senses->minds[bot->index];
    if (mind->is_dead) {
        cb_bot_note(dump, "body: %s",
                    mind->is_undiscovered ? "undiscovered" : "known to its faction");
        return;
    }
    cb_bot_note(dump, "awareness: %s, alarm %.2f", levels[bot->awareness], mind->alarm);
    cb_vec3 at;
    if (mind->alarm > 0 && cb_bot_spot_locate(bots, bot->last_known, &at)) {
        cb_bot_note(dump, "last known: %.1f, %.1f, %.1f (%s, %.1f s ago)", at.x, at.y, at.z,
                    mind->cause, bots->time_s - mind->roused_at_s);
    }
    if (bot->awareness == CB_AWARENESS_SEARCHING) {
        cb_bot_note(dump, "search: ends in %.1f s", CB_MAX(0, mind->search_ends_s - bots->time_s));
    }
    if (bots->time_s < mind->call_until_s) {
        cb_bot_note(dump, "call: %s", bots->time_s < mind->call_from_s ? "about to" : "calling");
    }
    explain_grudges(bots, &mind->grudges, dump);
}

static void draw_view(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer)
{
    const cb_ai_senses *rules = &bot->type->senses;
    const cb_vec3 eye = cb_bot_eye(&bots->views[bot->index]);
    const cb_vec3 facing = bots->bodies[bot->index].facing;
    const cb_vec3 ahead = {facing.x, 0, facing.z}, side = {facing.z, 0, -facing.x};
    const double scale = rules->sight_m / CB_MAX(cb_length(ahead), 1e-9);
    cb_vec3 from = eye;
    for (int i = 0; i <= ARC_SEGMENTS; i++) {
        double sine, cosine;
        cb_sin_cos_degrees(rules->view_degrees * ((double)i / ARC_SEGMENTS - 0.5), &sine, &cosine);
        const cb_vec3 to =
            cb_add(eye, cb_add(cb_scale(ahead, scale * cosine), cb_scale(side, scale * sine)));
        drawer->line(drawer->user, from, to, VIEW_COLOUR);
        from = to;
    }
    drawer->line(drawer->user, from, eye, VIEW_COLOUR);
}

void cb_senses_draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer)
{
    const cb_mind *mind = &bots->senses->minds[bot->index];
    const cb_vec3 position = bots->bodies[bot->index].position;
    cb_vec3 at;
    if (mind->is_dead) {
        return;
    }
    if (bot->awareness != CB_AWARENESS_ENGAGED) {
        draw_view(bots, bot, drawer);
    }
    if (bot->awareness == CB_AWARENESS_UNAWARE && bot->type->patrol.radius_m > 0 &&
        mind->has_post && cb_bot_spot_locate(bots, mind->post.spot, &at)) {
        drawer->circle(drawer->user, at, bot->type->patrol.radius_m, POST_COLOUR);
    }
    if (bot->awareness != CB_AWARENESS_UNAWARE && cb_bot_spot_locate(bots, bot->last_known, &at)) {
        const uint32_t colour = bot->sees_target ? TARGET_COLOUR : LAST_KNOWN_COLOUR;
        drawer->line(drawer->user, position, at, colour);
        drawer->circle(drawer->user, at, LAST_KNOWN_RADIUS_M, colour);
    }
    if (cb_mind_is_calling(mind, bots->time_s)) {
        drawer->circle(drawer->user, position, bot->type->senses.shout_m, CALL_COLOUR);
    }
}
