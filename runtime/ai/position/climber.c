#include "runtime/ai/position/climber.h"

enum { MAX_NEIGHBOURS = 48 };

#define STOREY_M 2.0 // Reservations this far apart in height do not meet.
#define WANDER_M 1.0 // How far a point may go before its neighbours are found again.
#define MARGIN_M 0.1 // A push goes this far past the edge, or two would take for ever to agree.
#define NUDGE_M 0.03

typedef struct neighbours {
    cb_vec3 around;
    uint32_t count;
    cb_reservation items[MAX_NEIGHBOURS];
} neighbours;

typedef struct pressure {
    cb_vec3 push;
    double overlap_m;
} pressure;

static void find_neighbours(const cb_climber *climber, cb_vec3 point, neighbours *near)
{
    const cb_frame *frame = climber->terrain->frame;
    const uint32_t found = cb_reservations_find(
        climber->reservations, cb_frame_to_world(frame, point),
        climber->radius_m + WANDER_M + STOREY_M / 2, near->items, MAX_NEIGHBOURS);
    near->around = point;
    near->count = 0;
    for (uint32_t i = 0; i < found; i++) {
        cb_reservation other = near->items[i];
        if (other.owner != climber->self && other.owner != climber->target) {
            other.at = cb_frame_to_local(frame, other.at);
            near->items[near->count++] = other;
        }
    }
}

static void press(const cb_climber *climber, cb_vec3 point, cb_vec3 centre, double radius_m,
                  pressure *sum)
{
    const cb_vec3 out = cb_level_offset(centre, point);
    const double apart_m = radius_m + climber->radius_m;
    if (cb_dot(out, out) < apart_m * apart_m) {
        const double gap_m = cb_length(out), depth_m = apart_m - gap_m;
        const cb_vec3 way = gap_m > 1e-6 ? cb_scale(out, 1 / gap_m) : climber->bias;
        sum->push = cb_add(sum->push, cb_scale(way, depth_m + MARGIN_M));
        sum->overlap_m += depth_m;
    }
}

static pressure pressure_at(const cb_climber *climber, const neighbours *near, cb_vec3 point)
{
    pressure sum = {0};
    press(climber, point, climber->terrain->target, climber->target_radius_m, &sum);
    for (uint32_t i = 0; i < near->count; i++) {
        if (fabs(near->items[i].at.y - point.y) < STOREY_M) {
            press(climber, point, near->items[i].at, near->items[i].radius_m, &sum);
        }
    }
    return sum;
}

double cb_climber_overlap_m(const cb_climber *climber, cb_vec3 point)
{
    neighbours near;
    find_neighbours(climber, point, &near);
    return pressure_at(climber, &near, point).overlap_m;
}

cb_climb cb_climber_climb(const cb_climber *climber, cb_vec3 start)
{
    const cb_terrain *terrain = climber->terrain;
    cb_climb best = {.start = start, .end = start, .overlap_m = INFINITY};
    neighbours near;
    cb_vec3 point = start;
    while (terrain->settle(terrain, &point)) {
        if (best.steps == 0 || cb_distance(point, near.around) > WANDER_M) {
            find_neighbours(climber, point, &near);
        }
        const pressure felt = pressure_at(climber, &near, point);
        if (felt.overlap_m < best.overlap_m) {
            best.end = point;
            best.overlap_m = felt.overlap_m;
        }
        if (felt.overlap_m == 0 || best.steps == climber->max_steps) {
            break;
        }
        point = cb_add(cb_add(point, felt.push), cb_scale(climber->bias, NUDGE_M));
        best.steps++;
    }
    return best;
}
