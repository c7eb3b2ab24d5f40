#include "inspect/sources/sizes_source.h"

cb_status cb_sizes_open(const cb_store *store, cb_sizes *sizes, cb_error *error)
{
    cb_chunk chunk;
    cb_status status = cb_store_unpack(store, CB_CHUNK_SIZES, &chunk, error);
    CB_TRY(status == CB_NOT_FOUND ? CB_ERR_CORRUPT : status);
    status = cb_chunk_check_version(&chunk, CB_SIZES_VERSION, "its account of sizes", error);
    if (status == CB_OK) {
        status = cb_sizes_read(chunk.content, sizes, error);
    }
    cb_chunk_free(&store->allocator, &chunk);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
    }
    return status;
}

uint64_t cb_store_total_bytes(const cb_store *store)
{
    uint64_t bytes = store->bundle.bytes.size;
    for (uint32_t i = 0; i < store->table.zone_count; i++) {
        bytes += store->table.zones[i].stored_bytes;
    }
    return bytes;
}
