// Telling which points one medium connects.
#include "runtime/air/path.h"
#include "runtime/motion/trip/planner.h"

#include <string.h>

enum { FEW_ISLANDS = 32, MANY_ISLANDS = 256 };

typedef struct flood {
    const cb_island *islands[MANY_ISLANDS];
    uint32_t count, most;
    bool whole; // It met nothing absent, and had room for all.
    bool has_links;
} flood;

static bool holds(const flood *f, const cb_island *island)
{
    for (uint32_t i = 0; i < f->count; i++) {
        if (f->islands[i] == island) {
            return true;
        }
    }
    return false;
}

static void meet(const cb_nav_query *query, flood *f, const cb_island *island)
{
    if (cb_query_allows(query, island->area) && !holds(f, island)) {
        f->whole = f->whole && f->count < f->most;
        if (f->whole) {
            f->islands[f->count++] = island;
        }
    }
}

// Crosses links in either direction.
static void spread(const cb_nav_query *query, const cb_island *first, uint32_t most, flood *f)
{
    f->islands[0] = first;
    f->count = 1;
    f->most = most;
    f->whole = true;
    f->has_links = false;
    for (uint32_t i = 0; i < f->count && f->whole; i++) {
        const cb_island *island = f->islands[i];
        f->whole = !(island->seam_sides & cb_tile_missing_sides(island->tile));
        for (const cb_bridge *bridge = island->bridges; bridge; bridge = bridge->next) {
            meet(query, f, bridge->to);
        }
        for (const cb_landing *end = island->landings; end; end = end->next_on_island) {
            f->has_links = true;
            if (end->other->site && !end->other->slot->resident) {
                f->whole = false;
            } else if (end->other->place.polygon) {
                meet(query, f, end->other->place.polygon->island);
            }
        }
    }
}

static bool walks_to(cb_planner *p, const cb_trip_space *from, const cb_trip_space *to)
{
    return !from->name && !to->name &&
           cb_planner_note(p, cb_query_reach(p->query->ground, from->polygon, to->polygon)) ==
               CB_OK;
}

// A city has hundreds of roofs, and a small flood tells each from all the others at once.
static bool is_same(cb_planner *p, const cb_trip_space *known, const cb_trip_space *space,
                    const flood *f)
{
    if (known->medium != space->medium) {
        return false;
    }
    if (space->medium != CB_MEDIUM_GROUND) {
        const bool water = space->medium == CB_MEDIUM_WATER;
        return cb_planner_note(p, cb_air_can_reach_in(p->query->air, water, known->point,
                                                      space->point)) == CB_OK;
    }
    if (space->name) {
        return known->name && holds(f, known->name);
    }
    return walks_to(p, known, space) && walks_to(p, space, known);
}

uint32_t cb_trip_space_at(cb_planner *planner, uint32_t medium, cb_vec3 point)
{
    cb_trip_space space = {.medium = medium, .point = point};
    flood f;
    f.count = 0;
    if (medium == CB_MEDIUM_GROUND) {
        cb_place place;
        if (cb_planner_note(planner,
                            cb_query_snap(planner->query->ground, point, &space.point, &place))) {
            return CB_NO_SPACE;
        }
        space.polygon = place.polygon;
        spread(planner->query->ground, place.polygon->island, FEW_ISLANDS, &f);
        space.name = f.whole && !f.has_links ? place.polygon->island : NULL;
    }
    const uint32_t count = planner->space_count;
    for (uint32_t i = 0; i < count; i++) {
        if (is_same(planner, &planner->spaces[i], &space, &f)) {
            return i;
        }
    }
    if (count == CB_MAX_SPACES) {
        planner->met_limit = true;
        return CB_NO_SPACE;
    }
    planner->spaces[count] = space;
    memset(planner->leads[count], 0, sizeof planner->leads[count]);
    return planner->space_count++;
}

bool cb_trip_space_leads(cb_planner *planner, uint32_t from, uint32_t to)
{
    const cb_trip_space *a = &planner->spaces[from], *b = &planner->spaces[to];
    if (from == to || a->medium != CB_MEDIUM_GROUND || b->medium != CB_MEDIUM_GROUND) {
        return from == to;
    }
    uint8_t *known = &planner->leads[from][to];
    if (*known == 0) {
        *known = walks_to(planner, a, b) ? 2 : 1;
    }
    return *known == 2;
}

void cb_trip_spaces_spread(cb_planner *planner, int end, bool marks[CB_MAX_SPACES])
{
    const bool forward = end == CB_TRIP_START;
    uint32_t queue[CB_MAX_SPACES] = {planner->crossings[end].source}, count = 1;
    memset(marks, 0, CB_MAX_SPACES * sizeof *marks);
    marks[queue[0]] = true;
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t here = queue[next];
        for (uint32_t i = 0; i < planner->space_count; i++) {
            if (!marks[i] && cb_trip_space_leads(planner, forward ? here : i, forward ? i : here)) {
                marks[i] = true;
                queue[count++] = i;
            }
        }
        for (uint32_t i = CB_TRIP_ENDS; i < planner->crossing_count; i++) {
            const cb_trip_crossing *c = &planner->crossings[i];
            const uint32_t beyond = forward ? c->target : c->source;
            if ((forward ? c->source : c->target) == here && !marks[beyond]) {
                marks[beyond] = true;
                queue[count++] = beyond;
            }
        }
    }
}

static bool island_lies_within(const cb_nav_query *query, const cb_island *island, cb_box box)
{
    const cb_graph *graph = &island->tile->graph;
    for (uint32_t i = 0; i < graph->polygon_count; i++) {
        const cb_polygon *polygon = &graph->polygons[i];
        for (uint32_t k = 0; polygon->island == island && k < polygon->corner_count; k++) {
            if (cb_box_distance(box, cb_query_lift(query, polygon, cb_polygon_corner(polygon, k))) >
                0) {
                return false;
            }
        }
    }
    return true;
}

bool cb_ground_lies_within(const cb_planner *planner, uint32_t space, cb_box box)
{
    const cb_nav_query *query = planner->query->ground;
    flood f;
    spread(query, planner->spaces[space].polygon->island, MANY_ISLANDS, &f);
    for (uint32_t i = 0; i < f.count && f.whole; i++) {
        f.whole = island_lies_within(query, f.islands[i], box);
    }
    return f.whole;
}
