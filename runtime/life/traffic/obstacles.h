// What the game has put on the roads, in a hashed grid.
#ifndef CB_RUNTIME_LIFE_TRAFFIC_OBSTACLES_H
#define CB_RUNTIME_LIFE_TRAFFIC_OBSTACLES_H

#include "citybake/traffic.h"

#define CB_MAX_OBSTACLE_RADIUS_M 6.0

typedef struct cb_obstacle_entry {
    uint32_t item, next;
} cb_obstacle_entry;

typedef struct cb_obstacles {
    cb_traffic_obstacle player;
    cb_traffic_obstacle *items;
    uint32_t count;
    cb_obstacle_entry *entries; // From 1, so that zero ends a list.
    uint32_t *buckets;
    uint32_t bucket_mask;
} cb_obstacles;

// False if memory ran out. The caller frees them even then.
bool cb_obstacles_init(cb_obstacles *self, const cb_allocator *allocator, uint32_t capacity);
void cb_obstacles_free(cb_obstacles *self, const cb_allocator *allocator);
void cb_obstacles_set(cb_obstacles *self, const cb_traffic_obstacle *items, uint32_t count);

// The first that stands in the way of a car whose middle goes between two points of the world, or
// NULL. *share is how much of the way it has gone at the obstacle's edge, which may be below zero.
const cb_traffic_obstacle *cb_obstacles_first(const cb_obstacles *self, cb_vec3 from, cb_vec3 to,
                                              double *share);

#endif
