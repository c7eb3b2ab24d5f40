#include "runtime/ai/swarm/obstructions.h"

#include "base/hash.h"
#include "runtime/edition.h"

uint64_t cb_obstructions_stamp(const cb_world *world)
{
    if (!world) {
        return 0;
    }
    const cb_store *store = &world->now->store;
    return cb_hash64(store->state_values, store->table.states.state_count) + world->reload_count;
}

const cb_obstruction_grid *cb_obstructions_baked_at(const cb_world *world, const cb_arm_tip *tip,
                                                    cb_vec3 feet)
{
    const cb_collision *collision = world ? world->now->zones.collision : NULL;
    if (!collision || !(fabs(feet.x) + fabs(feet.z) <= 1e10)) {
        return NULL;
    }
    const cb_collision_slot *slot =
        cb_collision_find_slot(collision, (int64_t)floor(feet.x / collision->tile_size_m),
                               (int64_t)floor(feet.z / collision->tile_size_m));
    const cb_obstruction_grid *grid = slot ? slot->obstructions : NULL;
    cb_obstruction_cell cell;
    while (grid &&
           !(cb_obstruction_grid_suits(grid, tip) && cb_obstruction_grid_find(grid, feet, &cell))) {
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

// A cell's middle may be in a wall, or on its other side. Then one of the other three that surround
// the feet speaks for them.
static bool look_up(const cb_moment *moment, const cb_obstruction_grid *grid, cb_vec3 feet,
                    uint64_t *blocked)
{
    cb_obstruction_cell own, cell;
    if (!grid || !cb_obstruction_grid_find(grid, feet, &own)) {
        return false;
    }
    const double cell_m = grid->header->cell_m;
    const cb_vec3 up = {0, grid->header->tip.height_m, 0};
    for (int i = 0; i < 4; i++) {
        const cb_vec3 shift = {i & 1 ? copysign(cell_m, feet.x - own.feet.x) : 0, 0,
                               i & 2 ? copysign(cell_m, feet.z - own.feet.z) : 0};
        if (cb_obstruction_grid_find(grid, cb_add(feet, shift), &cell) &&
            cell.blocked != UINT64_MAX &&
            is_clear(moment, cb_add(feet, up), cb_add(cell.feet, up))) {
            *blocked = cell.blocked;
            return true;
        }
    }
    return false;
}

uint64_t cb_obstructions_around(const cb_moment *moment, const cb_obstruction_grid *made,
                                const cb_arm_tip *tip, cb_vec3 feet)
{
    const bool is_current = made && made->stamp == cb_obstructions_stamp(moment->world) &&
                            cb_obstruction_grid_suits(made, tip);
    uint64_t blocked;
    if (!look_up(moment, is_current ? made : NULL, feet, &blocked) &&
        !look_up(moment, cb_obstructions_baked_at(moment->world, tip, feet), feet, &blocked)) {
        cb_obstructions_cast(moment, tip, feet, &blocked);
    }
    return blocked;
}

bool cb_arm_can_strike(const cb_moment *moment, const cb_arm_body *body, cb_vec3 target)
{
    bool clear = is_clear(moment, cb_arm_body_tip(body), target);
    for (int i = CB_ARM_BONES; clear && i > CB_ARM_BONES - CB_ARM_BONES / 3; i--) {
        clear = is_clear(moment, body->joints[i - 1], body->joints[i]);
    }
    return clear;
}
