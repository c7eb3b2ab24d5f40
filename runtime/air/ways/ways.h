// The free space of a whole world, for one radius and one medium: which cells border on which, and
// what is connected.
//
// A binary tree cuts the flight bounds into blocks of cells. Equal halves merge, so open sky of any
// size is a handful of blocks, and the tree is the same in whatever order the cells came.
#ifndef CB_RUNTIME_AIR_WAYS_WAYS_H
#define CB_RUNTIME_AIR_WAYS_WAYS_H

#include "svo/graph.h"

// `max` is one past the last.
typedef struct cb_cell_range {
    int32_t min[3], max[3];
} cb_cell_range;

typedef enum cb_block_kind {
    CB_BLOCK_CLOSED,
    CB_BLOCK_OPEN,   // One room, and one leaf.
    CB_BLOCK_ABSENT, // The same, for all that is known.
    CB_BLOCK_CELL,   // One cell, with a graph.
    CB_BLOCK_SPLIT
} cb_block_kind;

// What is connected through resident space, and what would be if absent zones were all free.
typedef enum cb_outlook { CB_SURELY, CB_PERHAPS, CB_OUTLOOKS } cb_outlook;

typedef struct cb_room {
    struct cb_air_block *block;
    // Equal for connected rooms. With CB_PERHAPS, two large spaces may have the same one too.
    uint64_t labels[CB_OUTLOOKS];
    // The rest is for labels.c, which so needs no memory of its own.
    uint64_t marks[2];
    struct cb_room *queued[2], *next_seed;
    const struct cb_room *via;
    uint32_t groups[CB_OUTLOOKS];
} cb_room;

typedef struct cb_air_block {
    cb_cell_range range;
    cb_block_kind kind;
    uint32_t room_count;
    struct cb_air_block *parent, *halves; // The two halves lie side by side.
    const cb_cell_graph *graph;
    cb_room *rooms;
} cb_air_block;

enum { CB_WAYS_HISTORY = 512 };

typedef struct cb_ways {
    const cb_allocator *allocator;
    cb_air_block root;
    size_t block_count;
    size_t repairs; // Since cb_ways_settle.
    uint64_t stamp; // The last label or mark that was given out.
    uint64_t epoch; // Counts the blocks that were replaced, split or merged.
    cb_cell_range history[CB_WAYS_HISTORY]; // The last of those, by epoch.
} cb_ways;

// Everything begins closed. The ways must not move.
void cb_ways_init(cb_ways *ways, const cb_allocator *allocator, cb_cell_range bounds);

// Closes everything again, which gives all memory back.
void cb_ways_free(cb_ways *ways);

// Says what some cells are. With CB_BLOCK_CELL each has `graph`, which is borrowed. If memory runs
// out, it returns false, and some of them are as they were.
bool cb_ways_set(cb_ways *ways, cb_cell_range range, cb_block_kind kind,
                 const cb_cell_graph *graph);

// The same for those cells of the range that are absent.
bool cb_ways_reveal(cb_ways *ways, cb_cell_range range, cb_block_kind kind);

// Whether the blocks that overlap the range are certain to be those of that epoch.
bool cb_ways_are_unchanged(const cb_ways *ways, uint64_t epoch, cb_cell_range range);

// Call it after the last change, and before any query.
void cb_ways_settle(cb_ways *ways);

typedef void cb_block_visitor(void *user, const cb_air_block *block);
typedef void cb_room_visitor(void *user, cb_room *room);

// Visits the blocks with rooms that overlap the range. It is quickest if they are close to `near`.
void cb_blocks_visit(const cb_air_block *near, cb_cell_range range, cb_block_visitor *visit,
                     void *user);

// Those that share part of one of the block's faces.
void cb_blocks_beside(const cb_air_block *block, int face, cb_block_visitor *visit, void *user);

// Visits the rooms that one can pass to from this one, some perhaps twice.
void cb_rooms_beside(const cb_room *room, cb_room_visitor *visit, void *user);

#endif
