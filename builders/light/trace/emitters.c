#include "builders/light/trace/emitters.h"

#include "builders/light/trace/faces.h"

// A face that is less than this many times as bright as every sky is left to chance.
#define CONTRAST 8

// A view opens the nodes whose squared radius is more than this share of their squared distance,
// and then those with more than FINE_SHARE of all the weight.
#define WIDE 0.25
#define FINE_SHARE 0.02

// How much of its power a node of unknown facing is taken to turn to a point.
#define MEAN_COSINE 0.2

enum { MAX_DEPTH = 32 };

typedef struct cb_face_emitter {
    uint32_t face;
    float power;
    double order;    // Along the axis on which its node is split.
    float normal[3]; // Of unit length, and outward if it bounds a solid.
    bool is_solid;
} emitter;

// A node's first child follows it, and has the first half of its leaves, rounded down.
typedef struct cb_emitter_node {
    float middle[3], radius_squared, power;
} node;

typedef struct branch {
    uint32_t node, first, count;
} branch;

static branch first_half(branch b)
{
    return (branch){b.node + 1, b.first, b.count / 2};
}

static branch second_half(branch b)
{
    return (branch){b.node + b.count / 2 * 2, b.first + b.count / 2, b.count - b.count / 2};
}

// Its greatest in a lighting in which it stands out, or zero.
static float power_of(const cb_light_input *input, const cb_light_face *face)
{
    const float glow = cb_light_sum(face->emission), lamp = cb_light_sum(face->lamp);
    float brightest = 0;
    for (size_t i = 0; glow + lamp > 0 && !face->is_lid && i < input->sky_count; i++) {
        const float lit = glow + lamp * input->skies[i].lamps;
        if (lit > CONTRAST * cb_light_sum(input->skies[i].sky)) {
            brightest = CB_MAX(brightest, lit);
        }
    }
    return brightest > 0 ? brightest * (float)cb_length(cb_light_face_normal(face)) : 0;
}

static emitter emitter_of(const cb_light_input *input, uint32_t index, float power)
{
    const cb_light_face *face = cb_light_face_at(input, index);
    const cb_vec3 across = cb_light_face_normal(face);
    emitter made = {index, power, .is_solid = face->solidity.rank != 0};
    cb_vec3_to_floats(cb_scale(across, (face->solidity.flipped ? -1 : 1) / cb_length(across)),
                      made.normal);
    return made;
}

static int compare_emitters(const void *left, const void *right)
{
    const emitter *a = left, *b = right;
    return a->order != b->order ? CB_COMPARE(a->order, b->order) : CB_COMPARE(a->face, b->face);
}

static void sort_along_longest(cb_emitters *emitters, branch b, cb_vec3 size)
{
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    for (emitter *e = &emitters->leaves[b.first]; e < &emitters->leaves[b.first + b.count]; e++) {
        const cb_light_face *face = cb_light_face_at(emitters->input, e->face);
        e->order = face->corners[0][axis] + face->corners[1][axis] + face->corners[2][axis];
    }
    cb_sort(&emitters->leaves[b.first], b.count, sizeof(emitter), compare_emitters);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the leaves.
static void grow(cb_emitters *emitters, branch b)
{
    cb_box bounds = cb_box_empty();
    double power = 0;
    for (uint32_t i = b.first; i < b.first + b.count; i++) {
        const cb_light_face *face = cb_light_face_at(emitters->input, emitters->leaves[i].face);
        for (int k = 0; k < 3; k++) {
            bounds = cb_box_include(bounds, cb_light_corner(face, k));
        }
        power += emitters->leaves[i].power;
    }
    const cb_vec3 middle = cb_lerp(bounds.min, bounds.max, 0.5);
    const cb_vec3 size = cb_sub(bounds.max, bounds.min);
    emitters->nodes[b.node] = (node){{(float)middle.x, (float)middle.y, (float)middle.z},
                                     (float)(cb_dot(size, size) / 4),
                                     (float)power};
    if (b.count == 1) {
        emitters->places[emitters->leaves[b.first].face] = b.first + 1;
        return;
    }
    sort_along_longest(emitters, b, size);
    grow(emitters, first_half(b));
    grow(emitters, second_half(b));
}

bool cb_emitters_find(const cb_light_input *input, cb_emitters *emitters)
{
    const size_t face_count = cb_light_face_count(input);
    CB_ARRAY(emitter) found = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < face_count; i++) {
        const float power = power_of(input, cb_light_face_at(input, i));
        ok = !(power > 0) || CB_PUSH(found, emitter_of(input, i, power));
    }
    *emitters = (cb_emitters){input,
                              (uint32_t)found.count,
                              found.items,
                              cb_allocate(NULL, 2 * found.count, sizeof(node)),
                              cb_allocate(NULL, found.count + 1, sizeof(double)),
                              cb_allocate(NULL, face_count, sizeof(uint32_t))};
    ok = ok && emitters->nodes && emitters->sums && emitters->places;
    if (ok && found.count > 0) {
        grow(emitters, (branch){.count = emitters->count});
    }
    for (uint32_t i = 0; ok && i < emitters->count; i++) {
        emitters->sums[i + 1] = emitters->sums[i] + emitters->leaves[i].power;
    }
    return ok;
}

void cb_emitters_free(cb_emitters *emitters)
{
    free(emitters->leaves);
    free(emitters->nodes);
    free(emitters->sums);
    free(emitters->places);
}

// Squared, and kept from zero near a node, whose faces may be anywhere in it.
static double distance_to(const node *n, cb_vec3 from)
{
    const cb_vec3 way = cb_sub(from, cb_vec3_of_floats(n->middle));
    return cb_dot(way, way) + 0.25 * n->radius_squared;
}

static double share_of_first_half(const cb_emitters *emitters, branch b, cb_vec3 from)
{
    const node *first = &emitters->nodes[first_half(b).node];
    const node *second = &emitters->nodes[second_half(b).node];
    const double weight = first->power * distance_to(second, from);
    return weight / (weight + second->power * distance_to(first, from));
}

// For each steradian, given the chance of choosing the face.
static double density_of(const cb_light_face *face, double chance, cb_vec3 from, cb_vec3 at)
{
    const cb_vec3 way = cb_sub(at, from);
    const double squared = cb_dot(way, way);
    const double facing = fabs(cb_dot(cb_light_face_normal(face), way));
    return facing > 0 ? 2 * chance * squared * sqrt(squared) / facing : INFINITY;
}

static cb_emitter_pick pick_on(const cb_emitters *emitters, uint32_t leaf, double chance,
                               cb_vec3 from, cb_vec3 numbers)
{
    const cb_light_face *face = cb_light_face_at(emitters->input, emitters->leaves[leaf].face);
    const double root = sqrt(numbers.y), u = root * numbers.z, v = root - u;
    const cb_vec3 at = cb_light_face_point(face, u, v);
    return (cb_emitter_pick){face, u, v, at, density_of(face, chance, from, at)};
}

// A walk down the tree.
typedef struct descent {
    branch at;
    double chance, left; // How far into the branch's chance the number lies.
} descent;

// It has no branches, as they could not be foretold.
static void descend(const cb_emitters *emitters, descent *d, cb_vec3 from)
{
    const double first = d->chance * share_of_first_half(emitters, d->at, from);
    const branch halves[] = {first_half(d->at), second_half(d->at)};
    const double chances[] = {first, d->chance - first}, passed[] = {0, first};
    const int side = !(d->left < first);
    *d = (descent){halves[side], chances[side], d->left - passed[side]};
}

void cb_emitters_pick(const cb_emitters *emitters, const cb_vec3 *froms, const cb_vec3 *numbers,
                      size_t count, cb_emitter_pick *picks)
{
    descent descents[CB_VOLLEY];
    for (size_t i = 0; i < count; i++) {
        descents[i] = (descent){{.count = emitters->count}, 1, numbers[i].x};
    }
    for (uint32_t most = emitters->count; most > 1; most -= most / 2) {
        for (size_t i = 0; i < count; i++) {
            if (descents[i].at.count > 1) {
                descend(emitters, &descents[i], froms[i]);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        picks[i] =
            pick_on(emitters, descents[i].at.first, descents[i].chance, froms[i], numbers[i]);
    }
}

double cb_emitters_density(const cb_emitters *emitters, cb_vec3 from, uint32_t face, cb_vec3 at)
{
    if (emitters->places[face] == 0) {
        return 0;
    }
    double chance = 1;
    for (branch b = {.count = emitters->count}; b.count > 1;) {
        const double first = chance * share_of_first_half(emitters, b, from);
        const bool is_first = emitters->places[face] <= second_half(b).first;
        b = is_first ? first_half(b) : second_half(b);
        chance = is_first ? first : chance - first;
    }
    return density_of(cb_light_face_at(emitters->input, face), chance, from, at);
}

static double cosine_to(const cb_emitter_view *view, branch b, double squared)
{
    const emitter *leaf = &view->emitters->leaves[b.first];
    const float *corner = cb_light_face_at(view->emitters->input, leaf->face)->corners[0];
    const double height =
        cb_dot(cb_sub(view->from, cb_vec3_of_floats(corner)), cb_vec3_of_floats(leaf->normal));
    return (leaf->is_solid ? CB_MAX(height, 0) : fabs(height)) / sqrt(squared);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the leaves.
static void list_parts(cb_emitter_view *view, branch b, double heaviest)
{
    const node *own = &view->emitters->nodes[b.node];
    const double squared = distance_to(own, view->from);
    if (b.count > 1 && view->count + MAX_DEPTH < CB_MAX_VIEW_PARTS &&
        (own->radius_squared > WIDE * squared || own->power * MEAN_COSINE > heaviest * squared)) {
        list_parts(view, first_half(b), heaviest);
        list_parts(view, second_half(b), heaviest);
        return;
    }
    const double cosine = b.count == 1 ? cosine_to(view, b, squared) : MEAN_COSINE;
    view->sums[view->count + 1] = view->sums[view->count] + (float)(own->power * cosine / squared);
    view->firsts[++view->count] = b.first + b.count;
}

void cb_emitter_view_open(const cb_emitters *emitters, cb_vec3 from, cb_emitter_view *view)
{
    view->emitters = emitters;
    view->from = from;
    view->count = view->firsts[0] = 0;
    view->sums[0] = 0;
    for (int pass = 0; pass < 2 && emitters->count > 0; pass++) {
        const double heaviest = pass == 0 ? INFINITY : FINE_SHARE * view->sums[view->count];
        view->count = 0;
        list_parts(view, (branch){.count = emitters->count}, heaviest);
    }
}

// A face's power counts its area twice.
double cb_emitter_view_light(const cb_emitter_view *view)
{
    return isfinite(view->sums[view->count]) ? view->sums[view->count] / (2 * CB_PI) : 0;
}

static double power_of_part(const cb_emitter_view *view, uint32_t part)
{
    return view->emitters->sums[view->firsts[part + 1]] - view->emitters->sums[view->firsts[part]];
}

static double chance_of(const cb_emitter_view *view, uint32_t part, uint32_t leaf)
{
    const double weight = (double)view->sums[part + 1] - view->sums[part];
    const double whole = view->sums[view->count] * power_of_part(view, part);
    return whole > 0 ? weight * view->emitters->leaves[leaf].power / whole : 0;
}

cb_emitter_pick cb_emitter_view_pick(const cb_emitter_view *view, cb_vec3 numbers)
{
    const double weight = numbers.x * view->sums[view->count], *sums = view->emitters->sums;
    uint32_t part = 0;
    for (uint32_t left = view->count; left > 1; left -= left / 2) {
        part += view->sums[part + left / 2] <= weight ? left / 2 : 0;
    }
    uint32_t leaf = view->firsts[part];
    const double power = sums[leaf] + power_of_part(view, part) * (weight - view->sums[part]) /
                                          ((double)view->sums[part + 1] - view->sums[part]);
    for (uint32_t left = view->firsts[part + 1] - leaf; left > 1; left -= left / 2) {
        leaf += sums[leaf + left / 2] <= power ? left / 2 : 0;
    }
    return pick_on(view->emitters, leaf, chance_of(view, part, leaf), view->from, numbers);
}

double cb_emitter_view_density(const cb_emitter_view *view, uint32_t face, cb_vec3 at)
{
    if (view->emitters->places[face] == 0) {
        return 0;
    }
    const uint32_t leaf = view->emitters->places[face] - 1;
    uint32_t part = 0;
    while (view->firsts[part + 1] <= leaf) {
        part++;
    }
    return density_of(cb_light_face_at(view->emitters->input, face), chance_of(view, part, leaf),
                      view->from, at);
}
