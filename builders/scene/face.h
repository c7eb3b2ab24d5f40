// A placed triangle, as builders see it. Faces are made one at a time, so a city's instances are
// never expanded all together.
#ifndef CB_BUILDERS_SCENE_FACE_H
#define CB_BUILDERS_SCENE_FACE_H

#include "builders/scene/scene.h"

typedef struct cb_face {
    cb_vec3 corners[3]; // In the scene's coordinates; counter-clockwise even when mirrored.
    uint32_t material;
    cb_solidity solidity;
    bool is_lid; // It bounds a solid, and is no surface.
    bool is_water_volume;
} cb_face;

// Remembers what neighbouring faces of one instance have in common.
typedef struct cb_face_cursor {
    const cb_scene_mesh *mesh;
    const cb_instance *instance;
    bool mirrored;
    uint32_t piece;
    cb_placed_piece placed;
} cb_face_cursor;

cb_face_cursor cb_face_cursor_of(const cb_scene *scene, const cb_instance *instance);

// Returns false for the lid of a piece that is not solid here: there is no such face.
bool cb_face_at(cb_face_cursor *cursor, uint32_t triangle, cb_face *face);

#endif
