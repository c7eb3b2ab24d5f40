#include "builders/light/wall_order.h"

#include "base/memory.h"

#include <meshoptimizer.h>

// About how wide a lookup is, in steps.
#define SIGHT (5.0 * CB_WALL_STEPS_PER_M)

#define NONE UINT32_MAX

typedef struct keyed_wall {
    uint16_t min[3], max[3];
    uint32_t ranks[4]; // Along each axis, and by size with the largest first.
    cb_wall wall;
} keyed_wall;

static cb_vec3 point_at(const cb_wall_draft *draft, uint16_t index)
{
    const uint16_t *at = draft->points[index].steps;
    return (cb_vec3){at[0], at[1], at[2]};
}

static bool is_triangle(const cb_wall *wall)
{
    return wall->corners[2] == wall->corners[3];
}

// To within half a step.
static bool is_flat_and_convex(const cb_wall_draft *draft, cb_wall wall)
{
    cb_vec3 at[4];
    for (int i = 0; i < 4; i++) {
        at[i] = point_at(draft, wall.corners[i]);
    }
    const cb_vec3 normal = cb_cross(cb_sub(at[2], at[0]), cb_sub(at[3], at[1]));
    bool is = fabs(cb_dot(normal, cb_sub(at[1], at[0]))) <= cb_length(normal) / 2;
    for (int i = 0; i < 4; i++) {
        is &= cb_dot(normal, cb_triangle_normal(at[i], at[(i + 1) % 4], at[(i + 2) % 4])) > 0;
    }
    return is;
}

// Joins a triangle to one across its longest edge that will do. The other is marked by losing its
// second corner. Edges are numbered 3 to a triangle, and chained by the point that they leave.
static void pair(cb_wall_draft *draft, cb_wall *wall, const uint32_t *heads, const uint32_t *links)
{
    int longest = 0;
    double most = 0;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 edge =
            cb_sub(point_at(draft, wall->corners[i]), point_at(draft, wall->corners[(i + 1) % 3]));
        longest = cb_dot(edge, edge) > most ? i : longest;
        most = CB_MAX(most, cb_dot(edge, edge));
    }
    const uint16_t from = wall->corners[longest], to = wall->corners[(longest + 1) % 3];
    for (uint32_t edge = heads[to]; edge != NONE; edge = links[edge]) {
        cb_wall *other = &draft->walls[edge / 3];
        if (!is_triangle(other) || other->corners[0] == other->corners[1] ||
            other->corners[(edge + 1) % 3] != from) {
            continue;
        }
        const cb_wall both = {
            {from, other->corners[(edge + 2) % 3], to, wall->corners[(longest + 2) % 3]}};
        if (is_flat_and_convex(draft, both)) {
            *wall = both;
            other->corners[1] = other->corners[0];
            return;
        }
    }
}

static bool pair_all(cb_wall_draft *draft)
{
    const uint32_t count = draft->header.wall_count, point_count = draft->header.point_count;
    uint32_t *heads = cb_allocate_raw(NULL, point_count + 3 * (size_t)count, sizeof *heads);
    if (!heads) {
        return false;
    }
    uint32_t *links = heads + point_count;
    for (uint32_t i = 0; i < point_count; i++) {
        heads[i] = NONE;
    }
    for (uint32_t edge = 0; edge < 3 * count; edge++) {
        uint32_t *head = &heads[draft->walls[edge / 3].corners[edge % 3]];
        links[edge] = *head;
        *head = edge;
    }
    for (cb_wall *wall = draft->walls; wall < draft->walls + count; wall++) {
        if (wall->corners[0] != wall->corners[1]) {
            pair(draft, wall, heads, links);
        }
    }
    draft->header.wall_count = 0;
    for (const cb_wall *wall = draft->walls; wall < draft->walls + count; wall++) {
        if (wall->corners[0] != wall->corners[1]) {
            draft->walls[draft->header.wall_count++] = *wall;
        }
    }
    free(heads);
    return true;
}

static keyed_wall key_of(const cb_wall_draft *draft, cb_wall wall)
{
    keyed_wall keyed = {.wall = wall};
    for (int axis = 0; axis < 3; axis++) {
        uint32_t min = UINT16_MAX, max = 0;
        for (int i = 0; i < 4; i++) {
            min = CB_MIN(min, draft->points[wall.corners[i]].steps[axis]);
            max = CB_MAX(max, draft->points[wall.corners[i]].steps[axis]);
        }
        keyed.min[axis] = (uint16_t)min;
        keyed.max[axis] = (uint16_t)max;
        keyed.ranks[axis] = min + max;
        keyed.ranks[3] += UINT16_MAX - (max - min);
    }
    return keyed;
}

// In proportion to how many of these walls the lookups will have to consider.
static double cost_of(const keyed_wall *items, uint32_t count)
{
    double cost = count;
    for (int axis = 0; axis < 3; axis++) {
        int min = UINT16_MAX, max = 0;
        for (uint32_t i = 0; i < count; i++) {
            min = CB_MIN(min, items[i].min[axis]);
            max = CB_MAX(max, items[i].max[axis]);
        }
        cost *= max - min + SIGHT;
    }
    return cost;
}

// Brings the `wanted` walls of lowest rank to the front (Hoare, 1961).
static void select_first(keyed_wall *items, int32_t count, int32_t wanted, int rank)
{
    for (int32_t low = 0, high = count - 1; low < high;) {
        const uint32_t pivot = items[wanted].ranks[rank];
        int32_t left = low, right = high;
        while (left <= right) {
            while (items[left].ranks[rank] < pivot) {
                left++;
            }
            while (items[right].ranks[rank] > pivot) {
                right--;
            }
            if (left <= right) {
                const keyed_wall moved = items[left];
                items[left++] = items[right];
                items[right--] = moved;
            }
        }
        low = right < wanted ? left : low;
        high = wanted < left ? right : high;
    }
}

// Parts a run after `half` walls, by the rank that costs least.
static void part(keyed_wall *items, uint32_t count, uint32_t half)
{
    int best = 0;
    double least = INFINITY;
    for (int rank = 0; rank < 4; rank++) {
        select_first(items, (int32_t)count, (int32_t)half, rank);
        const double cost = cost_of(items, half) + cost_of(items + half, count - half);
        best = cost < least ? rank : best;
        least = CB_MIN(least, cost);
    }
    select_first(items, (int32_t)count, (int32_t)half, best);
}

static bool order_walls(cb_wall_draft *draft)
{
    const uint32_t count = draft->header.wall_count;
    keyed_wall *items = cb_allocate_raw(NULL, count, sizeof *items);
    if (!items) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        items[i] = key_of(draft, draft->walls[i]);
    }
    for (uint32_t half = CB_MAX_SET_WALLS / 2; half > 1; half /= 2) {
        for (uint32_t first = 0; first + half < count; first += 2 * half) {
            part(items + first, CB_MIN(2 * half, count - first), half);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        draft->walls[i] = items[i].wall;
    }
    free(items);
    return true;
}

// In the order of their first use, which compresses best.
static bool order_points(cb_wall_draft *draft)
{
    const size_t count = 4 * (size_t)draft->header.wall_count;
    uint32_t *indices = cb_allocate_raw(NULL, count + 2, sizeof *indices);
    if (!indices) {
        return false;
    }
    for (size_t i = 0; i < count + 2; i++) {
        indices[i] = draft->walls[i % count / 4].corners[i % 4];
    }
    draft->header.point_count = (uint32_t)meshopt_optimizeVertexFetch(
        draft->points, indices, (count + 2) / 3 * 3, draft->points, draft->header.point_count,
        sizeof *draft->points);
    for (size_t i = 0; i < count; i++) {
        draft->walls[i / 4].corners[i % 4] = (uint16_t)indices[i];
    }
    free(indices);
    return true;
}

bool cb_wall_draft_arrange(cb_wall_draft *draft)
{
    return pair_all(draft) && order_walls(draft) && order_points(draft);
}
