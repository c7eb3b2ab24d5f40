#include "svo/octree.h"

#include <string.h>

// How a subtree looks through a sieve.
enum { OPEN, CLOSED, MIXED, UNKNOWN };

typedef struct walk {
    const cb_octree *tree;
    cb_sieve sieve;
    cb_octree_visitor *visitor;
    void *user;
    uint8_t looks[CB_OCTREE_MAX_NODES];
} walk;

bool cb_octree_is_empty(const cb_octree *tree)
{
    uint64_t bits = 0;
    for (uint32_t plane = 0; plane < tree->plane_count; plane++) {
        bits |= tree->words[plane][0];
    }
    return tree->leaf_count == 1 && bits == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): four levels at most.
static uint8_t look_of(walk *w, cb_octree_ref ref)
{
    if (ref & CB_OCTREE_LEAF) {
        const uint64_t closed = cb_octree_sift(w->tree, ref, w->sieve);
        return closed == 0 ? OPEN : closed == UINT64_MAX ? CLOSED : MIXED;
    }
    if (w->looks[ref] == UNKNOWN) {
        uint8_t look = look_of(w, w->tree->nodes[ref][0]);
        for (int i = 1; i < 8 && look != MIXED; i++) {
            look = look_of(w, w->tree->nodes[ref][i]) == look ? look : MIXED;
        }
        w->looks[ref] = look;
    }
    return w->looks[ref];
}

// NOLINTNEXTLINE(misc-no-recursion): four levels at most.
static void visit(walk *w, cb_octree_ref ref, cb_octree_cube cube)
{
    const uint8_t look = look_of(w, ref);
    if (look != MIXED || ref & CB_OCTREE_LEAF) {
        cube.closed = look == OPEN     ? 0
                      : look == CLOSED ? UINT64_MAX
                                       : cb_octree_sift(w->tree, ref, w->sieve);
        w->visitor(w->user, cube);
        return;
    }
    const uint8_t half = cube.side / 2;
    for (int i = 0; i < 8; i++) {
        visit(w, w->tree->nodes[ref][i],
              (cb_octree_cube){(uint8_t)(cube.x + (i & 1) * half),
                               (uint8_t)(cube.y + (i >> 2) * half),
                               (uint8_t)(cube.z + (i >> 1 & 1) * half), half, 0});
    }
}

void cb_octree_walk(const cb_octree *tree, cb_sieve sieve, cb_octree_visitor *visitor, void *user)
{
    walk w = {tree, sieve, visitor, user, {0}};
    memset(w.looks, UNKNOWN, sizeof w.looks);
    visit(&w, tree->root, (cb_octree_cube){.side = CB_CELL_VOXELS});
}

static void paint(void *user, cb_octree_cube cube)
{
    cb_plane *plane = user;
    const uint64_t whole = UINT64_MAX >> (CB_CELL_VOXELS - cube.side);
    for (uint32_t y = 0; cube.closed && y < cube.side; y++) {
        for (uint32_t z = 0; z < cube.side; z++) {
            const uint64_t bits =
                cube.side == CB_BRICK_SIDE ? cube.closed >> (y * 16 + z * 4) & whole : whole;
            plane->rows[cube.y + y][cube.z + z] |= bits << cube.x;
        }
    }
}

void cb_octree_read_plane(const cb_octree *tree, cb_sieve sieve, cb_plane *closed)
{
    memset(closed, 0, sizeof *closed);
    cb_octree_walk(tree, sieve, paint, closed);
}
