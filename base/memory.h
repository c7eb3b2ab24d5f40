// Allocation through the game's allocator, and growable arrays for the offline tools.
#ifndef CB_BASE_MEMORY_H
#define CB_BASE_MEMORY_H

#include "citybake/core.h"

#include <stdlib.h>

#define CB_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Returns `count` zeroed items, or NULL if memory ran out; a count of zero still succeeds. An
// allocator that is NULL or zeroed means malloc and free.
void *cb_allocate(const cb_allocator *allocator, size_t count, size_t item_size);

// The same, but not zeroed, so that pages which are never used are never touched.
void *cb_allocate_raw(const cb_allocator *allocator, size_t count, size_t item_size);

void cb_release(const cb_allocator *allocator, void *memory);

// A growable array on malloc. It starts zeroed, and ends with free(array.items).
#define CB_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

// Both yield false, and leave the array as it was, if memory ran out.
#define CB_RESERVE(array, total)                                                                   \
    ((total) <= (array).capacity ||                                                                \
     ((array).items = cb_grow((array).items, &(array).capacity, (total), sizeof *(array).items),   \
      (total) <= (array).capacity))
#define CB_PUSH(array, ...)                                                                        \
    (CB_RESERVE(array, (array).count + 1) &&                                                       \
     ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))

// Returns the larger block and raises *capacity, or returns `items` untouched.
void *cb_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

// qsort, but `items` may be NULL when there are none.
void cb_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *));

// Sorts, keeps one of each run of equal items, and returns how many are left.
size_t cb_sort_unique(void *items, size_t count, size_t item_size,
                      int (*compare)(const void *, const void *));

// For sorting and searching arrays of uint32_t, of uint64_t, of doubles, and of pointers to text.
int cb_compare_u32(const void *a, const void *b);
int cb_compare_u64(const void *a, const void *b);
int cb_compare_f64(const void *a, const void *b);
int cb_compare_texts(const void *a, const void *b);

// -1, 0 or 1, for comparison functions.
#define CB_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
