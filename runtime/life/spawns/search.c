#include "base/def.h"
#include "base/status.h"
#include "runtime/life/spawns/tree.h"
#include "runtime/world.h"

#include <string.h>

typedef struct search {
    cb_vec3 centre;
    double inner_m2, outer_m2;
    uint32_t kind;                    // Or CB_SPAWN_NONE for any.
    uint64_t kinds;                   // A node must have one of these,
    uint64_t tags, districts, values; // and all of these.
} search;

static bool add_label(const cb_spawn_names *names, const char *name, uint64_t *bits)
{
    for (uint32_t i = 0; name && i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            *bits |= (uint64_t)1 << i;
            return true;
        }
    }
    return false;
}

static uint64_t present_values(const cb_store *store)
{
    const cb_states *states = &store->table.states;
    uint64_t bits = 0, first = 0;
    for (uint32_t i = 0; i < states->state_count && first < 64; i++) {
        bits |= cb_spawn_value_bits((uint64_t)1 << store->state_values[i], first);
        first += states->states[i].value_count;
    }
    return bits;
}

// False if the filter names something that the world lacks.
static bool prepare(const cb_spawn_tree *tree, const cb_store *store, const cb_spawn_filter *filter,
                    search *s)
{
    *s = (search){.centre = filter->centre,
                  .inner_m2 = filter->inner_radius_m * filter->inner_radius_m,
                  .outer_m2 = filter->radius_m * filter->radius_m,
                  .kind = CB_SPAWN_NONE,
                  .kinds = UINT64_MAX,
                  .values = present_values(store)};
    if (filter->kind) {
        s->kind = cb_spawn_find_name(tree, CB_SUBJECT_KIND, filter->kind);
        s->kinds = s->kind == CB_SPAWN_NONE ? 0 : cb_spawn_kind_bit(s->kind);
    }
    for (uint32_t i = 0; i < filter->tag_count; i++) {
        if (!add_label(&tree->tags, filter->tags[i], &s->tags)) {
            return false;
        }
    }
    return !filter->district || add_label(&tree->districts, filter->district, &s->districts);
}

static inline double gap_squared(double at, double low, double high)
{
    const double raised = CB_MAX(at, low), gap = CB_MIN(raised, high) - at;
    return gap * gap;
}

// The terms are added in a site's order, so that rounding cannot hide one that lies on the sphere.
static inline bool may_hold(const search *s, const cb_spawn_node *node)
{
    const cb_box *box = &node->bounds;
    const double gap_m2 = gap_squared(s->centre.x, box->min.x, box->max.x) +
                          gap_squared(s->centre.y, box->min.y, box->max.y) +
                          gap_squared(s->centre.z, box->min.z, box->max.z);
    return gap_m2 <= s->outer_m2 && (node->kinds & s->kinds) != 0 &&
           ((s->tags & ~node->tags) | (s->districts & ~node->districts) |
            (s->values & ~node->values)) == 0;
}

// Lists a leaf's sites that lie in the band, without a branch for a processor to guess wrong.
static inline uint32_t list_in_band(const search *s, const cb_spawn_tree *tree,
                                    const cb_spawn_node *leaf, uint32_t *in_band)
{
    uint32_t count = 0;
    for (uint32_t site = leaf->first_site; site < leaf->first_site + leaf->site_count; site++) {
        const cb_vec3 offset = cb_sub(tree->keys[site].at, s->centre);
        const double distance_m2 = cb_dot(offset, offset);
        in_band[count] = site;
        count += (uint32_t)(distance_m2 <= s->outer_m2) & (uint32_t)(distance_m2 >= s->inner_m2);
    }
    return count;
}

static inline bool meets(const search *s, const cb_store *store, const cb_spawn_key *key)
{
    return (s->kind == CB_SPAWN_NONE || key->kind == s->kind) &&
           ((s->tags & ~key->tags) | (s->districts & ~key->districts)) == 0 &&
           cb_when_holds(&store->table.states, key->when, store->state_values);
}

static size_t walk(const cb_spawn_tree *tree, const cb_store *store, const search *s,
                   uint32_t *sites, size_t capacity)
{
    uint32_t in_band[CB_SPAWN_LEAF_SITES] = {0};
    size_t count = 0;
    for (uint32_t index = 0; index < tree->node_count;) {
        const cb_spawn_node *node = &tree->nodes[index];
        if (!may_hold(s, node)) {
            index = node->after;
            continue;
        }
        index++;
        if (node->site_count > CB_SPAWN_LEAF_SITES) {
            continue;
        }
        for (uint32_t i = 0, end = list_in_band(s, tree, node, in_band); i < end; i++) {
            if (meets(s, store, &tree->keys[in_band[i]]) && count++ < capacity) {
                sites[count - 1] = in_band[i];
            }
        }
    }
    return count;
}

static bool is_sound(const cb_spawn_filter *filter)
{
    return cb_is_finite(filter->centre) && filter->radius_m >= 0 && filter->inner_radius_m >= 0 &&
           (filter->tags || filter->tag_count == 0);
}

cb_status cb_spawns_find(const cb_world *world, const cb_spawn_filter *filter, uint32_t *sites,
                         size_t capacity, size_t *count)
{
    if (!world || !filter || !count || (!sites && capacity > 0)) {
        return CB_ERR_ARGUMENT;
    }
    *count = 0;
    cb_spawn_filter ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, filter, "cb_spawn_filter", NULL));
    if (!is_sound(&ours)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_spawn_tree *tree = cb_world_spawns(world);
    if (!tree) {
        return CB_NOT_FOUND;
    }
    const cb_store *store = cb_world_store(world);
    search s;
    *count = prepare(tree, store, &ours, &s) ? walk(tree, store, &s, sites, capacity) : 0;
    return *count <= capacity ? CB_OK : CB_ERR_NO_ROOM;
}
