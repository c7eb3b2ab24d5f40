// What all of a world's light grids share: their spacing, and the sky of each lighting.
#ifndef CB_RUNTIME_SCENERY_LIGHT_SKIES_H
#define CB_RUNTIME_SCENERY_LIGHT_SKIES_H

#include "citybake/light.h"
#include "streaming/store.h"

#define CB_CHUNK_SKIES CB_CHUNK_TYPE('L', 'S', 'K', 'Y')
#define CB_SKIES_VERSION 1

typedef struct cb_sky_entry {
    uint32_t when;
    cb_sky sky;
} cb_sky_entry;

// It is one allocation.
typedef struct cb_skies {
    double spacing_m;
    uint32_t count; // At least one.
    cb_sky_entry items[];
} cb_skies;

void cb_skies_write(double spacing_m, const cb_sky_entry *entries, size_t count, cb_writer *writer);

// From the store's allocator. It gives NULL for a world that was baked without light.
cb_status cb_skies_open(const cb_store *store, cb_skies **skies, cb_error *error);

// The first that holds in the store's states, or else the last.
uint32_t cb_skies_present(const cb_skies *skies, const cb_store *store);

#endif
