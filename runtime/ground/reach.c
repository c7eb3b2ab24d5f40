// Reachability over resident ground. Where the atlas cannot settle it, two floods take turns, one
// from each end, so a small island is settled at once whichever end it holds.
#include "runtime/ground/atlas/connect.h"

typedef struct flood {
    bool backward;      // It spreads from the goal, and so crosses links against their way.
    uint32_t flag;      // On the marks of the islands that it has met.
    uint32_t cursor;    // The first mark that it has not looked at.
    uint32_t waiting;   // Islands met, and not yet crossed.
    bool meets_missing; // One of its islands borders a tile that is not resident.
} flood;

// CB_UNREACHABLE unless the other flood has been here.
static cb_status meet(cb_nav_query *query, flood *f, const cb_island *island)
{
    cb_query_mark *mark = cb_marks_get(&query->marks, island);
    if (!mark) {
        return CB_OUT_OF_BUDGET;
    }
    if (mark->flags == 0) {
        mark->flags = f->flag;
        f->waiting++;
    }
    return mark->flags == f->flag ? CB_UNREACHABLE : CB_OK;
}

static cb_status cross_link(cb_nav_query *query, flood *f, const cb_landing *end)
{
    const cb_landing *other = end->other;
    if (!(f->backward ? other : end)->is_entrance || !other->site ||
        !cb_query_allows_link(query, end->link)) {
        return CB_UNREACHABLE;
    }
    const cb_polygon *beyond = other->place.polygon;
    f->meets_missing = f->meets_missing || !other->slot->resident;
    return beyond && cb_query_allows(query, beyond->area) ? meet(query, f, beyond->island)
                                                          : CB_UNREACHABLE;
}

static cb_status advance(cb_nav_query *query, flood *f)
{
    while (query->marks.items[f->cursor].flags != f->flag) {
        f->cursor++;
    }
    const cb_island *island = query->marks.items[f->cursor++].key;
    f->waiting--;
    f->meets_missing = f->meets_missing || island->seam_sides & cb_tile_missing_sides(island->tile);
    cb_status status = CB_UNREACHABLE;
    for (const cb_bridge *b = island->bridges; b && status == CB_UNREACHABLE; b = b->next) {
        if (cb_query_allows(query, b->to->area)) {
            status = meet(query, f, b->to);
        }
    }
    const cb_landing *end = island->landings;
    for (; end && status == CB_UNREACHABLE; end = end->next_on_island) {
        status = cross_link(query, f, end);
    }
    return status;
}

cb_status cb_query_reach(cb_nav_query *query, const cb_polygon *from, const cb_polygon *to)
{
    const cb_status known = cb_query_connects(query, from, to);
    if (known == CB_UNREACHABLE ||
        (known == CB_OK && query->ground->resident_count == query->ground->slot_count)) {
        return known;
    }
    flood floods[2] = {{.flag = 1}, {.backward = true, .flag = 2}};
    cb_marks_clear(&query->marks);
    cb_status status = meet(query, &floods[0], from->island);
    if (status == CB_UNREACHABLE) {
        status = meet(query, &floods[1], to->island);
    }
    for (int turn = 0; status == CB_UNREACHABLE; turn ^= 1) {
        flood *f = &floods[turn];
        if (f->waiting > 0) {
            status = advance(query, f);
        } else if (!f->meets_missing) {
            return CB_UNREACHABLE;
        } else if (floods[turn ^ 1].waiting == 0 && floods[turn ^ 1].meets_missing) {
            return CB_NOT_LOADED;
        }
    }
    return status;
}
