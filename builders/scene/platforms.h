// A file's `platforms`, and the scenes of their own that they become.
#ifndef CB_BUILDERS_SCENE_PLATFORMS_H
#define CB_BUILDERS_SCENE_PLATFORMS_H

#include "builders/scene/loader.h"

extern const cb_keys cb_platform_keys, cb_dock_keys;

// Reads the section. Call it once the file's prefabs are read, since its lists follow theirs.
cb_status cb_read_platforms(const cb_json *value);

// Moves every file's definitions to the scene, in the order of their names.
cb_status cb_platforms_gather(cb_loader *loader);

// The list that holds a platform's objects.
static inline cb_reference cb_platform_group(const cb_scene_platform *platform)
{
    return (cb_reference){
        .kind = CB_REFERENCE_PREFAB, .target = platform->document, .list = platform->list};
}

// Takes the instances that have been placed out of the scene, for a platform or an asset.
cb_status cb_set_placed_apart(cb_loader *loader, cb_scene **apart);

// Gives each of those scenes the city's definitions. Nothing may be added to those afterwards.
void cb_finish_scenes_apart(cb_scene *scene);

void cb_scene_platform_free(cb_scene_platform *platform);

#endif
