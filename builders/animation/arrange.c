#include "builders/animation/arrange.h"

#include "base/random.h"
#include "base/rotation.h"
#include "runtime/scenery/animation/shading.h"

#include <string.h>

enum { MIXES = 16, REACH = UINT8_MAX, GRID_BITS = 20 };

// The file's normals meet at a hard edge if they are more than about a degree apart.
#define SMOOTH_GAP 0.02

// How a vertex moves: sums of all its frame deltas, each under other random signs. Vertices that
// move alike have like habits, even across a seam, and the two sides of closed lips do not.
typedef struct habit {
    float sums[3][MIXES];
} habit;

static const habit still;

typedef struct ranked {
    uint64_t rank;
    uint32_t vertex;
} ranked;

// Compositing is linear, so the weights are summed instead, and composited once.
static bool find_habits(cb_performance *performance, const cb_animation_head *head, habit *habits)
{
    const size_t count = performance->weights.count;
    double *mixes = cb_allocate(NULL, MIXES + 1, count * sizeof *mixes);
    double *offsets = cb_allocate(NULL, head->vertex_count, 3 * sizeof *offsets);
    const bool kept = mixes && offsets;
    for (uint32_t frame = 0; kept && frame < head->frame_count; frame++) {
        double *before = mixes + MIXES * count;
        const uint64_t signs = cb_scramble(frame + 1);
        cb_performance_weigh(performance, frame / head->frame_rate);
        for (size_t i = 0; i < count; i++) {
            const double change = performance->weights.items[i] - before[i];
            before[i] = performance->weights.items[i];
            for (size_t mix = 0; mix < MIXES; mix++) {
                mixes[mix * count + i] += signs >> mix & 1 ? change : -change;
            }
        }
    }
    for (size_t mix = 0; kept && mix < MIXES; mix++) {
        cb_performance_composite(performance, mixes + mix * count, offsets);
        for (size_t i = 0; i < 3 * (size_t)head->vertex_count; i++) {
            habits[i / 3].sums[i % 3][mix] = (float)offsets[i];
        }
    }
    free(mixes);
    free(offsets);
    return kept;
}

static float axis_gap(const habit *a, const habit *b, int axis)
{
    float gaps[4] = {0}; // Side by side, so that the compiler may work on four at once.
    for (int i = 0; i < MIXES; i += 4) {
        for (int k = 0; k < 4; k++) {
            const float gap = a->sums[axis][i + k] - b->sums[axis][i + k];
            gaps[k] += gap * gap;
        }
    }
    return gaps[0] + gaps[1] + (gaps[2] + gaps[3]);
}

static float habit_gap(const habit *a, const habit *b)
{
    return axis_gap(a, b, 0) + axis_gap(a, b, 1) + axis_gap(a, b, 2);
}

// Along Morton's curve through a cube around the mesh.
static uint64_t rank_of(cb_vec3 at, cb_box bounds)
{
    const cb_vec3 size = cb_sub(bounds.max, bounds.min), from = cb_sub(at, bounds.min);
    const double scale = ((1 << GRID_BITS) - 1) / fmax(fmax(size.x, size.y), fmax(size.z, 1e-30));
    const uint64_t cell[] = {(uint64_t)(from.x * scale), (uint64_t)(from.y * scale),
                             (uint64_t)(from.z * scale)};
    uint64_t rank = 0;
    for (int bit = 0; bit < 3 * GRID_BITS; bit++) {
        rank |= (cell[bit % 3] >> bit / 3 & 1) << bit;
    }
    return rank;
}

static int compare_ranked(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    return a->rank != b->rank ? CB_COMPARE(a->rank, b->rank) : CB_COMPARE(a->vertex, b->vertex);
}

static void put_in_order(const cb_animation_head *head, const cb_performer *performer,
                         ranked *order)
{
    const uint32_t first = performer->first_vertex, end = first + performer->vertex_count;
    cb_box bounds = cb_box_empty();
    for (uint32_t i = first; i < end; i++) {
        bounds = cb_box_include(bounds, cb_vec3_of_floats(head->vertices[i].position));
    }
    for (uint32_t i = first; i < end; i++) {
        order[i] = (ranked){rank_of(cb_vec3_of_floats(head->vertices[i].position), bounds), i};
    }
    cb_sort(order + first, performer->vertex_count, sizeof *order, compare_ranked);
}

// `habits` is by slot.
static uint8_t choose_lead(const habit *habits, int axis, uint32_t slot, uint32_t reach)
{
    uint8_t lead = 0;
    float least = axis_gap(&habits[slot], &still, axis);
    for (uint32_t back = 1; least > 0 && back <= reach; back++) {
        const float gap = axis_gap(&habits[slot], &habits[slot - back], axis);
        if (gap < least) {
            least = gap;
            lead = (uint8_t)back;
        }
    }
    return lead;
}

// Those at one point have one rank, and so come just before it, in the file's order.
static void find_twins(const cb_performance *performance, const ranked *order, const habit *habits,
                       uint32_t slot, uint32_t reach)
{
    cb_rest_vertex *vertices = performance->vertices.items, *own = &vertices[order[slot].vertex];
    const cb_vec3 *normals = performance->normals.items, none = {0};
    const cb_vec3 normal = cb_unit_or(normals[order[slot].vertex], none);
    const float alike = 1e-6F * habit_gap(&habits[slot], &still);
    own->normal_twin = own->tangent_twin = order[slot].vertex;
    for (uint32_t back = 1; back <= reach && order[slot - back].rank == order[slot].rank; back++) {
        const uint32_t index = order[slot - back].vertex;
        const cb_rest_vertex *other = &vertices[index];
        if (cb_distance(normal, cb_unit_or(normals[index], none)) > SMOOTH_GAP ||
            habit_gap(&habits[slot], &habits[slot - back]) > alike ||
            (own->normal_twin != order[slot].vertex && own->normal_twin != other->normal_twin)) {
            continue;
        }
        own->normal_twin = other->normal_twin;
        if (own->uv[0] == other->uv[0] && own->uv[1] == other->uv[1] &&
            own->handedness == other->handedness) {
            own->tangent_twin = other->tangent_twin;
        }
    }
}

// By a vote of the triangles around each vertex.
static void find_handedness(const cb_animation_head *head)
{
    for (size_t i = 0; i < 3 * (size_t)head->triangle_count; i++) {
        const float area = cb_uv_area(head, head->indices + i - i % 3);
        head->vertices[head->indices[i]].handedness += (area < 0) - (area > 0);
    }
    for (uint32_t i = 0; i < head->vertex_count; i++) {
        head->vertices[i].handedness = head->vertices[i].handedness < 0 ? -1 : 1;
    }
}

bool cb_animation_arrange(cb_performance *performance, const cb_animation_head *head)
{
    habit *by_vertex = cb_allocate(NULL, head->vertex_count, sizeof *by_vertex);
    habit *by_slot = cb_allocate(NULL, head->vertex_count, sizeof *by_slot);
    ranked *order = cb_allocate(NULL, head->vertex_count, sizeof *order);
    const bool kept = by_vertex && by_slot && order && find_habits(performance, head, by_vertex);
    find_handedness(head);
    for (size_t i = 0; kept && i < performance->performers.count; i++) {
        const cb_performer *performer = &performance->performers.items[i];
        put_in_order(head, performer, order);
        for (uint32_t k = 0; k < performer->vertex_count; k++) {
            const uint32_t slot = performer->first_vertex + k, reach = CB_MIN(k, REACH);
            by_slot[slot] = by_vertex[order[slot].vertex];
            head->vertices[order[slot].vertex].slot = slot;
            for (int axis = 0; axis < 3; axis++) {
                head->leads[(size_t)axis * head->vertex_count + slot] =
                    choose_lead(by_slot, axis, slot, reach);
            }
            find_twins(performance, order, by_slot, slot, reach);
        }
    }
    free(by_vertex);
    free(by_slot);
    free(order);
    return kept;
}
