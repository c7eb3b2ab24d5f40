// Two floods, one from each end, over realms or over lands. The one with less to do goes next, so
// a roof is settled without a look at the thousands of links that lead to the street.
#include "runtime/ground/atlas/connect.h"

#include "citybake/routes.h"

typedef struct flood {
    int direction;
    uint32_t cursor;  // The first mark that it has not looked at.
    uint32_t waiting; // Met, and not yet crossed.
    uint64_t work;
    bool meets_missing; // A dock leads from it to a zone that is not resident.
} flood;

// A mark's value is its node of the web. An island that the atlas lacks is its own mark's key.
typedef struct survey {
    cb_nav_query *query;
    const cb_volume *volume;
    const cb_web *web;
    bool by_land; // Else by realm, which knows no masks.
} survey;

static uint32_t flag_of(const flood *f)
{
    return 1U << f->direction;
}

// CB_UNREACHABLE unless the other flood has been here.
static cb_status meet(const survey *s, flood *f, const void *key, double node)
{
    cb_query_mark *mark = cb_marks_get(&s->query->marks, key);
    if (!mark) {
        return CB_OUT_OF_BUDGET;
    }
    if (mark->flags == 0) {
        mark->flags = flag_of(f);
        mark->value = node;
        f->waiting++;
    }
    return mark->flags == flag_of(f) ? CB_UNREACHABLE : CB_OK;
}

static const void *key_of_node(const survey *s, uint32_t node)
{
    return &s->web->first_arcs[CB_ONWARD][node];
}

static uint32_t node_of(const survey *s, const cb_island *island)
{
    const uint32_t land = cb_volume_land(s->query->ground, s->volume, island);
    return s->by_land || land == CB_UNCHARTED ? land : s->volume->realms.of_lands[land];
}

static const void *key_of_island(const survey *s, const cb_island *island)
{
    const uint32_t node = node_of(s, island);
    return node == CB_UNCHARTED ? island : key_of_node(s, node);
}

static cb_status meet_island(const survey *s, flood *f, const cb_island *island)
{
    if (!cb_query_allows(s->query, island->area)) {
        return CB_UNREACHABLE;
    }
    const uint32_t node = node_of(s, island);
    return node == CB_UNCHARTED ? meet(s, f, island, INFINITY)
                                : meet(s, f, key_of_node(s, node), node);
}

static bool allows_arc(const survey *s, cb_arc arc)
{
    return !s->by_land || (cb_query_allows(s->query, s->volume->lands.areas[arc.to]) &&
                           (arc.kind == CB_ON_FOOT || s->query->kind_costs[arc.kind] < INFINITY));
}

static cb_status cross_node(const survey *s, flood *f, uint32_t node)
{
    cb_status status = CB_UNREACHABLE;
    const cb_arc *arc = cb_web_arcs(s->web, f->direction, node);
    const cb_arc *end = cb_web_arcs(s->web, f->direction, node + 1);
    for (; arc < end && status == CB_UNREACHABLE; arc++) {
        if (allows_arc(s, *arc)) {
            status = meet(s, f, key_of_node(s, arc->to), arc->to);
        }
    }
    return status;
}

static cb_status cross_island(const survey *s, flood *f, const cb_island *island)
{
    cb_status status = CB_UNREACHABLE;
    for (const cb_bridge *b = island->bridges; b && status == CB_UNREACHABLE; b = b->next) {
        status = meet_island(s, f, b->to);
    }
    return status;
}

// Docks come and go, so they are not in the web. There are few, and each step looks at them all.
static cb_status cross_docks(const survey *s, flood *f, const void *key)
{
    cb_status status = CB_UNREACHABLE;
    const cb_dock *dock = s->query->ground->fleet.joined;
    for (; dock && status == CB_UNREACHABLE; dock = dock->next_joined) {
        if (dock->link.agent != s->query->agent || !cb_query_allows_link(s->query, &dock->link)) {
            continue;
        }
        for (int i = 0; i < 2 && status == CB_UNREACHABLE; i++) {
            const cb_landing *end = &dock->landings[i], *other = end->other;
            const cb_polygon *here = end->place.polygon, *beyond = other->place.polygon;
            if (!(f->direction == CB_ONWARD ? end : other)->is_entrance) {
                continue;
            }
            if (here && key_of_island(s, here->island) == key) {
                f->meets_missing = f->meets_missing || !beyond;
                status = beyond ? meet_island(s, f, beyond->island) : status;
            }
        }
    }
    return status;
}

static const cb_query_mark *next_mark(const survey *s, flood *f)
{
    while (s->query->marks.items[f->cursor].flags != flag_of(f)) {
        f->cursor++;
    }
    return &s->query->marks.items[f->cursor];
}

// What the flood will have done after its next step. One that has run dry never goes next.
static uint64_t work_ahead(const survey *s, flood *f)
{
    if (f->waiting == 0) {
        return UINT64_MAX;
    }
    const double node = next_mark(s, f)->value;
    if (node == INFINITY) {
        return f->work + 1;
    }
    const uint32_t *first = &s->web->first_arcs[f->direction][(uint32_t)node];
    return f->work + 1 + first[1] - first[0];
}

static cb_status advance(const survey *s, flood *f)
{
    const cb_query_mark *mark = next_mark(s, f);
    f->cursor++;
    f->waiting--;
    const cb_status status = mark->value == INFINITY ? cross_island(s, f, mark->key)
                                                     : cross_node(s, f, (uint32_t)mark->value);
    return status == CB_UNREACHABLE ? cross_docks(s, f, mark->key) : status;
}

static bool has_unseen_shore(const cb_nav_query *query)
{
    const cb_dock *dock = query->ground->fleet.joined;
    while (dock && dock->landings[CB_DOCK_ASHORE].place.polygon) {
        dock = dock->next_joined;
    }
    return dock != NULL;
}

static cb_status run_floods(const survey *s, const cb_island *from, const cb_island *to)
{
    flood floods[2] = {{.direction = CB_ONWARD}, {.direction = CB_BACKWARD}};
    cb_marks_clear(&s->query->marks);
    cb_status status = meet_island(s, &floods[0], from);
    if (status == CB_UNREACHABLE) {
        status = meet_island(s, &floods[1], to);
    }
    while (status == CB_UNREACHABLE) {
        // A shore that is not resident could be on either flood's ground, but it matters only if
        // one of them comes to that dock from aboard.
        const bool dry[2] = {floods[0].waiting == 0, floods[1].waiting == 0};
        if (dry[0] && dry[1]) {
            return floods[0].meets_missing || floods[1].meets_missing ? CB_NOT_LOADED
                                                                      : CB_UNREACHABLE;
        }
        if ((dry[0] || dry[1]) && !has_unseen_shore(s->query)) {
            return CB_UNREACHABLE;
        }
        const uint64_t work[2] = {work_ahead(s, &floods[0]), work_ahead(s, &floods[1])};
        const int turn = work[1] < work[0];
        floods[turn].work = work[turn];
        status = advance(s, &floods[turn]);
    }
    return status;
}

static bool masks_anything(const cb_nav_query *query)
{
    bool masks = false;
    for (uint32_t i = 0; i < query->ground->settings.area_count; i++) {
        masks = masks || query->costs[i] == INFINITY;
    }
    for (uint32_t i = 0; i < query->ground->links.table.kind_count; i++) {
        masks = masks || query->kind_costs[i] == INFINITY;
    }
    return masks;
}

cb_status cb_query_connects(cb_nav_query *query, const cb_polygon *from, const cb_polygon *to)
{
    const cb_volume *volume = cb_atlas_volume(query->ground, query->agent);
    if (!volume) {
        return CB_NOT_LOADED;
    }
    // A mask only takes ways away, so what no query can reach needs no closer look.
    const survey realms = {query, volume, &volume->realms.web, false};
    const cb_status status = run_floods(&realms, from->island, to->island);
    if (status == CB_UNREACHABLE || !masks_anything(query)) {
        return status;
    }
    const survey lands = {query, volume, &volume->lands.web, true};
    return run_floods(&lands, from->island, to->island);
}

cb_status cb_nav_can_reach(cb_nav_query *query, cb_vec3 from, cb_vec3 to)
{
    if (!query || !cb_point_is_sane(from) || !cb_point_is_sane(to)) {
        return CB_ERR_ARGUMENT;
    }
    cb_place start, goal;
    const cb_status at_start = cb_query_snap(query, from, &from, &start);
    const cb_status at_goal = cb_query_snap(query, to, &to, &goal);
    if (at_start != CB_OK || at_goal != CB_OK) {
        return at_start == CB_OFF_MESH || at_goal == CB_OFF_MESH ? CB_OFF_MESH : CB_NOT_LOADED;
    }
    return cb_atlas_volume(query->ground, query->agent)
               ? cb_query_connects(query, start.polygon, goal.polygon)
               : cb_query_reach(query, start.polygon, goal.polygon);
}
