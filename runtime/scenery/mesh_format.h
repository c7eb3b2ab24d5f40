// A mesh to draw, with its levels of detail. docs/formats/art.md gives the bytes.
#ifndef CB_RUNTIME_SCENERY_MESH_FORMAT_H
#define CB_RUNTIME_SCENERY_MESH_FORMAT_H

#include "citybake/art.h"
#include "streaming/chunk.h"

#define CB_CHUNK_ART_MESH CB_CHUNK_TYPE('A', 'M', 'S', 'H')
#define CB_ART_MESH_VERSION 1

typedef struct cb_art_mesh_head {
    uint32_t vertex_count, index_count, part_count, level_count;
    float position_offset[3], position_step[3], uv_offset[2], uv_step[2];
    float level_errors[CB_ART_MAX_LEVELS];
} cb_art_mesh_head;

// Points into the bytes that it was opened from.
typedef struct cb_art_mesh {
    cb_art_mesh_head head;
    const uint8_t *part_ends, *vertices, *indices;
} cb_art_mesh;

static inline uint32_t cb_art_index_size(const cb_art_mesh_head *head)
{
    // 0xFFFF stays free, since it restarts a strip in several graphics APIs.
    return head->vertex_count <= UINT16_MAX ? 2 : 4;
}

// `part_ends` says where each part's indices end, level by level.
void cb_art_mesh_write(const cb_art_mesh_head *head, const uint32_t *part_ends,
                       const cb_art_vertex *vertices, const uint32_t *indices, cb_writer *writer);

// Checks the head, and that the arrays are all there, in a time that does not depend on their size.
bool cb_art_mesh_open(cb_bytes bytes, cb_art_mesh *mesh);

// Opens it, and checks the parts too. The indices are checked as they are decoded.
cb_status cb_art_mesh_check(const cb_chunk *chunk, cb_error *error);

// Where a part's indices begin. Part `part_count` is the end of the level.
uint32_t cb_art_mesh_part_start(const cb_art_mesh *mesh, uint32_t level, uint32_t part);

// False if an index names no vertex.
bool cb_art_mesh_decode(const cb_art_mesh *mesh, cb_art_vertex *vertices, void *indices);

// `normal` may have any length but zero.
void cb_art_set_normal(cb_art_vertex *vertex, cb_vec3 normal);

#endif
