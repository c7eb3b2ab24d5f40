#include "runtime/ground/atlas/atlas_format.h"

#include "base/memory.h"
#include "base/status.h"

enum { LEAST_CHART_BYTES = 44 };

void cb_chart_table_write(const cb_chart_table *table, cb_writer *writer)
{
    cb_writer_u32(writer, table->chart_count);
    cb_writer_u32(writer, table->site_count);
    for (uint32_t i = 0; i < table->chart_count; i++) {
        const cb_baked_chart *baked = &table->charts[i];
        cb_writer_i32(writer, baked->tile_x);
        cb_writer_i32(writer, baked->tile_z);
        cb_writer_u32(writer, baked->agent);
        cb_writer_u32(writer, baked->when);
        cb_chart_write(&baked->chart, writer);
    }
    for (uint32_t i = 0; i < table->site_count; i++) {
        cb_writer_u32(writer, table->site_islands[i]);
    }
}

static bool in_order(const cb_baked_chart *a, const cb_baked_chart *b)
{
    if (a->tile_z != b->tile_z) {
        return a->tile_z < b->tile_z;
    }
    return a->tile_x != b->tile_x ? a->tile_x < b->tile_x : a->agent <= b->agent;
}

cb_status cb_chart_table_read(const cb_chunk *chunk, const cb_nav_settings *settings,
                              uint32_t when_count, const cb_allocator *allocator,
                              cb_chart_table *table, cb_error *error)
{
    *table = (cb_chart_table){0};
    CB_TRY(cb_chunk_check_version(chunk, CB_NAV_ATLAS_VERSION, "its atlas", error));
    cb_reader reader = cb_reader_of(chunk->content);
    const uint32_t count = cb_reader_count(&reader, LEAST_CHART_BYTES);
    table->site_count = cb_reader_count(&reader, sizeof(uint32_t));
    table->charts = cb_allocate(allocator, count, sizeof *table->charts);
    table->site_islands = cb_allocate(allocator, table->site_count, sizeof(uint32_t));
    if (!table->charts || !table->site_islands) {
        return CB_FAIL_MEMORY(error);
    }
    table->chart_count = count;
    for (uint32_t i = 0; i < count; i++) {
        cb_baked_chart *baked = &table->charts[i];
        baked->tile_x = cb_reader_i32(&reader);
        baked->tile_z = cb_reader_i32(&reader);
        baked->agent = cb_reader_u32(&reader);
        baked->when = cb_reader_u32(&reader);
        reader.failed |= baked->agent >= settings->agent_count || baked->when >= when_count ||
                         (i > 0 && !in_order(baked - 1, baked));
        if (cb_chart_read(&reader, cb_nav_area_total(settings), settings->tile_cells, allocator,
                          &baked->chart) == CB_ERR_MEMORY) {
            return CB_FAIL_MEMORY(error);
        }
        if (reader.failed) {
            return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: chart %u of its atlas is wrong", i);
        }
    }
    for (uint32_t i = 0; i < table->site_count; i++) {
        table->site_islands[i] = cb_reader_u32(&reader);
    }
    return cb_reader_done(&reader)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its atlas has the wrong length");
}

void cb_chart_table_free(const cb_allocator *allocator, cb_chart_table *table)
{
    for (uint32_t i = 0; i < table->chart_count; i++) {
        cb_chart_free(allocator, &table->charts[i].chart);
    }
    cb_release(allocator, table->charts);
    cb_release(allocator, table->site_islands);
    *table = (cb_chart_table){0};
}
