// Playing vertex animation, which is streamed from the world's files a frame at a time. Lengths and
// spaces are those of the glTF file that it was made from. See docs/vertex_animation.md.
#ifndef CITYBAKE_VERTEX_ANIMATION_H
#define CITYBAKE_VERTEX_ANIMATION_H

#include "citybake/pose.h"
#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_vertex_player cb_vertex_player;

typedef struct cb_vertex_player_def {
    uint32_t struct_size;
    const char *name; // Among the scene's `vertex_animations`. Required.
} cb_vertex_player_def;

typedef struct cb_vertex_player_info {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    uint32_t frame_count;
    double frame_rate; // Frame N shows the time N / frame_rate.
    uint32_t part_count, joint_count, vertex_count, triangle_count;
    const uint32_t *indices; // Three for each triangle. They live as long as the player.
    uint64_t memory_bytes;   // All that the player holds, however long the animation is.
} cb_vertex_player_info;

// One primitive of one node. Its vertices are in the file's order.
typedef struct cb_vertex_part {
    uint32_t struct_size;     // Set by the caller; the rest is filled in.
    uint32_t node, primitive; // Their indices in the file.
    uint32_t first_vertex, vertex_count;
    uint32_t first_triangle, triangle_count;
    uint32_t first_joint, joint_count; // Those of its skin, in the skin's order.
    float step;       // Of its offsets. Along no axis is one out by more than half of it.
    const char *name; // The node's. It lives as long as the player.
} cb_vertex_part;

// The caller's arrays. Those that are NULL are not worked out.
typedef struct cb_vertex_frame {
    uint32_t struct_size;
    uint32_t vertex_capacity, joint_capacity;
    float *offsets;   // Three for each vertex: from its place in the mesh, before skinning.
    float *positions; // Three: that place plus the offset.
    float *normals;   // Three, of unit length. They need `positions`.
    float *tangents;  // Four, as in glTF. They need `normals`.
    cb_pose *joints;  // In the space of each one's parent node.
    cb_vec3 *joint_scales;
} cb_vertex_frame;

// Opens the animation's file, reads its mesh and takes all its memory. It counts as a query. The
// player then has no more need of the world, but keeps using its allocator and file reads.
//   CB_NOT_FOUND  The world has no animation of that name.
CB_API cb_status cb_vertex_player_create(const cb_world *world, const cb_vertex_player_def *def,
                                         cb_vertex_player **player, cb_error *error);

// NULL is ignored.
CB_API void cb_vertex_player_destroy(cb_vertex_player *player);

CB_API cb_status cb_vertex_player_get_info(const cb_vertex_player *player,
                                           cb_vertex_player_info *info);

// Parts and joints are numbered from zero. The name is NULL after the last joint.
CB_API cb_status cb_vertex_player_get_part(const cb_vertex_player *player, uint32_t index,
                                           cb_vertex_part *part);
CB_API const char *cb_vertex_player_joint_name(const cb_vertex_player *player, uint32_t index);

// Fills the frame for any time, by blending the two stored frames around it. Times beyond the ends
// give the ends. Playing forwards waits for one read for each new frame, and any other move starts
// from a key frame. It never allocates, and after a failure the player is still usable.
//   CB_ERR_NO_ROOM  A capacity is less than the count.
CB_API cb_status cb_vertex_player_sample(cb_vertex_player *player, double time_s,
                                         const cb_vertex_frame *frame, cb_error *error);

#ifdef __cplusplus
}
#endif

#endif
