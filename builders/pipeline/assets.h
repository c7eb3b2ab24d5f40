// An asset is one chunk that many zones may share, such as a mesh or a tier of a texture. It is
// baked and cached as a unit that belongs to no tile, and only if some tile's unit uses it.
#ifndef CB_BUILDERS_PIPELINE_ASSETS_H
#define CB_BUILDERS_PIPELINE_ASSETS_H

#include "builders/scene/scene.h"
#include "streaming/chunk.h"

typedef struct cb_built_chunk cb_built_chunk;

// Where a unit's chunk, or an asset that it uses, is sent.
typedef enum cb_destination {
    CB_TO_OWN_ZONE,
    CB_TO_DETAIL,     // The tile's detail zone. A named zone keeps its own detail.
    CB_TO_BACKGROUND, // The background zone of the tile's district, which is always resident.
    CB_TO_ON_DEMAND   // For assets only: it is stored, and no zone needs it.
} cb_destination;

// Fills chunk->content, on many threads at once. The warnings are cached with it, and every build
// repeats them after the asset's name.
typedef cb_status cb_asset_bake_fn(const cb_scene *scene, uint32_t source, cb_built_chunk *chunk,
                                   cb_strings *warnings, cb_error *error);

typedef struct cb_asset {
    cb_digest id; // Of all that can change its bytes, the versions of the code included.
    cb_chunk_type type;
    uint16_t version;
    uint32_t source; // The builder's own number for it, unique within the type: a mesh's index.
    uint64_t cost;   // An estimate, in triangles' worth of time.
    cb_asset_bake_fn *bake;
    char *name; // For people. Set by cb_assets_add.
} cb_asset;

typedef CB_ARRAY(cb_asset) cb_assets;

// Assets with equal ids are baked and stored once. False if memory ran out.
bool cb_assets_add(cb_assets *assets, cb_asset asset, const char *name_format, ...) CB_PRINTF(3, 4);
void cb_assets_sort(cb_assets *assets);
void cb_assets_free(cb_assets *assets);

// Searches a sorted list, such as a unit's. NULL if there is no such asset.
const cb_asset *cb_assets_find(const cb_assets *assets, cb_chunk_type type, uint32_t source);

typedef struct cb_use {
    const cb_asset *asset;
    cb_destination to;
} cb_use;

typedef CB_ARRAY(cb_use) cb_uses;

// Repeats, and an asset that is NULL, are passed over. False if memory ran out.
bool cb_uses_add(cb_uses *uses, const cb_asset *asset, cb_destination to);

// Sorts by id and then destination, and drops the repeats.
void cb_uses_settle(cb_uses *uses);

#endif
