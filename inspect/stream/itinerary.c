#include "inspect/stream/itinerary.h"

// In a very narrow world the diagonals would otherwise rebound without end.
enum { MAX_REBOUNDS = 24 };

// `along` is the share of the box's longer side, and `across` of its shorter.
static cb_vec3 point_of(cb_box box, double along, double across)
{
    const cb_vec3 size = cb_sub(box.max, box.min);
    const bool runs_east = size.x > size.z;
    return (cb_vec3){box.min.x + size.x * (runs_east ? along : across), box.min.y,
                     box.min.z + size.z * (runs_east ? across : along)};
}

static bool add_diagonals(cb_box box, cb_vec3 at, cb_itinerary *itinerary)
{
    cb_vec3 way = {-1, 0, -1};
    double left_m = (box.max.x - box.min.x) + (box.max.z - box.min.z);
    for (int i = 0; i < MAX_REBOUNDS && left_m > 0; i++) {
        const double room_x = way.x < 0 ? at.x - box.min.x : box.max.x - at.x;
        const double room_z = way.z < 0 ? at.z - box.min.z : box.max.z - at.z;
        const double room = fmin(room_x, room_z);
        at = cb_add(at, cb_scale(way, fmin(room, left_m)));
        left_m -= room;
        way.x = room == room_x ? -way.x : way.x;
        way.z = room == room_z ? -way.z : way.z;
        if (!CB_PUSH(*itinerary, at)) {
            return false;
        }
    }
    return true;
}

bool cb_itinerary_tour(cb_box box, cb_itinerary *itinerary)
{
    static const double stops[][2] = {
        {0, 0.27}, {0.85, 0.27}, {0.85, 0.73}, {0.35, 0.73}, {0.6, 0.73}};
    cb_vec3 at = box.min;
    for (size_t i = 0; i < CB_COUNT_OF(stops); i++) {
        at = point_of(box, stops[i][0], stops[i][1]);
        if (!CB_PUSH(*itinerary, at)) {
            return false;
        }
    }
    return add_diagonals(box, at, itinerary);
}

double cb_itinerary_length_m(const cb_itinerary *itinerary)
{
    double sum = 0;
    for (size_t i = 1; i < itinerary->count; i++) {
        sum += cb_distance(itinerary->items[i - 1], itinerary->items[i]);
    }
    return sum;
}

bool cb_itinerary_locate(const cb_itinerary *itinerary, cb_itinerary_cursor *cursor,
                         double distance_m, cb_vec3 *position, cb_vec3 *heading)
{
    for (; cursor->leg + 1 < itinerary->count; cursor->leg++) {
        const cb_vec3 from = itinerary->items[cursor->leg], to = itinerary->items[cursor->leg + 1];
        const double length_m = cb_distance(from, to), into_m = distance_m - cursor->leg_starts_m;
        if (into_m < length_m) {
            *position = cb_lerp(from, to, into_m / length_m);
            *heading = cb_scale(cb_sub(to, from), 1 / length_m);
            return true;
        }
        cursor->leg_starts_m += length_m;
    }
    *position = itinerary->items[itinerary->count - 1];
    *heading = (cb_vec3){0, 0, 0};
    return false;
}
