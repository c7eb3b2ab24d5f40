// One mover's tick: wish, give way, avoid, accelerate, keep out of contact, slide and turn.
#include "base/memory.h"
#include "runtime/ground/walk.h"
#include "runtime/motion/ground/clamp.h"
#include "runtime/motion/ground/mover.h"

#define ELBOW_ROOM_M 0.04 // Avoidance aims for this gap, so that contact is rare.
#define INSIDE_M 0.02
#define LEAST_SIGHT_M 1.0
#define JUNIOR_DUTY 0.9
#define STANDING_HORIZON 0.4 // Or those who stand about a goal would keep a mover from it.
#define AT_EDGE_M 0.05
#define TURNING_M_S 0.1

// One whose way is barred leans right by this tangent, so that two who meet choose the same side.
#define KEEP_RIGHT 0.6

// Only the game can put movers inside each other. Limits from all sides would pin them there, so
// they are pushed apart instead.
static bool is_inside(const cb_neighbour *n)
{
    return n->gap_m < -INSIDE_M;
}

static cb_flat part_from_those_inside(const cb_stride *s, cb_flat wish)
{
    cb_flat push = {0, 0};
    for (uint32_t i = 0; i < s->neighbour_count && is_inside(&s->neighbours[i]); i++) {
        push = cb_flat_along(push, s->neighbours[i].towards, s->neighbours[i].gap_m);
    }
    return s->neighbour_count > 0 && is_inside(&s->neighbours[0])
               ? cb_flat_scale(cb_flat_unit(push), s->mover->def.speed_m_s / 2)
               : wish;
}

// Our share of avoiding each other. Both work it out from the same figures, so the shares add up.
static double duty_towards(const cb_figure *ours, const cb_figure *theirs)
{
    const int by_rank = CB_COMPARE(ours->rank.value, theirs->rank.value);
    // Among equals, the one who walks goes round the one who stands.
    const int order = by_rank ? by_rank : (int)ours->stands - (int)theirs->stands;
    return 0.5 - order * (JUNIOR_DUTY - 0.5);
}

// Appends their limits, and returns how far to keep right.
static double avoid_neighbours(cb_stride *s, cb_flat wish)
{
    double lean = 0;
    for (uint32_t i = 0; i < s->neighbour_count; i++) {
        const cb_neighbour *n = &s->neighbours[i];
        if (is_inside(n)) {
            continue;
        }
        const double duty = duty_towards(&s->crowd->figures[s->index], n->figure);
        const cb_encounter encounter = {.towards = n->towards,
                                        .distance_m = n->distance_m,
                                        .clearance_m = n->distance_m - n->gap_m + ELBOW_ROOM_M,
                                        .ours = s->velocity,
                                        .theirs = n->velocity,
                                        .duty = n->figure->avoids ? duty : 1,
                                        .liberty = n->figure->avoids ? 1 - duty : 1};
        const bool stands = n->figure->stands || s->crowd->figures[s->index].stands;
        const double horizon_s = s->crowd->def.horizon_s * (stands ? STANDING_HORIZON : 1);
        const cb_limit limit = cb_encounter_limit(&encounter, horizon_s, s->dt_s);
        s->limits.items[s->limits.count++] = limit;
        if (cb_flat_dot(limit.normal, wish) < limit.least && cb_flat_dot(n->towards, wish) > 0) {
            lean = CB_MAX(lean, stands ? KEEP_RIGHT / 4 : KEEP_RIGHT);
        }
    }
    return lean;
}

static cb_flat choose_velocity(cb_stride *s, cb_flat wish)
{
    const double most_lean = avoid_neighbours(s, wish);
    const cb_flat chosen = cb_limits_choose(&s->limits, wish, s->speed_m_s);
    if (most_lean == 0 || s->mover->giving_way) {
        return chosen;
    }
    cb_limits *limits = &s->limits;
    const uint32_t count = limits->count;
    limits->count = limits->firm_count;
    const cb_flat alone = cb_limits_choose(limits, wish, s->speed_m_s);
    limits->count = count;
    const double speed = cb_flat_length(alone);
    if (speed < TURNING_M_S) {
        return chosen;
    }
    const double loss = CB_CLAMP(1 - cb_flat_dot(chosen, alone) / (speed * speed), 0, 1);
    const double lean = most_lean * CB_MIN(8 * loss, 1);
    return cb_limits_choose(limits, cb_flat_along(wish, cb_flat_left(wish), -lean), s->speed_m_s);
}

// Each of two movers may close at most half of the gap between them in a tick, so they cannot come
// to overlap, whatever else either does (Zhou, Wang, Bandyopadhyay and Schwager, 2017).
static cb_flat keep_out_of_contact(cb_stride *s, cb_flat velocity)
{
    s->limits.count = s->limits.firm_count;
    double speed = cb_flat_length(velocity);
    const double last_m =
        s->neighbour_count == CB_MAX_NEIGHBOURS ? s->neighbours[CB_MAX_NEIGHBOURS - 1].gap_m : 0;
    if (last_m > 0) { // Those that did not fit in the list are no nearer, in any direction.
        speed = CB_MIN(speed, last_m / (2 * s->dt_s));
    }
    for (uint32_t i = 0; i < s->neighbour_count; i++) {
        const cb_neighbour *n = &s->neighbours[i];
        const double rounding_m = 2 * s->query->ground->cell_m / CB_PLANE_STEPS;
        const double most = CB_MAX(n->gap_m / 2 - rounding_m, 0) / s->dt_s;
        if (most < speed && !is_inside(n)) {
            s->limits.items[s->limits.count++] = (cb_limit){cb_flat_scale(n->towards, -1), -most};
        }
    }
    return s->limits.count > s->limits.firm_count ? cb_limits_choose(&s->limits, velocity, speed)
                                                  : cb_flat_cap(velocity, speed);
}

// A slide along a wall turns the step, perhaps towards a neighbour.
static bool crowds_a_neighbour(const cb_stride *s, cb_place to)
{
    const cb_flat step_m =
        cb_flat_scale(cb_flat_sub(to.at, s->mover->place.at), s->query->ground->cell_m);
    for (uint32_t i = 0; i < s->neighbour_count; i++) {
        const cb_neighbour *n = &s->neighbours[i];
        if (!is_inside(n) && cb_flat_dot(step_m, n->towards) > CB_MAX(n->gap_m / 2, 0)) {
            return true;
        }
    }
    return false;
}

static void step(cb_stride *s, cb_flat velocity, cb_body *body)
{
    cb_ground_mover *mover = s->mover;
    const cb_flat way_m = cb_flat_along(mover->owed_m, velocity, s->dt_s);
    cb_slide slide = cb_clamp_slide(s->query, mover->place, way_m, velocity);
    if (slide.touched && crowds_a_neighbour(s, slide.place)) {
        slide = (cb_slide){.place = slide.first_touch};
    }
    const cb_vec3 to = cb_query_lift_local(s->query, slide.place.polygon, slide.place.at);
    mover->place = slide.place;
    mover->owed_m = slide.owed_m;
    s->velocity = slide.velocity;
    body->position = cb_frame_to_world(cb_mover_frame(mover), to);
    body->velocity = cb_mover_raise(mover, slide.velocity);
    const double edge_m =
        cb_distance_to_missing(slide.place.polygon, slide.place.at) * s->query->ground->cell_m;
    mover->status = edge_m < AT_EDGE_M ? CB_NOT_LOADED : CB_OK;
}

static void turn(const cb_stride *s, cb_flat towards, double most_degrees, cb_body *body)
{
    cb_flat facing = cb_flat_unit(cb_mover_level(s->mover, body->facing));
    towards = cb_flat_unit(towards);
    if (cb_flat_dot(facing, facing) == 0) {
        facing = cb_flat_dot(towards, towards) > 0 ? towards : (cb_flat){0, 1};
    } else if (cb_flat_dot(towards, towards) > 0) {
        double sine, cosine;
        cb_sin_cos_degrees(CB_MIN(most_degrees, 180), &sine, &cosine);
        facing = cb_flat_dot(facing, towards) >= cosine
                     ? towards
                     : cb_flat_along(cb_flat_scale(facing, cosine), cb_flat_left(facing),
                                     cb_flat_cross(facing, towards) > 0 ? sine : -sine);
    }
    body->facing = cb_mover_raise(s->mover, facing);
}

static void steer(cb_stride *s, cb_body *body)
{
    cb_ground_mover *mover = s->mover;
    const double acceleration = mover->def.acceleration_m_s2;
    s->velocity = cb_mover_level(mover, body->velocity);
    const double fastest = fmax(s->speed_m_s, cb_flat_length(s->velocity));
    cb_clamp_brake_for_walls(s->query, mover->place, fastest, CB_BRAKING_SHARE * acceleration,
                             s->dt_s, &s->limits);
    const double sight_m = 2 * fastest * CB_MAX(s->crowd->def.horizon_s, s->dt_s);
    cb_stride_find_neighbours(s, CB_MAX(sight_m, LEAST_SIGHT_M));

    const cb_flat own_wish = cb_stride_wish(s);
    const cb_flat wish = part_from_those_inside(s, cb_stride_give_way(s, own_wish));
    const cb_flat change = cb_flat_sub(choose_velocity(s, wish), s->velocity);
    const cb_flat reached =
        cb_flat_along(s->velocity, cb_flat_cap(change, acceleration * s->dt_s), 1);
    step(s, keep_out_of_contact(s, reached), body);
    cb_stride_note_progress(s, own_wish);
    mover->heading = cb_mover_raise(mover, cb_flat_unit(wish));

    // One that is jostled, or steps back, goes on looking where it wants to go.
    cb_flat towards = cb_mover_level(mover, mover->intent.facing);
    if (cb_flat_dot(towards, towards) == 0 && cb_flat_length(own_wish) > TURNING_M_S &&
        !mover->crowded_out) {
        const bool gains = cb_flat_dot(s->velocity, cb_flat_unit(own_wish)) > s->speed_m_s / 4;
        towards = gains ? s->velocity : own_wish;
    }
    turn(s, towards, mover->def.turn_degrees_s * s->dt_s, body);
}

static void drive_clamped(cb_stride *s, cb_body *body)
{
    const cb_ground_intent *intent = &s->mover->intent;
    step(s, cb_flat_scale(cb_mover_level(s->mover, intent->vector), 1 / s->dt_s), body);
    turn(s, cb_mover_level(s->mover, intent->facing), 180, body);
}

static void drive_released(const cb_stride *s, cb_body *body)
{
    const cb_ground_intent *intent = &s->mover->intent;
    const double length = cb_length(intent->facing);
    body->position = cb_add(body->position, intent->vector);
    body->velocity = cb_scale(intent->vector, 1 / s->dt_s);
    body->facing = length > 0 ? cb_scale(intent->facing, 1 / length) : body->facing;
}

void cb_mover_tick(const cb_crowd *crowd, cb_nav_query *query, uint32_t index)
{
    cb_ground_mover *mover = &crowd->movers[index];
    cb_body *body = &crowd->bodies[index];
    cb_stride s = {.crowd = crowd, .query = query, .mover = mover, .index = index};
    s.dt_s = crowd->dt_s;
    s.speed_m_s = mover->intent.speed_m_s > 0 ? mover->intent.speed_m_s : mover->def.speed_m_s;

    const bool driven = mover->intent.kind == CB_GROUND_ROOT_MOTION;
    const bool moved_by_game = !cb_same_point(body->position, mover->left_at);
    mover->arrived = mover->at_goal = mover->crowded_out = mover->giving_way = false;
    mover->heading = (cb_vec3){0};
    if (moved_by_game) { // After the tick began. The next begin checks the body, and notices.
        return;
    }
    if (!mover->clamped) {
        if (driven) {
            drive_released(&s, body);
        }
    } else if (cb_stride_find_footing(&s, body)) {
        (driven ? drive_clamped : steer)(&s, body);
    }
    if (driven) {
        mover->intent.vector = (cb_vec3){0};
    }
    mover->left_at = body->position;
}
