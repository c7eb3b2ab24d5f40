// A taut path touches an obstacle at each corner, so a curve that cut the corner would be blocked.
// Corners are first pushed outwards, and then rounded.
#include "base/def.h"
#include "base/status.h"
#include "runtime/motion/clearance.h"
#include "runtime/motion/curve.h"
#include "runtime/motion/turn.h"

enum {
    SIZES = 6,    // Of a curve, each half the last, before it is given up.
    MAX_ARCS = 4, // In the turn from the heading.
};

#define DEFAULT_TURN_RADIUS_M 16.0
#define MAX_TURN_RADIUS_M 1e6
#define SAME_POINT_M 1e-6
#define SAME_DIRECTION 1e-6 // Between unit vectors.

// Room on the inside of a curve, for a mover that does not follow it exactly.
#define SPARE_M 0.5

typedef struct smoother {
    cb_space space;
    cb_air_smooth_def def;
    cb_air_smooth_result result;
    cb_curve *curves;
    cb_vec3 end; // Of the curves so far.

    // A corner is kept in each of the buffer's last curves, which the output never catches up with.
    cb_curve *corners;
    size_t count;
} smoother;

static cb_vec3 *corner(const smoother *self, size_t index)
{
    return &self->corners[index].points[0];
}

static cb_vec3 towards(cb_vec3 from, cb_vec3 to)
{
    return cb_direction_of(cb_sub(to, from));
}

// The size of a fillet of this radius. A hairpin's is capped, and so is tighter.
static double fillet_size(cb_vec3 in, cb_vec3 out, double radius_m)
{
    const double sine = cb_distance(in, out), cosine = cb_length(cb_add(in, out));
    return radius_m * (sine < 2 * cosine ? sine / cosine : 2);
}

// Checks each leg, and drops the corners that a straight line can skip.
static cb_status pull_string(smoother *self, const cb_vec3 *points, size_t count)
{
    *corner(self, self->count++) = points[0];
    for (size_t i = 1; i < count; i++) {
        double free_part;
        CB_TRY(cb_space_cast(self->space, points[i - 1], points[i], &free_part));
        while (!self->def.keep_corners && self->count > 1 &&
               cb_space_sees(self->space, *corner(self, self->count - 2), points[i])) {
            self->count--;
        }
        if (cb_distance(*corner(self, self->count - 1), points[i]) > SAME_POINT_M) {
            *corner(self, self->count++) = points[i];
        }
    }
    return CB_OK;
}

// The widest fillet that fits between `from` and the next corner's share of the next leg.
static double wide_size(const smoother *self, size_t index, cb_vec3 from, double share)
{
    const cb_vec3 at = *corner(self, index), to = *corner(self, index + 1);
    const double before_m = cb_distance(from, at) * share;
    const double after_m = cb_distance(at, to) * (index + 2 == self->count ? 0.9 : 0.5);
    const double size_m = fillet_size(towards(from, at), towards(at, to), self->def.turn_radius_m);
    return CB_MIN(size_m, CB_MIN(before_m, after_m));
}

static void push_corner(smoother *self, size_t index)
{
    const cb_vec3 from = *corner(self, index - 1), at = *corner(self, index);
    const cb_vec3 to = *corner(self, index + 1), in = towards(from, at), out = towards(at, to);
    if (cb_distance(in, out) < SAME_DIRECTION) {
        return;
    }
    const cb_vec3 outwards = towards(out, in);
    const double size_m = wide_size(self, index, from, 0.5);
    const cb_curve wide = cb_curve_fillet(at, in, out, size_m);
    const double cut_m = cb_distance(at, cb_curve_point(&wide, 0.5));
    const double shorter_m = CB_MIN(cb_distance(from, at), cb_distance(at, to));

    // Pushing sharpens the corner, and so deepens the cut. Half of any gap is left on the far side.
    double push_m = 1.5 * cut_m + CB_MIN(SPARE_M, shorter_m / 8), free_part;
    cb_space_cast(self->space, at, cb_add(at, cb_scale(outwards, 2 * push_m)), &free_part);
    push_m *= free_part;
    for (int i = 0; i < SIZES; i++) {
        const cb_vec3 pushed = cb_add(at, cb_scale(outwards, push_m));
        if (cb_space_sees(self->space, from, pushed) && cb_space_sees(self->space, pushed, to)) {
            *corner(self, index) = pushed;
            return;
        }
        push_m /= 2;
    }
}

// Joins the curve exactly to the last, which rounding alone may have kept it from.
static void emit(smoother *self, cb_curve curve)
{
    curve.points[0] = self->end;
    self->end = curve.points[3];
    self->curves[self->result.curve_count++] = curve;
    self->result.length_m += cb_curve_length(&curve);
}

static void emit_line(smoother *self, cb_vec3 to)
{
    if (cb_distance(self->end, to) > SAME_POINT_M / 2) {
        emit(self, cb_curve_line(self->end, to));
    }
}

// Level quarter turns to one side until `to` is near enough ahead, and then an arc that points at
// it. Level, so that an agent that must go back wheels round rather than loops. Zero if it fails.
static size_t lay_turn(cb_vec3 at, cb_vec3 heading, cb_vec3 to, double radius_m, double side,
                       cb_curve arcs[MAX_ARCS])
{
    for (size_t count = 0; count < MAX_ARCS; count++) {
        // The arc's size and the way out depend on each other, and settle in a few rounds.
        cb_vec3 out = towards(at, to), pivot = at;
        double size_m = 0;
        for (int i = 0; i < 4; i++) {
            size_m = fillet_size(heading, out, radius_m);
            pivot = cb_add(at, cb_scale(heading, size_m));
            out = towards(pivot, to);
        }
        if (cb_dot(heading, out) > -0.3) {
            arcs[count] = cb_curve_fillet(pivot, heading, out, size_m);
            return count + 1;
        }
        out = cb_angles_direction((cb_angles){cb_angles_of(heading).yaw + 90 * side, 0});
        arcs[count] =
            cb_curve_fillet(cb_add(at, cb_scale(heading, radius_m)), heading, out, radius_m);
        at = arcs[count].points[3];
        heading = out;
    }
    return 0;
}

static bool try_turn(smoother *self, double radius_m, double side)
{
    const cb_vec3 to = *corner(self, 1);
    cb_curve arcs[MAX_ARCS];
    const size_t count = lay_turn(self->end, self->def.heading, to, radius_m, side, arcs);
    bool clear = count > 0 && cb_space_sees(self->space, arcs[count - 1].points[3], to);
    for (size_t i = 0; clear && i < count; i++) {
        clear = cb_space_holds(self->space, &arcs[i]);
    }
    for (size_t i = 0; clear && i < count; i++) {
        emit(self, arcs[i]);
    }
    return clear;
}

static cb_curve_fit turn_from_heading(smoother *self)
{
    const cb_vec3 heading = self->def.heading, leg = cb_sub(*corner(self, 1), self->end);
    if (cb_length(heading) == 0 || cb_distance(heading, cb_direction_of(leg)) < SAME_DIRECTION) {
        return CB_FIT_WIDE;
    }
    const double side = cb_cross(heading, leg).y < 0 ? -1 : 1;
    double radius_m = CB_MIN(self->def.turn_radius_m, cb_length(leg) / 4);
    for (int i = 0; i < SIZES; i++) {
        if (try_turn(self, radius_m, side) ||
            (cb_dot(heading, leg) < 0 && try_turn(self, radius_m, -side))) {
            return i == 0 ? CB_FIT_WIDE : CB_FIT_TIGHT;
        }
        radius_m /= 2;
    }
    return CB_FIT_STRAIGHT;
}

static cb_curve_fit round_corner(smoother *self, size_t index)
{
    const cb_vec3 at = *corner(self, index), to = *corner(self, index + 1);
    const cb_vec3 in = towards(self->end, at), out = towards(at, to);
    const bool is_straight = cb_distance(in, out) < SAME_DIRECTION;
    const bool is_reversal = cb_length(cb_add(in, out)) < 0.01; // Its fillet would be a cusp.
    double size_m = wide_size(self, index, self->end, 1);
    for (int i = 0; i < SIZES && !is_straight && !is_reversal; i++) {
        const cb_curve arc = cb_curve_fillet(at, in, out, size_m);

        // Parts of a clear leg are cast again, since rounding may move one that only grazes.
        if (cb_space_holds(self->space, &arc) &&
            cb_space_sees(self->space, self->end, arc.points[0]) &&
            cb_space_sees(self->space, arc.points[3], to)) {
            emit_line(self, arc.points[0]);
            emit(self, arc);
            return i == 0 ? CB_FIT_WIDE : CB_FIT_TIGHT;
        }
        size_m /= 2;
    }
    emit_line(self, at);
    return is_straight ? CB_FIT_WIDE : CB_FIT_STRAIGHT;
}

static void lay_curves(smoother *self)
{
    self->end = *corner(self, 0);
    if (self->count == 1) {
        emit(self, cb_curve_line(self->end, self->end));
        return;
    }
    for (size_t i = 1; i + 1 < self->count; i++) {
        push_corner(self, i);
    }
    self->result.start = turn_from_heading(self);
    for (size_t i = 1; i + 1 < self->count; i++) {
        const cb_curve_fit fit = round_corner(self, i);
        self->result.wide_corners += fit == CB_FIT_WIDE;
        self->result.tight_corners += fit == CB_FIT_TIGHT;
        self->result.sharp_corners += fit == CB_FIT_STRAIGHT;
    }
    emit(self, cb_curve_line(self->end, *corner(self, self->count - 1)));
}

static cb_status read_def(cb_air_smooth_def *ours, const cb_air_smooth_def *theirs)
{
    CB_TRY(cb_def_read(ours, sizeof *ours, theirs, "cb_air_smooth_def", NULL));
    ours->turn_radius_m = ours->turn_radius_m == 0 ? DEFAULT_TURN_RADIUS_M : ours->turn_radius_m;
    if (!cb_is_finite(ours->heading) ||
        !(ours->turn_radius_m > 0 && ours->turn_radius_m <= MAX_TURN_RADIUS_M)) {
        return CB_ERR_ARGUMENT;
    }
    ours->heading = cb_direction_of(ours->heading);
    return CB_OK;
}

cb_status cb_air_smooth_path(cb_air_query *query, const cb_air_smooth_def *def,
                             const cb_vec3 *corners, size_t corner_count, cb_curve *curves,
                             size_t capacity, cb_air_smooth_result *result)
{
    smoother self = {.curves = curves};
    CB_TRY(cb_def_write(result, &self.result, sizeof self.result));
    CB_TRY(read_def(&self.def, def));
    if (!query || !corners || !curves || corner_count == 0 || corner_count > UINT32_MAX / 4) {
        return CB_ERR_ARGUMENT;
    }
    for (size_t i = 0; i < corner_count; i++) {
        if (!cb_is_finite(corners[i])) {
            return CB_ERR_ARGUMENT;
        }
    }
    if (capacity < CB_SMOOTH_CAPACITY(corner_count)) {
        return CB_ERR_NO_ROOM;
    }
    self.corners = curves + CB_SMOOTH_CAPACITY(corner_count) - corner_count;
    CB_TRY(cb_space_at(query, corners[0], &self.space));
    CB_TRY(pull_string(&self, corners, corner_count));
    lay_curves(&self);
    return cb_def_write(result, &self.result, sizeof self.result);
}
