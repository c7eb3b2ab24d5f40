#include "inspect/sources/site_faults.h"

#include "base/status.h"
#include "runtime/world.h"

cb_status cb_store_faults_read(const cb_store *store, cb_world_faults *faults, cb_error *error)
{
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

cb_status cb_world_faults_read(const cb_world *world, cb_world_faults *faults, cb_error *error)
{
    return cb_store_faults_read(cb_world_store(world), faults, error);
}

void cb_world_faults_free(cb_world_faults *faults)
{
    free(faults->list.items);
    cb_chunk_free(NULL, &faults->chunk);
}

void cb_site_fault_spell(const cb_site_fault *fault, cb_error *text)
{
    const char *cause = cb_site_cause_text(fault->cause);
    if (cb_site_cause_has_slot(fault->cause)) {
        cb_error_set(text, "slot %u %s", fault->slot + 1U, cause);
    } else {
        cb_error_set(text, "it %s", cause);
    }
}

bool cb_site_fault_holds(const cb_world *world, const cb_site_fault *fault)
{
    const cb_store *store = cb_world_store(world);
    return cb_when_holds(&store->table.states, fault->when, store->state_values);
}
