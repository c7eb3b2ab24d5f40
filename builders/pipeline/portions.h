// Decides which zone each unit's chunks and assets go to, and what that zone is called.
#ifndef CB_BUILDERS_PIPELINE_PORTIONS_H
#define CB_BUILDERS_PIPELINE_PORTIONS_H

#include "builders/pipeline/merge.h"

// What one unit sends to one zone.
typedef struct cb_portion {
    cb_zone_entry zone; // Its name, kind, tile and when.
    cb_job *job;
    uint32_t when;         // Of its chunks.
    unsigned destinations; // A bit for each cb_destination.
    size_t order;
} cb_portion;

// Starts zeroed.
typedef struct cb_portions {
    CB_ARRAY(cb_portion) list; // Zone by zone, in the table's order.
    cb_strings names;
} cb_portions;

// `jobs` are sorted by place. False if memory ran out.
bool cb_portions_list(const cb_scene *scene, cb_job *const *jobs, size_t count, cb_whens *whens,
                      cb_portions *portions);
void cb_portions_free(cb_portions *portions);

static inline bool cb_portion_takes(const cb_portion *portion, unsigned destination)
{
    return portion->destinations >> destination & 1;
}

#endif
