// A world's collision: where it has tiles, which of them are resident, and the materials' names.
#ifndef CB_RUNTIME_COLLISION_COLLISION_H
#define CB_RUNTIME_COLLISION_COLLISION_H

#include "runtime/collision/format.h"
#include "streaming/store.h"

typedef struct cb_collision_slot {
    int32_t x, z;
    cb_box bounds; // Of all that it answers for, in any state.
    bool resident;
    const cb_collision_tile *tile; // NULL if it is absent, or empty in the present state.
    const struct cb_obstruction_grid *obstructions; // Those baked from it, as a list.
} cb_collision_slot;

typedef struct cb_collision_material {
    uint64_t hash;
    const char *name;
} cb_collision_material;

// By hash, for sorting and searching.
int cb_collision_material_compare(const void *a, const void *b);

typedef struct cb_collision {
    const cb_allocator *allocator;
    double tile_size_m;
    cb_box bounds;
    uint32_t slot_count, material_count;
    cb_collision_slot *slots;
    cb_collision_slot **table;        // The slots, hashed by place.
    size_t table_size;                // A power of two.
    cb_collision_material *materials; // By hash.
    uint8_t *bytes;                   // The index's, which hold the names.
} cb_collision;

// Every slot starts absent. The allocator must outlive the collision.
cb_status cb_collision_create(const cb_allocator *allocator, const cb_chunk *index,
                              cb_collision **collision, cb_error *error);

// The same for a world. It gives NULL for one that was baked without collision.
cb_status cb_collision_open(const cb_store *store, cb_collision **collision, cb_error *error);
void cb_collision_destroy(cb_collision *collision);

// NULL if the world has no collision there.
cb_collision_slot *cb_collision_find_slot(const cb_collision *collision, int64_t x, int64_t z);

// "" if the world has no such material.
const char *cb_collision_material_name(const cb_collision *collision, uint64_t hash);

// The space that a tile answers for, between two heights.
cb_box cb_collision_column(int32_t x, int32_t z, double tile_size_m, double low_m, double high_m);

#endif
