// One step of an air mover.
//
// A velocity is taken only if the line along it is free for as far as the mover needs to stop, and
// the place where it would stop, its refuge, has the track in sight. So braking straight is always
// safe, the track is never lost, and the clamp acts only when the game moves the world or the body.
#include "runtime/motion/air_step.h"
#include "runtime/motion/curve.h"

#define ALIGNED_DEG 5.0 // Facing and motion are this near when a glide begins.
#define RETRY_S 1.0
#define CLAMP_GAP_M 1e-3

typedef struct move {
    cb_vec3 velocity;
    cb_angles rates;
} move;

static cb_vec3 limited(cb_vec3 a, double most)
{
    const double length = cb_length(a);
    return length > most ? cb_scale(a, most / length) : a;
}

static void drop_to_hover(const cb_air_step *s)
{
    s->mover->state.mode = CB_AIR_HOVER;
    s->mover->glide_wait_s = RETRY_S;
    s->mover->stalled_deg = 0;
}

static void find_circle(const cb_air_step *s)
{
    cb_air_mover *mover = s->mover;
    if (mover->circle_wait_s > 0) {
        return;
    }
    const double speed = cb_air_circling_speed(s), radius_m = 1.5 * cb_air_glide_radius(s, speed);
    const double braking = CB_PLANNED_BRAKING * s->def->acceleration_m_s2;
    const double slowing_m = (s->speed * s->speed - speed * speed) / (2 * braking);
    const double lead_m = CB_MAX(slowing_m, 0) + CB_GLIDE_LOOK_AHEAD_S * speed;
    const double yaw = cb_angles_of(s->speed > 0.1 ? s->body->velocity : s->body->facing).yaw;
    if (cb_track_set_circle(s->track, s->space, s->body->position, yaw, lead_m, radius_m)) {
        mover->has_refuge = false;
    } else {
        mover->circle_wait_s = RETRY_S;
    }
}

static void update_track(const cb_air_step *s)
{
    cb_track *track = s->track;
    if (track->count > 0) {
        const double was_m = track->done_m;
        cb_track_advance(track, s->body->position);
        s->mover->stalled_deg = track->done_m == was_m ? s->mover->stalled_deg : 0;
        cb_track_check(track, s->space);
        if (track->lap_m > 0 && track->status != CB_OK) {
            cb_track_set(track, NULL, 0);
        }
    }
    if (s->wants_glide && track->lap_m == 0 && (track->count == 0 || s->mover->state.arrived)) {
        find_circle(s);
    }
    s->mover->state.status = track->status;
}

// Takes the move, if it is safe.
static bool try_move(const cb_air_step *s, move next, const cb_air_aim *to)
{
    const double speed = cb_length(next.velocity);
    const double stopping_s = s->seconds + speed / (2 * s->def->acceleration_m_s2);
    const cb_vec3 refuge = cb_add(s->body->position, cb_scale(next.velocity, stopping_s));
    if (!cb_space_sees(s->space, s->body->position, refuge) ||
        !cb_space_sees(s->space, refuge, to->point)) {
        return false;
    }
    if (!to->is_refuge) {
        s->mover->refuge = refuge;
        s->mover->has_refuge = true;
        s->track->seen_m = to->at_m;
    }
    s->body->velocity = next.velocity;
    s->mover->course_rates = next.rates;
    return true;
}

static void brake(const cb_air_step *s)
{
    const double speed = s->speed - s->def->acceleration_m_s2 * s->seconds;
    s->body->velocity = speed > 0 ? cb_scale(s->body->velocity, speed / s->speed) : (cb_vec3){0};
    s->mover->course_rates = (cb_angles){0};
}

static move hover_move(const cb_air_step *s, cb_vec3 wanted)
{
    // What carries it off the line to its aim is cancelled before it gains any speed along it.
    const cb_vec3 velocity = s->body->velocity, change = cb_sub(wanted, velocity);
    const cb_vec3 line = cb_direction_of(wanted);
    const double most = s->def->acceleration_m_s2 * s->seconds, gain = cb_dot(change, line);
    if (gain <= 0 || cb_dot(velocity, line) < 0) {
        return (move){.velocity = cb_add(velocity, limited(change, most))};
    }
    const cb_vec3 across = limited(cb_sub(change, cb_scale(line, gain)), most);
    const double spare = sqrt(CB_MAX(most * most - cb_dot(across, across), 0));
    return (move){.velocity =
                      cb_add(cb_add(velocity, across), cb_scale(line, CB_MIN(gain, spare)))};
}

static void hover(const cb_air_step *s, const cb_air_aim *to, double speed)
{
    const cb_vec3 line = cb_direction_of(cb_sub(to->point, s->body->position));
    const double slower = CB_MAX(s->speed - s->def->acceleration_m_s2 * s->seconds, s->speed / 2);
    if (!try_move(s, hover_move(s, cb_scale(line, speed)), to) &&
        !try_move(s, hover_move(s, cb_scale(line, CB_MIN(speed, slower))), to)) {
        brake(s);
    }
}

// Pure pursuit (Coulter, 1992): the rate of the arc that leads to a point so far off the course.
static double pursuit_rate(double off_deg, double distance_m, double speed)
{
    double sine, cosine;
    cb_sin_cos_degrees(CB_CLAMP(off_deg, -90, 90), &sine, &cosine);
    return 2 * sine * speed / CB_MAX(distance_m, 1e-6) * CB_DEGREES_PER_RADIAN;
}

// How the course should turn. Behind it, an aim that is far away gets the hardest turn too.
static cb_angles wanted_rates(const cb_air_step *s, const cb_air_aim *to, cb_angles course)
{
    const cb_vec3 line = cb_sub(to->point, s->body->position);
    const cb_angles way = cb_angles_of(line);
    const double distance_m = CB_MIN(cb_length(line), cb_air_look_ahead(s));
    const double yaw = cb_wrap_degrees(way.yaw - course.yaw);
    const double pitch = CB_CLAMP(way.pitch, -s->def->max_pitch_degrees, s->def->max_pitch_degrees);
    const double arc_m = fabs(yaw) > 90 ? CB_MIN(distance_m, s->speed * s->seconds) : distance_m;
    return (cb_angles){pursuit_rate(yaw, arc_m, s->speed),
                       pursuit_rate(pitch - course.pitch, distance_m, s->speed)};
}

static cb_angles limited_rates(cb_angles rates, double most)
{
    const cb_vec3 both = limited((cb_vec3){rates.yaw, rates.pitch, 0}, most);
    return (cb_angles){both.x, both.y};
}

static move glide_move(const cb_air_step *s, cb_angles course, cb_angles wanted,
                       double wanted_speed)
{
    const double most = s->def->acceleration_m_s2 * s->seconds;
    const double limit = cb_air_glide_turn_limit(s, s->speed + most);
    const double slew = s->def->turn_acceleration_degrees_s2 / 2 * s->seconds;
    const cb_angles was = s->mover->course_rates;
    wanted = limited_rates(wanted, limit);
    cb_angles rates = limited_rates((cb_angles){cb_approach(was.yaw, wanted.yaw, slew),
                                                cb_approach(was.pitch, wanted.pitch, slew)},
                                    limit);
    const double steepest = CB_MAX(s->def->max_pitch_degrees, fabs(course.pitch));
    const double pitch = CB_CLAMP(course.pitch + rates.pitch * s->seconds, -steepest, steepest);
    rates.pitch = (pitch - course.pitch) / s->seconds;
    const cb_vec3 way =
        cb_angles_direction((cb_angles){course.yaw + rates.yaw * s->seconds, pitch});

    // What the turn leaves of the acceleration changes the speed.
    const double turn = (s->speed + most) * cb_distance(way, cb_direction_of(s->body->velocity));
    const double spare = sqrt(CB_MAX(most * most - turn * turn, 0));
    return (move){cb_scale(way, cb_approach(s->speed, wanted_speed, spare)), rates};
}

static bool glide(const cb_air_step *s, const cb_air_aim *to, double speed)
{
    const cb_vec3 line = cb_sub(to->point, s->body->position);
    const bool is_steep =
        fabs(cb_angles_of(line).pitch) > s->def->max_pitch_degrees + ALIGNED_DEG &&
        cb_length(line) > s->def->reach_m;
    if (to->is_refuge || is_steep || speed < s->least_speed || s->mover->stalled_deg > 400) {
        return false;
    }
    const cb_angles course = cb_angles_of(s->body->velocity), rates = wanted_rates(s, to, course);

    // It slows for a turn that is too hard at this speed.
    const double needed = sqrt(rates.yaw * rates.yaw + rates.pitch * rates.pitch);
    const double limit = cb_air_glide_turn_limit(s, s->speed);
    const double turning = needed > limit ? s->speed * limit / needed : speed;
    speed = CB_CLAMP(turning, s->least_speed, speed);
    if (!try_move(s, glide_move(s, course, rates, speed), to) &&
        !try_move(s, glide_move(s, course, rates, s->least_speed), to)) {
        return false;
    }
    s->mover->stalled_deg += fabs(s->mover->course_rates.yaw) * s->seconds;
    return true;
}

static bool may_glide(const cb_air_step *s)
{
    return s->wants_glide && s->speed >= s->least_speed * (1 - 1e-9) &&
           (s->mover->state.mode == CB_AIR_GLIDE ||
            (s->mover->glide_wait_s <= 0 &&
             fabs(cb_angles_of(s->body->velocity).pitch) <= s->def->max_pitch_degrees &&
             cb_degrees_between(s->body->facing, s->body->velocity) <= ALIGNED_DEG));
}

static void choose_velocity(const cb_air_step *s)
{
    cb_air_mover_info *state = &s->mover->state;
    const bool was_gliding = state->mode == CB_AIR_GLIDE;
    state->mode = may_glide(s) ? CB_AIR_GLIDE : CB_AIR_HOVER;
    cb_air_aim to;
    const bool has_aim = s->track->count > 0 && cb_air_find_aim(s, &to);
    if (state->mode == CB_AIR_GLIDE) {
        s->mover->course_rates = was_gliding ? s->mover->course_rates : s->mover->facing_rates;
        if (has_aim && glide(s, &to, cb_air_planned_speed(s, &to))) {
            return;
        }
        drop_to_hover(s);
    }
    if (has_aim) {
        hover(s, &to, cb_air_planned_speed(s, &to));
        return;
    }
    brake(s);
    if (s->track->lap_m > 0) {
        cb_track_set(s->track, NULL, 0);
    } else if (s->track->count > 0 && state->status == CB_OK) {
        state->status = CB_UNREACHABLE;
    }
}

cb_status cb_air_move_clamped(cb_space space, cb_body *body, cb_vec3 offset)
{
    const cb_vec3 from = body->position;
    cb_vec3 to = cb_add(from, offset);
    double part;
    const cb_status status = cb_space_cast(space, from, to, &part);
    if (status != CB_OK) {
        const double free_m = part * cb_length(offset) - CLAMP_GAP_M;
        to = cb_add(from, cb_scale(cb_direction_of(offset), CB_MAX(free_m, 0)));
        to = cb_space_sees(space, from, to) ? to : from;
    }
    body->position = to;
    return status;
}

// Whether the last move passed the end, which a fast mover may do between two ticks.
static bool passes_end(const cb_air_step *s, cb_vec3 from)
{
    const cb_track *track = s->track;
    if (track->count == 0 || track->lap_m > 0 || track->seen_m < track->length_m) {
        return false;
    }
    const cb_vec3 end = cb_track_point(track, track->length_m);
    const cb_vec3 moved = cb_sub(s->body->position, from);
    const double square = cb_dot(moved, moved);
    const double t = square > 0 ? cb_dot(cb_sub(end, from), moved) / square : 0;
    return cb_distance(cb_add(from, cb_scale(moved, CB_CLAMP(t, 0, 1))), end) <= s->def->reach_m;
}

// Finds the medium. False if the body must be held where it is.
static bool find_space(cb_air_step *s, cb_air_query *query)
{
    cb_air_mover *mover = s->mover;
    const cb_status status = cb_space_at(query, s->body->position, &s->space);
    if (status == CB_OK && s->space.water != mover->state.in_water) {
        mover->state.in_water = s->space.water;
        mover->track.is_checked = false;
    }
    if (mover->is_released) {
        s->space.query = NULL;
    } else if (status != CB_OK) {
        mover->state.status = status;
        return false;
    }
    return true;
}

static void stop_dead(const cb_air_step *s)
{
    s->mover->state.stopped_by_clamp |= cb_length(s->body->velocity) > 0;
    s->mover->course_rates = (cb_angles){0};
    s->body->velocity = (cb_vec3){0};
    drop_to_hover(s);
}

void cb_air_mover_step(cb_air_mover *mover, cb_air_query *query, cb_body *body, double seconds)
{
    cb_air_step s = {.mover = mover, .def = &mover->def, .track = &mover->track, .body = body};
    const bool may_move = find_space(&s, query);
    const double scale = mover->state.in_water ? mover->def.water_speed_scale : 1;
    s.seconds = seconds;
    s.speed = cb_length(body->velocity);
    s.max_speed = mover->def.max_speed_m_s * scale;
    s.least_speed = mover->def.least_glide_speed_m_s * scale;
    s.wants_glide = mover->wanted_mode == CB_AIR_GLIDE;
    mover->glide_wait_s = CB_MAX(mover->glide_wait_s - seconds, 0);
    mover->circle_wait_s = CB_MAX(mover->circle_wait_s - seconds, 0);
    if (may_move) {
        const cb_vec3 from = body->position;
        update_track(&s);
        choose_velocity(&s);
        if (cb_air_move_clamped(s.space, body, cb_scale(body->velocity, seconds)) != CB_OK) {
            stop_dead(&s);
        }
        mover->state.arrived |= passes_end(&s, from);
    } else {
        stop_dead(&s);
    }
    cb_air_turn(&s);
}
