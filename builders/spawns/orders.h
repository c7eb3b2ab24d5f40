// What a scene asks of one tile: its spawns, rules and volumes, as markers and read back from them.
// Tags, districts and materials go by the hashes of their names, so a new one re-keys no other
// tile.
#ifndef CB_BUILDERS_SPAWNS_ORDERS_H
#define CB_BUILDERS_SPAWNS_ORDERS_H

#include "builders/pipeline/builder.h"

// How far beyond its slots a way between two of them may lead.
#define CB_SITE_DETOUR_M 6.0

// A rule turns its sites to lie along a wall this near.
#define CB_SITE_ALIGN_M 6.0

// A passage stays narrow for at least this far each way from a site.
#define CB_PASSAGE_M 3.0

// The ground that one person takes, each way.
#define CB_PERSON_SPACING_M 1.0

// The greatest clearance or width that a rule can name, which sets no limit.
#define CB_ANY_CLEARANCE_M 1000.0

typedef CB_ARRAY(uint64_t) cb_name_hashes;

typedef struct cb_needs {
    cb_name_hashes tags, districts;
} cb_needs;

// A prop or a cut-out: an upright box in its asset's frame.
typedef struct cb_upright_box {
    cb_vec3 centre, half;
    cb_vec3 axis; // Its own X. Level, and of unit length.
    bool is_cutout;
} cb_upright_box;

// An asset, or the one slot of a site that has none.
typedef struct cb_layout_order {
    uint64_t id;
    cb_state_tests when;
    cb_needs needs;
    CB_ARRAY(cb_vec3) slots;
    CB_ARRAY(cb_upright_box) blocks;
} cb_layout_order;

typedef enum cb_order_kind { CB_ORDER_VOLUME, CB_ORDER_SPAWN, CB_ORDER_RULE } cb_order_kind;

typedef struct cb_order {
    cb_order_kind kind;
    uint64_t id; // For a spawn, cb_spawn_id. For a rule, the hash of its name.
    cb_state_tests when;
    cb_name_hashes labels; // That a volume or a spawn gives.
    CB_ARRAY(cb_layout_order) layouts;

    cb_vec3 at; // Of a spawn.
    double yaw_degrees;

    cb_extent extent; // Of a volume or a rule.

    cb_needs needs; // Of a rule, as in cb_scene_rule.
    cb_name_hashes materials;
    double spacing_m, clearance_m[2], width_m[2], heights_m[2], way_out_m;
    uint32_t room, seed;
} cb_order;

// Starts zeroed.
typedef struct cb_orders {
    CB_ARRAY(cb_order) list; // The volumes come first.
    cb_life outlines;        // Only its points, for cb_extent_holds.
} cb_orders;

cb_status cb_orders_mark(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                         cb_error *error);

// False if memory ran out. The caller frees them either way.
bool cb_orders_read(const cb_unit *unit, cb_orders *orders);
void cb_orders_free(cb_orders *orders);

// Equal for two spawns only if their checks must come out the same.
uint64_t cb_spawn_id(const cb_scene *scene, const cb_scene_spawn *spawn);

uint64_t cb_label_hash(const char *name, bool is_district);

// How far from its site a slot, a prop or a cut-out of any asset lies.
double cb_orders_layout_reach_m(const cb_scene *scene);

// How far from a site any check looks at the navmesh.
double cb_orders_reach_m(const cb_scene *scene);

// The disc in which a rule's people must fit: it would hold about twice as many.
static inline double cb_room_radius_m(uint32_t room)
{
    return CB_PERSON_SPACING_M * sqrt(2 * room / CB_PI);
}

// The greatest distance that a rule's clearance, or its width, asks about.
static inline double cb_clearance_reach_m(const double clearance_m[2])
{
    return clearance_m[1] < CB_ANY_CLEARANCE_M ? clearance_m[1] : clearance_m[0];
}

#endif
