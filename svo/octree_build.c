#include "base/memory.h"
#include "base/random.h"
#include "svo/octree_layout.h"

#include <string.h>

// Powers of two, well above the most leaves and nodes that a tree can have.
enum { LEAF_SLOTS = 8192, NODE_SLOTS = 1024 };

typedef struct draft {
    const cb_plane *planes[CB_OCTREE_MAX_PLANES]; // Those that are no earlier one's twin.
    uint32_t width;                               // How many they are.
    uint32_t node_count, leaf_count;
    uint16_t leaf_slots[LEAF_SLOTS], node_slots[NODE_SLOTS]; // A number plus one, or zero.
    cb_octree_ref nodes[CB_OCTREE_MAX_NODES][8];
    uint64_t leaves[]; // `width` words each.
} draft;

cb_octree *cb_octree_allocate(const cb_allocator *allocator, const uint8_t *twins,
                              uint32_t plane_count, uint32_t node_count, uint32_t leaf_count)
{
    size_t word_count = 0;
    for (uint32_t plane = 0; plane < plane_count; plane++) {
        word_count += twins[plane] == plane ? leaf_count : 0;
    }
    const size_t head_words = (sizeof(cb_octree) + plane_count * sizeof(uint64_t *) + 7) / 8;
    const size_t total = head_words + word_count + (size_t)node_count * 2;
    void *block = cb_allocate(allocator, total, sizeof(uint64_t));
    if (!block) {
        return NULL;
    }
    cb_octree *tree = block;
    tree->bytes = total * sizeof(uint64_t);
    tree->plane_count = plane_count;
    tree->node_count = node_count;
    tree->leaf_count = leaf_count;
    uint64_t *next = (uint64_t *)block + head_words;
    for (uint32_t plane = 0; plane < plane_count; plane++) {
        tree->words[plane] = twins[plane] == plane ? next : tree->words[twins[plane]];
        next += twins[plane] == plane ? leaf_count : 0;
    }
    tree->nodes = (cb_octree_ref(*)[8])next;
    return tree;
}

// The number of the item that equals item `count`, which lies just past the list's end: `count`
// itself if it is new.
static uint32_t intern(const void *items, size_t size, uint32_t count, uint16_t *slots,
                       uint32_t slot_count)
{
    const uint8_t *list = items;
    const uint8_t *item = list + count * size;
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i += sizeof hash) {
        uint64_t word;
        memcpy(&word, item + i, sizeof word);
        hash = cb_scramble(hash + word + 1);
    }
    for (;; hash++) {
        uint16_t *slot = &slots[hash & (slot_count - 1)];
        if (*slot == 0) {
            *slot = (uint16_t)(count + 1);
            return count;
        }
        if (memcmp(list + (*slot - 1U) * size, item, size) == 0) {
            return *slot - 1U;
        }
    }
}

static cb_octree_ref add_brick(draft *d, uint32_t x, uint32_t y, uint32_t z)
{
    uint64_t *leaf = d->leaves + (size_t)d->leaf_count * d->width;
    for (uint32_t i = 0; i < d->width; i++) {
        uint64_t word = 0;
        for (uint32_t row = 0; row < 16; row++) {
            word |= (d->planes[i]->rows[y + row / 4][z + row % 4] >> x & 15) << row * 4;
        }
        leaf[i] = word;
    }
    const uint32_t number =
        intern(d->leaves, d->width * sizeof *leaf, d->leaf_count, d->leaf_slots, LEAF_SLOTS);
    d->leaf_count += number == d->leaf_count;
    return (cb_octree_ref)(CB_OCTREE_LEAF | number);
}

static bool is_uniform(const draft *d, cb_octree_ref ref)
{
    bool uniform = (ref & CB_OCTREE_LEAF) != 0;
    for (uint32_t i = 0; uniform && i < d->width; i++) {
        const uint64_t word = d->leaves[(ref & ~CB_OCTREE_LEAF) * d->width + i];
        uniform = word == 0 || word == UINT64_MAX;
    }
    return uniform;
}

// NOLINTNEXTLINE(misc-no-recursion): four levels.
static cb_octree_ref add_cube(draft *d, uint32_t x, uint32_t y, uint32_t z, uint32_t side)
{
    if (side == CB_BRICK_SIDE) {
        return add_brick(d, x, y, z);
    }
    const uint32_t half = side / 2;
    cb_octree_ref children[8];
    bool alike = true;
    for (uint32_t i = 0; i < 8; i++) {
        children[i] =
            add_cube(d, x + (i & 1) * half, y + (i >> 2) * half, z + (i >> 1 & 1) * half, half);
        alike &= children[i] == children[0];
    }
    if (alike && is_uniform(d, children[0])) {
        return children[0];
    }
    memcpy(d->nodes[d->node_count], children, sizeof children);
    const uint32_t number =
        intern(d->nodes, sizeof children, d->node_count, d->node_slots, NODE_SLOTS);
    d->node_count += number == d->node_count;
    return (cb_octree_ref)number;
}

static uint32_t find_twins(const cb_plane *planes, uint32_t plane_count, uint8_t *twins)
{
    uint32_t distinct = 0;
    for (size_t plane = 0; plane < plane_count; plane++) {
        size_t twin = 0;
        while (twin < plane && memcmp(&planes[twin], &planes[plane], sizeof *planes) != 0) {
            twin++;
        }
        twins[plane] = (uint8_t)twin;
        distinct += twin == plane;
    }
    return distinct;
}

static void fill(cb_octree *tree, const draft *d, const uint8_t *twins)
{
    memcpy(tree->nodes, d->nodes, d->node_count * sizeof *d->nodes);
    for (uint32_t plane = 0, column = 0; plane < tree->plane_count; plane++) {
        for (uint32_t i = 0; twins[plane] == plane && i < d->leaf_count; i++) {
            tree->words[plane][i] = d->leaves[i * d->width + column];
        }
        column += twins[plane] == plane;
    }
}

cb_octree *cb_octree_build(const cb_allocator *allocator, const cb_plane *planes,
                           uint32_t plane_count)
{
    uint8_t twins[CB_OCTREE_MAX_PLANES] = {0};
    const size_t width = find_twins(planes, plane_count, twins);
    draft *d =
        cb_allocate_raw(allocator, 1, sizeof *d + width * CB_OCTREE_BRICKS * sizeof *d->leaves);
    if (!d) {
        return NULL;
    }
    memset(d, 0, sizeof *d);
    for (size_t plane = 0; plane < plane_count; plane++) {
        if (twins[plane] == plane) {
            d->planes[d->width++] = &planes[plane];
        }
    }
    const cb_octree_ref root = add_cube(d, 0, 0, 0, CB_CELL_VOXELS);
    cb_octree *tree =
        cb_octree_allocate(allocator, twins, plane_count, d->node_count, d->leaf_count);
    if (tree) {
        tree->root = root;
        fill(tree, d, twins);
    }
    cb_release(allocator, d);
    return tree;
}
