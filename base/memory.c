#include "base/memory.h"

#include <string.h>

static void *allocate(const cb_allocator *allocator, size_t count, size_t item_size, bool zeroed)
{
    if (count == 0 || item_size == 0) {
        count = item_size = 1;
    }
    if (count > PTRDIFF_MAX / item_size) {
        return NULL;
    }
    if (!allocator || !allocator->allocate) {
        return zeroed ? calloc(count, item_size) : malloc(count * item_size);
    }
    void *memory = allocator->allocate(allocator->user, count * item_size);
    return memory && zeroed ? memset(memory, 0, count * item_size) : memory;
}

void *cb_allocate(const cb_allocator *allocator, size_t count, size_t item_size)
{
    return allocate(allocator, count, item_size, true);
}

void *cb_allocate_raw(const cb_allocator *allocator, size_t count, size_t item_size)
{
    return allocate(allocator, count, item_size, false);
}

void cb_release(const cb_allocator *allocator, void *memory)
{
    if (!allocator || !allocator->allocate) {
        free(memory);
    } else if (memory) {
        allocator->release(allocator->user, memory);
    }
}

void *cb_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    const size_t doubled = *capacity < 8 ? 16 : *capacity * 2;
    const size_t count = wanted > doubled ? wanted : doubled;
    void *grown = count <= PTRDIFF_MAX / item_size ? realloc(items, count * item_size) : NULL;
    if (!grown) {
        return items;
    }
    *capacity = count;
    return grown;
}

void cb_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *))
{
    if (count > 1) {
        qsort(items, count, item_size, compare);
    }
}

size_t cb_sort_unique(void *items, size_t count, size_t item_size,
                      int (*compare)(const void *, const void *))
{
    cb_sort(items, count, item_size, compare);
    uint8_t *bytes = items;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || compare(bytes + (kept - 1) * item_size, bytes + i * item_size) != 0) {
            memmove(bytes + kept++ * item_size, bytes + i * item_size, item_size);
        }
    }
    return kept;
}

int cb_compare_u32(const void *a, const void *b)
{
    return CB_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

int cb_compare_u64(const void *a, const void *b)
{
    return CB_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

int cb_compare_f64(const void *a, const void *b)
{
    return CB_COMPARE(*(const double *)a, *(const double *)b);
}

int cb_compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
