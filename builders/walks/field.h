// The navmesh of a tile and a margin around it, sampled on a lattice, with every floor. Two tiles
// find the same samples where they overlap, which is what lets their networks meet.
#ifndef CB_BUILDERS_WALKS_FIELD_H
#define CB_BUILDERS_WALKS_FIELD_H

#include "builders/walks/zoning.h"
#include "runtime/ground/nav_format.h"
#include "runtime/ground/plane.h"

#define CB_FIELD_STEP_M 0.5 // About: a whole number of steps make a tile.
#define CB_NO_SPOT UINT32_MAX

enum { CB_FIELD_MAX_ROOM = 6, CB_FIELD_MARGIN = CB_FIELD_MAX_ROOM + 1 }; // In steps.

typedef struct cb_field_spot {
    int32_t x, z; // In steps from the tile's corner.
    float y;
    uint32_t next;      // In its column.
    uint32_t beside[4]; // Usable spots of its floor, to -X, +X, -Z and +Z.
    uint8_t paving;     // A cb_paving.
    uint8_t room;       // Steps to ground that cannot be used. Zero if this is such.
} cb_field_spot;

// An edge of the navmesh, in metres from the tile's corner.
typedef struct cb_field_wall {
    cb_flat a, b;
    double low, high;
} cb_field_wall;

typedef CB_ARRAY(cb_field_wall) cb_field_walls;

typedef struct cb_field {
    int32_t tile_x, tile_z, steps;
    double tile_size_m, step_m;
    uint32_t *columns; // The first spot of each.
    CB_ARRAY(cb_field_spot) spots;
    cb_field_walls walls;
} cb_field;

// Along the side of a tile.
int32_t cb_field_steps(double tile_size_m);

// Fills a zeroed field, which the caller frees even after a failure.
cb_status cb_field_sample(const cb_unit *unit, const cb_nav_settings *nav, cb_field *field,
                          cb_error *error);
void cb_field_free(cb_field *field);

// Says what each spot is paved with, joins those that may be used, and finds their room. False if
// memory ran out.
bool cb_field_pave(const cb_unit *unit, const cb_zoning *zoning, cb_field *field);

// The first spot of a column, or CB_NO_SPOT.
uint32_t cb_field_column(const cb_field *field, int32_t x, int32_t z);

// The spot of a column that is nearest in height, if one is within `within_m`.
uint32_t cb_field_find(const cb_field *field, int32_t x, int32_t z, double y, double within_m);

static inline bool cb_field_in_tile(const cb_field *field, const cb_field_spot *spot)
{
    return spot->x >= 0 && spot->z >= 0 && spot->x <= field->steps && spot->z <= field->steps;
}

// From the tile's corner.
static inline cb_vec3 cb_field_point(const cb_field *field, uint32_t spot)
{
    const cb_field_spot *at = &field->spots.items[spot];
    return (cb_vec3){at->x * field->step_m, at->y, at->z * field->step_m};
}

static inline cb_vec3 cb_field_origin(const cb_field *field)
{
    return (cb_vec3){field->tile_x * field->tile_size_m, 0, field->tile_z * field->tile_size_m};
}

#endif
