// The sites that a world's build switched off in some states, and why.
#ifndef CB_INSPECT_SOURCES_SITE_FAULTS_H
#define CB_INSPECT_SOURCES_SITE_FAULTS_H

#include "builders/spawns/fault_format.h"
#include "streaming/store.h"

// Starts zeroed.
typedef struct cb_world_faults {
    cb_site_faults list; // In every state, by name.
    cb_chunk chunk;
} cb_world_faults;

// The caller frees them even after a failure.
cb_status cb_world_faults_read(const cb_world *world, cb_world_faults *faults, cb_error *error);
cb_status cb_store_faults_read(const cb_store *store, cb_world_faults *faults, cb_error *error);
void cb_world_faults_free(cb_world_faults *faults);

// Such as "slot 2 is not on the navmesh".
void cb_site_fault_spell(const cb_site_fault *fault, cb_error *text);

// In the world's present state.
bool cb_site_fault_holds(const cb_world *world, const cb_site_fault *fault);

#endif
