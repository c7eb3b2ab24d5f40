#include "base/file_system.h"

#ifdef _WIN32

#include <wchar.h>
#include <windows.h>

// The path is on the stack, since the game's allocator is not at hand.
enum { MAX_WIDE_PATH = 4096, LONG_PREFIX = 8, MAX_READ_BYTES = 1 << 30 };

// Spells a UTF-8 path for CreateFileW, somewhere in `room`. NULL if it is not UTF-8 or is too long.
static const wchar_t *widen(const char *path, wchar_t room[LONG_PREFIX + MAX_WIDE_PATH])
{
    wchar_t given[MAX_WIDE_PATH], *full = room + LONG_PREFIX;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, MAX_WIDE_PATH)) {
        return NULL;
    }
    const DWORD length = GetFullPathNameW(given, MAX_WIDE_PATH, full, NULL);
    if (length == 0 || length >= MAX_WIDE_PATH) {
        return NULL;
    }
    // From MAX_PATH on, a path needs a prefix, unless it has one.
    const bool has_drive = full[1] == L':';
    if (length < MAX_PATH || (!has_drive && (full[2] == L'?' || full[2] == L'.'))) {
        return full;
    }
    return has_drive ? wmemcpy(full - 4, L"\\\\?\\", 4) : wmemcpy(full - 6, L"\\\\?\\UNC", 7);
}

static cb_status open_failure(const wchar_t *path)
{
    const DWORD code = GetLastError();
    if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ||
        code == ERROR_INVALID_NAME) {
        return CB_ERR_NO_FILE;
    }
    const DWORD attributes = GetFileAttributesW(path);
    const bool is_folder =
        attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
    return is_folder ? CB_ERR_NO_FILE : CB_ERR_IO;
}

static cb_status open_file(void *user, const char *path, void **file, uint64_t *size)
{
    (void)user;
    wchar_t room[LONG_PREFIX + MAX_WIDE_PATH];
    const wchar_t *wide = widen(path, room);
    if (!wide) {
        return CB_ERR_NO_FILE;
    }
    // A new build may remove the file while the game has it open.
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE handle = CreateFileW(wide, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return open_failure(wide);
    }
    const bool is_regular = GetFileType(handle) == FILE_TYPE_DISK;
    LARGE_INTEGER bytes;
    if (!is_regular || !GetFileSizeEx(handle, &bytes)) {
        CloseHandle(handle);
        return is_regular ? CB_ERR_IO : CB_ERR_NO_FILE;
    }
    *file = handle;
    *size = (uint64_t)bytes.QuadPart;
    return CB_OK;
}

static cb_status read_file(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    (void)user;
    for (size_t done = 0; done < size;) {
        OVERLAPPED place = {0};
        place.Offset = (DWORD)(offset + done);
        place.OffsetHigh = (DWORD)((offset + done) >> 32);
        const DWORD wanted = size - done < MAX_READ_BYTES ? (DWORD)(size - done) : MAX_READ_BYTES;
        DWORD got = 0;
        if (!ReadFile(file, (char *)buffer + done, wanted, &got, &place) || got == 0) {
            return CB_ERR_IO;
        }
        done += got;
    }
    return CB_OK;
}

static void close_file(void *user, void *file)
{
    (void)user;
    CloseHandle(file);
}

#else

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static cb_status open_failure(void)
{
    return errno == ENOENT || errno == ENOTDIR ? CB_ERR_NO_FILE : CB_ERR_IO;
}

static cb_status open_file(void *user, const char *path, void **file, uint64_t *size)
{
    (void)user;
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return open_failure();
    }
    if (!S_ISREG(facts.st_mode)) {
        return CB_ERR_NO_FILE; // Opening a pipe would wait for ever.
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return open_failure();
    }
    // A build may have renamed a new file into place since the first look.
    if (fstat(fileno(stream), &facts) != 0) {
        fclose(stream);
        return CB_ERR_IO;
    }
    setvbuf(stream, NULL, _IONBF, 0);
    *file = stream;
    *size = (uint64_t)facts.st_size;
    return CB_OK;
}

static cb_status read_file(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    (void)user;
    const bool whole =
        fseeko(file, (off_t)offset, SEEK_SET) == 0 && fread(buffer, 1, size, file) == size;
    return whole ? CB_OK : CB_ERR_IO;
}

static void close_file(void *user, void *file)
{
    (void)user;
    fclose(file);
}

#endif

cb_file_system cb_file_system_default(void)
{
    return (cb_file_system){sizeof(cb_file_system), open_file, read_file, close_file, NULL};
}
