#include "runtime/ai/swarm/arm_path.h"

#include "runtime/motion/turn.h"
#include "runtime/points.h"

static double ease(double share)
{
    return share * share * (3 - 2 * share);
}

// From the tip towards the base.
static cb_vec3 back_of(const cb_arm_place *place)
{
    const double length_m = cb_distance(place->base, place->tip);
    return cb_scale(cb_sub(place->base, place->tip), length_m > 0 ? 1 / length_m : 0);
}

static cb_arm_place pulled(cb_arm_place place, double pull_m)
{
    const cb_vec3 shift = cb_scale(back_of(&place), pull_m);
    return (cb_arm_place){cb_add(place.base, shift), cb_add(place.tip, shift), place.look};
}

static double yaw_about(cb_vec3 point, cb_vec3 centre)
{
    return cb_atan2_degrees(point.x - centre.x, point.z - centre.z);
}

// How far an arm turns about what it looks at. Of the two ways round it keeps to that of `before`,
// so a goal that drifts across the far side does not throw the arm over to the other.
static double turn_between(const cb_arm_place *from, const cb_arm_place *to, double before)
{
    const double turn = yaw_about(to->base, to->look) - yaw_about(from->base, from->look);
    return before + cb_wrap_degrees(turn - before);
}

// A point that circles from `a` to `b`, which are measured from the centre.
static cb_vec3 circle(cb_vec3 a, cb_vec3 b, double turn_degrees, double share)
{
    const cb_vec3 zero = {0, 0, 0};
    const double yaw = yaw_about(a, zero);
    const double turn = turn_degrees + cb_wrap_degrees(yaw_about(b, zero) - yaw - turn_degrees);
    const double range_m =
        cb_level_distance(a, zero) * (1 - share) + cb_level_distance(b, zero) * share;
    double sine, cosine;
    cb_sin_cos_degrees(yaw + turn * share, &sine, &cosine);
    return (cb_vec3){range_m * sine, a.y + (b.y - a.y) * share, range_m * cosine};
}

// It goes round what the arm looks at, and so never through it.
static cb_arm_place swing(cb_arm_path *path, const cb_arm_place *to, double share)
{
    const cb_arm_place *from = &path->from;
    const double turn = path->turn_degrees = turn_between(from, to, path->turn_degrees);
    const cb_vec3 look = cb_lerp(from->look, to->look, share);
    const cb_vec3 base =
        circle(cb_sub(from->base, from->look), cb_sub(to->base, to->look), turn, share);
    const cb_vec3 tip =
        circle(cb_sub(from->tip, from->look), cb_sub(to->tip, to->look), turn, share);
    return (cb_arm_place){cb_add(look, base), cb_add(look, tip), look};
}

cb_arm_path cb_arm_path_plan(const cb_arm_pathing *pathing, const cb_arm_place *from,
                             const cb_arm_place *to)
{
    cb_arm_path path = {.from = *from, .turn_degrees = turn_between(from, to, 0)};
    const cb_vec3 move = cb_sub(to->tip, from->tip);
    const double range_m =
        (cb_level_distance(from->tip, from->look) + cb_level_distance(to->tip, to->look)) / 2;
    const double turn = fabs(path.turn_degrees) / CB_DEGREES_PER_RADIAN;

    // The first third of an arm is what the player sees, so its sweep counts beside the tip's.
    const double sweep_m = turn * (range_m + cb_distance(from->base, from->tip) / 3);
    const double across_m = CB_MAX(cb_length(cb_cross(move, back_of(from))), sweep_m);
    double way_m = CB_MAX(cb_length(move), sweep_m);
    if (across_m > pathing->teleport_m) {
        path.kind = CB_ARM_PATH_TELEPORT;
        way_m = 0;
    } else if (across_m > pathing->oval_m) {
        path.kind = CB_ARM_PATH_OVAL;
    }
    path.pull_m = path.kind == CB_ARM_PATH_DIRECT ? 0 : pathing->pull_m;
    path.duration_s = (way_m + 2 * path.pull_m) / pathing->speed_m_s;
    return path;
}

bool cb_arm_path_step(cb_arm_path *path, const cb_arm_place *to, double dt_s, cb_arm_place *place)
{
    const bool was_out = 2 * path->elapsed_s < path->duration_s;
    path->elapsed_s = CB_MIN(path->elapsed_s + dt_s, path->duration_s);
    const bool is_out = 2 * path->elapsed_s < path->duration_s;
    if (cb_arm_path_has_ended(path)) {
        *place = *to;
    } else if (path->kind == CB_ARM_PATH_TELEPORT) {
        const double share = 1 - fabs(2 * path->elapsed_s / path->duration_s - 1);
        *place = pulled(is_out ? path->from : *to, path->pull_m * ease(share));
    } else {
        // Half of an ellipse, which leaves and arrives along the arm's own line.
        double sine, cosine;
        cb_sin_cos_degrees(180 * ease(path->elapsed_s / path->duration_s), &sine, &cosine);
        *place = pulled(swing(path, to, (1 - cosine) / 2), path->pull_m * sine);
    }
    return path->kind == CB_ARM_PATH_TELEPORT && was_out && !is_out;
}
