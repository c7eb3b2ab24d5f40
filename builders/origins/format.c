#include "builders/origins/format.h"

#include <inttypes.h>
#include <stdio.h>

enum { MIN_TEXT_SIZE = 5, MIN_NAMED_SIZE = 42, BOX_SIZE = 48 };

static const int64_t most_steps = (int64_t)1 << 40;

cb_origins_file_name cb_origins_file_name_of(cb_digest table)
{
    cb_origins_file_name name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64 "%016" PRIx64 CB_ORIGINS_EXTENSION,
             table.high, table.low);
    return name;
}

static double read_limit(cb_reader *reader)
{
    return cb_reader_f64_within(reader, 0, 1e9);
}

static void read_limits(cb_reader *reader, cb_check_limits *limits)
{
    limits->island_area_m2 = read_limit(reader);
    limits->island_gap_m = read_limit(reader);
    limits->island_rise_m = read_limit(reader);
    limits->doorway_depth_m = read_limit(reader);
    limits->doorway_detour_m = read_limit(reader);
    limits->triangles_per_m2 = read_limit(reader);
    limits->triangles_allowed = read_limit(reader);
    limits->far_triangles = read_limit(reader);
    reader->failed |= limits->island_gap_m > CB_MAX_CHECK_REACH_M ||
                      limits->doorway_depth_m > CB_MAX_CHECK_REACH_M;
}

static bool read_texts(cb_reader *reader, cb_origins_head *head)
{
    bool kept = true;
    for (uint32_t left = cb_reader_count(reader, MIN_TEXT_SIZE); kept && left > 0; left--) {
        kept = CB_PUSH(head->files, cb_reader_text(reader));
    }
    for (uint32_t left = cb_reader_count(reader, MIN_TEXT_SIZE); kept && left > 0; left--) {
        kept = CB_PUSH(head->barred_materials, cb_reader_text(reader));
    }
    for (uint32_t left = cb_reader_count(reader, MIN_TEXT_SIZE + 4); kept && left > 0; left--) {
        const char *asset = cb_reader_text(reader);
        kept = CB_PUSH(head->shapes, (cb_origin_shape){asset, cb_reader_u32(reader)});
    }
    return kept;
}

static bool read_named(cb_reader *reader, cb_origins_head *head)
{
    bool kept = true;
    for (uint32_t left = cb_reader_count(reader, MIN_NAMED_SIZE); kept && left > 0; left--) {
        cb_named_origin named = {.type = cb_reader_text(reader)};
        named.name = cb_reader_text(reader);
        const uint32_t file = cb_reader_u32(reader);
        reader->failed |= file >= head->files.count;
        named.line.file = reader->failed ? "" : head->files.items[file];
        named.line.line = cb_reader_u32(reader);
        named.at = cb_reader_vec3(reader);
        kept = CB_PUSH(head->named, named);
    }
    return kept;
}

static bool read_zones(cb_reader *reader, cb_origins_head *head)
{
    bool kept = true;
    for (uint32_t zones = cb_reader_count(reader, 4); kept && zones > 0; zones--) {
        for (uint32_t left = cb_reader_count(reader, 4); kept && left > 0; left--) {
            kept = CB_PUSH(head->zone_assets, cb_reader_u32(reader));
        }
        kept = kept && CB_PUSH(head->zone_ends, head->zone_assets.count);
    }
    return kept;
}

static bool read_pages(cb_reader *reader, cb_origins_head *head)
{
    bool kept = true;
    for (uint32_t left = cb_reader_count(reader, BOX_SIZE); kept && left > 0; left--) {
        const cb_vec3 min = cb_reader_vec3(reader);
        kept = CB_PUSH(head->pages, (cb_box){min, cb_reader_vec3(reader)});
    }
    return kept;
}

cb_status cb_origins_head_read(const cb_chunk *chunk, cb_origins_head *head, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_ORIGINS_VERSION, "its list of origins", error));
    cb_reader reader = cb_reader_of(chunk->content);
    read_limits(&reader, &head->limits);
    if (!cb_states_read(&reader, NULL, &head->states) || !read_texts(&reader, head) ||
        !read_named(&reader, head) || !read_zones(&reader, head) || !read_pages(&reader, head)) {
        return CB_FAIL_MEMORY(error);
    }
    return cb_reader_done(&reader)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its list of origins makes no sense");
}

void cb_origins_head_free(cb_origins_head *head)
{
    cb_states_free(NULL, &head->states);
    free(head->files.items);
    free(head->barred_materials.items);
    free(head->shapes.items);
    free(head->named.items);
    free(head->zone_ends.items);
    free(head->zone_assets.items);
    free(head->pages.items);
    *head = (cb_origins_head){0};
}

static bool read_fields(const cb_origins_head *head, cb_origin_cursor *cursor)
{
    int64_t *fields = cursor->fields;
    for (int i = 0; i < CB_ORIGIN_FIELDS; i++) {
        const int64_t change = cb_reader_varint(&cursor->reader);
        fields[i] += CB_CLAMP(change, -4 * most_steps, 4 * most_steps);
        if (fields[i] > most_steps || fields[i] < (i < CB_ORIGIN_SIZE ? -most_steps : 0)) {
            return false;
        }
    }
    return fields[CB_ORIGIN_SHAPE] < (int64_t)head->shapes.count &&
           fields[CB_ORIGIN_WHEN] < head->states.when_count &&
           fields[CB_ORIGIN_FLAGS] >> CB_ORIGIN_LOD_SHIFT <= CB_LOD_BACKDROP &&
           fields[CB_ORIGIN_FILE] < (int64_t)head->files.count;
}

static cb_vec3 metres_of(const int64_t steps[3])
{
    return cb_scale((cb_vec3){(double)steps[0], (double)steps[1], (double)steps[2]},
                    1.0 / CB_ORIGIN_STEPS_PER_M);
}

bool cb_origin_next(const cb_origins_head *head, cb_origin_cursor *cursor, cb_origin *object)
{
    cb_reader *reader = &cursor->reader;
    if (reader->failed || cb_reader_done(reader)) {
        return false;
    }
    const bool is_sound = read_fields(head, cursor);
    reader->failed |= !is_sound;
    const char *name = cb_reader_text(reader);
    if (reader->failed) {
        return false;
    }
    const int64_t *fields = cursor->fields, flags = fields[CB_ORIGIN_FLAGS];
    const cb_origin_shape *shape = &head->shapes.items[fields[CB_ORIGIN_SHAPE]];
    const cb_vec3 min = metres_of(&fields[CB_ORIGIN_MIN]);
    *object = (cb_origin){
        .name = name,
        .asset = shape->asset,
        .line = {head->files.items[fields[CB_ORIGIN_FILE]], (uint32_t)fields[CB_ORIGIN_LINE]},
        .bounds = {min, cb_add(min, metres_of(&fields[CB_ORIGIN_SIZE]))},
        .shape = (uint32_t)fields[CB_ORIGIN_SHAPE],
        .triangles = shape->triangles,
        .when = (uint32_t)fields[CB_ORIGIN_WHEN],
        .affects = (uint8_t)(flags & CB_AFFECTS_ALL),
        .is_water_volume = flags & CB_ORIGIN_WATER,
        .lod = (cb_lod)(flags >> CB_ORIGIN_LOD_SHIFT)};
    return true;
}
