// Finds the objects that came, went or changed at a place, from the two worlds' origins.
#include "inspect/diff/pair.h"

#include <string.h>

enum { MOST_NAMED = 3 };

// An object that moved no farther is "changed", and not "removed" here and "added" there.
#define MOVE_M 16.0

typedef struct object {
    cb_origin origin; // Its name is its own copy.
    int side;
    bool is_within;
    const char *verb; // NULL if it is not to be named.
} object;

typedef struct gathering {
    CB_ARRAY(object) objects;
    cb_box within;
    cb_zone_kind role;
    bool is_for_ground;
    int side;
} gathering;

static bool matters(const gathering *self, const cb_origin *origin)
{
    if (self->is_for_ground) {
        return origin->affects & CB_AFFECTS_NAV;
    }
    const bool is_art = origin->affects & CB_AFFECTS_ART;
    switch (self->role) {
    case CB_ZONE_KIND_GAMEPLAY:
        return origin->affects & (CB_AFFECTS_NAV | CB_AFFECTS_SVO | CB_AFFECTS_COLLISION);
    case CB_ZONE_KIND_OVERLAY:
        return is_art && origin->when != CB_ALWAYS;
    default:
        return is_art && origin->when == CB_ALWAYS &&
               (origin->lod == CB_LOD_DETAIL) == (self->role == CB_ZONE_KIND_DETAIL);
    }
}

static cb_status gather(void *user, const cb_origin *origin, cb_error *error)
{
    gathering *self = user;
    if (!matters(self, origin)) {
        return CB_OK;
    }
    object found = {*origin, self->side, cb_boxes_meet(origin->bounds, self->within),
                    self->side == CB_OLD ? "removed" : "added"};
    char *name = cb_format("%s", origin->name);
    found.origin.name = name;
    if (!name || !CB_PUSH(self->objects, found)) {
        free(name);
        return CB_FAIL_MEMORY(error);
    }
    return CB_OK;
}

static int compare_points(cb_vec3 a, cb_vec3 b)
{
    return 4 * CB_COMPARE(a.x, b.x) + 2 * CB_COMPARE(a.y, b.y) + CB_COMPARE(a.z, b.z);
}

// Names and lines are left out, as they change no bake.
static int compare_shapes(const object *a, const object *b)
{
    const cb_origin *p = &a->origin, *q = &b->origin;
    int order = compare_points(p->bounds.min, q->bounds.min);
    order = order != 0 ? order : compare_points(p->bounds.max, q->bounds.max);
    order = order != 0 ? order : CB_COMPARE(p->triangles, q->triangles);
    order = order != 0 ? order : CB_COMPARE(p->lod, q->lod);
    return order != 0 ? order : strcmp(p->asset, q->asset);
}

// The parts of one model or prefab are equal in this.
static int compare_labels(const object *a, const object *b)
{
    int order = strcmp(a->origin.name, b->origin.name);
    order = order != 0 ? order : strcmp(a->origin.asset, b->origin.asset);
    order = order != 0 ? order : strcmp(a->origin.line.file, b->origin.line.file);
    return order != 0 ? order : CB_COMPARE(a->origin.line.line, b->origin.line.line);
}

static int order_by_shape(const void *left, const void *right)
{
    const object *a = left, *b = right;
    int order = compare_shapes(a, b);
    order = order != 0 ? order : CB_COMPARE(a->side, b->side);
    return order != 0 ? order : compare_labels(a, b);
}

static int order_by_label(const void *left, const void *right)
{
    const int order = compare_labels(left, right);
    return order != 0 ? order : order_by_shape(left, right);
}

// The new world's first, and then the most triangles.
static int order_by_weight(const void *left, const void *right)
{
    const object *a = left, *b = right;
    const int order =
        2 * CB_COMPARE(b->side, a->side) + CB_COMPARE(b->origin.triangles, a->origin.triangles);
    return order != 0 ? order : order_by_label(a, b);
}

static void cancel_pairs(object *objects, size_t count)
{
    cb_sort(objects, count, sizeof *objects, order_by_shape);
    for (size_t i = 1; i < count; i++) {
        // A run of one shape has the old world's, and then the new one's.
        for (size_t k = 0; k < i && i + k < count; k++) {
            object *before = &objects[i - 1 - k], *after = &objects[i + k];
            if (before->side != CB_OLD || after->side != CB_NEW ||
                compare_shapes(before, after) != 0) {
                break;
            }
            before->verb = after->verb = NULL;
        }
    }
}

// One object stands for all those with its label, and has "changed" if both worlds have some.
static void join_labels(object *objects, size_t count)
{
    cb_sort(objects, count, sizeof *objects, order_by_label);
    object *first = NULL;
    for (object *at = objects; at < objects + count; at++) {
        if (at->verb && first && compare_labels(first, at) == 0) {
            first->verb = first->side != at->side ? "changed" : first->verb;
            first->origin.triangles = CB_MAX(first->origin.triangles, at->origin.triangles);
            first->is_within |= at->is_within;
            at->verb = NULL;
        } else if (at->verb) {
            first = at;
        }
    }
}

static cb_status name_objects(object *objects, size_t count, cb_strings *names, cb_error *error)
{
    cancel_pairs(objects, count);
    join_labels(objects, count);
    cb_sort(objects, count, sizeof *objects, order_by_weight);
    size_t named = 0;
    for (const object *at = objects; at < objects + count; at++) {
        if (at->verb && at->is_within && named++ < MOST_NAMED) {
            cb_culprit culprit = {0};
            const bool added =
                cb_culprit_set(&culprit, &at->origin, error) == CB_OK &&
                cb_strings_add(names, "%s %s at %s", at->verb, culprit.asset, culprit.source);
            cb_culprit_free(&culprit);
            if (!added) {
                return CB_FAIL_MEMORY(error);
            }
        }
    }
    return named <= MOST_NAMED || cb_strings_add(names, "and %zu more", named - MOST_NAMED)
               ? CB_OK
               : CB_FAIL_MEMORY(error);
}

static cb_status find_objects(const cb_pair *pair, gathering self, cb_strings *objects,
                              cb_error *error)
{
    if (!cb_pair_has_origins(pair)) {
        return CB_OK;
    }
    const cb_box around = cb_box_grow(self.within, MOVE_M);
    cb_status status = CB_OK;
    for (; status == CB_OK && self.side < CB_BOTH; self.side++) {
        const uint8_t *values = self.is_for_ground ? pair->stores[self.side].state_values : NULL;
        status = cb_origins_visit(&pair->origins[self.side], &around, values, gather, &self, error);
    }
    if (status == CB_OK && self.objects.count > 0) {
        status = name_objects(self.objects.items, self.objects.count, objects, error);
    }
    for (size_t i = 0; i < self.objects.count; i++) {
        free((void *)self.objects.items[i].origin.name);
    }
    free(self.objects.items);
    return status;
}

cb_status cb_diff_ground_objects(const cb_pair *pair, cb_box within, cb_strings *objects,
                                 cb_error *error)
{
    return find_objects(pair, (gathering){.within = within, .is_for_ground = true}, objects, error);
}

cb_status cb_diff_zone_objects(const cb_pair *pair, cb_box within, cb_zone_kind role,
                               cb_strings *objects, cb_error *error)
{
    const bool is_of_tile = role == CB_ZONE_KIND_GAMEPLAY || role == CB_ZONE_KIND_ART ||
                            role == CB_ZONE_KIND_DETAIL || role == CB_ZONE_KIND_OVERLAY;
    return is_of_tile
               ? find_objects(pair, (gathering){.within = within, .role = role}, objects, error)
               : CB_OK;
}
