#include "runtime/life/traffic/obstacles.h"

#include "base/memory.h"
#include "runtime/life/traffic/lanes.h"

#include <string.h>

#define CELL_M 16.0 // Wider than any obstacle with its berth, so each is in four cells at most.
#define BERTH_M (CB_CAR_WIDTH_M / 2 + 0.3)
#define MAX_CELL 1e9

bool cb_obstacles_init(cb_obstacles *self, const cb_allocator *allocator, uint32_t capacity)
{
    uint32_t buckets = 64;
    while (buckets < 2 * capacity) {
        buckets *= 2;
    }
    self->bucket_mask = buckets - 1;
    self->items = cb_allocate(allocator, capacity, sizeof *self->items);
    self->entries = cb_allocate(allocator, 4 * (size_t)capacity + 1, sizeof *self->entries);
    self->buckets = cb_allocate(allocator, buckets, sizeof *self->buckets);
    return self->items && self->entries && self->buckets;
}

void cb_obstacles_free(cb_obstacles *self, const cb_allocator *allocator)
{
    cb_release(allocator, self->items);
    cb_release(allocator, self->entries);
    cb_release(allocator, self->buckets);
}

static int32_t cell_of(double coordinate)
{
    return (int32_t)(CB_CLAMP(coordinate / CELL_M, -MAX_CELL, MAX_CELL) + MAX_CELL);
}

static uint32_t bucket_of(const cb_obstacles *self, int32_t x, int32_t z)
{
    return ((uint32_t)x * 0x9E3779B1U + (uint32_t)z * 0x85EBCA6BU) >> 12 & self->bucket_mask;
}

void cb_obstacles_set(cb_obstacles *self, const cb_traffic_obstacle *items, uint32_t count)
{
    memset(self->buckets, 0, ((size_t)self->bucket_mask + 1) * sizeof *self->buckets);
    self->count = count;
    uint32_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        self->items[i] = items[i];
        const cb_vec3 at = items[i].position;
        const double reach_m = items[i].radius_m + BERTH_M;
        for (int32_t z = cell_of(at.z - reach_m); z <= cell_of(at.z + reach_m); z++) {
            for (int32_t x = cell_of(at.x - reach_m); x <= cell_of(at.x + reach_m); x++) {
                uint32_t *bucket = &self->buckets[bucket_of(self, x, z)];
                self->entries[++used] = (cb_obstacle_entry){i, *bucket};
                *bucket = used;
            }
        }
    }
}

typedef struct sweep {
    cb_vec3 from, step; // The step is a metre long from above.
    double best_m;
    const cb_traffic_obstacle *best;
} sweep;

static void try_obstacle(sweep *s, const cb_traffic_obstacle *item)
{
    const cb_vec3 offset = cb_sub(item->position, s->from);
    const double aside_m = fabs(offset.x * s->step.z - offset.z * s->step.x);
    if (aside_m >= item->radius_m + BERTH_M) {
        return;
    }
    // Pieces of a curve overlap by the berth, so that nothing hides in the wedge between two.
    const double along_m = offset.x * s->step.x + offset.z * s->step.z;
    const double edge_m = along_m - item->radius_m;
    if (along_m > -BERTH_M && edge_m < s->best_m &&
        fabs(offset.y - s->step.y * along_m) < CB_LEVEL_M) {
        s->best_m = edge_m;
        s->best = item;
    }
}

const cb_traffic_obstacle *cb_obstacles_first(const cb_obstacles *self, cb_vec3 from, cb_vec3 to,
                                              double *share)
{
    const cb_vec3 whole = cb_sub(to, from);
    const double length_m = sqrt(whole.x * whole.x + whole.z * whole.z);
    if (length_m < 1e-3) {
        return NULL;
    }
    sweep s = {from, cb_scale(whole, 1 / length_m), length_m, NULL};
    try_obstacle(&s, &self->player);
    const int32_t first_x = cell_of(CB_MIN(from.x, to.x)), last_x = cell_of(CB_MAX(from.x, to.x));
    const int32_t last_z = cell_of(CB_MAX(from.z, to.z));
    for (int32_t z = cell_of(CB_MIN(from.z, to.z)); self->count && z <= last_z; z++) {
        for (int32_t x = first_x; x <= last_x; x++) {
            for (uint32_t i = self->buckets[bucket_of(self, x, z)]; i; i = self->entries[i].next) {
                try_obstacle(&s, &self->items[self->entries[i].item]);
            }
        }
    }
    *share = s.best_m / length_m;
    return s.best;
}
