#include "builders/map/map_format.h"

#include "base/status.h"

#include <string.h>

enum { LEAST_RUN_BYTES = 8 };

// Places and surfaces are kept apart. From row to row the places shift while the surfaces repeat,
// and the compressor can then match whole rows of them.
void cb_map_tile_write(const cb_map_tile *tile, cb_writer *writer)
{
    cb_writer_i32(writer, tile->tile_x);
    cb_writer_i32(writer, tile->tile_z);
    cb_writer_u32(writer, tile->side);
    cb_writer_u32(writer, (uint32_t)tile->runs.count);
    int64_t next = 0, height = 0;
    for (size_t i = 0; i < tile->runs.count; i++) {
        const cb_map_run *run = &tile->runs.items[i];
        const int64_t start = (int64_t)run->row * tile->side + run->column;
        if (start > next) {
            cb_writer_varint(writer, next - start);
        }
        cb_writer_varint(writer, run->length);
        next = start + run->length;
    }
    for (size_t i = 0; i < tile->runs.count; i++) {
        const cb_map_run *run = &tile->runs.items[i];
        const uint8_t look[] = {run->color[0], run->color[1], run->color[2],
                                (uint8_t)(run->tilt_x + CB_MAP_TILT_STEPS),
                                (uint8_t)(run->tilt_z + CB_MAP_TILT_STEPS)};
        cb_writer_put(writer, look, sizeof look);
        cb_writer_varint(writer, run->first_height - height);
        cb_writer_varint(writer, run->last_height - run->first_height);
        height = run->last_height;
    }
}

static bool read_places(cb_reader *reader, cb_map_tile *tile)
{
    const int64_t side = tile->side;
    int64_t next = 0;
    for (size_t i = 0; i < tile->runs.count; i++) {
        int64_t length = cb_reader_varint(reader);
        if (length < 0 && length >= -side * side) {
            next -= length;
            length = cb_reader_varint(reader);
        }
        if (length <= 0 || next >= side * side || length > side - next % side) {
            return false;
        }
        tile->runs.items[i] = (cb_map_run){.row = (uint16_t)(next / side),
                                           .column = (uint16_t)(next % side),
                                           .length = (uint16_t)length};
        next += length;
    }
    return true;
}

static bool read_height(cb_reader *reader, int32_t before, int32_t *height)
{
    const int64_t change = cb_reader_varint(reader);
    if (change < -CB_MAP_MAX_HEIGHT - before || change > CB_MAP_MAX_HEIGHT - before) {
        return false;
    }
    *height = (int32_t)(before + change);
    return true;
}

static bool read_surfaces(cb_reader *reader, cb_map_tile *tile)
{
    int32_t height = 0;
    for (size_t i = 0; i < tile->runs.count; i++) {
        cb_map_run *run = &tile->runs.items[i];
        const uint8_t *look = cb_reader_take(reader, 5, 1);
        if (!look || look[3] > 2 * CB_MAP_TILT_STEPS || look[4] > 2 * CB_MAP_TILT_STEPS ||
            !read_height(reader, height, &run->first_height) ||
            !read_height(reader, run->first_height, &run->last_height)) {
            return false;
        }
        memcpy(run->color, look, 3);
        run->tilt_x = (int8_t)(look[3] - CB_MAP_TILT_STEPS);
        run->tilt_z = (int8_t)(look[4] - CB_MAP_TILT_STEPS);
        height = run->last_height;
    }
    return true;
}

cb_status cb_map_tile_read(const cb_chunk *chunk, cb_map_tile *tile, cb_error *error)
{
    if (chunk->version != CB_MAP_TILE_VERSION) {
        return CB_FAIL(error, CB_ERR_VERSION,
                       "the map has version %u, and this Citybake reads %d; build the world again",
                       chunk->version, CB_MAP_TILE_VERSION);
    }
    cb_reader reader = cb_reader_of(chunk->content);
    tile->tile_x = cb_reader_i32(&reader);
    tile->tile_z = cb_reader_i32(&reader);
    tile->side = cb_reader_u32(&reader);
    const size_t count = cb_reader_count(&reader, LEAST_RUN_BYTES);
    if (!CB_RESERVE(tile->runs, count)) {
        return CB_FAIL_MEMORY(error);
    }
    tile->runs.count = count;
    if (tile->side == 0 || tile->side > CB_MAP_MAX_SIDE || !read_places(&reader, tile) ||
        !read_surfaces(&reader, tile) || !cb_reader_done(&reader)) {
        return CB_FAIL(error, CB_ERR_CORRUPT,
                       "the map's tile is damaged near byte %zu; build the world again",
                       reader.offset);
    }
    return CB_OK;
}
