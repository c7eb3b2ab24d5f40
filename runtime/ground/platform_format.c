#include "runtime/ground/platform_format.h"

#include "base/memory.h"
#include "base/status.h"

enum { LEAST_MODEL_SIZE = 5 + 48 + 8, LEAST_DOCK_SIZE = 5 + 32, LEAST_TILE_SIZE = 20 };

static void write_model(const cb_platform_model *model, cb_writer *writer)
{
    cb_writer_text(writer, model->name);
    cb_writer_vec3(writer, model->bounds.min);
    cb_writer_vec3(writer, model->bounds.max);
    cb_writer_u32(writer, model->dock_count);
    for (uint32_t i = 0; i < model->dock_count; i++) {
        cb_writer_text(writer, model->docks[i].name);
        cb_writer_vec3(writer, model->docks[i].at);
        cb_writer_f64(writer, model->docks[i].reach_m);
    }
    cb_writer_u32(writer, model->tile_count);
    for (uint32_t i = 0; i < model->tile_count; i++) {
        const cb_platform_tile *tile = &model->tiles[i];
        cb_writer_i32(writer, tile->tile_x);
        cb_writer_i32(writer, tile->tile_z);
        cb_writer_u32(writer, tile->agent);
        cb_writer_u32(writer, tile->when);
        cb_writer_u32(writer, (uint32_t)tile->content.size);
        cb_writer_put(writer, tile->content.data, tile->content.size);
    }
}

void cb_platform_table_write(const cb_platform_table *table, cb_writer *writer)
{
    cb_writer_u32(writer, table->model_count);
    for (uint32_t i = 0; i < table->model_count; i++) {
        write_model(&table->models[i], writer);
    }
}

static cb_vec3 read_point(cb_reader *reader)
{
    const cb_vec3 point = cb_reader_vec3(reader);
    reader->failed |= !(cb_length(point) <= 1e9);
    return point;
}

// Both are false if memory ran out.
static bool read_docks(cb_reader *reader, const cb_allocator *allocator, cb_platform_model *model)
{
    model->dock_count = cb_reader_count(reader, LEAST_DOCK_SIZE);
    model->docks = cb_allocate(allocator, model->dock_count, sizeof *model->docks);
    for (uint32_t i = 0; model->docks && i < model->dock_count; i++) {
        cb_dock_point *dock = &model->docks[i];
        dock->name = cb_reader_text(reader);
        dock->at = read_point(reader);
        dock->reach_m = cb_reader_f64(reader);
        reader->failed |= !(dock->reach_m > 0 && dock->reach_m < INFINITY);
    }
    return model->docks;
}

static bool read_tiles(cb_reader *reader, uint32_t agent_count, uint32_t when_count,
                       const cb_allocator *allocator, cb_platform_model *model)
{
    model->tile_count = cb_reader_count(reader, LEAST_TILE_SIZE);
    model->tiles = cb_allocate(allocator, model->tile_count, sizeof *model->tiles);
    for (uint32_t i = 0; model->tiles && i < model->tile_count; i++) {
        cb_platform_tile *tile = &model->tiles[i];
        tile->tile_x = cb_reader_i32(reader);
        tile->tile_z = cb_reader_i32(reader);
        tile->agent = cb_reader_u32(reader);
        tile->when = cb_reader_u32(reader);
        tile->content.size = cb_reader_count(reader, 1);
        tile->content.data = cb_reader_take(reader, tile->content.size, 1);
        const cb_platform_tile *before = i > 0 ? tile - 1 : tile;
        reader->failed |= tile->agent >= agent_count || tile->when >= when_count ||
                          tile->tile_z < before->tile_z ||
                          (tile->tile_z == before->tile_z && tile->tile_x < before->tile_x);
    }
    return model->tiles;
}

cb_status cb_platform_table_read(const cb_chunk *chunk, uint32_t agent_count, uint32_t when_count,
                                 const cb_allocator *allocator, cb_platform_table *table,
                                 cb_error *error)
{
    *table = (cb_platform_table){0};
    CB_TRY(cb_chunk_check_version(chunk, CB_NAV_PLATFORMS_VERSION, "its platforms", error));
    cb_reader reader = cb_reader_of(chunk->content);
    const uint32_t count = cb_reader_count(&reader, LEAST_MODEL_SIZE);
    table->models = cb_allocate(allocator, count, sizeof *table->models);
    if (!table->models) {
        return CB_FAIL_MEMORY(error);
    }
    while (table->model_count < count && !reader.failed) {
        cb_platform_model *model = &table->models[table->model_count++];
        model->name = cb_reader_text(&reader);
        model->bounds.min = read_point(&reader);
        model->bounds.max = read_point(&reader);
        if (!read_docks(&reader, allocator, model) ||
            !read_tiles(&reader, agent_count, when_count, allocator, model)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return cb_reader_done(&reader)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its platforms make no sense at byte %zu",
                         reader.offset);
}

void cb_platform_table_free(const cb_allocator *allocator, cb_platform_table *table)
{
    for (uint32_t i = 0; i < table->model_count; i++) {
        cb_release(allocator, table->models[i].docks);
        cb_release(allocator, table->models[i].tiles);
    }
    cb_release(allocator, table->models);
    *table = (cb_platform_table){0};
}
