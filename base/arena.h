// Scratch memory that is taken bit by bit from the game's allocator, and given back all at once.
#ifndef CB_BASE_ARENA_H
#define CB_BASE_ARENA_H

#include "base/memory.h"

// It starts zeroed but for the allocator.
typedef struct cb_arena {
    const cb_allocator *allocator;
    struct cb_arena_block *newest;
    size_t used; // Of the newest block.
} cb_arena;

// Not zeroed. NULL if memory ran out.
void *cb_arena_take(cb_arena *arena, size_t count, size_t item_size);

// Both end all that was taken. The first keeps a block to take from again.
void cb_arena_reset(cb_arena *arena);
void cb_arena_free(cb_arena *arena);

// CB_PUSH, for a CB_ARRAY that lives in an arena.
#define CB_ARENA_PUSH(arena, array, ...)                                                           \
    (((array).count < (array).capacity ||                                                          \
      ((array).items =                                                                             \
           cb_arena_grow((arena), (array).items, &(array).capacity, sizeof *(array).items),        \
       (array).count < (array).capacity)) &&                                                       \
     ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))

// Returns a larger copy and raises *capacity, or returns `items` untouched.
void *cb_arena_grow(cb_arena *arena, void *items, size_t *capacity, size_t item_size);

#endif
