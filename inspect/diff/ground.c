// Compares the navmeshes a square at a time. The squares are the tiles of the world that has the
// larger ones.
#include "inspect/diff/places.h"

// A zone that reaches into a square.
typedef struct claim {
    int64_t x, z;
    int side;
    uint32_t zone;
} claim;

typedef struct square {
    cb_pair *pair;
    cb_box bounds;
    const claim *claims;
    size_t claim_count;
    cb_joint_whens whens; // Of its zones' variants.
} square;

typedef CB_ARRAY(claim) claim_list;
typedef cb_status square_visitor(const square *here, cb_error *error);

static int compare_claims(const void *left, const void *right)
{
    const claim *a = left, *b = right;
    return 8 * CB_COMPARE(a->z, b->z) + 4 * CB_COMPARE(a->x, b->x) +
           2 * CB_COMPARE(a->side, b->side) + CB_COMPARE(a->zone, b->zone);
}

// Whether equal bytes mean equal ground.
static bool have_one_grid(const cb_pair *pair)
{
    const cb_nav_settings *a = &pair->navs[CB_OLD].settings, *b = &pair->navs[CB_NEW].settings;
    bool same = a->tile_size_m == b->tile_size_m && a->tile_cells == b->tile_cells &&
                a->cell_height_m == b->cell_height_m;
    for (size_t i = 0; i < pair->agents.count; i++) {
        same = same && pair->agents.items[i].layers[CB_OLD] == pair->agents.items[i].layers[CB_NEW];
    }
    return same;
}

static bool claim_squares(cb_pair *pair, int side, double side_m, claim_list *claims)
{
    const cb_table *table = &pair->stores[side].table;
    const double share = pair->navs[side].settings.tile_size_m / side_m;
    const bool may_skip = have_one_grid(pair);
    bool added = true;
    for (uint32_t i = 0; added && i < table->zone_count; i++) {
        const cb_zone_entry *zone = &table->zones[i];
        if (zone->role != CB_ZONE_KIND_GAMEPLAY ||
            (may_skip && cb_pair_shares_zone(pair, side, i))) {
            continue;
        }
        const int64_t end_x = (int64_t)ceil((zone->tile_x + 1.0) * share);
        const int64_t end_z = (int64_t)ceil((zone->tile_z + 1.0) * share);
        for (int64_t z = (int64_t)floor(zone->tile_z * share); z < end_z; z++) {
            for (int64_t x = (int64_t)floor(zone->tile_x * share); added && x < end_x; x++) {
                added = CB_PUSH(*claims, (claim){x, z, side, i});
            }
        }
    }
    return added;
}

// Takes the run of claims that begins at `first`.
static bool enter_square(square *here, const claim *first, const claim *end, double side_m)
{
    const double x = (double)first->x, z = (double)first->z;
    here->bounds = (cb_box){{x * side_m, 0, z * side_m}, {(x + 1) * side_m, 0, (z + 1) * side_m}};
    here->claims = first;
    here->claim_count = here->whens.count = 0;
    bool added = true;
    for (const claim *at = first; at < end && at->x == first->x && at->z == first->z; at++) {
        const cb_zone_entry *zone = &here->pair->stores[at->side].table.zones[at->zone];
        for (uint32_t i = 0; added && i < zone->variant_count; i++) {
            added =
                CB_PUSH(here->whens, cb_joint_when(&here->pair->joint, at->side, zone->whens[i]));
        }
        here->claim_count++;
    }
    return added;
}

static cb_status visit_changed_squares(cb_pair *pair, square_visitor *visitor, cb_error *error)
{
    if (pair->agents.count == 0) {
        return CB_OK;
    }
    const double side_m =
        fmax(pair->navs[CB_OLD].settings.tile_size_m, pair->navs[CB_NEW].settings.tile_size_m);
    claim_list claims = {0};
    const bool claimed = claim_squares(pair, CB_OLD, side_m, &claims) &&
                         claim_squares(pair, CB_NEW, side_m, &claims);
    cb_sort(claims.items, claims.count, sizeof *claims.items, compare_claims);
    cb_status status = claimed ? CB_OK : CB_FAIL_MEMORY(error);
    square here = {.pair = pair};
    for (size_t i = 0; status == CB_OK && i < claims.count; i += here.claim_count) {
        status = enter_square(&here, &claims.items[i], claims.items + claims.count, side_m)
                     ? visitor(&here, error)
                     : CB_FAIL_MEMORY(error);
    }
    free(here.whens.items);
    free(claims.items);
    return status;
}

static cb_status plan_square(const square *here, cb_error *error)
{
    return cb_joint_cover(&here->pair->joint, &here->whens) ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_diff_plan_ground(cb_pair *pair, cb_error *error)
{
    return visit_changed_squares(pair, plan_square, error);
}

static cb_status add_floors(void *user, const cb_nav_surface *surface, cb_error *error)
{
    cb_floors *floors = user;
    const cb_vec3 *points = surface->points.items;
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const uint32_t *at = surface->triangles.items[i].corners;
        if (!CB_PUSH(*floors, (cb_floor_triangle){{points[at[0]], points[at[1]], points[at[2]]}})) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

static cb_status read_floors(const square *here, uint32_t agent, size_t setting, cb_floors *floors,
                             cb_error *error)
{
    cb_pair *pair = here->pair;
    for (int side = 0; side < CB_BOTH; side++) {
        pair->navs[side].agent = pair->agents.items[agent].layers[side];
    }
    cb_pair_enter(pair, setting);
    for (const claim *at = here->claims; at < here->claims + here->claim_count; at++) {
        CB_TRY(cb_nav_source_visit_zone(&pair->navs[at->side], at->zone, add_floors,
                                        &floors[at->side], error));
    }
    return CB_OK;
}

// How far a floor may rise or sink and still be the same. Storeys lie an agent's height apart, so
// below half of that, no floor can stand for two.
static double same_floor_m(const cb_pair *pair, uint32_t agent)
{
    double least = INFINITY;
    for (int side = 0; side < CB_BOTH; side++) {
        const cb_nav_settings *settings = &pair->navs[side].settings;
        const uint32_t layer = pair->agents.items[agent].layers[side];
        least = fmin(fmin(least, cb_nav_step_m(settings, layer)),
                     0.45 * settings->agents[layer].height_m);
    }
    // Heights come in whole cells. One that lay just on the limit would fall to rounding.
    return least + 1e-4;
}

static void count_batch(cb_diff *diff, const cb_place_batch *batch)
{
    double area_m2 = 0;
    for (size_t i = 0; i < batch->remnants.pieces.count; i++) {
        area_m2 += batch->remnants.pieces.items[i].area_m2;
    }
    for (size_t i = 0; i < diff->settings.count; i++) {
        cb_ground_total *total = &diff->agents.items[batch->agent].totals[i];
        *(batch->is_gain ? &total->gained_m2 : &total->lost_m2) += batch->holds[i] ? area_m2 : 0;
    }
}

static cb_status compare_floors(const square *here, size_t setting, cb_place_batch batch,
                                cb_error *error)
{
    cb_floors floors[CB_BOTH] = {{0}};
    cb_status status = read_floors(here, batch.agent, setting, floors, error);
    cb_floors_drop_common(&floors[CB_OLD], &floors[CB_NEW]);
    for (int side = 0; status == CB_OK && side < CB_BOTH; side++) {
        batch.is_gain = side == CB_NEW;
        if (!cb_floors_subtract(&floors[side], &floors[!side], here->bounds,
                                same_floor_m(here->pair, batch.agent), &batch.remnants) ||
            !cb_places_add(here->pair, &batch)) {
            status = CB_FAIL_MEMORY(error);
        }
        count_batch(here->pair->diff, &batch);
        cb_remnants_free(&batch.remnants);
    }
    free(floors[CB_OLD].items);
    free(floors[CB_NEW].items);
    return status;
}

// Compares once for all the settings that show the same variants.
static cb_status compare_cases(const square *here, uint32_t agent, const uint64_t *signatures,
                               uint8_t *holds, cb_error *error)
{
    const cb_diff *diff = here->pair->diff;
    const cb_place_batch batch = {
        .agent = agent, .holds = holds, .first_of_square = diff->ground.count};
    for (size_t i = 0; i < diff->settings.count; i++) {
        size_t first = 0;
        while (signatures[first] != signatures[i]) {
            first++;
        }
        if (first == i) {
            for (size_t k = 0; k < diff->settings.count; k++) {
                holds[k] = signatures[k] == signatures[i];
            }
            CB_TRY(compare_floors(here, i, batch, error));
        }
    }
    return CB_OK;
}

static cb_status compare_square(const square *here, cb_error *error)
{
    const cb_joint_states *joint = &here->pair->joint;
    uint64_t *signatures = cb_allocate(NULL, joint->settings.count, sizeof *signatures);
    uint8_t *holds = cb_allocate(NULL, joint->settings.count, 1);
    cb_status status = signatures && holds ? CB_OK : CB_FAIL_MEMORY(error);
    for (size_t i = 0; status == CB_OK && i < joint->settings.count; i++) {
        signatures[i] = cb_joint_signature(joint, &here->whens, joint->settings.items[i]);
    }
    for (uint32_t agent = 0; status == CB_OK && agent < here->pair->agents.count; agent++) {
        status = compare_cases(here, agent, signatures, holds, error);
    }
    free(signatures);
    free(holds);
    return status;
}

// An object changes the ground a radius around it, and under it where it leaves no headroom.
static cb_status blame(cb_pair *pair, cb_ground_change *change, cb_error *error)
{
    const cb_nav_agent *agent =
        &pair->navs[CB_NEW].settings.agents[pair->agents.items[change->agent].layers[CB_NEW]];
    cb_box within = cb_box_grow(change->bounds, agent->radius_m + agent->climb_m);
    within.max.y = change->bounds.max.y + agent->height_m;
    cb_pair_enter(pair, cb_scope_first(&change->scope));
    return cb_diff_ground_objects(pair, within, &change->objects, error);
}

cb_status cb_diff_ground(cb_pair *pair, cb_error *error)
{
    CB_TRY(visit_changed_squares(pair, compare_square, error));
    if (!cb_places_finish(pair)) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < CB_MIN(pair->diff->ground.count, CB_DIFF_MOST_BLAMED); i++) {
        CB_TRY(blame(pair, &pair->diff->ground.items[i], error));
    }
    return CB_OK;
}
