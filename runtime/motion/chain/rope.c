#include "runtime/motion/chain/rope.h"

#include "runtime/motion/chain/chain.h"

static const double ground_friction_per_s = 20;
static const double most_curvature = 0.6; // From two thirds up, smoothing a kink overshoots.

static void apply_gravity(const cb_rope *rope, double fall_m)
{
    for (uint32_t i = 1; i < rope->count; i++) {
        rope->points[i].y -= fall_m;
    }
}

// Long bones resist bending more than short ones at one strength, and a coarse rope would be a rod.
static double softening(double length_m)
{
    const double ratio = length_m > 0.1 ? 0.1 / length_m : 1;
    return ratio * ratio * ratio;
}

// Lines each child up with its parent. Nothing pushes back on the parent, so this would keep a rope
// writhing if it were as strong all the way: it fades with each joint from the held one.
static void align_with_parents(const cb_rope *rope, double strength)
{
    cb_vec3 *p = rope->points, direction = rope->direction;
    for (uint32_t i = 1; i < rope->count && strength > 1e-4; i++) {
        const double length_m = rope->lengths_m[i - 1];
        const cb_vec3 in_line = cb_add(p[i - 1], cb_scale(direction, length_m));
        p[i] = cb_lerp(p[i], in_line, strength * softening(length_m));
        direction = cb_unit_or(cb_sub(p[i], p[i - 1]), direction);
        strength *= 0.4;
    }
}

// Draws each joint towards the line from its parent to its child, and those two towards it.
static void smooth_kinks(const cb_rope *rope, double strength)
{
    cb_vec3 *p = rope->points;
    for (uint32_t i = 1; i + 1 < rope->count; i++) {
        const double before_m = rope->lengths_m[i - 1], span_m = before_m + rope->lengths_m[i];
        const double along = span_m > 0 ? before_m / span_m : 0.5;
        const cb_vec3 kink = cb_sub(cb_lerp(p[i - 1], p[i + 1], along), p[i]);
        const cb_vec3 pull = cb_scale(kink, strength * softening(span_m / 2));
        p[i - 1] = i > 1 ? cb_sub(p[i - 1], cb_scale(pull, 1 - along)) : p[0];
        p[i] = cb_add(p[i], pull);
        p[i + 1] = cb_sub(p[i + 1], cb_scale(pull, along));
    }
}

static cb_vec3 nearest_on_axis(const cb_rope_bounds *b, cb_vec3 point)
{
    const double height_m = cb_dot(cb_sub(point, b->feet), b->up);
    return cb_add(b->feet, cb_scale(b->up, CB_CLAMP(height_m, 0, b->axis_m)));
}

// A plane, with free space in front of it.
typedef struct wall {
    cb_vec3 point, normal;
} wall;

static bool is_in_capsule(const cb_rope_bounds *b, cb_vec3 point)
{
    const cb_vec3 out = cb_sub(point, nearest_on_axis(b, point));
    return cb_dot(out, out) < b->radius_m * b->radius_m;
}

static wall wall_nearest(const cb_rope_bounds *b, cb_vec3 point)
{
    const cb_vec3 centre = nearest_on_axis(b, point);
    const cb_vec3 normal = cb_unit_or(cb_sub(point, centre), cb_any_perpendicular(b->up));
    return (wall){cb_add(centre, cb_scale(normal, b->radius_m)), normal};
}

static void leave_capsule(const cb_rope *rope, const cb_rope_bounds *bounds)
{
    for (uint32_t i = 1; bounds->radius_m > 0 && i < rope->count; i++) {
        if (is_in_capsule(bounds, rope->points[i])) {
            rope->points[i] = wall_nearest(bounds, rope->points[i]).point;
        }
    }
}

static inline void correct_bone(const cb_rope *rope, uint32_t bone, double share)
{
    cb_vec3 *p = rope->points + bone;
    const cb_vec3 along = cb_sub(p[1], p[0]);
    const double length_m = cb_length(along);
    if (length_m > 1e-12) {
        const cb_vec3 half = cb_scale(along, share / 2 * (1 - rope->lengths_m[bone] / length_m));
        p[0] = bone > 0 ? cb_add(p[0], half) : p[0];
        p[1] = cb_sub(p[1], cb_scale(half, bone > 0 ? 1 : 2));
    }
}

static void keep_distances(const cb_rope *rope, double stiffness)
{
    // Half of the correction is made on the way down, and the other half on the way back.
    const double down = stiffness / 2, back = down / (1 - down);
    for (uint32_t i = 0; i + 1 < rope->count; i++) {
        correct_bone(rope, i, down);
    }
    for (uint32_t i = rope->count - 1; i > 0; i--) {
        correct_bone(rope, i - 1, back);
    }

    // A pull travels down the rope slowly, so each point is also tied straight to the held one
    // (Kim, Chentanez and Mueller, "Long Range Attachments", 2012).
    double most_m = 0;
    for (uint32_t i = 1; i < rope->count; i++) {
        const cb_vec3 out = cb_sub(rope->points[i], rope->points[0]);
        most_m += rope->lengths_m[i - 1];
        if (cb_dot(out, out) > most_m * most_m) {
            rope->points[i] = cb_add(rope->points[0], cb_scale(out, most_m / cb_length(out)));
        }
    }
}

static double height_above_ground(const cb_rope_bounds *b, cb_vec3 point)
{
    return cb_dot(cb_sub(point, b->ground), b->normal);
}

static void leave_ground(const cb_rope *rope, const cb_rope_bounds *bounds)
{
    for (uint32_t i = 1; i < rope->count; i++) {
        const double height_m = height_above_ground(bounds, rope->points[i]);
        rope->points[i] = cb_sub(rope->points[i], cb_scale(bounds->normal, CB_MIN(height_m, 0)));
    }
}

void cb_rope_step(const cb_rope *rope, const cb_whip_def *def, const cb_rope_bounds *bounds,
                  uint32_t iterations)
{
    const double h = CB_ROPE_STEP_S, each = 1.0 / iterations;
    const double curvature = def->curvature * most_curvature * each;
    cb_vec3 before[CB_CHAIN_MAX_JOINTS];
    for (uint32_t i = 1; i < rope->count; i++) {
        before[i] = rope->points[i];
        rope->points[i] = cb_add(before[i], cb_scale(rope->velocities[i], h));
    }

    // The iterations share out gravity and curvature, so their number does not change the shape.
    for (uint32_t round = 0; round < iterations; round++) {
        apply_gravity(rope, def->gravity_m_s2 * h * h * each);
        align_with_parents(rope, curvature);
        smooth_kinks(rope, curvature);
        leave_capsule(rope, bounds);
        keep_distances(rope, def->stiffness);
        leave_ground(rope, bounds);
    }
    const bool has_ground = cb_dot(bounds->normal, bounds->normal) > 0;
    for (uint32_t i = 1; i < rope->count; i++) {
        const bool rubs = has_ground && height_above_ground(bounds, rope->points[i]) < 1e-6;
        const double drag_per_s = def->drag_per_s + (rubs ? ground_friction_per_s : 0);
        rope->velocities[i] =
            cb_scale(cb_sub(rope->points[i], before[i]), 1 / (h * (1 + drag_per_s * h)));
    }
}

// Swings a bone the least that puts its end on a wall, or straight at the wall if it is too short.
static cb_vec3 swing_to(wall w, cb_vec3 root, cb_vec3 end, cb_vec3 any_side)
{
    const double length_m = cb_distance(root, end);
    const cb_vec3 side = cb_unit_or(cb_across(cb_sub(end, root), w.normal), any_side);
    const double wanted_m = cb_dot(cb_sub(w.point, root), w.normal);
    const double rise_m = CB_CLAMP(wanted_m, -length_m, length_m);
    const double run_m = sqrt(length_m * length_m - rise_m * rise_m);
    return cb_add(root, cb_add(cb_scale(w.normal, rise_m), cb_scale(side, run_m)));
}

// The wall along `axis` that cuts the plane through `at`, across that axis, where `w` does.
static wall cut_across(wall w, cb_vec3 at, cb_vec3 axis)
{
    const cb_vec3 normal = cb_unit_or(cb_across(w.normal, axis), cb_any_perpendicular(w.normal));
    const double slant = cb_dot(normal, w.normal), out_m = cb_dot(cb_sub(w.point, at), w.normal);
    return (wall){cb_add(at, cb_scale(normal, out_m / CB_MAX(slant, 0.1))), normal};
}

// Swings a bone out of the capsule, in the plane across `axis` unless that is zero. It leaves by
// the side that its end is on, or by its root's if it is too short for that.
static cb_vec3 swing_out(const cb_rope_bounds *b, cb_vec3 root, cb_vec3 end, cb_vec3 axis)
{
    wall w = cut_across(wall_nearest(b, end), root, axis);
    if (cb_dot(cb_sub(w.point, root), w.normal) > cb_distance(root, end)) {
        w = cut_across(wall_nearest(b, root), root, axis);
    }
    const cb_vec3 any_side = cb_unit_or(cb_cross(axis, w.normal), cb_any_perpendicular(w.normal));
    return swing_to(w, root, end, any_side);
}

static cb_vec3 swing_clear(const cb_rope_bounds *b, cb_vec3 root, cb_vec3 end)
{
    if (is_in_capsule(b, end)) {
        end = swing_out(b, root, end, (cb_vec3){0, 0, 0});
    }
    if (height_above_ground(b, end) < 0) {
        end = swing_to((wall){b->ground, b->normal}, root, end, cb_any_perpendicular(b->normal));
        if (is_in_capsule(b, end)) {
            end =
                swing_out(b, cb_sub(end, cb_across(cb_sub(end, root), b->normal)), end, b->normal);
        }
    }
    return end;
}

void cb_rope_tighten(const cb_rope *rope, const cb_rope_bounds *bounds)
{
    cb_vec3 *p = rope->points, slack_root = p[0], direction = rope->direction;
    for (uint32_t i = 1; i < rope->count; i++) {
        const double length_m = rope->lengths_m[i - 1];
        direction = cb_unit_or(cb_sub(p[i], slack_root), direction);
        slack_root = p[i];

        // A bone aims at its point, or past it if that is too near, so that it never doubles back.
        cb_vec3 aim = cb_sub(p[i], p[i - 1]);
        const double short_m = length_m - cb_dot(aim, direction);
        aim = cb_unit_or(cb_add(aim, cb_scale(direction, CB_MAX(short_m, 0))), direction);
        p[i] = swing_clear(bounds, p[i - 1], cb_add(p[i - 1], cb_scale(aim, length_m)));
    }
}
