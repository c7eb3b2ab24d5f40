#include "runtime/ground/nav_settings.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/status.h"

#include <string.h>

// The fewest bytes that each record takes, which bounds what a count may claim.
enum { AGENT_BYTES = 37, AREA_BYTES = 13, REGION_BYTES = 14, OVERLAY_BYTES = 16 };
enum { MAX_TILE_CELLS = 4096, MAX_AREAS = 256 };

static void write_regions(const cb_nav_settings *settings, cb_writer *writer)
{
    for (uint32_t i = 0; i < settings->region_count; i++) {
        cb_writer_text(writer, settings->regions[i].name);
        cb_writer_f64(writer, settings->regions[i].cost);
        cb_writer_u8(writer, settings->regions[i].open);
    }
    for (uint32_t i = 0; i < settings->overlay_count; i++) {
        const cb_nav_overlay *overlay = &settings->overlays[i];
        cb_writer_u64(writer, overlay->key);
        cb_writer_u32(writer, overlay->area);
        cb_writer_u32(writer, overlay->region_count);
        for (uint32_t k = 0; k < overlay->region_count; k++) {
            cb_writer_u32(writer, settings->overlay_regions[overlay->first_region + k]);
        }
    }
}

void cb_nav_settings_write(const cb_nav_settings *settings, cb_writer *writer)
{
    cb_writer_f64(writer, settings->tile_size_m);
    cb_writer_f64(writer, settings->cell_height_m);
    cb_writer_u32(writer, settings->tile_cells);
    cb_writer_u32(writer, settings->agent_count);
    cb_writer_u32(writer, settings->area_count);
    cb_writer_u32(writer, settings->region_count);
    cb_writer_u32(writer, settings->overlay_count);
    cb_writer_u32(writer, settings->overlay_region_count);
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        const cb_nav_agent *agent = &settings->agents[i];
        cb_writer_text(writer, agent->name);
        cb_writer_f64(writer, agent->radius_m);
        cb_writer_f64(writer, agent->height_m);
        cb_writer_f64(writer, agent->climb_m);
        cb_writer_f64(writer, agent->slope_degrees);
    }
    for (uint32_t i = 0; i < settings->area_count; i++) {
        cb_writer_text(writer, settings->areas[i].name);
        cb_writer_f64(writer, settings->areas[i].cost);
    }
    write_regions(settings, writer);
}

static void read_agents_and_areas(cb_reader *reader, cb_nav_settings *settings)
{
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        cb_nav_agent *agent = &settings->agents[i];
        agent->name = cb_reader_text(reader);
        agent->radius_m = cb_reader_f64_within(reader, 0, 1e9);
        agent->height_m = cb_reader_f64_within(reader, 0, 1e9);
        agent->climb_m = cb_reader_f64_within(reader, 0, 1e9);
        agent->slope_degrees = cb_reader_f64_within(reader, 0, 90);
    }
    for (uint32_t i = 0; i < settings->area_count; i++) {
        settings->areas[i].name = cb_reader_text(reader);
        settings->areas[i].cost = cb_reader_f64_within(reader, 1e-30, 1e30);
    }
}

static void read_regions(cb_reader *reader, cb_nav_settings *settings)
{
    for (uint32_t i = 0; i < settings->region_count; i++) {
        cb_nav_region *region = &settings->regions[i];
        region->name = cb_reader_text(reader);
        region->cost = cb_reader_f64_within(reader, 1e-30, 1e30);
        region->open = cb_reader_u8(reader) != 0;
        reader->failed |= i > 0 && strcmp(region[-1].name, region->name) >= 0;
    }
}

static void read_overlays(cb_reader *reader, cb_nav_settings *settings)
{
    uint32_t used = 0;
    for (uint32_t i = 0; i < settings->overlay_count && !reader->failed; i++) {
        cb_nav_overlay *overlay = &settings->overlays[i];
        overlay->key = cb_reader_u64(reader);
        overlay->area = cb_reader_u32(reader);
        overlay->first_region = used;
        overlay->region_count = cb_reader_u32(reader);
        reader->failed |= (i > 0 && overlay[-1].key >= overlay->key) ||
                          overlay->area >= settings->area_count ||
                          overlay->region_count > settings->overlay_region_count - used;
        for (uint32_t k = 0; k < overlay->region_count && !reader->failed; k++) {
            settings->overlay_regions[used] = cb_reader_u32(reader);
            reader->failed |= settings->overlay_regions[used++] >= settings->region_count;
        }
    }
    reader->failed |= used != settings->overlay_region_count;
}

static bool allocate_lists(const cb_allocator *allocator, cb_nav_settings *settings)
{
    settings->agents = cb_allocate(allocator, settings->agent_count, sizeof(cb_nav_agent));
    settings->areas = cb_allocate(allocator, settings->area_count, sizeof(cb_nav_area));
    settings->regions = cb_allocate(allocator, settings->region_count, sizeof(cb_nav_region));
    settings->overlays = cb_allocate(allocator, settings->overlay_count, sizeof(cb_nav_overlay));
    settings->overlay_regions =
        cb_allocate(allocator, settings->overlay_region_count, sizeof(uint32_t));
    return settings->agents && settings->areas && settings->regions && settings->overlays &&
           settings->overlay_regions;
}

cb_status cb_nav_settings_read(const cb_chunk *chunk, const cb_allocator *allocator,
                               cb_nav_settings *settings, cb_error *error)
{
    *settings = (cb_nav_settings){0};
    CB_TRY(cb_chunk_check_version(chunk, CB_NAV_SETTINGS_VERSION, "its navmesh", error));
    cb_reader reader = cb_reader_of(chunk->content);
    settings->tile_size_m = cb_reader_f64_within(&reader, 1e-3, 1e6);
    settings->cell_height_m = cb_reader_f64_within(&reader, 1e-6, 1e6);
    settings->tile_cells = cb_reader_u32(&reader);
    settings->agent_count = cb_reader_count(&reader, AGENT_BYTES);
    settings->area_count = cb_reader_count(&reader, AREA_BYTES);
    settings->region_count = cb_reader_count(&reader, REGION_BYTES);
    settings->overlay_count = cb_reader_count(&reader, OVERLAY_BYTES);
    settings->overlay_region_count = cb_reader_count(&reader, sizeof(uint32_t));
    if (!allocate_lists(allocator, settings)) {
        cb_nav_settings_free(allocator, settings);
        return CB_FAIL_MEMORY(error);
    }
    read_agents_and_areas(&reader, settings);
    read_regions(&reader, settings);
    read_overlays(&reader, settings);
    if (!cb_reader_done(&reader) || settings->tile_cells - 1 >= MAX_TILE_CELLS ||
        settings->area_count - 1 >= MAX_AREAS || settings->agent_count > UINT16_MAX) {
        cb_nav_settings_free(allocator, settings);
        return CB_FAIL(error, CB_ERR_CORRUPT, "the navmesh's settings are damaged");
    }
    return CB_OK;
}

void cb_nav_settings_free(const cb_allocator *allocator, cb_nav_settings *settings)
{
    cb_release(allocator, settings->agents);
    cb_release(allocator, settings->areas);
    cb_release(allocator, settings->regions);
    cb_release(allocator, settings->overlays);
    cb_release(allocator, settings->overlay_regions);
    *settings = (cb_nav_settings){0};
}

uint32_t cb_nav_area_of_key(const cb_nav_settings *settings, uint64_t key)
{
    uint32_t low = 0, high = settings->overlay_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const uint64_t there = settings->overlays[middle].key;
        if (there == key) {
            return settings->area_count + middle;
        }
        low = there < key ? middle + 1 : low;
        high = there < key ? high : middle;
    }
    for (uint32_t i = 0; i < settings->area_count; i++) {
        if (cb_hash_text(settings->areas[i].name) == key) {
            return i;
        }
    }
    return cb_nav_area_total(settings);
}

double cb_nav_toll_of(const cb_nav_settings *settings, const cb_nav_region *regions, uint32_t area)
{
    const cb_nav_overlay *overlay = cb_nav_overlay_of(settings, area);
    double toll = 1;
    for (uint32_t i = 0; overlay && i < overlay->region_count; i++) {
        const uint32_t index = settings->overlay_regions[overlay->first_region + i];
        const cb_nav_region *region = &regions[index];
        if (!region->open) {
            return INFINITY;
        }
        toll = cb_nav_bound_cost(toll * region->cost);
    }
    return toll;
}
