#include "runtime/scenery/light/grid_format.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/status.h"

// So that a node's index fits in 32 bits.
#define MAX_BRICK (INT32_MAX / CB_LIGHT_BRICK_SIDE - 1)

static bool bricks_are_sound(const cb_light_grid *grid)
{
    uint64_t lit = 0;
    for (uint32_t i = 0; i < grid->header.brick_count; i++) {
        const cb_light_brick *brick = &grid->bricks[i];
        if (brick->first_lit != lit || (brick->lit & ~brick->listed) || brick->at.y > MAX_BRICK ||
            brick->at.y < -MAX_BRICK ||
            (i > 0 && cb_light_brick_compare(brick[-1].at, brick->at) >= 0)) {
            return false;
        }
        lit += (uint64_t)cb_count_bits(brick->lit);
    }
    return lit == grid->header.lit_count;
}

static bool counts_are_sound(const cb_light_grid_header *header, const uint8_t *counts)
{
    uint64_t probes = 0;
    for (uint32_t i = 0; i < header->lit_count; i++) {
        if (counts[i] == 0 || counts[i] > CB_MAX_NODE_PROBES) {
            return false;
        }
        probes += counts[i];
    }
    return probes == header->probe_count;
}

static const void *take(cb_reader *reader, size_t count, size_t item_size)
{
    return cb_reader_take(reader, count, item_size);
}

// What is read only while the grid is made.
typedef struct layout {
    const uint8_t *counts; // Of probes, by lit node.
    cb_reader walls;
    size_t tree_bytes;
} layout;

// False if the chunk is damaged.
static bool lay_out(cb_bytes content, cb_light_grid *grid, layout *rest)
{
    cb_reader reader = cb_reader_of(content);
    const cb_light_grid_header *header = take(&reader, 1, sizeof *header);
    if (!header || header->lighting_count == 0 || header->lighting_count > UINT16_MAX) {
        return false;
    }
    grid->header = *header;
    grid->bricks = take(&reader, header->brick_count, sizeof *grid->bricks);
    grid->lightings = take(&reader, header->lighting_count, sizeof *grid->lightings);
    grid->lamps.count = cb_reader_u32(&reader);
    grid->lamps.items = take(&reader, grid->lamps.count, sizeof *grid->lamps.items);
    rest->walls = reader;
    rest->tree_bytes = cb_walls_check(&reader);
    grid->wall_bytes = reader.offset - rest->walls.offset;
    rest->counts = take(&reader, header->lit_count, 1);
    grid->offsets = take(&reader, header->probe_count, sizeof *grid->offsets);
    grid->cubes = take(&reader, header->probe_count, header->lighting_count * sizeof *grid->cubes);
    return cb_reader_done(&reader) && bricks_are_sound(grid) &&
           cb_lamps_are_sound(grid->lamps.items, grid->lamps.count) &&
           counts_are_sound(header, rest->counts);
}

cb_status cb_light_grid_read(const cb_chunk *chunk, double spacing_m, const cb_allocator *allocator,
                             cb_light_grid **grid, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_LIGHT_GRID_VERSION, "its light grid", error));
    cb_light_grid read = {0};
    layout rest;
    if (!lay_out(chunk->content, &read, &rest)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its light grid is malformed");
    }
    const size_t lit_count = read.header.lit_count;
    read.own_bytes = sizeof read + rest.tree_bytes + (lit_count + 1) * sizeof(uint32_t);
    cb_light_grid *made = cb_allocate(allocator, 1, read.own_bytes);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    *made = read;
    made->walls = cb_walls_open(rest.walls, spacing_m, made + 1);
    made->lamps.spacing_m = spacing_m;
    made->lamps.walls = made->walls;
    made->first_probes = (void *)((uint8_t *)(made + 1) + rest.tree_bytes);
    for (size_t i = 0; i < lit_count; i++) {
        made->first_probes[i + 1] = made->first_probes[i] + rest.counts[i];
    }
    *grid = made;
    return CB_OK;
}
