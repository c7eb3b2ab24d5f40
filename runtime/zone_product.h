// How one type of chunk lives in memory. A product is a row of the table in zone_product.c, and the
// chunks and assets of a type that has no row are passed over.
#ifndef CB_RUNTIME_ZONE_PRODUCT_H
#define CB_RUNTIME_ZONE_PRODUCT_H

#include "runtime/zone_parts.h"

// Every function is optional.
typedef struct cb_zone_product {
    cb_chunk_type type;
    bool keeps_content; // The decompressed chunk is used in place. It is aligned as malloc aligns.
    // `decode` is expected to allocate at most this many times the content's size, this much more,
    // and this much that it gives back. A streamer reads a zone again if it takes more.
    uint32_t growth, fixed_bytes, scratch_bytes;

    // These three run on any thread, beside updates, so they read only what is fixed at opening.

    // Checks part->chunk, and may set part->object and part->alias. All memory must come from
    // `allocator`, which counts it, and lasts only for the call. A failure leaves no object.
    cb_status (*decode)(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                        cb_zone_part *part, cb_error *error);

    // Frees an object, to the store's allocator.
    void (*destroy)(const cb_zones *zones, void *object);

    // Checks a zone's parts against each other. Those that stand for held ones have no object.
    cb_status (*check)(const cb_zone_parts *parts, cb_error *error);

    // These run in an update, for every zone that changes, even if it has no part of the type. The
    // assets of all the lists involved can be found meanwhile.

    // Before the states change: hides the present parts that do not stay. `next` is NULL if the
    // zone leaves.
    void (*withdraw)(cb_zones *zones, const cb_zone_parts *present, const cb_zone_parts *next);

    // After they have: shows those that are not shown. If any product fails, the next update calls
    // each again.
    cb_status (*attach)(cb_zones *zones, const cb_zone_parts *parts, cb_error *error);

    // Whether the world still shares a withdrawn object, which only its thread may then destroy.
    bool (*is_shared)(const void *object);
} cb_zone_product;

// It ends with NULL.
extern const cb_zone_product *const cb_zone_products[];

// NULL if the type has none.
const cb_zone_product *cb_zone_product_of(cb_chunk_type type);

// For the table: the memory that preparing a zone of these chunks takes, in its largest variants.
uint64_t cb_zone_memory_of(const cb_stored_chunk *chunks, size_t count, size_t state_count);

#endif
