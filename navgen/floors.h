// Where an agent can stand: the tops of spans, linked to their neighbours and kept clear of edges.
//
// These are Recast's filters and erosion, which the tests hold them to, without its limits of 8,191
// heights and 63 storeys.
#ifndef CB_NAVGEN_FLOORS_H
#define CB_NAVGEN_FLOORS_H

#include "svo/voxelize.h"

// A voxel tag is an area and a rise: how many cell heights the face climbs across one cell. Areas
// from CB_AREA_GROUND up to, but not including, CB_AREA_BLOCKED can be walked on.
enum { CB_AREA_NONE = 0, CB_AREA_GROUND = 1, CB_AREA_BLOCKED = 254 };

static inline uint16_t cb_floor_tag(uint8_t area, uint8_t rise)
{
    return (uint16_t)(area << 8 | rise);
}

static inline int32_t cb_tag_rise(uint16_t tag)
{
    return tag == CB_TAG_SUBMERGED ? 0 : tag & 0xFF;
}

// Directions, each a quarter turn from the last: -X, +Z, +X, -Z.
enum { CB_WEST, CB_SOUTH, CB_EAST, CB_NORTH };

static inline int32_t cb_step_x(int direction)
{
    return (direction == CB_EAST) - (direction == CB_WEST);
}

static inline int32_t cb_step_z(int direction)
{
    return (direction == CB_SOUTH) - (direction == CB_NORTH);
}

// The agent, in cells and cell heights.
typedef struct cb_cell_agent {
    int32_t radius, height, climb;
} cb_cell_agent;

typedef struct cb_floor_links {
    uint32_t to[4];
} cb_floor_links;

// Floors are numbered as the columns' spans are. One more, `nowhere`, is never walkable, and is
// where missing links lead.
typedef struct cb_floors {
    const cb_columns *columns;
    uint32_t nowhere;
    uint8_t *areas;        // CB_AREA_NONE where the agent cannot stand.
    cb_floor_links *links; // Of walkable floors. Between two of them, a link always runs both ways.
} cb_floors;

// Both return false if memory ran out. The caller frees the floors either way.
bool cb_floors_find(const cb_columns *columns, cb_cell_agent walker, cb_floors *floors);
bool cb_floors_erode(cb_floors *floors, int32_t radius);
void cb_floors_free(cb_floors *floors);

static inline int32_t cb_floor_height(const cb_floors *floors, uint32_t floor)
{
    return floors->columns->spans.items[floor].high;
}

#endif
