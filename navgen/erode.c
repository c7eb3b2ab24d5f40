// Keeps the agent's middle a radius away from every edge. Distances count 2 for a step and 3 for a
// diagonal, and spread inward from the edges only, so open ground costs nothing.
#include "navgen/floors.h"

#include <string.h>

enum { STEP = 2, DIAGONAL = 3, FAR = UINT8_MAX };

typedef CB_ARRAY(uint32_t) floor_list;

typedef struct erosion {
    cb_floors *floors;
    uint8_t *distances;
    int limit;
    floor_list waiting[DIAGONAL + 1]; // By distance, round and round.
    bool failed;
} erosion;

static void reach(erosion *e, uint32_t floor, int distance)
{
    if (distance < e->limit && distance < e->distances[floor]) {
        e->distances[floor] = (uint8_t)distance;
        e->failed |= !CB_PUSH(e->waiting[distance % (DIAGONAL + 1)], floor);
    }
}

static void spread(erosion *e, uint32_t floor, int distance)
{
    const cb_floors *floors = e->floors;
    for (int direction = 0; direction < 4; direction++) {
        const uint32_t side = floors->links[floor].to[direction];
        if (!floors->areas[side]) {
            continue;
        }
        reach(e, side, distance + STEP);
        for (int turn = 1; turn < 4; turn += 2) {
            const uint32_t corner = floors->links[side].to[(direction + turn) & 3];
            if (floors->areas[corner]) {
                reach(e, corner, distance + DIAGONAL);
            }
        }
    }
}

static void start_at_edges(erosion *e)
{
    const uint8_t *areas = e->floors->areas;
    const cb_floor_links *links = e->floors->links;
    for (uint32_t i = 0, count = e->floors->nowhere; i < count; i++) {
        const uint32_t *to = links[i].to;
        if (areas[i] && !(areas[to[0]] && areas[to[1]] && areas[to[2]] && areas[to[3]])) {
            reach(e, i, 0);
        }
    }
}

bool cb_floors_erode(cb_floors *floors, int32_t radius)
{
    erosion e = {floors, malloc((size_t)floors->nowhere + 1), .limit = CB_MIN(STEP * radius, FAR)};
    if (!e.distances) {
        return false;
    }
    memset(e.distances, FAR, floors->nowhere);
    start_at_edges(&e);
    for (int distance = 0; distance + STEP < e.limit; distance++) {
        floor_list *list = &e.waiting[distance % (DIAGONAL + 1)];
        for (size_t i = 0; i < list->count; i++) {
            if (e.distances[list->items[i]] == distance) {
                spread(&e, list->items[i], distance);
            }
        }
        list->count = 0;
    }
    uint8_t *restrict areas = floors->areas;
    for (size_t i = 0, count = floors->nowhere; i < count; i++) {
        areas[i] = e.distances[i] == FAR ? areas[i] : CB_AREA_NONE;
    }
    for (size_t i = 0; i < CB_COUNT_OF(e.waiting); i++) {
        free(e.waiting[i].items);
    }
    free(e.distances);
    return !e.failed;
}
