// The leaves of a tree that a moving box passes through, roughly from the nearest. It works in
// floats, and errs only towards giving a leaf too many, so no answer depends on its rounding.
#ifndef CB_RUNTIME_COLLISION_DESCENT_H
#define CB_RUNTIME_COLLISION_DESCENT_H

#include "runtime/collision/format.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define CB_DESCENT_SSE2
#endif

// In the tree's coordinates. Its centre is at start + t * velocity after t metres of the cast.
typedef struct cb_moving_box {
    double start[3], velocity[3], reach[3];
} cb_moving_box;

typedef struct cb_descent_step {
    uint32_t child;
    float time;
} cb_descent_step;

// Times count from when the box enters the grid, which keeps them precise however far it came.
typedef struct cb_descent {
    const cb_bvh_node *nodes;
    double entry_m;
    float leading[3], trailing[3], slowness[3]; // The box's sides at entry, and metres for a step.
    int backward[3];
    int count;
    cb_descent_step stack[(CB_BVH_WIDTH - 1) * CB_BVH_MAX_DEPTH + 1];
} cb_descent;

// Returns false if the box does not reach the tree within `limit_m`.
static inline bool cb_descent_begin(cb_descent *self, const cb_bvh *tree, const cb_moving_box *box,
                                    double limit_m)
{
    double start[3], velocity[3], ahead[3], enter = 0, leave = limit_m;
    for (int axis = 0; axis < 3; axis++) {
        const double steps = tree->steps_per_unit[axis], middle = CB_BVH_STEPS / 2.0;
        const double reach = box->reach[axis] * steps * (1 + 1e-5) + 0.25;
        start[axis] = (box->start[axis] - tree->low[axis]) * steps;
        velocity[axis] = box->velocity[axis] * steps;
        const double slowness = 1 / (fabs(velocity[axis]) > 1e-20 ? velocity[axis] : 1e-20);
        const double centre = (middle - start[axis]) * slowness;
        const double spread = (middle + reach) * fabs(slowness);
        enter = CB_MAX(enter, centre - spread);
        leave = CB_MIN(leave, centre + spread);
        ahead[axis] = copysign(reach, slowness);
        self->backward[axis] = slowness < 0;
        self->slowness[axis] = (float)slowness;
    }
    if (!(enter <= leave)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        const double at = start[axis] + enter * velocity[axis];
        self->leading[axis] = (float)(at + ahead[axis]);
        self->trailing[axis] = (float)(at - ahead[axis]);
    }
    self->nodes = cb_bvh_nodes(tree);
    self->entry_m = enter;
    self->stack[0] = (cb_descent_step){0, 0};
    self->count = 1;
    return true;
}

#ifdef CB_DESCENT_SSE2
static inline __m128 cb_descent_times(const uint16_t sides[CB_BVH_WIDTH], float from,
                                      float slowness)
{
    const __m128i steps =
        _mm_unpacklo_epi16(_mm_loadl_epi64((const __m128i *)sides), _mm_setzero_si128());
    return _mm_mul_ps(_mm_sub_ps(_mm_cvtepi32_ps(steps), _mm_set1_ps(from)), _mm_set1_ps(slowness));
}

// Gives when the box enters each child, and returns a bit for each that it does enter.
static inline unsigned cb_descent_test(const cb_descent *self, const cb_bvh_node *node, float limit,
                                       float times[CB_BVH_WIDTH])
{
    __m128 enter = _mm_setzero_ps(), leave = _mm_set1_ps(limit);
    for (int axis = 0; axis < 3; axis++) {
        const int back = self->backward[axis];
        enter = _mm_max_ps(enter, cb_descent_times(node->sides[back][axis], self->leading[axis],
                                                   self->slowness[axis]));
        leave = _mm_min_ps(leave, cb_descent_times(node->sides[!back][axis], self->trailing[axis],
                                                   self->slowness[axis]));
    }
    _mm_storeu_ps(times, enter);
    const __m128i absent =
        _mm_cmpeq_epi32(_mm_loadu_si128((const __m128i *)node->children), _mm_setzero_si128());
    return (unsigned)_mm_movemask_ps(
        _mm_andnot_ps(_mm_castsi128_ps(absent), _mm_cmple_ps(enter, leave)));
}
#else
static inline unsigned cb_descent_test(const cb_descent *self, const cb_bvh_node *node, float limit,
                                       float times[CB_BVH_WIDTH])
{
    unsigned entered = 0;
    for (int i = 0; i < CB_BVH_WIDTH; i++) {
        float enter = 0, leave = limit;
        for (int axis = 0; axis < 3; axis++) {
            const int back = self->backward[axis];
            const float front = (float)node->sides[back][axis][i] - self->leading[axis];
            const float rear = (float)node->sides[!back][axis][i] - self->trailing[axis];
            enter = CB_MAX(enter, front * self->slowness[axis]);
            leave = CB_MIN(leave, rear * self->slowness[axis]);
        }
        times[i] = enter;
        entered |= (unsigned)(node->children[i] != 0 && enter <= leave) << i;
    }
    return entered;
}
#endif

static inline int cb_descent_lowest(unsigned bits)
{
    return (int)(0x12131210U >> 2 * bits & 3);
}

// Returns the next leaf that the box enters within `limit_m`, or zero.
static inline uint32_t cb_descent_next(cb_descent *self, double limit_m)
{
    const float limit = (float)((limit_m - self->entry_m) * (1 + 1e-6));
    cb_descent_step *stack = self->stack;
    for (int count = self->count; count > 0;) {
        cb_descent_step step = stack[--count];
        if (step.time > limit) {
            continue;
        }
        while (!(step.child & CB_BVH_LEAF)) {
            const cb_bvh_node *node = &self->nodes[step.child];
            float times[CB_BVH_WIDTH];
            unsigned entered = cb_descent_test(self, node, limit, times);
            if (!entered) {
                break;
            }
            int i = cb_descent_lowest(entered);
            step = (cb_descent_step){node->children[i], times[i]};
            while (entered &= entered - 1) {
                i = cb_descent_lowest(entered);
                const cb_descent_step other = {node->children[i], times[i]};
                const bool nearer = other.time < step.time;
                stack[count++] = nearer ? step : other;
                step = nearer ? other : step;
            }
        }
        if (step.child & CB_BVH_LEAF) {
            self->count = count;
            return step.child;
        }
    }
    return 0;
}

#endif
