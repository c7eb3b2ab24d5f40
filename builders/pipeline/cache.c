#include "builders/pipeline/cache.h"

#include "base/file.h"
#include "base/text.h"
#include "builders/package/folder.h"
#include "streaming/bundle.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Files lie on shelves, subfolders named by their first two digits, to keep each folder small.
enum { SHELF_COUNT = 256 };

// No build takes this long to write one file, so an older temporary has lost its writer.
#define ABANDONED_AFTER_S 3600.0

typedef struct cache_file {
    char *path;
    uint64_t bytes;
    double age_s;
    bool is_temporary;
} cache_file;

typedef CB_ARRAY(cache_file) cache_files;

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

cb_status cb_cache_default_folder(char **folder, cb_error *error)
{
    const char *chosen = variable("CITYBAKE_CACHE");
    const char *caches = variable("XDG_CACHE_HOME");
    const char *home = variable("HOME");
    if (chosen) {
        *folder = cb_format("%s", chosen);
    } else if (caches && caches[0] == '/') {
        *folder = cb_format("%s/citybake", caches);
    } else if (home) {
        *folder = cb_format("%s/.cache/citybake", home);
    } else {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "there is no cache folder, as neither CITYBAKE_CACHE nor HOME is set; name "
                       "one with --cache");
    }
    return *folder ? CB_OK : CB_FAIL_MEMORY(error);
}

static char *shelf_path(const char *folder, unsigned shelf)
{
    return cb_format("%s/%02x", folder, shelf);
}

static unsigned shelf_of(cb_digest name)
{
    return (unsigned)(name.high >> 56);
}

static char *file_path(const char *folder, cb_digest name, const char *extension)
{
    return cb_format("%s/%02x/%016" PRIx64 "%016" PRIx64 "%s", folder, shelf_of(name), name.high,
                     name.low, extension);
}

cb_status cb_cache_read(const char *folder, cb_digest name, const char *extension,
                        cb_writer *content, cb_error *error)
{
    char *path = file_path(folder, name, extension);
    const cb_status status =
        path ? cb_file_read(path, CB_BUNDLE_MAX_BYTES, content, error) : CB_FAIL_MEMORY(error);
    if (status == CB_OK) {
        utimensat(AT_FDCWD, path, NULL, 0); // A read-only cache is still of use.
    }
    free(path);
    return status;
}

// Nothing waits for the disk: a file that a power cut spoils fails its checksum, and is baked
// again.
cb_status cb_cache_write(const char *folder, cb_digest name, const char *extension,
                         cb_bytes content, cb_error *error)
{
    char *shelf = shelf_path(folder, shelf_of(name));
    char *path = file_path(folder, name, extension);
    cb_status status = shelf && path ? cb_folder_make(shelf, error) : CB_FAIL_MEMORY(error);
    if (status == CB_OK) {
        status = cb_file_write(path, content, false, error);
    }
    free(shelf);
    free(path);
    return status;
}

static bool is_cache_file(const char *name)
{
    return cb_name_is_digest(name, CB_CACHE_UNIT) || cb_name_is_digest(name, CB_CACHE_LEDGER);
}

static cb_status add_file(const char *shelf, const char *name, struct timespec now,
                          cache_files *files, cb_error *error)
{
    cache_file file = {.path = cb_format("%s/%s", shelf, name),
                       .is_temporary = cb_file_is_temporary(name)};
    if (!file.path || !CB_RESERVE(*files, files->count + 1)) {
        free(file.path);
        return CB_FAIL_MEMORY(error);
    }
    struct stat facts;
    if (lstat(file.path, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        free(file.path);
        return CB_OK;
    }
    file.bytes = (uint64_t)facts.st_size;
    file.age_s = difftime(now.tv_sec, facts.st_mtim.tv_sec) +
                 (double)(now.tv_nsec - facts.st_mtim.tv_nsec) * 1e-9;
    files->items[files->count++] = file;
    return CB_OK;
}

static cb_status list_shelf(const char *folder, unsigned number, struct timespec now,
                            cache_files *files, cb_error *error)
{
    char *shelf = shelf_path(folder, number);
    cb_strings names = {0};
    cb_status status = shelf ? cb_folder_list(shelf, &names, error) : CB_FAIL_MEMORY(error);
    for (size_t i = 0; i < names.count && status == CB_OK; i++) {
        if (is_cache_file(names.items[i])) {
            status = add_file(shelf, names.items[i], now, files, error);
        }
    }
    cb_strings_free(&names);
    free(shelf);
    return status == CB_ERR_NO_FILE ? CB_OK : status;
}

static cb_status list_files(const char *folder, cache_files *files, cb_error *error)
{
    CB_TRY(cb_folder_refuse_file(folder, error));
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    for (unsigned shelf = 0; shelf < SHELF_COUNT; shelf++) {
        CB_TRY(list_shelf(folder, shelf, now, files, error));
    }
    return CB_OK;
}

static void free_files(cache_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].path);
    }
    free(files->items);
}

static cb_cache_usage usage_of(const cache_files *files)
{
    cb_cache_usage usage = {.files = files->count};
    for (size_t i = 0; i < files->count; i++) {
        usage.bytes += files->items[i].bytes;
    }
    return usage;
}

cb_status cb_cache_measure(const char *folder, cb_cache_usage *usage, cb_error *error)
{
    cache_files files = {0};
    const cb_status status = list_files(folder, &files, error);
    *usage = usage_of(&files);
    free_files(&files);
    return status;
}

// Temporaries first, then the oldest.
static int compare_worth(const void *left, const void *right)
{
    const cache_file *a = left, *b = right;
    return a->is_temporary != b->is_temporary ? CB_COMPARE(b->is_temporary, a->is_temporary)
                                              : CB_COMPARE(b->age_s, a->age_s);
}

cb_status cb_cache_prune(const char *folder, uint64_t max_bytes, double max_age_s,
                         cb_cache_usage *removed, cb_cache_usage *kept, cb_error *error)
{
    cache_files files = {0};
    cb_status status = list_files(folder, &files, error);
    cb_sort(files.items, files.count, sizeof *files.items, compare_worth);
    *kept = usage_of(&files);
    *removed = (cb_cache_usage){0};
    for (size_t i = 0; i < files.count && status == CB_OK; i++) {
        const cache_file *file = &files.items[i];
        const bool goes = file->is_temporary ? file->age_s > ABANDONED_AFTER_S
                                             : file->age_s > max_age_s || kept->bytes > max_bytes;
        if (goes && unlink(file->path) != 0 && errno != ENOENT) {
            status = cb_file_failure(file->path, "remove", error);
        } else if (goes) {
            *removed = (cb_cache_usage){removed->files + 1, removed->bytes + file->bytes};
            *kept = (cb_cache_usage){kept->files - 1, kept->bytes - file->bytes};
        }
    }
    free_files(&files);
    return status;
}
