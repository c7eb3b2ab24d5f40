#include "runtime/scenery/animation/frame.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

bool cb_coded_frame_make(const cb_animation_head *head, const cb_allocator *allocator,
                         cb_coded_frame *frame)
{
    frame->joints =
        cb_allocate(allocator, head->joint_count, CB_JOINT_CHANNELS * sizeof *frame->joints);
    frame->codes = cb_allocate(allocator, head->vertex_count, 3 * sizeof *frame->codes);
    return frame->joints && frame->codes;
}

void cb_coded_frame_free(const cb_allocator *allocator, cb_coded_frame *frame)
{
    cb_release(allocator, frame->joints);
    cb_release(allocator, frame->codes);
    *frame = (cb_coded_frame){0};
}

// Takes 0, -1, 1, -2 to 0, 1, 2, 3, so that a small number of either sign has only low bits.
static uint64_t fold(uint64_t value)
{
    return value << 1 ^ (0 - (value >> 63));
}

static uint64_t unfold(uint64_t folded)
{
    return folded >> 1 ^ (0 - (folded & 1));
}

// Gives an item its bit in each of the zeroed planes.
static void put_bits(uint64_t folded, size_t item, uint8_t *planes, size_t plane_size)
{
    for (size_t at = item / 8; folded != 0; folded >>= 1, at += plane_size) {
        planes[at] |= (uint8_t)((folded & 1) << item % 8);
    }
}

static void encode_joints(const cb_animation_head *head, const int64_t *before,
                          const int64_t *joints, uint8_t *bytes)
{
    const size_t plane_size = cb_joint_plane_size(head);
    for (size_t i = 0; i < (size_t)head->joint_count * CB_JOINT_CHANNELS; i++) {
        put_bits(fold((uint64_t)(joints[i] - (before ? before[i] : 0))), i / CB_JOINT_CHANNELS,
                 bytes + i % CB_JOINT_CHANNELS * CB_JOINT_BITS * plane_size, plane_size);
    }
}

static void decode_joints(const cb_animation_head *head, const int64_t *before,
                          const uint8_t *bytes, int64_t *joints)
{
    const size_t plane_size = cb_joint_plane_size(head);
    for (size_t group = 0; group < plane_size * CB_JOINT_CHANNELS; group++) {
        const size_t channel = group / plane_size, at = group % plane_size;
        uint64_t folded[8] = {0};
        for (size_t plane = 0; plane < CB_JOINT_BITS; plane++) {
            uint64_t bits = bytes[(channel * CB_JOINT_BITS + plane) * plane_size + at];
            for (size_t k = 0; bits != 0; k++, bits >>= 1) {
                folded[k] |= (bits & 1) << plane;
            }
        }
        for (size_t joint = 8 * at; joint < CB_MIN(8 * at + 8, head->joint_count); joint++) {
            const size_t i = joint * CB_JOINT_CHANNELS + channel;
            joints[i] = (int64_t)((before ? (uint64_t)before[i] : 0) + unfold(folded[joint % 8]));
        }
    }
}

// Skin moves smoothly, so a delta is near that of its lead. What is left is small, and its upper
// planes are runs of zeros even where the face is moving.
static void encode_axis(const cb_animation_head *head, const uint8_t *leads, const uint16_t *before,
                        const uint16_t *codes, uint8_t *planes)
{
    const size_t plane_size = cb_frame_plane_size(head);
    for (uint32_t slot = 0; slot < head->vertex_count; slot++) {
        const uint32_t lead = slot - leads[slot];
        const int32_t delta = codes[slot] - (before ? before[slot] : 0);
        const int32_t guess = lead == slot ? 0 : codes[lead] - (before ? before[lead] : 0);
        put_bits(fold((uint64_t)cb_code_difference(delta - guess)), slot, planes, plane_size);
    }
}

void cb_frame_encode(const cb_animation_head *head, const cb_coded_frame *before,
                     const cb_coded_frame *frame, uint8_t *bytes)
{
    memset(bytes, 0, cb_frame_size(head));
    encode_joints(head, before ? before->joints : NULL, frame->joints, bytes);
    for (int axis = 0; axis < 3; axis++) {
        const size_t first = (size_t)axis * head->vertex_count;
        encode_axis(head, head->leads + first, before ? before->codes + first : NULL,
                    frame->codes + first, bytes + cb_frame_planes_at(head, axis));
    }
}

// Puts each of the low four bits at the bottom of its own 16.
static uint64_t spread(uint32_t bits)
{
    return (bits & 15) * UINT64_C(0x0000200040008001) & UINT64_C(0x0001000100010001);
}

static void decode_deltas(const cb_animation_head *head, const uint8_t *leads,
                          const uint8_t *planes, uint16_t *deltas)
{
    const size_t plane_size = cb_frame_plane_size(head);
    for (size_t at = 0; at < plane_size; at++) {
        uint64_t halves[2] = {0};
        for (size_t plane = 0; plane < CB_OFFSET_BITS; plane++) {
            const uint32_t bits = planes[plane * plane_size + at];
            halves[0] |= spread(bits) << plane;
            halves[1] |= spread(bits >> 4) << plane;
        }
        const size_t end = CB_MIN(8 * at + 8, head->vertex_count);
        for (size_t slot = 8 * at; slot < end; slot++) {
            const uint32_t folded = (uint16_t)(halves[slot / 4 % 2] >> 16 * (slot % 4));
            deltas[slot] = 0; // A slot without a lead is its own.
            deltas[slot] = (uint16_t)(deltas[slot - leads[slot]] + unfold(folded));
        }
    }
}

void cb_frame_decode(const cb_animation_head *head, const cb_coded_frame *before,
                     const uint8_t *bytes, const cb_coded_frame *frame)
{
    decode_joints(head, before ? before->joints : NULL, bytes, frame->joints);
    for (int axis = 0; axis < 3; axis++) {
        const size_t first = (size_t)axis * head->vertex_count;
        decode_deltas(head, head->leads + first, bytes + cb_frame_planes_at(head, axis),
                      frame->codes + first);
    }
    for (size_t i = 0; i < 3 * (size_t)head->vertex_count; i++) {
        frame->codes[i] = (frame->codes[i] + (before ? before->codes[i] : 0)) & CB_OFFSET_MASK;
    }
}
