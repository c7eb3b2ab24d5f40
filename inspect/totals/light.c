#include "inspect/totals/light.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/scenery/light/grid_format.h"
#include "runtime/scenery/light/skies.h"

static cb_status count_grid(void *user, const cb_chunk *chunk, cb_error *error)
{
    cb_light_totals *totals = user;
    cb_light_grid *grid;
    CB_TRY(cb_light_grid_read(chunk, totals->spacing_m, NULL, &grid, error));
    const cb_light_grid_header *header = &grid->header;
    totals->tiles++;
    totals->bricks += header->brick_count;
    totals->probes += header->probe_count;
    totals->walls += cb_walls_count(grid->walls);
    totals->cube_bytes += sizeof(cb_packed_cube) * header->probe_count * header->lighting_count;
    totals->wall_bytes += grid->wall_bytes;
    totals->index_bytes += grid->own_bytes;
    totals->bytes += chunk->content.size;
    cb_release(NULL, grid);
    return CB_OK;
}

cb_status cb_light_measure(const cb_store *store, cb_light_totals *totals, cb_error *error)
{
    *totals = (cb_light_totals){0};
    cb_skies *skies;
    CB_TRY(cb_skies_open(store, &skies, error));
    if (!skies) {
        return CB_OK;
    }
    totals->spacing_m = skies->spacing_m;
    totals->lightings = skies->count;
    cb_release(&store->allocator, skies);
    return cb_store_visit(store, cb_zone_kind_name(CB_ZONE_KIND_ART), CB_CHUNK_LIGHT_GRID,
                          count_grid, totals, error);
}
