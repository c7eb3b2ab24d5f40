#include "base/def.h"
#include "base/status.h"
#include "runtime/scenery/page_format.h"
#include "runtime/world.h"
#include "runtime/zones.h"

#include <string.h>

typedef struct found_batch {
    cb_art_page page;
    cb_page_batch batch;
    cb_art_mesh mesh;
} found_batch;

static cb_status find_parts(const cb_world *world, uint32_t zone, const cb_zone_parts **parts)
{
    if (!world || zone >= cb_world_zone_count(world)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_zones *zones = cb_world_zones(world);
    if (!cb_zones_is_resident(zones, zone)) {
        return CB_NOT_LOADED;
    }
    *parts = zones->items[zone].present;
    return CB_OK;
}

// Opens the first page at or after *place, and steps past it. A tile's zone has only one.
static bool next_page(const cb_zone_parts *parts, uint32_t *place, cb_art_page *page)
{
    while (parts && parts->asset_count + *place < parts->count) {
        const cb_chunk *chunk = &parts->items[parts->asset_count + (*place)++]->chunk;
        if (chunk->type == CB_CHUNK_ART_PAGE && cb_art_page_open(chunk->content, page)) {
            return true;
        }
    }
    return false;
}

// A page and an asset are checked apart, so here is where they must be seen to agree.
static bool open_mesh(const cb_world *world, found_batch *found)
{
    const cb_page_batch *batch = &found->batch;
    cb_bytes bytes = {found->page.heap.data + batch->mesh_start, batch->mesh_size};
    if (bytes.size == 0) {
        const cb_zone_part *asset = cb_zones_find_asset(cb_world_zones(world), batch->mesh);
        if (!asset || asset->chunk.type != CB_CHUNK_ART_MESH) {
            return false;
        }
        bytes = asset->chunk.content;
    }
    return cb_art_mesh_open(bytes, &found->mesh) &&
           (batch->slot_count == 1 || batch->slot_count == found->mesh.head.part_count);
}

static cb_status find_batch(const cb_world *world, uint32_t zone, uint32_t batch,
                            found_batch *found)
{
    const cb_zone_parts *parts = NULL;
    CB_TRY(find_parts(world, zone, &parts));
    for (uint32_t place = 0; next_page(parts, &place, &found->page);) {
        if (batch < found->page.head.batch_count) {
            found->batch = cb_art_page_batch(&found->page, batch);
            return open_mesh(world, found) ? CB_OK : CB_ERR_CORRUPT;
        }
        batch -= found->page.head.batch_count;
    }
    return CB_ERR_ARGUMENT;
}

cb_status cb_art_batch_count(const cb_world *world, uint32_t zone, uint32_t *count)
{
    if (!count) {
        return CB_ERR_ARGUMENT;
    }
    *count = 0;
    const cb_zone_parts *parts = NULL;
    CB_TRY(find_parts(world, zone, &parts));
    cb_art_page page;
    for (uint32_t place = 0; next_page(parts, &place, &page);) {
        *count += page.head.batch_count;
    }
    return CB_OK;
}

cb_status cb_art_get_batch(const cb_world *world, uint32_t zone, uint32_t batch, cb_art_batch *info)
{
    found_batch found;
    CB_TRY(find_batch(world, zone, batch, &found));
    const cb_art_mesh_head *head = &found.mesh.head;
    cb_art_batch ours = {.instance_count = found.batch.instance_count,
                         .origin = found.page.head.origin,
                         .mesh_id = {found.batch.mesh.low, found.batch.mesh.high},
                         .vertex_count = head->vertex_count,
                         .index_count = head->index_count,
                         .index_size = cb_art_index_size(head),
                         .part_count = head->part_count,
                         .level_count = head->level_count,
                         .mirrored = found.batch.mirrored,
                         .shared = found.batch.mesh_size == 0};
    memcpy(ours.level_errors, head->level_errors, sizeof ours.level_errors);
    memcpy(ours.position_offset, head->position_offset, sizeof ours.position_offset);
    memcpy(ours.position_step, head->position_step, sizeof ours.position_step);
    memcpy(ours.uv_offset, head->uv_offset, sizeof ours.uv_offset);
    memcpy(ours.uv_step, head->uv_step, sizeof ours.uv_step);
    return cb_def_write(info, &ours, sizeof ours);
}

cb_status cb_art_get_part(const cb_world *world, uint32_t zone, uint32_t batch, uint32_t level,
                          uint32_t part, cb_art_part *info)
{
    found_batch found;
    CB_TRY(find_batch(world, zone, batch, &found));
    if (level >= found.mesh.head.level_count || part >= found.mesh.head.part_count) {
        return CB_ERR_ARGUMENT;
    }
    const uint32_t slot = found.batch.first_slot + (found.batch.slot_count > 1 ? part : 0);
    const cb_page_material material = cb_art_page_material(&found.page, slot);
    const uint32_t start = cb_art_mesh_part_start(&found.mesh, level, part);
    const cb_art_part ours = {
        .first_index = start,
        .index_count = cb_art_mesh_part_start(&found.mesh, level, part + 1) - start,
        .color = {material.color[0], material.color[1], material.color[2]},
        .material = material.name,
        .texture = material.texture,
        .emission_texture = material.emission_texture,
        .emission = {material.emission[0], material.emission[1], material.emission[2]},
        .reflectance = material.reflectance,
        .roughness = material.roughness,
        .lamp = material.lamp,
        .water = material.water};
    return cb_def_write(info, &ours, sizeof ours);
}

cb_status cb_art_decode_mesh(const cb_world *world, uint32_t zone, uint32_t batch,
                             cb_art_vertex *vertices, void *indices)
{
    found_batch found;
    CB_TRY(find_batch(world, zone, batch, &found));
    if ((!vertices && found.mesh.head.vertex_count > 0) ||
        (!indices && found.mesh.head.index_count > 0)) {
        return CB_ERR_ARGUMENT;
    }
    return cb_art_mesh_decode(&found.mesh, vertices, indices) ? CB_OK : CB_ERR_CORRUPT;
}

cb_status cb_art_decode_instances(const cb_world *world, uint32_t zone, uint32_t batch,
                                  cb_art_instance *instances)
{
    found_batch found;
    CB_TRY(instances ? find_batch(world, zone, batch, &found) : CB_ERR_ARGUMENT);
    return cb_art_page_instances(&found.page, &found.batch, instances) ? CB_OK : CB_ERR_CORRUPT;
}
