// What a vertex animation holds before its frames: its timing, joints and mesh at rest.
// docs/formats/vertex_animation.md gives the bytes.
#ifndef CB_RUNTIME_SCENERY_ANIMATION_HEAD_H
#define CB_RUNTIME_SCENERY_ANIMATION_HEAD_H

#include "base/bytes.h"
#include "base/hash.h"
#include "citybake/vertex_animation.h"

enum {
    CB_ANIMATION_MAX_VERTICES = 2000000,
    CB_ANIMATION_MAX_TRIANGLES = 4000000,
    CB_ANIMATION_MAX_JOINTS = 65536,
    CB_ANIMATION_MAX_FRAMES = 1000000,
    CB_OFFSET_BITS = 10,
    CB_OFFSET_MASK = (1 << CB_OFFSET_BITS) - 1
};

typedef struct cb_animated_part {
    cb_vertex_part shown;
    uint16_t below[3]; // How many of the 1,024 steps of each axis lie below zero.
} cb_animated_part;

typedef struct cb_animated_joint {
    const char *name;
    uint32_t node;
} cb_animated_joint;

typedef struct cb_rest_vertex {
    float position[3], uv[2];
    // The first of the vertices that share its normal, and of those that share its tangent too. A
    // seam splits one point of the skin into such twins.
    uint32_t normal_twin, tangent_twin;
    uint32_t slot;      // Its place in a frame, where neighbours lie together.
    int32_t handedness; // 1 or -1: the fourth part of its tangent.
} cb_rest_vertex;

typedef struct cb_animation_head {
    cb_digest source;
    double frame_rate;
    uint32_t frame_count, key_interval;
    uint32_t clip_count, joint_count, part_count, vertex_count, triangle_count;
    const char **clips;
    cb_animated_joint *joints;
    cb_animated_part *parts;
    cb_rest_vertex *vertices;
    // By axis and then slot: how far back the slot lies whose delta predicts this one's, or zero.
    uint8_t *leads;
    uint32_t *indices;
    char *texts;           // Once read: all the names.
    uint64_t memory_bytes; // Once read.
} cb_animation_head;

static inline uint32_t cb_animation_key_count(const cb_animation_head *head)
{
    return (head->frame_count - 1) / head->key_interval + 1;
}

// A code is a number of steps, modulo 1,024.
static inline int32_t cb_steps_of_code(const cb_animated_part *part, int axis, uint16_t code)
{
    return ((code + part->below[axis]) & CB_OFFSET_MASK) - part->below[axis];
}

void cb_animation_head_write(const cb_animation_head *head, cb_writer *writer);

// Keeps nothing of `bytes`. The caller frees the head, even after a failure.
cb_status cb_animation_head_read(cb_bytes bytes, const cb_allocator *allocator,
                                 cb_animation_head *head, cb_error *error);
void cb_animation_head_free(const cb_allocator *allocator, cb_animation_head *head);

#endif
