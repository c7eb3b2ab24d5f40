#include "builders/animation/encode.h"

#include "builders/animation/arrange.h"
#include "builders/package/pack.h"
#include "runtime/scenery/animation/stream.h"

#include <float.h>
#include <lz4hc.h>
#include <string.h>

#define MAX_BYTES ((size_t)2000 * 1000 * 1000)
#define MAX_OFFSET 1e9

// A duration may pass a frame by this share of one, as a float does, and still end on it.
#define FRAME_SLACK 0.05

// A range of this many steps leaves one of the 1,024 codes for rounding its two ends outwards.
enum { RANGE_STEPS = CB_OFFSET_MASK - 1 };

typedef struct encoder {
    cb_performance *performance;
    cb_animation_head head;
    double *offsets;
    cb_box *ranges; // For each performer.
    cb_coded_frame frames[2];
    uint8_t *plain;
    cb_writer blocks[2]; // A record gives the size of the next, so it is written a frame late.
    LZ4_streamHC_t *packer;
} encoder;

static void composite(const encoder *self, uint32_t frame)
{
    cb_performance_weigh(self->performance, frame / self->head.frame_rate);
    cb_performance_composite(self->performance, self->performance->weights.items, self->offsets);
}

// Each holds zero, so that a vertex at rest is exact.
static void measure_ranges(const encoder *self)
{
    for (uint32_t frame = 0; frame < self->head.frame_count; frame++) {
        composite(self, frame);
        for (size_t i = 0; i < self->performance->performers.count; i++) {
            const cb_performer *performer = &self->performance->performers.items[i];
            const double *at = self->offsets + 3 * (size_t)performer->first_vertex;
            cb_box range = self->ranges[i];
            for (uint32_t k = 0; k < performer->vertex_count; k++, at += 3) {
                range = cb_box_include(range, (cb_vec3){at[0], at[1], at[2]});
            }
            self->ranges[i] = range;
        }
    }
}

// The primitives of a mesh share their step, or the seams between them would open.
static cb_status choose_steps(const encoder *self)
{
    size_t performer = 0;
    for (uint32_t i = 0; i < self->head.part_count; i++) {
        cb_animated_part *part = &self->head.parts[i];
        while (self->performance->performers.items[performer].node != part->shown.node) {
            performer++;
        }
        const cb_box range = self->ranges[performer];
        const cb_vec3 size = cb_sub(range.max, range.min);
        if (!(cb_length(size) <= MAX_OFFSET)) {
            return CB_GLTF_REFUSE(&self->performance->gltf, self->performance->gltf.nodes,
                                  part->shown.node, "its vertices move farther than 1e9");
        }
        const double span = fmax(fmax(size.x, size.y), size.z);
        const double low[] = {range.min.x, range.min.y, range.min.z};
        part->shown.step = fmaxf(nextafterf((float)(span / RANGE_STEPS), INFINITY), FLT_MIN);
        for (int axis = 0; axis < 3; axis++) {
            part->below[axis] = (uint16_t)-lrint(low[axis] / part->shown.step);
        }
    }
    return CB_OK;
}

// From the exact offsets, and never from the frame before, so errors do not add up.
static void quantise(const encoder *self, uint16_t *codes)
{
    const cb_animation_head *head = &self->head;
    for (uint32_t p = 0; p < head->part_count; p++) {
        const cb_vertex_part *part = &head->parts[p].shown;
        for (size_t i = part->first_vertex; i < part->first_vertex + part->vertex_count; i++) {
            for (size_t axis = 0; axis < 3; axis++) {
                const double offset = self->offsets[3 * i + axis];
                const long steps = offset != 0 ? lrint(offset / part->step) : 0;
                codes[axis * head->vertex_count + head->vertices[i].slot] =
                    (uint16_t)steps & CB_OFFSET_MASK;
            }
        }
    }
}

static bool pack_frame(encoder *self, uint32_t number)
{
    const cb_coded_frame *frame = &self->frames[number % 2];
    const bool is_key = number % self->head.key_interval == 0;
    composite(self, number);
    quantise(self, frame->codes);
    cb_performance_pose(self->performance, number / self->head.frame_rate, frame->joints);
    cb_frame_encode(&self->head, is_key ? NULL : &self->frames[1 - number % 2], frame, self->plain);

    cb_writer *block = &self->blocks[number % 2];
    const int size = (int)cb_frame_size(&self->head), bound = LZ4_compressBound(size);
    block->size = 0;
    char *room = (char *)cb_writer_extend(block, (size_t)bound);
    if (room) {
        block->size = (size_t)LZ4_compress_HC_extStateHC(self->packer, (const char *)self->plain,
                                                         room, size, bound, LZ4HC_CLEVEL_DEFAULT);
    }
    return room != NULL;
}

static void seal(cb_writer *content, size_t start)
{
    if (!content->failed) {
        cb_writer_u64(content, cb_hash64(content->data + start, content->size - start));
    }
}

static void write_head(const cb_animation_head *head, cb_writer *content)
{
    cb_writer plain = {0}, blocks = {0};
    cb_animation_head_write(head, &plain);
    cb_pack_blocks(cb_writer_bytes(&plain), NULL, 0, &blocks);
    cb_writer_u32(content, (uint32_t)blocks.size);
    cb_writer_u32(content, (uint32_t)plain.size);
    cb_writer_put(content, blocks.data, blocks.size);
    content->failed |= plain.failed || blocks.failed;
    seal(content, 0);
    cb_writer_free(&plain);
    cb_writer_free(&blocks);
}

static uint32_t record_size(const cb_writer *block)
{
    return (uint32_t)(CB_RECORD_HEAD_SIZE + block->size + CB_RECORD_TAIL_SIZE);
}

static cb_status write_frames(encoder *self, cb_writer *keys, cb_writer *records, cb_error *error)
{
    bool kept = pack_frame(self, 0);
    for (uint32_t number = 0; kept && number < self->head.frame_count; number++) {
        const cb_writer *block = &self->blocks[number % 2];
        const bool is_last = number + 1 == self->head.frame_count;
        const size_t start = records->size;
        kept = is_last || pack_frame(self, number + 1);
        if (number % self->head.key_interval == 0) {
            cb_writer_u32(keys, (uint32_t)start);
            cb_writer_u32(keys, record_size(block));
        }
        cb_writer_u32(records, number);
        cb_writer_u32(records, is_last ? 0 : record_size(&self->blocks[1 - number % 2]));
        cb_writer_put(records, block->data, block->size);
        seal(records, start);
        if (records->size > MAX_BYTES) {
            return CB_REFUSE(
                &self->performance->reading,
                "its frames pass the limit of 2 GB; split it, or lower \"frame_rate\"");
        }
    }
    return kept && !keys->failed && !records->failed ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status encode(encoder *self, cb_writer *content, cb_error *error)
{
    cb_animation_head *head = &self->head;
    head->leads = cb_allocate(NULL, head->vertex_count, 3);
    self->offsets = cb_allocate(NULL, head->vertex_count, 3 * sizeof *self->offsets);
    self->ranges = cb_allocate(NULL, self->performance->performers.count, sizeof *self->ranges);
    self->plain = cb_allocate(NULL, cb_frame_size(head), 1);
    self->packer = cb_allocate_raw(NULL, 1, sizeof *self->packer);
    if (!head->leads || !self->offsets || !self->ranges || !self->plain || !self->packer ||
        !cb_coded_frame_make(head, NULL, &self->frames[0]) ||
        !cb_coded_frame_make(head, NULL, &self->frames[1]) ||
        !cb_animation_arrange(self->performance, head)) {
        return CB_FAIL_MEMORY(error);
    }
    measure_ranges(self);
    CB_TRY(choose_steps(self));
    write_head(head, content);
    cb_writer records = {0};
    const cb_status status = write_frames(self, content, &records, error);
    cb_writer_put(content, records.data, records.size);
    cb_writer_free(&records);
    return status == CB_OK && content->failed ? CB_FAIL_MEMORY(error) : status;
}

static cb_status encode_performance(const cb_scene_animation *settings, cb_performance *performance,
                                    cb_writer *content, cb_error *error)
{
    const double rate = settings->frame_rate;
    const double frames = ceil(performance->duration_s * rate - FRAME_SLACK) + 1;
    if (frames > CB_ANIMATION_MAX_FRAMES) {
        return CB_REFUSE(&performance->reading,
                         "its %g s make more than the limit of %d frames; split it",
                         performance->duration_s, CB_ANIMATION_MAX_FRAMES);
    }
    encoder self = {
        .performance = performance,
        .head = {.source = performance->digest,
                 .frame_rate = rate,
                 .frame_count = (uint32_t)frames,
                 .key_interval = (uint32_t)fmax(round(settings->key_interval_s * rate), 1),
                 .clip_count = (uint32_t)settings->clips.count,
                 .joint_count = (uint32_t)performance->joints.count,
                 .part_count = (uint32_t)performance->parts.count,
                 .vertex_count = (uint32_t)performance->vertices.count,
                 .triangle_count = (uint32_t)(performance->indices.count / 3),
                 .clips = (const char **)settings->clips.items,
                 .joints = performance->joints.items,
                 .parts = performance->parts.items,
                 .vertices = performance->vertices.items,
                 .indices = performance->indices.items}};
    const cb_status status = encode(&self, content, error);
    for (int i = 0; i < 2; i++) {
        cb_coded_frame_free(NULL, &self.frames[i]);
        cb_writer_free(&self.blocks[i]);
    }
    free(self.head.leads);
    free(self.offsets);
    free(self.ranges);
    free(self.plain);
    free(self.packer);
    return status;
}

cb_status cb_animation_encode(const cb_scene_animation *animation, cb_writer *content,
                              cb_error *error)
{
    cb_performance performance;
    cb_status status =
        cb_performance_open(animation->path, (const char *const *)animation->clips.items,
                            animation->clips.count, &performance, error);
    if (status == CB_OK && !cb_digest_equal(performance.digest, animation->content)) {
        status = CB_FAIL(error, CB_ERR_IO, "%s: it changed during the build; build again",
                         animation->path);
    }
    status = status == CB_OK ? encode_performance(animation, &performance, content, error) : status;
    cb_performance_close(&performance);
    return status;
}
