// Why there is no path.
#ifndef CITYBAKE_WHY_H
#define CITYBAKE_WHY_H

#include "citybake/cutouts.h"
#include "citybake/nav.h"

#ifdef __cplusplus
extern "C" {
#endif

// What a cause names, and what `from` and `to` are.
typedef enum cb_cause_kind {
    CB_CAUSE_REGION,    // A closed region. Both are the point of it nearest to the start's side.
    CB_CAUSE_STATE,     // A state, with the `value` that it needs. Both are near what it changes.
    CB_CAUSE_ONE_WAY,   // A link that leads the wrong way, with its kind as `value`, and its ends.
    CB_CAUSE_AREA,      // An area that the query keeps off ("" is plain ground). As for a region.
    CB_CAUSE_LINK_KIND, // A kind of link that the query keeps off, and the ends of one such link.
    CB_CAUSE_CUTOUT,    // A cut-out. Both are its centre.
    CB_CAUSE_GAP        // The nearest points of the start's side of the mesh and of the goal's.
} cb_cause_kind;

typedef struct cb_nav_cause {
    cb_cause_kind kind;
    uint32_t remedy;          // Counts from zero. The causes of one remedy come together.
    const char *name, *value; // "" where there is none. They live as long as the world.
    cb_cutout_id cutout;
    cb_vec3 from, to;
    double width_m, rise_m; // From `from` to `to`: seen from above, and upwards.
} cb_nav_cause;

// Undoing all the causes of any one remedy joins the ends, and none of them can be spared. A gap is
// given only when no remedy is found, and then it is the only cause.
typedef struct cb_nav_why {
    uint32_t struct_size;
    uint32_t capacity;     // In: how many causes fit.
    cb_nav_cause *causes;  // In: the caller's buffer, which takes the first that fit.
    uint32_t count;        // Out: how many there are, whether or not they fit.
    uint32_t remedy_count; // Out.
} cb_nav_why;

// Answers as cb_nav_can_reach does. With CB_UNREACHABLE it names what stands in the way, and with
// CB_OFF_MESH whatever has taken an end's ground away.
//
// This is for tools and debugging, not for every frame. Unlike other queries it allocates and reads
// zones, on the calling thread, and it changes nothing. Call it when every change to the cut-outs
// has been through cb_world_update.
CB_API cb_status cb_nav_explain(cb_nav_query *query, cb_vec3 from, cb_vec3 to, cb_nav_why *why,
                                cb_error *error);

#ifdef __cplusplus
}
#endif

#endif
