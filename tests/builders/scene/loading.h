// Loading scenes that tests write inline. In their JSON, ' stands for a double quote.
#ifndef CB_TESTS_BUILDERS_SCENE_LOADING_H
#define CB_TESTS_BUILDERS_SCENE_LOADING_H

#include "builders/scene/scene.h"
#include "tests/support/scratch.h"

#define UNIT_BOX "'type': 'box', 'size': [1, 1, 1]"

// A square of 2 by 2 m from zero that faces up, with the materials "road" and "water".
#define PLATE_OBJ                                                                                  \
    "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nusemtl road\nf 1 2 3\nusemtl water\nf 1 3 4\n"

// Writes scene.json as `{"version": 1, MEMBERS}`.
void write_scene_text(const char *members);

cb_scene load_file(const char *path);
cb_scene load_scene(const char *members);

// The message with which a file is refused as bad input.
cb_error refusal_of_file(const char *path);
cb_error refusal_of(const char *members);

cb_box placed_bounds(const cb_scene *scene, size_t instance);
const cb_material *material_of(const cb_scene *scene, size_t instance);
void assert_point(cb_vec3 point, double x, double y, double z);

#endif
