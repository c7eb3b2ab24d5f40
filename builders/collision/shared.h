// The collision meshes that instances share, as assets.
#ifndef CB_BUILDERS_COLLISION_SHARED_H
#define CB_BUILDERS_COLLISION_SHARED_H

#include "builders/pipeline/builder.h"

// Raise it with any change to the bytes of a tile or of a mesh.
#define CB_COLLISION_BAKE_VERSION 1

// The hash of the material's name, or this for water, which stops nothing.
#define CB_COLLISION_NO_SURFACE 0
uint64_t cb_collision_surface(const cb_material *material);

// These two are the builder's rows.
cb_status cb_collision_list_assets(const cb_scene *scene, uint32_t layer, cb_assets *assets,
                                   cb_error *error);
bool cb_collision_list_uses(const cb_unit *unit, cb_uses *uses);

// Whether a part is an instance of a shared mesh. The triangles of any other go to the tile's own.
bool cb_collision_is_shared(const cb_part *part);

// For a part that is shared. NULL if nothing of it stops a cast.
const cb_asset *cb_collision_asset_of(const cb_unit *unit, const cb_part *part);

// Where, in the mesh's coordinates, its asset's are measured from.
cb_vec3 cb_collision_mesh_origin(const cb_mesh *mesh);

bool cb_triangle_has_area(const cb_vec3 corners[3]);

#endif
