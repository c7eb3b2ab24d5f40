#include "runtime/air/query.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/air/inherit.h"
#include "runtime/air/path.h"
#include "runtime/world.h"

#include <string.h>

enum { DEFAULT_NODES = 1 << 17, MAX_NODES = 1 << 26, DEFAULT_SNAP_VOXELS = 3 };

#define DEFAULT_SNAP_M 2.0

static cb_status find_agent(const cb_air_settings *settings, const char *name,
                            const cb_air_agent **agent, cb_error *error)
{
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        if (!name || strcmp(name, settings->agents[i].name) == 0) {
            *agent = &settings->agents[i];
            return CB_OK;
        }
    }
    return name ? CB_FAIL(error, CB_NOT_FOUND, "the world has no agent \"%s\" that flies or swims",
                          name)
                : CB_FAIL(error, CB_NOT_FOUND, "the world has no agent that flies or swims");
}

static cb_status read_def(const cb_air *air, const cb_air_query_def *def, cb_air_query *query,
                          cb_error *error)
{
    cb_air_query_def ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_air_query_def", error));
    if (!(ours.snap_m >= 0)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "snap_m must be a distance, or zero for the default");
    }
    if (ours.max_nodes > MAX_NODES) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "max_nodes must be at most %d", MAX_NODES);
    }
    const cb_air_agent *agent;
    CB_TRY(find_agent(&air->settings, ours.agent, &agent, error));
    const double snap_m = CB_MAX(DEFAULT_SNAP_M, DEFAULT_SNAP_VOXELS * air->voxel_m);
    *query = (cb_air_query){.air = air,
                            .agent = agent,
                            .radius_m = air->settings.radii_m[agent->radius],
                            .snap_m = ours.snap_m > 0 ? ours.snap_m : snap_m,
                            .max_nodes = ours.max_nodes ? ours.max_nodes : DEFAULT_NODES,
                            .media = (agent->flies ? CB_MEDIUM_AIR : 0) |
                                     (agent->swims ? CB_MEDIUM_WATER : 0)};
    return CB_OK;
}

cb_status cb_air_query_create(const cb_world *world, const cb_air_query_def *def,
                              cb_air_query **query, cb_error *error)
{
    if (!world || !query) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_air_query_create needs a world and a place for the query");
    }
    *query = NULL;
    CB_TRY(cb_world_require_air(world, error));
    const cb_air *air = cb_world_air(world);
    cb_air_query read;
    CB_TRY(read_def(air, def, &read, error));
    cb_air_query *made = cb_allocate(air->allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    *made = read;
    made->search = cb_air_search_create(air, made->max_nodes);
    if (!made->search || !cb_roster_add(air->roster, &cb_air_query_tenant, made)) {
        cb_air_query_destroy(made);
        return CB_FAIL_MEMORY(error);
    }
    *query = made;
    return CB_OK;
}

void cb_air_query_destroy(cb_air_query *query)
{
    if (query) {
        cb_roster_remove(query->air->roster, query);
        cb_air_search_destroy(query->air, query->search);
        cb_release(query->air->allocator, query);
    }
}

cb_status cb_air_query_get_info(const cb_air_query *query, cb_air_info *info)
{
    if (!query) {
        return CB_ERR_ARGUMENT;
    }
    const cb_air_info ours = {.media = query->media,
                              .radius_m = query->radius_m,
                              .voxel_m = query->air->voxel_m,
                              .min = query->air->settings.bounds.min,
                              .max = query->air->settings.bounds.max};
    return cb_def_write(info, &ours, sizeof ours);
}

cb_sieve cb_air_sieve_of(const cb_air_query *query, uint32_t media)
{
    const cb_sieve_water water = media == CB_MEDIUM_AIR     ? CB_SIEVE_DRY
                                 : media == CB_MEDIUM_WATER ? CB_SIEVE_SUBMERGED
                                                            : CB_SIEVE_ANY;
    return (cb_sieve){(uint8_t)(CB_OCTREE_BLOCKED + query->agent->radius), (uint8_t)water};
}
