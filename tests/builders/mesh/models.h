// Reading a mesh file, and measuring what it places.
#ifndef CB_TESTS_BUILDERS_MESH_MODELS_H
#define CB_TESTS_BUILDERS_MESH_MODELS_H

#include "builders/mesh/mesh.h"
#include "tests/support/scratch.h"

typedef struct model_facts {
    size_t meshes, nodes, vertices; // As held.
    size_t triangles;               // As placed, like the rest.
    double area;
    cb_vec3 facing; // The sum of the fronts' normals, each as long as its triangle's area.
    cb_box bounds;
    char materials[256]; // Of the first mesh, as "name=red;" each.
    char warnings[2048], files[1024];
} model_facts;

model_facts model_facts_of(const char *path);

// The file is bad input, with a message that holds its name and `cause`.
void assert_model_refused(const char *path, const char *cause);

// Cut short or with a byte changed, at every `step` bytes, the file is read or else refused.
void assert_model_survives_damage(const char *path, size_t step);

// Saves `text` with its first `old` replaced by `with`, and with double quotes for single ones.
void write_model_variant(const char *path, const char *text, const char *old, const char *with);

#define assert_point(point, ...) assert_near(cb_distance((point), (cb_vec3){__VA_ARGS__}), 0, 1e-6)

#endif
