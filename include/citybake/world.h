// Opening a baked world, and choosing which of its zones are in memory.
//
// Loading and unloading only prepare a change, so queries may run meanwhile. Changes take effect
// together in cb_world_update, during which no query may run. Calls that take a non-const world
// must not overlap each other.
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

typedef struct cb_world_def {
    uint32_t struct_size;
    const char *path;              // The folder that `citybake build` wrote. Required.
    const cb_allocator *allocator; // Copied. Default: malloc and free.
    const cb_file_system *files;   // Copied. Default: the system's files.
} cb_world_def;

typedef struct cb_zone_info {
    uint32_t struct_size;  // Set by the caller; the rest is filled in.
    bool resident;         // Queries can see it.
    const char *name;      // Lives as long as the world.
    cb_vec3 min, max;      // Bounds of what it holds.
    uint64_t stored_bytes; // On disk.
} cb_zone_info;

// Reads the world's table of zones. No zone is loaded yet.
CB_API cb_status cb_world_open(const cb_world_def *def, cb_world **world, cb_error *error);

// Destroy the world's queries first. NULL is ignored.
CB_API void cb_world_close(cb_world *world);

// Zones are numbered from zero.
CB_API uint32_t cb_world_zone_count(const cb_world *world);
CB_API cb_status cb_world_zone_info(const cb_world *world, uint32_t zone, cb_zone_info *info);

// Reads, checks and decodes a zone, to become resident at the next update. Loading a loaded zone
// does nothing, and a failure leaves the world as it was.
CB_API cb_status cb_world_load_zone(cb_world *world, uint32_t zone, cb_error *error);

// Loads each zone that comes within `radius_m` of `centre`, seen from above. INFINITY loads all.
// If some fail, the rest are still loaded, and the first failure is returned.
CB_API cb_status cb_world_load_near(cb_world *world, cb_vec3 centre, double radius_m,
                                    cb_error *error);

// The zone leaves, and its memory is freed, at the next update.
CB_API cb_status cb_world_unload_zone(cb_world *world, uint32_t zone);

// Applies every prepared change. After a failure the world is still usable, and the changes that
// were not applied wait for the next update.
CB_API cb_status cb_world_update(cb_world *world, cb_error *error);

#ifdef __cplusplus
}
#endif

#endif
