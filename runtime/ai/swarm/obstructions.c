#include "runtime/ai/swarm/obstructions.h"

#include "runtime/edition.h"
#include "runtime/stamp.h"

const cb_obstruction_grid *cb_obstructions_baked_at(const cb_world *world, const cb_arm_tip *tip,
                                                    cb_vec3 feet, cb_obstruction_cell *cell)
{
    const cb_collision *collision = world ? world->now->zones.collision : NULL;
    if (!collision || !(fabs(feet.x) + fabs(feet.z) <= 1e10)) {
        return NULL;
    }
    const cb_collision_slot *slot =
        cb_collision_find_slot(collision, (int64_t)floor(feet.x / collision->tile_size_m),
                               (int64_t)floor(feet.z / collision->tile_size_m));
    const cb_obstruction_grid *grid = slot ? slot->obstructions : NULL;
    while (grid && !(cb_arm_tip_fits(tip, &grid->header->tip) &&
                     cb_obstruction_grid_find(grid, feet, cell))) {
        grid = grid->next;
    }
    return grid;
}

static bool is_clear(const cb_moment *moment, cb_vec3 from, cb_vec3 to)
{
    cb_collision_hit hit;
    const cb_status status = cb_moment_cast(moment, from, to, 0, &hit);
    return !cb_obstructions_stop(status, &hit);
}

// Near a cell's middle, the casts of neighbouring directions overlap. So if those around the feet
// were clear, nothing stands between, and no ray is needed.
static bool speaks_for(const cb_moment *moment, const cb_arm_tip *tip,
                       const cb_obstruction_cell *cell, cb_vec3 feet)
{
    const cb_vec3 out = cb_sub(feet, cell->feet), up = {0, tip->height_m, 0};
    const double near_m = CB_MIN(tip->reach_m, 10 * tip->radius_m);
    const int quarter = out.x >= 0 ? (out.z >= 0 ? 0 : 1) : (out.z < 0 ? 2 : 3);
    const uint64_t open = ~cell->blocked;
    if (cb_dot(out, out) <= near_m * near_m && ((uint16_t)(open >> 16 * quarter) == UINT16_MAX ||
                                                open & cb_compass_bit(cb_compass_of(out)))) {
        return true;
    }
    return open && is_clear(moment, cb_add(feet, up), cb_add(cell->feet, up));
}

// A cell's middle may be in a wall, or on its other side. Then `cell` becomes one of the other
// three that surround the feet.
static bool settle(const cb_moment *moment, const cb_obstruction_grid *grid, cb_vec3 feet,
                   cb_obstruction_cell *cell)
{
    const double cell_m = grid->header->cell_m;
    const cb_vec3 out = cb_sub(feet, cell->feet);
    bool found = speaks_for(moment, &grid->header->tip, cell, feet);
    for (int i = 1; !found && i < 4; i++) {
        const cb_vec3 shift = {i & 1 ? copysign(cell_m, out.x) : 0, 0,
                               i & 2 ? copysign(cell_m, out.z) : 0};
        found = cb_obstruction_grid_find(grid, cb_add(feet, shift), cell) &&
                speaks_for(moment, &grid->header->tip, cell, feet);
    }
    return found;
}

uint64_t cb_obstructions_around(const cb_moment *moment, const cb_obstruction_grid *made,
                                const cb_arm_tip *tip, cb_vec3 feet)
{
    cb_obstruction_cell cell;
    const bool is_made = made && made->stamp == cb_world_stamp(moment->world) &&
                         cb_arm_tip_fits(tip, &made->header->tip) &&
                         cb_obstruction_grid_find(made, feet, &cell);
    const cb_obstruction_grid *grid =
        is_made ? made : cb_obstructions_baked_at(moment->world, tip, feet, &cell);
    if (!grid || !settle(moment, grid, feet, &cell)) {
        cb_obstructions_cast(moment, tip, feet, &cell.blocked);
    }
    return cell.blocked;
}

bool cb_arm_can_strike(const cb_moment *moment, const cb_arm_body *body, cb_vec3 target)
{
    bool clear = is_clear(moment, cb_arm_body_tip(body), target);
    for (int i = CB_ARM_BONES; clear && i > CB_ARM_BONES - CB_ARM_BONES / 3; i--) {
        clear = is_clear(moment, body->joints[i - 1], body->joints[i]);
    }
    return clear;
}
