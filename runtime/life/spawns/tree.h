// The city's sites, in a tree that splits them by kind and then by place. docs/formats/spawns.md
// gives the bytes.
#ifndef CB_RUNTIME_LIFE_SPAWNS_TREE_H
#define CB_RUNTIME_LIFE_SPAWNS_TREE_H

#include "citybake/director.h"
#include "streaming/store.h"

#define CB_CHUNK_SPAWN_TREE CB_CHUNK_TYPE('S', 'P', 'W', 'N')
#define CB_SPAWN_TREE_VERSION 1

// No asset, faction, name or site.
#define CB_SPAWN_NONE UINT32_MAX

enum {
    CB_SUBJECT_COUNT = CB_SUBJECT_KIND + 1,
    CB_SPAWN_LEAF_SITES = 32, // A node with more has two children.
    CB_SPAWN_MAX_CUTOUTS = 16,
    CB_SPAWN_MAX_LABELS = 64
};

typedef struct cb_spawn_names {
    const char **items;
    uint32_t count;
} cb_spawn_names;

typedef struct cb_spawn_role {
    const char *name, *class_name;
    double yaw_degrees;
    bool passer_by;
} cb_spawn_role;

typedef struct cb_spawn_asset {
    uint32_t faction;
    double cooldown_s, site_cooldown_s;
    uint32_t first_role, role_count;
    uint32_t first_cutout, cutout_count;
    uint32_t zone; // Of its props, or CB_NO_ZONE.
} cb_spawn_asset;

// What a search reads of a site.
typedef struct cb_spawn_key {
    cb_vec3 at;
    uint32_t kind, when;
    uint64_t tags, districts;
} cb_spawn_key;

typedef struct cb_spawn_site {
    uint32_t name, asset;
    uint32_t next_form; // The next site of the same name.
    uint32_t first_slot;
    double yaw_degrees, weight, radius_m;
} cb_spawn_site;

// Each set of bits is the union over the node's sites.
typedef struct cb_spawn_node {
    cb_box bounds;
    uint64_t kinds; // By cb_spawn_kind_bit.
    uint64_t tags, districts;
    uint64_t values; // By cb_spawn_value_bits: the states' values with which a site can be on.
    uint32_t first_site, site_count;
    uint32_t after; // The first node that is not below it. Nodes are listed depth first.
} cb_spawn_node;

typedef struct cb_spawn_tree {
    cb_chunk chunk;                         // It holds the texts.
    cb_spawn_names names[CB_SUBJECT_COUNT]; // Each in strcmp's order.
    cb_spawn_names tags, districts;
    cb_spawn_asset *assets; // By name.
    cb_spawn_role *roles;
    cb_cutout_def *cutouts; // In their assets' frames.
    cb_spawn_key *keys;
    cb_spawn_site *sites;
    uint32_t *first_forms; // By name.
    float (*slots)[3];     // From their sites, along the scene's axes.
    cb_spawn_node *nodes;
    uint32_t role_count, cutout_count, site_count, slot_count, node_count;
} cb_spawn_tree;

// Sets *tree to NULL if the world was built without spawns.
cb_status cb_spawn_tree_open(const cb_store *store, cb_spawn_tree **tree, cb_error *error);

// Takes the chunk over, whatever the result.
cb_status cb_spawn_tree_read(const cb_store *store, cb_chunk chunk, cb_spawn_tree **tree,
                             cb_error *error);

// NULL is ignored.
void cb_spawn_tree_destroy(const cb_allocator *allocator, cb_spawn_tree *tree);

// Reads the nodes and sums up the sites below each. False if memory ran out.
bool cb_spawn_nodes_read(cb_reader *reader, const cb_store *store, cb_spawn_tree *tree);

// NULL if the world is, or was built without spawns.
const cb_spawn_tree *cb_world_spawns(const cb_world *world);

// CB_NOT_FOUND, with advice, if it was.
cb_status cb_world_require_spawns(const cb_world *world, cb_error *error);

// Or CB_SPAWN_NONE.
uint32_t cb_spawn_find_name(const cb_spawn_tree *tree, cb_spawn_subject subject, const char *name);

// "" for CB_SPAWN_NONE.
static inline const char *cb_spawn_name(const cb_spawn_tree *tree, cb_spawn_subject subject,
                                        uint32_t index)
{
    return index == CB_SPAWN_NONE ? "" : tree->names[subject].items[index];
}

// A site without an asset gets one that has no roles, cut-outs, cooldowns or zone.
const cb_spawn_asset *cb_spawn_asset_of(const cb_spawn_tree *tree, uint32_t site);

// The index of the site's name, asset, faction or kind, or CB_SPAWN_NONE.
uint32_t cb_spawn_subject_of(const cb_spawn_tree *tree, uint32_t site, cb_spawn_subject subject);

static inline uint32_t cb_spawn_slot_count(const cb_spawn_tree *tree, uint32_t site)
{
    const uint32_t asset = tree->sites[site].asset;
    return asset == CB_SPAWN_NONE ? 1 : tree->assets[asset].role_count;
}

// A point of the asset's frame, at a site.
cb_vec3 cb_spawn_place(const cb_spawn_tree *tree, uint32_t site, cb_vec3 own);

// Both in the scene's coordinates.
cb_vec3 cb_spawn_slot_at(const cb_spawn_tree *tree, uint32_t site, uint32_t index);
cb_cutout_def cb_spawn_cutout_at(const cb_spawn_tree *tree, uint32_t site, uint32_t index);

static inline bool cb_spawn_is_on(const cb_spawn_tree *tree, const cb_store *store, uint32_t site)
{
    return cb_when_holds(&store->table.states, tree->keys[site].when, store->state_values);
}

// The site of that name that is on, or CB_SPAWN_NONE.
uint32_t cb_spawn_present_form(const cb_spawn_tree *tree, const cb_store *store, uint32_t name);

// Kinds from the 64th on share a bit, which only makes a search look at more.
static inline uint64_t cb_spawn_kind_bit(uint32_t kind)
{
    return (uint64_t)1 << CB_MIN(kind, 63);
}

// The states' values have a bit each, one state after another, as far as 64 bits go. `first` is how
// many values the states before this one have.
static inline uint64_t cb_spawn_value_bits(uint64_t values, uint64_t first)
{
    return first < 64 ? values << first : 0;
}

#endif
