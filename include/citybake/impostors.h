// The city from afar: a coarse mesh for each building, painted from six sides. A block is one
// tile's impostors and their atlas. Blocks lie in the background zones.
//
// These calls allocate nothing, and any number of threads may make them between updates.
#ifndef CITYBAKE_IMPOSTORS_H
#define CITYBAKE_IMPOSTORS_H

#include "citybake/textures.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CB_IMPOSTOR_SIDES 6 // +X, -X, +Y, -Y, +Z and -Z of the impostor's own frame.
#define CB_IMPOSTOR_MIPS 4

// An atlas's layers share one layout. Each is BC1, and sRGB.
typedef enum cb_impostor_layer {
    CB_IMPOSTOR_COLOR,
    CB_IMPOSTOR_EMISSION,   // Multiply it by the block's emission_scale.
    CB_IMPOSTOR_LAMPS,      // Likewise, and by how brightly lamps burn at that time of day.
    CB_IMPOSTOR_REFLECTANCE // Grey.
} cb_impostor_layer;

// The calls below take it until the next update.
typedef struct cb_impostor_block {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    uint32_t impostor_count;
    uint64_t cursor; // Zero it to begin.
    uint64_t id[2];  // Equal ids mean equal meshes and atlases, in any state and after any rebuild.
    cb_vec3 min, max;
    int32_t tile_x, tile_z;
    uint32_t atlas_zone; // It holds the atlas's first two mips.
    float emission_scale;
} cb_impostor_block;

// Where one side's picture lies in mip 0 of the atlas.
typedef struct cb_impostor_side {
    uint16_t left, top;
    float texels_per_m; // Zero for a side of one colour, or one that no triangle faces.
} cb_impostor_side;

// Its own frame is upright, and turned to suit its walls. A point (x, y, z) of that frame lies at
// origin + x * (cos_yaw, 0, -sin_yaw) + y * (0, 1, 0) + z * (sin_yaw, 0, cos_yaw).
typedef struct cb_impostor {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    uint32_t layers;      // A bit, 1 << cb_impostor_layer, for each layer that shows on it.
    cb_vec3 origin;
    float cos_yaw, sin_yaw;
    float size_m[3]; // The mesh fills the box from zero to this.
    uint32_t vertex_count, index_count;
    uint32_t atlas_width, atlas_height;
    cb_impostor_side sides[CB_IMPOSTOR_SIDES];
    bool is_ground; // It stands for the tile's streets and water, and for no building.
    bool hidden;    // All the art that it stands for is resident, so draw that and not this.
} cb_impostor;

// In metres, in the impostor's frame.
typedef struct cb_impostor_vertex {
    float position[3];
} cb_impostor_vertex;

// Steps to the next block that is resident, in the present state. Returns false after the last.
CB_API bool cb_impostor_next_block(const cb_world *world, cb_impostor_block *block);

// A block's impostors are numbered from zero.
CB_API cb_status cb_impostor_get_info(const cb_world *world, const cb_impostor_block *block,
                                      uint32_t impostor, cb_impostor *info);

// Fills buffers of the sizes that cb_impostor_get_info gives. Front faces wind counter-clockwise.
CB_API cb_status cb_impostor_decode_mesh(const cb_world *world, const cb_impostor_block *block,
                                         uint32_t impostor, cb_impostor_vertex *vertices,
                                         uint16_t *indices);

// Gives CB_IMPOSTOR_MIPS mips. `first` is 0 while the block's atlas_zone is resident, and else 2.
//   CB_NOT_FOUND  No impostor of the block has that layer.
CB_API cb_status cb_impostor_get_atlas(const cb_world *world, const cb_impostor_block *block,
                                       cb_impostor_layer layer, cb_texture_mips *mips);

// What a shader does in place of stored texture coordinates. The point and its triangle's normal,
// of any length, are in the impostor's frame. (0, 0) is the atlas's top left corner.
CB_API void cb_impostor_uv(const cb_impostor *impostor, cb_vec3 point, cb_vec3 normal, float uv[2]);

#ifdef __cplusplus
}
#endif

#endif
