#include "runtime/air/ways/nodes.h"

#include "base/memory.h"

bool cb_way_search_create(cb_way_search *search, const cb_allocator *allocator, uint32_t capacity)
{
    search->capacity = CB_CLAMP(capacity, 1, 1U << 29);
    search->table_mask = 1;
    while (search->table_mask < search->capacity + search->capacity / 2) {
        search->table_mask = 2 * search->table_mask + 1;
    }
    search->last = CB_WAY_NONE;
    // The spare ones are for cb_way_claim and cb_way_pop.
    search->nodes = cb_allocate_raw(allocator, search->capacity + 1, sizeof *search->nodes);
    search->heap = cb_allocate_raw(allocator, search->capacity + 2, sizeof *search->heap);
    search->table = cb_allocate(allocator, (size_t)search->table_mask + 1, sizeof *search->table);
    return search->nodes && search->heap && search->table;
}

void cb_way_search_free(cb_way_search *search, const cb_allocator *allocator)
{
    cb_release(allocator, search->nodes);
    cb_release(allocator, search->heap);
    cb_release(allocator, search->table);
}

void cb_way_search_clear(cb_way_search *search)
{
    for (int32_t i = 0; i < search->node_count; i++) {
        search->table[search->nodes[i].slot] = 0;
    }
    search->node_count = search->heap_count = 0;
    search->last = CB_WAY_NONE;
    search->full = search->confined = false;
}
