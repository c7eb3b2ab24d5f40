// The city's sites, placed and checked, as the link step hands them to the tree.
#ifndef CB_BUILDERS_SPAWNS_SITE_LIST_H
#define CB_BUILDERS_SPAWNS_SITE_LIST_H

#include "builders/pipeline/builder.h"

// A site in some of its states. One whose ground or labels differ between states is listed once for
// each, under one name and with whens that exclude each other. One that is never on is not listed.
typedef struct cb_placed_site {
    const char *name; // Never empty. A rule's are "RULE/X,Z", by their cell of its grid.
    const char *kind;
    cb_vec3 at;
    double yaw_degrees;
    double weight; // The site's or the rule's, which is still to be multiplied by the asset's.
    cb_labels labels;
    uint32_t asset; // Of scene->life, or CB_NO_ASSET.
    uint32_t
        when; // Of the world's. It takes in the conditions of the site, the rule and the asset.

    // Where each of the asset's slots stands on the navmesh, in the asset's order. A site without
    // an asset has one.
    uint32_t first_slot, slot_count;
} cb_placed_site;

// Starts zeroed.
typedef struct cb_site_list {
    CB_ARRAY(cb_placed_site) sites; // In the order of their names.
    CB_ARRAY(cb_vec3) slots;        // In the scene's coordinates.
    cb_strings names;
} cb_site_list;

#endif
