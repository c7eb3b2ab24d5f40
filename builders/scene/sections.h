// The parts of a scene file that describe the world and place nothing. Each reader fills the
// value's document.
#ifndef CB_BUILDERS_SCENE_SECTIONS_H
#define CB_BUILDERS_SCENE_SECTIONS_H

#include "builders/scene/document.h"

extern const cb_keys cb_settings_keys, cb_agent_keys, cb_agent_link_keys, cb_material_keys;
extern const cb_settings cb_default_settings;
extern const cb_material cb_default_material;

cb_key_reader cb_read_settings, cb_read_agents, cb_read_materials, cb_read_states;

// For a section that only the top file decides.
cb_status cb_warn_if_included(const cb_json *value);

// Adds the default agents if the file gave none, and checks that the cells suit them all.
cb_status cb_agents_finish(cb_document *document, const cb_json *root, cb_error *error);

#endif
