#include "runtime/scenery/animation/head.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/status.h"

#include <string.h>

enum { TEXT_SIZE = 5, JOINT_SIZE = TEXT_SIZE + 4, PART_SIZE = TEXT_SIZE + 34, VERTEX_SIZE = 35 };

#define LEFT_HANDED 0x80000000U // In the word that holds a vertex's slot.
#define MAX_COORDINATE 1e12F

static void write_part(const cb_animated_part *part, cb_writer *writer)
{
    const cb_vertex_part *shown = &part->shown;
    const uint32_t words[] = {shown->node,           shown->primitive,   shown->vertex_count,
                              shown->triangle_count, shown->first_joint, shown->joint_count};
    cb_writer_text(writer, shown->name);
    for (size_t i = 0; i < CB_COUNT_OF(words); i++) {
        cb_writer_u32(writer, words[i]);
    }
    cb_writer_f32(writer, shown->step);
    for (int axis = 0; axis < 3; axis++) {
        cb_writer_u16(writer, part->below[axis]);
    }
}

static void write_names(const cb_animation_head *head, cb_writer *writer)
{
    cb_writer_u32(writer, head->clip_count);
    for (uint32_t i = 0; i < head->clip_count; i++) {
        cb_writer_text(writer, head->clips[i]);
    }
    cb_writer_u32(writer, head->joint_count);
    for (uint32_t i = 0; i < head->joint_count; i++) {
        cb_writer_text(writer, head->joints[i].name);
        cb_writer_u32(writer, head->joints[i].node);
    }
    cb_writer_u32(writer, head->part_count);
    for (uint32_t i = 0; i < head->part_count; i++) {
        write_part(&head->parts[i], writer);
    }
}

void cb_animation_head_write(const cb_animation_head *head, cb_writer *writer)
{
    cb_writer_u64(writer, head->source.low);
    cb_writer_u64(writer, head->source.high);
    cb_writer_f64(writer, head->frame_rate);
    cb_writer_u32(writer, head->frame_count);
    cb_writer_u32(writer, head->key_interval);
    cb_writer names = {0};
    write_names(head, &names);
    cb_writer_u32(writer, (uint32_t)names.size);
    cb_writer_put(writer, names.data, names.size);
    writer->failed |= names.failed;
    cb_writer_free(&names);
    for (uint32_t i = 0; i < head->vertex_count; i++) {
        const cb_rest_vertex *vertex = &head->vertices[i];
        for (int k = 0; k < 5; k++) {
            cb_writer_f32(writer, k < 3 ? vertex->position[k] : vertex->uv[k - 3]);
        }
        cb_writer_u32(writer, i - vertex->normal_twin);
        cb_writer_u32(writer, i - vertex->tangent_twin);
        cb_writer_u32(writer, vertex->slot | (vertex->handedness < 0 ? LEFT_HANDED : 0));
    }
    cb_writer_put(writer, head->leads, 3 * (size_t)head->vertex_count);
    for (size_t i = 0; i < 3 * (size_t)head->triangle_count; i++) {
        cb_writer_u32(writer, head->indices[i]);
    }
}

static void *take(const cb_allocator *allocator, cb_animation_head *head, size_t count, size_t size)
{
    head->memory_bytes += count * size;
    return cb_allocate(allocator, count, size);
}

static float read_coordinate(cb_reader *reader)
{
    const float value = cb_reader_f32(reader);
    reader->failed |= !(fabsf(value) <= MAX_COORDINATE);
    return value;
}

static void read_part(cb_reader *reader, cb_animation_head *head, cb_animated_part *part)
{
    cb_vertex_part *shown = &part->shown;
    uint32_t *const words[] = {&shown->node,           &shown->primitive,   &shown->vertex_count,
                               &shown->triangle_count, &shown->first_joint, &shown->joint_count};
    shown->name = cb_reader_text(reader);
    for (size_t i = 0; i < CB_COUNT_OF(words); i++) {
        *words[i] = cb_reader_u32(reader);
    }
    shown->step = read_coordinate(reader);
    for (int axis = 0; axis < 3; axis++) {
        part->below[axis] = cb_reader_u16(reader);
        reader->failed |= shown->step <= 0 || part->below[axis] > CB_OFFSET_MASK;
    }
    reader->failed |= shown->vertex_count > CB_ANIMATION_MAX_VERTICES - head->vertex_count ||
                      shown->triangle_count > CB_ANIMATION_MAX_TRIANGLES - head->triangle_count ||
                      (uint64_t)shown->first_joint + shown->joint_count > head->joint_count;
    shown->first_vertex = head->vertex_count;
    shown->first_triangle = head->triangle_count;
    head->vertex_count += shown->vertex_count;
    head->triangle_count += shown->triangle_count;
}

// This and the next return false if memory ran out.
static bool read_names(cb_reader *reader, const cb_allocator *allocator, cb_animation_head *head)
{
    head->clip_count = cb_reader_count(reader, TEXT_SIZE);
    head->clips = take(allocator, head, head->clip_count, sizeof *head->clips);
    for (uint32_t i = 0; head->clips && i < head->clip_count; i++) {
        head->clips[i] = cb_reader_text(reader);
    }
    head->joint_count = head->clips ? cb_reader_count(reader, JOINT_SIZE) : 0;
    head->joints = take(allocator, head, head->joint_count, sizeof *head->joints);
    for (uint32_t i = 0; head->joints && i < head->joint_count; i++) {
        head->joints[i].name = cb_reader_text(reader);
        head->joints[i].node = cb_reader_u32(reader);
    }
    head->part_count = head->joints ? cb_reader_count(reader, PART_SIZE) : 0;
    head->parts = take(allocator, head, head->part_count, sizeof *head->parts);
    for (uint32_t i = 0; head->parts && i < head->part_count; i++) {
        read_part(reader, head, &head->parts[i]);
    }
    return head->clips && head->joints && head->parts;
}

static void read_vertex(cb_reader *reader, const cb_animation_head *head, uint32_t index)
{
    cb_rest_vertex *vertex = &head->vertices[index];
    for (int k = 0; k < 5; k++) {
        *(k < 3 ? &vertex->position[k] : &vertex->uv[k - 3]) = read_coordinate(reader);
    }
    vertex->normal_twin = index - cb_reader_u32(reader);
    vertex->tangent_twin = index - cb_reader_u32(reader);
    const uint32_t word = cb_reader_u32(reader);
    vertex->slot = word & ~LEFT_HANDED;
    vertex->handedness = word & LEFT_HANDED ? -1 : 1;
    reader->failed |= vertex->normal_twin > index || vertex->tangent_twin > index ||
                      vertex->slot >= head->vertex_count;
}

static bool read_mesh(cb_reader *reader, const cb_allocator *allocator, cb_animation_head *head)
{
    const size_t corner_count = 3 * (size_t)head->triangle_count;
    head->vertices = take(allocator, head, head->vertex_count, sizeof *head->vertices);
    head->leads = take(allocator, head, head->vertex_count, 3);
    head->indices = take(allocator, head, corner_count, sizeof *head->indices);
    if (!head->vertices || !head->leads || !head->indices) {
        return false;
    }
    for (uint32_t i = 0; i < head->vertex_count; i++) {
        read_vertex(reader, head, i);
    }
    for (uint32_t i = 0; i < 3 * head->vertex_count; i++) {
        head->leads[i] = cb_reader_u8(reader);
        reader->failed |= head->leads[i] > i % head->vertex_count;
    }
    for (size_t i = 0; i < corner_count; i++) {
        head->indices[i] = cb_reader_u32(reader);
        reader->failed |= head->indices[i] >= head->vertex_count;
    }
    return true;
}

static bool counts_fit(const cb_animation_head *head, size_t bytes_left)
{
    return head->frame_rate >= 1 && head->frame_rate <= 1e6 && head->frame_count > 0 &&
           head->frame_count <= CB_ANIMATION_MAX_FRAMES && head->key_interval > 0 &&
           head->joint_count <= CB_ANIMATION_MAX_JOINTS && head->vertex_count > 0 &&
           bytes_left == (uint64_t)head->vertex_count * VERTEX_SIZE +
                             (uint64_t)head->triangle_count * 3 * sizeof(uint32_t);
}

cb_status cb_animation_head_read(cb_bytes bytes, const cb_allocator *allocator,
                                 cb_animation_head *head, cb_error *error)
{
    cb_reader reader = cb_reader_of(bytes);
    *head = (cb_animation_head){0};
    head->source.low = cb_reader_u64(&reader);
    head->source.high = cb_reader_u64(&reader);
    head->frame_rate = cb_reader_f64(&reader);
    head->frame_count = cb_reader_u32(&reader);
    head->key_interval = cb_reader_u32(&reader);
    const size_t names_size = cb_reader_count(&reader, 1);
    const uint8_t *stored_names = cb_reader_take(&reader, names_size, 1);
    head->texts = take(allocator, head, names_size, 1);
    if (head->texts && stored_names) {
        memcpy(head->texts, stored_names, names_size);
    }
    cb_reader names = cb_reader_of((cb_bytes){(const uint8_t *)head->texts, names_size});
    if (!head->texts || !read_names(&names, allocator, head)) {
        return CB_FAIL_MEMORY(error);
    }
    reader.failed |= !cb_reader_done(&names) || !counts_fit(head, reader.size - reader.offset);
    if (!reader.failed && !read_mesh(&reader, allocator, head)) {
        return CB_FAIL_MEMORY(error);
    }
    return reader.failed ? CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its mesh makes no sense")
                         : CB_OK;
}

void cb_animation_head_free(const cb_allocator *allocator, cb_animation_head *head)
{
    cb_release(allocator, (void *)head->clips);
    cb_release(allocator, head->joints);
    cb_release(allocator, head->parts);
    cb_release(allocator, head->vertices);
    cb_release(allocator, head->leads);
    cb_release(allocator, head->indices);
    cb_release(allocator, head->texts);
    *head = (cb_animation_head){0};
}
