// docs/formats/save.md gives the bytes.
#include "citybake/save.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/ground/grid.h"
#include "runtime/save_file.h"
#include "runtime/world.h"

#include <string.h>

static const cb_save_format format = {"CBSAVE\r\n", 1, "save"};

enum { COUNTS_BYTES = 12 };

// Without their names. A text takes five bytes more than its letters.
enum { STATE_BYTES = 10, REGION_BYTES = 14, CUTOUT_BYTES = 76 };

// A world without a navmesh has neither regions nor cut-outs.
typedef struct changes {
    const cb_states *states;
    const uint8_t *values;
    const cb_nav_region *regions;
    const cb_cutout *cutouts; // With gaps.
    uint32_t region_count, cutout_places, cutout_count;
} changes;

static bool is_saved(const cb_cutout *cutout)
{
    return cutout->id != 0 && !cutout->is_directed;
}

static changes changes_of(const cb_world *world)
{
    changes c = {.states = &cb_world_store(world)->table.states,
                 .values = cb_world_wanted_states(world)};
    const cb_ground *ground = cb_world_ground(world);
    if (ground) {
        c.regions = ground->regions.wanted;
        c.region_count = ground->settings.region_count;
        c.cutouts = ground->cutouts.items;
        c.cutout_places = ground->cutouts.capacity;
    }
    for (uint32_t i = 0; i < c.cutout_places; i++) {
        c.cutout_count += is_saved(&c.cutouts[i]);
    }
    return c;
}

static size_t measure(const changes *c)
{
    size_t size = CB_SAVE_FRAME_BYTES + COUNTS_BYTES + (size_t)c->cutout_count * CUTOUT_BYTES;
    for (uint32_t i = 0; i < c->states->state_count; i++) {
        const cb_state_entry *state = &c->states->states[i];
        size += STATE_BYTES + strlen(state->name) + strlen(state->values[c->values[i]]);
    }
    for (uint32_t i = 0; i < c->region_count; i++) {
        size += REGION_BYTES + strlen(c->regions[i].name);
    }
    return size;
}

static void write_cutout(cb_writer *writer, const cb_cutout *cutout)
{
    cb_writer_u64(writer, cutout->id);
    cb_writer_u32(writer, cutout->def.shape);
    cb_writer_vec3(writer, cutout->def.centre);
    cb_writer_vec3(writer, cutout->def.size_m);
    cb_writer_f64(writer, cutout->def.radius_m);
    cb_writer_f64(writer, cutout->def.yaw_degrees);
}

static void write_changes(cb_writer *writer, const changes *c)
{
    cb_writer_u32(writer, c->states->state_count);
    cb_writer_u32(writer, c->region_count);
    cb_writer_u32(writer, c->cutout_count);
    for (uint32_t i = 0; i < c->states->state_count; i++) {
        cb_writer_text(writer, c->states->states[i].name);
        cb_writer_text(writer, c->states->states[i].values[c->values[i]]);
    }
    for (uint32_t i = 0; i < c->region_count; i++) {
        cb_writer_text(writer, c->regions[i].name);
        cb_writer_f64(writer, c->regions[i].cost);
        cb_writer_u8(writer, c->regions[i].open);
    }
    for (uint32_t i = 0; i < c->cutout_places; i++) {
        if (is_saved(&c->cutouts[i])) {
            write_cutout(writer, &c->cutouts[i]);
        }
    }
}

cb_status cb_world_save(const cb_world *world, void *buffer, size_t capacity, size_t *size)
{
    if (!world || !size || (!buffer && capacity > 0)) {
        return CB_ERR_ARGUMENT;
    }
    const changes c = changes_of(world);
    *size = measure(&c);
    if (*size > capacity) {
        return CB_ERR_NO_ROOM;
    }
    cb_writer writer = cb_save_begin(&format, buffer, *size);
    write_changes(&writer, &c);
    cb_save_end(&writer);
    return CB_OK;
}

// A save, decoded for one world.
typedef struct restored {
    uint8_t *values;
    cb_nav_region *regions;
    cb_cutout *cutouts;
    uint32_t cutout_count, skipped;
} restored;

static void read_states(cb_reader *reader, uint32_t count, const cb_states *states, restored *r)
{
    for (uint32_t i = 0; i < count; i++) {
        const char *name = cb_reader_text(reader);
        const char *value = cb_reader_text(reader);
        r->skipped += cb_states_assign(states, name, value, r->values, NULL) != CB_OK;
    }
}

static void read_regions(cb_reader *reader, uint32_t count, const cb_nav_settings *settings,
                         restored *r)
{
    for (uint32_t i = 0; i < settings->region_count; i++) {
        r->regions[i] = settings->regions[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = cb_region_list_find(settings, cb_reader_text(reader));
        const double cost = cb_reader_f64(reader);
        const bool open = cb_reader_u8(reader) != 0;
        reader->failed |= !(cost > 0 && cost < INFINITY);
        if (index < settings->region_count) {
            r->regions[index].cost = cost;
            r->regions[index].open = open;
        } else {
            r->skipped++;
        }
    }
}

static void read_cutouts(cb_reader *reader, restored *r)
{
    for (uint32_t i = 0; i < r->cutout_count; i++) {
        cb_cutout *cutout = &r->cutouts[i];
        cutout->id = cb_reader_u64(reader);
        cutout->def.shape = cb_reader_u32(reader);
        cutout->def.centre = cb_reader_vec3(reader);
        cutout->def.size_m = cb_reader_vec3(reader);
        cutout->def.radius_m = cb_reader_f64(reader);
        cutout->def.yaw_degrees = cb_reader_f64(reader);
    }
}

static cb_status decode(const cb_world *world, cb_reader *reader, restored *r, cb_error *error)
{
    static const cb_nav_settings no_navmesh;
    const cb_store *store = cb_world_store(world);
    const cb_ground *ground = cb_world_ground(world);
    const cb_nav_settings *settings = ground ? &ground->settings : &no_navmesh;
    const uint32_t state_count = cb_reader_count(reader, STATE_BYTES);
    const uint32_t region_count = cb_reader_count(reader, REGION_BYTES);
    r->cutout_count = cb_reader_count(reader, CUTOUT_BYTES);
    r->values = cb_allocate(&store->allocator, store->table.states.state_count, 1);
    r->regions = cb_allocate(&store->allocator, settings->region_count, sizeof *r->regions);
    r->cutouts = cb_allocate(&store->allocator, r->cutout_count, sizeof *r->cutouts);
    if (!r->values || !r->regions || !r->cutouts) {
        return CB_FAIL_MEMORY(error);
    }
    read_states(reader, state_count, &store->table.states, r);
    read_regions(reader, region_count, settings, r);
    read_cutouts(reader, r);
    r->skipped += ground ? 0 : r->cutout_count;
    return cb_save_check_done(&format, reader, error);
}

static cb_status apply(cb_world *world, const restored *r, cb_error *error)
{
    cb_ground *ground = cb_world_change_ground(world);
    const cb_status status =
        ground ? cb_cutouts_restore(ground, r->cutouts, r->cutout_count, error) : CB_OK;
    if (status == CB_ERR_ARGUMENT) {
        cb_error_prefix(error, "the save is damaged");
        return CB_ERR_CORRUPT;
    }
    CB_TRY(status);
    CB_TRY(cb_world_want_states(world, r->values, error));
    if (ground) {
        memcpy(ground->regions.wanted, r->regions,
               ground->settings.region_count * sizeof *r->regions);
        ground->regions.changed = true;
    }
    return CB_OK;
}

cb_status cb_world_restore(cb_world *world, const void *save, size_t size, uint32_t *skipped,
                           cb_error *error)
{
    if (!world || !save) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_world_restore needs a world and a save");
    }
    cb_reader reader;
    CB_TRY(cb_save_open(&format, (cb_bytes){save, size}, &reader, error));
    restored r = {0};
    cb_status status = decode(world, &reader, &r, error);
    if (status == CB_OK) {
        status = apply(world, &r, error);
    }
    if (skipped) {
        *skipped = r.skipped;
    }
    const cb_allocator *allocator = &cb_world_store(world)->allocator;
    cb_release(allocator, r.values);
    cb_release(allocator, r.regions);
    cb_release(allocator, r.cutouts);
    return status;
}
