#include "runtime/ai/position/choice.h"

// How far a flyer is above or below the heights that it likes.
static double height_error_m(const cb_wish *wish, cb_vec3 place)
{
    const double height_m = place.y - wish->target.y;
    const cb_ai_range liked = wish->rules->hover_m;
    return wish->flies ? fabs(height_m - CB_CLAMP(height_m, liked.min, liked.max)) : 0;
}

double cb_place_error_m(const cb_wish *wish, cb_vec3 place, double overlap_m)
{
    return fabs(cb_level_distance(place, wish->target) - wish->ideal_m) +
           height_error_m(wish, place) + overlap_m;
}

// Leaving the target, or stopping short of it, is not crossing it.
static bool crosses_target(const cb_wish *wish, cb_vec3 place)
{
    const cb_vec3 way = cb_level_offset(wish->here, place);
    const cb_vec3 ahead = cb_level_offset(wish->here, wish->target);
    const double along = cb_dot(ahead, way), whole = cb_dot(way, way);
    return along > 0 && along < whole &&
           cb_distance(ahead, cb_scale(way, along / whole)) < wish->rules->crossing_m;
}

double cb_place_score(const cb_wish *wish, cb_vec3 place)
{
    const cb_ai_position *rules = wish->rules;
    const double beyond_m = cb_level_distance(place, wish->target) - wish->ideal_m;
    return rules->travel_weight * cb_distance(wish->here, place) +
           rules->target_weight * cb_place_error_m(wish, place, 0) +
           (beyond_m < -rules->too_close_m ? rules->too_close_penalty : 0) +
           (beyond_m > rules->too_far_m ? rules->too_far_penalty : 0) +
           (crosses_target(wish, place) ? rules->crossing_penalty : 0);
}

static cb_climb climb_from_here(const cb_wish *wish, const cb_climber *climber)
{
    cb_vec3 start = wish->here;
    if (height_error_m(wish, start) > 0) {
        start.y = wish->target.y + wish->hover_m;
    } else if (cb_climber_overlap_m(climber, start) == 0 &&
               climber->terrain->accepts(climber->terrain, start)) {
        return (cb_climb){.start = start, .end = start};
    }
    return cb_climber_climb(climber, start);
}

static bool is_better(const cb_choice *choice, uint32_t a, uint32_t b)
{
    const double first_m = choice->climbs[a].overlap_m, second_m = choice->climbs[b].overlap_m;
    return first_m != second_m ? first_m < second_m : choice->scores[a] < choice->scores[b];
}

void cb_choose_place(const cb_wish *wish, const cb_climber *climber, cb_choice *choice)
{
    const cb_vec3 out = cb_level_offset(wish->target, wish->here);
    const double gap_m = cb_length(out);
    const cb_vec3 front =
        cb_scale(gap_m > 1e-6 ? cb_scale(out, 1 / gap_m) : climber->bias, wish->ideal_m);
    const cb_vec3 side = {front.z, 0, -front.x};
    const cb_vec3 centre = cb_add(wish->target, (cb_vec3){0, wish->flies ? wish->hover_m : 0, 0});
    choice->climbs[CB_START_HERE] = climb_from_here(wish, climber);
    choice->climbs[CB_START_FRONT] = cb_climber_climb(climber, cb_add(centre, front));
    choice->climbs[CB_START_LEFT] = cb_climber_climb(climber, cb_sub(centre, side));
    choice->climbs[CB_START_RIGHT] = cb_climber_climb(climber, cb_add(centre, side));
    choice->climbs[CB_START_BEHIND] = cb_climber_climb(climber, cb_sub(centre, front));
    choice->best = CB_STARTS;
    for (uint32_t i = 0; i < CB_STARTS; i++) {
        choice->scores[i] = cb_place_score(wish, choice->climbs[i].end);
        if (choice->climbs[i].overlap_m < INFINITY &&
            (choice->best == CB_STARTS || is_better(choice, i, choice->best))) {
            choice->best = i;
        }
    }
}

static double threshold_m(const cb_ai_position *rules, cb_ai_range range, double waited_s)
{
    return range.max - (range.max - range.min) * CB_MIN(waited_s / rules->patience_s, 1);
}

double cb_needed_gain_m(const cb_ai_position *rules, bool is_forward, double stood_s)
{
    return threshold_m(rules, is_forward ? rules->forward_gain_m : rules->backward_gain_m, stood_s);
}

bool cb_is_worth_setting_off(const cb_wish *wish, cb_vec3 place, double gain_m, double stood_s)
{
    const bool is_forward =
        cb_level_distance(place, wish->target) < cb_level_distance(wish->here, wish->target);
    return cb_distance(wish->here, place) > wish->rules->min_move_m &&
           gain_m > cb_needed_gain_m(wish->rules, is_forward, stood_s);
}

bool cb_is_worth_redirecting(const cb_wish *wish, cb_vec3 old, cb_vec3 place, double gone_s)
{
    const double least_m = threshold_m(wish->rules, wish->rules->redirect_m, gone_s);
    return cb_distance(wish->here, old) > least_m && cb_distance(wish->here, place) > least_m &&
           cb_distance(old, place) > least_m &&
           cb_place_score(wish, place) < cb_place_score(wish, old);
}
