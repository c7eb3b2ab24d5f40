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

static bool walls_are_sound(const cb_wall_tree *tree, uint32_t point_count)
{
    bool sound = true;
    for (uint32_t i = 0; i < point_count; i++) {
        sound &= cb_is_finite(cb_wall_point_of(tree->points[i]));
    }
    for (uint32_t i = 0; i < tree->wall_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            sound &= tree->walls[i].corners[corner] < point_count;
        }
    }
    return sound;
}

static const void *take(cb_reader *reader, size_t count, size_t item_size)
{
    return cb_reader_take(reader, count, item_size);
}

// Returns each lit node's count of probes, or NULL if the chunk is damaged.
static const uint8_t *lay_out(cb_bytes content, double spacing_m, cb_light_grid *grid)
{
    cb_reader reader = cb_reader_of(content);
    const cb_light_grid_header *header = take(&reader, 1, sizeof *header);
    if (!header || header->lighting_count == 0 || header->lighting_count > UINT16_MAX) {
        return NULL;
    }
    grid->header = *header;
    grid->walls = cb_wall_tree_of(header->wall_count, spacing_m);
    grid->bricks = take(&reader, header->brick_count, sizeof *grid->bricks);
    grid->lightings = take(&reader, header->lighting_count, sizeof *grid->lightings);
    grid->walls.points = take(&reader, header->point_count, sizeof *grid->walls.points);
    grid->walls.walls = take(&reader, header->wall_count, sizeof *grid->walls.walls);
    const uint8_t *counts = take(&reader, header->lit_count, 1);
    grid->offsets = take(&reader, header->probe_count, sizeof *grid->offsets);
    grid->cubes = take(&reader, header->probe_count, header->lighting_count * sizeof *grid->cubes);
    const bool sound = cb_reader_done(&reader) && bricks_are_sound(grid) &&
                       counts_are_sound(header, counts) &&
                       walls_are_sound(&grid->walls, header->point_count);
    return sound ? counts : NULL;
}

cb_status cb_light_grid_read(const cb_chunk *chunk, double spacing_m, const cb_allocator *allocator,
                             cb_light_grid **grid, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_LIGHT_GRID_VERSION, "its light grid", error));
    cb_light_grid read = {0};
    const uint8_t *counts = lay_out(chunk->content, spacing_m, &read);
    if (!counts) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its light grid is malformed");
    }
    const size_t box_count = 2 * (size_t)read.walls.leaf_count, lit_count = read.header.lit_count;
    cb_light_grid *made = cb_allocate(allocator, 1,
                                      sizeof *made + box_count * sizeof(cb_wall_box) +
                                          (lit_count + 1) * sizeof(uint32_t));
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    *made = read;
    made->walls.boxes = (cb_wall_box *)(made + 1);
    made->first_probes = (uint32_t *)(made->walls.boxes + box_count);
    for (size_t i = 0; i < lit_count; i++) {
        made->first_probes[i + 1] = made->first_probes[i] + counts[i];
    }
    cb_wall_tree_fit(&made->walls);
    *grid = made;
    return CB_OK;
}
