// The sites at which crimes, vignettes and other things can happen. The whole city's are known from
// the moment that a world opens, whichever zones are loaded.
//
// These calls count as queries, and none allocates. Texts live as long as the world. Sites are
// numbered from zero, until a reload. One whose ground or tags differ between states has a number
// for each form, under one name, and at most one of them is on.
#ifndef CITYBAKE_SPAWNS_H
#define CITYBAKE_SPAWNS_H

#include "citybake/cutouts.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_spawn_filter {
    uint32_t struct_size;
    uint32_t tag_count;
    cb_vec3 centre;
    double radius_m;         // In three dimensions, and inclusive. INFINITY takes the whole city.
    double inner_radius_m;   // Nearer sites are left out, which makes the sphere a band.
    const char *kind;        // Such as "crime". Default: any.
    const char *district;    // Default: any.
    const char *const *tags; // A site must have them all.
} cb_spawn_filter;

typedef struct cb_spawn_info {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    bool is_on;           // In the present state.
    const char *name, *kind;
    const char *asset, *faction; // Or "".
    cb_vec3 at;                  // With the yaw, the frame in which the asset's props are placed.
    double yaw_degrees;          // Counter-clockwise from above: 90 turns +Z to +X.
    double radius_m;             // Around `at`, it holds the slots and cut-outs.
    double weight;               // The site's times the asset's.
    double cooldown_s, site_cooldown_s;
    uint32_t slot_count, cutout_count;
} cb_spawn_info;

// Where an actor stands. A site without an asset has one.
typedef struct cb_spawn_slot {
    uint32_t struct_size;          // Set by the caller; the rest is filled in.
    bool passer_by;                // A pedestrian may fill it.
    const char *role, *class_name; // Or "".
    cb_vec3 at;                    // On the navmesh.
    double yaw_degrees;            // At 0 it faces +Z, and at 90 +X.
} cb_spawn_slot;

// Lists the sites that are on and pass the filter, in an order that depends only on the world. A
// kind, district or tag that the world lacks matches nothing.
//   CB_NOT_FOUND    The world was built without spawns.
//   CB_ERR_NO_ROOM  The first `capacity` were written, and *count says how many there are.
CB_API cb_status cb_spawns_find(const cb_world *world, const cb_spawn_filter *filter,
                                uint32_t *sites, size_t capacity, size_t *count);

// Gives the form that is on, if any is, or CB_NOT_FOUND if no site has the name.
CB_API cb_status cb_spawns_find_name(const cb_world *world, const char *name, uint32_t *site);

// In all states together.
CB_API uint32_t cb_spawns_count(const cb_world *world);

CB_API cb_status cb_spawn_get_info(const cb_world *world, uint32_t site, cb_spawn_info *info);

// Both are numbered from zero, in the asset's order, and come in the scene's coordinates.
CB_API cb_status cb_spawn_get_slot(const cb_world *world, uint32_t site, uint32_t index,
                                   cb_spawn_slot *slot);
CB_API cb_status cb_spawn_get_cutout(const cb_world *world, uint32_t site, uint32_t index,
                                     cb_cutout_def *cutout);

// A site's tags and districts, numbered from zero, or NULL after the last.
CB_API const char *cb_spawn_tag(const cb_world *world, uint32_t site, uint32_t index);
CB_API const char *cb_spawn_district(const cb_world *world, uint32_t site, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
