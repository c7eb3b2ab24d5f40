#include "inspect/diff/places.h"

#include "base/sets.h"

#include <string.h>

// Pieces this near each other are one place, and so are two whose bounds agree this well.
#define NEAR_M 0.3

// Two ways to simplify one outline leave strips about this wide between them.
#define SLIVER_WIDTH_M 0.15

static int compare_west_first(const void *a, const void *b)
{
    const cb_remnant *first = a, *second = b;
    const int order = CB_COMPARE(first->bounds.min.x, second->bounds.min.x);
    return order != 0 ? order : CB_COMPARE(first->first_corner, second->first_corner);
}

static bool are_near(cb_box a, cb_box b)
{
    return a.min.x <= b.max.x + NEAR_M && b.min.x <= a.max.x + NEAR_M &&
           a.min.y <= b.max.y + NEAR_M && b.min.y <= a.max.y + NEAR_M &&
           a.min.z <= b.max.z + NEAR_M && b.min.z <= a.max.z + NEAR_M;
}

// Whether all of `b` lies well outside one edge of `a`, seen from above.
static bool has_edge_between(const cb_vec3 *corners, const cb_remnant *a, const cb_remnant *b)
{
    for (uint32_t i = 0; i < a->corner_count; i++) {
        const cb_vec3 from = corners[a->first_corner + i];
        const cb_vec3 to = corners[a->first_corner + (i + 1) % a->corner_count];
        const cb_vec3 outward = cb_cross(cb_sub(to, from), (cb_vec3){0, 1, 0});
        const double length = cb_length(outward);
        bool is_between = length > 1e-4; // A shorter edge has no direction to trust.
        for (uint32_t k = 0; is_between && k < b->corner_count; k++) {
            is_between =
                cb_dot(cb_sub(corners[b->first_corner + k], from), outward) > NEAR_M * length;
        }
        if (is_between) {
            return true;
        }
    }
    return false;
}

// Sorts the pieces, gives each the number of its place, and counts the places.
static uint32_t connect(cb_remnants *remnants, uint32_t *places)
{
    cb_remnant *pieces = remnants->pieces.items;
    const uint32_t count = (uint32_t)remnants->pieces.count;
    cb_sort(pieces, count, sizeof *pieces, compare_west_first);
    cb_sets_reset(places, count);
    for (uint32_t i = 0; i < count; i++) {
        const cb_remnant *a = &pieces[i];
        for (uint32_t k = i + 1; k < count && pieces[k].bounds.min.x <= a->bounds.max.x + NEAR_M;
             k++) {
            if (are_near(a->bounds, pieces[k].bounds) &&
                !has_edge_between(remnants->corners.items, a, &pieces[k]) &&
                !has_edge_between(remnants->corners.items, &pieces[k], a)) {
                cb_sets_join(places, i, k);
            }
        }
    }
    return cb_sets_number(places, count);
}

typedef struct place {
    cb_ground_change change;
    double largest_m2; // Of its pieces.
    uint32_t index;    // Among the diff's changes, or UINT32_MAX if it was known.
} place;

static void add_to_place(place *to, const cb_remnant *piece, const cb_vec3 *corners)
{
    cb_ground_change *change = &to->change;
    change->bounds =
        change->area_m2 > 0 ? cb_box_union(change->bounds, piece->bounds) : piece->bounds;
    change->area_m2 += piece->area_m2;
    if (piece->area_m2 > to->largest_m2) {
        to->largest_m2 = piece->area_m2;
        cb_vec3 sum = {0, 0, 0};
        for (uint32_t i = 0; i < piece->corner_count; i++) {
            sum = cb_add(sum, corners[piece->first_corner + i]);
        }
        change->at = cb_scale(sum, 1.0 / piece->corner_count);
    }
}

static bool is_same_place(const cb_ground_change *a, const cb_ground_change *b)
{
    return a->is_gain == b->is_gain && fabs(a->area_m2 - b->area_m2) <= 0.02 * a->area_m2 &&
           cb_distance(a->bounds.min, b->bounds.min) <= NEAR_M &&
           cb_distance(a->bounds.max, b->bounds.max) <= NEAR_M;
}

// The changes before `known` were found in other settings.
static bool list_place(cb_pair *pair, const cb_place_batch *batch, size_t known, place *found)
{
    cb_diff *diff = pair->diff;
    found->change.agent = batch->agent;
    found->change.is_gain = batch->is_gain;
    size_t at = batch->first_of_square;
    while (at < known && !is_same_place(&diff->ground.items[at], &found->change)) {
        at++;
    }
    found->index = UINT32_MAX;
    if (at == known) {
        at = diff->ground.count;
        found->index = (uint32_t)at;
        if (!CB_PUSH(diff->ground, found->change) ||
            !cb_scope_begin(&pair->joint, &diff->ground.items[at].scope)) {
            return false;
        }
    }
    for (size_t i = 0; i < diff->settings.count; i++) {
        diff->ground.items[at].scope.holds[i] |= batch->holds[i];
    }
    return true;
}

static bool keep_piece(cb_diff *diff, uint32_t change, const cb_remnant *piece,
                       const cb_vec3 *corners)
{
    bool kept = CB_PUSH(diff->pieces, (cb_ground_piece){change, (uint32_t)diff->corners.count,
                                                        piece->corner_count});
    for (uint32_t i = 0; kept && i < piece->corner_count; i++) {
        kept = CB_PUSH(diff->corners, corners[piece->first_corner + i]);
    }
    return kept;
}

bool cb_places_add(cb_pair *pair, cb_place_batch *batch)
{
    const cb_remnant *pieces = batch->remnants.pieces.items;
    const cb_vec3 *corners = batch->remnants.corners.items;
    const size_t count = batch->remnants.pieces.count, known = pair->diff->ground.count;
    uint32_t *place_of = cb_allocate(NULL, count, sizeof *place_of);
    const uint32_t place_count = place_of ? connect(&batch->remnants, place_of) : 0;
    place *places = cb_allocate(NULL, place_count, sizeof *places);
    bool ok = place_of && places;
    for (size_t i = 0; ok && i < count; i++) {
        add_to_place(&places[place_of[i]], &pieces[i], corners);
    }
    for (uint32_t i = 0; ok && i < place_count; i++) {
        ok = list_place(pair, batch, known, &places[i]);
    }
    for (size_t i = 0; ok && i < count; i++) {
        const uint32_t change = places[place_of[i]].index;
        ok = change == UINT32_MAX || keep_piece(pair->diff, change, &pieces[i], corners);
    }
    free(place_of);
    free(places);
    return ok;
}

// A change, for sorting.
typedef struct keyed {
    double key;
    uint32_t index;
} keyed;

static int compare_keyed(const void *a, const void *b)
{
    const keyed *first = a, *second = b;
    const int order = CB_COMPARE(first->key, second->key);
    return order != 0 ? order : CB_COMPARE(first->index, second->index);
}

// Places of two squares can only abut, so those whose bounds overlap lie in one, and are apart.
static bool goes_on(const cb_diff *diff, const cb_ground_change *a, const cb_ground_change *b)
{
    const double seam_m = 1e-6;
    const cb_box *p = &a->bounds, *q = &b->bounds;
    return are_near(*p, *q) && a->agent == b->agent && a->is_gain == b->is_gain &&
           (fabs(p->max.x - q->min.x) < seam_m || fabs(p->max.z - q->min.z) < seam_m ||
            fabs(q->max.z - p->min.z) < seam_m) &&
           memcmp(a->scope.holds, b->scope.holds, diff->settings.count) == 0;
}

static void join_neighbours(const cb_diff *diff, keyed *order, uint32_t *roots)
{
    const cb_ground_change *changes = diff->ground.items;
    const uint32_t count = (uint32_t)diff->ground.count;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (keyed){changes[i].bounds.min.x, i};
    }
    cb_sort(order, count, sizeof *order, compare_keyed);
    cb_sets_reset(roots, count);
    for (uint32_t i = 0; i < count; i++) {
        const cb_ground_change *a = &changes[order[i].index];
        for (uint32_t k = i + 1; k < count && order[k].key <= a->bounds.max.x + NEAR_M; k++) {
            if (goes_on(diff, a, &changes[order[k].index])) {
                cb_sets_join(roots, order[i].index, order[k].index);
            }
        }
    }
}

// Empties the others into each set's root, and ranks the roots. Returns how many there are.
static uint32_t rank_roots(cb_diff *diff, uint32_t *roots, keyed *order)
{
    uint32_t count = 0;
    for (uint32_t i = (uint32_t)diff->ground.count; i-- > 0;) {
        cb_ground_change *change = &diff->ground.items[i];
        cb_ground_change *root = &diff->ground.items[cb_sets_find(roots, i)];
        if (root == change) {
            const cb_vec3 size = cb_sub(change->bounds.max, change->bounds.min);
            change->is_sliver =
                change->area_m2 < fmax(CB_DIFF_SLIVER_M2, SLIVER_WIDTH_M * hypot(size.x, size.z));
            order[count++] = (keyed){change->is_sliver ? 1 / change->area_m2 : -change->area_m2, i};
            continue;
        }
        root->at = change->area_m2 > root->area_m2 ? change->at : root->at;
        root->area_m2 += change->area_m2;
        root->bounds = cb_box_union(root->bounds, change->bounds);
        cb_scope_free(&change->scope);
    }
    cb_sort(order, count, sizeof *order, compare_keyed);
    return count;
}

bool cb_places_finish(cb_pair *pair)
{
    cb_diff *diff = pair->diff;
    keyed *order = cb_allocate(NULL, diff->ground.count, sizeof *order);
    uint32_t *roots = cb_allocate(NULL, diff->ground.count, sizeof *roots);
    uint32_t *ranks = cb_allocate(NULL, diff->ground.count, sizeof *ranks);
    cb_ground_change *ranked = cb_allocate(NULL, diff->ground.count, sizeof *ranked);
    bool ok = order && roots && ranks && ranked;
    if (ok) {
        join_neighbours(diff, order, roots);
        cb_ground_change *unranked = diff->ground.items;
        const uint32_t count = rank_roots(diff, roots, order);
        for (uint32_t i = 0; i < count; i++) {
            ranks[order[i].index] = i;
            ranked[i] = unranked[order[i].index];
            ok = ok && cb_scope_spell(&pair->joint, &diff->settings, &ranked[i].scope);
        }
        for (size_t i = 0; i < diff->pieces.count; i++) {
            diff->pieces.items[i].change = ranks[cb_sets_find(roots, diff->pieces.items[i].change)];
        }
        diff->ground.items = ranked;
        diff->ground.count = diff->ground.capacity = count;
        ranked = unranked;
    }
    free(order);
    free(roots);
    free(ranks);
    free(ranked);
    return ok;
}
