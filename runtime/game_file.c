#include "runtime/game_file.h"

#include "base/status.h"
#include "citybake/zones.h"
#include "runtime/world.h"

#include <string.h>

void cb_game_file_write_name(const char *name, cb_writer *content)
{
    cb_writer_put(content, name, strlen(name) + 1);
    cb_writer_u8(content, (uint8_t)strlen(name));
}

static size_t tail_size(cb_bytes content)
{
    return (size_t)content.data[content.size - 1] + 2;
}

static const char *name_of(cb_bytes content)
{
    return (const char *)content.data + content.size - tail_size(content);
}

static cb_digest alias_of(const char *name)
{
    cb_digest alias = cb_hash128(name, strlen(name));
    alias.high ^= CB_CHUNK_GAME_FILE;
    return alias;
}

static cb_status decode(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                        cb_zone_part *part, cb_error *error)
{
    (void)zones, (void)zone, (void)allocator;
    CB_TRY(cb_chunk_check_version(&part->chunk, CB_GAME_FILE_VERSION, "a game's file", error));
    const cb_bytes content = part->chunk.content;
    if (!part->is_asset || content.size < 2 || tail_size(content) > content.size ||
        memchr(name_of(content), 0, tail_size(content) - 1) != content.data + content.size - 2) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: a game's file has no name");
    }
    part->alias = alias_of(name_of(content));
    return CB_OK;
}

const cb_zone_product cb_game_file_product = {
    .type = CB_CHUNK_GAME_FILE, .keeps_content = true, .decode = decode};

cb_status cb_world_find_file(const cb_world *world, const char *name, const void **data,
                             size_t *size)
{
    if (!world || !name || !data || !size) {
        return CB_ERR_ARGUMENT;
    }
    const cb_zone_part *part = cb_zones_find_asset(cb_world_zones(world), alias_of(name));
    const bool found = part && part->chunk.type == CB_CHUNK_GAME_FILE;
    *data = found ? part->chunk.content.data : NULL;
    *size = found ? part->chunk.content.size - tail_size(part->chunk.content) : 0;
    return found ? CB_OK : CB_NOT_FOUND;
}

// Counts `*index` down for each file that it passes.
static const char *name_in(const cb_zone_parts *parts, uint32_t *index)
{
    for (uint32_t i = 0; parts && i < parts->asset_count; i++) {
        if (parts->items[i]->chunk.type == CB_CHUNK_GAME_FILE && (*index)-- == 0) {
            return name_of(parts->items[i]->chunk.content);
        }
    }
    return NULL;
}

const char *cb_world_file_name(const cb_world *world, uint32_t zone, uint32_t index)
{
    if (zone >= cb_world_zone_count(world) || !cb_zones_is_resident(cb_world_zones(world), zone)) {
        return NULL;
    }
    const cb_zone_state *items = cb_world_zones(world)->items;
    const cb_zone_entry *entry = &cb_world_store(world)->table.zones[zone];
    const char *name = name_in(items[zone].present, &index);
    for (uint32_t i = 0; !name && i < entry->need_count; i++) {
        name = name_in(items[entry->needs[i]].present, &index);
    }
    return name;
}
