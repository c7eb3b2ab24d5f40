// Finds things by a digest. They bring their own nodes, so adding and removing cannot fail.
#ifndef CB_RUNTIME_ID_TABLE_H
#define CB_RUNTIME_ID_TABLE_H

#include "base/hash.h"

typedef struct cb_id_node {
    cb_digest id;
    void *item;
    struct cb_id_node *chain;
} cb_id_node;

// Starts zeroed, and holds no memory while it is empty.
typedef struct cb_id_table {
    cb_id_node **buckets;
    cb_id_node *only_bucket; // While there are no others.
    size_t bucket_count, count;
} cb_id_table;

// The item, or NULL.
void *cb_id_table_find(const cb_id_table *table, cb_digest id);

void cb_id_table_add(cb_id_table *table, const cb_allocator *allocator, cb_id_node *node);
void cb_id_table_remove(cb_id_table *table, const cb_allocator *allocator, cb_id_node *node);

#endif
