#include "inspect/totals/hibernates.h"

#include "base/status.h"
#include "runtime/scenery/hibernates/index.h"
#include "runtime/world.h"

static cb_status count_flock(void *user, const cb_chunk *chunk, cb_error *error)
{
    cb_hibernate_totals *totals = user;
    cb_flock flock;
    CB_TRY(cb_flock_check(chunk, &flock, error));
    totals->count += flock.record_count;
    totals->bytes += chunk->content.size;
    return CB_OK;
}

static cb_status count_page(void *user, const cb_chunk *chunk, cb_error *error)
{
    (void)error;
    cb_art_page page;
    if (cb_art_page_open(chunk->content, &page) && page.head.twin != 0) {
        ((cb_hibernate_totals *)user)->bytes += chunk->content.size;
    }
    return CB_OK;
}

cb_status cb_hibernates_measure(const cb_store *store, cb_hibernate_totals *totals, cb_error *error)
{
    *totals = (cb_hibernate_totals){0};
    CB_TRY(cb_store_visit(store, CB_ZONE_BACKGROUND, CB_CHUNK_FLOCK, count_flock, totals, error));
    return cb_store_visit(store, CB_ZONE_BACKGROUND, CB_CHUNK_ART_PAGE, count_page, totals, error);
}

cb_status cb_hibernates_check(const cb_world *world, cb_error *error)
{
    cb_flock_index index = {0};
    const cb_status status = cb_flock_index_make(cb_world_zones(world), &index, error);
    cb_flock_index_free(&cb_world_store(world)->allocator, &index);
    return status;
}
