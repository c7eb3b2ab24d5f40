// A file's `crimes` and `vignettes`.
#ifndef CB_BUILDERS_SCENE_ASSETS_H
#define CB_BUILDERS_SCENE_ASSETS_H

#include "builders/scene/loader.h"

extern const cb_keys cb_spawn_asset_keys, cb_slot_keys, cb_cutout_keys;

// Reads both sections. Call it once the file's prefabs are read, since their lists follow those.
cb_status cb_read_spawn_assets(const cb_json *root);

// Moves every file's definitions to the scene, and checks the references to them. All other
// references must have their targets.
cb_status cb_spawn_assets_gather(cb_loader *loader);

// The list that holds an asset's props.
static inline cb_reference cb_spawn_asset_group(const cb_scene_asset *asset)
{
    return (cb_reference){
        .kind = CB_REFERENCE_PREFAB, .target = asset->document, .list = asset->list};
}

#endif
