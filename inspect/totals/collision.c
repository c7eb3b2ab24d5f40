#include "inspect/totals/collision.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/collision/format.h"
#include "streaming/asset_list.h"

#include <string.h>

// A mesh and its instances may lie in different zones, so each leaves a note under the mesh's id.
typedef struct note {
    cb_digest id;
    uint64_t instances, triangles, bytes;
} note;

typedef struct counter {
    cb_collision_totals *totals;
    CB_ARRAY(note) notes;
} counter;

static cb_status count_tile(void *user, const cb_chunk *chunk, cb_error *error)
{
    counter *self = user;
    cb_collision_tile *tile;
    CB_TRY(cb_collision_tile_read(chunk, NULL, &tile, error));
    const size_t first = self->notes.count;
    bool noted = true;
    for (uint32_t i = 0; noted && i < tile->asset_count; i++) {
        noted = CB_PUSH(self->notes, (note){.id = tile->assets[i]});
    }
    for (uint32_t i = 0; noted && i < tile->tree->item_count; i++) {
        const uint32_t mesh = tile->instances[i].mesh;
        if (mesh < tile->asset_count) {
            self->notes.items[first + mesh].instances++;
        } else {
            self->totals->triangles += tile->meshes[mesh].tree->item_count;
        }
    }
    self->totals->tiles++;
    self->totals->bytes += chunk->content.size;
    free(tile);
    return noted ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status count_meshes(counter *self, const cb_bundle *zone, cb_error *error)
{
    cb_asset_cursor cursor;
    CB_TRY(cb_asset_list_open(zone, &cursor, error));
    for (cb_listed_asset asset; cb_asset_list_next(&cursor, &asset);) {
        if (asset.is_here && asset.chunk.type == CB_CHUNK_COLLISION_MESH) {
            cb_chunk chunk;
            CB_TRY(cb_chunk_unpack(&asset.chunk, NULL, &chunk, error));
            const cb_bvh *tree = cb_collision_mesh_view(chunk.content).tree;
            const note made = {asset.id, 0, tree ? tree->item_count : 0, chunk.content.size};
            cb_chunk_free(NULL, &chunk);
            if (!CB_PUSH(self->notes, made)) {
                return CB_FAIL_MEMORY(error);
            }
        }
    }
    return CB_OK;
}

static cb_status count_zone(counter *self, const cb_store *store, uint32_t zone, cb_error *error)
{
    CB_TRY(cb_store_visit_zone(store, zone, CB_CHUNK_COLLISION_TILE, count_tile, self, error));
    cb_bundle bundle;
    CB_TRY(cb_store_read_zone(store, zone, &bundle, error));
    const cb_status status = count_meshes(self, &bundle, error);
    cb_store_free_zone(store, &bundle);
    return cb_store_blame_zone(store, zone, status, error);
}

static int compare_notes(const void *a, const void *b)
{
    return memcmp(&((const note *)a)->id, &((const note *)b)->id, sizeof(cb_digest));
}

static void add_notes(counter *self)
{
    const note *notes = self->notes.items;
    cb_sort(self->notes.items, self->notes.count, sizeof *notes, compare_notes);
    for (size_t i = 0; i < self->notes.count;) {
        note mesh = {.id = notes[i].id};
        for (; i < self->notes.count && cb_digest_equal(notes[i].id, mesh.id); i++) {
            mesh.instances += notes[i].instances;
            mesh.triangles = CB_MAX(mesh.triangles, notes[i].triangles);
            mesh.bytes = CB_MAX(mesh.bytes, notes[i].bytes);
        }
        if (mesh.instances > 0) {
            self->totals->meshes++;
            self->totals->instances += mesh.instances;
            self->totals->triangles += mesh.instances * mesh.triangles;
            self->totals->bytes += mesh.bytes;
        }
    }
}

cb_status cb_collision_measure(const cb_store *store, cb_collision_totals *totals, cb_error *error)
{
    *totals = (cb_collision_totals){0};
    cb_chunk index;
    cb_status status = cb_store_unpack(store, CB_CHUNK_COLLISION_INDEX, &index, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    cb_chunk_free(&store->allocator, &index);
    totals->baked = true;
    counter self = {.totals = totals};
    for (uint32_t i = 0; status == CB_OK && i < store->table.zone_count; i++) {
        const cb_zone_kind role = store->table.zones[i].role;
        if (role == CB_ZONE_KIND_GAMEPLAY || role == CB_ZONE_KIND_ASSET) {
            status = count_zone(&self, store, i, error);
        }
    }
    add_notes(&self);
    free(self.notes.items);
    return status;
}
