// What the readers of every mesh format share.
#ifndef CB_BUILDERS_MESH_READING_H
#define CB_BUILDERS_MESH_READING_H

#include "builders/mesh/mesh.h"

// The limits of one file. docs/meshes.md states them.
#define CB_MESH_MAX_BYTES ((size_t)4000 << 20)
enum {
    CB_MESH_MAX_VERTICES = 200000000,
    CB_MESH_MAX_TRIANGLES = 100000000,
    CB_MESH_MAX_FACE_CORNERS = 100000,
    CB_MESH_MAX_NODES = 10000000,
    CB_MESH_MAX_NESTING = 1000
};

// The albedo of a material that gives no colour.
#define CB_MESH_PLAIN_GREY 0.6F

// One call of cb_model_read.
typedef struct cb_model_reading {
    const char *path;
    cb_model *model;
    cb_strings *warnings;
    cb_error *error;
    bool with_art;
    bool float_vertices, float_nodes; // They came through single precision.
    size_t missing_textures;
    char first_missing_texture[256];
} cb_model_reading;

// Both put the file's path before the message.
#define CB_REFUSE(reading, ...)                                                                    \
    (cb_error_set((reading)->error, __VA_ARGS__),                                                  \
     cb_error_prefix((reading)->error, "%s", (reading)->path), CB_ERR_INPUT)
cb_status cb_reading_warn(cb_model_reading *reading, const char *format, ...) CB_PRINTF(2, 3);

// Looks for a side file that `owner` names, and forgives what another machine's paths get wrong:
// backslashes, letter case, and folders that are not here. *path is a string to free(), whether or
// not the file is there.
//   CB_NOT_FOUND  It is not there. The model's files now say where it was expected.
cb_status cb_reading_find(cb_model_reading *reading, const char *owner, const char *name,
                          char **path);

// Reads a whole file, and refuses one that is empty or only stands for the file that was meant.
cb_status cb_reading_load(cb_model_reading *reading, const char *path, cb_writer *content);

// Lists a file that was read.
cb_status cb_reading_note_file(cb_model_reading *reading, const char *path);

// Places one of the model's meshes.
cb_status cb_reading_add_node(cb_model_reading *reading, uint32_t mesh,
                              const cb_transform *transform);

// Appends a plain grey material. False if memory ran out.
bool cb_mesh_add_material(cb_mesh *mesh, const char *name);

// Brings each part into the range of an albedo.
void cb_mesh_material_paint(cb_mesh_material *material, double red, double green, double blue);

// Both take any numbers, and keep them within what a cb_finish may hold.
void cb_mesh_material_light(cb_mesh_material *material, cb_vec3 emission);
void cb_mesh_material_polish(cb_mesh_material *material, double reflectance, double roughness);

#endif
