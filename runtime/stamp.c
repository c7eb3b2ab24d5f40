#include "runtime/stamp.h"

#include "base/hash.h"
#include "runtime/edition.h"

uint64_t cb_world_stamp(const cb_world *world)
{
    if (!world) {
        return 0;
    }
    const cb_store *store = &world->now->store;
    return cb_hash64(store->state_values, store->table.states.state_count) + world->reload_count;
}
