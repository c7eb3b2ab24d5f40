// Collision as it lies in a world: see docs/formats/collision.md. Once checked, the bytes are used
// in place, so these structs are the format. They leave no padding, and assume little-endian.
#ifndef CB_RUNTIME_COLLISION_FORMAT_H
#define CB_RUNTIME_COLLISION_FORMAT_H

#include "base/hash.h"
#include "base/maths.h"
#include "streaming/chunk.h"

#define CB_CHUNK_COLLISION_INDEX CB_CHUNK_TYPE('C', 'O', 'L', 'X')
#define CB_CHUNK_COLLISION_TILE CB_CHUNK_TYPE('C', 'O', 'L', 'T')
#define CB_CHUNK_COLLISION_MESH CB_CHUNK_TYPE('C', 'O', 'L', 'M')
#define CB_COLLISION_VERSION 1

// A tile answers for this much beyond its sides, so that rounding opens no gap between two.
#define CB_COLLISION_MARGIN_M 0.001

#define CB_BVH_LEAF 0x80000000U
#define CB_BVH_STEPS 65535
#define CB_BVH_MAX_ITEMS (1U << 28)
enum { CB_BVH_WIDTH = 4, CB_BVH_MAX_DEPTH = 48, CB_BVH_COUNT_BITS = 3 };

// A child is zero if it is absent, a node's index, or CB_BVH_LEAF | first item << 3 | count - 1.
typedef struct cb_bvh_node {
    uint16_t sides[2][3][CB_BVH_WIDTH]; // Low and high, by axis, in steps of the tree's grid.
    uint32_t children[CB_BVH_WIDTH];
} cb_bvh_node;

// The nodes follow it.
typedef struct cb_bvh {
    float low[3], steps_per_unit[3]; // The grid.
    uint32_t node_count, item_count;
} cb_bvh;

static inline const cb_bvh_node *cb_bvh_nodes(const cb_bvh *tree)
{
    return (const cb_bvh_node *)(tree + 1);
}

static inline uint32_t cb_bvh_leaf_first(uint32_t leaf)
{
    return (leaf & ~CB_BVH_LEAF) >> CB_BVH_COUNT_BITS;
}

static inline uint32_t cb_bvh_leaf_count(uint32_t leaf)
{
    return (leaf & ((1U << CB_BVH_COUNT_BITS) - 1)) + 1;
}

// A view of checked bytes.
typedef struct cb_collision_mesh {
    const cb_bvh *tree;
    const uint64_t *materials; // The hashes of their names.
    const float *vertices;     // Three numbers each.
    const void *triangles;     // Three vertices and a material each.
    bool wide;                 // Those are uint32_t, and not uint16_t.
} cb_collision_mesh;

static inline bool cb_collision_mesh_is_wide(size_t vertex_count, size_t material_count)
{
    return CB_MAX(vertex_count, material_count) > UINT16_MAX + 1;
}

// Fields 0 to 2 are the corners, and 3 is the material.
static inline uint32_t cb_collision_field(const cb_collision_mesh *mesh, size_t triangle,
                                          size_t field)
{
    return mesh->wide ? ((const uint32_t *)mesh->triangles)[4 * triangle + field]
                      : ((const uint16_t *)mesh->triangles)[4 * triangle + field];
}

typedef struct cb_collision_instance {
    float axes[3][3], origin[3]; // From the mesh's coordinates to the tile's.
    uint32_t mesh;
    uint32_t material; // One more than an index into the tile's, or zero to keep the mesh's own.
} cb_collision_instance;

static inline cb_transform cb_collision_transform(const cb_collision_instance *instance)
{
    return (cb_transform){
        cb_vec3_of_floats(instance->axes[0]), cb_vec3_of_floats(instance->axes[1]),
        cb_vec3_of_floats(instance->axes[2]), cb_vec3_of_floats(instance->origin)};
}

// A view of a checked chunk.
typedef struct cb_collision_tile {
    int32_t x, z;
    cb_vec3 origin; // Of its coordinates, in the scene's.
    const cb_bvh *tree;
    const cb_collision_instance *instances;
    const uint64_t *materials;
    const cb_digest *assets; // The ids of its shared meshes.
    uint32_t asset_count;
    cb_collision_mesh meshes[]; // One for each asset, which its reader leaves zeroed; then its own.
} cb_collision_tile;

// For both, the bytes must be aligned to 8. A view is made of checked bytes, in constant time.
cb_status cb_collision_mesh_check(cb_bytes bytes, cb_error *error);
cb_collision_mesh cb_collision_mesh_view(cb_bytes bytes);

// The chunk's content must be aligned to 8, and outlive the tile, which ends with cb_release.
cb_status cb_collision_tile_read(const cb_chunk *chunk, const cb_allocator *allocator,
                                 cb_collision_tile **tile, cb_error *error);

#endif
