// Finding zones by name, following what comes and goes, and reading the game's own files.
#ifndef CITYBAKE_ZONES_H
#define CITYBAKE_ZONES_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cb_change_kind {
    CB_CHANGE_ZONE_ARRIVED,
    CB_CHANGE_ZONE_LEFT,
    CB_CHANGE_ZONE_ALTERED,  // It stayed, and a state changed what it holds.
    CB_CHANGE_ASSET_ARRIVED, // The first zone that holds it arrived.
    CB_CHANGE_ASSET_LEFT     // The last left. Pointers into it are no longer valid.
} cb_change_kind;

typedef struct cb_world_change {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    cb_change_kind kind;
    uint32_t zone;      // For a zone.
    char asset_type[4]; // For an asset: "AMSH" is a mesh, "TEXR" some mips, "FILE" a file.
    uint64_t asset[2];
} cb_world_change;

// Takes a full name, such as "art/3,-7" or "mission/heist", or the name that the scene gave:
// "heist". Returns CB_NOT_FOUND if there is none.
CB_API cb_status cb_world_find_zone(const cb_world *world, const char *name, uint32_t *zone,
                                    cb_error *error);

// What the last update changed, numbered from zero: the assets, and then the zones. Returns false
// after the last.
CB_API bool cb_world_get_change(const cb_world *world, uint32_t index, cb_world_change *change);

// What the loaded zones took from the allocator when they were decoded. An asset that several hold
// counts once from the update on.
CB_API uint64_t cb_world_zone_bytes(const cb_world *world);

// Finds one of the game's own files in any resident zone. The bytes are aligned as malloc aligns,
// and last until the update in which the last zone that holds them leaves. It counts as a query.
//   CB_NOT_FOUND  No resident zone has a file of that name.
CB_API cb_status cb_world_find_file(const cb_world *world, const char *name, const void **data,
                                    size_t *size);

// The names of a zone's files that are resident, numbered from zero, or NULL after the last.
CB_API const char *cb_world_file_name(const cb_world *world, uint32_t zone, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
