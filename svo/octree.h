// A cell of 64 voxels a side, as one pruned octree that holds all its planes of bits.
//
// The tree stops at bricks of 4 voxels a side, which take one word in each plane, and earlier
// wherever every plane is uniform. Equal leaves and equal subtrees are stored once.
#ifndef CB_SVO_OCTREE_H
#define CB_SVO_OCTREE_H

#include "base/bytes.h"
#include "svo/planes.h"

enum { CB_BRICK_SIDE = 4, CB_OCTREE_BRICKS = 4096 };

// A BLOCKED plane for each radius follows the first three.
enum { CB_OCTREE_SOLID, CB_OCTREE_WET, CB_OCTREE_SUBMERGED, CB_OCTREE_BLOCKED };
enum { CB_OCTREE_MAX_PLANES = CB_OCTREE_BLOCKED + 64, CB_OCTREE_MAX_NODES = 1 + 8 + 64 + 512 };

// The number of a node, or CB_OCTREE_LEAF plus the number of a leaf.
typedef uint16_t cb_octree_ref;
#define CB_OCTREE_LEAF 0x8000U

// One allocation, which cb_release frees.
typedef struct cb_octree {
    size_t bytes;
    uint32_t plane_count, node_count, leaf_count;
    cb_octree_ref root;
    cb_octree_ref (*nodes)[8]; // Bit 0 of a child's number is x, bit 1 is z and bit 2 is y.
    // By plane, then by leaf. A leaf that is larger than a brick has all of a word's bits or none.
    // Planes that are equal share their words.
    uint64_t *words[];
} cb_octree;

typedef enum cb_sieve_water {
    CB_SIEVE_ANY,      // Water makes no difference.
    CB_SIEVE_DRY,      // Wet voxels are closed.
    CB_SIEVE_SUBMERGED // All but submerged voxels are closed.
} cb_sieve_water;

// Says which voxels are closed: those of one plane, and those of the wrong medium.
typedef struct cb_sieve {
    uint8_t plane;
    uint8_t water; // A cb_sieve_water.
} cb_sieve;

// A cube of the cell. `closed` is 0 or UINT64_MAX unless it is a brick.
typedef struct cb_octree_cube {
    uint8_t x, y, z, side;
    uint64_t closed;
} cb_octree_cube;

// The voxels of a brick's lowest eighth.
#define CB_BRICK_OCTANT 0x330033U

// A voxel's bit in a brick's word. Only the low two bits of each coordinate count.
static inline uint64_t cb_brick_bit(uint32_t x, uint32_t y, uint32_t z)
{
    return (uint64_t)1 << ((x & 3) | (z & 3) << 2 | (y & 3) << 4);
}

// The closed voxels of a leaf.
static inline uint64_t cb_octree_sift(const cb_octree *tree, cb_octree_ref leaf, cb_sieve sieve)
{
    const uint32_t i = leaf & ~CB_OCTREE_LEAF;
    const uint64_t closed = tree->words[sieve.plane][i];
    return sieve.water == CB_SIEVE_ANY   ? closed
           : sieve.water == CB_SIEVE_DRY ? closed | tree->words[CB_OCTREE_WET][i]
                                         : closed | ~tree->words[CB_OCTREE_SUBMERGED][i];
}

// The leaf that holds a voxel. Each coordinate is below 64.
static inline cb_octree_cube cb_octree_find(const cb_octree *tree, cb_sieve sieve, uint32_t x,
                                            uint32_t y, uint32_t z)
{
    cb_octree_ref ref = tree->root;
    uint32_t level = 6;
    while (!(ref & CB_OCTREE_LEAF)) {
        level--;
        ref = tree->nodes[ref][(x >> level & 1) | (z >> level & 1) << 1 | (y >> level & 1) << 2];
    }
    return (cb_octree_cube){(uint8_t)(x >> level << level), (uint8_t)(y >> level << level),
                            (uint8_t)(z >> level << level), (uint8_t)(1U << level),
                            cb_octree_sift(tree, ref, sieve)};
}

// The closed voxels of the brick that holds a voxel.
static inline uint64_t cb_octree_brick(const cb_octree *tree, cb_sieve sieve, uint32_t x,
                                       uint32_t y, uint32_t z)
{
    return cb_octree_find(tree, sieve, x, y, z).closed;
}

static inline bool cb_octree_is_closed(const cb_octree *tree, cb_sieve sieve, uint32_t x,
                                       uint32_t y, uint32_t z)
{
    return (cb_octree_brick(tree, sieve, x, y, z) & cb_brick_bit(x, y, z)) != 0;
}

// Takes from CB_OCTREE_BLOCKED to CB_OCTREE_MAX_PLANES planes.
// Equal planes give equal trees. Returns NULL if memory ran out.
cb_octree *cb_octree_build(const cb_allocator *allocator, const cb_plane *planes,
                           uint32_t plane_count);

// Whether no plane has a bit.
bool cb_octree_is_empty(const cb_octree *tree);

typedef void cb_octree_visitor(void *user, cb_octree_cube cube);

// Shows cubes that fill the cell, in a fixed order. It prunes for the sieve: eight cubes that are
// all open or all closed come as one.
void cb_octree_walk(const cb_octree *tree, cb_sieve sieve, cb_octree_visitor *visitor, void *user);

// Writes the closed voxels as a dense plane.
void cb_octree_read_plane(const cb_octree *tree, cb_sieve sieve, cb_plane *closed);

// docs/formats/svo.md gives the bytes.
void cb_octree_write(const cb_octree *tree, cb_writer *writer);

// Returns CB_ERR_CORRUPT unless the bytes are a tree of that many planes, or CB_ERR_MEMORY.
cb_status cb_octree_read(cb_reader *reader, const cb_allocator *allocator, uint32_t plane_count,
                         cb_octree **tree);

#endif
