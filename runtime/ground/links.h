// Links as they stand now: which site each end is at, and which resident polygon holds it.
#ifndef CB_RUNTIME_GROUND_LINKS_H
#define CB_RUNTIME_GROUND_LINKS_H

#include "runtime/ground/graph.h"
#include "runtime/ground/link_format.h"

struct cb_ground;
struct cb_slot;

// One end of a link.
typedef struct cb_landing {
    const cb_link_entry *link;
    struct cb_landing *other;
    bool is_entrance; // One may set out from here.
    uint32_t owner; // Zero for the city's links. Each platform's docks have a number of their own.

    const cb_link_site *site;   // NULL if this end does not exist in the present state.
    const struct cb_slot *slot; // The site's.
    cb_place place; // No polygon, unless the slot is resident and the spot is not cut out.
    struct cb_landing *next_on_polygon, *next_on_island;
} cb_landing;

typedef struct cb_links {
    cb_chunk chunk;
    cb_link_table table;
    double *least_costs;  // By kind.
    cb_landing *landings; // Two for each link: its start, then its goal.

    // For each slot, the landings that have a site in it.
    uint32_t *first_visitors; // By slot, and one more.
    uint32_t *visitors;
} cb_links;

// Takes the chunk over, whatever the result. Call it before any tile is attached or query made.
cb_status cb_links_load(struct cb_ground *ground, cb_chunk chunk, cb_error *error);
void cb_links_free(const cb_allocator *allocator, cb_links *links);

// Moves each end to its site in the present state.
void cb_links_follow_states(struct cb_ground *ground);

// The landings that have a site in a slot, in order, each as often as it has sites there.
typedef struct cb_visitors {
    const uint32_t *first, *end;
} cb_visitors;

cb_visitors cb_links_visitors(const cb_links *links, size_t slot);

// Hang a tile's landings on its graph, and take them off before that graph goes. Both
// tell the atlas.
void cb_links_seat(struct cb_ground *ground, const struct cb_ground_tile *tile);
void cb_links_unseat(struct cb_ground *ground, const struct cb_ground_tile *tile);

// The site of one end of a link in any state, or NULL.
const cb_link_site *cb_link_site_in(const struct cb_ground *ground, const cb_link_entry *link,
                                    int end, const uint8_t *values);

// Puts a landing on a polygon, and takes it off if it is on one.
void cb_landing_put(cb_landing *landing, cb_polygon *polygon, cb_flat at);
void cb_landing_lift(cb_landing *landing);

#endif
