// Gauss-Newton on the directions of a chain's bones. Unlike reaching back and forth, it spreads the
// change over the whole chain, and is as quick when the chain is nearly taut.
#include "runtime/motion/chain/chain.h"

enum { MOST_ROUNDS = 48 };
static const double near_enough_m = 1e-6;
static const double most_turn = 0.4; // Of any bone in one round, as a tangent.

static cb_vec3 reach_of(cb_chain chain, const cb_vec3 *directions)
{
    cb_vec3 reach = {0, 0, 0};
    for (uint32_t i = 0; i < chain.bone_count; i++) {
        reach = cb_add(reach, cb_scale(directions[i], chain.bones[i].length_m));
    }
    return reach;
}

// Bows a slack chain to the side that it already bulges to, or down if it is straight: left to
// itself it would buckle another way each frame. A shallow parabola's chord falls short by its turn
// squared over 24, and it bulges on average by its turn over 12, both as shares of its length.
static void bow(cb_chain chain, cb_vec3 *directions, cb_vec3 chord, double length_m, double slack_m)
{
    cb_vec3 bulge = {0, 0, 0};
    for (uint32_t i = 1; i < chain.bone_count; i++) {
        const cb_vec3 off = cb_across(cb_sub(chain.joints[i], chain.joints[0]), chord);
        bulge = cb_add(bulge, cb_scale(off, chain.bones[i].length_m / (length_m * length_m)));
    }
    const cb_vec3 down =
        cb_unit_or(cb_across((cb_vec3){0, -1, 0}, chord), cb_any_perpendicular(chord));
    const cb_vec3 side = cb_unit_or(cb_add(bulge, cb_scale(down, 0.01)), down);
    const double had = 12 * cb_length(bulge),
                 turn = sqrt(had * had + 24 * slack_m / length_m) - had;
    double along_m = 0;
    for (uint32_t i = 0; i < chain.bone_count; i++) {
        const double bone_m = chain.bones[i].length_m;
        const double slope = turn * (0.5 - (along_m + bone_m / 2) / length_m);
        directions[i] = cb_unit_or(cb_add(directions[i], cb_scale(side, slope)), directions[i]);
        along_m += bone_m;
    }
}

// Every bone leans towards one pull, by the part of it that lies across the bone. The tip's motion
// is linear in that pull, so three equations give it.
static void lean(cb_chain chain, cb_vec3 *directions, cb_vec3 miss, double length_m)
{
    const double diagonal = length_m * (1 + 1e-9); // A straight chain is singular without the 1e-9.
    cb_vec3 x = {diagonal, 0, 0}, y = {0, diagonal, 0}, z = {0, 0, diagonal};
    for (uint32_t i = 0; i < chain.bone_count; i++) {
        const cb_vec3 d = directions[i], bone = cb_scale(d, chain.bones[i].length_m);
        x = cb_sub(x, cb_scale(bone, d.x));
        y = cb_sub(y, cb_scale(bone, d.y));
        z = cb_sub(z, cb_scale(bone, d.z));
    }
    const cb_vec3 yz = cb_cross(y, z);
    const cb_vec3 pull = cb_scale(
        (cb_vec3){cb_dot(miss, yz), cb_dot(miss, cb_cross(z, x)), cb_dot(miss, cb_cross(x, y))},
        1 / cb_dot(x, yz));
    double most = most_turn;
    for (uint32_t i = 0; i < chain.bone_count; i++) {
        const double turn = cb_length(cb_across(pull, directions[i]));
        most = CB_MAX(most, turn);
    }
    for (uint32_t i = 0; i < chain.bone_count; i++) {
        const cb_vec3 turn = cb_scale(cb_across(pull, directions[i]), most_turn / most);
        directions[i] = cb_unit_or(cb_add(directions[i], turn), directions[i]);
    }
}

void cb_chain_span(cb_chain chain)
{
    cb_vec3 *p = chain.joints, directions[CB_CHAIN_MAX_JOINTS];
    const cb_vec3 wanted = cb_sub(p[chain.bone_count], p[0]);
    const cb_vec3 chord = cb_unit_or(wanted, (cb_vec3){0, 0, 1});
    double length_m = 0;
    for (uint32_t i = 0; i < chain.bone_count; i++) {
        length_m += chain.bones[i].length_m;
    }
    const bool is_taut = length_m <= cb_length(wanted) + near_enough_m;
    for (uint32_t i = 0; i < chain.bone_count; i++) {
        directions[i] = is_taut ? chord : cb_unit_or(cb_sub(p[i + 1], p[i]), chord);
    }
    const double slack_m = cb_length(reach_of(chain, directions)) - cb_length(wanted);
    if (!is_taut && slack_m > near_enough_m) {
        bow(chain, directions, chord, length_m, slack_m);
    }
    for (int round = 0; !is_taut && round < MOST_ROUNDS; round++) {
        const cb_vec3 miss = cb_sub(wanted, reach_of(chain, directions));
        if (cb_length(miss) < near_enough_m) {
            break;
        }
        lean(chain, directions, miss, length_m);
    }
    for (uint32_t i = 0; i < chain.bone_count; i++) {
        p[i + 1] = cb_add(p[i], cb_scale(directions[i], chain.bones[i].length_m));
    }
}
