#include "base/arena.h"

#include <string.h>

enum { ALIGNMENT = 8, LEAST_BLOCK = 1 << 15, FIRST_CAPACITY = 16 };

typedef struct cb_arena_block {
    struct cb_arena_block *older;
    size_t size;
    double bytes[];
} block;

void *cb_arena_take(cb_arena *arena, size_t count, size_t item_size)
{
    if (count > SIZE_MAX / 4 / item_size) {
        return NULL;
    }
    const size_t size = (count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->newest || size > arena->newest->size - arena->used) {
        const size_t room = size + (arena->newest ? arena->newest->size : LEAST_BLOCK);
        block *fresh = cb_allocate_raw(arena->allocator, 1, sizeof *fresh + room);
        if (!fresh) {
            return NULL;
        }
        fresh->older = arena->newest;
        fresh->size = room;
        arena->newest = fresh;
        arena->used = 0;
    }
    void *taken = arena->newest->bytes + arena->used / sizeof(double);
    arena->used += size;
    return taken;
}

void cb_arena_reset(cb_arena *arena)
{
    while (arena->newest && arena->newest->older) {
        block *older = arena->newest->older;
        arena->newest->older = older->older;
        cb_release(arena->allocator, older);
    }
    arena->used = 0;
}

void cb_arena_free(cb_arena *arena)
{
    cb_arena_reset(arena);
    cb_release(arena->allocator, arena->newest);
    arena->newest = NULL;
}

void *cb_arena_grow(cb_arena *arena, void *items, size_t *capacity, size_t item_size)
{
    const size_t wanted = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    void *larger = cb_arena_take(arena, wanted, item_size);
    if (!larger) {
        return items;
    }
    if (items) {
        memcpy(larger, items, *capacity * item_size);
    }
    *capacity = wanted;
    return larger;
}
