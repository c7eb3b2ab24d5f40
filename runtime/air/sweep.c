// A cast narrows the span of its segment at each cut of the grid and of a tree, nearer half first.
// Every cube is grown by the radius and the skin, so the halves overlap and nothing slips between.
#include "runtime/air/query.h"

// In voxels: a blocked cast stops this much early, so that the next one can start where it ended.
#define BACK_OFF 1e-4

// Stands for no motion along an axis, so that dividing by it gives a large number and no NaN.
#define LEAST_MOTION 1e-30

enum { X, Y, Z };
enum { MAX_APPROACHES = 64 };

typedef struct span {
    double from, to; // Fractions of the segment.
} span;

typedef struct cube {
    int32_t low[3], side;
} cube;

typedef struct sweep {
    const cb_air *air;
    const cb_octree *tree; // Of the cell that it is in.
    cb_sieve sieve;
    double start[3], motion[3], inverse[3]; // In voxels.
    double lead[3];                         // `reach`, signed like the motion.
    int backward[3];
    double reach;
    bool round; // It has a radius.
    int32_t first_cell[3], last_cell[3];
    double hit, absent; // When it meets a closed cube and an absent cell, or INFINITY.
    cube met;
} sweep;

// When the front of what moves reaches a plane, and when its back leaves it.
static inline double arrival(const sweep *s, int axis, double plane)
{
    return (plane - s->lead[axis] - s->start[axis]) * s->inverse[axis];
}

static inline double departure(const sweep *s, int axis, double plane)
{
    return (plane + s->lead[axis] - s->start[axis]) * s->inverse[axis];
}

static span within_slab(const sweep *s, int axis, double low, double high, span in)
{
    const double from = arrival(s, axis, s->backward[axis] ? high : low);
    const double to = departure(s, axis, s->backward[axis] ? low : high);
    return (span){CB_MAX(in.from, from), CB_MIN(in.to, to)};
}

static cb_vec3 offset_from(const sweep *s, cube c, double t)
{
    double offset[3];
    for (int axis = 0; axis < 3; axis++) {
        const double at = s->start[axis] + s->motion[axis] * t;
        offset[axis] = at - CB_CLAMP(at, c.low[axis], c.low[axis] + c.side);
    }
    return (cb_vec3){offset[X], offset[Y], offset[Z]};
}

// When it first touches the cube, or INFINITY. The distance to a cube is convex along a line, so
// Newton's steps come up to the contact and never pass it.
static double contact(const sweep *s, cube c, span in)
{
    const cb_vec3 motion = {s->motion[X], s->motion[Y], s->motion[Z]};
    double t = in.from;
    for (int i = 0; s->round && i < MAX_APPROACHES; i++) {
        const cb_vec3 offset = offset_from(s, c, t);
        const double distance = cb_length(offset);
        if (distance <= s->reach + CB_AIR_SKIN / 16) {
            break;
        }
        const double closing = -cb_dot(offset, motion) / distance;
        t = closing > 0 ? t + (distance - s->reach) / closing : INFINITY;
        if (t > in.to) {
            return INFINITY;
        }
    }
    return t;
}

static void meet(sweep *s, cube c, span in)
{
    const double t = contact(s, c, in);
    if (t < s->hit) {
        s->hit = t;
        s->met = c;
    }
}

static inline bool is_worth_a_look(const sweep *s, span in)
{
    return in.from <= in.to && in.from < s->hit;
}

static inline span half_of(const sweep *s, int axis, double middle, int farther, span in)
{
    if (farther) {
        const double from = arrival(s, axis, middle);
        return (span){CB_MAX(in.from, from), in.to};
    }
    const double to = departure(s, axis, middle);
    return (span){in.from, CB_MIN(in.to, to)};
}

static void enter(sweep *s, cb_octree_ref ref, uint64_t closed, cube c, span in);

// Below a brick, `closed` has the voxels of the cube that lies at the brick's lowest corner.
// NOLINTNEXTLINE(misc-no-recursion): six levels at most.
static inline void enter_child(sweep *s, cb_octree_ref ref, uint64_t closed, cube c, int child,
                               span in)
{
    const int32_t half = c.side / 2;
    const int32_t x = (child & 1) * half;
    const int32_t y = (child >> 2) * half;
    const int32_t z = (child >> 1 & 1) * half;
    const cube part = {{c.low[X] + x, c.low[Y] + y, c.low[Z] + z}, half};
    uint64_t all = UINT64_MAX;
    if (half >= CB_BRICK_SIDE) {
        ref = s->tree->nodes[ref][child];
        closed = ref & CB_OCTREE_LEAF ? cb_octree_sift(s->tree, ref, s->sieve) : 1;
    } else {
        all = half == 2 ? CB_BRICK_OCTANT : 1;
        closed = closed >> (x + z * 4 + y * 16) & all;
    }
    if (closed == all) {
        meet(s, part, in);
    } else if (closed != 0) {
        enter(s, ref, closed, part, in);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): six levels at most.
static void enter(sweep *s, cb_octree_ref ref, uint64_t closed, cube c, span in)
{
    const int32_t half = c.side / 2;
    const int mirror = s->backward[X] | s->backward[Z] << 1 | s->backward[Y] << 2;
    for (int y = 0; y < 2; y++) {
        const span layer = half_of(s, Y, c.low[Y] + half, y, in);
        for (int z = 0; z < 2 && is_worth_a_look(s, layer); z++) {
            const span row = half_of(s, Z, c.low[Z] + half, z, layer);
            for (int x = 0; x < 2 && is_worth_a_look(s, row); x++) {
                const span part = half_of(s, X, c.low[X] + half, x, row);
                if (is_worth_a_look(s, part)) {
                    enter_child(s, ref, closed, c, (x | z << 1 | y << 2) ^ mirror, part);
                }
            }
        }
    }
}

static void enter_cell(sweep *s, cb_cell_key key, span in)
{
    const cube c = {{key.x * CB_CELL_VOXELS, key.y * CB_CELL_VOXELS, key.z * CB_CELL_VOXELS},
                    CB_CELL_VOXELS};
    const cb_air_cell *cell = cb_air_cell_at(s->air, key);
    if (cell && !(cell->tree->root & CB_OCTREE_LEAF)) {
        s->tree = cell->tree;
        enter(s, cell->tree->root, 0, c, in);
    } else if (!cell && cb_air_is_absent(s->air, key)) {
        const double t = contact(s, c, in);
        s->absent = CB_MIN(s->absent, t);
    } else if (cell ? cb_octree_sift(cell->tree, cell->tree->root, s->sieve) != 0
                    : s->sieve.water == CB_SIEVE_SUBMERGED) {
        meet(s, c, in);
    }
}

static int32_t cell_along(const sweep *s, int axis, double t, double lead)
{
    const double cell = floor((s->start[axis] + s->motion[axis] * t + lead) / CB_CELL_VOXELS);
    return (int32_t)CB_CLAMP(cell, s->first_cell[axis], s->last_cell[axis]);
}

// NOLINTNEXTLINE(misc-no-recursion): once for each axis.
static void cross_cells(sweep *s, int axis, int32_t at[3], span in)
{
    const int32_t step = s->backward[axis] ? -1 : 1;
    const double lead = s->lead[axis] + step * CB_AIR_SKIN;
    const int32_t end = cell_along(s, axis, in.to, lead) + step;
    for (at[axis] = cell_along(s, axis, in.from, -lead); at[axis] != end; at[axis] += step) {
        const double low = (double)at[axis] * CB_CELL_VOXELS;
        const span part = within_slab(s, axis, low, low + CB_CELL_VOXELS, in);
        if (part.from >= s->hit || part.from > s->absent) {
            return;
        }
        if (part.from <= part.to && axis < Z) {
            cross_cells(s, axis + 1, at, part);
        } else if (part.from <= part.to) {
            enter_cell(s, (cb_cell_key){at[X], at[Y], at[Z]}, part);
        }
    }
}

// The cells beyond the air's extent are all alike, so one ring of them stands for the rest.
static void run(sweep *s)
{
    const cb_air *air = s->air;
    const int32_t low[3] = {air->low.x, air->low.y, air->low.z};
    const int32_t high[3] = {air->high.x, air->high.y, air->high.z};
    span in = {0, air->low.x <= air->high.x ? 1 : -1};
    for (int axis = 0; axis < 3; axis++) {
        s->first_cell[axis] = low[axis] - 1;
        s->last_cell[axis] = high[axis] + 1;
        in = within_slab(s, axis, (low[axis] - 1.0) * CB_CELL_VOXELS,
                         (high[axis] + 2.0) * CB_CELL_VOXELS, in);
    }
    if (s->sieve.water == CB_SIEVE_SUBMERGED && (in.from > 0 || in.to < 0)) {
        s->hit = 0;
    } else if (in.from <= in.to) {
        int32_t at[3] = {0};
        cross_cells(s, X, at, in);
    }
}

static cb_vec3 normal_of(const sweep *s)
{
    if (s->round) {
        const cb_vec3 offset = offset_from(s, s->met, s->hit);
        const double length = cb_length(offset);
        return length > 0 ? cb_scale(offset, 1 / length) : offset;
    }
    int face = X;
    double latest = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double t = arrival(s, axis, s->met.low[axis] + s->backward[axis] * s->met.side);
        face = t > latest ? axis : face;
        latest = CB_MAX(latest, t);
    }
    const double sign = s->backward[face] ? 1 : -1;
    return (cb_vec3){face == X ? sign : 0, face == Y ? sign : 0, face == Z ? sign : 0};
}

cb_status cb_air_sweep(const cb_air *air, cb_sieve sieve, cb_vec3 from, cb_vec3 to, double radius_m,
                       cb_air_hit *hit)
{
    const double scale = 1 / air->voxel_m;
    const cb_vec3 motion = cb_scale(cb_sub(to, from), scale);
    sweep s = {.air = air,
               .sieve = sieve,
               .start = {from.x * scale, from.y * scale, from.z * scale},
               .motion = {motion.x, motion.y, motion.z},
               .reach = radius_m * scale + CB_AIR_SKIN,
               .round = radius_m > 0,
               .hit = INFINITY,
               .absent = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        s.motion[axis] = fabs(s.motion[axis]) < LEAST_MOTION ? LEAST_MOTION : s.motion[axis];
        s.inverse[axis] = 1 / s.motion[axis];
        s.backward[axis] = s.motion[axis] < 0;
        s.lead[axis] = s.backward[axis] ? -s.reach : s.reach;
    }
    run(&s);
    if (s.absent < s.hit) {
        return CB_NOT_LOADED;
    }
    *hit = (cb_air_hit){.struct_size = sizeof *hit, .point = to, .fraction = 1};
    if (s.hit <= 1) {
        hit->blocked = true;
        hit->fraction = s.hit > 0 ? fmax(0, s.hit - BACK_OFF / cb_length(motion)) : 0;
        hit->point = cb_lerp(from, to, hit->fraction);
        hit->normal = s.hit > 0 ? normal_of(&s) : (cb_vec3){0};
    }
    return CB_OK;
}
