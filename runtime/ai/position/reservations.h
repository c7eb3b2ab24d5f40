// Everyone's personal space: a level circle about where it stands or means to. They are hashed by
// place afresh every tick, so that finding those near a point does not depend on how many there
// are.
#ifndef CB_RUNTIME_AI_POSITION_RESERVATIONS_H
#define CB_RUNTIME_AI_POSITION_RESERVATIONS_H

#include "runtime/points.h"

typedef struct cb_reservation {
    cb_vec3 at;
    float radius_m;
    uint32_t owner;
} cb_reservation;

typedef struct cb_reservations {
    struct cb_reservation_entry *entries;
    uint32_t *buckets;
    uint32_t count, bucket_mask;
    double widest_m;
} cb_reservations;

// False if memory ran out. Free it either way.
bool cb_reservations_init(cb_reservations *all, const cb_allocator *allocator, uint32_t capacity);
void cb_reservations_free(cb_reservations *all, const cb_allocator *allocator);

// Empties it for up to `count` additions, which is at most its capacity.
void cb_reservations_reset(cb_reservations *all, uint32_t count);
void cb_reservations_add(cb_reservations *all, cb_reservation reservation);

// Finds those whose circles come within `within_m` of a point, and returns how many of them fit.
uint32_t cb_reservations_find(const cb_reservations *all, cb_vec3 at, double within_m,
                              cb_reservation *found, uint32_t capacity);

static inline cb_vec3 cb_level_offset(cb_vec3 from, cb_vec3 to)
{
    return (cb_vec3){to.x - from.x, 0, to.z - from.z};
}

#endif
