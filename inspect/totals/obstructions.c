#include "inspect/totals/obstructions.h"

#include "base/status.h"

static cb_status count_grid(void *user, const cb_chunk *chunk, cb_error *error)
{
    cb_obstruction_totals *totals = user;
    cb_obstruction_grid grid;
    CB_TRY(cb_obstruction_grid_read(chunk, &grid, error));
    totals->grids++;
    totals->floors += grid.header->floor_count;
    totals->bytes += chunk->content.size;
    totals->cell_m = grid.header->cell_m;
    totals->tip = grid.header->tip;
    return CB_OK;
}

cb_status cb_obstructions_measure(const cb_store *store, cb_obstruction_totals *totals,
                                  cb_error *error)
{
    return cb_store_visit(store, CB_ZONE_GAMEPLAY, CB_CHUNK_OBSTRUCTIONS, count_grid, totals,
                          error);
}
