// The table's list of vertex animations. Each is an asset in a zone of its own.
#ifndef CB_RUNTIME_SCENERY_ANIMATION_CATALOGUE_H
#define CB_RUNTIME_SCENERY_ANIMATION_CATALOGUE_H

#include "streaming/store.h"

#define CB_CHUNK_ANIMATION_LIST CB_CHUNK_TYPE('V', 'A', 'N', 'S')
#define CB_CHUNK_ANIMATION CB_CHUNK_TYPE('V', 'A', 'N', 'M')
#define CB_ANIMATION_VERSION 1

typedef struct cb_animation_entry {
    const char *name; // It lasts as long as the catalogue.
    cb_digest asset;
} cb_animation_entry;

typedef struct cb_animation_catalogue {
    cb_chunk chunk;
    cb_reader left;
} cb_animation_catalogue;

void cb_animation_entry_write(const cb_animation_entry *entry, cb_writer *writer);

// A world without animations has an empty one. The caller frees its chunk, even after a failure.
cb_status cb_animation_catalogue_open(const cb_store *store, cb_animation_catalogue *catalogue,
                                      cb_error *error);

// False after the last.
bool cb_animation_catalogue_next(cb_animation_catalogue *catalogue, cb_animation_entry *entry);

// Gives the zone that holds it, or CB_NOT_FOUND.
cb_status cb_animation_find(const cb_store *store, const char *name, uint32_t *zone,
                            cb_error *error);

#endif
