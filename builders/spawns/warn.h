// Warnings of the sites that are off: a line for each that a designer placed, and one for all of a
// rule's that are off in the same states. Past a screenful, one more line counts the rest.
#ifndef CB_BUILDERS_SPAWNS_WARN_H
#define CB_BUILDERS_SPAWNS_WARN_H

#include "builders/pipeline/builder.h"
#include "builders/spawns/fault_format.h"

typedef struct cb_blamed_site {
    cb_site_fault fault;
    uint32_t source, asset;
    const cb_scene_rule *rule; // NULL for a spawn.
    double yaw_degrees;
} cb_blamed_site;

// Sorts them. False if memory ran out.
bool cb_sites_warn(const cb_link_input *input, cb_blamed_site *sites, size_t count,
                   cb_strings *warnings);

#endif
