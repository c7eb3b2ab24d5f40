// The steps that need the navmesh: past blockages, and away from the ways.
#include "base/memory.h"
#include "runtime/life/people/people.h"

#define ON_MESH_M 0.3 // Above the error in a corridor's height.
#define ASIDE_M 0.02
#define SNAP_M 2
#define BURIED_M 0.3 // From the mesh, for a body to touch what its edge keeps clear of.
#define ESCAPE_M 32  // How far one who is caught in a blockage looks for a way out.
#define HOMING_M 64
#define ARRIVED_M 0.25
#define ESCAPE_M_S 3

enum { LANES = 7, MAX_CORNERS = 32 };

static double gap_from_above(cb_vec3 a, cb_vec3 b)
{
    return cb_flat_length(cb_flat_of(cb_sub(a, b)));
}

static bool cast(cb_pedestrians *people, cb_vec3 from, cb_flat to, cb_nav_hit *hit)
{
    *hit = (cb_nav_hit){.struct_size = sizeof *hit};
    return cb_nav_cast_ray(people->query, from, (cb_vec3){to.x, from.y, to.z}, hit) == CB_OK;
}

// Keeps a velocity whose stride stays on the mesh, or else turns it along the wall that it meets.
// `corridor` may be NULL.
static void slide(cb_pedestrians *people, uint32_t i, const cb_corridor *corridor)
{
    cb_body *body = &people->bodies[i];
    const double stride_s = people->strides[i].left_s;
    const cb_vec3 from = body->position;
    cb_flat velocity = cb_flat_of(body->velocity);
    body->velocity = (cb_vec3){0};
    for (int attempt = 0; attempt < 2 && (velocity.x != 0 || velocity.z != 0); attempt++) {
        cb_flat to = cb_flat_along(cb_flat_of(from), velocity, stride_s);
        to = corridor ? cb_flat_of(cb_corridor_clamp(corridor, to)) : to;
        cb_nav_hit hit;
        if (!cast(people, from, to, &hit)) {
            break;
        }
        if (!hit.blocked) {
            body->velocity = cb_scale(cb_sub(hit.point, from), 1 / stride_s);
            break;
        }
        const cb_flat normal = cb_flat_of(hit.normal);
        velocity = cb_flat_along(velocity, normal, 0.05 - cb_flat_dot(velocity, normal));
    }
}

// Takes the clear lane that is nearest its own. If there is none, it turns back.
static void find_lane(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    const cb_corridor *corridor = &person->corridor;
    const cb_vec3 at = people->bodies[i].position;
    const double progress_m = cb_corridor_progress(corridor, cb_flat_of(at));
    const double ahead_m = CB_MIN(progress_m + CB_BLOCKAGE_LOOK_M, corridor->length_m);
    const double spacing_m = 2.0 * corridor->half_width_m / LANES;
    for (int k = 0; k <= 2 * LANES; k++) {
        const int lanes_aside = k % 2 ? -(k + 1) / 2 : k / 2;
        const double lane_m = person->lane_m + lanes_aside * spacing_m;
        cb_nav_hit hit;
        if (fabs(lane_m) <= corridor->half_width_m &&
            cast(people, at, cb_corridor_point(corridor, ahead_m, lane_m), &hit) && !hit.blocked) {
            person->lane_m = (float)lane_m;
            return;
        }
    }
    cb_person_turn_back(person);
    person->think_s = 1;
}

// A blockage has come down on it. It keeps to its ways, where no wall is, and takes the end and
// the side that are nearer the mesh.
static void find_way_out(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    const cb_vec3 at = people->bodies[i].position;
    cb_vec3 out;
    if (people->errands[i].is_caught ||
        cb_nav_find_nearest(people->query, at, ESCAPE_M, &out) != CB_OK) {
        return;
    }
    const cb_flat towards = cb_flat_of(cb_sub(out, at));
    if (cb_flat_dot(towards, person->corridor.along) < -ASIDE_M) {
        cb_person_turn_back(person);
    }
    const double aside_m = cb_flat_dot(towards, cb_flat_right(person->corridor.along));
    if (fabs(aside_m) > ASIDE_M) {
        person->lane_m =
            aside_m < 0 ? -person->corridor.half_width_m : person->corridor.half_width_m;
    }
}

void cb_person_step_with_care(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    cb_body *body = &people->bodies[i];
    cb_vec3 ground;
    const cb_status status = cb_nav_find_nearest(people->query, body->position, ON_MESH_M, &ground);
    const bool is_on_mesh = status == CB_OK;
    if (!is_on_mesh) {
        find_way_out(people, i);
    } else {
        body->position = ground;
        if (person->think_s <= 0 && people->actions[i] != CB_PEDESTRIAN_WAITS) {
            person->think_s = cb_person_draw(person, 0.2, 0.4);
            find_lane(people, i);
        }
        slide(people, i, &person->corridor);
    }
    people->errands[i].is_caught = !is_on_mesh;
}

bool cb_person_plan(cb_pedestrians *people, uint32_t i, cb_vec3 goal, double longest_m)
{
    cb_errand *errand = &people->errands[i];
    const cb_vec3 at = people->bodies[i].position;
    cb_vec3 corners[MAX_CORNERS];
    cb_nav_path path = {.struct_size = sizeof path, .capacity = MAX_CORNERS, .points = corners};
    errand->has_corner =
        cb_nav_find_path(people->query, at, goal, &path) == CB_OK && path.length_m <= longest_m;
    if (errand->has_corner) {
        uint32_t next = CB_MIN(1, path.count - 1);
        while (next + 1 < path.count && gap_from_above(corners[next], at) < ARRIVED_M) {
            next++;
        }
        errand->corner = corners[next];
        errand->is_last_corner = next + 1 == path.count;
    }
    return errand->has_corner;
}

static void plan_errand(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    cb_errand *errand = &people->errands[i];
    person->think_s = cb_person_draw(person, 1, 2);
    if (people->actions[i] == CB_PEDESTRIAN_JOINS) {
        if (!cb_person_plan(people, i, people->offers[errand->offer].slot.position, HOMING_M)) {
            cb_person_leave_slot(people, i);
        }
        return;
    }
    const cb_vec3 at = people->bodies[i].position;
    cb_footway way;
    errand->has_corner = false;
    if (cb_footway_find(&people->streets, at, HOMING_M, false, &way)) {
        person->corridor = cb_footway_corridor(&people->streets, way);
        cb_corridor middle = person->corridor;
        middle.half_width_m /= 2;
        (void)cb_person_plan(people, i, cb_corridor_clamp(&middle, cb_flat_of(at)), 2 * HOMING_M);
    }
    errand->is_lost = !errand->has_corner;
    people->actions[i] = errand->is_lost ? CB_PEDESTRIAN_STANDS : CB_PEDESTRIAN_WALKS;
}

static cb_flat velocity_to(const cb_pedestrians *people, uint32_t i, cb_flat towards)
{
    const double speed = cb_person_speed(people, i), distance_m = cb_flat_length(towards);
    const double last_m = speed * people->moment.tick.dt_s;
    return cb_flat_along((cb_flat){0}, towards, speed / CB_MAX(distance_m, last_m));
}

static cb_flat follow_path(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    cb_errand *errand = &people->errands[i];
    const cb_vec3 at = people->bodies[i].position;
    const bool is_at_corner = errand->has_corner && gap_from_above(errand->corner, at) < ARRIVED_M;
    if (is_at_corner && errand->is_last_corner && people->actions[i] == CB_PEDESTRIAN_JOINS) {
        const double stay_s = people->offers[errand->offer].slot.stay_s;
        people->actions[i] = CB_PEDESTRIAN_ATTENDS;
        people->news[i] |= CB_NEWS_JOINED;
        person->busy_s = cb_person_draw(person, 0.5 * stay_s, 1.5 * stay_s);
        return (cb_flat){0};
    }

    const bool is_due = person->think_s <= 0 || (is_at_corner && !errand->is_last_corner);
    if (is_due && people->paths_left > 0) {
        people->paths_left--;
        plan_errand(people, i);
    }
    return errand->has_corner ? velocity_to(people, i, cb_flat_of(cb_sub(errand->corner, at)))
                              : (cb_flat){0};
}

// False if the person is not on the mesh, and has its velocity or is gone.
static bool find_footing(cb_pedestrians *people, uint32_t i)
{
    cb_errand *errand = &people->errands[i];
    cb_body *body = &people->bodies[i];
    const bool may_be_off =
        errand->is_landing || cb_blockages_are_near(&people->blockages, body->position);
    cb_vec3 ground;
    const cb_status status =
        cb_nav_find_nearest(people->query, body->position, may_be_off ? ESCAPE_M : SNAP_M, &ground);
    const double stride_m = ESCAPE_M_S * people->moment.tick.dt_s;
    const double distance_m = status == CB_OK ? cb_distance(ground, body->position) : INFINITY;
    // A change of state has taken its ground. Only in view is a leap better than going.
    const bool is_buried =
        !may_be_off && (status == CB_OFF_MESH ||
                        (status == CB_OK && gap_from_above(ground, body->position) > BURIED_M &&
                         !cb_person_may_be_seen(people, i)));
    if (is_buried) {
        cb_person_remove(people, i);
        return false;
    }
    if (status == CB_OK && (distance_m <= stride_m || !may_be_off)) {
        body->position = ground;
        errand->is_landing = false;
        return true;
    }
    const cb_vec3 knee = {0, 0.5, 0};
    errand->is_lost =
        status != CB_OK ||
        cb_moment_is_blocked(&people->moment, cb_add(body->position, knee), cb_add(ground, knee));
    body->velocity = errand->is_lost
                         ? (cb_vec3){0, 0, 0}
                         : cb_scale(cb_sub(ground, body->position), ESCAPE_M_S / distance_m);

    cb_person_face(people, i, cb_flat_of(body->velocity));
    return false;
}

void cb_person_stray(cb_pedestrians *people, uint32_t i)
{
    cb_person *person = &people->persons[i];
    cb_errand *errand = &people->errands[i];
    cb_body *body = &people->bodies[i];
    if (cb_person_has_slot(people, i) && person->busy_s <= 0) {
        cb_person_leave_slot(people, i);
    }
    if (!find_footing(people, i)) {
        return;
    }
    const uint8_t action = people->actions[i];
    const cb_flat at = cb_flat_of(body->position);
    cb_flat wanted = {0};
    if (action == CB_PEDESTRIAN_FLEES) {
        wanted = velocity_to(
            people, i,
            cb_flat_along(cb_flat_sub(at, errand->threat), cb_flat_of(body->facing), 0.5));
    } else if (action != CB_PEDESTRIAN_ATTENDS) {
        wanted = follow_path(people, i);
    }
    cb_person_accelerate(people, i, wanted);
    slide(people, i, NULL);
    const cb_vec3 gaze = action == CB_PEDESTRIAN_ATTENDS ? people->offers[errand->offer].slot.facing
                                                         : body->velocity;
    cb_person_face(people, i, cb_flat_of(gaze));
    cb_footway way;
    if (people->actions[i] == CB_PEDESTRIAN_WALKS && errand->has_corner &&
        cb_corridor_distance(&person->corridor, body->position) < 0.1 &&
        cb_footway_find(&people->streets, body->position, 0.1, false, &way)) {
        cb_person_settle(people, i, way);
    }
}
