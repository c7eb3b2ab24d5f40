#include "runtime/motion/chain/drape.h"

#include "base/status.h"

enum { TURNS = 6, HALVINGS = 4 };

typedef struct search {
    const cb_moment *moment;
    const cb_blanket_def *def;
    cb_vec3 centre, normal;
    cb_quat rotation;
    cb_drape *best;
} search;

// Casts until the ray leaves the blanket's reach. What it sticks to becomes the best so far.
static cb_status try_ray(const search *s, cb_vec3 from, cb_vec3 direction, bool *stuck)
{
    const cb_vec3 inward = cb_sub(s->centre, from);
    const double reach_m = s->def->reach_m, nearest_m = cb_dot(inward, direction);
    const double inside = reach_m * reach_m - cb_dot(inward, inward) + nearest_m * nearest_m;
    *stuck = false;
    if (inside <= 0 || nearest_m + sqrt(inside) <= 0) {
        return CB_OK;
    }
    cb_collision_hit hit;
    const cb_vec3 to = cb_add(from, cb_scale(direction, nearest_m + sqrt(inside)));
    CB_TRY(cb_moment_cast(s->moment, from, to, 0, &hit));
    *stuck = hit.blocked && cb_distance(hit.position, s->centre) <= reach_m;
    if (*stuck) {
        const cb_vec3 normal =
            cb_is_finite(hit.normal) ? cb_unit_or(hit.normal, s->normal) : s->normal;
        const cb_quat rotation = cb_quat_compose(cb_quat_between(s->normal, normal), s->rotation);
        cb_identify_function *identify = s->moment->tick.cast ? s->def->identify : NULL;
        *s->best = (cb_drape){cb_pose_at(hit.position, rotation), true,
                              identify ? identify(s->moment->tick.user, &hit) : 0};
    }
    return CB_OK;
}

// Turns a ray about `hinge`, from a direction that misses towards the centre, until it first
// touches something. Halving the last turn keeps neighbouring joints from landing in one spot.
static cb_status turn_inwards(const search *s, cb_vec3 hinge, cb_vec3 missed)
{
    const cb_vec3 last = cb_unit_or(cb_sub(s->centre, hinge), missed);
    const cb_quat whole = cb_quat_between(missed, last);
    double low = 0, high = 1;
    for (int halvings = 0; halvings < HALVINGS && low < 1 - 1e-9;) {
        halvings += s->best->stuck;
        const double share = s->best->stuck ? (low + high) / 2 : low + 1.0 / TURNS;
        const cb_quat turn = cb_quat_blend(cb_quat_identity(), whole, share);
        bool stuck;
        CB_TRY(try_ray(s, hinge, cb_quat_turn(turn, missed), &stuck));
        *(stuck ? &high : &low) = share;
    }
    return CB_OK;
}

cb_status cb_drape_joint(const cb_moment *moment, const cb_blanket_def *def, const cb_pose *blanket,
                         uint32_t index, cb_drape *drape)
{
    const cb_quat rotation = cb_pose_rotation(blanket);
    const cb_vec3 normal = cb_quat_turn(rotation, (cb_vec3){0, 0, 1});
    const search s = {moment, def, blanket->position, normal, rotation, drape};
    const uint32_t row = index / CB_BLANKET_SIDE, column = index % CB_BLANKET_SIDE;
    const double last = CB_BLANKET_SIDE - 1;
    const cb_vec3 in_lattice = {column / last - 0.5, row / last - 0.5, 0};
    const cb_vec3 flat =
        cb_add(s.centre, cb_quat_turn(rotation, cb_scale(in_lattice, def->size_m)));
    const cb_vec3 eye = cb_add(s.centre, cb_scale(normal, def->height_m));
    const cb_vec3 through = cb_unit_or(cb_sub(flat, eye), normal);
    *drape = (cb_drape){.pose = cb_pose_at(flat, rotation)};
    bool stuck;
    CB_TRY(try_ray(&s, eye, through, &stuck));

    // Bent at the lattice, a ray comes at a thing from the side, and the blanket wraps round it.
    if (!drape->stuck) {
        CB_TRY(turn_inwards(&s, flat, through));
    }

    // That misses a thing which stands in front of the lattice.
    return drape->stuck ? CB_OK : turn_inwards(&s, eye, through);
}
