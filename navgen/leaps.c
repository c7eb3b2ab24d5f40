// From each floor at the mesh's edge, rays fan outward and read the ground below them.
#include "navgen/leaps.h"

#include "navgen/clearance.h"

// A ledge at any angle is within 11 degrees of square to one heading, which adds 2% to a gap.
enum { HEADINGS = 16, QUARTER = HEADINGS / 4 };

typedef struct ray_cell {
    int32_t x, z;
    double entry; // How far from the middle of its first cell the ray enters this one.
} ray_cell;

typedef struct finder {
    const cb_floors *floors;
    const cb_leap_limits *limits;
    ray_cell *rays; // `ray_size` cells for each heading.
    size_t ray_size;
    const cb_span **ground; // Under each cell of the ray being read, or NULL.
} finder;

// How far the mesh's edge can be from its lip, along a slanting ray.
static double margin(const cb_leap_limits *limits)
{
    return 1.5 * limits->walker.radius + 3;
}

// How far past its lip a leap can land.
static double flight(const cb_leap_limits *limits)
{
    return CB_MAX(limits->run, limits->gap > 0 ? limits->gap + margin(limits) : 0);
}

int32_t cb_leap_span(const cb_leap_limits *limits)
{
    return (int32_t)(margin(limits) + flight(limits) + 0.5);
}

int32_t cb_leap_sight(const cb_leap_limits *limits)
{
    return cb_leap_span(limits) + limits->walker.radius;
}

// Heading 0 is CB_WEST, and each QUARTER is the next direction.
static void trace_ray(int heading, ray_cell *cells, size_t count)
{
    double dx, dz;
    cb_sin_cos_degrees(heading * 360.0 / HEADINGS, &dz, &dx);
    dx = -dx;
    cells[0] = (ray_cell){0};
    for (size_t i = 1; i < count; i++) {
        ray_cell cell = cells[i - 1];
        const double to_x = (abs(cell.x) + 0.5) / CB_MAX(fabs(dx), 1e-9);
        const double to_z = (abs(cell.z) + 0.5) / CB_MAX(fabs(dz), 1e-9);
        cell.entry = CB_MIN(to_x, to_z);
        cell.x += to_x < cell.entry + 1e-6 ? CB_COMPARE(dx, 0) : 0;
        cell.z += to_z < cell.entry + 1e-6 ? CB_COMPARE(dz, 0) : 0;
        cells[i] = cell;
    }
}

// The highest solid of a column that begins below `head`.
static const cb_span *solid_below(const cb_columns *columns, int32_t x, int32_t z, int32_t head)
{
    const uint32_t *start = &columns->starts[(size_t)z * (size_t)columns->width + (size_t)x];
    for (uint32_t i = start[1]; i-- > start[0];) {
        if (columns->spans.items[i].low < head) {
            return &columns->spans.items[i];
        }
    }
    return NULL;
}

// Whether `next` bears a foot that comes from `*last`. It becomes the last unless it is too steep
// to stand on, so that a bank is not taken for a flight of steps.
static bool bears(const cb_span **last, const cb_span *next, int32_t climb)
{
    if (!next || next->tag == CB_TAG_SUBMERGED ||
        (*last)->high - next->high > CB_MAX(climb, cb_tag_rise((*last)->tag))) {
        return false;
    }
    *last = next->tag == CB_TAG_NONE ? *last : next;
    return true;
}

// Walks back from a landing to the first cell of its own side, which is `lip` if nothing parts
// them.
static size_t far_lip(const finder *f, size_t lip, size_t landing)
{
    const int32_t step = f->limits->walker.climb;
    const cb_span *last = f->ground[landing];
    for (; landing > lip; landing--) {
        // What stands on this side, such as a corner of the ledge itself, makes no gap behind it.
        const cb_span *next = f->ground[landing - 1];
        const bool stands = next && next->high > last->high + cb_underfoot(last, f->limits->walker);
        if (!stands && !bears(&last, next, step)) {
            break;
        }
    }
    return landing;
}

// A bit for each kind whose limits allow a landing in that cell of the ray.
static unsigned kinds_within_limits(const finder *f, const ray_cell *ray, size_t lip, size_t cell)
{
    const cb_leap_limits *limits = f->limits;
    const int32_t fall = f->ground[0]->high - f->ground[cell]->high, step = limits->walker.climb;
    if (fall > step && ray[cell].entry - ray[lip].entry <= limits->run) {
        return (fall <= limits->drop ? 1U << CB_JUMP_DOWN : 0) |
               (fall <= limits->climb ? 1U << CB_JUMP_CLIMB : 0);
    }
    if (limits->gap == 0 || fall < -step || fall > CB_MAX(step, limits->drop)) {
        return 0;
    }
    const size_t shore = far_lip(f, lip, cell);
    const bool fits = shore > lip && ray[shore].entry - ray[lip].entry <= limits->gap &&
                      ray[cell].entry - ray[shore].entry <= margin(limits);
    return fits ? 1U << CB_JUMP_GAP : 0;
}

// Finds the nearest landing of each kind along one heading. Returns a bit for each that it found.
static unsigned read_ray(const finder *f, cb_foothold ledge, int heading, cb_foothold *landings)
{
    const cb_columns *columns = f->floors->columns;
    const cb_cell_agent walker = f->limits->walker;
    const ray_cell *ray = &f->rays[(size_t)heading * f->ray_size];
    const cb_span *last = f->ground[0] = &columns->spans.items[ledge.floor];
    const int32_t head = last->high + walker.height;
    const int32_t highest_sill = cb_highest_sill(last, f->limits);
    double end = margin(f->limits);
    size_t lip = 0;
    unsigned found = 0;
    for (size_t i = 1; ray[i].entry <= end; i++) {
        const int32_t x = ledge.x + ray[i].x, z = ledge.z + ray[i].z;
        const cb_span *ground = f->ground[i] = solid_below(columns, x, z, head);
        if (ground && ground->high > highest_sill) {
            break;
        }
        if (!lip && !bears(&last, ground, walker.climb)) {
            lip = i;
            end = ray[i].entry + flight(f->limits);
        }
        if (!lip || !ground || !f->floors->areas[ground - columns->spans.items]) {
            continue;
        }
        const cb_foothold at = {x, z, (uint32_t)(ground - columns->spans.items)};
        const unsigned kinds = kinds_within_limits(f, ray, lip, i) & ~found;
        if (kinds && cb_leap_is_clear(columns, f->limits, ledge, at)) {
            found |= kinds;
            for (int kind = 0; kind < CB_JUMP_KINDS; kind++) {
                landings[kind] = kinds >> kind & 1 ? at : landings[kind];
            }
        }
    }
    return found;
}

// The leaps from one floor.
typedef struct fan {
    cb_foothold ledge, landings[HEADINGS][CB_JUMP_KINDS];
    unsigned kinds[HEADINGS];
} fan;

static cb_leap leap_of(const fan *rays, int heading, uint8_t kind)
{
    return (cb_leap){rays->ledge, rays->landings[heading][kind], .kind = kind};
}

// Of the headings less than a quarter turn apart, the shortest is the one square to the ledge.
static bool is_shortest(const fan *rays, int heading, uint8_t kind)
{
    const cb_leap leap = leap_of(rays, heading, kind);
    for (int turn = 1 - QUARTER; turn < QUARTER; turn++) {
        const int other = (heading + turn + HEADINGS) % HEADINGS;
        if (rays->kinds[other] >> kind & 1) {
            const cb_leap rival = leap_of(rays, other, kind);
            if (cb_leap_length_squared(&rival) < cb_leap_length_squared(&leap)) {
                return false;
            }
        }
    }
    return true;
}

static bool leap_from(const finder *f, cb_foothold ledge, unsigned open_sides, cb_leaps *leaps)
{
    fan rays = {.ledge = ledge};
    for (int heading = 0; heading < HEADINGS; heading++) {
        // A diagonal belongs to both of the sides that it lies between.
        const int sides[2] = {(heading + QUARTER / 2) / QUARTER, (heading + 1) / QUARTER};
        if (open_sides & (1U << sides[0] % 4 | 1U << sides[1] % 4)) {
            rays.kinds[heading] = read_ray(f, ledge, heading, rays.landings[heading]);
        }
    }
    for (int heading = 0; heading < HEADINGS; heading++) {
        for (uint8_t kind = 0; rays.kinds[heading] >> kind; kind++) {
            if (!(rays.kinds[heading] >> kind & 1) || !is_shortest(&rays, heading, kind)) {
                continue;
            }
            cb_leap leap = leap_of(&rays, heading, kind);
            const int32_t fall = cb_floor_height(f->floors, ledge.floor) -
                                 cb_floor_height(f->floors, leap.landing.floor);
            leap.both_ways = fall <= f->limits->walker.climb;
            if (!CB_PUSH(*leaps, leap)) {
                return false;
            }
        }
    }
    return true;
}

static bool leap_from_column(const finder *f, int32_t x, int32_t z, cb_leaps *leaps)
{
    const cb_floors *floors = f->floors;
    const uint32_t *start =
        &floors->columns->starts[(size_t)z * (size_t)floors->columns->width + (size_t)x];
    for (uint32_t floor = start[0]; floor < start[1]; floor++) {
        if (!floors->areas[floor]) {
            continue;
        }
        unsigned open_sides = 0;
        for (int side = 0; side < 4; side++) {
            open_sides |= (unsigned)!floors->areas[floors->links[floor].to[side]] << side;
        }
        if (open_sides && !leap_from(f, (cb_foothold){x, z, floor}, open_sides, leaps)) {
            return false;
        }
    }
    return true;
}

bool cb_leaps_find(const cb_floors *floors, const cb_leap_limits *limits, cb_leaps *leaps)
{
    const size_t size = 2 * (size_t)cb_leap_span(limits) + 2;
    const finder f = {floors, limits, cb_allocate(NULL, HEADINGS * size, sizeof(ray_cell)), size,
                      (const cb_span **)cb_allocate(NULL, size, sizeof(cb_span *))};
    bool ok = f.rays && f.ground;
    for (int heading = 0; heading < HEADINGS && ok; heading++) {
        trace_ray(heading, &f.rays[(size_t)heading * size], size);
    }
    const int32_t sight = cb_leap_sight(limits);
    for (int32_t z = sight; z < floors->columns->depth - sight && ok; z++) {
        for (int32_t x = sight; x < floors->columns->width - sight && ok; x++) {
            ok = leap_from_column(&f, x, z, leaps);
        }
    }
    free(f.rays);
    free((void *)f.ground);
    return ok;
}
