#include "streaming/store.h"

#include "base/def.h"
#include "base/file_system.h"
#include "base/memory.h"
#include "base/status.h"

#include <stdio.h>
#include <string.h>

#define ANY_SIZE UINT64_MAX

// A table's directory, with every chunk's checksum, lies well within this much of its start.
enum { STAMP_BYTES = 2048 };

cb_status cb_store_advise(cb_status status, cb_error *error)
{
    if (error && (status == CB_ERR_CORRUPT || status == CB_ERR_VERSION)) {
        const size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length, "; %s",
                 status == CB_ERR_CORRUPT ? "build or copy the world again"
                                          : "update Citybake, or build the world again");
    }
    return status;
}

static cb_status blame_table(const cb_store *store, cb_status status, cb_error *error)
{
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
    }
    return cb_store_advise(status, error);
}

cb_status cb_store_blame_zone(const cb_store *store, uint32_t zone, cb_status status,
                              cb_error *error)
{
    if (status != CB_OK) {
        const cb_zone_entry *entry = &store->table.zones[zone];
        cb_error_prefix(error, "%s/%s (zone %s)", store->path,
                        cb_zone_file_name_of(entry->digest).text, entry->name);
    }
    return cb_store_advise(status, error);
}

static cb_status read_open_file(const cb_store *store, void *file, uint64_t size, cb_bytes *bytes,
                                cb_error *error)
{
    if (size > CB_BUNDLE_MAX_BYTES) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it is larger than any file of a world");
    }
    uint8_t *data = cb_allocate_raw(&store->allocator, (size_t)size, 1);
    if (!data) {
        return CB_FAIL_MEMORY(error);
    }
    if (size > 0 && store->files.read(store->files.user, file, 0, data, (size_t)size) != CB_OK) {
        cb_release(&store->allocator, data);
        return CB_FAIL(error, CB_ERR_IO, "the read failed");
    }
    *bytes = (cb_bytes){data, (size_t)size};
    return CB_OK;
}

static cb_status open_file(const cb_store *store, const char *name, void **file, uint64_t *size,
                           cb_error *error)
{
    const size_t length = strlen(store->path) + 1 + strlen(name) + 1;
    char *path = cb_allocate(&store->allocator, length, 1);
    if (!path) {
        return CB_FAIL_MEMORY(error);
    }
    snprintf(path, length, "%s/%s", store->path, name);
    const cb_status status = store->files.open(store->files.user, path, file, size);
    cb_release(&store->allocator, path);
    if (status == CB_ERR_NO_FILE) {
        return CB_FAIL(error, CB_ERR_NO_FILE, "missing");
    }
    return status == CB_OK ? CB_OK : CB_FAIL(error, CB_ERR_IO, "cannot open it");
}

static cb_status open_whole_file(const cb_store *store, const char *name, uint64_t expected_size,
                                 void **file, uint64_t *size, cb_error *error)
{
    CB_TRY(open_file(store, name, file, size, error));
    if (expected_size != ANY_SIZE && *size != expected_size) {
        store->files.close(store->files.user, *file);
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it has %llu bytes, not %llu",
                       (unsigned long long)*size, (unsigned long long)expected_size);
    }
    return CB_OK;
}

cb_status cb_store_open_zone_file(const cb_store *store, uint32_t zone, void **file,
                                  cb_error *error)
{
    const cb_zone_entry *entry = &store->table.zones[zone];
    uint64_t size = 0;
    const cb_status status = open_whole_file(store, cb_zone_file_name_of(entry->digest).text,
                                             entry->stored_bytes, file, &size, error);
    return status == CB_ERR_NO_FILE ? CB_ERR_CORRUPT : status;
}

static cb_status read_file(const cb_store *store, const char *name, uint64_t expected_size,
                           cb_bytes *bytes, cb_error *error)
{
    void *file = NULL;
    uint64_t size = 0;
    CB_TRY(open_whole_file(store, name, expected_size, &file, &size, error));
    const cb_status status = read_open_file(store, file, size, bytes, error);
    store->files.close(store->files.user, file);
    return status;
}

static cb_status read_def(const cb_world_def *theirs, cb_store *store, cb_error *error)
{
    cb_world_def def;
    CB_TRY(cb_def_read(&def, sizeof def, theirs, "cb_world_def", error));
    CB_TRY(cb_def_read(&store->allocator, sizeof store->allocator, def.allocator, "cb_allocator",
                       error));
    CB_TRY(cb_def_read(&store->files, sizeof store->files, def.files, "cb_file_system", error));
    if (!def.path || !*def.path) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the world's path is empty");
    }
    if (!store->allocator.allocate != !store->allocator.release) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_allocator needs both allocate and release");
    }
    if (!store->files.open && !store->files.read && !store->files.close) {
        store->files = cb_file_system_default();
    } else if (!store->files.open || !store->files.read || !store->files.close) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_file_system needs all of open, read and close");
    }
    if (def.flags & ~(uint64_t)CB_WORLD_RELOADABLE) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "flags holds a bit that this library does not know");
    }
    store->reloadable = def.flags & CB_WORLD_RELOADABLE;
    store->zone_kinds = def.zone_kinds;
    size_t length = strlen(def.path);
    length -= def.path[length - 1] == '/';
    store->path = cb_allocate(&store->allocator, length + 1, 1);
    if (!store->path) {
        return CB_FAIL_MEMORY(error);
    }
    memcpy(store->path, def.path, length);
    return CB_OK;
}

static cb_status read_table(cb_store *store, cb_error *error)
{
    CB_TRY(read_file(store, CB_TABLE_FILE, ANY_SIZE, &store->bundle.bytes, error));
    CB_TRY(cb_bundle_open(store->bundle.bytes, CB_MAGIC_TABLE, &store->bundle, error));
    const cb_status status = cb_bundle_unpack(&store->bundle, CB_CHUNK_TABLE, &store->allocator,
                                              &store->table_chunk, error);
    CB_TRY(status == CB_NOT_FOUND ? CB_ERR_CORRUPT : status);
    CB_TRY(cb_table_read(&store->table_chunk, &store->allocator, &store->table, error));
    for (uint32_t i = 0; store->reloadable && i < store->table.zone_count; i++) {
        store->table.zones[i].memory_bytes += store->table.zones[i].stored_bytes;
    }
    store->state_values = cb_allocate(&store->allocator, store->table.states.state_count, 1);
    return store->state_values ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_store_open(const cb_world_def *def, cb_store *store, cb_error *error)
{
    *store = (cb_store){0};
    CB_TRY(read_def(def, store, error));
    const cb_status status = blame_table(store, read_table(store, error), error);
    if (status == CB_ERR_NO_FILE) {
        cb_error_set(error,
                     "%s: not a world, as there is no " CB_TABLE_FILE
                     " in it; name the folder that `citybake build` wrote",
                     store->path);
    }
    if (status != CB_OK) {
        cb_store_close(store);
    }
    return status;
}

cb_status cb_store_open_path(const char *path, cb_store *store, cb_error *error)
{
    return cb_store_open(&(cb_world_def){.struct_size = sizeof(cb_world_def), .path = path}, store,
                         error);
}

cb_status cb_store_reopen(const cb_store *old, cb_store *store, cb_error *error)
{
    const cb_world_def def = {.struct_size = sizeof def,
                              .path = old->path,
                              .allocator = old->allocator.allocate ? &old->allocator : NULL,
                              .files = &old->files,
                              .zone_kinds = old->zone_kinds,
                              .flags = old->reloadable ? CB_WORLD_RELOADABLE : 0};
    return cb_store_open(&def, store, error);
}

uint64_t cb_store_stamp(const cb_store *store)
{
    const cb_bytes bytes = store->bundle.bytes;
    return cb_hash64(bytes.data, CB_MIN(bytes.size, STAMP_BYTES));
}

cb_status cb_store_peek(const cb_store *store, uint64_t *stamp, cb_error *error)
{
    void *file = NULL;
    uint64_t size = 0;
    CB_TRY(blame_table(store, open_file(store, CB_TABLE_FILE, &file, &size, error), error));
    uint8_t start[STAMP_BYTES];
    const size_t count = (size_t)CB_MIN(size, sizeof start);
    const bool whole =
        count == 0 || store->files.read(store->files.user, file, 0, start, count) == CB_OK;
    store->files.close(store->files.user, file);
    if (!whole) {
        return blame_table(store, CB_FAIL(error, CB_ERR_IO, "the read failed"), error);
    }
    *stamp = cb_hash64(start, count);
    return CB_OK;
}

void cb_store_close(cb_store *store)
{
    cb_release(&store->allocator, store->state_values);
    cb_table_free(&store->allocator, &store->table);
    cb_chunk_free(&store->allocator, &store->table_chunk);
    cb_store_free_zone(store, &store->bundle);
    cb_release(&store->allocator, store->path);
    *store = (cb_store){0};
}

cb_status cb_store_set_state(cb_store *store, const char *name, const char *value, cb_error *error)
{
    return cb_states_assign(&store->table.states, name, value, store->state_values, error);
}

cb_status cb_store_unpack(const cb_store *store, cb_chunk_type type, cb_chunk *chunk,
                          cb_error *error)
{
    return blame_table(
        store, cb_bundle_unpack(&store->bundle, type, &store->allocator, chunk, error), error);
}

static cb_status check_zone(const cb_zone_entry *entry, const cb_bundle *bundle, cb_error *error)
{
    if (!cb_digest_equal(bundle->digest, entry->digest)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it holds another zone");
    }
    cb_bundle_cursor cursor = cb_bundle_begin(bundle);
    for (cb_stored_chunk stored; cb_bundle_next(&cursor, &stored);) {
        if (stored.variant > entry->variant_count) {
            return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it has a variant that the table lacks");
        }
    }
    return CB_OK;
}

cb_status cb_store_find_zone(const cb_store *store, const char *name, uint32_t *zone,
                             cb_error *error)
{
    for (uint32_t i = 0; i < store->table.zone_count; i++) {
        const cb_zone_entry *entry = &store->table.zones[i];
        const char *slash = cb_zone_kind_is_named(entry->role) ? strchr(entry->name, '/') : NULL;
        if (strcmp(entry->name, name) == 0 || (slash && strcmp(slash + 1, name) == 0)) {
            *zone = i;
            return CB_OK;
        }
    }
    return CB_FAIL(error, CB_NOT_FOUND, "the world has no zone \"%.80s\"", name);
}

cb_status cb_store_read_zone_bytes(const cb_store *store, uint32_t zone, cb_bytes *bytes,
                                   cb_error *error)
{
    const cb_zone_entry *entry = &store->table.zones[zone];
    const cb_status status = read_file(store, cb_zone_file_name_of(entry->digest).text,
                                       entry->stored_bytes, bytes, error);
    return cb_store_blame_zone(store, zone, status == CB_ERR_NO_FILE ? CB_ERR_CORRUPT : status,
                               error);
}

cb_status cb_store_open_zone(const cb_store *store, uint32_t zone, cb_bytes bytes,
                             cb_bundle *bundle, cb_error *error)
{
    cb_status status = cb_bundle_open(bytes, CB_MAGIC_ZONE, bundle, error);
    if (status == CB_OK) {
        status = check_zone(&store->table.zones[zone], bundle, error);
    }
    return cb_store_blame_zone(store, zone, status, error);
}

cb_status cb_store_read_zone(const cb_store *store, uint32_t zone, cb_bundle *bundle,
                             cb_error *error)
{
    *bundle = (cb_bundle){0};
    CB_TRY(cb_store_read_zone_bytes(store, zone, &bundle->bytes, error));
    const cb_status status = cb_store_open_zone(store, zone, bundle->bytes, bundle, error);
    if (status != CB_OK) {
        cb_store_free_zone(store, bundle);
    }
    return status;
}

void cb_store_free_zone(const cb_store *store, cb_bundle *bundle)
{
    cb_release(&store->allocator, (void *)bundle->bytes.data);
    *bundle = (cb_bundle){0};
}

cb_status cb_store_visit_variants(const cb_store *store, uint32_t zone, cb_chunk_type type,
                                  const uint8_t *values, cb_chunk_visitor *visitor, void *user,
                                  cb_error *error)
{
    cb_bundle bundle;
    CB_TRY(cb_store_read_zone(store, zone, &bundle, error));
    cb_bundle_cursor cursor = cb_bundle_begin(&bundle);
    cb_stored_chunk stored;
    cb_status status = CB_OK;
    while (status == CB_OK && cb_bundle_next(&cursor, &stored)) {
        const uint32_t when = cb_zone_when(&store->table.zones[zone], &stored);
        if (stored.type != type || (values && !cb_when_holds(&store->table.states, when, values))) {
            continue;
        }
        cb_chunk chunk = {0};
        status = cb_chunk_unpack(&stored, &store->allocator, &chunk, error);
        if (status == CB_OK) {
            chunk.when = when;
            status = visitor(user, &chunk, error);
        }
        cb_chunk_free(&store->allocator, &chunk);
    }
    cb_store_free_zone(store, &bundle);
    return cb_store_blame_zone(store, zone, status, error);
}

cb_status cb_store_visit_zone(const cb_store *store, uint32_t zone, cb_chunk_type type,
                              cb_chunk_visitor *visitor, void *user, cb_error *error)
{
    return cb_store_visit_variants(store, zone, type, store->state_values, visitor, user, error);
}

cb_status cb_store_visit(const cb_store *store, const char *kind, cb_chunk_type type,
                         cb_chunk_visitor *visitor, void *user, cb_error *error)
{
    for (uint32_t zone = 0; zone < store->table.zone_count; zone++) {
        if (strcmp(store->table.zones[zone].kind, kind) == 0) {
            CB_TRY(cb_store_visit_zone(store, zone, type, visitor, user, error));
        }
    }
    return CB_OK;
}
