#include "base/memory.h"
#include "svo/octree_layout.h"

// From a cell down to a brick.
enum { MAX_DEPTH = 4 };

static uint32_t twin_of(const cb_octree *tree, uint32_t plane)
{
    uint32_t twin = 0;
    while (tree->words[twin] != tree->words[plane]) {
        twin++;
    }
    return twin;
}

void cb_octree_write(const cb_octree *tree, cb_writer *writer)
{
    cb_writer_u16(writer, (uint16_t)tree->plane_count);
    cb_writer_u16(writer, (uint16_t)tree->node_count);
    cb_writer_u16(writer, (uint16_t)tree->leaf_count);
    cb_writer_u16(writer, tree->root);
    for (uint32_t plane = 0; plane < tree->plane_count; plane++) {
        cb_writer_u8(writer, (uint8_t)twin_of(tree, plane));
    }
    for (uint32_t i = 0; i < tree->node_count * 8; i++) {
        cb_writer_u16(writer, tree->nodes[i / 8][i % 8]);
    }
    for (uint32_t plane = 0; plane < tree->plane_count; plane++) {
        const uint32_t count = twin_of(tree, plane) == plane ? tree->leaf_count : 0;
        for (uint32_t i = 0; i < count; i++) {
            cb_writer_u64(writer, tree->words[plane][i]);
        }
    }
}

// The depths at which a ref may stand, a bit each. Only the first `node_count` nodes may be meant,
// so no node can lead to itself.
static uint32_t depths_of(const cb_octree *tree, const uint8_t *node_depths, uint32_t node_count,
                          cb_octree_ref ref)
{
    const uint32_t leaf = ref & ~CB_OCTREE_LEAF;
    if (!(ref & CB_OCTREE_LEAF)) {
        return ref < node_count ? node_depths[ref] : 0;
    }
    if (leaf >= tree->leaf_count) {
        return 0;
    }
    for (uint32_t plane = 0; plane < tree->plane_count; plane++) {
        if (tree->words[plane][leaf] != 0 && tree->words[plane][leaf] != UINT64_MAX) {
            return 1U << MAX_DEPTH;
        }
    }
    return (2U << MAX_DEPTH) - 1;
}

static bool is_sound(const cb_octree *tree)
{
    uint8_t depths[CB_OCTREE_MAX_NODES];
    for (uint32_t node = 0; node < tree->node_count; node++) {
        uint32_t shared = UINT32_MAX;
        for (int i = 0; i < 8; i++) {
            shared &= depths_of(tree, depths, node, tree->nodes[node][i]);
        }
        depths[node] = (uint8_t)(shared >> 1);
    }
    return depths_of(tree, depths, tree->node_count, tree->root) & 1;
}

cb_status cb_octree_read(cb_reader *reader, const cb_allocator *allocator, uint32_t plane_count,
                         cb_octree **tree)
{
    *tree = NULL;
    const uint32_t planes_held = cb_reader_u16(reader);
    const uint32_t node_count = cb_reader_u16(reader);
    const uint32_t leaf_count = cb_reader_u16(reader);
    const cb_octree_ref root = cb_reader_u16(reader);
    const uint8_t *twins = cb_reader_take(reader, plane_count, 1);
    bool sound = twins && planes_held == plane_count && node_count <= CB_OCTREE_MAX_NODES &&
                 leaf_count > 0 && leaf_count <= CB_OCTREE_BRICKS;
    for (uint32_t plane = 0; sound && plane < plane_count; plane++) {
        sound = twins[plane] <= plane;
    }
    if (!sound) {
        return CB_ERR_CORRUPT;
    }
    cb_octree *read = cb_octree_allocate(allocator, twins, plane_count, node_count, leaf_count);
    if (!read) {
        return CB_ERR_MEMORY;
    }
    read->root = root;
    for (uint32_t i = 0; i < node_count * 8; i++) {
        read->nodes[i / 8][i % 8] = cb_reader_u16(reader);
    }
    for (uint32_t plane = 0; plane < plane_count; plane++) {
        for (uint32_t i = 0; twins[plane] == plane && i < leaf_count; i++) {
            read->words[plane][i] = cb_reader_u64(reader);
        }
    }
    if (reader->failed || !is_sound(read)) {
        cb_release(allocator, read);
        return CB_ERR_CORRUPT;
    }
    *tree = read;
    return CB_OK;
}
