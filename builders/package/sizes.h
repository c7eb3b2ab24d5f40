// Where a world's bytes go. A build works it out and keeps it in the table, so that a report reads
// no zone.
#ifndef CB_BUILDERS_PACKAGE_SIZES_H
#define CB_BUILDERS_PACKAGE_SIZES_H

#include "builders/scene/scene.h"
#include "streaming/chunk.h"

#define CB_CHUNK_SIZES CB_CHUNK_TYPE('S', 'I', 'Z', 'E')
#define CB_SIZES_VERSION 1

typedef enum cb_load { CB_LOAD_BASE, CB_LOAD_DETAIL, CB_LOAD_COUNT } cb_load;
extern const char *const cb_load_names[CB_LOAD_COUNT];

enum { CB_MAX_LARGEST = 3 };

typedef struct cb_type_size {
    cb_chunk_type type;
    uint64_t chunks, bytes, content_bytes; // Copies included.
} cb_type_size;

typedef struct cb_asset_size {
    const char *name;
    cb_chunk_type type;
    uint32_t bytes, content_bytes; // Of one copy.
    uint32_t users;                // Zones.
    bool is_copied, has_zone;
} cb_asset_size;

// A tile's zones of one load, with each asset that they need counted once.
typedef struct cb_load_size {
    uint64_t bytes;
    uint32_t largest[CB_MAX_LARGEST], largest_count; // Assets, the largest first.
} cb_load_size;

typedef struct cb_tile_size {
    int32_t x, z;
    cb_load_size loads[CB_LOAD_COUNT];
} cb_tile_size;

// Starts zeroed.
typedef struct cb_sizes {
    cb_packaging packaging;
    uint64_t zones;            // Other than the assets' own.
    uint64_t background_bytes; // Those zones, with each asset that they need counted once.
    CB_ARRAY(cb_type_size) types;
    CB_ARRAY(cb_asset_size) assets;
    CB_ARRAY(cb_tile_size) tiles;
    cb_writer content; // Once read: where the names lie.
} cb_sizes;

void cb_sizes_write(const cb_sizes *sizes, cb_writer *writer);

// The caller frees `sizes` even after a failure.
cb_status cb_sizes_read(cb_bytes content, cb_sizes *sizes, cb_error *error);
void cb_sizes_free(cb_sizes *sizes);

static inline uint64_t cb_asset_size_on_disk(const cb_asset_size *asset)
{
    return (uint64_t)asset->bytes * ((asset->is_copied ? asset->users : 0ULL) + asset->has_zone);
}

// Seeks are those of loading every zone once, with none of its assets resident.
typedef struct cb_duplication {
    uint64_t copied_assets, single_assets;
    uint64_t extra_bytes;
    uint64_t seeks, seeks_saved;
} cb_duplication;

cb_duplication cb_sizes_duplication(const cb_sizes *sizes);
uint64_t cb_sizes_budget(const cb_sizes *sizes, cb_load load);
uint64_t cb_sizes_background_budget(const cb_sizes *sizes);
uint64_t cb_sizes_disc_budget(const cb_sizes *sizes);

// Says what is over budget. False if memory ran out.
bool cb_sizes_warn(const cb_sizes *sizes, uint64_t world_bytes, cb_strings *warnings);

#endif
