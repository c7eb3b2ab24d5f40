// What a bot can see.
#include "runtime/ai/senses/senses.h"

#define EYE_SHARE 0.9 // Of a walker's height.
#define LYING_M 0.3   // What shows of the dead is this high.
#define FARTHEST_CLARITY 0.25
#define TOUCH_CLARITY 0.5

// A look tries the nearest this many of those in its view.
enum { MOST_TRIED = 2 };

typedef struct gaze {
    const cb_bot_turn *turn;
    const cb_ai_senses *rules;
    cb_vec3 eye;
    bool is_all_round;
    double side_cosine, up_sine;
} gaze;

cb_vec3 cb_bot_eye(const cb_bot_view *view)
{
    cb_vec3 eye = view->body.position;
    if (view->type && view->health <= 0) {
        eye.y += LYING_M;
    } else if (!cb_view_flies(view)) {
        eye.y += EYE_SHARE * view->height_m;
    }
    return eye;
}

bool cb_bot_is_enemy(const cb_bot_turn *turn, const cb_bot_view *other)
{
    const uint32_t faction = turn->bot->type->faction;
    if (!other->type) {
        return turn->bots->data->factions.items[faction].attacks_player;
    }
    return other->health > 0 && other->id != turn->bot->id &&
           (turn->bots->senses->enemies[faction] >> other->type->faction & 1);
}

static gaze gaze_of(const cb_bot_turn *turn)
{
    const cb_bot *bot = turn->bot;
    gaze g = {.turn = turn,
              .rules = &bot->type->senses,
              .eye = cb_bot_eye(&turn->bots->views[bot->index]),
              .is_all_round = bot->awareness == CB_AWARENESS_ENGAGED};
    if (!g.is_all_round) {
        const bool searches = bot->awareness == CB_AWARENESS_SEARCHING;
        double unused;
        cb_sin_cos_degrees(g.rules->view_degrees / 2, &unused, &g.side_cosine);
        cb_sin_cos_degrees(searches ? g.rules->search_up_degrees : g.rules->view_up_degrees,
                           &g.up_sine, &unused);
    }
    return g;
}

static bool is_in_cone(const gaze *g, cb_vec3 offset, double distance_m)
{
    const cb_vec3 facing = g->turn->body->facing;
    const cb_vec3 ahead = {facing.x, 0, facing.z}, level = {offset.x, 0, offset.z};
    return offset.y <= g->up_sine * distance_m &&
           cb_dot(ahead, level) >= g->side_cosine * cb_length(ahead) * cb_length(level);
}

// Full within half the range, and falling from there.
static double clarity_in_the_open(const gaze *g, const cb_bot_view *other)
{
    const cb_vec3 offset = cb_sub(cb_bot_eye(other), g->eye);
    const double distance_m = cb_length(offset);
    if (distance_m < g->rules->sight_m && (g->is_all_round || is_in_cone(g, offset, distance_m))) {
        const double fading = CB_MAX(0, 2 * distance_m / g->rules->sight_m - 1);
        return 1 - fading * (1 - FARTHEST_CLARITY);
    }
    return distance_m < g->rules->touch_m ? TOUCH_CLARITY : 0;
}

static double clarity_of(const gaze *g, const cb_bot_view *other)
{
    const cb_bots *bots = g->turn->bots;
    double clarity = clarity_in_the_open(g, other);
    if (other->id == CB_BOT_PLAYER && bots->reports.player.is_hidden) {
        return 0;
    }
    if (other->id == CB_BOT_PLAYER && bots->reports.player.is_perched && !g->is_all_round) {
        clarity *= g->rules->perched_share;
    }
    return clarity > 0 && !cb_moment_is_blocked(&bots->moment, g->eye, cb_bot_eye(other)) ? clarity
                                                                                          : 0;
}

double cb_bot_clarity_of(const cb_bot_turn *turn, const cb_bot_view *other)
{
    const gaze g = gaze_of(turn);
    return clarity_of(&g, other);
}

static const cb_bot_view *spot(const cb_bot_turn *turn,
                               bool (*accepts)(const void *, const cb_bot_view *), double *clarity)
{
    const gaze g = gaze_of(turn);
    const cb_bot_search search = {.at = turn->body->position,
                                  .radius_m = CB_MAX(g.rules->sight_m, g.rules->touch_m),
                                  .accepts = accepts,
                                  .context = &g};
    cb_bot_near near[MOST_TRIED];
    const uint32_t count = cb_bots_find_near(turn->bots, &search, near, MOST_TRIED);
    for (uint32_t i = 0; i < count; i++) {
        *clarity = clarity_of(&g, near[i].view);
        if (*clarity > 0) {
            return near[i].view;
        }
    }
    return NULL;
}

static bool is_enemy_in_view(const void *context, const cb_bot_view *view)
{
    const gaze *g = context;
    return cb_bot_is_enemy(g->turn, view) && clarity_in_the_open(g, view) > 0;
}

const cb_bot_view *cb_bot_spot_enemy(const cb_bot_turn *turn, double *clarity)
{
    const cb_senses *senses = turn->bots->senses;
    *clarity = 0;
    return senses->living & senses->enemies[turn->bot->type->faction]
               ? spot(turn, is_enemy_in_view, clarity)
               : NULL;
}

static bool is_body_in_view(const void *context, const cb_bot_view *view)
{
    const gaze *g = context;
    return g->turn->bots->senses->outcries[cb_bot_index_of(view->id)].is_undiscovered &&
           view->type->faction == g->turn->bot->type->faction && clarity_in_the_open(g, view) > 0;
}

const cb_bot_view *cb_bot_spot_body(const cb_bot_turn *turn)
{
    double clarity;
    return turn->bots->senses->undiscovered >> turn->bot->type->faction & 1
               ? spot(turn, is_body_in_view, &clarity)
               : NULL;
}
