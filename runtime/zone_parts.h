// A zone in memory is a list of parts, one for each chunk that exists in some values of the states.
#ifndef CB_RUNTIME_ZONE_PARTS_H
#define CB_RUNTIME_ZONE_PARTS_H

#include "runtime/id_table.h"
#include "streaming/store.h"

typedef struct cb_zones cb_zones;

typedef struct cb_zone_part {
    cb_chunk chunk;  // It has content only if its product keeps that.
    void *object;    // What its product decoded.
    cb_digest id;    // If it is an asset.
    cb_digest alias; // A second id that an asset's product may give it, or zero.
    bool is_asset;
    bool shown; // For its product to use.
    bool stays; // While it is withdrawn: the next list has it too.

    const struct cb_zone_product *product; // NULL if it stands for a part that is held already.
    uint64_t checksum;                     // Of its stored bytes.
    uint64_t bytes;                        // All that was allocated for it.
    uint32_t holders;                      // Lists.
    uint32_t users;                        // For an asset: the lists among them that are present.
    cb_id_node nodes[2];
    struct cb_zone_part *next_discarded;
} cb_zone_part;

typedef struct cb_zone_parts {
    uint32_t zone;
    uint32_t count, asset_count;
    uint64_t own_bytes;
    uint64_t bytes;             // With its parts', when it was prepared.
    uint8_t *values;            // Of the states, as it was prepared.
    cb_bytes file;              // A copy, if the world can be reloaded and the file was read.
    struct cb_zone_parts *next; // For whoever holds it before it is handed over.
    cb_zone_part *items[];      // Its assets by id, and then the rest in the file's order.
} cb_zone_parts;

typedef struct cb_zone_order {
    uint32_t zone;
    cb_bytes file;         // All of it, as read. An overlay that is off needs none.
    const uint8_t *values; // By state.
    // NULL, or a copy of cb_zones_held_values: only what differs from those is decoded.
    const uint8_t *held_values;
    uint64_t
        limit_bytes; // The most that it may have allocated at any moment, or zero for no limit.
} cb_zone_order;

// Checks and decodes. It changes nothing that is shared and keeps no pointer into the order, so any
// thread may call it at any time while the world is open.
//   CB_ERR_NO_ROOM  It would have passed the limit. The table's memory_bytes is meant to be enough.
cb_status cb_zone_prepare(const cb_zones *zones, const cb_zone_order *order, cb_zone_parts **parts,
                          cb_error *error);

// Frees what was never handed over, on any thread. NULL is ignored.
void cb_zone_parts_free(const cb_zones *zones, cb_zone_parts *parts);
void cb_zone_part_free(const cb_zones *zones, cb_zone_part *part);

// Whether the zone holds the same chunks in these values as in those that it was prepared for.
bool cb_zone_parts_fit(const cb_table *table, const cb_zone_parts *parts, const uint8_t *values);

// Reads a zone and decodes every variant, keeping nothing.
cb_status cb_zone_check(const cb_zones *zones, uint32_t zone, cb_error *error);

#endif
