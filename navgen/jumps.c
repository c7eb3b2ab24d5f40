// A leap gives way to a better one of its kind whose ends are both a short walk from its own. The
// best on any ledge gives way to none, so whatever the leaps connect, the links connect too.
#include "navgen/jumps.h"

#include "navgen/regions.h"
#include "navgen/stroll.h"

// Enough to count an island that is one cell wide, from its middle.
enum { ISLAND_STEPS = CB_LEAST_ISLAND_CELLS / 2 };

// A leap, listed at a floor that it may be read from: its ledge, and for two ways its landing too.
typedef struct listing {
    const cb_leap *leap;
    uint32_t far_floor;
    uint32_t next; // At the same floor, plus one.
} listing;

typedef struct chooser {
    const cb_jump_field *field;
    const cb_jump_rules *rules;
    cb_leaps leaps;
    CB_ARRAY(listing) listings;
    uint32_t *first_listings; // By floor, plus one.
    cb_stroll near, far, island;
} chooser;

static int32_t rival_steps(const cb_jump_rules *rules)
{
    return (rules->spacing + 1) / 2;
}

int32_t cb_jump_reach(const cb_jump_rules *rules)
{
    // One end may be a span outside the tile. A short walk strays by half its length.
    const int32_t span = cb_leap_span(&rules->limits);
    const int32_t rivals = rival_steps(rules) + cb_leap_sight(&rules->limits);
    const int32_t walk = span + 2 + rules->detour / 2;
    return span + CB_MAX(CB_MAX(rivals, walk), ISLAND_STEPS);
}

static int64_t from_middle(int64_t at, int64_t spacing)
{
    return (at % spacing + spacing) % spacing - spacing / 2;
}

// The square of the distance to the nearest point of the lattice. Along a ledge at any angle, it
// comes to a low about once in each spacing.
static int64_t lattice_offset(const chooser *c, const cb_leap *leap)
{
    const int64_t x = from_middle(c->field->corner_x + leap->ledge.x, c->rules->spacing);
    const int64_t z = from_middle(c->field->corner_z + leap->ledge.z, c->rules->spacing);
    return x * x + z * z;
}

// Floors are numbered by Z, X and height, so their order is the same in every tile.
static bool is_better(const chooser *c, const cb_leap *a, const cb_leap *b)
{
    const int64_t offsets[2] = {lattice_offset(c, a), lattice_offset(c, b)};
    int order = CB_COMPARE(offsets[0], offsets[1]);
    order = order ? order : CB_COMPARE(cb_leap_length_squared(a), cb_leap_length_squared(b));
    order = order ? order : CB_COMPARE(a->ledge.floor, b->ledge.floor);
    return order ? order < 0 : a->landing.floor < b->landing.floor;
}

static bool list_at(chooser *c, const cb_leap *leap, uint32_t floor, uint32_t far_floor)
{
    if (!CB_PUSH(c->listings, (listing){leap, far_floor, c->first_listings[floor]})) {
        return false;
    }
    c->first_listings[floor] = (uint32_t)c->listings.count;
    return true;
}

static bool list_leaps(chooser *c)
{
    c->first_listings = cb_allocate(NULL, c->field->floors->nowhere, sizeof(uint32_t));
    bool ok = c->first_listings != NULL;
    for (size_t i = 0; i < c->leaps.count && ok; i++) {
        const cb_leap *leap = &c->leaps.items[i];
        ok = list_at(c, leap, leap->ledge.floor, leap->landing.floor) &&
             (!leap->both_ways || list_at(c, leap, leap->landing.floor, leap->ledge.floor));
    }
    return ok;
}

static bool can_replace(const chooser *c, const cb_leap *rival, const cb_leap *leap)
{
    if (rival->both_ways < leap->both_ways) {
        return false;
    }
    // A leap down over a gap is not needed where a plain drop leads to the same ground.
    return rival->kind == leap->kind ? is_better(c, rival, leap)
                                     : rival->kind == CB_JUMP_DOWN && leap->kind == CB_JUMP_GAP;
}

static bool has_rival_at(chooser *c, const cb_leap *leap, uint32_t floor)
{
    for (uint32_t i = c->first_listings[floor]; i; i = c->listings.items[i - 1].next) {
        const listing *rival = &c->listings.items[i - 1];
        if (can_replace(c, rival->leap, leap) && cb_stroll_reaches(&c->far, rival->far_floor)) {
            return true;
        }
    }
    return false;
}

static bool gives_way(chooser *c, const cb_leap *leap)
{
    cb_stroll_begin(&c->near, leap->ledge.floor, rival_steps(c->rules));
    cb_stroll_begin(&c->far, leap->landing.floor, rival_steps(c->rules));
    for (size_t i = 0; i < c->near.count || cb_stroll_widen(&c->near); i++) {
        if (has_rival_at(c, leap, c->near.found[i])) {
            return true;
        }
    }
    return false;
}

static bool is_a_short_walk(chooser *c, const cb_leap *leap)
{
    const int32_t steps = (int32_t)(2 * sqrt(cb_leap_length_squared(leap))) + c->rules->detour;
    cb_stroll_begin(&c->near, leap->ledge.floor, steps);
    return cb_stroll_reaches(&c->near, leap->landing.floor);
}

// The mesh drops a scrap of floor unless it touches a tile's side, and a link must not depend on
// that.
static bool is_on_a_scrap(chooser *c, cb_foothold at)
{
    cb_stroll_begin(&c->island, at.floor, ISLAND_STEPS);
    while (c->island.count < CB_LEAST_ISLAND_CELLS) {
        if (!cb_stroll_widen(&c->island)) {
            return true;
        }
    }
    return false;
}

static bool is_in_tile(const cb_jump_field *field, cb_foothold at)
{
    const cb_columns *columns = field->floors->columns;
    return at.x >= field->border && at.x < columns->width - field->border &&
           at.z >= field->border && at.z < columns->depth - field->border;
}

static cb_jump_end end_at(const cb_jump_field *field, cb_foothold at)
{
    return (cb_jump_end){field->corner_x + at.x, cb_floor_height(field->floors, at.floor),
                         field->corner_z + at.z};
}

static bool choose(chooser *c, cb_jumps *jumps)
{
    const cb_jump_field *field = c->field;
    for (size_t i = 0; i < c->leaps.count; i++) {
        const cb_leap *leap = &c->leaps.items[i];
        if (!(is_in_tile(field, leap->ledge) || is_in_tile(field, leap->landing)) ||
            gives_way(c, leap) || is_on_a_scrap(c, leap->ledge) ||
            is_on_a_scrap(c, leap->landing) || is_a_short_walk(c, leap)) {
            continue;
        }
        const bool upward = leap->kind == CB_JUMP_CLIMB;
        cb_jump jump = {.kind = leap->kind, .both_ways = leap->both_ways};
        jump.ends[upward] = end_at(field, leap->ledge);
        jump.ends[!upward] = end_at(field, leap->landing);
        if (!CB_PUSH(*jumps, jump)) {
            return false;
        }
    }
    return true;
}

bool cb_jumps_find(const cb_jump_field *field, const cb_jump_rules *rules, cb_jumps *jumps)
{
    chooser c = {.field = field, .rules = rules};
    bool ok = cb_leaps_find(field->floors, &rules->limits, &c.leaps);
    if (ok && c.leaps.count > 0) {
        ok = list_leaps(&c) && cb_stroll_create(&c.near, field->floors, field->region_sets) &&
             cb_stroll_create(&c.far, field->floors, field->region_sets) &&
             cb_stroll_create(&c.island, field->floors, NULL) && choose(&c, jumps);
    }
    cb_stroll_free(&c.near);
    cb_stroll_free(&c.far);
    cb_stroll_free(&c.island);
    free(c.first_listings);
    free(c.listings.items);
    free(c.leaps.items);
    return ok;
}
