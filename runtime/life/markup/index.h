// Where the city has markup, in any state. It is resident, so a query knows which absent zones
// matter.
#ifndef CB_RUNTIME_LIFE_MARKUP_INDEX_H
#define CB_RUNTIME_LIFE_MARKUP_INDEX_H

#include "runtime/life/markup/format.h"
#include "runtime/zones.h"

typedef struct cb_markup_entry {
    int32_t tile_x, tile_z;
    cb_box bounds[CB_MARK_KINDS]; // Empty for a kind that it lacks.

    // These are found in reading. The first never falls along the list, and nor does the second.
    double most_z_so_far, least_z_from_here;
    cb_box all;
    uint32_t zone;
} cb_markup_entry;

typedef struct cb_markup_index {
    uint32_t count;
    cb_markup_entry entries[]; // By z, then x.
} cb_markup_index;

void cb_markup_index_write(const cb_markup_entry *entries, size_t count, cb_writer *writer);

// The index is one allocation, or NULL if the world has no markup.
cb_status cb_markup_index_open(const cb_store *store, cb_markup_index **index, cb_error *error);

// CB_NOT_FOUND, with advice, if the world has no markup.
cb_status cb_markup_require(const cb_zones *zones, cb_error *error);

// NULL if the zone never has markup.
const cb_markup_entry *cb_markup_entry_of(const cb_markup_index *index, uint32_t zone);

// What queries see. NULL if the zone is absent, or has no marks in this state.
const cb_mark_tile *cb_mark_tile_of(const cb_zones *zones, uint32_t zone);

#endif
