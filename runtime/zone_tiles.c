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

static cb_status propose(void *holding, cb_zone_file *file, const uint8_t *values, cb_error *error)
{
    cb_zone_tiles *tiles = holding;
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
    return must_read ? cb_zone_file_visit(file, CB_CHUNK_NAV_TILE, values, take_chunk, tiles, error)
                     : CB_OK;
}

static void settle(void *holding, bool accept)
{
    cb_zone_tiles *tiles = holding;
    for (uint32_t i = 0; i < agent_count(tiles); i++) {
        agent_tiles *agent = &tiles->agents[i];
        if (accept) {
            replace(tiles->ground, agent, &agent->next, agent->proposed);
        }
        replace(tiles->ground, agent, &agent->proposed, (variant){0});
    }
}

static bool will_swap(const cb_zone_tiles *tiles)
{
    bool differs = false;
    for (uint32_t i = 0; i < agent_count(tiles); i++) {
        differs |= tiles->agents[i].present.tile != tiles->agents[i].next.tile;
    }
    return differs;
}

static cb_status attach(void *holding, cb_error *error)
{
    cb_zone_tiles *tiles = holding;
    if (tiles->attached) {
        return CB_OK;
    }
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
    tiles->attached = status == CB_OK;
    for (uint32_t i = 0; status == CB_OK && i < agent_count(tiles); i++) {
        tiles->agents[i].present = tiles->agents[i].next;
    }
    return status;
}

// Keeps only the next tiles.
static void detach(cb_zone_tiles *tiles)
{
    if (!tiles->attached) {
        return;
    }
    tiles->attached = false;
    cb_ground_detach(tiles->ground, tiles->slot);
    for (uint32_t i = 0; i < agent_count(tiles); i++) {
        replace(tiles->ground, &tiles->agents[i], &tiles->agents[i].present, (variant){0});
    }
}

static void withdraw(void *holding)
{
    if (will_swap(holding)) {
        detach(holding);
    }
}

static void clear(void *holding)
{
    cb_zone_tiles *tiles = holding;
    detach(tiles);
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

static cb_status check(const void *holding, cb_zone_file *file, cb_error *error)
{
    cb_zone_tiles copy = *(const cb_zone_tiles *)holding;
    return cb_zone_file_visit(file, CB_CHUNK_NAV_TILE, NULL, check_chunk, &copy, error);
}

const cb_zone_product cb_zone_tiles_product = {propose, settle, withdraw, attach, clear, check};
