#include "builders/light/wall_order.h"

#include "base/memory.h"

#include <meshoptimizer.h>

// The largest walls are set apart, one in this many at most, so that they swell few of the boxes.
#define LARGE_SHARE 16

#define NONE UINT32_MAX

typedef struct keyed_wall {
    uint32_t centre[3], size;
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
        keyed.centre[axis] = min + max;
        keyed.size += max - min;
    }
    return keyed;
}

static int widest_axis(const keyed_wall *items, uint32_t count)
{
    uint32_t spreads[3];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t min = UINT32_MAX, max = 0;
        for (uint32_t i = 0; i < count; i++) {
            min = CB_MIN(min, items[i].centre[axis]);
            max = CB_MAX(max, items[i].centre[axis]);
        }
        spreads[axis] = max - min;
    }
    return spreads[0] >= CB_MAX(spreads[1], spreads[2]) ? 0 : spreads[2] >= spreads[1] ? 2 : 1;
}

// An axis of 3 stands for the size, largest first.
static uint32_t rank_of(const keyed_wall *item, int axis)
{
    return axis < 3 ? item->centre[axis] : ~item->size;
}

// Brings the `wanted` walls of lowest rank to the front (Hoare, 1961).
static void select_first(keyed_wall *items, int32_t count, int32_t wanted, int axis)
{
    for (int32_t low = 0, high = count - 1; low < high;) {
        const uint32_t pivot = rank_of(&items[wanted], axis);
        int32_t left = low, right = high;
        while (left <= right) {
            while (rank_of(&items[left], axis) < pivot) {
                left++;
            }
            while (rank_of(&items[right], axis) > pivot) {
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
    for (uint32_t half = CB_MAX_SET_WALLS / 2; half > 0; half /= 2) {
        for (uint32_t first = 0; first + half < count; first += 2 * half) {
            const uint32_t run = CB_MIN(2 * half, count - first);
            const bool by_size = first == 0 && 2 * half * LARGE_SHARE > count;
            select_first(items + first, (int32_t)run, (int32_t)half,
                         by_size ? 3 : widest_axis(items + first, run));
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
