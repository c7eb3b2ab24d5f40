#include "builders/package/package.h"

#include "base/clock.h"
#include "base/file.h"
#include "builders/origins/format.h"
#include "builders/package/folder.h"
#include "runtime/zone_product.h"

#include <string.h>
#include <unistd.h>

typedef enum file_state { FILE_WHOLE, FILE_MISSING, FILE_DAMAGED } file_state;

typedef struct packager {
    cb_contents *contents;
    const cb_crew *crew;
    cb_locked_folder folder;
    cb_table table;
    file_state *found; // For each zone, before this build wrote anything.
    cb_zone_file_name *file_names;
    uint64_t table_bytes;
    cb_origins_file_name origins_name;
    bool origins_are_new;
} packager;

static file_state look_at(const packager *self, const char *name, const char *magic,
                          cb_digest digest)
{
    char *path = cb_format("%s/%s", self->folder.path, name);
    cb_writer file = {0};
    cb_bundle bundle;
    const cb_status status =
        path ? cb_file_read(path, CB_BUNDLE_MAX_BYTES, &file, NULL) : CB_ERR_MEMORY;
    const bool whole = status == CB_OK &&
                       cb_bundle_open(cb_writer_bytes(&file), magic, &bundle, NULL) == CB_OK &&
                       cb_digest_equal(bundle.digest, digest);
    cb_writer_free(&file);
    free(path);
    if (status == CB_ERR_NO_FILE) {
        return FILE_MISSING;
    }
    return whole ? FILE_WHOLE : FILE_DAMAGED;
}

// No file gets its name before its bytes are on the disk, so one that is found whole stays whole.
static cb_status write_bundle(const packager *self, const char *name, const char *magic,
                              const cb_writer *file, cb_error *error)
{
    if (file->failed) {
        return CB_FAIL_MEMORY(error);
    }
    cb_bundle bundle;
    if (cb_bundle_open(cb_writer_bytes(file), magic, &bundle, NULL) != CB_OK) {
        return CB_FAIL(error, CB_ERR_IO, "%s/%s: its chunks changed during the build; build again",
                       self->folder.path, name);
    }
    char *path = cb_format("%s/%s", self->folder.path, name);
    const cb_status status =
        path ? cb_file_write(path, bundle.bytes, true, error) : CB_FAIL_MEMORY(error);
    free(path);
    return status;
}

static cb_status write_zone(const packager *self, size_t index, cb_writer *file, cb_error *error)
{
    const cb_zone_draft *draft = &self->contents->zones[index];
    cb_zone_entry *entry = &self->table.zones[index];
    entry->digest = cb_bundle_write_head(CB_MAGIC_ZONE, draft->chunks, draft->chunk_count, file);
    if (entry->stored_bytes > CB_BUNDLE_MAX_BYTES) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "zone %s is larger than the limit of 2 GB; lower settings.tile_size",
                       entry->name);
    }
    self->file_names[index] = cb_zone_file_name_of(entry->digest);
    const char *name = self->file_names[index].text;
    self->found[index] = look_at(self, name, CB_MAGIC_ZONE, entry->digest);
    if (self->found[index] == FILE_WHOLE) {
        return CB_OK;
    }
    CB_TRY(self->contents->fetch(self->contents->user, index, file, error));
    return write_bundle(self, name, CB_MAGIC_ZONE, file, error);
}

static cb_status package_zone(void *user, size_t index, cb_error *error)
{
    const packager *self = user;
    const double began_s = cb_clock_seconds();
    cb_writer file = {0};
    const cb_status status = write_zone(self, index, &file, error);
    cb_writer_free(&file);
    const cb_zone_entry *entry = &self->table.zones[index];
    cb_trace_tile_span(self->crew->trace, began_s, "zone", entry->kind, entry->tile_x,
                       entry->tile_z);
    return status;
}

// If the table stays as it is, this replaces the line numbers in one rename.
static cb_status write_origins(packager *self, cb_digest table, cb_error *error)
{
    const cb_chunk_list *chunks = &self->contents->origins;
    cb_writer file = {0};
    const cb_digest digest =
        cb_bundle_write_head(CB_MAGIC_ORIGINS, chunks->items, chunks->count, &file);
    self->origins_name = cb_origins_file_name_of(table);
    const file_state found = look_at(self, self->origins_name.text, CB_MAGIC_ORIGINS, digest);
    self->origins_are_new = found == FILE_MISSING;
    cb_status status = CB_OK;
    if (found != FILE_WHOLE) {
        file.size = 0;
        cb_bundle_write(CB_MAGIC_ORIGINS, chunks->items, chunks->count, &file);
        status = write_bundle(self, self->origins_name.text, CB_MAGIC_ORIGINS, &file, error);
    }
    cb_writer_free(&file);
    CB_TRY(status);
    // The table must not reach the disk before any file that goes with it.
    return cb_folder_sync(&self->folder, error);
}

static cb_status write_table(packager *self, cb_error *error)
{
    cb_chunk_list *chunks = &self->contents->city_chunks;
    cb_writer content = {0}, file = {0};
    cb_table_write(&self->table, &content);
    cb_status status =
        cb_chunk_list_add(chunks, CB_CHUNK_TABLE, CB_TABLE_VERSION, &content, CB_PACK_SMALL, error);
    if (status == CB_OK) {
        const cb_digest digest =
            cb_bundle_write(CB_MAGIC_TABLE, chunks->items, chunks->count, &file);
        status = write_origins(self, digest, error);
        if (status == CB_OK && look_at(self, CB_TABLE_FILE, CB_MAGIC_TABLE, digest) != FILE_WHOLE) {
            status = write_bundle(self, CB_TABLE_FILE, CB_MAGIC_TABLE, &file, error);
        }
    }
    self->table_bytes = file.size;
    cb_writer_free(&content);
    cb_writer_free(&file);
    return status;
}

static void remove_new_files(const packager *self)
{
    if (self->origins_are_new) {
        unlinkat(self->folder.descriptor, self->origins_name.text, 0);
    }
    for (size_t i = 0; i < self->table.zone_count; i++) {
        if (self->found[i] == FILE_MISSING) {
            unlinkat(self->folder.descriptor, self->file_names[i].text, 0);
        }
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

// The file names must be sorted.
static bool is_stale(const packager *self, const char *name)
{
    if (cb_name_is_digest(name, CB_ORIGINS_EXTENSION)) {
        return strcmp(name, self->origins_name.text) != 0;
    }
    return cb_name_is_digest(name, CB_ZONE_EXTENSION) &&
           !bsearch(name, self->file_names, self->table.zone_count, sizeof *self->file_names,
                    compare_names);
}

static bool is_our_temporary(const char *name)
{
    return cb_file_is_temporary(name) &&
           (cb_name_is_digest(name, CB_ZONE_EXTENSION) ||
            cb_name_is_digest(name, CB_ORIGINS_EXTENSION) || cb_name_is(name, CB_TABLE_FILE));
}

// Removes our temporaries, and once the new table is published, the files that do not go with it.
// What cannot be removed does the world no harm.
static void sweep(packager *self, bool is_published)
{
    cb_strings names = {0};
    cb_folder_list(self->folder.path, &names, NULL);
    if (is_published) {
        cb_sort(self->file_names, self->table.zone_count, sizeof *self->file_names, compare_names);
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (is_our_temporary(name) || (is_published && is_stale(self, name))) {
            unlinkat(self->folder.descriptor, name, 0);
        }
    }
    cb_strings_free(&names);
}

static cb_status write_files(packager *self, cb_error *error)
{
    CB_TRY(cb_crew_run(self->crew, "package", self->table.zone_count, package_zone, self, error));
    return write_table(self, error);
}

static cb_status publish(packager *self, cb_error *error)
{
    sweep(self, false); // What a killed build left may be what fills the disk.
    const cb_status status = write_files(self, error);
    if (status != CB_OK) {
        remove_new_files(self);
        return status;
    }
    // Until the new table's name is on the disk, a power cut could bring back the old one.
    CB_TRY(cb_folder_sync(&self->folder, error));
    sweep(self, true);
    return CB_OK;
}

// A zone on a tile covers the circle round its bounds.
static cb_zone_entry entry_of(const cb_zone_draft *draft, const cb_states *states)
{
    cb_zone_entry entry = draft->entry;
    const cb_zone_kind kind = cb_zone_kind_of(entry.kind);
    if (!cb_zone_kind_is_named(kind) && kind != CB_ZONE_KIND_ASSET && kind != CB_ZONE_KIND_SPAWN) {
        const cb_vec3 half = cb_scale(cb_sub(entry.bounds.max, entry.bounds.min), 0.5);
        entry.point = cb_add(entry.bounds.min, half);
        entry.radius_m = sqrt(half.x * half.x + half.z * half.z);
    }
    entry.memory_bytes = cb_zone_memory_of(draft->chunks, draft->chunk_count, states->state_count);
    return entry;
}

static cb_status begin_table(packager *self, cb_error *error)
{
    const size_t count = self->contents->zone_count;
    self->table = (cb_table){.source = self->contents->source,
                             .zones = cb_allocate(NULL, count, sizeof *self->table.zones),
                             .zone_count = (uint32_t)count,
                             .states = self->contents->states};
    self->found = cb_allocate(NULL, count, sizeof *self->found);
    self->file_names = cb_allocate(NULL, count, sizeof *self->file_names);
    if (!self->table.zones || !self->found || !self->file_names) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        self->table.zones[i] = entry_of(&self->contents->zones[i], &self->contents->states);
    }
    return CB_OK;
}

static cb_status lock_and_publish(packager *self, const char *path, cb_package_report *report,
                                  cb_error *error)
{
    CB_TRY(begin_table(self, error));
    CB_TRY(cb_folder_lock(path, &self->folder, error));
    const cb_status status = publish(self, error);
    cb_folder_unlock(&self->folder);
    *report = (cb_package_report){.bytes = self->table_bytes};
    for (size_t i = 0; i < self->table.zone_count; i++) {
        report->zones_written += self->found[i] != FILE_WHOLE;
        report->bytes += self->table.zones[i].stored_bytes;
    }
    return status;
}

cb_status cb_package(cb_contents *contents, const char *path, const cb_crew *crew,
                     cb_package_report *report, cb_error *error)
{
    packager self = {.contents = contents, .crew = crew};
    const cb_status status = lock_and_publish(&self, path, report, error);
    free(self.table.zones);
    free(self.found);
    free(self.file_names);
    return status;
}
