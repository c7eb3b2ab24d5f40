// A world's folder, open for reading. After cb_store_open, any number of threads may read it, if
// the allocator and the file callbacks allow that. Every message names the file.
#ifndef CB_STREAMING_STORE_H
#define CB_STREAMING_STORE_H

#include "citybake/world.h"
#include "streaming/table.h"

typedef struct cb_store {
    cb_allocator allocator;
    cb_file_system files;
    char *path;
    uint64_t zone_kinds; // As in cb_world_def.
    bool reloadable;
    cb_table table;
    cb_bundle bundle; // The table's file, with the city-wide chunks.
    cb_chunk table_chunk;
    uint8_t
        *state_values; // By state: the index of the value that visits see. The defaults at first.
} cb_store;

// The chunk lasts until the call returns. Any status but CB_OK ends the visit.
typedef cb_status cb_chunk_visitor(void *user, const cb_chunk *chunk, cb_error *error);

// Reads and checks the table. After a failure there is nothing to close.
//   CB_ERR_NO_FILE  The folder has no table, or does not exist.
cb_status cb_store_open(const cb_world_def *def, cb_store *store, cb_error *error);

// The same, on malloc and the system's files.
cb_status cb_store_open_path(const char *path, cb_store *store, cb_error *error);
void cb_store_close(cb_store *store);

// Opens whatever is in the same folder now, in the same way.
cb_status cb_store_reopen(const cb_store *old, cb_store *store, cb_error *error);

// A number that tells one table from another: that of the store's own, and by one small read, that
// of the one in its folder now.
uint64_t cb_store_stamp(const cb_store *store);
cb_status cb_store_peek(const cb_store *store, uint64_t *stamp, cb_error *error);

// Chooses what later visits see, or returns CB_NOT_FOUND. No other thread may read meanwhile.
cb_status cb_store_set_state(cb_store *store, const char *name, const char *value, cb_error *error);

// Decompresses a city-wide chunk, for cb_chunk_free(&store->allocator, chunk), or returns
// CB_NOT_FOUND.
cb_status cb_store_unpack(const cb_store *store, cb_chunk_type type, cb_chunk *chunk,
                          cb_error *error);

// Whether the game wants zones of this kind.
static inline bool cb_store_takes(const cb_store *store, cb_zone_kind kind)
{
    return store->zone_kinds == 0 || store->zone_kinds >> kind & 1;
}

// As cb_world_find_zone.
cb_status cb_store_find_zone(const cb_store *store, const char *name, uint32_t *zone,
                             cb_error *error);

// The two halves of cb_store_read_zone. The bytes come from the store's allocator.
cb_status cb_store_read_zone_bytes(const cb_store *store, uint32_t zone, cb_bytes *bytes,
                                   cb_error *error);
cb_status cb_store_open_zone(const cb_store *store, uint32_t zone, cb_bytes bytes,
                             cb_bundle *bundle, cb_error *error);

// For reading a zone in pieces, through store->files. It checks the size, and blames nothing.
cb_status cb_store_open_zone_file(const cb_store *store, uint32_t zone, void **file,
                                  cb_error *error);

// Adds what to do about damage or a newer version to the message. Returns the status.
cb_status cb_store_advise(cb_status status, cb_error *error);

// Adds the zone's file and name, and advice, to the message of a failure. Returns the status.
cb_status cb_store_blame_zone(const cb_store *store, uint32_t zone, cb_status status,
                              cb_error *error);

// Reads a zone in one read, and checks all its bytes and that it is the one the table lists. A
// missing file is CB_ERR_CORRUPT.
cb_status cb_store_read_zone(const cb_store *store, uint32_t zone, cb_bundle *bundle,
                             cb_error *error);
void cb_store_free_zone(const cb_store *store, cb_bundle *bundle);

// Reads a zone, and shows the visitor its chunks of one type that exist in the store's state. No
// other chunk is decompressed.
cb_status cb_store_visit_zone(const cb_store *store, uint32_t zone, cb_chunk_type type,
                              cb_chunk_visitor *visitor, void *user, cb_error *error);

// The same for the given values of the states, or with NULL for every variant.
cb_status cb_store_visit_variants(const cb_store *store, uint32_t zone, cb_chunk_type type,
                                  const uint8_t *values, cb_chunk_visitor *visitor, void *user,
                                  cb_error *error);

// cb_store_visit_zone for every zone of a kind, in the table's order.
cb_status cb_store_visit(const cb_store *store, const char *kind, cb_chunk_type type,
                         cb_chunk_visitor *visitor, void *user, cb_error *error);

#endif
