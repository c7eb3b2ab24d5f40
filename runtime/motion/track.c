#include "runtime/motion/track.h"

#include "runtime/motion/curve.h"
#include "runtime/motion/turn.h"

// A mover starts to turn about this far before a sharp corner.
#define CORNER_CUT_M 1.0

// It stops this far before a blockage.
#define STAND_OFF_M 1.0

static double joint_radius(const cb_curve *before, const cb_curve *after)
{
    const cb_vec3 in = cb_direction_of(cb_curve_velocity(before, 1));
    const cb_vec3 out = cb_direction_of(cb_curve_velocity(after, 0));
    const double sine = cb_distance(in, out), cosine = cb_length(cb_add(in, out));
    return sine > 1e-6 ? CORNER_CUT_M * CB_MAX(cosine / sine, 0.05) : INFINITY;
}

void cb_track_set(cb_track *track, const cb_curve *curves, size_t count)
{
    *track = (cb_track){.pieces = track->pieces, .count = count};
    for (size_t i = 0; i < count; i++) {
        const double curvature = cb_curve_curvature(&curves[i]);
        track->pieces[i] = (cb_track_piece){
            .curve = curves[i],
            .start_m = track->length_m,
            .length_m = cb_curve_length(&curves[i]),
            .radius_m = curvature > 1e-9 ? CB_MAX(1 / curvature, 0.05) : INFINITY,
            .joint_radius_m = i > 0 ? joint_radius(&curves[i - 1], &curves[i]) : INFINITY,
        };
        track->length_m += track->pieces[i].length_m;
    }
    track->free_m = track->length_m;
}

bool cb_track_set_circle(cb_track *track, cb_space space, cb_vec3 from, double yaw_deg,
                         double lead_m, double radius_m)
{
    const cb_vec3 ahead = cb_angles_direction((cb_angles){yaw_deg, 0});
    cb_curve curves[CB_TRACK_CIRCLE_PIECES];
    curves[0] = cb_curve_line(from, cb_add(from, cb_scale(ahead, lead_m)));
    if (!cb_space_holds(space, &curves[0])) {
        return false;
    }
    for (int side = 1; side >= -1; side -= 2) {
        bool clear = true;
        cb_vec3 in = ahead;
        for (int i = 1; i <= 4 && clear; i++) {
            const cb_vec3 out = {side * in.z, 0, -side * in.x};
            const cb_vec3 corner = cb_add(curves[i - 1].points[3], cb_scale(in, radius_m));
            curves[i] = curves[i + 4] = cb_curve_fillet(corner, in, out, radius_m);
            clear = cb_space_holds(space, &curves[i]);
            in = out;
        }
        if (clear) {
            cb_track_set(track, curves, CB_TRACK_CIRCLE_PIECES);
            track->lap_m = track->pieces[5].start_m - track->pieces[1].start_m;
            return true;
        }
    }
    return false;
}

// The last piece that starts at or before the point.
static size_t piece_at(const cb_track *track, double at_m)
{
    size_t low = 0, high = track->count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(track->pieces[middle].start_m <= at_m ? &low : &high) = middle;
    }
    return low;
}

// Takes a curve's parameter to run evenly along it, which for arcs and lines it nearly does.
static double parameter_at(const cb_track_piece *piece, double at_m)
{
    return piece->length_m > 0 ? CB_CLAMP((at_m - piece->start_m) / piece->length_m, 0, 1) : 1;
}

cb_vec3 cb_track_point(const cb_track *track, double at_m)
{
    const cb_track_piece *piece = &track->pieces[piece_at(track, at_m)];
    return cb_curve_point(&piece->curve, at_m < track->length_m ? parameter_at(piece, at_m) : 1);
}

double cb_track_next_joint(const cb_track *track, double at_m)
{
    const size_t next = piece_at(track, at_m) + 1;
    return next < track->count ? track->pieces[next].start_m : track->length_m;
}

void cb_track_advance(cb_track *track, cb_vec3 position)
{
    const double from_m = track->done_m;
    double best_m = cb_distance(position, cb_track_point(track, from_m));
    const size_t last = piece_at(track, track->seen_m);
    for (size_t i = piece_at(track, from_m); i <= last; i++) {
        const cb_track_piece *piece = &track->pieces[i];
        const double low = parameter_at(piece, from_m), high = parameter_at(piece, track->seen_m);
        const cb_vec3 along = cb_curve_velocity(&piece->curve, (low + high) / 2);
        const cb_vec3 off = cb_sub(position, cb_curve_point(&piece->curve, low));
        const double square = cb_dot(along, along);
        const double t = square > 0 ? CB_CLAMP(low + cb_dot(off, along) / square, low, high) : high;
        const double off_m = cb_distance(position, cb_curve_point(&piece->curve, t));
        if (off_m <= best_m) {
            best_m = off_m;
            track->done_m = CB_CLAMP(piece->start_m + t * piece->length_m, from_m, track->seen_m);
        }
    }
    if (track->lap_m > 0 && track->done_m > track->length_m - track->lap_m) {
        track->done_m -= track->lap_m;
        track->seen_m -= track->lap_m;
    }
}

void cb_track_check(cb_track *track, cb_space space)
{
    const uint64_t epoch = cb_space_epoch(space);
    if (track->is_checked && track->checked_at == epoch) {
        return;
    }
    track->is_checked = true;
    track->checked_at = epoch;
    track->free_m = track->length_m;
    track->status = CB_OK;
    for (size_t i = piece_at(track, track->done_m); i < track->count; i++) {
        const cb_track_piece *piece = &track->pieces[i];
        const double from = parameter_at(piece, track->done_m);
        cb_curve behind, ahead;
        cb_curve_split(&piece->curve, from, &behind, &ahead);
        double part;
        track->status = cb_space_cast_curve(space, &ahead, &part);
        if (track->status != CB_OK) {
            const double hit_m = piece->start_m + (from + (1 - from) * part) * piece->length_m;
            track->free_m = CB_MAX(track->done_m, hit_m - STAND_OFF_M);
            track->seen_m = CB_MIN(track->seen_m, track->free_m);
            return;
        }
    }
}

static double bend_speed(double radius_m, double ahead_m, cb_track_limits limits)
{
    const double speed =
        CB_MIN(sqrt(limits.sideways * radius_m), limits.radians_a_second * radius_m);
    return sqrt(speed * speed + 2 * limits.braking * CB_MAX(ahead_m, 0));
}

double cb_track_speed(const cb_track *track, cb_vec3 position, cb_track_limits limits,
                      double step_m)
{
    const double at_m = track->done_m + step_m;
    const double horizon_m = at_m + limits.speed * limits.speed / (2 * limits.braking);

    // A mover that has overshot need not crawl all the way back to the bend.
    const double off_m = cb_distance(position, cb_track_point(track, track->done_m));
    double speed = limits.speed;
    for (size_t i = piece_at(track, track->done_m);
         i < track->count && track->pieces[i].start_m <= horizon_m; i++) {
        const cb_track_piece *piece = &track->pieces[i];
        const double radius_m = piece->start_m > track->done_m
                                    ? CB_MIN(piece->radius_m, piece->joint_radius_m)
                                    : piece->radius_m;
        const double bend =
            bend_speed(radius_m, CB_MAX(piece->start_m, track->done_m) - at_m + off_m, limits);
        speed = CB_MIN(speed, bend);
    }
    return speed;
}
