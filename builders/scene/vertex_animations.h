// The scene's `vertex_animations`.
#ifndef CB_BUILDERS_SCENE_VERTEX_ANIMATIONS_H
#define CB_BUILDERS_SCENE_VERTEX_ANIMATIONS_H

#include "builders/scene/loader.h"

extern const cb_keys cb_vertex_animation_keys;

cb_key_reader cb_read_vertex_animations;

// Moves them to the scene, and takes the digests of their files.
cb_status cb_vertex_animations_gather(cb_loader *loader);

void cb_scene_animations_free(cb_scene_animations *animations);

#endif
