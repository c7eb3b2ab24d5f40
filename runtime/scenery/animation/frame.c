#include "runtime/scenery/animation/frame.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

bool cb_coded_frame_make(const cb_animation_head *head, const cb_allocator *allocator,
                         cb_coded_frame *frame)
{
    frame->joints = cb_allocate(allocator, head->joint_count, CB_JOINT_CHANNELS * sizeof(float));
    frame->codes = cb_allocate(allocator, head->vertex_count, 3 * sizeof *frame->codes);
    return frame->joints && frame->codes;
}

void cb_coded_frame_free(const cb_allocator *allocator, cb_coded_frame *frame)
{
    cb_release(allocator, frame->joints);
    cb_release(allocator, frame->codes);
    *frame = (cb_coded_frame){0};
}

static uint32_t joint_bits(const cb_coded_frame *frame, size_t index)
{
    uint32_t bits = 0;
    if (frame) {
        memcpy(&bits, &frame->joints[index], sizeof bits);
    }
    return bits;
}

// Like bytes of like channels lie together, so that what stays still is a run of zeros.
static size_t joint_byte_at(const cb_animation_head *head, size_t index, size_t byte)
{
    return (index % CB_JOINT_CHANNELS * sizeof(float) + byte) * head->joint_count +
           index / CB_JOINT_CHANNELS;
}

// Skin moves smoothly, so a delta is near that of its lead. What is left is small, and its upper
// planes are runs of zeros even where the face is moving.
static void encode_axis(const cb_animation_head *head, const uint16_t *before,
                        const uint16_t *codes, uint8_t *planes)
{
    const size_t plane_size = cb_frame_plane_size(head);
    for (uint32_t slot = 0; slot < head->vertex_count; slot++) {
        const uint32_t lead = slot - head->leads[slot];
        const int32_t delta = codes[slot] - (before ? before[slot] : 0);
        const int32_t guess = lead == slot ? 0 : codes[lead] - (before ? before[lead] : 0);
        const int32_t rest = cb_code_difference(delta - guess);
        uint32_t folded = (uint32_t)(rest < 0 ? -2 * rest - 1 : 2 * rest);
        for (size_t at = slot / 8; folded != 0; folded >>= 1, at += plane_size) {
            planes[at] |= (uint8_t)((folded & 1) << slot % 8);
        }
    }
}

void cb_frame_encode(const cb_animation_head *head, const cb_coded_frame *before,
                     const cb_coded_frame *frame, uint8_t *bytes)
{
    memset(bytes, 0, cb_frame_size(head));
    for (size_t i = 0; i < (size_t)head->joint_count * CB_JOINT_CHANNELS; i++) {
        const uint32_t change = joint_bits(frame, i) ^ joint_bits(before, i);
        for (size_t byte = 0; byte < sizeof change; byte++) {
            bytes[joint_byte_at(head, i, byte)] = (uint8_t)(change >> 8 * byte);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        const size_t first = (size_t)axis * head->vertex_count;
        encode_axis(head, before ? before->codes + first : NULL, frame->codes + first,
                    bytes + cb_frame_planes_at(head, axis));
    }
}

// Puts each of the low four bits at the bottom of its own 16.
static uint64_t spread(uint32_t bits)
{
    return (bits & 15) * UINT64_C(0x0000200040008001) & UINT64_C(0x0001000100010001);
}

static void decode_deltas(const cb_animation_head *head, const uint8_t *planes, uint16_t *deltas)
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
            deltas[slot] =
                (uint16_t)(deltas[slot - head->leads[slot]] + (folded >> 1 ^ (0U - (folded & 1))));
        }
    }
}

bool cb_frame_decode(const cb_animation_head *head, const cb_coded_frame *before,
                     const uint8_t *bytes, const cb_coded_frame *frame)
{
    for (size_t i = 0; i < (size_t)head->joint_count * CB_JOINT_CHANNELS; i++) {
        uint32_t bits = joint_bits(before, i);
        for (size_t byte = 0; byte < sizeof bits; byte++) {
            bits ^= (uint32_t)bytes[joint_byte_at(head, i, byte)] << 8 * byte;
        }
        memcpy(&frame->joints[i], &bits, sizeof bits);
        if (!isfinite(frame->joints[i])) {
            return false;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        decode_deltas(head, bytes + cb_frame_planes_at(head, axis),
                      frame->codes + (size_t)axis * head->vertex_count);
    }
    for (size_t i = 0; i < 3 * (size_t)head->vertex_count; i++) {
        frame->codes[i] = (frame->codes[i] + (before ? before->codes[i] : 0)) & CB_OFFSET_MASK;
    }
    return true;
}
