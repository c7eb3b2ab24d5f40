#include "runtime/life/markup/index.h"

#include "base/memory.h"
#include "base/status.h"

enum { ENTRY_BYTES = 8 + CB_MARK_KINDS * 24 };

// Whole metres, rounded outwards. An empty box is stored with its corners out of order.
static void write_box(cb_box box, cb_writer *writer)
{
    box = cb_box_is_empty(box) ? (cb_box){.min = {1, 1, 1}} : box;
    const double sides[] = {floor(box.min.x), floor(box.min.y), floor(box.min.z),
                            ceil(box.max.x),  ceil(box.max.y),  ceil(box.max.z)};
    for (size_t i = 0; i < CB_COUNT_OF(sides); i++) {
        cb_writer_i32(writer, (int32_t)sides[i]);
    }
}

static cb_box read_box(cb_reader *reader)
{
    double sides[6];
    for (size_t i = 0; i < CB_COUNT_OF(sides); i++) {
        sides[i] = cb_reader_i32(reader);
    }
    const bool is_empty = sides[0] > sides[3] || sides[1] > sides[4] || sides[2] > sides[5];
    return is_empty ? cb_box_empty()
                    : (cb_box){{sides[0], sides[1], sides[2]}, {sides[3], sides[4], sides[5]}};
}

void cb_markup_index_write(const cb_markup_entry *entries, size_t count, cb_writer *writer)
{
    cb_writer_u32(writer, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        cb_writer_i32(writer, entries[i].tile_x);
        cb_writer_i32(writer, entries[i].tile_z);
        for (int kind = 0; kind < CB_MARK_KINDS; kind++) {
            write_box(entries[i].bounds[kind], writer);
        }
    }
}

// The table lists zones in the entries' order, so one pass through it serves them all.
static bool read_entries(cb_reader *reader, const cb_table *table, cb_markup_index *index)
{
    uint32_t zone = 0;
    double most_z = -INFINITY, least_z = INFINITY;
    for (cb_markup_entry *entry = index->entries; entry < index->entries + index->count; entry++) {
        entry->tile_x = cb_reader_i32(reader);
        entry->tile_z = cb_reader_i32(reader);
        entry->all = cb_box_empty();
        for (int kind = 0; kind < CB_MARK_KINDS; kind++) {
            entry->bounds[kind] = read_box(reader);
            entry->all = cb_box_union(entry->all, entry->bounds[kind]);
        }
        entry->most_z_so_far = most_z = CB_MAX(most_z, entry->all.max.z);
        while (zone < table->zone_count && (table->zones[zone].role != CB_ZONE_KIND_GAMEPLAY ||
                                            table->zones[zone].tile_x != entry->tile_x ||
                                            table->zones[zone].tile_z != entry->tile_z)) {
            zone++;
        }
        if (zone == table->zone_count) {
            return false;
        }
        entry->zone = zone++;
    }
    for (uint32_t i = index->count; i-- > 0;) {
        index->entries[i].least_z_from_here = least_z =
            CB_MIN(least_z, index->entries[i].all.min.z);
    }
    return cb_reader_done(reader);
}

static cb_status read_index(const cb_store *store, const cb_chunk *chunk, cb_markup_index **index,
                            cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_MARKUP_VERSION, "its markup", error));
    cb_reader reader = cb_reader_of(chunk->content);
    const uint32_t count = cb_reader_count(&reader, ENTRY_BYTES);
    cb_markup_index *made =
        cb_allocate(&store->allocator, 1, sizeof *made + count * sizeof *made->entries);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    made->count = count;
    if (!read_entries(&reader, &store->table, made)) {
        cb_release(&store->allocator, made);
        return CB_FAIL(error, CB_ERR_CORRUPT, "%s: the index of its markup is damaged",
                       store->path);
    }
    *index = made;
    return CB_OK;
}

cb_status cb_markup_index_open(const cb_store *store, cb_markup_index **index, cb_error *error)
{
    cb_chunk chunk;
    cb_status status = cb_store_unpack(store, CB_CHUNK_MARKUP_INDEX, &chunk, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    status = read_index(store, &chunk, index, error);
    cb_chunk_free(&store->allocator, &chunk);
    return status;
}

cb_status cb_markup_require(const cb_zones *zones, cb_error *error)
{
    return zones->markup ? CB_OK
                         : CB_FAIL(error, CB_NOT_FOUND,
                                   "%s has no markup; build it with `markup` among --only",
                                   zones->store->path);
}

static int compare_zones(const void *zone, const void *entry)
{
    return CB_COMPARE(*(const uint32_t *)zone, ((const cb_markup_entry *)entry)->zone);
}

const cb_markup_entry *cb_markup_entry_of(const cb_markup_index *index, uint32_t zone)
{
    return bsearch(&zone, index->entries, index->count, sizeof *index->entries, compare_zones);
}

const cb_mark_tile *cb_mark_tile_of(const cb_zones *zones, uint32_t zone)
{
    const cb_zone_parts *parts = zones->items[zone].resident ? zones->items[zone].present : NULL;
    for (uint32_t i = parts ? parts->asset_count : 0; parts && i < parts->count; i++) {
        if (parts->items[i]->chunk.type == CB_CHUNK_MARKS) {
            return parts->items[i]->object;
        }
    }
    return NULL;
}
