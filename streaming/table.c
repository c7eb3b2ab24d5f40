#include "streaming/table.h"

#include "base/memory.h"
#include "base/status.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MIN_ZONE_ENTRY_SIZE = 2 * 5 + 2 * 4 + 6 * 8 + 8 + 16 + 4 + 4 + 4 + 16 + 5 * 8 };

// More than any zone takes, and little enough that sums over zones cannot overflow.
#define MAX_MEMORY_BYTES ((uint64_t)1 << 38)

cb_zone_file_name cb_zone_file_name_of(cb_digest digest)
{
    cb_zone_file_name name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64 "%016" PRIx64 CB_ZONE_EXTENSION,
             digest.high, digest.low);
    return name;
}

int cb_zone_entry_compare(const cb_zone_entry *a, const cb_zone_entry *b)
{
    const int by_kind = strcmp(a->kind, b->kind);
    if (by_kind != 0) {
        return by_kind;
    }
    if (a->tile_z != b->tile_z) {
        return CB_COMPARE(a->tile_z, b->tile_z);
    }
    return a->tile_x != b->tile_x ? CB_COMPARE(a->tile_x, b->tile_x) : strcmp(a->name, b->name);
}

static int compare_entries(const void *a, const void *b)
{
    return cb_zone_entry_compare(a, b);
}

uint32_t cb_table_find_twin(const cb_table *table, const cb_zone_entry *entry)
{
    const cb_zone_entry *found =
        bsearch(entry, table->zones, table->zone_count, sizeof *entry, compare_entries);
    return found ? (uint32_t)(found - table->zones) : table->zone_count;
}

// Which of two zeros a minimum keeps depends on the objects' order; adding zero drops the sign.
static void write_box(cb_writer *writer, cb_box box)
{
    cb_writer_vec3(writer, cb_add(box.min, (cb_vec3){0}));
    cb_writer_vec3(writer, cb_add(box.max, (cb_vec3){0}));
}

static cb_box read_box(cb_reader *reader)
{
    cb_box box;
    box.min = cb_reader_vec3(reader);
    box.max = cb_reader_vec3(reader);
    reader->failed |= !cb_is_finite(box.min) || !cb_is_finite(box.max) || box.min.x > box.max.x ||
                      box.min.y > box.max.y || box.min.z > box.max.z;
    return box;
}

void cb_table_write(const cb_table *table, cb_writer *writer)
{
    cb_writer_u64(writer, table->source.triangle_count);
    cb_writer_u64(writer, table->source.instance_count);
    write_box(writer, table->source.bounds);
    cb_writer_f64(writer, table->source.tile_size_m);
    cb_states_write(&table->states, writer);
    cb_writer_u32(writer, table->zone_count);
    for (uint32_t i = 0; i < table->zone_count; i++) {
        const cb_zone_entry *zone = &table->zones[i];
        cb_writer_text(writer, zone->name);
        cb_writer_text(writer, zone->kind);
        cb_writer_i32(writer, zone->tile_x);
        cb_writer_i32(writer, zone->tile_z);
        write_box(writer, zone->bounds);
        cb_writer_u64(writer, zone->stored_bytes);
        cb_writer_u64(writer, zone->digest.low);
        cb_writer_u64(writer, zone->digest.high);
        cb_writer_u32(writer, zone->variant_count);
        cb_writer_u32(writer, zone->when);
        cb_writer_u32(writer, zone->need_count);
        cb_writer_u64(writer, zone->asset.low);
        cb_writer_u64(writer, zone->asset.high);
        cb_writer_vec3(writer, cb_add(zone->point, (cb_vec3){0}));
        cb_writer_f64(writer, zone->radius_m);
        cb_writer_u64(writer, zone->memory_bytes);
    }
    for (uint32_t i = 0; i < table->zone_count; i++) {
        for (uint32_t k = 0; k < table->zones[i].variant_count; k++) {
            cb_writer_u32(writer, table->zones[i].whens[k]);
        }
        for (uint32_t k = 0; k < table->zones[i].need_count; k++) {
            cb_writer_u32(writer, table->zones[i].needs[k]);
        }
    }
}

static void read_zone(cb_reader *reader, cb_zone_entry *zone)
{
    zone->name = cb_reader_text(reader);
    zone->kind = cb_reader_text(reader);
    zone->tile_x = cb_reader_i32(reader);
    zone->tile_z = cb_reader_i32(reader);
    zone->bounds = read_box(reader);
    zone->stored_bytes = cb_reader_u64(reader);
    zone->digest.low = cb_reader_u64(reader);
    zone->digest.high = cb_reader_u64(reader);
    zone->variant_count = cb_reader_u32(reader);
    zone->when = cb_reader_u32(reader);
    zone->need_count = cb_reader_u32(reader);
    zone->asset.low = cb_reader_u64(reader);
    zone->asset.high = cb_reader_u64(reader);
    zone->point = cb_reader_vec3(reader);
    zone->radius_m = cb_reader_f64(reader);
    zone->memory_bytes = cb_reader_u64(reader);
    zone->role = cb_zone_kind_of(zone->kind);
    reader->failed |= zone->stored_bytes > CB_BUNDLE_MAX_BYTES || !cb_is_finite(zone->point) ||
                      !isfinite(zone->radius_m) || zone->radius_m < 0 ||
                      zone->memory_bytes > MAX_MEMORY_BYTES;
}

// The implicit states are in the order of their zones. False if one is left over or malformed.
static bool find_states(cb_table *table)
{
    const cb_states *states = &table->states;
    uint32_t next = cb_states_own_count(states);
    for (uint32_t i = 0; i < table->zone_count; i++) {
        cb_zone_entry *zone = &table->zones[i];
        const bool found = next < states->state_count && states->states[next].value_count == 2 &&
                           strcmp(states->states[next].name, zone->name) == 0;
        zone->state = found ? next++ : CB_NO_STATE;
    }
    return next == states->state_count;
}

// Only an asset zone is needed, and it exists in every state. Each tile has one gameplay zone.
static bool zones_agree(const cb_table *table)
{
    for (uint32_t i = 0; i < table->zone_count; i++) {
        const cb_zone_entry *zone = &table->zones[i];
        const cb_zone_entry *last = i > 0 ? zone - 1 : NULL;
        if (last && last->role == CB_ZONE_KIND_GAMEPLAY && zone->role == CB_ZONE_KIND_GAMEPLAY &&
            last->tile_x == zone->tile_x && last->tile_z == zone->tile_z) {
            return false;
        }
        if (zone->role == CB_ZONE_KIND_ASSET &&
            (zone->when != CB_ALWAYS || zone->variant_count > 0)) {
            return false;
        }
        for (uint32_t k = 0; k < zone->need_count; k++) {
            if (table->zones[zone->needs[k]].role != CB_ZONE_KIND_ASSET) {
                return false;
            }
        }
    }
    return true;
}

// They take up the rest of the chunk. False if memory ran out.
static bool read_zone_whens(cb_reader *reader, const cb_allocator *allocator, cb_table *table)
{
    const size_t room = (reader->size - reader->offset) / sizeof *table->zone_whens;
    table->zone_whens = cb_allocate(allocator, room, sizeof *table->zone_whens);
    size_t count = 0;
    for (uint32_t i = 0; table->zone_whens && i < table->zone_count; i++) {
        cb_zone_entry *zone = &table->zones[i];
        zone->whens = &table->zone_whens[count];
        reader->failed |= zone->variant_count > room - count;
        for (uint32_t k = 0; k < zone->variant_count && !reader->failed; k++) {
            table->zone_whens[count++] = cb_reader_u32(reader);
            reader->failed |= zone->whens[k] >= table->states.when_count;
        }
        zone->needs = &table->zone_whens[count];
        reader->failed |= zone->need_count > room - count ||
                          (zone->when != CB_ALWAYS && zone->when >= table->states.when_count);
        for (uint32_t k = 0; k < zone->need_count && !reader->failed; k++) {
            table->zone_whens[count++] = cb_reader_u32(reader);
            reader->failed |=
                zone->needs[k] >= table->zone_count || table->zones[zone->needs[k]].need_count > 0;
        }
    }
    return table->zone_whens != NULL;
}

cb_status cb_table_read(const cb_chunk *chunk, const cb_allocator *allocator, cb_table *table,
                        cb_error *error)
{
    *table = (cb_table){0};
    if (chunk->version != CB_TABLE_VERSION) {
        return CB_FAIL(error, CB_ERR_VERSION, "table version %u is not one that Citybake %s reads",
                       chunk->version, cb_version());
    }
    cb_reader reader = cb_reader_of(chunk->content);
    table->source.triangle_count = cb_reader_u64(&reader);
    table->source.instance_count = cb_reader_u64(&reader);
    table->source.bounds = read_box(&reader);
    table->source.tile_size_m = cb_reader_f64(&reader);
    reader.failed |= !isfinite(table->source.tile_size_m) || table->source.tile_size_m <= 0;
    if (!cb_states_read(&reader, allocator, &table->states)) {
        return CB_FAIL_MEMORY(error);
    }
    table->zone_count = cb_reader_count(&reader, MIN_ZONE_ENTRY_SIZE);
    table->zones = cb_allocate(allocator, table->zone_count, sizeof *table->zones);
    if (!table->zones) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < table->zone_count && !reader.failed; i++) {
        read_zone(&reader, &table->zones[i]);
        reader.failed |=
            i > 0 && cb_zone_entry_compare(&table->zones[i - 1], &table->zones[i]) >= 0;
    }
    if (!reader.failed && !read_zone_whens(&reader, allocator, table)) {
        return CB_FAIL_MEMORY(error);
    }
    if (!cb_reader_done(&reader) || !find_states(table) || !zones_agree(table)) {
        return CB_FAIL(error, CB_ERR_CORRUPT,
                       "damaged: its list of states and zones makes no sense at byte %zu",
                       reader.offset);
    }
    return CB_OK;
}

void cb_table_free(const cb_allocator *allocator, cb_table *table)
{
    cb_states_free(allocator, &table->states);
    cb_release(allocator, table->zones);
    cb_release(allocator, table->zone_whens);
    *table = (cb_table){0};
}
