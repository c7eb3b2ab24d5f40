// Distances, arcs and lines of sight between fighters.
#include "runtime/ai/combat/combat.h"

static const double chest_share = 0.7; // Of a walker's height.

cb_vec3 cb_view_chest(const cb_bot_view *view)
{
    const double above_m = cb_view_flies(view) ? 0 : chest_share * view->height_m;
    return cb_add(view->body.position, (cb_vec3){0, above_m, 0});
}

double cb_view_gap_m(const cb_bot_view *a, const cb_bot_view *b)
{
    cb_vec3 way = cb_sub(cb_view_chest(a), cb_view_chest(b));
    way.y = CB_MAX(fabs(way.y) - chest_share * fabs(a->height_m - b->height_m), 0);
    return cb_length(way);
}

cb_vec3 cb_level_way(cb_vec3 way)
{
    return cb_direction_or((cb_vec3){way.x, 0, way.z}, (cb_vec3){0, 0, 0});
}

bool cb_arc_holds(cb_vec3 facing, cb_vec3 way, double arc_degrees)
{
    double sine, cosine;
    cb_sin_cos_degrees(arc_degrees / 2, &sine, &cosine);
    return arc_degrees >= 360 || cb_dot(cb_level_way(facing), cb_level_way(way)) >= cosine;
}

bool cb_fighter_sees(const cb_bot_turn *turn, const cb_bot_view *other)
{
    return !cb_view_is_hidden(turn->bots, other) &&
           !cb_moment_is_blocked(&turn->bots->moment, cb_view_chest(cb_own_view(turn)),
                                 cb_view_chest(other));
}

bool cb_view_is_airborne(const cb_bots *bots, const cb_bot_view *view)
{
    return view->type ? cb_view_flies(view) : bots->reports.player.is_airborne;
}

bool cb_view_is_hidden(const cb_bots *bots, const cb_bot_view *view)
{
    return !view->type && bots->reports.player.is_hidden;
}
