#include "runtime/life/markup/format.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/status.h"
#include "runtime/life/markup/index.h"

#include <string.h>

#define MM_PER_M 1000.0
#define NORMAL_STEPS 8000.0

enum { MOST_MM = 1000000000, LEAST_MARK_BYTES = 7 };

static int32_t to_mm(double metres)
{
    return (int32_t)floor(metres * MM_PER_M + 0.5);
}

static cb_vec3 to_metres(int32_t x, int32_t y, int32_t z)
{
    return (cb_vec3){x / MM_PER_M, y / MM_PER_M, z / MM_PER_M};
}

cb_packed_mark cb_mark_pack(const cb_mark *mark, cb_vec3 corner)
{
    const cb_vec3 a = cb_sub(mark->a, corner), b = cb_sub(mark->b, corner);
    const cb_vec3 normal = cb_scale(mark->normal, NORMAL_STEPS);
    return (cb_packed_mark){
        .a = {to_mm(a.x), to_mm(a.y), to_mm(a.z)},
        .along = {to_mm(b.x) - to_mm(a.x), to_mm(b.y) - to_mm(a.y), to_mm(b.z) - to_mm(a.z)},
        .height = to_mm(cb_length(mark->rise)),
        .drop = to_mm(mark->drop_m),
        .normal = {(int16_t)round(normal.x), (int16_t)round(normal.y), (int16_t)round(normal.z)}};
}

cb_mark cb_mark_unpack(const cb_packed_mark *packed, cb_mark_kind kind, cb_vec3 corner)
{
    const int32_t *a = packed->a, *along = packed->along;
    cb_vec3 n = {packed->normal[0], packed->normal[1], packed->normal[2]};
    const double length = cb_length(n);
    n = (cb_vec3){n.x / length, n.y / length, n.z / length};
    cb_mark mark = {
        .kind = kind,
        .a = cb_add(corner, to_metres(a[0], a[1], a[2])),
        .b = cb_add(corner, to_metres(a[0] + along[0], a[1] + along[1], a[2] + along[2])),
        .normal = n,
        .drop_m = packed->drop / MM_PER_M};
    if (kind == CB_MARK_WALL) {
        const cb_vec3 up = cb_sub((cb_vec3){0, 1, 0}, cb_scale(n, n.y));
        mark.rise = cb_scale(up, packed->height / MM_PER_M / cb_length(up));
    }
    return mark;
}

uint64_t cb_mark_id(const cb_mark *mark)
{
    const cb_vec3 points[] = {mark->a, mark->b, mark->rise, mark->normal};
    uint64_t words[3 * CB_COUNT_OF(points)], id = mark->kind;
    memcpy(words, points, sizeof words);
    for (size_t i = 0; i < CB_COUNT_OF(words); i++) {
        id = cb_scramble(id + words[i]);
    }
    return id;
}

cb_box cb_mark_bounds(const cb_mark *mark)
{
    const cb_box foot = cb_box_include((cb_box){mark->a, mark->a}, mark->b);
    return cb_box_union(foot, (cb_box){cb_add(foot.min, mark->rise), cb_add(foot.max, mark->rise)});
}

static bool is_point(cb_mark_kind kind)
{
    return kind == CB_MARK_PERCH || kind == CB_MARK_SWING;
}

static void write_mark(const cb_packed_mark *mark, cb_mark_kind kind, const int32_t last[3],
                       cb_writer *writer)
{
    for (int i = 0; i < 3; i++) {
        cb_writer_varint(writer, (int64_t)mark->a[i] - last[i]);
    }
    for (int i = 0; i < 3; i++) {
        cb_writer_varint(writer, mark->normal[i]);
    }
    for (int i = 0; i < 3 && !is_point(kind); i++) {
        cb_writer_varint(writer, mark->along[i]);
    }
    cb_writer_varint(writer, kind == CB_MARK_WALL ? mark->height : mark->drop);
}

void cb_mark_tile_write(cb_vec3 corner, const cb_packed_mark *marks,
                        const uint32_t counts[CB_MARK_KINDS], cb_writer *writer)
{
    cb_writer_vec3(writer, corner);
    for (int kind = 0; kind < CB_MARK_KINDS; kind++) {
        cb_writer_u32(writer, counts[kind]);
    }
    const int32_t *last = (const int32_t[3]){0};
    for (int kind = 0; kind < CB_MARK_KINDS; kind++) {
        for (uint32_t i = 0; i < counts[kind]; i++, marks++) {
            write_mark(marks, (cb_mark_kind)kind, last, writer);
            last = marks->a;
        }
    }
}

// Adds the next number to `base`, and fails unless the sum is in the range.
static int32_t read_within(cb_reader *reader, int64_t base, int64_t low, int64_t high)
{
    const int64_t step = cb_reader_varint(reader);
    reader->failed |= step < low - base || step > high - base;
    return reader->failed ? 0 : (int32_t)(base + step);
}

static cb_packed_mark read_mark(cb_reader *reader, cb_mark_kind kind, const int32_t last[3])
{
    cb_packed_mark mark = {0};
    for (int i = 0; i < 3; i++) {
        mark.a[i] = read_within(reader, last[i], -MOST_MM, MOST_MM);
    }
    for (int i = 0; i < 3; i++) {
        mark.normal[i] = (int16_t)read_within(reader, 0, -INT16_MAX, INT16_MAX);
    }
    for (int i = 0; i < 3 && !is_point(kind); i++) {
        mark.along[i] = read_within(reader, 0, -MOST_MM, MOST_MM);
    }
    *(kind == CB_MARK_WALL ? &mark.height : &mark.drop) = read_within(reader, 0, 0, MOST_MM);
    reader->failed |= mark.normal[0] == 0 && mark.normal[2] == 0;
    return mark;
}

static void read_marks(cb_reader *reader, const uint32_t counts[CB_MARK_KINDS], cb_mark_tile *tile)
{
    const int32_t *last = (const int32_t[3]){0};
    uint32_t next = 0;
    for (int k = 0; k < CB_MARK_KINDS; k++) {
        const cb_mark_kind kind = (cb_mark_kind)k;
        for (uint32_t i = 0; i < counts[kind]; i++, next++) {
            tile->marks[next] = read_mark(reader, kind, last);
            if (reader->failed) {
                return;
            }
            last = tile->marks[next].a;
            if (i % CB_MARK_GROUP == 0) {
                tile->groups[tile->group_count++] = (cb_mark_group){cb_box_empty(), next, 0, kind};
            }
            cb_mark_group *group = &tile->groups[tile->group_count - 1];
            const cb_mark mark = cb_mark_unpack(&tile->marks[next], kind, tile->corner);
            group->bounds = cb_box_union(group->bounds, cb_mark_bounds(&mark));
            group->count++;
        }
    }
}

cb_status cb_mark_tile_read(const cb_chunk *chunk, const cb_allocator *allocator,
                            cb_mark_tile **tile, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_MARKUP_VERSION, "its markup", error));
    cb_reader reader = cb_reader_of(chunk->content);
    const cb_vec3 corner = cb_reader_vec3(&reader);
    uint32_t counts[CB_MARK_KINDS];
    size_t total = 0, groups = 0;
    for (int kind = 0; kind < CB_MARK_KINDS; kind++) {
        counts[kind] = cb_reader_count(&reader, LEAST_MARK_BYTES);
        total += counts[kind];
        groups += (counts[kind] + CB_MARK_GROUP - 1) / CB_MARK_GROUP;
    }
    if (!reader.failed && cb_is_finite(corner) && total <= reader.size / LEAST_MARK_BYTES) {
        cb_mark_tile *made = cb_allocate_raw(allocator, 1,
                                             sizeof *made + groups * sizeof *made->groups +
                                                 total * sizeof *made->marks);
        if (!made) {
            return CB_FAIL_MEMORY(error);
        }
        *made = (cb_mark_tile){.corner = corner, .groups = (cb_mark_group *)(made + 1)};
        made->marks = (cb_packed_mark *)(made->groups + groups);
        read_marks(&reader, counts, made);
        if (cb_reader_done(&reader)) {
            *tile = made;
            return CB_OK;
        }
        cb_release(allocator, made);
    }
    return CB_FAIL(error, CB_ERR_CORRUPT, "its markup is damaged");
}

// Queries pass over a tile by the index alone, so its marks must lie where that says.
static bool is_indexed(const cb_mark_tile *tile, const cb_markup_index *index, uint32_t zone)
{
    const cb_markup_entry *entry = index ? cb_markup_entry_of(index, zone) : NULL;
    bool holds = entry != NULL;
    for (uint32_t i = 0; holds && i < tile->group_count; i++) {
        const cb_mark_group *group = &tile->groups[i];
        holds = cb_box_distance(entry->bounds[group->kind], group->bounds.min) == 0 &&
                cb_box_distance(entry->bounds[group->kind], group->bounds.max) == 0;
    }
    return holds;
}

static cb_status decode(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                        cb_zone_part *part, cb_error *error)
{
    cb_mark_tile *tile;
    CB_TRY(cb_mark_tile_read(&part->chunk, allocator, &tile, error));
    if (part->is_asset || !is_indexed(tile, zones->markup, zone)) {
        cb_release(allocator, tile);
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its markup is not where the world says");
    }
    part->object = tile;
    return CB_OK;
}

static void destroy(const cb_zones *zones, void *object)
{
    cb_release(&zones->store->allocator, object);
}

const cb_zone_product cb_mark_tile_product = {
    .type = CB_CHUNK_MARKS, .growth = 6, .fixed_bytes = 512, .decode = decode, .destroy = destroy};
