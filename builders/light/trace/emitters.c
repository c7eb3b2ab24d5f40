#include "builders/light/trace/emitters.h"

#include "builders/light/trace/faces.h"

// A face that is less than this many times as bright as every sky is left to chance.
#define CONTRAST 8

typedef struct cb_emitter {
    uint32_t face;
    float power;
    double order; // Along the axis on which its node is split.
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
        ok = !(power > 0) || CB_PUSH(found, (emitter){i, power, 0});
    }
    *emitters = (cb_emitters){input, (uint32_t)found.count, found.items,
                              cb_allocate(NULL, 2 * found.count, sizeof(node)),
                              cb_allocate(NULL, face_count, sizeof(uint32_t))};
    ok = ok && emitters->nodes && emitters->places;
    if (ok && found.count > 0) {
        grow(emitters, (branch){.count = emitters->count});
    }
    return ok;
}

void cb_emitters_free(cb_emitters *emitters)
{
    free(emitters->leaves);
    free(emitters->nodes);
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

cb_emitter_pick cb_emitters_pick(const cb_emitters *emitters, cb_vec3 from, cb_vec3 numbers)
{
    branch b = {.count = emitters->count};
    double chance = 1, left = numbers.x; // How far into the branch's chance the number lies.
    while (b.count > 1) {
        const double first = chance * share_of_first_half(emitters, b, from);
        const bool is_first = left < first;
        b = is_first ? first_half(b) : second_half(b);
        left -= is_first ? 0 : first;
        chance = is_first ? first : chance - first;
    }
    const cb_light_face *face = cb_light_face_at(emitters->input, emitters->leaves[b.first].face);
    const double root = sqrt(numbers.y), u = root * numbers.z, v = root - u;
    const cb_vec3 at = cb_light_face_point(face, u, v);
    return (cb_emitter_pick){face, u, v, at, density_of(face, chance, from, at)};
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
