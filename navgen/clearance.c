#include "navgen/clearance.h"

// The room that a set of columns leaves: the highest thing underfoot and the lowest overhead.
typedef struct opening {
    int32_t sill, lintel;
} opening;

// A solid whose top is above `underfoot` counts as overhead, so a wall closes the opening.
static void narrow(opening *room, const cb_columns *columns, int32_t x, int32_t z,
                   int32_t underfoot)
{
    const uint32_t *start = &columns->starts[(size_t)z * (size_t)columns->width + (size_t)x];
    for (uint32_t i = start[0]; i < start[1]; i++) {
        const cb_span *span = &columns->spans.items[i];
        if (span->high > underfoot) {
            room->lintel = CB_MIN(room->lintel, span->low);
            return;
        }
        room->sill = CB_MAX(room->sill, span->high);
    }
}

// The columns that the body covers where it stands.
static void narrow_by_disc(opening *room, const cb_columns *columns, const cb_leap_limits *limits,
                           cb_foothold at)
{
    const int32_t underfoot = columns->spans.items[at.floor].high +
                              cb_underfoot(&columns->spans.items[at.floor], limits->walker);
    const int32_t reach = limits->walker.radius;
    for (int32_t z = -reach; z <= reach; z++) {
        for (int32_t x = -reach; x <= reach; x++) {
            const double near_x = CB_MAX(abs(x) - 0.5, 0), near_z = CB_MAX(abs(z) - 0.5, 0);
            if (near_x * near_x + near_z * near_z <= limits->radius * limits->radius) {
                narrow(room, columns, at.x + x, at.z + z, underfoot);
            }
        }
    }
}

// The columns that it covers between the two ends. `along` and `aside` are scaled by the length.
static void narrow_by_lane(opening *room, const cb_columns *columns, const cb_leap_limits *limits,
                           cb_foothold from, cb_foothold to)
{
    const int32_t underfoot = cb_highest_sill(&columns->spans.items[from.floor], limits);
    const int32_t dx = to.x - from.x, dz = to.z - from.z, reach = limits->walker.radius;
    const int32_t end = dx * dx + dz * dz;
    const int32_t half_width = (int32_t)(limits->radius * sqrt(end) + (abs(dx) + abs(dz)) / 2.0);
    for (int32_t z = CB_MIN(dz, 0) - reach; z <= CB_MAX(dz, 0) + reach; z++) {
        for (int32_t x = CB_MIN(dx, 0) - reach; x <= CB_MAX(dx, 0) + reach; x++) {
            const int32_t along = x * dx + z * dz, aside = x * dz - z * dx;
            if (along >= 0 && along <= end && abs(aside) <= half_width) {
                narrow(room, columns, from.x + x, from.z + z, underfoot);
            }
        }
    }
}

bool cb_leap_is_clear(const cb_columns *columns, const cb_leap_limits *limits, cb_foothold ledge,
                      cb_foothold landing)
{
    // The body goes over the highest sill, and keeps that height all the way.
    opening room = {columns->spans.items[ledge.floor].high, INT32_MAX};
    narrow_by_disc(&room, columns, limits, landing);
    if (room.lintel < room.sill + limits->walker.height) {
        return false;
    }
    narrow_by_lane(&room, columns, limits, ledge, landing);
    narrow_by_disc(&room, columns, limits, ledge);
    return room.lintel >= room.sill + limits->walker.height;
}
