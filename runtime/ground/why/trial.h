// A trial: the world as it would be after some changes, made beside the real one.
#ifndef CB_RUNTIME_GROUND_WHY_TRIAL_H
#define CB_RUNTIME_GROUND_WHY_TRIAL_H

#include "base/status.h"
#include "citybake/why.h"
#include "runtime/ground/query.h"

// One call of cb_nav_explain. A failure stays set, and after it no trial joins anything.
typedef struct cb_inquiry {
    const cb_nav_query *query;
    const cb_ground *ground;
    const cb_volume *volume;
    cb_vec3 ends[2];
    cb_status status;
    cb_error *error;
} cb_inquiry;

// The undoing of one cause.
typedef struct cb_change {
    uint32_t kind;  // A CB_CAUSE_.
    uint32_t index; // Of the region, state, link, area, kind of link or cut-out.
    uint32_t value; // A state's value, or for a kind of link, one such link or CB_UNCHARTED.
} cb_change;

typedef struct cb_changes {
    cb_change *items;
    size_t count;
} cb_changes;

// Its nodes are the lands, and then the islands that the atlas lacks.
typedef struct cb_trial {
    cb_inquiry *inquiry;
    cb_ground ground;   // A shallow copy, with its own slots, regions and cut-outs.
    cb_nav_query query; // Of that ground, and fit only for snapping.
    uint8_t *state_values;
    cb_ground_tile **own_tiles; // By slot.
    bool *turned;               // By slot: its ground is not the real world's.
    cb_sheet sheet;
    cb_lands own_lands;
    const cb_lands *lands;

    const cb_island **strays;
    uint32_t stray_count, node_count;
    cb_web extras;     // Docks, the bridges of platforms, and links that are turned round.
    uint32_t nodes[2]; // Under the ends, even if barred, or CB_UNCHARTED.
    uint8_t *sides;    // By node, after cb_trial_flood: a bit for each end.
} cb_trial;

// Notes a failure if `done` is false, and returns whether the inquiry has had none.
static inline bool cb_inquiry_has_memory(cb_inquiry *inquiry, bool done)
{
    if (!done && inquiry->status == CB_OK) {
        inquiry->status = CB_FAIL_MEMORY(inquiry->error);
    }
    return done && inquiry->status == CB_OK;
}

// Whether a point may snap to ground in the slot.
bool cb_inquiry_is_near(const cb_inquiry *inquiry, const cb_slot *slot, cb_vec3 at);

// Reads the query's agent's tile of a slot in some state, uncut. NULL if it has none.
cb_ground_tile *cb_inquiry_read_tile(cb_inquiry *inquiry, size_t slot, const uint8_t *values);

// False after a failure. End the trial either way.
bool cb_trial_begin(cb_inquiry *inquiry, cb_changes changes, cb_trial *trial);
void cb_trial_end(cb_trial *trial);

// The node of an island of the trial's ground, or CB_UNCHARTED.
uint32_t cb_trial_node(const cb_trial *trial, const cb_island *island);
uint32_t cb_trial_area(const cb_trial *trial, uint32_t node);

// The node of a link's end, or CB_UNCHARTED.
uint32_t cb_trial_berth(const cb_trial *trial, uint32_t landing);

// Gives the trial its strays, its extras and the nodes of its ends.
bool cb_trial_anchor(cb_trial *trial, cb_changes changes);

// Marks what the start leads to and what leads to the goal, and returns whether they are joined.
bool cb_trial_flood(cb_trial *trial);

// Floods as if no region were closed and nothing masked. The trial is then fit for nothing else.
void cb_trial_open_all(cb_trial *trial);

#endif
