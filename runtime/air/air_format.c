#include "runtime/air/air_format.h"

#include "base/memory.h"
#include "base/status.h"

enum { WALKS = 1, FLIES = 2, SWIMS = 4, IS_FIRST = 8 };

int cb_cell_key_compare(cb_cell_key a, cb_cell_key b)
{
    return a.x != b.x   ? CB_COMPARE(a.x, b.x)
           : a.z != b.z ? CB_COMPARE(a.z, b.z)
                        : CB_COMPARE(a.y, b.y);
}

void cb_air_settings_write(const cb_air_settings *settings, cb_writer *writer)
{
    cb_writer_f64(writer, settings->tile_size_m);
    cb_writer_u32(writer, settings->tile_cells);
    cb_writer_vec3(writer, settings->bounds.min);
    cb_writer_vec3(writer, settings->bounds.max);
    cb_writer_u32(writer, settings->radius_count);
    cb_writer_u32(writer, settings->agent_count);
    for (uint32_t i = 0; i < settings->radius_count; i++) {
        cb_writer_f64(writer, settings->radii_m[i]);
    }
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        const cb_air_agent *agent = &settings->agents[i];
        cb_writer_text(writer, agent->name);
        cb_writer_u8(writer, (uint8_t)agent->radius);
        cb_writer_u8(writer, (uint8_t)(agent->walks * WALKS | agent->flies * FLIES |
                                       agent->swims * SWIMS | agent->is_first * IS_FIRST));
    }
}

static bool has_sound_head(const cb_air_settings *settings)
{
    const cb_box box = settings->bounds;
    return settings->tile_size_m >= 1e-6 && settings->tile_size_m <= 1e9 &&
           settings->tile_cells > 0 && settings->tile_cells <= CB_AIR_MAX_TILE_CELLS &&
           cb_is_finite(box.min) && cb_is_finite(box.max) && box.min.x <= box.max.x &&
           box.min.y <= box.max.y && box.min.z <= box.max.z &&
           settings->radius_count <= CB_AIR_MAX_AGENTS &&
           settings->agent_count <= CB_AIR_MAX_AGENTS;
}

cb_status cb_air_settings_read(const cb_chunk *chunk, cb_air_settings *settings, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_AIR_SETTINGS_VERSION, "its octree", error));
    cb_reader reader = cb_reader_of(chunk->content);
    settings->tile_size_m = cb_reader_f64(&reader);
    settings->tile_cells = cb_reader_u32(&reader);
    settings->bounds.min = cb_reader_vec3(&reader);
    settings->bounds.max = cb_reader_vec3(&reader);
    settings->radius_count = cb_reader_u32(&reader);
    settings->agent_count = cb_reader_u32(&reader);
    reader.failed |= !has_sound_head(settings);
    for (uint32_t i = 0; !reader.failed && i < settings->radius_count; i++) {
        const double radius = settings->radii_m[i] = cb_reader_f64(&reader);
        reader.failed |=
            !(radius >= 0 && radius <= 1e9) || (i > 0 && radius <= settings->radii_m[i - 1]);
    }
    for (uint32_t i = 0; !reader.failed && i < settings->agent_count; i++) {
        const char *name = cb_reader_text(&reader);
        const uint32_t radius = cb_reader_u8(&reader);
        const uint32_t media = cb_reader_u8(&reader);
        settings->agents[i] = (cb_air_agent){name,          radius,        media & WALKS,
                                             media & FLIES, media & SWIMS, media & IS_FIRST};
        reader.failed |= radius >= settings->radius_count || !(media & (FLIES | SWIMS));
    }
    return cb_reader_done(&reader)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "damaged: the octree's settings make no sense");
}

void cb_air_cell_write(cb_cell_key key, const cb_octree *tree, cb_writer *writer)
{
    cb_writer_i32(writer, key.x);
    cb_writer_i32(writer, key.y);
    cb_writer_i32(writer, key.z);
    cb_octree_write(tree, writer);
}

static int32_t read_coordinate(cb_reader *reader)
{
    const int32_t value = cb_reader_i32(reader);
    reader->failed |= value <= -CB_AIR_CELL_LIMIT || value >= CB_AIR_CELL_LIMIT;
    return value;
}

static cb_cell_key read_key(cb_reader *reader)
{
    cb_cell_key key;
    key.x = read_coordinate(reader);
    key.y = read_coordinate(reader);
    key.z = read_coordinate(reader);
    return key;
}

cb_status cb_air_cell_read(const cb_chunk *chunk, const cb_air_settings *settings,
                           const cb_allocator *allocator, cb_cell_key *key, cb_octree **tree,
                           cb_error *error)
{
    *tree = NULL;
    CB_TRY(cb_chunk_check_version(chunk, CB_AIR_CELL_VERSION, "its octree", error));
    cb_reader reader = cb_reader_of(chunk->content);
    *key = read_key(&reader);
    const cb_status status =
        cb_octree_read(&reader, allocator, CB_OCTREE_BLOCKED + settings->radius_count, tree);
    if (status == CB_ERR_MEMORY) {
        return CB_FAIL_MEMORY(error);
    }
    if (status != CB_OK || !cb_reader_done(&reader)) {
        cb_release(allocator, *tree);
        *tree = NULL;
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: cell (%d, %d, %d) holds no sound octree",
                       key->x, key->y, key->z);
    }
    return CB_OK;
}
