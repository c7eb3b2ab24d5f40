// A quick look along a segment, for searches that take hundreds. It steps from one cube of the tree
// to the next, and so may miss a closed voxel that the segment only grazes. Asked for certainty, it
// notes where that could happen, and leaves those few segments to the exact sweep.
#include "base/bits.h"
#include "runtime/air/query.h"

// In voxels. The exact sweep serves beyond these: it has no limit, and skips the empty sky.
#define FARTHEST 1e8
#define LONGEST 4096

typedef struct walk {
    const cb_air *air;
    cb_sieve sieve;
    cb_cell_key key;
    const cb_octree *tree; // Of the cell with that key, or NULL for open air.
} walk;

// In voxels: more than the sweep's skin and this file's rounding together.
#define MARGIN (4 * CB_AIR_SKIN)

// Keeps the order of negative numbers, and makes cubes begin at multiples of their sides.
#define BIAS 0x40000000

static bool enter_cell(walk *w, cb_cell_key key)
{
    const cb_air_cell *cell = cb_air_cell_at(w->air, key);
    w->key = key;
    w->tree = cell ? cell->tree : NULL;
    return cell || (w->sieve.water != CB_SIEVE_SUBMERGED && !cb_air_is_absent(w->air, key));
}

// The cube that holds the voxel. All of an absent cell is closed.
static inline cb_octree_cube cube_at(walk *w, const int32_t voxel[3])
{
    const cb_cell_key key = {(voxel[0] >> 6) - (BIAS >> 6), (voxel[1] >> 6) - (BIAS >> 6),
                             (voxel[2] >> 6) - (BIAS >> 6)};
    if (((key.x ^ w->key.x) | (key.y ^ w->key.y) | (key.z ^ w->key.z)) && !enter_cell(w, key)) {
        return (cb_octree_cube){.side = CB_CELL_VOXELS, .closed = UINT64_MAX};
    }
    return w->tree ? cb_octree_find(w->tree, w->sieve, voxel[0] & 63, voxel[1] & 63, voxel[2] & 63)
                   : (cb_octree_cube){.side = CB_CELL_VOXELS};
}

typedef struct line {
    double start[3], motion[3], inverse[3];
    int32_t forward[3]; // All bits or none.
    bool wary;          // Whatever it grazes counts as met.
} line;

// A brick's voxels whose coordinate along each axis is below 0 to 4.
static const uint64_t below[3][5] = {
    {0, 0x1111111111111111U, 0x3333333333333333U, 0x7777777777777777U, UINT64_MAX},
    {0, 0xFFFFU, 0xFFFFFFFFU, 0xFFFFFFFFFFFFU, UINT64_MAX},
    {0, 0x000F000F000F000FU, 0x00FF00FF00FF00FFU, 0x0FFF0FFF0FFF0FFFU, UINT64_MAX}};

// Whether the line meets any of a brick's `closed` voxels, between `first` and `last`.
static bool meets_voxels(const line *l, uint64_t closed, const int32_t first[3],
                         const int32_t last[3])
{
    const int32_t wider = l->wary;
    for (int i = 0; i < 3; i++) {
        const int32_t a = first[i] & 3, b = last[i] & 3;
        const int32_t low = CB_MIN(a, b) - wider, high = CB_MAX(a, b) + wider;
        closed &= below[i][CB_MIN(high, 3) + 1] & ~below[i][CB_MAX(low, 0)];
    }
    const double reach = l->wary ? 0.5 + MARGIN : 0.5;
    for (; closed; closed &= closed - 1) {
        const int32_t bit = (int32_t)cb_lowest_bit(closed);
        const int32_t at[3] = {bit & 3, bit >> 4, bit >> 2 & 3};
        double from = 0, to = 1;
        for (int i = 0; i < 3; i++) {
            const double middle = ((first[i] & -4) + at[i] + 0.5 - l->start[i]) * l->inverse[i];
            const double half = reach * fabs(l->inverse[i]);
            from = CB_MAX(from, middle - half);
            to = CB_MIN(to, middle + half);
        }
        if (from <= to) {
            return true;
        }
    }
    return false;
}

// Whether the point at `t` is close to a side of a brick, other than across the axis `crossed`.
// A line comes near a cube that it does not enter only if that holds at an end or at a crossing.
static bool is_near_a_side(const line *l, double t, int crossed)
{
    bool close = false;
    for (int i = 0; i < 3; i++) {
        // At a shallow angle, the line is near the crossed side for a long way.
        const double drift = crossed < 0 ? 0 : fabs(l->motion[i] * l->inverse[crossed]);
        const double at = l->start[i] + l->motion[i] * t;
        const double off_middle = fabs(at - ((int32_t)at & -4) - 2);
        close |= (i != crossed) & (off_middle > 2 - MARGIN * (1 + drift));
    }
    return close;
}

// The share of the line before the cube that stops it, or INFINITY.
static double step_along(const cb_air *air, cb_sieve sieve, const line *l)
{
    walk w = {air, sieve, {INT32_MAX, 0, 0}, NULL};
    int32_t voxel[3] = {(int32_t)l->start[0], (int32_t)l->start[1], (int32_t)l->start[2]};
    for (double entered = 0;;) {
        const cb_octree_cube cube = cube_at(&w, voxel);
        if (cube.closed == UINT64_MAX) {
            return entered;
        }
        const int32_t side = cube.side;
        int32_t planes[3], first[3], last[3];
        double times[3];
        for (int i = 0; i < 3; i++) {
            planes[i] = (voxel[i] & -side) + (side & l->forward[i]);
            times[i] = (planes[i] - l->start[i]) * l->inverse[i];
        }
        const double sooner = CB_MIN(times[1], times[2]), t = CB_MIN(times[0], sooner);
        const double until = CB_MIN(t, 1);
        for (int i = 0; i < 3; i++) {
            // No rounding may take it a step back, or it could go to and fro for ever. Flipping
            // the bits turns the order round, which spares branches that nothing could predict.
            const int32_t flip = ~l->forward[i], was = voxel[i] ^ flip;
            const int32_t now = (int32_t)(l->start[i] + l->motion[i] * until) ^ flip;
            const int32_t beyond = ((planes[i] + flip) ^ flip), crossed = -(times[i] <= until);
            const int32_t least = (beyond & crossed) | (was & ~crossed), next = CB_MAX(now, least);
            first[i] = voxel[i];
            last[i] = CB_MIN(next, beyond - 1) ^ flip;
            voxel[i] = next ^ flip;
        }
        if (cube.closed && meets_voxels(l, cube.closed, first, last)) {
            return entered;
        }
        if (t >= 1) {
            return INFINITY;
        }
        if (l->wary && is_near_a_side(l, t, (times[0] > t) + ((times[0] > t) & (times[1] > t)))) {
            return t;
        }
        entered = t;
    }
}

// False if the segment is too long or too far away.
static bool make_line(const cb_air *air, cb_vec3 from, cb_vec3 to, line *l)
{
    const double scale = 1 / air->voxel_m;
    const cb_vec3 at = cb_scale(from, scale), motion = cb_scale(cb_sub(to, from), scale);
    *l = (line){.start = {at.x + BIAS, at.y + BIAS, at.z + BIAS},
                .motion = {motion.x, motion.y, motion.z}};
    for (int i = 0; i < 3; i++) {
        l->inverse[i] = 1 / (fabs(l->motion[i]) < 1e-30 ? 1e-30 : l->motion[i]);
        l->forward[i] = l->inverse[i] > 0 ? -1 : 0;
    }
    return cb_dot(at, at) <= FARTHEST * FARTHEST && cb_dot(motion, motion) <= LONGEST * LONGEST;
}

static double sweep_along(const cb_air *air, cb_sieve sieve, cb_vec3 from, cb_vec3 to)
{
    cb_air_hit hit = {.struct_size = sizeof hit};
    if (cb_air_sweep(air, sieve, from, to, 0, &hit) != CB_OK) {
        return 0;
    }
    return hit.blocked ? hit.fraction : INFINITY;
}

double cb_air_look_along(const cb_air *air, cb_sieve sieve, cb_vec3 from, cb_vec3 to)
{
    line l;
    return make_line(air, from, to, &l) ? step_along(air, sieve, &l)
                                        : sweep_along(air, sieve, from, to);
}

bool cb_air_is_clear(const cb_air *air, cb_sieve sieve, cb_vec3 from, cb_vec3 to)
{
    line l;
    if (make_line(air, from, to, &l) && !is_near_a_side(&l, 0, -1) && !is_near_a_side(&l, 1, -1)) {
        l.wary = true;
        if (step_along(air, sieve, &l) > 1) {
            return true;
        }
    }
    return sweep_along(air, sieve, from, to) > 1;
}
