#include "inspect/totals/markup.h"

#include "base/memory.h"
#include "base/status.h"

typedef struct visit {
    cb_mark_visitor *visitor;
    void *user;
} visit;

static cb_status show_marks(void *user, const cb_chunk *chunk, cb_error *error)
{
    const visit *self = user;
    cb_mark_tile *tile;
    CB_TRY(cb_mark_tile_read(chunk, NULL, &tile, error));
    for (const cb_mark_group *group = tile->groups; group < tile->groups + tile->group_count;
         group++) {
        for (uint32_t i = group->first; i < group->first + group->count; i++) {
            const cb_mark mark = cb_mark_unpack(&tile->marks[i], group->kind, tile->corner);
            self->visitor(self->user, &mark);
        }
    }
    cb_release(NULL, tile);
    return CB_OK;
}

cb_status cb_markup_visit_zone(const cb_store *store, uint32_t zone, cb_mark_visitor *visitor,
                               void *user, cb_error *error)
{
    return cb_store_visit_zone(store, zone, CB_CHUNK_MARKS, show_marks, &(visit){visitor, user},
                               error);
}

static void add_mark(void *user, const cb_mark *mark)
{
    cb_markup_totals *totals = user;
    const double length_m = cb_distance(mark->a, mark->b);
    totals->counts[mark->kind]++;
    totals->ledges_m += mark->kind == CB_MARK_LEDGE ? length_m : 0;
    totals->walls_m2 += length_m * cb_length(mark->rise);
}

static cb_status add_tile(void *user, const cb_chunk *chunk, cb_error *error)
{
    cb_markup_totals *totals = user;
    totals->tiles++;
    totals->bytes += chunk->content.size;
    return show_marks(&(visit){add_mark, totals}, chunk, error);
}

cb_status cb_markup_measure(const cb_store *store, cb_markup_totals *totals, cb_error *error)
{
    return cb_store_visit(store, CB_ZONE_GAMEPLAY, CB_CHUNK_MARKS, add_tile, totals, error);
}
