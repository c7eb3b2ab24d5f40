#include "inspect/check/check.h"

// A row ROW(name) stands for `const cb_check cb_name_check`, in a file of this folder.
// clang-format off
#define CHECKS(ROW) \
    ROW(route) \
    ROW(seam) \
    ROW(link) \
    ROW(spawn) \
    ROW(island) \
    ROW(doorway) \
    ROW(budget) \
    ROW(detail)
// clang-format on

#define DECLARE(name) extern const cb_check cb_##name##_check;
#define ADDRESS(name) &cb_##name##_check,

CHECKS(DECLARE)
const cb_check *const cb_check_table[] = {CHECKS(ADDRESS) NULL};
