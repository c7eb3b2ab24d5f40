#include "tour.h"

#include <stdlib.h>

enum { BUFFER_COUNT = 4, MAX_BUFFER_BYTES = 1 << 22 };

static void *buffers[BUFFER_COUNT];

KEEPS(cb_nav_query)

const tour_leg *tour_leg_at(size_t index)
{
    const tour_leg *const lists[] = {tour_ground, tour_air, tour_scenery, tour_life,
                                     tour_creatures};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        for (const tour_leg *leg = lists[i]; leg->name; leg++) {
            if (index-- == 0) {
                return leg;
            }
        }
    }
    return NULL;
}

void tour_expect(tour *t, bool holds, const char *text)
{
    if (!holds && !t->surprise) {
        t->surprise = text;
    }
}

void *tour_buffer(int which, uint64_t size)
{
    free(buffers[which]);
    buffers[which] = size > 0 && size <= MAX_BUFFER_BYTES ? malloc((size_t)size) : NULL;
    return buffers[which];
}

static cb_status undo_changes(tour *t)
{
    if (t->raft) {
        TRY(cb_platform_remove(t->world, t->raft));
        t->raft = 0;
    }
    if (t->rubble) {
        TRY(cb_air_undo_rebuild(t->world, t->rubble, &t->error));
        t->rubble = 0;
    }
    return t->first_size > 0 ? cb_world_restore(t->world, t->first, t->first_size, NULL, &t->error)
                             : cb_world_save(t->world, t->first, sizeof t->first, &t->first_size);
}

cb_status tour_prepare(tour *t)
{
    if (!t->world) {
        TRY(cb_world_open(&t->def, &t->world, &t->error));
    }
    TRY(undo_changes(t));
    TRY(cb_world_load_near(t->world, AT(0, 0, 0), INFINITY, &t->error));
    return cb_world_update(t->world, &t->error);
}

cb_status tour_walk(tour *t, const tour_leg *leg)
{
    const cb_status status = leg->walk(t);
    while (t->object_count > 0) {
        const struct tour_object *last = &t->objects[--t->object_count];
        last->destroy(last->object);
    }
    for (int i = 0; i < BUFFER_COUNT; i++) {
        tour_buffer(i, 0);
    }
    return status;
}

void tour_close(tour *t)
{
    cb_world_close(t->world);
    *t = (tour){.def = t->def};
}

cb_status tour_ground_query(tour *t, cb_nav_query **query)
{
    const SIZED(cb_nav_query_def, def, .max_nodes = 2048, .flags = CB_NAV_FOLLOW_GROUND);
    TRY(cb_nav_query_create(t->world, &def, query, &t->error));
    keep_cb_nav_query(t, *query);
    return CB_OK;
}

cb_status tour_set_state(tour *t, const char *name, const char *value)
{
    TRY(cb_world_set_state(t->world, name, value, &t->error));
    return cb_world_update(t->world, &t->error);
}

cb_tick tour_tick(cb_vec3 player)
{
    const SIZED(cb_tick, tick, .dt_s = 0.1, .player = {.position = player, .facing = {0, 0, 1}});
    return tick;
}
