#include "runtime/scenery/animation/catalogue.h"

#include "base/status.h"

#include <string.h>

void cb_animation_entry_write(const cb_animation_entry *entry, cb_writer *writer)
{
    cb_writer_text(writer, entry->name);
    cb_writer_u64(writer, entry->asset.low);
    cb_writer_u64(writer, entry->asset.high);
}

bool cb_animation_catalogue_next(cb_animation_catalogue *catalogue, cb_animation_entry *entry)
{
    if (catalogue->left.offset == catalogue->left.size) {
        return false;
    }
    entry->name = cb_reader_text(&catalogue->left);
    entry->asset.low = cb_reader_u64(&catalogue->left);
    entry->asset.high = cb_reader_u64(&catalogue->left);
    return !catalogue->left.failed;
}

static cb_status refuse(const cb_store *store, cb_error *error)
{
    return CB_FAIL(error, CB_ERR_CORRUPT,
                   "%s/" CB_TABLE_FILE ": damaged: its list of vertex animations makes no sense; "
                   "build or copy the world again",
                   store->path);
}

cb_status cb_animation_catalogue_open(const cb_store *store, cb_animation_catalogue *catalogue,
                                      cb_error *error)
{
    *catalogue = (cb_animation_catalogue){0};
    const cb_status status =
        cb_store_unpack(store, CB_CHUNK_ANIMATION_LIST, &catalogue->chunk, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    CB_TRY(cb_chunk_check_version(&catalogue->chunk, CB_ANIMATION_VERSION,
                                  "the list of vertex animations", error));
    catalogue->left = cb_reader_of(catalogue->chunk.content);
    cb_animation_catalogue trial = *catalogue;
    for (cb_animation_entry entry; cb_animation_catalogue_next(&trial, &entry);) {
    }
    return trial.left.failed ? refuse(store, error) : CB_OK;
}

static cb_status find_zone(const cb_store *store, cb_digest asset, uint32_t *zone, cb_error *error)
{
    for (*zone = 0; *zone < store->table.zone_count; ++*zone) {
        const cb_zone_entry *entry = &store->table.zones[*zone];
        if (entry->role == CB_ZONE_KIND_ASSET && cb_digest_equal(entry->asset, asset)) {
            return CB_OK;
        }
    }
    return refuse(store, error);
}

cb_status cb_animation_find(const cb_store *store, const char *name, uint32_t *zone,
                            cb_error *error)
{
    cb_animation_catalogue catalogue;
    cb_animation_entry entry = {0};
    const cb_status status = cb_animation_catalogue_open(store, &catalogue, error);
    bool found = false;
    while (status == CB_OK && !found && cb_animation_catalogue_next(&catalogue, &entry)) {
        found = strcmp(entry.name, name) == 0;
    }
    cb_chunk_free(&store->allocator, &catalogue.chunk);
    CB_TRY(status);
    return found ? find_zone(store, entry.asset, zone, error)
                 : CB_FAIL(error, CB_NOT_FOUND,
                           "%s has no vertex animation \"%.80s\"; `citybake info` lists them",
                           store->path, name);
}
