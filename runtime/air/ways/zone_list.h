// The absent zones that a way would need, each once, in the order in which it meets them.
#ifndef CB_RUNTIME_AIR_WAYS_ZONE_LIST_H
#define CB_RUNTIME_AIR_WAYS_ZONE_LIST_H

#include "runtime/air/air.h"

typedef struct cb_air_zone_list {
    const cb_air_tile **tiles;
    uint32_t *places; // By tile: where it is in the list, if it is.
    uint32_t count;
} cb_air_zone_list;

// Fills a zeroed list, which the caller frees even if memory ran out.
bool cb_zone_list_create(cb_air_zone_list *list, const cb_air *air);
void cb_zone_list_free(cb_air_zone_list *list, const cb_air *air);
void cb_zone_list_clear(cb_air_zone_list *list);

// Both take metres.
void cb_zone_list_add_near(cb_air_zone_list *list, const cb_air *air, cb_vec3 at, double within_m);
void cb_zone_list_add_along(cb_air_zone_list *list, const cb_air *air, cb_vec3 from, cb_vec3 to);

#endif
