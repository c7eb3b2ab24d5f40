#include "tests/support/voxel_grid.h"

#include "base/maths.h"
#include "base/memory.h"

// Costs are whole numbers, so that equal estimates tie and the nearer to the goal goes first.
enum { STRAIGHT = 10000, DIAGONAL = 14142, SKEW = 17321, MOVES = 27 };

typedef struct visit {
    uint32_t search, cost;
} visit;

typedef struct entry {
    uint64_t rank; // The estimate, and then what is left of it.
    int16_t at[3];
} entry;

typedef struct move {
    int step[3];
    ptrdiff_t offset;
    uint32_t cost;
    uint32_t needs; // A bit for each move whose voxel must be free.
} move;

// It has a rim of blocked voxels, so that no step needs a check of bounds.
struct voxel_grid {
    int size[3];
    uint8_t *free;
    visit *visits;
    uint32_t search;
    move moves[MOVES];
    CB_ARRAY(entry) heap;
};

static void require(bool holds)
{
    if (!holds) {
        abort();
    }
}

static ptrdiff_t index_of(const voxel_grid *grid, const int at[3])
{
    return ((ptrdiff_t)(at[2] + 1) * (grid->size[1] + 2) + at[1] + 1) * (grid->size[0] + 2) +
           at[0] + 1;
}

// The exact length where nothing is in the way.
static uint32_t octile(const int a[3], const int b[3])
{
    const int x = abs(a[0] - b[0]), y = abs(a[1] - b[1]), z = abs(a[2] - b[2]);
    const int most = CB_MAX(x, CB_MAX(y, z)), least = CB_MIN(x, CB_MIN(y, z));
    const int middle = x + y + z - most - least;
    return (uint32_t)(SKEW * least + DIAGONAL * (middle - least) + STRAIGHT * (most - middle));
}

static void list_moves(voxel_grid *grid)
{
    const int zero[3] = {0};
    for (int i = 0; i < MOVES; i++) {
        move *to = &grid->moves[i];
        *to = (move){.step = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}};
        to->offset = index_of(grid, to->step) - index_of(grid, zero);
        to->cost = octile(zero, to->step);
        for (int axes = 0; axes < 8; axes++) {
            to->needs |= 1U << (13 + (axes & 1) * to->step[0] + (axes >> 1 & 1) * 3 * to->step[1] +
                                (axes >> 2) * 9 * to->step[2]);
        }
    }
}

static voxel_grid *make_grid(cb_air_query *query, cb_vec3 corner, const int size[3])
{
    voxel_grid *grid = calloc(1, sizeof *grid);
    require(grid);
    *grid = (voxel_grid){.size = {size[0], size[1], size[2]}};
    const size_t count = (size_t)index_of(grid, size) + 1;
    grid->free = calloc(count, 1);
    grid->visits = calloc(count, sizeof *grid->visits);
    cb_air_info info = {.struct_size = sizeof info};
    require(grid->free && grid->visits && (!query || cb_air_query_get_info(query, &info) == CB_OK));
    list_moves(grid);
    for (int z = 0; z < size[2]; z++) {
        for (int y = 0; y < size[1]; y++) {
            for (int x = 0; x < size[0]; x++) {
                const cb_vec3 centre = cb_scale((cb_vec3){x + 0.5, y + 0.5, z + 0.5}, info.voxel_m);
                grid->free[index_of(grid, (int[]){x, y, z})] =
                    !query || cb_air_test_point(query, cb_add(corner, centre), NULL) == CB_OK;
            }
        }
    }
    return grid;
}

voxel_grid *voxel_grid_create(const int size[3])
{
    return make_grid(NULL, (cb_vec3){0}, size);
}

voxel_grid *voxel_grid_sample(cb_air_query *query, cb_vec3 corner, const int size[3])
{
    return make_grid(query, corner, size);
}

void voxel_grid_destroy(voxel_grid *grid)
{
    free(grid->free);
    free(grid->visits);
    free(grid->heap.items);
    free(grid);
}

void voxel_grid_block(voxel_grid *grid, const int at[3])
{
    grid->free[index_of(grid, at)] = false;
}

bool voxel_grid_is_free(const voxel_grid *grid, const int at[3])
{
    return grid->free[index_of(grid, at)];
}

static void push(voxel_grid *grid, const int at[3], uint32_t cost, const int to[3])
{
    const uint32_t left = octile(at, to);
    const entry item = {(uint64_t)(cost + left) << 32 | left,
                        {(int16_t)at[0], (int16_t)at[1], (int16_t)at[2]}};
    require(CB_PUSH(grid->heap, item));
    entry *heap = grid->heap.items;
    size_t hole = grid->heap.count - 1;
    for (; hole > 0 && heap[(hole - 1) / 2].rank > item.rank; hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = item;
}

static entry pop(voxel_grid *grid)
{
    entry *heap = grid->heap.items;
    const size_t count = --grid->heap.count;
    const entry top = heap[0], last = heap[count];
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        child += heap[child + 1].rank < heap[child].rank;
        if (heap[child].rank >= last.rank) {
            break;
        }
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return top;
}

static void expand(voxel_grid *grid, const int at[3], uint32_t cost, const int to[3])
{
    const ptrdiff_t index = index_of(grid, at);
    uint32_t blocked = 0;
    for (int i = 0; i < MOVES; i++) {
        blocked |= (uint32_t)!grid->free[index + grid->moves[i].offset] << i;
    }
    for (const move *m = grid->moves; m < grid->moves + MOVES; m++) {
        visit *next = &grid->visits[index + m->offset];
        if (!(blocked & m->needs) &&
            (next->search != grid->search || cost + m->cost < next->cost)) {
            *next = (visit){grid->search, cost + m->cost};
            push(grid, (int[]){at[0] + m->step[0], at[1] + m->step[1], at[2] + m->step[2]},
                 next->cost, to);
        }
    }
}

double voxel_grid_shortest(voxel_grid *grid, const int from[3], const int to[3])
{
    grid->heap.count = 0;
    grid->visits[index_of(grid, from)] = (visit){++grid->search, 0};
    push(grid, from, 0, to);
    while (grid->heap.count) {
        const entry top = pop(grid);
        const int at[3] = {top.at[0], top.at[1], top.at[2]};
        const uint32_t left = (uint32_t)top.rank, cost = (uint32_t)(top.rank >> 32) - left;
        if (left == 0) {
            return (double)cost / STRAIGHT;
        }
        if (cost == grid->visits[index_of(grid, at)].cost) {
            expand(grid, at, cost, to);
        }
    }
    return INFINITY;
}
