// A fresh working directory for each test, so that tests name their files plainly.
#ifndef CB_TESTS_SUPPORT_SCRATCH_H
#define CB_TESTS_SUPPORT_SCRATCH_H

#include "tests/support/check.h"

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

int scratch_enter(void **state);
int scratch_leave(void **state);

// Both make the folders that the path names.
void write_bytes(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);

#endif
