#include "runtime/motion/warp.h"

#include "base/def.h"
#include "base/status.h"

#define ROUNDING_S 1e-9 // Steps that should add up to a time may fall this short of it.
#define STILL_M 1e-6

cb_transform cb_frame_of_facing(cb_vec3 origin, cb_vec3 facing)
{
    const double length = cb_length(facing);
    const cb_vec3 level = cb_level_direction(facing), left = {level.z, 0, -level.x};
    const cb_vec3 ahead = length > 1e-9 ? cb_scale(facing, 1 / length) : level;
    return (cb_transform){left, cb_cross(ahead, left), ahead, origin};
}

cb_status cb_warp_plan_read(const cb_warp_def *def, cb_warp_plan *plan, cb_error *error)
{
    cb_warp_def *ours = &plan->def;
    CB_TRY(cb_def_read(ours, sizeof *ours, def, "cb_warp_def", error));
    CB_TRY(cb_root_clip_read(ours->motion, &plan->clip, error));
    const double end_s = cb_root_clip_end(&plan->clip)->time_s;
    ours->motion = NULL;
    ours->impact_s = ours->impact_s == 0 ? end_s : ours->impact_s;
    ours->displace_end_s = ours->displace_end_s == 0 ? ours->impact_s : ours->displace_end_s;
    ours->max_warp_m = ours->max_warp_m == 0 ? INFINITY : ours->max_warp_m;
    if (!cb_point_is_sane(ours->start) || !cb_point_is_sane(ours->facing) ||
        !(ours->max_warp_m > 0)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "start and facing must be finite, and max_warp_m not negative");
    }
    if (!(ours->displace_begin_s >= 0 && ours->displace_begin_s < ours->displace_end_s &&
          ours->displace_end_s <= ours->impact_s && ours->impact_s <= end_s)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "the displacement must last a while and end by the impact, and the impact "
                       "must come within the motion");
    }
    if (!(ours->update_end_s >= 0 && ours->update_end_s <= ours->displace_end_s)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "the updates of the target must end by the end of the displacement");
    }
    plan->frame = cb_frame_of_facing(ours->start, ours->facing);
    return CB_OK;
}

// Where the animation alone has put the root, from its start.
static cb_vec3 animated(const cb_warp_plan *plan, double time_s)
{
    const cb_root_key *key = plan->clip.keys;
    while (key + 1 < cb_root_clip_end(&plan->clip) && key[1].time_s < time_s) {
        key++;
    }
    const double share = (time_s - key->time_s) / (key[1].time_s - key->time_s);
    return cb_transform_vector(&plan->frame, cb_lerp(key->offset, key[1].offset, share));
}

static double travel_m(const cb_root_clip *clip, double from_s, double to_s)
{
    double sum_m = 0;
    for (const cb_root_key *key = clip->keys; key < cb_root_clip_end(clip); key++) {
        const double within_s = CB_MIN(to_s, key[1].time_s) - CB_MAX(from_s, key->time_s);
        sum_m += cb_distance(key->offset, key[1].offset) * CB_MAX(within_s, 0) /
                 (key[1].time_s - key->time_s);
    }
    return sum_m;
}

// A frame's share of what is still to be added. The more it travels, the more it can hide.
static double share_of_rest(const cb_warp_plan *plan, double from_s, double to_s)
{
    const double end_s = plan->def.displace_end_s;
    from_s = CB_MAX(from_s, plan->def.displace_begin_s);
    if (to_s <= from_s || to_s >= end_s) {
        return to_s >= end_s;
    }
    const double rest_m = travel_m(&plan->clip, from_s, end_s);
    return rest_m > STILL_M ? travel_m(&plan->clip, from_s, to_s) / rest_m
                            : (to_s - from_s) / (end_s - from_s);
}

static void aim(const cb_warp_plan *plan, cb_warp *warp, cb_vec3 goal)
{
    if (warp->time_s > 0 && warp->time_s + ROUNDING_S >= plan->def.update_end_s) {
        return;
    }
    const cb_vec3 miss = cb_sub(cb_sub(goal, plan->def.start), animated(plan, plan->def.impact_s));
    warp->is_limited = cb_length(miss) > plan->def.max_warp_m;
    warp->extra = warp->is_limited ? cb_scale(miss, plan->def.max_warp_m / cb_length(miss)) : miss;
}

static void play_until(const cb_warp_plan *plan, cb_warp *warp, double time_s)
{
    const cb_vec3 more =
        cb_scale(cb_sub(warp->extra, warp->added), share_of_rest(plan, warp->time_s, time_s));
    warp->offset = cb_add(cb_sub(animated(plan, time_s), animated(plan, warp->time_s)), more);
    warp->added = cb_add(warp->added, more);
    warp->time_s = time_s;
}

cb_status cb_warp_plan_advance(const cb_warp_plan *plan, cb_warp *warp, cb_vec3 goal,
                               double seconds)
{
    const double end_s = cb_root_clip_end(&plan->clip)->time_s, impact_s = plan->def.impact_s;
    const double wanted_s = warp->time_s + (seconds > 0 ? seconds + warp->owed_s : 0);
    const double stop_s = warp->time_s < impact_s ? impact_s : end_s;
    const bool stops = wanted_s + ROUNDING_S >= stop_s;
    warp->is_impact = stops && warp->time_s < impact_s;
    if (seconds > 0) {
        warp->owed_s = warp->is_impact ? CB_MAX(wanted_s - impact_s, 0) : 0;
    }
    aim(plan, warp, goal);
    play_until(plan, warp, stops ? stop_s : wanted_s);
    return warp->time_s < end_s ? CB_PENDING : CB_OK;
}

// The first time after this one at which the warped motion may bend.
static double next_bend_s(const cb_warp_plan *plan, double time_s)
{
    const cb_root_key *key = plan->clip.keys;
    while (key < cb_root_clip_end(&plan->clip) && key->time_s <= time_s) {
        key++;
    }
    const double added_s[CB_WARP_ADDED_KEYS] = {plan->def.displace_begin_s,
                                                plan->def.displace_end_s, plan->def.impact_s};
    double next_s = key->time_s;
    for (int i = 0; i < CB_WARP_ADDED_KEYS; i++) {
        next_s = added_s[i] > time_s ? CB_MIN(next_s, added_s[i]) : next_s;
    }
    return next_s;
}

uint32_t cb_warp_plan_foresee(const cb_warp_plan *plan, cb_warp warp, cb_vec3 goal,
                              cb_root_key *keys)
{
    const cb_transform *frame = &plan->frame;
    const double now_s = warp.time_s;
    uint32_t count = 1;
    keys[0] = (cb_root_key){0};
    aim(plan, &warp, goal);
    for (; warp.time_s < cb_root_clip_end(&plan->clip)->time_s; count++) {
        play_until(plan, &warp, next_bend_s(plan, warp.time_s));
        const cb_vec3 step = {cb_dot(warp.offset, frame->x), cb_dot(warp.offset, frame->y),
                              cb_dot(warp.offset, frame->z)};
        keys[count] = (cb_root_key){warp.time_s - now_s, cb_add(keys[count - 1].offset, step)};
    }
    return count;
}

cb_status cb_warp_advance(const cb_warp_def *def, cb_warp *warp, cb_vec3 goal, double seconds,
                          cb_error *error)
{
    cb_warp_plan plan;
    cb_warp ours;
    if (!warp || !cb_point_is_sane(goal) || !(seconds >= 0 && seconds < INFINITY)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a warp needs its state, a finite goal, and a step of zero or more");
    }
    CB_TRY(cb_warp_plan_read(def, &plan, error));
    CB_TRY(cb_def_read(&ours, sizeof ours, warp, "cb_warp", error));
    if (!(ours.time_s >= 0 && ours.time_s <= cb_root_clip_end(&plan.clip)->time_s &&
          ours.owed_s >= 0) ||
        !cb_point_is_sane(ours.extra) || !cb_point_is_sane(ours.added)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the cb_warp is neither zeroed nor of this motion");
    }
    const cb_status status = cb_warp_plan_advance(&plan, &ours, goal, seconds);
    CB_TRY(cb_def_write(warp, &ours, sizeof ours));
    return status;
}
