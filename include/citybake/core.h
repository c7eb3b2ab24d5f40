// What every other header shares: statuses, errors, points, media and the allocator.
//
// A struct that begins with `struct_size` can grow. Zero it, set struct_size to its sizeof, and
// fill in what you need: zero selects each field's default. Other structs never change. An enum's
// values are never renumbered, and later versions may add to them.
#ifndef CITYBAKE_CORE_H
#define CITYBAKE_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// On Windows the DLL is linked with a list of these functions. Marking them here would make a game
// that links the static library export them too.
#if defined(__GNUC__) && !defined(_WIN32)
#define CB_API __attribute__((visibility("default")))
#else
#define CB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Values above zero are answers, and values below zero are failures.
typedef enum cb_status {
    CB_OK = 0,
    CB_UNREACHABLE = 1,   // No way leads there in the world's present state.
    CB_OFF_MESH = 2,      // A point is too far from any usable navmesh.
    CB_NOT_LOADED = 3,    // The answer depends on a zone that is not resident.
    CB_OUT_OF_BUDGET = 4, // The search ran out of nodes before it knew the answer.
    CB_NOT_FOUND = 5,     // Nothing has that name.
    CB_PENDING = 6,       // A search that is spread over frames has more to do.

    CB_ERR_ARGUMENT = -1, // The call itself is wrong.
    CB_ERR_MEMORY = -2,   // An allocation failed.
    CB_ERR_IO = -3,       // The system failed a read or a write.
    CB_ERR_NO_FILE = -4,  // A file does not exist.
    CB_ERR_CORRUPT = -5,  // Baked data is damaged.
    CB_ERR_VERSION = -6,  // Baked data is newer than this library.
    CB_ERR_NO_ROOM = -7,  // The caller's buffer is too small.
    CB_ERR_INPUT = -8     // Source data is wrong, or past a limit.
} cb_status;

// The status is for code, and this is for people. Wherever it is asked for, NULL will do.
typedef struct cb_error {
    char message[1024];
} cb_error;

// A point in the scene's own coordinates. Doubles keep millimetres however far it lies from zero.
typedef struct cb_vec3 {
    double x, y, z;
} cb_vec3;

// What an agent moves through. Where a call takes `media`, they are these bits.
#define CB_MEDIUM_AIR 1U
#define CB_MEDIUM_WATER 2U
#define CB_MEDIUM_GROUND 4U

typedef struct cb_allocator {
    uint32_t struct_size;
    // Returns `size` bytes aligned as malloc would, or NULL. `size` is never zero.
    void *(*allocate)(void *user, size_t size);
    // `memory` is never NULL.
    void (*release)(void *user, void *memory);
    void *user;
} cb_allocator;

// The library's version, as "MAJOR.MINOR.PATCH".
CB_API const char *cb_version(void);

// A stable lower-case word for a status, such as "off_mesh".
CB_API const char *cb_status_name(cb_status status);

#ifdef __cplusplus
}
#endif

#endif
