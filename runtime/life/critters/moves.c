// How the members of a group idle, flee and return.
#include "runtime/life/critters/group.h"

#include "base/random.h"

enum { FLIGHT_TRIES = 6 };

#define WALK_M_PER_S 0.4
#define RUN_M_PER_S 3.5
#define FLIGHT_M_PER_S 7.0
#define BODY_M 0.15 // A bird's radius.
#define LIFT_M 0.45 // From its feet to the middle of its casts, which clears uneven ground.

// Where nothing is known of the air, as without collision, nothing may fly.
static bool can_fly(const cb_moment *moment, cb_vec3 from, cb_vec3 to, double radius_m)
{
    const cb_vec3 lift = {0, LIFT_M, 0};
    cb_collision_hit hit = {.struct_size = sizeof hit};
    return cb_moment_cast(moment, cb_add(from, lift), cb_add(to, lift), radius_m, &hit) == CB_OK &&
           !hit.blocked;
}

// Each try stays nearer and lower, for birds in an alley or under a roof.
static bool pick_flight(cb_group *group, cb_group_member *bird, const cb_moment *moment)
{
    cb_vec3 away = cb_sub(bird->take_off, group->threat);
    away.y = 0;
    away = cb_scale(away, 4 / fmax(cb_length(away), 1));
    for (int i = 0; i < FLIGHT_TRIES; i++) {
        cb_vec3 offset = away;
        offset.x += cb_random_between(&group->random, -4, 4);
        offset.y += cb_random_between(&group->random, 6, 11);
        offset.z += cb_random_between(&group->random, -4, 4);
        const cb_vec3 goal = cb_add(bird->take_off, cb_scale(offset, 1 - (double)i / FLIGHT_TRIES));
        if (can_fly(moment, bird->take_off, goal, BODY_M) &&
            (!bird->shown.is_flying || can_fly(moment, bird->shown.body.position, goal, BODY_M))) {
            bird->goal = goal;
            return true;
        }
    }
    return false;
}

static void head_for_stop(cb_group *group, cb_group_member *member, int32_t stop)
{
    member->stop = stop;
    member->goal = stop < 0 ? cb_group_draw_place(group) : group->trail[stop];
}

void cb_group_scatter(cb_group *group, const cb_moment *moment)
{
    for (cb_group_member *member = group->members; member < group->members + group->count;
         member++) {
        cb_critter *shown = &member->shown;
        if (shown->action == CB_CRITTER_FLEEING || shown->action == CB_CRITTER_WAITING) {
            continue;
        }
        const bool is_home = shown->action != CB_CRITTER_RETURNING;
        member->wait_s = is_home ? cb_random_between(&group->random, 0, 0.25) : 0;
        shown->action = CB_CRITTER_FLEEING;
        if (is_home) {
            member->take_off = shown->body.position;
        }
        if (shown->is_flying || (is_home && group->kind == CB_CRITTER_BIRD)) {
            shown->is_flying |= pick_flight(group, member, moment);
        }
        if (!shown->is_flying && !group->is_adrift) {
            head_for_stop(group, member, CB_MIN(member->stop + 1, group->trail_count - 1));
        }
    }
}

void cb_group_call_back(cb_group *group)
{
    for (cb_group_member *member = group->members; member < group->members + group->count;
         member++) {
        if (member->shown.action == CB_CRITTER_WAITING && !member->shown.is_flying) {
            member->shown.action = CB_CRITTER_RETURNING;
            member->wait_s = cb_random_between(&group->random, 0, 2);
            head_for_stop(group, member, member->stop - 1);
        }
    }
    group->is_called_back = true;
}

// Only at the end of a leg is a bird's line home known to be clear.
static void arrive_in_air(cb_group *group, cb_group_member *bird, const cb_moment *moment)
{
    if (bird->shown.action == CB_CRITTER_RETURNING) {
        bird->shown.is_flying = false;
        bird->shown.action = CB_CRITTER_IDLE;
    } else if (group->is_called_back) {
        bird->shown.action = CB_CRITTER_RETURNING;
        bird->goal = bird->take_off;
    } else {
        bird->shown.action = CB_CRITTER_WAITING;
        bird->wait_s = pick_flight(group, bird, moment) ? 0 : 0.5;
    }
}

static void arrive_on_ground(cb_group *group, cb_group_member *member)
{
    uint8_t *action = &member->shown.action;
    if (*action == CB_CRITTER_FLEEING && member->stop + 1 < group->trail_count) {
        head_for_stop(group, member, member->stop + 1);
    } else if (*action == CB_CRITTER_FLEEING || *action == CB_CRITTER_WAITING) {
        *action = CB_CRITTER_WAITING;
    } else if (*action == CB_CRITTER_RETURNING && member->stop >= 0) {
        head_for_stop(group, member, member->stop - 1);
    } else if (*action == CB_CRITTER_IDLE) {
        const cb_vec3 at = member->shown.body.position, place = cb_group_draw_place(group);
        member->goal = cb_lerp(at, place, 1 / fmax(cb_distance(at, place), 1));
        *action = CB_CRITTER_WALKING;
    } else {
        *action = CB_CRITTER_IDLE;
        member->wait_s = cb_random_between(&group->random, 0.5, 4);
    }
}

static double speed_of(const cb_group_member *member)
{
    const uint8_t action = member->shown.action;
    const double fastest = member->shown.is_flying ? FLIGHT_M_PER_S : RUN_M_PER_S;
    return member->pace * (action == CB_CRITTER_WALKING   ? WALK_M_PER_S
                           : action == CB_CRITTER_FLEEING ? fastest
                                                          : fastest / 2);
}

// True once it is at its goal.
static bool advance(cb_group_member *member, const cb_moment *moment)
{
    cb_body *body = &member->shown.body;
    const cb_vec3 way = cb_sub(member->goal, body->position);
    const double left_m = cb_length(way), stride_m = speed_of(member) * moment->tick.dt_s;
    const cb_vec3 next = left_m <= stride_m
                             ? member->goal
                             : cb_lerp(body->position, member->goal, stride_m / left_m);
    // Something may have come into a line that was clear. The bird then picks another.
    if (member->shown.is_flying && !can_fly(moment, body->position, next, BODY_M / 2)) {
        member->shown.action = CB_CRITTER_WAITING;
        return true;
    }
    const cb_vec3 heading = {way.x, member->shown.is_flying ? way.y : 0, way.z};
    if (cb_length(heading) > 1e-6) {
        body->facing = cb_normalise(heading);
    }
    body->velocity = cb_scale(cb_sub(next, body->position), 1 / moment->tick.dt_s);
    body->position = next;
    return left_m <= stride_m;
}

bool cb_group_move(cb_group *group, const cb_moment *moment)
{
    bool all_home = true;
    for (cb_group_member *member = group->members; member < group->members + group->count;
         member++) {
        cb_critter *shown = &member->shown;
        shown->body.velocity = (cb_vec3){0};
        member->wait_s -= moment->tick.dt_s;
        if (group->is_adrift && !shown->is_flying) {
            shown->action = CB_CRITTER_IDLE;
        } else if (member->wait_s <= 0 && advance(member, moment)) {
            if (shown->is_flying) {
                arrive_in_air(group, member, moment);
            } else {
                arrive_on_ground(group, member);
            }
        }
        if (!shown->is_flying && shown->body.facing.y != 0) {
            const cb_vec3 level = {shown->body.facing.x, 0, shown->body.facing.z};
            const double length = cb_length(level);
            shown->body.facing = length > 1e-6 ? cb_scale(level, 1 / length) : (cb_vec3){0, 0, 1};
        }
        all_home &= shown->action == CB_CRITTER_IDLE || shown->action == CB_CRITTER_WALKING;
    }
    return all_home;
}
