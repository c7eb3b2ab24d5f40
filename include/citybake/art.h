// What a renderer draws. A resident zone holds batches: each is a mesh, a material for each of its
// parts, and the places where it stands.
//
// These calls allocate nothing, and any number of threads may make them between updates. Each
// returns CB_NOT_LOADED if the zone is not resident.
#ifndef CITYBAKE_ART_H
#define CITYBAKE_ART_H

#include "citybake/textures.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CB_ART_MAX_LEVELS 8

typedef struct cb_art_vertex {
    uint16_t position[3]; // In the mesh's space: position_offset + position * position_step.
    int8_t normal[2];     // Octahedral, about Z. See cb_art_normal.
    uint16_t uv[2];       // uv_offset + uv * uv_step. (0, 0) is the top left, and textures repeat.
} cb_art_vertex;

// Takes the mesh's space to metres from the batch's origin: x = rows[0] . (x, y, z, 1), and so on.
typedef struct cb_art_instance {
    float rows[3][4];
} cb_art_instance;

typedef struct cb_art_batch {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    uint32_t instance_count;
    cb_vec3 origin;
    uint64_t mesh_id[2]; // Equal ids mean equal meshes, in any zone and after any rebuild.
    uint32_t vertex_count, index_count; // Of all levels together.
    uint32_t index_size;                // In bytes: 2 or 4.
    uint32_t part_count, level_count;   // Level 0 is the source, and each next has fewer triangles.
    float level_errors[CB_ART_MAX_LEVELS]; // How far each lies from level 0, in the mesh's space.
    float position_offset[3], position_step[3];
    float uv_offset[2], uv_step[2];
    bool mirrored; // The instances mirror the mesh, so its front faces wind clockwise.
    bool shared;   // The mesh is an asset, which other zones may use. Otherwise it is this zone's.
} cb_art_batch;

// The triangles of one level that have one material.
typedef struct cb_art_part {
    uint32_t struct_size;              // Set by the caller; the rest is filled in.
    uint32_t first_index, index_count; // There may be none.
    float color[3];                    // Linear. It multiplies the texture.
    const char *material;              // Its name, for as long as the zone is resident.
    cb_texture texture;
    cb_texture emission_texture;  // At the same coordinates. It multiplies `emission`.
    float emission[3];            // Linear radiance, in the units of the sky's colour.
    float reflectance, roughness; // From 0 to 1: how much it mirrors, and how blurred.
    bool lamp;                    // It shines only as far as the lighting's lamps are on.
    bool water;
} cb_art_part;

// Zero for a zone that holds no art. Batches are numbered from zero.
CB_API cb_status cb_art_batch_count(const cb_world *world, uint32_t zone, uint32_t *count);
CB_API cb_status cb_art_get_batch(const cb_world *world, uint32_t zone, uint32_t batch,
                                  cb_art_batch *info);
CB_API cb_status cb_art_get_part(const cb_world *world, uint32_t zone, uint32_t batch,
                                 uint32_t level, uint32_t part, cb_art_part *info);

// These fill buffers of the sizes that cb_art_get_batch gives. They write from first byte to last
// and never read, so the buffers may be the GPU's. After CB_ERR_CORRUPT, discard what was written.
CB_API cb_status cb_art_decode_mesh(const cb_world *world, uint32_t zone, uint32_t batch,
                                    cb_art_vertex *vertices, void *indices);
CB_API cb_status cb_art_decode_instances(const cb_world *world, uint32_t zone, uint32_t batch,
                                         cb_art_instance *instances);

// What a vertex shader does with `normal`. The result has unit length.
CB_API cb_vec3 cb_art_normal(const cb_art_vertex *vertex);

#ifdef __cplusplus
}
#endif

#endif
