#include "inspect/site_faults.h"

#include "base/status.h"
#include "runtime/world.h"

cb_status cb_world_faults_read(const cb_world *world, cb_world_faults *faults, cb_error *error)
{
    const cb_store *store = cb_world_store(world);
    cb_status status =
        cb_bundle_unpack(&store->bundle, CB_CHUNK_SITE_FAULTS, NULL, &faults->chunk, error);
    if (status == CB_NOT_FOUND) {
        return CB_OK;
    }
    if (status == CB_OK) {
        status = cb_site_faults_read(&faults->chunk, store->table.states.when_count, &faults->list,
                                     error);
    }
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
    }
    return status;
}

void cb_world_faults_free(cb_world_faults *faults)
{
    free(faults->list.items);
    cb_chunk_free(NULL, &faults->chunk);
}

bool cb_site_fault_holds(const cb_world *world, const cb_site_fault *fault)
{
    const cb_store *store = cb_world_store(world);
    return cb_when_holds(&store->table.states, fault->when, store->state_values);
}
