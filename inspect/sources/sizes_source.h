// The account of sizes that a build leaves in a world's table.
#ifndef CB_INSPECT_SOURCES_SIZES_SOURCE_H
#define CB_INSPECT_SOURCES_SIZES_SOURCE_H

#include "builders/package/sizes.h"
#include "streaming/store.h"

// The caller frees `sizes` even after a failure.
cb_status cb_sizes_open(const cb_store *store, cb_sizes *sizes, cb_error *error);

// The table and all its zones, as stored.
uint64_t cb_store_total_bytes(const cb_store *store);

#endif
