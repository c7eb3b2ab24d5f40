// Tests that meet the programs in mock/ in place of Slurm's, each in a fresh working directory.
#ifndef CB_TESTS_BUILDERS_FARM_MOCK_SLURM_H
#define CB_TESTS_BUILDERS_FARM_MOCK_SLURM_H

#include "tests/support/scratch.h"

#define mock_slurm_test(test) cmocka_unit_test_setup_teardown(test, mock_slurm_enter, scratch_leave)

// The mocks become the whole PATH, so that no test can reach a real cluster.
int mock_slurm_enter(void **state);

// A file's text, or "" if there is no such file. It lasts until the next call.
const char *recorded(const char *path);

size_t count_of(const char *text, const char *part);

#endif
