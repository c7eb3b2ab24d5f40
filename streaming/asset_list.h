// The chunk that lists a zone's assets. An asset is one chunk, which lies either in the zone itself
// or in an `asset` zone that it needs. A zone that uses none has no list.
#ifndef CB_STREAMING_ASSET_LIST_H
#define CB_STREAMING_ASSET_LIST_H

#include "streaming/bundle.h"

#define CB_CHUNK_ASSET_LIST CB_CHUNK_TYPE('U', 'S', 'E', 'S')
#define CB_ASSET_LIST_VERSION 1

// The layer of every chunk that is an asset.
#define CB_ASSET_LAYER UINT16_MAX

typedef struct cb_listed_asset {
    cb_digest id;
    bool is_here;
    cb_stored_chunk chunk; // If it is here.
} cb_listed_asset;

typedef struct cb_asset_cursor {
    uint32_t count;
    cb_reader list;
    cb_bundle_cursor chunks;
} cb_asset_cursor;

// Checks the list against the zone's chunks. It allocates nothing, as the list is never compressed.
cb_status cb_asset_list_open(const cb_bundle *zone, cb_asset_cursor *cursor, cb_error *error);

// They come sorted by id. Returns false after the last.
bool cb_asset_list_next(cb_asset_cursor *cursor, cb_listed_asset *asset);

void cb_asset_list_put(cb_writer *list, cb_digest id, bool is_here);

#endif
