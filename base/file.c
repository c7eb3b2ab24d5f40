#include "base/file.h"

#include "base/random.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define TEMPORARY_EXTENSION ".cbtmp"

cb_status cb_file_failure(const char *path, const char *verb, cb_error *error)
{
    const int code = errno;
    cb_error_set(error, "%s: cannot %s: %s", path, verb, strerror(code));
    switch (code) {
    case ENOENT:
        return CB_ERR_NO_FILE;
    case EISDIR:
    case ENOTDIR:
    case ENAMETOOLONG:
    case ELOOP:
        return CB_ERR_INPUT;
    default:
        return CB_ERR_IO;
    }
}

static cb_status too_large(const char *path, size_t max_bytes, cb_error *error)
{
    return CB_FAIL(error, CB_ERR_INPUT, "%s: larger than the limit of %zu MB; split it", path,
                   max_bytes >> 20);
}

static cb_status read_all(int file, const char *path, size_t max_bytes, cb_writer *content,
                          cb_error *error)
{
    struct stat facts;
    if (fstat(file, &facts) != 0) {
        return cb_file_failure(path, "read", error);
    }
    const uint64_t expected = S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
    if (expected > max_bytes) {
        return too_large(path, max_bytes, error);
    }
    const size_t start = content->size;
    while (content->size - start <= max_bytes) {
        const size_t have = content->size - start;
        const size_t step = have <= expected ? (size_t)expected - have + 1 : 65536;
        uint8_t *room = cb_writer_extend(content, step);
        if (!room) {
            return CB_FAIL(error, CB_ERR_MEMORY, "%s: out of memory", path);
        }
        const ssize_t got = read(file, room, step);
        content->size -= step - (got > 0 ? (size_t)got : 0);
        if (got == 0) {
            *room = 0;
            return CB_OK;
        }
        if (got < 0 && errno != EINTR) {
            return cb_file_failure(path, "read", error);
        }
    }
    return too_large(path, max_bytes, error);
}

cb_status cb_file_read(const char *path, size_t max_bytes, cb_writer *content, cb_error *error)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        const bool forbidden = errno == EACCES;
        const cb_status status = cb_file_failure(path, "open", error);
        return forbidden ? CB_ERR_INPUT : status;
    }
    const cb_status status = read_all(file, path, max_bytes, content, error);
    close(file);
    return status;
}

static bool write_all(int file, cb_bytes content, bool durable)
{
    for (size_t done = 0; done < content.size;) {
        const ssize_t wrote = write(file, content.data + done, content.size - done);
        if (wrote < 0 && errno != EINTR) {
            return false;
        }
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    return !durable || fsync(file) == 0;
}

// Process ids repeat across the machines of a farm, so the clock and the stack's place join in.
static char *temporary_name(const char *path)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const uint64_t time = (uint64_t)now.tv_sec << 30 | (uint64_t)now.tv_nsec;
    const uint64_t place = (uint64_t)getpid() << 40 ^ (uintptr_t)&now;
    return cb_format("%s.%016llx" TEMPORARY_EXTENSION, path,
                     (unsigned long long)cb_scramble(time ^ cb_scramble(place)));
}

static cb_status write_then_rename(const char *temporary, const char *path, cb_bytes content,
                                   bool durable, cb_error *error)
{
    const int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return cb_file_failure(path, "write", error);
    }
    cb_status status =
        write_all(file, content, durable) ? CB_OK : cb_file_failure(path, "write", error);
    if (close(file) != 0 && status == CB_OK) {
        status = cb_file_failure(path, "write", error);
    }
    if (status == CB_OK && rename(temporary, path) != 0) {
        status = cb_file_failure(path, "write", error);
    }
    if (status != CB_OK) {
        unlink(temporary);
    }
    return status;
}

// Renaming over a device or a pipe would replace it.
static cb_status write_in_place(const char *path, cb_bytes content, cb_error *error)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    const cb_status status = file >= 0 && write_all(file, content, false)
                                 ? CB_OK
                                 : cb_file_failure(path, "write", error);
    if (file >= 0) {
        close(file);
    }
    return status;
}

static bool is_link(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode);
}

cb_status cb_file_write(const char *path, cb_bytes content, bool durable, cb_error *error)
{
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        return write_in_place(path, content, error);
    }
    char *target = !durable && is_link(path) ? realpath(path, NULL) : NULL;
    path = target ? target : path;
    char *temporary = temporary_name(path);
    const cb_status status = temporary ? write_then_rename(temporary, path, content, durable, error)
                                       : CB_FAIL_MEMORY(error);
    free(temporary);
    free(target);
    return status;
}

bool cb_file_is_temporary(const char *name)
{
    return cb_path_has_extension(name, TEMPORARY_EXTENSION);
}

static bool make_one_folder(const char *path)
{
    if (mkdir(path, 0777) == 0) {
        return true;
    }
    const int cause = errno == EEXIST ? ENOTDIR : errno;
    struct stat facts;
    const bool there = stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
    errno = cause;
    return there;
}

cb_status cb_folder_make(const char *path, cb_error *error)
{
    char *prefix = cb_format("%s/", path);
    if (!prefix) {
        return CB_FAIL_MEMORY(error);
    }
    cb_status status = CB_OK;
    for (char *end = strchr(prefix + 1, '/'); end && status == CB_OK; end = strchr(end + 1, '/')) {
        *end = 0;
        if (!make_one_folder(prefix)) {
            status = cb_file_failure(prefix, "make this folder", error);
        }
        *end = '/';
    }
    free(prefix);
    return status;
}

char *cb_path_beside(const char *file, const char *name)
{
    const bool absolute = name[0] == '/' || name[0] == '\\';
    const int folder_length = absolute ? 0 : (int)(cb_path_name(file) - file);
    char *path = cb_format("%.*s%s", folder_length, file, name);
    for (char *at = path ? strchr(path + folder_length, '\\') : NULL; at; at = strchr(at, '\\')) {
        *at = '/';
    }
    return path;
}

const char *cb_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool cb_path_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}
