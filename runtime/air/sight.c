// A quick look along a segment, for searches that take hundreds. It steps from one open cube to the
// next, and so misses a closed voxel that the segment only grazes.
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

// Keeps the order of negative numbers, and makes cubes begin at multiples of their sides.
#define BIAS 0x40000000

static bool enter_cell(walk *w, cb_cell_key key)
{
    const cb_air_cell *cell = cb_air_cell_at(w->air, key);
    w->key = key;
    w->tree = cell ? cell->tree : NULL;
    return cell || (w->sieve.water != CB_SIEVE_SUBMERGED && !cb_air_is_absent(w->air, key));
}

// The side of an open cube that holds the voxel, or zero if that is closed or absent.
static inline int32_t open_side(walk *w, const int32_t voxel[3])
{
    const cb_cell_key key = {(voxel[0] >> 6) - (BIAS >> 6), (voxel[1] >> 6) - (BIAS >> 6),
                             (voxel[2] >> 6) - (BIAS >> 6)};
    if ((key.x != w->key.x || key.y != w->key.y || key.z != w->key.z) && !enter_cell(w, key)) {
        return 0;
    }
    if (!w->tree) {
        return CB_CELL_VOXELS;
    }
    const uint32_t x = voxel[0] & 63, y = voxel[1] & 63, z = voxel[2] & 63;
    const cb_octree_cube cube = cb_octree_find(w->tree, w->sieve, x, y, z);
    if (!cube.closed) {
        return cube.side;
    }
    if (!(cube.closed & CB_BRICK_OCTANT * cb_brick_bit(x & 2, y & 2, z & 2))) {
        return 2;
    }
    return !(cube.closed & cb_brick_bit(x, y, z));
}

static bool step_along(walk *w, const double start[3], const double motion[3])
{
    double inverse[3];
    int32_t voxel[3], forward[3]; // All bits or none.
    for (int i = 0; i < 3; i++) {
        inverse[i] = 1 / (fabs(motion[i]) < 1e-30 ? 1e-30 : motion[i]);
        forward[i] = inverse[i] > 0 ? -1 : 0;
        voxel[i] = (int32_t)start[i];
    }
    for (int32_t side = open_side(w, voxel); side; side = open_side(w, voxel)) {
        int32_t planes[3];
        double times[3];
        for (int i = 0; i < 3; i++) {
            planes[i] = (voxel[i] & -side) + (side & forward[i]);
            times[i] = (planes[i] - start[i]) * inverse[i];
        }
        const double sooner = CB_MIN(times[1], times[2]), t = CB_MIN(times[0], sooner);
        if (t >= 1) {
            return true;
        }
        for (int i = 0; i < 3; i++) {
            // No rounding may take it a step back, or it could go to and fro for ever. Flipping
            // the bits turns the order round, which spares branches that nothing could predict.
            const int32_t flip = ~forward[i], was = voxel[i] ^ flip;
            const int32_t now = (int32_t)(start[i] + motion[i] * t) ^ flip;
            const int32_t beyond = ((planes[i] + flip) ^ flip), crossed = -(times[i] <= t);
            const int32_t least = (beyond & crossed) | (was & ~crossed);
            voxel[i] = CB_MAX(now, least) ^ flip;
        }
    }
    return false;
}

bool cb_air_is_clear(const cb_air *air, cb_sieve sieve, cb_vec3 from, cb_vec3 to)
{
    cb_air_hit hit = {.struct_size = sizeof hit};
    return cb_air_sweep(air, sieve, from, to, 0, &hit) == CB_OK && !hit.blocked;
}

bool cb_air_looks_clear(const cb_air *air, cb_sieve sieve, cb_vec3 from, cb_vec3 to)
{
    const double scale = 1 / air->voxel_m;
    const cb_vec3 at = cb_scale(from, scale), motion = cb_scale(cb_sub(to, from), scale);
    if (cb_dot(at, at) > FARTHEST * FARTHEST || cb_dot(motion, motion) > LONGEST * LONGEST) {
        return cb_air_is_clear(air, sieve, from, to);
    }
    walk w = {air, sieve, {INT32_MAX, 0, 0}, NULL};
    return step_along(&w, (double[]){at.x + BIAS, at.y + BIAS, at.z + BIAS},
                      (double[]){motion.x, motion.y, motion.z});
}
