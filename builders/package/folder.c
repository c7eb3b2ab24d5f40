#include "builders/package/folder.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DIGEST_DIGITS = 32 };

// Cuts off the last name. Returns false if nothing is left.
static bool cut_to_parent(char *path)
{
    char *slash = strrchr(path, '/');
    *(slash ? slash : path) = 0;
    return *path != 0;
}

// Returns the longest start of the path that exists, to free(): "" if none does.
static char *existing_part(const char *path)
{
    char *part = cb_format("%s", path);
    struct stat facts;
    while (part && stat(part, &facts) != 0 && cut_to_parent(part)) {
    }
    return part;
}

static cb_status check_part(const char *path, const char *part, bool writable, cb_error *error)
{
    const char *place = *part ? part : (path[0] == '/' ? "/" : ".");
    struct stat facts;
    if (stat(place, &facts) == 0 && !S_ISDIR(facts.st_mode)) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "%s: it is a file, and a folder is needed; name another", place);
    }
    if (writable && faccessat(AT_FDCWD, place, W_OK | X_OK, AT_EACCESS) != 0) {
        return cb_file_failure(place, "write in this folder", error);
    }
    return CB_OK;
}

static cb_status check(const char *path, bool writable, cb_error *error)
{
    char *part = existing_part(path);
    const cb_status status = part ? check_part(path, part, writable, error) : CB_FAIL_MEMORY(error);
    free(part);
    return status;
}

cb_status cb_folder_refuse_file(const char *path, cb_error *error)
{
    return check(path, false, error);
}

cb_status cb_folder_check_writable(const char *path, cb_error *error)
{
    return check(path, true, error);
}

static void remove_made_folders(const cb_locked_folder *folder)
{
    char *path = cb_format("%s", folder->path);
    while (path && strlen(path) > folder->found_length) {
        rmdir(path);
        cut_to_parent(path);
    }
    free(path);
}

static bool is_still_there(const cb_locked_folder *folder)
{
    struct stat held, named;
    return fstat(folder->descriptor, &held) == 0 && stat(folder->path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

static cb_status open_and_lock(cb_locked_folder *folder, cb_error *error)
{
    CB_TRY(cb_folder_make(folder->path, error));
    folder->descriptor = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->descriptor < 0) {
        return cb_file_failure(folder->path, "open", error);
    }
    while (flock(folder->descriptor, LOCK_EX) != 0) {
        if (errno != EINTR) {
            return cb_file_failure(folder->path, "lock this folder", error);
        }
    }
    return CB_OK;
}

cb_status cb_folder_lock(const char *path, cb_locked_folder *folder, cb_error *error)
{
    char *part = existing_part(path);
    if (!part) {
        return CB_FAIL_MEMORY(error);
    }
    *folder = (cb_locked_folder){path, -1, strlen(part)};
    free(part);
    // The build that held the lock may have failed, and removed the folder that it had made.
    for (;;) {
        const cb_status status = open_and_lock(folder, error);
        if (status != CB_OK) {
            cb_folder_unlock(folder);
            return status;
        }
        if (is_still_there(folder)) {
            return CB_OK;
        }
        close(folder->descriptor);
        folder->descriptor = -1;
    }
}

cb_status cb_folder_sync(const cb_locked_folder *folder, cb_error *error)
{
    // Some file systems cannot sync a folder, and say so with EINVAL.
    return fsync(folder->descriptor) == 0 || errno == EINVAL
               ? CB_OK
               : cb_file_failure(folder->path, "write", error);
}

void cb_folder_unlock(cb_locked_folder *folder)
{
    remove_made_folders(folder);
    if (folder->descriptor >= 0) {
        close(folder->descriptor);
    }
    folder->descriptor = -1;
}

cb_status cb_folder_list(const char *path, cb_strings *names, cb_error *error)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return cb_file_failure(path, "list", error);
    }
    bool listed = true;
    for (const struct dirent *entry = readdir(folder); entry && listed; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            listed = cb_strings_add(names, "%s", entry->d_name);
        }
    }
    closedir(folder);
    return listed ? CB_OK : CB_FAIL_MEMORY(error);
}

bool cb_name_is(const char *name, const char *stem)
{
    const size_t length = strlen(stem);
    return strncmp(name, stem, length) == 0 &&
           (name[length] == 0 || (name[length] == '.' && cb_file_is_temporary(name)));
}

bool cb_name_is_digest(const char *name, const char *extension)
{
    return strspn(name, "0123456789abcdef") == DIGEST_DIGITS &&
           cb_name_is(name + DIGEST_DIGITS, extension);
}
