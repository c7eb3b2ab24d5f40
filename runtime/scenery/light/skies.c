#include "runtime/scenery/light/skies.h"

#include "base/memory.h"
#include "base/status.h"

enum { ENTRY_SIZE = 56 };

// With points within 1e8 m, these keep the indices of nodes and tiles in 32 bits.
#define MIN_SPACING_M 0.1
#define MAX_SPACING_M 1e4

void cb_skies_write(double spacing_m, const cb_sky_entry *entries, size_t count, cb_writer *writer)
{
    cb_writer_f64(writer, spacing_m);
    cb_writer_u32(writer, (uint32_t)count);
    for (const cb_sky_entry *entry = entries; entry < entries + count; entry++) {
        cb_writer_u32(writer, entry->when);
        for (int i = 0; i < 6; i++) {
            cb_writer_f32(writer, i < 3 ? entry->sky.color[i] : entry->sky.sun_color[i - 3]);
        }
        cb_writer_f32(writer, entry->sky.lamps);
        cb_writer_vec3(writer, entry->sky.sun_direction);
    }
}

static float read_amount(cb_reader *reader)
{
    const float amount = cb_reader_f32(reader);
    reader->failed |= !isfinite(amount) || amount < 0;
    return amount;
}

static void read_entry(cb_reader *reader, const cb_states *states, cb_sky_entry *entry)
{
    cb_sky *sky = &entry->sky;
    sky->struct_size = sizeof *sky;
    entry->when = cb_reader_u32(reader);
    for (int i = 0; i < 6; i++) {
        *(i < 3 ? &sky->color[i] : &sky->sun_color[i - 3]) = read_amount(reader);
    }
    sky->lamps = read_amount(reader);
    sky->sun_direction = cb_reader_vec3(reader);
    reader->failed |= !cb_is_finite(sky->sun_direction) ||
                      (entry->when != CB_ALWAYS && entry->when >= states->when_count);
}

static cb_status read_skies(const cb_store *store, const cb_chunk *chunk, cb_skies **skies,
                            cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_SKIES_VERSION, "its light", error));
    cb_reader reader = cb_reader_of(chunk->content);
    const double spacing_m = cb_reader_f64(&reader);
    const uint32_t count = cb_reader_count(&reader, ENTRY_SIZE);
    cb_skies *made = cb_allocate(&store->allocator, 1, sizeof *made + count * sizeof *made->items);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    made->spacing_m = spacing_m;
    made->count = count;
    for (uint32_t i = 0; i < count; i++) {
        read_entry(&reader, &store->table.states, &made->items[i]);
    }
    if (!cb_reader_done(&reader) || count == 0 ||
        !(spacing_m >= MIN_SPACING_M && spacing_m <= MAX_SPACING_M) ||
        !(store->table.source.tile_size_m >= MIN_SPACING_M)) {
        cb_release(&store->allocator, made);
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its list of skies is malformed");
    }
    *skies = made;
    return CB_OK;
}

cb_status cb_skies_open(const cb_store *store, cb_skies **skies, cb_error *error)
{
    *skies = NULL;
    cb_chunk chunk;
    cb_status status = cb_store_unpack(store, CB_CHUNK_SKIES, &chunk, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    status = read_skies(store, &chunk, skies, error);
    cb_chunk_free(&store->allocator, &chunk);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
    }
    return status;
}

uint32_t cb_skies_present(const cb_skies *skies, const cb_store *store)
{
    uint32_t index = 0;
    while (index + 1 < skies->count &&
           !cb_when_holds(&store->table.states, skies->items[index].when, store->state_values)) {
        index++;
    }
    return index;
}
