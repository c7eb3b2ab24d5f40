// Triangle meshes, and the models that mesh files hold.
#ifndef CB_BUILDERS_MESH_MESH_H
#define CB_BUILDERS_MESH_MESH_H

#include "base/maths.h"
#include "base/text.h"

// What the alpha of a material's image means.
typedef enum cb_alpha_use { CB_ALPHA_IGNORED, CB_ALPHA_CUTS, CB_ALPHA_BLENDS } cb_alpha_use;

// A PNG, JPEG or other image, not yet decoded.
typedef struct cb_model_image {
    char *name;         // Its path, or for one that the model holds, words that lead to it.
    cb_writer embedded; // Empty for a file of its own.
} cb_model_image;

#define CB_MAX_RADIANCE 1e6

// How a surface glows and mirrors. All zero is a matt one that gives no light.
typedef struct cb_finish {
    float emission[3]; // Linear radiance, in the units of the sky's colour.
    float reflectance; // From 0 to 1: the share of its look that is a reflection.
    float roughness;   // From 0 to 1: how blurred that reflection is.
    bool lamp;         // Its emission is scaled by the lighting's `lamps`.
} cb_finish;

// A material as a mesh file describes it. A scene's `materials` add to it by name.
typedef struct cb_mesh_material {
    char *name;     // "" for faces that have none.
    float color[3]; // Linear.
    uint32_t image; // Into the model's images (in a scene, its textures), plus one; or zero.
    cb_finish finish;
    uint32_t emission_image; // As `image`, and at its coordinates. It multiplies the emission.
    cb_alpha_use alpha;
    float alpha_cutoff;  // For CB_ALPHA_CUTS: a texel with less is a hole.
    double uv_map[2][3]; // How the file moves the image. The mesh's looks already allow for it.
} cb_mesh_material;

typedef struct cb_triangle {
    uint32_t corners[3]; // Counter-clockwise from the front.
    uint32_t material;   // Into the mesh's materials.
} cb_triangle;

// Both are finite, and zero where the file gives none.
typedef struct cb_corner_look {
    float uv[2];     // (0, 0) is the image's top left corner, and (1, 1) its bottom right.
    float normal[3]; // Of unit length.
} cb_corner_look;

typedef struct cb_triangle_look {
    cb_corner_look corners[3];
} cb_triangle_look;

// A connected part of a mesh that encloses space, or would with lids on its holes.
typedef struct cb_piece cb_piece;

typedef struct cb_mesh {
    CB_ARRAY(cb_vec3) vertices;      // All finite.
    CB_ARRAY(cb_triangle) triangles; // The file's triangles, then the lids.
    CB_ARRAY(cb_mesh_material) materials;
    CB_ARRAY(cb_triangle_look) looks; // One for each of the file's triangles, or none at all.
    cb_box bounds;                    // Of the vertices that triangles use.

    // Set by cb_mesh_find_pieces.
    size_t lid_count;          // Invisible triangles that close the pieces' holes.
    uint32_t *triangle_pieces; // For each triangle, its piece or CB_NO_PIECE.
    cb_piece *pieces;
    size_t piece_count;
} cb_mesh;

typedef struct cb_model_node {
    uint32_t mesh;
    cb_transform transform; // To the model's space: metres, +Y up. It may mirror.
} cb_model_node;

// A mesh that a file uses many times is held once.
typedef struct cb_model {
    CB_ARRAY(cb_mesh) meshes;
    CB_ARRAY(cb_model_node) nodes;
    CB_ARRAY(cb_model_image) images;
    cb_strings files; // Every file that was read, or looked for and missed.
} cb_model;

// Reads an OBJ, glTF, GLB, FBX, PLY or STL file into a zeroed model, which the caller frees even
// after a failure. Several threads may read different files at once.
cb_status cb_model_read(const char *path, cb_model *model, cb_strings *warnings, cb_error *error);

// The same, with the meshes' looks and the images that the file holds.
cb_status cb_model_read_art(const char *path, cb_model *model, cb_strings *warnings,
                            cb_error *error);

void cb_model_image_free(cb_model_image *image);
void cb_model_free(cb_model *model);
void cb_mesh_free(cb_mesh *mesh);

// Whether the path has the extension of a format that cb_model_read knows.
bool cb_path_is_mesh(const char *path);

// The triangles that the file gave, without the lids.
static inline size_t cb_mesh_visible_count(const cb_mesh *mesh)
{
    return mesh->triangles.count - mesh->lid_count;
}

#endif
