// The scene's materials: what its files define by name, joined with the colours in use.
#ifndef CB_BUILDERS_SCENE_MATERIALS_H
#define CB_BUILDERS_SCENE_MATERIALS_H

#include "builders/scene/loader.h"

// In place of the index of a name.
#define CB_PLAIN_MATERIAL CB_NO_INDEX
#define CB_WATER_MATERIAL (CB_NO_INDEX - 1) // Of a `water` object.

// Where files disagree about a name, the top file decides.
cb_status cb_materials_gather(cb_loader *loader);

// Finds or adds the scene's material for a name and a colour. NULL takes the name's own colour.
cb_status cb_material_for(cb_loader *loader, uint32_t name, const float *color, uint32_t *material);

// Gives each of a mesh's own materials its match in the scene.
cb_status cb_materials_bind(cb_loader *loader, cb_scene_mesh *mesh);

// Warns of a definition that nothing uses, when a mesh has a material of nearly that name.
cb_status cb_materials_warn_of_slips(cb_loader *loader);

#endif
