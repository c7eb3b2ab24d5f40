#include "runtime/ai/position/rings.h"

#include "base/maths.h"

#define NOBODY UINT32_MAX

// Circles dropped where they fit cover about half of the ground.
#define PACKING 0.5

static double claim_m(const cb_ai_rings *rings, const cb_ring_member *member)
{
    return member->distance_m - (member->is_inner ? rings->hold_m : 0);
}

static bool outranks(const cb_ai_rings *rings, const cb_ring_member *a, const cb_ring_member *b)
{
    const float first = a->rules->ring_priority, second = b->rules->ring_priority;
    return first != second ? first > second : claim_m(rings, a) < claim_m(rings, b);
}

static void apply_for_inner(const cb_ai_rings *rings, cb_ring_member *members, uint32_t index)
{
    cb_ring_member *member = &members[index], *fight = &members[member->target];
    uint32_t *link = &fight->weakest;
    while (*link != NOBODY && outranks(rings, member, &members[*link])) {
        link = &members[*link].stronger;
    }
    member->stronger = *link;
    *link = index;
    if (fight->inner_count < rings->inner_count) {
        fight->inner_count++;
    } else {
        fight->weakest = members[fight->weakest].stronger;
    }
}

// An outer ring with more members than fit side by side grows thicker, and anywhere in it will do.
static double outer_distance_m(const cb_ring_member *member, double ring_m2)
{
    const cb_ai_position *rules = member->rules;
    const double inside_m = CB_MAX(rules->outer_m - rules->reservation_m, 0);
    const double edge_m = sqrt(inside_m * inside_m + ring_m2 / CB_PI) - rules->reservation_m;
    return CB_MAX(rules->outer_m, CB_MIN(member->distance_m, edge_m));
}

static void fill_inner_rings(const cb_ai_rings *rings, cb_ring_member *members, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (members[i].rules && members[i].rules->ring_priority > 0 && !members[i].flies) {
            apply_for_inner(rings, members, i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        members[i].is_inner = false;
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = members[i].weakest; j != NOBODY; j = members[j].stronger) {
            members[j].is_inner = true;
        }
    }
}

void cb_rings_assign(const cb_ai_rings *rings, cb_ring_member *members, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        members[i].weakest = NOBODY;
        members[i].inner_count = 0;
        members[i].outer_m2[0] = members[i].outer_m2[1] = 0;
    }
    fill_inner_rings(rings, members, count);
    for (cb_ring_member *member = members; member < members + count; member++) {
        if (member->rules && !member->is_inner) {
            const double radius_m = member->rules->reservation_m;
            members[member->target].outer_m2[member->flies] +=
                CB_PI * radius_m * radius_m / PACKING;
        }
    }
    for (cb_ring_member *member = members; member < members + count; member++) {
        if (member->rules) {
            const double ring_m2 = members[member->target].outer_m2[member->flies];
            member->ideal_m =
                member->is_inner ? member->rules->inner_m : outer_distance_m(member, ring_m2);
        }
    }
}
