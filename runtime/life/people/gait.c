// How a person's velocity and facing follow what it wants.
#include "runtime/life/people/people.h"

#define RUNNING 3.0  // Times the walking pace.
#define HURRYING 1.2 // On a crossing.
#define RESPONSE_S 0.25
#define TURNING_S 0.15

double cb_person_speed(const cb_pedestrians *people, uint32_t i)
{
    const cb_person *person = &people->persons[i];
    return person->pace_m_s * (people->actions[i] == CB_PEDESTRIAN_FLEES ? RUNNING
                               : person->is_on_crossing                  ? HURRYING
                                                                         : 1);
}

static cb_flat limit(cb_flat v, double most)
{
    const double squared = cb_flat_dot(v, v);
    return squared > most * most ? cb_flat_along((cb_flat){0}, v, most / sqrt(squared)) : v;
}

// How far apart two can count on being as they pass.
static double room_of(const cb_pedestrians *people, uint32_t i)
{
    const cb_person *person = &people->persons[i];
    const bool has_next = person->next.street != CB_NO_STREET;
    return people->homes[i] == CB_NO_STREET
               ? INFINITY
               : 1.4 * (has_next ? person->gate_m : person->corridor.half_width_m);
}

void cb_person_accelerate(cb_pedestrians *people, uint32_t i, cb_flat wanted)
{
    cb_body *body = &people->bodies[i];
    const double share = CB_MIN(people->strides[i].left_s / RESPONSE_S, 1);
    cb_flat velocity = cb_flat_of(body->velocity);
    if (cb_person_is_simulated(people, i)) {
        const double fastest = 1.25 * cb_person_speed(people, i);
        const cb_dodge dodge =
            cb_bystanders_dodge(&people->bystanders, i, body, wanted, room_of(people, i));
        // Those who stand are walked around, and move only if they are touched.
        if (wanted.x != 0 || wanted.z != 0) {
            wanted = limit(cb_flat_along(wanted, dodge.swerve, 1), cb_person_speed(people, i));
        }
        velocity = cb_flat_along(cb_flat_lerp(velocity, wanted, share), dodge.shove, 1);
        velocity = limit(velocity, CB_MAX(fastest, cb_flat_length(cb_flat_of(body->velocity))));
    } else {
        velocity = cb_flat_lerp(velocity, wanted, share);
    }
    // Without this, a velocity that dies away would end in denormals.
    const bool rests = cb_flat_dot(velocity, velocity) < 1e-8;
    body->velocity = rests ? (cb_vec3){0, 0, 0} : (cb_vec3){velocity.x, 0, velocity.z};
}

void cb_person_face(cb_pedestrians *people, uint32_t i, cb_flat direction)
{
    cb_body *body = &people->bodies[i];
    const cb_flat facing = cb_flat_of(body->facing), right = cb_flat_right(facing);
    const double ahead = cb_flat_dot(direction, facing), aside = cb_flat_dot(direction, right);
    if (fabs(aside) <= 0.01 * ahead || ahead * ahead + aside * aside < 0.04) {
        return;
    }
    // The tangent of what is left of the turn, up to 45 degrees.
    const double tangent = ahead > fabs(aside) ? aside / ahead : aside < 0 ? -1 : 1;
    const double share = CB_MIN(people->strides[i].left_s / TURNING_S, 1);
    const cb_flat turned = cb_flat_along(facing, right, tangent * share);
    const double scale = 1 / cb_flat_length(turned);
    body->facing = (cb_vec3){turned.x * scale, 0, turned.z * scale};
}
