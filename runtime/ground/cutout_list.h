// The cut-outs that the game wants, and the slots whose tiles have yet to hear of a change.
#ifndef CB_RUNTIME_GROUND_CUTOUT_LIST_H
#define CB_RUNTIME_GROUND_CUTOUT_LIST_H

#include "base/maths.h"
#include "citybake/cutouts.h"

struct cb_ground;

// An id is a serial number times this, plus the cut-out's place in the list.
enum { CB_MAX_CUTOUTS = 1 << 20 };

typedef struct cb_cutout {
    cb_cutout_id id;   // Zero for a free place.
    cb_cutout_def def; // Fields that its shape does not read are zero.
    bool is_directed;  // A director's. That saves it, and the world's save does not.
} cb_cutout;

typedef struct cb_cutout_list {
    cb_cutout *items;
    uint32_t capacity;
    uint32_t first_free; // No place before it is free.
    uint64_t serial;     // The last one given out.

    uint64_t revision; // Rises with every change.
    bool *is_stale;    // By slot.
    uint32_t *stale;
    uint32_t stale_count;
} cb_cutout_list;

void cb_cutout_list_free(const cb_allocator *allocator, cb_cutout_list *list);

// Refuses a shape that cannot be, and zeroes the fields that a sound one does not read.
cb_status cb_cutout_check(cb_cutout_def *def, cb_error *error);

cb_status cb_cutouts_add(struct cb_ground *ground, const cb_cutout_def *def, cb_cutout_id *id,
                         cb_error *error);
cb_status cb_cutouts_move(struct cb_ground *ground, cb_cutout_id id, cb_vec3 centre,
                          double yaw_degrees);
cb_status cb_cutouts_remove(struct cb_ground *ground, cb_cutout_id id);

// Makes room for so many more, so that adding them allocates nothing. False if memory ran out.
bool cb_cutouts_reserve(struct cb_ground *ground, uint32_t count);

// NULL if no cut-out has the id.
cb_cutout *cb_cutouts_find(const cb_cutout_list *list, cb_cutout_id id);

// Makes these the only cut-outs wanted, under their ids. A failure changes nothing: it is
// CB_ERR_MEMORY, or CB_ERR_ARGUMENT for a bad shape or an id that is impossible or used twice.
cb_status cb_cutouts_restore(struct cb_ground *ground, const cb_cutout *cutouts, size_t count,
                             cb_error *error);

// Whether a cut-out, grown by `radius_m`, may reach into a box, seen from above.
bool cb_cutout_may_reach(const cb_cutout_def *def, double radius_m, cb_box box);

#endif
