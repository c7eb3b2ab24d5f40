// The system's part of running the citybake command.
#ifndef CB_TESTS_SUPPORT_SPAWN_H
#define CB_TESTS_SUPPORT_SPAWN_H

#include "tests/support/command.h"

#include <stdio.h>

// Writes what the command prints to `out` and `err`, and returns its exit code.
int spawn_and_wait(const char *const *words, command_files files, FILE *out, FILE *err);

#endif
