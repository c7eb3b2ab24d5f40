// The graph of one cell's free space, for one radius and one medium.
//
// Its nodes are the free leaves, merged greedily into boxes, the widest first: the air beside a
// tower is then a few tall boxes, where the octree has thousands of small leaves. Boxes that share
// part of a face are linked, and a room is a set of boxes that links connect.
#ifndef CB_SVO_GRAPH_H
#define CB_SVO_GRAPH_H

#include "svo/planes.h"

#include <string.h>

// A face is numbered twice its axis, plus one for the high side.
enum { CB_FACES = 6 };

// In voxels from the cell's corner. `max` is one past the last.
typedef struct cb_leaf {
    uint8_t min[3], max[3];
} cb_leaf;

// One block of memory, for cb_release.
typedef struct cb_cell_graph {
    uint32_t leaf_count, room_count;
    size_t bytes;
    cb_leaf *leaves;
    // The lists are those of each leaf's neighbours, and then those of the leaves on each face of
    // the cell. One runs from its start to the next one's. On a face, no leaf begins higher than
    // the one before it.
    uint32_t *starts;
    // What the lists hold, and each leaf's room. See cb_graph_read.
    void *items, *rooms;
    uint64_t face_rooms[CB_FACES]; // A bit for each room on the face, and bit 63 for all from 63.
} cb_cell_graph;

// Clears `open`, whose marked voxels are the free ones. NULL if memory ran out.
cb_cell_graph *cb_cell_graph_build(const cb_allocator *allocator, cb_plane *open);

// Numbers take 16 bits, but for a cell that is all but a chequerboard.
static inline uint32_t cb_graph_read(const cb_cell_graph *graph, const void *numbers, uint32_t at)
{
    return graph->leaf_count <= UINT16_MAX ? ((const uint16_t *)numbers)[at]
                                           : ((const uint32_t *)numbers)[at];
}

static inline uint32_t cb_graph_item(const cb_cell_graph *graph, uint32_t at)
{
    return cb_graph_read(graph, graph->items, at);
}

static inline uint32_t cb_graph_room(const cb_cell_graph *graph, uint32_t leaf)
{
    return cb_graph_read(graph, graph->rooms, leaf);
}

// Where a face's list starts, and after that where it ends.
static inline const uint32_t *cb_graph_face(const cb_cell_graph *graph, int face)
{
    return &graph->starts[graph->leaf_count + (uint32_t)face];
}

static inline uint64_t cb_room_bit(uint32_t room)
{
    return (uint64_t)1 << CB_MIN(room, 63);
}

static inline bool cb_leaf_is_on_face(const cb_leaf *leaf, int face)
{
    return face & 1 ? leaf->max[face / 2] == CB_CELL_VOXELS : leaf->min[face / 2] == 0;
}

// Whether they overlap, seen along the axis.
static inline bool cb_leaves_face(const cb_leaf *a, const cb_leaf *b, int axis)
{
    const int u = axis == 0, v = axis == 2 ? 1 : 2;
    return (a->min[u] < b->max[u]) & (b->min[u] < a->max[u]) & (a->min[v] < b->max[v]) &
           (b->min[v] < a->max[v]);
}

// The same test for one leaf against many, with all six comparisons in one subtraction.
typedef uint64_t cb_leaf_shadow;

// Its six bytes in one word, in two loads. Their order does not matter: none carries to the next.
static inline uint64_t cb_leaf_pack(const cb_leaf *leaf)
{
    uint32_t first;
    uint16_t rest;
    memcpy(&first, leaf, sizeof first);
    memcpy(&rest, (const char *)leaf + sizeof first, sizeof rest);
    return first | (uint64_t)rest << 32;
}

static inline cb_leaf_shadow cb_leaf_shadow_of(const cb_leaf *leaf, int axis)
{
    // A byte's top bit is left set if the other's min is below our max, or its max is not above
    // our min.
    cb_leaf cast;
    for (int i = 0; i < 3; i++) {
        cast.min[i] = (uint8_t)(0x7F + (i == axis ? CB_CELL_VOXELS : leaf->max[i]));
        cast.max[i] = (uint8_t)(0x80 + (i == axis ? 0 : leaf->min[i]));
    }
    return cb_leaf_pack(&cast);
}

static inline bool cb_leaf_is_in_shadow(const cb_leaf *leaf, cb_leaf_shadow shadow)
{
    const cb_leaf wanted = {{0x80, 0x80, 0x80}, {0}};
    return ((shadow - cb_leaf_pack(leaf)) & 0x808080808080U) == cb_leaf_pack(&wanted);
}

#endif
