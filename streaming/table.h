// The chunk that makes a bundle a world's table: facts about the source, its states, and its zones.
#ifndef CB_STREAMING_TABLE_H
#define CB_STREAMING_TABLE_H

#include "base/maths.h"
#include "streaming/bundle.h"
#include "streaming/zone_kinds.h"

#define CB_CHUNK_TABLE CB_CHUNK_TYPE('T', 'A', 'B', 'L')
#define CB_TABLE_VERSION 1

#define CB_TABLE_FILE "world.cbworld"
#define CB_ZONE_EXTENSION ".cbzone"

// The kind of zone that holds the navmesh.
#define CB_ZONE_GAMEPLAY "gameplay"
#define CB_ZONE_DETAIL "detail"
#define CB_ZONE_BACKGROUND "background"
#define CB_ZONE_ASSET "asset"

typedef struct cb_source_facts {
    uint64_t triangle_count; // As placed.
    uint64_t instance_count;
    cb_box bounds; // All zero if the scene is empty.
    double tile_size_m;
} cb_source_facts;

typedef struct cb_zone_entry {
    const char *name; // Such as "gameplay/3,-7".
    const char *kind;
    int32_t tile_x, tile_z;
    cb_box bounds;
    uint64_t stored_bytes;
    cb_digest digest; // Its bundle's, which also names its file.
    // Its chunks number their variants from 1, so that its bytes do not depend on other zones.
    const uint32_t *whens; // For each variant.
    uint32_t variant_count;
    uint32_t when;         // In which the zone is wanted at all.
    const uint32_t *needs; // The zones of the assets that it uses and does not hold.
    uint32_t need_count;
    cb_digest asset; // The id of what an `asset` zone holds.
    cb_vec3 point;
    double radius_m;       // Zero if it has no place.
    uint64_t memory_bytes; // What preparing it takes, beside its file.

    // These two are not stored, but found in reading.
    cb_zone_kind role;
    uint32_t state; // The implicit one of a mission or interior, or CB_NO_STATE.
} cb_zone_entry;

typedef struct cb_table {
    cb_source_facts source;
    cb_zone_entry *zones; // In the order of cb_zone_entry_compare.
    uint32_t zone_count;
    cb_states states;
    uint32_t *zone_whens; // Once read: the zones' lists, end to end.
} cb_table;

typedef struct cb_zone_file_name {
    char text[32 + sizeof CB_ZONE_EXTENSION];
} cb_zone_file_name;

cb_zone_file_name cb_zone_file_name_of(cb_digest digest);

// When a chunk of the zone exists.
static inline uint32_t cb_zone_when(const cb_zone_entry *zone, const cb_stored_chunk *chunk)
{
    return chunk->variant == 0 ? CB_ALWAYS : zone->whens[chunk->variant - 1];
}

// By kind, then z, then x, then name.
int cb_zone_entry_compare(const cb_zone_entry *a, const cb_zone_entry *b);

// The zone that has the name of one in another table, or zone_count.
uint32_t cb_table_find_twin(const cb_table *table, const cb_zone_entry *entry);

void cb_table_write(const cb_table *table, cb_writer *writer);

// The texts point into the chunk. The caller frees the table, even after a failure.
cb_status cb_table_read(const cb_chunk *chunk, const cb_allocator *allocator, cb_table *table,
                        cb_error *error);
void cb_table_free(const cb_allocator *allocator, cb_table *table);

#endif
