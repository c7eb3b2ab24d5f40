// The chunks of traversal markup. docs/formats/markup.md gives their bytes.
#ifndef CB_RUNTIME_LIFE_MARKUP_FORMAT_H
#define CB_RUNTIME_LIFE_MARKUP_FORMAT_H

#include "citybake/markup.h"
#include "runtime/zone_product.h"

#define CB_CHUNK_MARKS CB_CHUNK_TYPE('M', 'A', 'R', 'K')
#define CB_CHUNK_MARKUP_INDEX CB_CHUNK_TYPE('M', 'R', 'K', 'S')
#define CB_MARKUP_VERSION 1

enum { CB_MARK_KINDS = CB_MARK_WALL + 1, CB_MARK_GROUP = 16 };

// Lengths are millimetres, and points are measured from the tile's corner.
typedef struct cb_packed_mark {
    int32_t a[3], along[3];
    int32_t height, drop;
    int16_t normal[3];
} cb_packed_mark;

// Up to CB_MARK_GROUP neighbours of one kind.
typedef struct cb_mark_group {
    cb_box bounds;
    uint32_t first, count;
    cb_mark_kind kind;
} cb_mark_group;

typedef struct cb_mark_tile {
    cb_vec3 corner;
    uint32_t group_count;
    cb_mark_group *groups;
    cb_packed_mark *marks;
} cb_mark_tile;

extern const cb_zone_product cb_mark_tile_product;

cb_packed_mark cb_mark_pack(const cb_mark *mark, cb_vec3 corner);

// Leaves out the id, which costs more than the rest.
cb_mark cb_mark_unpack(const cb_packed_mark *packed, cb_mark_kind kind, cb_vec3 corner);
uint64_t cb_mark_id(const cb_mark *mark);
cb_box cb_mark_bounds(const cb_mark *mark);

// The marks lie in the order of their kinds.
void cb_mark_tile_write(cb_vec3 corner, const cb_packed_mark *marks,
                        const uint32_t counts[CB_MARK_KINDS], cb_writer *writer);

// The tile is one allocation.
cb_status cb_mark_tile_read(const cb_chunk *chunk, const cb_allocator *allocator,
                            cb_mark_tile **tile, cb_error *error);

#endif
