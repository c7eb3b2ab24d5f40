#include "runtime/ai/swarm/obstruction_grid.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/zone_collision.h"
#include "runtime/zones.h"

_Static_assert(sizeof(cb_obstruction_header) == 72, "the header is stored as it is");

size_t cb_obstruction_size(const cb_obstruction_header *header)
{
    return sizeof *header + (size_t)header->floor_count * (sizeof(uint64_t) + sizeof(float)) +
           ((size_t)header->columns * header->rows + 1) * sizeof(uint32_t);
}

cb_obstruction_grid cb_obstruction_grid_of(const cb_obstruction_header *header)
{
    cb_obstruction_grid grid = {.header = header, .blocked = (const uint64_t *)(header + 1)};
    grid.heights = (const void *)(grid.blocked + header->floor_count);
    grid.starts = (const void *)(grid.heights + header->floor_count);
    return grid;
}

cb_vec3 cb_obstruction_middle(const cb_obstruction_header *header, size_t cell, double height_m)
{
    const size_t column = cell % header->columns, row = cell / header->columns;
    return (cb_vec3){((double)header->first_x + (double)column + 0.5) * header->cell_m, height_m,
                     ((double)header->first_z + (double)row + 0.5) * header->cell_m};
}

static bool is_length(double length_m)
{
    return length_m > 0 && length_m <= 1000;
}

static bool is_sound(const cb_obstruction_header *header, size_t size)
{
    return size >= sizeof *header && is_length(header->cell_m) && is_length(header->tip.reach_m) &&
           is_length(header->tip.radius_m) && is_length(header->tip.height_m) &&
           isfinite(header->base_m) && header->floor_count <= size / 12 &&
           (uint64_t)header->columns * header->rows <= size / 4 &&
           cb_obstruction_size(header) == size;
}

static bool has_sound_floors(const cb_obstruction_grid *grid)
{
    const size_t cells = (size_t)grid->header->columns * grid->header->rows;
    bool sound = grid->starts[0] == 0 && grid->starts[cells] == grid->header->floor_count;
    for (size_t i = 0; i < cells; i++) {
        sound &= grid->starts[i] <= grid->starts[i + 1];
    }
    for (size_t i = 0; i < grid->header->floor_count; i++) {
        sound &= isfinite(grid->heights[i]) != 0;
    }
    return sound;
}

cb_status cb_obstruction_grid_read(const cb_chunk *chunk, cb_obstruction_grid *grid,
                                   cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_OBSTRUCTIONS_VERSION, "its obstructions", error));
    const cb_obstruction_header *header = (const cb_obstruction_header *)chunk->content.data;
    if (is_sound(header, chunk->content.size)) {
        *grid = cb_obstruction_grid_of(header);
        if (has_sound_floors(grid)) {
            return CB_OK;
        }
    }
    return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its obstructions cannot be read");
}

bool cb_arm_tip_fits(const cb_arm_tip *tip, const cb_arm_tip *baked)
{
    const double slack_m = 1e-3; // Designers' numbers are floats.
    return tip->reach_m <= baked->reach_m + slack_m &&
           tip->radius_m + fabs(tip->height_m - baked->height_m) <= baked->radius_m + slack_m;
}

bool cb_obstruction_grid_find(const cb_obstruction_grid *grid, cb_vec3 feet,
                              cb_obstruction_cell *cell)
{
    const cb_obstruction_header *header = grid->header;
    const double first_x = (double)header->first_x, first_z = (double)header->first_z;
    const double x = feet.x / header->cell_m - first_x, z = feet.z / header->cell_m - first_z;
    if (!(x >= 0 && x < header->columns && z >= 0 && z < header->rows)) {
        return false;
    }
    const uint32_t column = (uint32_t)x, row = (uint32_t)z;
    const uint32_t *start = &grid->starts[(size_t)row * header->columns + column];
    double nearest_m = CB_OBSTRUCTION_STEP_M;
    bool found = false;
    for (uint32_t i = start[0]; i < start[1]; i++) {
        const double height_m = header->base_m + grid->heights[i];
        if (fabs(height_m - feet.y) <= nearest_m) {
            nearest_m = fabs(height_m - feet.y);
            *cell = (cb_obstruction_cell){{(first_x + column + 0.5) * header->cell_m, height_m,
                                           (first_z + row + 0.5) * header->cell_m},
                                          grid->blocked[i]};
            found = true;
        }
    }
    return found;
}

static cb_status decode(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                        cb_zone_part *part, cb_error *error)
{
    (void)zones, (void)zone;
    cb_obstruction_grid grid;
    CB_TRY(cb_obstruction_grid_read(&part->chunk, &grid, error));
    cb_obstruction_grid *kept = cb_allocate(allocator, 1, sizeof *kept);
    if (!kept) {
        return CB_FAIL_MEMORY(error);
    }
    *kept = grid;
    part->object = kept;
    return CB_OK;
}

static void destroy(const cb_zones *zones, void *object)
{
    cb_release(&zones->store->allocator, object);
}

static void withdraw(cb_zones *zones, const cb_zone_parts *present, const cb_zone_parts *next)
{
    (void)next;
    cb_collision_slot *slot = cb_zone_collision_slot(zones, present->zone);
    if (slot) {
        slot->obstructions = NULL;
    }
}

static cb_status attach(cb_zones *zones, const cb_zone_parts *parts, cb_error *error)
{
    (void)error;
    withdraw(zones, parts, NULL);
    cb_collision_slot *slot = cb_zone_collision_slot(zones, parts->zone);
    for (uint32_t i = parts->asset_count; slot && i < parts->count; i++) {
        if (parts->items[i]->chunk.type == CB_CHUNK_OBSTRUCTIONS) {
            cb_obstruction_grid *grid = parts->items[i]->object;
            grid->next = slot->obstructions;
            slot->obstructions = grid;
        }
    }
    return CB_OK;
}

const cb_zone_product cb_obstruction_product = {
    .type = CB_CHUNK_OBSTRUCTIONS,
    .keeps_content = true,
    .fixed_bytes = 128,
    .decode = decode,
    .destroy = destroy,
    .withdraw = withdraw,
    .attach = attach,
};
