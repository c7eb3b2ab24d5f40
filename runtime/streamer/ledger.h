// What the streamer knows of each zone and tile. Its lists hold only the zones in play, so that no
// frame looks at the whole world.
#ifndef CB_RUNTIME_STREAMER_LEDGER_H
#define CB_RUNTIME_STREAMER_LEDGER_H

#include "runtime/streamer/source.h"

enum { CB_LANE_COUNT = 2 };

typedef enum cb_load_phase {
    CB_LOAD_NONE,
    CB_LOAD_READING, // Its memory counts from here on.
    CB_LOAD_DECODING,
    CB_LOAD_READY,
    CB_LOAD_CANCELLED // A job has yet to free it.
} cb_load_phase;

// Memory and the disk go to zones in this order.
typedef enum cb_urgency {
    CB_URGENCY_GLOBAL,
    CB_URGENCY_HERE, // A viewer's tile and its eight neighbours, or the interior.
    CB_URGENCY_SCRIPT,
    CB_URGENCY_STATE, // It holds up a change of state.
    CB_URGENCY_AHEAD,
    CB_URGENCY_DETAIL,
    CB_URGENCY_MIPS
} cb_urgency;

typedef struct cb_zone_record {
    cb_stream_zone facts;
    uint32_t tile, next_in_tile; // Or CB_STREAM_NONE.
    uint32_t users;              // Resident zones that need it.
    uint64_t resident_bytes;
    bool resident, requested;
    bool listed;    // Among the zones in play.
    bool occupying; // It counts among its tile's occupants.

    uint64_t seen, chosen; // The last plans that considered it, and that admitted it.
    uint64_t deferred;     // The last in which it awaited the room that other loads may not need.
    cb_urgency urgency;
    double order; // Within its urgency, the lowest first.
    bool queued;  // If it is chosen: a load of it is wanted.
    bool told_no_room;

    cb_load_phase phase;
    bool busy; // A job has its load.
    bool told_slow;
    void *load;
    uint64_t offset, load_bytes;
    uint32_t attempts;
    double wait_until_s;
    cb_status failure; // Once it has been reported, and until a load succeeds.
} cb_zone_record;

typedef struct cb_tile_record {
    int32_t x, z;
    uint32_t first_zone; // CB_STREAM_NONE in an empty slot.
    uint32_t occupants;  // Zones that are resident, or have a load.
    uint32_t residents;
    uint64_t chosen;
} cb_tile_record;

typedef struct cb_zone_list {
    uint32_t *items; // With room for every zone.
    uint32_t count;
} cb_zone_list;

typedef struct cb_ledger {
    cb_stream_layout layout;
    cb_zone_record *zones;
    cb_tile_record *tiles; // A hash table.
    uint32_t tile_mask;
    double max_radius_m;
    uint32_t occupied_tiles, resident_tiles, resident_zones;
    uint64_t zone_bytes; // Of resident zones and loads.
    uint64_t plan;       // The number of the latest.

    cb_zone_list in_play;    // Resident, loading, requested or global.
    cb_zone_list candidates; // Of the latest plan.
    cb_zone_list queue;      // The loads that it wants, in order.
    cb_zone_list cancelled;

    // By state. Every load is decoded for the target, which becomes the present once all is ready.
    uint8_t *present, *target, *scratch;
    uint8_t *lane_values[CB_LANE_COUNT];
} cb_ledger;

// Fills a zeroed ledger, which the caller frees even after a failure.
cb_status cb_ledger_create(const cb_stream_calls *calls, void *source,
                           const cb_allocator *allocator, cb_ledger *ledger, cb_error *error);
void cb_ledger_free(const cb_allocator *allocator, cb_ledger *ledger);

// The tile that a coordinate lies in.
int64_t cb_ledger_tile_of(const cb_ledger *ledger, double coordinate_m);

// CB_STREAM_NONE if no zone streams there.
uint32_t cb_ledger_first_zone(const cb_ledger *ledger, int64_t x, int64_t z);

// Call it after changing a zone's phase or request.
void cb_ledger_note(cb_ledger *ledger, uint32_t zone);

// With zero bytes, the zone is not resident.
void cb_ledger_set_resident(cb_ledger *ledger, uint32_t zone, uint64_t bytes);
void cb_ledger_set_load_bytes(cb_ledger *ledger, uint32_t zone, uint64_t bytes);

// The reported failure of the zone or of one that it needs, or CB_OK.
cb_status cb_ledger_failure(const cb_ledger *ledger, uint32_t zone);

// Whether the zone exists with these values of the states.
bool cb_ledger_holds(const cb_ledger *ledger, uint32_t zone, const uint8_t *values);

// Whether its contents differ between two sets of them.
bool cb_ledger_differs(const cb_ledger *ledger, uint32_t zone, const uint8_t *a, const uint8_t *b);

static inline bool cb_ledger_is_chosen(const cb_ledger *ledger, uint32_t zone)
{
    return ledger->zones[zone].chosen == ledger->plan;
}

static inline bool cb_zone_is_loading(const cb_zone_record *zone)
{
    return zone->phase != CB_LOAD_NONE && zone->phase != CB_LOAD_CANCELLED;
}

#endif
