// Opening a baked world, and choosing its state and which of its zones are in memory.
//
// Loading, unloading and setting a state only prepare a change, so queries may run meanwhile.
// Changes take effect together in cb_world_update, during which no query may run. Calls that take a
// non-const world must not overlap each other.
#ifndef CITYBAKE_WORLD_H
#define CITYBAKE_WORLD_H

#include "citybake/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_world cb_world;

// The game's own file reads, for worlds kept in an archive. Paths are UTF-8, with '/'.
typedef struct cb_file_system {
    uint32_t struct_size;
    // Returns CB_OK, CB_ERR_NO_FILE or CB_ERR_IO.
    cb_status (*open)(void *user, const char *path, void **file, uint64_t *size);
    // Reads exactly `size` bytes, or returns CB_ERR_IO.
    cb_status (*read)(void *user, void *file, uint64_t offset, void *buffer, size_t size);
    void (*close)(void *user, void *file);
    void *user;
} cb_file_system;

// docs/zones.md says what each holds.
typedef enum cb_zone_kind {
    CB_ZONE_KIND_OTHER, // One that this library does not know.
    CB_ZONE_KIND_GAMEPLAY,
    CB_ZONE_KIND_ART,
    CB_ZONE_KIND_DETAIL,
    CB_ZONE_KIND_OVERLAY, // Resident only in the states that it belongs to.
    CB_ZONE_KIND_GLOBAL,
    CB_ZONE_KIND_MISSION, // While this or an interior is loaded, its objects exist for every query.
    CB_ZONE_KIND_INTERIOR,
    CB_ZONE_KIND_ASSET,      // Loaded with the zones that need it, or on demand.
    CB_ZONE_KIND_MAP,        // For tools.
    CB_ZONE_KIND_BACKGROUND, // What is seen from afar. It is loaded everywhere.
    CB_ZONE_KIND_ATLAS,      // The largest mips for a tile's impostors.
    CB_ZONE_KIND_SPAWN // A crime's or a vignette's props, in its own frame. Loaded on request.
} cb_zone_kind;

#define CB_NO_ZONE UINT32_MAX // In place of a zone's number.

// Allows cb_world_reload, and has a streamer call it. Each loaded zone then keeps a copy of its
// file, which counts in its memory_bytes.
#define CB_WORLD_RELOADABLE 1U

typedef struct cb_world_def {
    uint32_t struct_size;
    const char *path;              // The folder that `citybake build` wrote. Required.
    const cb_allocator *allocator; // Copied. Default: malloc and free.
    const cb_file_system *files;   // Copied. Default: the system's files.
    // A bit, 1 << kind, for each kind that cb_world_load_near and the streamer may load. A mission
    // or interior that is left out still changes the navigation. Default: all.
    uint64_t zone_kinds;
    uint64_t flags; // Any of CB_WORLD_RELOADABLE.
} cb_world_def;

typedef struct cb_zone_info {
    uint32_t struct_size;  // Set by the caller; the rest is filled in.
    bool resident;         // Queries can see it.
    const char *name;      // Lives as long as the world.
    cb_vec3 min, max;      // Bounds of what it holds.
    uint64_t stored_bytes; // On disk.
    uint64_t memory_bytes; // Enough to decode it, beside its file's bytes.
    cb_vec3 point;         // With the radius, the circle that it covers, seen from above.
    double radius_m;       // Zero if it has no place.
    cb_zone_kind kind;
    uint32_t need_count; // The asset zones that are loaded with it.
} cb_zone_info;

// The texts live as long as the world.
typedef struct cb_state_info {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    uint32_t value_count;
    const char *name;
    const char *value; // The one that queries see.
} cb_state_info;

// Reads the world's table of zones. No zone is loaded yet.
CB_API cb_status cb_world_open(const cb_world_def *def, cb_world **world, cb_error *error);

// Destroy the world's queries first. NULL is ignored.
CB_API void cb_world_close(cb_world *world);

// Zones are numbered from zero.
CB_API uint32_t cb_world_zone_count(const cb_world *world);
CB_API cb_status cb_world_get_zone_info(const cb_world *world, uint32_t zone, cb_zone_info *info);

// Reads, checks and decodes a zone and those that it needs, to become resident at the next update.
// Loading a loaded zone does nothing, and a failure leaves the world as it was.
CB_API cb_status cb_world_load_zone(cb_world *world, uint32_t zone, cb_error *error);

// Loads each zone that comes within `radius_m` of `centre`, seen from above, and the global and
// background ones. INFINITY loads every tile. It leaves out missions, interiors, maps and on-demand
// assets. If some fail, the rest are still loaded, and the first failure is returned.
CB_API cb_status cb_world_load_near(cb_world *world, cb_vec3 centre, double radius_m,
                                    cb_error *error);

// The zone leaves, and its memory is freed, at the next update, unless a loaded zone needs it. For
// a mission or interior it reads the tiles that differ, as cb_world_set_state does, and can fail.
CB_API cb_status cb_world_unload_zone(cb_world *world, uint32_t zone, cb_error *error);

// Gives a state its value from the next update on. Of the loaded zones, it reads and decodes only
// the tiles that differ. A failure leaves the world as it was.
//   CB_NOT_FOUND  There is no such state or value. The message lists those that there are.
CB_API cb_status cb_world_set_state(cb_world *world, const char *name, const char *value,
                                    cb_error *error);

// States and their values are numbered from zero, and each state begins with its value 0.
CB_API uint32_t cb_world_state_count(const cb_world *world);
CB_API cb_status cb_world_get_state_info(const cb_world *world, uint32_t state,
                                         cb_state_info *info);

// The name of one of a state's values, or NULL if there is none with that number.
CB_API const char *cb_world_state_value(const cb_world *world, uint32_t state, uint32_t value);

// Applies every prepared change. After a failure the world is still usable, and the changes that
// were not applied wait for the next update. States change even then: a zone whose new tiles
// could not be put in place is not resident meanwhile.
CB_API cb_status cb_world_update(cb_world *world, cb_error *error);

#ifdef __cplusplus
}
#endif

#endif
