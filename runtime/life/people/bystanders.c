#include "runtime/life/people/bystanders.h"

#include <string.h>

#define CELL_M 3.0F // Also how far a person looks.
#define HORIZON_S 2.0F
#define SOONEST_S 0.4F
#define COMFORT_M 0.15F   // Beyond the gap.
#define LEAST_GAP_M 0.25F // With less room than this, holding out for any would block the way.
#define FLOOR_M 1.8F
#define STIFFNESS 6.0F // Metres a second, for each metre of overlap.

static uint32_t cell_index(double from_origin_m)
{
    return (uint32_t)((uint64_t)(int64_t)(from_origin_m / CELL_M + 0x1p32) % CB_BYSTANDER_SIDE);
}

void cb_bystanders_begin(cb_bystanders *grid, cb_vec3 origin)
{
    grid->origin = origin;
    grid->count = 0;
    memset(grid->firsts, 0, sizeof grid->firsts);
}

void cb_bystanders_add(cb_bystanders *grid, uint32_t index, const cb_body *body, double gap_m)
{
    const cb_vec3 at = cb_sub(body->position, grid->origin);
    const uint32_t cell = cell_index(at.z) * CB_BYSTANDER_SIDE + cell_index(at.x);
    grid->added[grid->count++] = (cb_bystander){.x = (float)at.x,
                                                .y = (float)at.y,
                                                .z = (float)at.z,
                                                .velocity_x = (float)body->velocity.x,
                                                .velocity_z = (float)body->velocity.z,
                                                .gap_m = (float)gap_m,
                                                .index = index,
                                                .cell = cell};
    grid->firsts[cell + 2]++;
}

void cb_bystanders_end(cb_bystanders *grid)
{
    for (uint32_t i = 2; i < CB_BYSTANDER_CELLS + 2; i++) {
        grid->firsts[i] += grid->firsts[i - 1];
    }
    for (uint32_t i = 0; i < grid->count; i++) {
        grid->items[grid->firsts[grid->added[i].cell + 1]++] = grid->added[i];
    }
}

typedef struct dodger {
    cb_bystander self;
    cb_flat wanted;
    cb_dodge dodge;
} dodger;

static void keep_off(dodger *d, const cb_bystander *other, cb_flat offset, double distance_m,
                     double gap_m)
{
    const cb_flat apart = {other->index > d->self.index ? 1 : -1, 0};
    const cb_flat towards =
        distance_m > 1e-4 ? (cb_flat){offset.x / distance_m, offset.z / distance_m} : apart;
    const cb_flat velocity = {d->self.velocity_x + d->dodge.shove.x,
                              d->self.velocity_z + d->dodge.shove.z};
    const double excess = cb_flat_dot(velocity, towards) - (distance_m - gap_m) * STIFFNESS;
    if (excess > 0) {
        d->dodge.shove = cb_flat_along(d->dodge.shove, towards, -excess);
    }
}

// Each aims to widen the gap at their closest approach. Head on, both bear right.
static void look_ahead(dodger *d, const cb_bystander *other, cb_flat offset, double gap_m)
{
    const cb_flat closing = {d->wanted.x - other->velocity_x, d->wanted.z - other->velocity_z};
    const double reach = cb_flat_dot(offset, closing), squared = cb_flat_dot(closing, closing);
    if (reach <= 0 || reach >= HORIZON_S * squared) {
        return;
    }
    const double speed = sqrt(squared), soon_s = reach / squared;
    const double to_left_m = cb_flat_cross(closing, offset) / speed;
    const double side = to_left_m > -0.1 ? 1 : -1;
    const double lack_m = gap_m + COMFORT_M - side * to_left_m;
    if (lack_m > 0) {
        const cb_flat right = {-closing.z / speed, closing.x / speed};
        d->dodge.swerve =
            cb_flat_along(d->dodge.swerve, right, side * lack_m / CB_MAX(soon_s, SOONEST_S));
    }
}

static double gap_to(const dodger *d, const cb_bystander *other)
{
    const bool squeezes = d->self.gap_m < other->gap_m && other->index != CB_PLAYER_BYSTANDER &&
                          d->wanted.x * other->velocity_x + d->wanted.z * other->velocity_z < 0.2;
    return squeezes ? d->self.gap_m : other->gap_m;
}

static void visit(dodger *d, const cb_bystanders *grid, uint32_t first_cell, uint32_t end_cell)
{
    for (uint32_t i = grid->firsts[first_cell]; i < grid->firsts[end_cell]; i++) {
        const cb_bystander *other = &grid->items[i];
        const float x = other->x - d->self.x, z = other->z - d->self.z, squared = x * x + z * z;
        if (squared > CELL_M * CELL_M || other->index == d->self.index ||
            fabsf(other->y - d->self.y) > FLOOR_M) {
            continue;
        }
        const double gap_m = gap_to(d, other);
        look_ahead(d, other, (cb_flat){x, z}, gap_m);
        if (squared < 4 * gap_m * gap_m && gap_m >= LEAST_GAP_M) {
            keep_off(d, other, (cb_flat){x, z}, sqrtf(squared), gap_m);
        }
    }
}

cb_dodge cb_bystanders_dodge(const cb_bystanders *grid, uint32_t index, const cb_body *body,
                             cb_flat wanted, double room_m)
{
    const cb_vec3 at = cb_sub(body->position, grid->origin);
    dodger d = {.self = {.x = (float)at.x,
                         .y = (float)at.y,
                         .z = (float)at.z,
                         .velocity_x = (float)body->velocity.x,
                         .velocity_z = (float)body->velocity.z,
                         .gap_m = (float)room_m,
                         .index = index},
                .wanted = wanted};
    const uint32_t west = cell_index(at.x - CELL_M), north = cell_index(at.z - CELL_M);
    const uint32_t end = CB_MIN(west + 3, CB_BYSTANDER_SIDE);
    for (uint32_t z = north; z < north + 3; z++) {
        const uint32_t row = z % CB_BYSTANDER_SIDE * CB_BYSTANDER_SIDE;
        visit(&d, grid, row + west, row + end);
        if (end < west + 3) {
            visit(&d, grid, row, row + west + 3 - end);
        }
    }
    return d.dodge;
}
