// A* through the free space, at two levels. A long way is first found from room to room, and the
// search from leaf to leaf then keeps to the blocks around it. Points are in voxels.
#ifndef CB_RUNTIME_AIR_WAYS_SEARCH_H
#define CB_RUNTIME_AIR_WAYS_SEARCH_H

#include "runtime/air/ways/steps.h"

typedef struct cb_air_extent {
    double min[3], max[3];
} cb_air_extent;

// A point and the leaf that holds it.
typedef struct cb_way_end {
    const cb_air_block *block;
    uint32_t leaf;
    double at[3];
} cb_way_end;

typedef enum cb_way_level { CB_WAY_LEAF, CB_WAY_ROOM, CB_WAY_CORRIDOR } cb_way_level;

enum { CB_WAY_NONE = -1, CB_WAY_EXPANDED = -2 };

typedef struct cb_way_node {
    const cb_air_block *block;
    uint32_t key;   // Four times the number of its leaf or room, plus its level.
    uint32_t slot;  // In the table.
    int32_t parent; // Or CB_WAY_NONE.
    int32_t place;  // In the heap, or CB_WAY_NONE or CB_WAY_EXPANDED.
    double cost;    // Until it is expanded, its estimate in the heap.
    double at[3];   // Where the way enters it. It is set when it is expanded.
} cb_way_node;

typedef struct cb_way_entry {
    double estimate;
    int32_t node;
} cb_way_entry;

enum { CB_WAY_BORDERS = 256 };

// What lies beyond one face of a cell.
typedef struct cb_way_border {
    const cb_air_block *block, *beyond;
} cb_way_border;

typedef struct cb_way_search {
    cb_way_node *nodes;
    cb_way_entry *heap;
    uint32_t *table; // A node's number plus one, or zero.
    uint32_t capacity, table_mask;
    int32_t node_count, heap_count;

    cb_air_extent bounds;
    cb_way_end from, to;
    cb_outlook outlook; // With CB_PERHAPS it crosses absent zones, and ends with the rooms.
    cb_way_level level;
    cb_cell_range seen; // Holds the blocks of all nodes.
    const cb_air_block *last_seen;
    cb_steps steps;
    cb_way_border borders[CB_WAY_BORDERS];
    bool backwards; // `from` is the second end.
    bool confined;  // To the corridor.
    bool full;
    int32_t last; // The node that holds the goal, once it is found.
} cb_way_search;

// Fills a zeroed search, which the caller frees even if memory ran out.
bool cb_way_search_create(cb_way_search *search, const cb_allocator *allocator, uint32_t capacity);
void cb_way_search_free(cb_way_search *search, const cb_allocator *allocator);

// Finds the leaf, or absent block, that holds a point or all but holds it.
bool cb_ways_locate(const cb_ways *ways, cb_vec3 at, cb_way_end *end);
const cb_room *cb_way_end_room(const cb_way_end *end);

// Forgets the last search.
void cb_way_search_clear(cb_way_search *search);

// The ends must have the same label in that outlook. A search that goes backwards starts from the
// second, and its trace still starts from the first.
void cb_way_search_begin(cb_way_search *search, cb_box bounds, const cb_way_end ends[2],
                         cb_outlook outlook, bool backwards);

// Takes one from *work for each node that it expands. Returns CB_PENDING when that runs out, and
// otherwise CB_OK or CB_OUT_OF_BUDGET.
cb_status cb_way_search_run(cb_way_search *search, int64_t *work);

// A leaf's box, or a room's block, within the bounds.
cb_box cb_way_node_box(const cb_way_search *search, const cb_way_node *node);

// Writes the way that was found, if it fits, and returns its number of points. It has one on each
// side of every face that it crosses, so that no segment leaves the inside of the free space.
size_t cb_way_search_trace(const cb_way_search *search, cb_vec3 *points, size_t capacity);

#endif
