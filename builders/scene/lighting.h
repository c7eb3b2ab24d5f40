// The scene's `lighting`, and the states with which light varies.
#ifndef CB_BUILDERS_SCENE_LIGHTING_H
#define CB_BUILDERS_SCENE_LIGHTING_H

#include "builders/scene/loader.h"

extern const cb_keys cb_lighting_keys, cb_sun_keys;

// Both fill the value's document.
cb_key_reader cb_read_lighting, cb_read_light_states;

// Gives the scene the top file's lightings and light states, once their names are resolved.
cb_status cb_lighting_gather(cb_loader *loader);

#endif
