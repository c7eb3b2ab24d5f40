// Spots are sampled over every floor. The roomiest that no probe serves gets one, until none is
// left.
#include "builders/probes/place.h"

#define HEADROOM_M 2.0
#define EYE_M 2.0
#define HIGHEST_CEILING_M 24.0
#define SERVED_ACROSS_M 56.0
#define SERVED_UP_M 16.0
#define BOX_REACH_M 32.0
#define ROOMY_M 12.0    // More room than this makes a spot no better.
#define NARROWEST_M 0.7 // To each side. Less is a ledge or a crack.
#define FLOOR_SLOPE 1.5

enum { SPOT_COLUMNS = 4, LEAST_SPOTS_OUTDOORS = 16 };

static const cb_vec3 ways[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};

typedef struct spot {
    cb_vec3 at;
    double room_m, spread_m; // To the floor's nearest edge, and to all four together.
    bool indoors, served;
} spot;

typedef CB_ARRAY(spot) spots;

static bool is_covered(cb_gap gap, cb_vec3 at)
{
    return gap.ceiling - at.y < HIGHEST_CEILING_M;
}

// An eave or a cornice has open sky beside it.
static bool is_indoors(const cb_probe_space *space, cb_vec3 at)
{
    cb_gap gap;
    bool covered = cb_probe_space_gap(space, at, &gap) && is_covered(gap, at);
    for (size_t i = 0; covered && i < CB_COUNT_OF(ways); i++) {
        for (int step = 1; covered && step <= SPOT_COLUMNS; step++) {
            const cb_vec3 beside = cb_add(at, cb_scale(ways[i], step * space->column_m));
            if (!cb_probe_space_gap(space, beside, &gap)) {
                break;
            }
            covered = is_covered(gap, at);
        }
    }
    return covered;
}

// How far the floor runs on, unbroken by a wall or a drop.
static double floor_run_m(const cb_probe_space *space, cb_vec3 at, double floor, cb_vec3 way)
{
    int steps = 0;
    for (cb_gap gap; steps * space->column_m < ROOMY_M; steps++) {
        at = cb_add(at, cb_scale(way, space->column_m));
        if (!cb_probe_space_gap(space, at, &gap) ||
            fabs(gap.floor - floor) > FLOOR_SLOPE * space->column_m) {
            break;
        }
        at.y += gap.floor - floor;
        floor = gap.floor;
    }
    return (steps + 0.5) * space->column_m;
}

static bool add_spot(const cb_probe_space *space, int32_t x, int32_t z, cb_gap gap, spots *all)
{
    const double eye_m = CB_MIN(EYE_M, (gap.ceiling - gap.floor) / 2);
    spot made = {
        .at = {(x + 0.5) * space->column_m, gap.floor + eye_m, (z + 0.5) * space->column_m},
        .room_m = INFINITY};
    for (size_t i = 0; i < CB_COUNT_OF(ways); i++) {
        const double run_m = floor_run_m(space, made.at, gap.floor, ways[i]);
        made.room_m = CB_MIN(made.room_m, run_m);
        made.spread_m += run_m;
    }
    made.indoors = is_indoors(space, made.at);
    return made.room_m < NARROWEST_M || CB_PUSH(*all, made);
}

static bool find_spots(const cb_probe_space *space, spots *all)
{
    for (int32_t z = SPOT_COLUMNS / 2; z < space->columns.depth; z += SPOT_COLUMNS) {
        for (int32_t x = SPOT_COLUMNS / 2; x < space->columns.width; x += SPOT_COLUMNS) {
            cb_gap gap;
            for (uint32_t i = 0; cb_probe_space_storey(space, x, z, i, &gap); i++) {
                if (gap.ceiling - gap.floor >= HEADROOM_M && !add_spot(space, x, z, gap, all)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static int compare_spots(const void *left, const void *right)
{
    const spot *a = left, *b = right;
    const double keys[][2] = {{b->room_m, a->room_m},
                              {b->spread_m, a->spread_m},
                              {a->at.z, b->at.z},
                              {a->at.x, b->at.x},
                              {a->at.y, b->at.y}};
    int order = 0;
    for (size_t i = 0; order == 0 && i < CB_COUNT_OF(keys); i++) {
        order = CB_COMPARE(keys[i][0], keys[i][1]);
    }
    return order;
}

// To the middle of the first column with a wall, or indoors with no ceiling. What lies past the
// tile is unknown, so a room ends there and the outdoors goes on.
static cb_vec3 side_of(const cb_probe_space *space, cb_vec3 from, cb_vec3 way, bool indoors)
{
    const double tile_m = space->columns.width * space->column_m;
    for (int step = 1; step * space->column_m < BOX_REACH_M; step++) {
        const cb_vec3 at = cb_add(from, cb_scale(way, step * space->column_m));
        if (!indoors && (CB_MIN(at.x, at.z) < 0 || CB_MAX(at.x, at.z) >= tile_m)) {
            break;
        }
        cb_gap gap;
        if (!cb_probe_space_gap(space, at, &gap) || (indoors && !is_covered(gap, at))) {
            return at;
        }
    }
    return cb_add(from, cb_scale(way, BOX_REACH_M));
}

cb_reflection_probe cb_probe_measure(const cb_probe_space *space, cb_vec3 at)
{
    cb_reflection_probe probe = {at, {at, at}, is_indoors(space, at)};
    for (size_t i = 0; i < CB_COUNT_OF(ways); i++) {
        probe.room = cb_box_include(probe.room, side_of(space, at, ways[i], probe.indoors));
    }
    cb_gap gap;
    if (cb_probe_space_gap(space, at, &gap)) {
        probe.room.min.y = CB_MAX(gap.floor, at.y - BOX_REACH_M);
        probe.room.max.y = CB_MIN(gap.ceiling, at.y + BOX_REACH_M);
    }
    return probe;
}

static bool serves(const cb_probe_space *space, const cb_reflection_probe *probe, const spot *s)
{
    if (probe->indoors) {
        return cb_box_distance(probe->room, s->at) == 0;
    }
    const cb_vec3 away = cb_sub(s->at, probe->at);
    return !s->indoors && fabs(away.y) < SERVED_UP_M &&
           away.x * away.x + away.z * away.z < SERVED_ACROSS_M * SERVED_ACROSS_M &&
           cb_probe_space_sees(space, probe->at, s->at);
}

// Returns how many spots had no probe before.
static size_t serve(const cb_probe_space *space, const cb_reflection_probe *probe, spots *all)
{
    size_t count = 0;
    for (spot *s = all->items; s < all->items + all->count; s++) {
        if (!s->served && serves(space, probe, s)) {
            s->served = true;
            count++;
        }
    }
    return count;
}

bool cb_probes_place(const cb_probe_space *space, cb_reflection_probes *probes)
{
    spots all = {0};
    bool ok = find_spots(space, &all);
    cb_sort(all.items, all.count, sizeof *all.items, compare_spots);
    bool any_outdoors = false;
    for (size_t i = 0; all.count > 0 && i < probes->count; i++) {
        serve(space, &probes->items[i], &all);
        any_outdoors |= !probes->items[i].indoors;
    }
    for (size_t i = 0; ok && i < all.count; i++) {
        if (all.items[i].served || cb_probe_space_near_prop(space, all.items[i].at)) {
            continue;
        }
        // A nook outdoors is not worth a slot: the probe around the corner will do.
        const cb_reflection_probe probe = cb_probe_measure(space, all.items[i].at);
        if (serve(space, &probe, &all) >= LEAST_SPOTS_OUTDOORS || probe.indoors || !any_outdoors) {
            ok = CB_PUSH(*probes, probe);
            any_outdoors |= !probe.indoors;
        }
    }
    free(all.items);
    return ok;
}
