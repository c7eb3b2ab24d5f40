#include "runtime/ai/position/reservations.h"

#include "base/buckets.h"
#include "base/memory.h"

#include <string.h>

#define CELL_M 4.0
#define FARTHEST_CELL 1e9

typedef struct cb_reservation_entry {
    cb_reservation reservation;
    int32_t x, z;
    uint32_t next; // From one, as the buckets' are. Zero ends a list.
} entry;

static int32_t cell_of(double metres)
{
    return (int32_t)(CB_CLAMP(metres / CELL_M, -FARTHEST_CELL, FARTHEST_CELL) + FARTHEST_CELL);
}

static uint32_t *bucket_of(const cb_reservations *all, int32_t x, int32_t z)
{
    return &all->buckets[(((uint32_t)x * 0x9E3779B1U >> 16) + (uint32_t)z) & all->bucket_mask];
}

bool cb_reservations_init(cb_reservations *all, const cb_allocator *allocator, uint32_t capacity)
{
    *all = (cb_reservations){
        .entries = cb_allocate_raw(allocator, capacity, sizeof *all->entries),
        .buckets = cb_allocate(allocator, cb_bucket_count(capacity), sizeof *all->buckets)};
    return all->entries && all->buckets;
}

void cb_reservations_free(cb_reservations *all, const cb_allocator *allocator)
{
    cb_release(allocator, all->entries);
    cb_release(allocator, all->buckets);
}

void cb_reservations_reset(cb_reservations *all, uint32_t count)
{
    const uint32_t buckets = cb_bucket_count(count);
    memset(all->buckets, 0, buckets * sizeof *all->buckets);
    all->bucket_mask = buckets - 1;
    all->count = 0;
    all->widest_m = 0;
}

void cb_reservations_add(cb_reservations *all, cb_reservation reservation)
{
    const int32_t x = cell_of(reservation.at.x), z = cell_of(reservation.at.z);
    uint32_t *bucket = bucket_of(all, x, z);
    all->entries[all->count++] = (entry){reservation, x, z, *bucket};
    *bucket = all->count;
    all->widest_m = CB_MAX(all->widest_m, reservation.radius_m);
}

uint32_t cb_reservations_find(const cb_reservations *all, cb_vec3 at, double within_m,
                              cb_reservation *found, uint32_t capacity)
{
    const double reach_m = within_m + all->widest_m;
    const int32_t last_x = cell_of(at.x + reach_m), last_z = cell_of(at.z + reach_m);
    uint32_t count = 0;
    for (int32_t x = cell_of(at.x - reach_m); x <= last_x; x++) {
        for (int32_t z = cell_of(at.z - reach_m); z <= last_z; z++) {
            for (uint32_t i = *bucket_of(all, x, z); i && count < capacity;) {
                const entry *e = &all->entries[i - 1];
                const cb_vec3 way = cb_sub(e->reservation.at, at);
                const double apart_m = within_m + e->reservation.radius_m;
                if (e->x == x && e->z == z && cb_dot(way, way) < apart_m * apart_m) {
                    found[count++] = e->reservation;
                }
                i = e->next;
            }
        }
    }
    return count;
}
