#include "tests/cross/windows/posix.h"

#include <stdbool.h>
#include <windows.h>

int rename_over(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : -1;
}

enum { MAX_TREE_PATH = 1024 };

// Wide, since a test may make names that the code page lacks.
static bool remove_wide(wchar_t path[MAX_TREE_PATH])
{
    if (DeleteFileW(path)) {
        return true;
    }
    const size_t length = wcslen(path);
    wcscat_s(path, MAX_TREE_PATH, L"/*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(path, &entry);
    for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &entry)) {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0) {
            wcscpy_s(path + length + 1, MAX_TREE_PATH - length - 1, entry.cFileName);
            remove_wide(path);
        }
    }
    FindClose(search);
    path[length] = 0;
    return RemoveDirectoryW(path);
}

int remove_tree(const char *path)
{
    wchar_t wide[MAX_TREE_PATH];
    return MultiByteToWideChar(CP_ACP, 0, path, -1, wide, MAX_TREE_PATH) && remove_wide(wide) ? 0
                                                                                              : -1;
}

char *mkdtemp(char *pattern)
{
    char *digits = pattern + strlen(pattern) - strlen("XXXXXX");
    for (DWORD i = 0; i < 1000; i++) {
        sprintf(digits, "%06lx", (GetCurrentProcessId() * 1000 + i) & 0xFFFFFF);
        if (CreateDirectoryA(pattern, NULL)) {
            return pattern;
        }
    }
    return NULL;
}
