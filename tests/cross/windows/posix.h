// What the tests and their support use of POSIX, and mingw-w64 lacks. The compiler puts this before
// each of their sources, and before none of the runtime's.
#ifndef CB_TESTS_CROSS_WINDOWS_POSIX_H
#define CB_TESTS_CROSS_WINDOWS_POSIX_H

#include <fcntl.h>
#include <ftw.h>
#include <io.h>
#include <pthread.h> // With it come clock_gettime and nanosleep.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define O_CLOEXEC (O_NOINHERIT | O_BINARY)
#define S_ISLNK(mode) 0
#define lstat stat
#define realpath(path, resolved) _fullpath(resolved, path, 0)
#define fsync _commit
#define mkdir(path, mode) mkdir(path)
#define setenv(name, value, overwrite) _putenv_s(name, value)
#define rename rename_over
#define nftw(path, visit, depth, flags) ((void)(visit), remove_tree(path)) // Its one use.

int rename_over(const char *from, const char *to);
int remove_tree(const char *path);
char *mkdtemp(char *pattern);

#endif
