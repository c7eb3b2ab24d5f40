// One frame of a vertex animation, and its bytes before LZ4: the joints, then the planes of bits of
// every X, of every Y and of every Z. docs/formats/vertex_animation.md gives them.
#ifndef CB_RUNTIME_SCENERY_ANIMATION_FRAME_H
#define CB_RUNTIME_SCENERY_ANIMATION_FRAME_H

#include "runtime/scenery/animation/head.h"

// A joint's channels: its position, its rotation and its scale.
enum { CB_JOINT_POSITION = 0, CB_JOINT_ROTATION = 3, CB_JOINT_SCALE = 7, CB_JOINT_CHANNELS = 10 };

enum { CB_JOINT_BITS = 64 };

static inline double cb_joint_step(size_t channel)
{
    return channel >= CB_JOINT_ROTATION && channel < CB_JOINT_SCALE ? 0x1p-16 : 0x1p-20;
}

typedef struct cb_coded_frame {
    int64_t *joints; // All the channels of each joint in turn, in their steps.
    uint16_t *codes; // By slot: every X, then every Y, then every Z.
} cb_coded_frame;

// False if memory ran out. The caller frees it either way.
bool cb_coded_frame_make(const cb_animation_head *head, const cb_allocator *allocator,
                         cb_coded_frame *frame);
void cb_coded_frame_free(const cb_allocator *allocator, cb_coded_frame *frame);

static inline size_t cb_frame_plane_size(const cb_animation_head *head)
{
    return ((size_t)head->vertex_count + 7) / 8;
}

static inline size_t cb_joint_plane_size(const cb_animation_head *head)
{
    return ((size_t)head->joint_count + 7) / 8;
}

// Where an axis's first plane begins. Axis 3 gives the frame's size.
static inline size_t cb_frame_planes_at(const cb_animation_head *head, int axis)
{
    return cb_joint_plane_size(head) * CB_JOINT_CHANNELS * CB_JOINT_BITS +
           (size_t)axis * CB_OFFSET_BITS * cb_frame_plane_size(head);
}

static inline size_t cb_frame_size(const cb_animation_head *head)
{
    return cb_frame_planes_at(head, 3);
}

// The number from -512 to 511 that equals a difference of codes, modulo 1,024.
static inline int32_t cb_code_difference(int32_t difference)
{
    const uint32_t half = 1U << (CB_OFFSET_BITS - 1);
    return (int32_t)(((uint32_t)difference + half) & CB_OFFSET_MASK) - (int32_t)half;
}

// In both, `before` is NULL for a key frame.
void cb_frame_encode(const cb_animation_head *head, const cb_coded_frame *before,
                     const cb_coded_frame *frame, uint8_t *bytes);
void cb_frame_decode(const cb_animation_head *head, const cb_coded_frame *before,
                     const uint8_t *bytes, const cb_coded_frame *frame);

#endif
