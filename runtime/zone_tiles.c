#include "runtime/zone_tiles.h"

#include "base/memory.h"
#include "base/status.h"

typedef struct variant {
    cb_ground_tile *tile; // NULL where the agent has no ground.
    uint32_t when;
} variant;

// A tile may stand in several of the three, and is discarded when it leaves the last.
typedef struct cb_agent_tiles {
    variant present, next, proposed;
    bool was_read; // The zone's file has shown a tile for this proposal.
} agent_tiles;

static uint32_t agent_count(const cb_zone_tiles *tiles)
{
    return tiles->agents ? cb_ground_settings(tiles->ground)->agent_count : 0;
}

static void replace(const cb_ground *ground, const agent_tiles *agent, variant *place, variant with)
{
    cb_ground_tile *old = place->tile;
    *place = with;
    if (old != agent->present.tile && old != agent->next.tile && old != agent->proposed.tile) {
        cb_ground_discard(ground, old);
    }
}

static cb_status take_chunk(void *user, const cb_chunk *chunk, cb_error *error)
{
    const cb_zone_tiles *tiles = user;
    if (chunk->layer >= agent_count(tiles)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "the navmesh is for an agent that the world lacks");
    }
    agent_tiles *agent = &tiles->agents[chunk->layer];
    if (agent->was_read) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it has two navmeshes for one agent");
    }
    agent->was_read = true;
    if (agent->proposed.tile) {
        return CB_OK;
    }
    agent->proposed.when = chunk->when;
    return cb_ground_prepare(tiles->ground, tiles->slot, chunk, &agent->proposed.tile, error);
}

static bool fits(const cb_zone_tiles *tiles, variant held, const uint8_t *values)
{
    return held.tile && cb_when_holds(&tiles->store->table.states, held.when, values);
}

cb_status cb_zone_tiles_propose(cb_zone_tiles *tiles, const uint8_t *values, cb_error *error)
{
    bool must_read = !tiles->agents;
    if (must_read) {
        tiles->agents =
            cb_allocate(&tiles->store->allocator, cb_ground_settings(tiles->ground)->agent_count,
                        sizeof *tiles->agents);
        if (!tiles->agents) {
            return CB_FAIL_MEMORY(error);
        }
    }
    for (uint32_t i = 0; i < agent_count(tiles); i++) {
        agent_tiles *agent = &tiles->agents[i];
        agent->was_read = false;
        if (fits(tiles, agent->present, values)) {
            agent->proposed = agent->present;
        } else if (fits(tiles, agent->next, values)) {
            agent->proposed = agent->next;
        } else {
            must_read = true;
        }
    }
    return must_read ? cb_store_visit_variants(tiles->store, tiles->zone, CB_CHUNK_NAV_TILE, values,
                                               take_chunk, tiles, error)
                     : CB_OK;
}

void cb_zone_tiles_settle(cb_zone_tiles *tiles, bool accept)
{
    for (uint32_t i = 0; i < agent_count(tiles); i++) {
        agent_tiles *agent = &tiles->agents[i];
        if (accept) {
            replace(tiles->ground, agent, &agent->next, agent->proposed);
        }
        replace(tiles->ground, agent, &agent->proposed, (variant){0});
    }
}

bool cb_zone_tiles_will_swap(const cb_zone_tiles *tiles)
{
    bool differs = false;
    for (uint32_t i = 0; i < agent_count(tiles); i++) {
        differs |= tiles->agents[i].present.tile != tiles->agents[i].next.tile;
    }
    return differs;
}

cb_status cb_zone_tiles_attach(cb_zone_tiles *tiles, cb_error *error)
{
    cb_ground_tile **list = cb_allocate(&tiles->store->allocator, agent_count(tiles), sizeof *list);
    if (!list) {
        return CB_FAIL_MEMORY(error);
    }
    size_t count = 0;
    for (uint32_t i = 0; i < agent_count(tiles); i++) {
        if (tiles->agents[i].next.tile) {
            list[count++] = tiles->agents[i].next.tile;
        }
    }
    const cb_status status = cb_ground_attach(tiles->ground, tiles->slot, list, count, error);
    cb_release(&tiles->store->allocator, list);
    for (uint32_t i = 0; status == CB_OK && i < agent_count(tiles); i++) {
        tiles->agents[i].present = tiles->agents[i].next;
    }
    return status;
}

void cb_zone_tiles_detach(cb_zone_tiles *tiles)
{
    cb_ground_detach(tiles->ground, tiles->slot);
    for (uint32_t i = 0; i < agent_count(tiles); i++) {
        replace(tiles->ground, &tiles->agents[i], &tiles->agents[i].present, (variant){0});
    }
}

void cb_zone_tiles_clear(cb_zone_tiles *tiles)
{
    for (uint32_t i = 0; i < agent_count(tiles); i++) {
        cb_ground_discard(tiles->ground, tiles->agents[i].next.tile);
    }
    cb_release(&tiles->store->allocator, tiles->agents);
    tiles->agents = NULL;
}

static cb_status check_chunk(void *user, const cb_chunk *chunk, cb_error *error)
{
    const cb_zone_tiles *tiles = user;
    cb_ground_tile *tile;
    CB_TRY(cb_ground_prepare(tiles->ground, tiles->slot, chunk, &tile, error));
    cb_ground_discard(tiles->ground, tile);
    return CB_OK;
}

cb_status cb_zone_tiles_check(const cb_zone_tiles *tiles, cb_error *error)
{
    cb_zone_tiles copy = *tiles;
    return cb_store_visit_variants(tiles->store, tiles->zone, CB_CHUNK_NAV_TILE, NULL, check_chunk,
                                   &copy, error);
}
