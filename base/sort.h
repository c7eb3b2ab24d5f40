// The runtime's sort. cb_sort is for the tools only, since qsort may call malloc behind the game's
// allocator, and each C library orders equal items in its own way.
#ifndef CB_BASE_SORT_H
#define CB_BASE_SORT_H

#include <stddef.h>

// Allocates nothing, and takes O(n log n) steps at worst. Equal items may change places, in the
// same way on every platform. `items` may be NULL when there are none.
void cb_sort_in_place(void *items, size_t count, size_t item_size,
                      int (*compare)(const void *, const void *));

#endif
