#include "runtime/id_table.h"

#include "base/memory.h"

enum { FIRST_BUCKETS = 1024, MAX_LOAD = 2, GROWTH = 4 };

static cb_id_node **bucket_of(cb_id_table *table, cb_digest id)
{
    return table->buckets ? &table->buckets[id.low & (table->bucket_count - 1)]
                          : &table->only_bucket;
}

void *cb_id_table_find(const cb_id_table *table, cb_digest id)
{
    const cb_id_node *node = *bucket_of((cb_id_table *)table, id);
    while (node && !cb_digest_equal(node->id, id)) {
        node = node->chain;
    }
    return node ? node->item : NULL;
}

static void put(cb_id_table *table, cb_id_node *node)
{
    cb_id_node **bucket = bucket_of(table, node->id);
    node->chain = *bucket;
    *bucket = node;
}

static void put_chain(cb_id_table *table, cb_id_node *node)
{
    for (cb_id_node *next; node; node = next) {
        next = node->chain;
        put(table, node);
    }
}

// Without the memory, the chains only grow longer.
static void grow(cb_id_table *table, const cb_allocator *allocator)
{
    const size_t count = table->buckets ? table->bucket_count * GROWTH : FIRST_BUCKETS;
    cb_id_table grown = {.buckets = cb_allocate(allocator, count, sizeof(cb_id_node *)),
                         .bucket_count = count,
                         .count = table->count};
    if (grown.buckets) {
        put_chain(&grown, table->only_bucket);
        for (size_t i = 0; table->buckets && i < table->bucket_count; i++) {
            put_chain(&grown, table->buckets[i]);
        }
        cb_release(allocator, (void *)table->buckets);
        *table = grown;
    }
}

void cb_id_table_add(cb_id_table *table, const cb_allocator *allocator, cb_id_node *node)
{
    if (++table->count > table->bucket_count * MAX_LOAD) {
        grow(table, allocator);
    }
    put(table, node);
}

void cb_id_table_remove(cb_id_table *table, const cb_allocator *allocator, cb_id_node *node)
{
    cb_id_node **link = bucket_of(table, node->id);
    while (*link != node) {
        link = &(*link)->chain;
    }
    *link = node->chain;
    if (--table->count == 0) {
        cb_release(allocator, (void *)table->buckets);
        *table = (cb_id_table){0};
    }
}
