// What waking and culling share.
#ifndef CB_RUNTIME_SCENERY_HIBERNATES_HIBERNATES_H
#define CB_RUNTIME_SCENERY_HIBERNATES_HIBERNATES_H

#include "citybake/hibernates.h"
#include "runtime/scenery/hibernates/index.h"
#include "runtime/world.h"

typedef struct cb_waker {
    uint64_t id, twin;
    cb_vec3 centre;
    uint32_t record;
    uint32_t zone, batch, instance; // Of its art.
    uint32_t flock;
    cb_hibernate_change change; // The last that it had.
} cb_waker;

struct cb_hibernates {
    const cb_world *world;
    cb_allocator allocator;
    cb_hibernates_def def;
    cb_flock_index index;
    uint64_t revision; // Of the world's zones, at the last update.
    uint32_t reload_count;

    cb_waker *awake; // Those that woke in the last update come last.
    cb_waker *news;  // Its other events.
    uint32_t awake_count, woken_count, news_count;
};

// Whether the index still describes the world.
bool cb_hibernates_are_current(const cb_hibernates *hibernates);

#endif
