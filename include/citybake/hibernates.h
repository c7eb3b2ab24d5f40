// Hibernates: props that stay visible across the city as a low-detail mesh and 20 bytes each. Near
// the viewer one wakes, and the game draws its full art instead. See docs/hibernates.md.
#ifndef CITYBAKE_HIBERNATES_H
#define CITYBAKE_HIBERNATES_H

#include "citybake/art.h"

#ifdef __cplusplus
extern "C" {
#endif

// The hibernates of a world's resident `background` zones, and which are awake for one viewer.
typedef struct cb_hibernates cb_hibernates;

// For a game that brings its own models: a hibernate wakes even if its art is not resident.
#define CB_HIBERNATES_OWN_ART 1U

typedef struct cb_hibernates_def {
    uint32_t struct_size;
    uint32_t max_awake; // Default 8,192.
    double wake_m;      // One wakes when its centre is this near. Default 100.
    double sleep_m;     // It sleeps when its centre is farther. Default: 1.2 times wake_m.
    uint64_t flags;     // Any of CB_HIBERNATES_OWN_ART.
} cb_hibernates_def;

typedef enum cb_hibernate_change {
    CB_HIBERNATE_WOKE,
    CB_HIBERNATE_SLEPT,     // It is far, its art left, or it no longer exists.
    CB_HIBERNATE_RENUMBERED // It stays awake, and its art has other numbers, as after a reload.
} cb_hibernate_change;

typedef struct cb_hibernate_event {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    cb_hibernate_change change;
    uint64_t id; // The same in every build that has this prop, with this look, in this place.
    cb_vec3 centre;
    // Its full art, as art.h numbers it. For one that slept, as it was numbered while awake. The
    // zone is CB_NO_ZONE if the art is not resident.
    uint32_t zone, batch, instance;
} cb_hibernate_event;

#define CB_HIBERNATE_MAX_PLANES 16

typedef struct cb_hibernate_view {
    uint32_t struct_size;
    uint32_t plane_count; // With none, it sees all round.
    // Four numbers for each. Inside is where a x + b y + c z + d >= 0, with (x, y, z) in metres
    // from the eye. They need not be normalised.
    const double *planes;
    cb_vec3 eye;
    double far_m; // Leaves out those whose centres are farther. Default: no limit.
} cb_hibernate_view;

// One instanced draw. art.h gives the mesh and materials of `zone` and `batch`.
typedef struct cb_hibernate_draw {
    uint64_t model; // Names the mesh, its materials and its winding, in any build.
    uint32_t zone, batch;
    uint32_t first_instance, instance_count;
} cb_hibernate_draw;

// The caller sets the buffers and their capacities.
typedef struct cb_hibernate_list {
    uint32_t struct_size;
    cb_hibernate_draw *draws;
    cb_art_instance *instances; // To metres from the eye. Written in order, and never read.
    uint32_t draw_capacity, instance_capacity;
    uint32_t draw_count, instance_count;
} cb_hibernate_list;

// `def` may be NULL. It knows of no hibernate until its first update. The world must outlive it.
CB_API cb_status cb_hibernates_create(const cb_world *world, const cb_hibernates_def *def,
                                      cb_hibernates **hibernates, cb_error *error);
CB_API void cb_hibernates_destroy(cb_hibernates *hibernates);

// Wakes and puts to sleep. Call it after each update or reload of the world; it counts as a query.
// It allocates only if a background zone changed.
//   CB_ERR_NO_ROOM  It succeeded, but max_awake kept some asleep, which are still drawn.
//   CB_ERR_MEMORY   Nothing changed, and there are no events.
CB_API cb_status cb_hibernates_update(cb_hibernates *hibernates, cb_vec3 viewer, cb_error *error);

// What the last update changed, numbered from zero, with those that woke last. Returns false after
// the last.
CB_API bool cb_hibernates_get_event(const cb_hibernates *hibernates, uint32_t index,
                                    cb_hibernate_event *event);

// Whether hibernates stand for the instances of this batch of art. If so, draw each only while it
// is awake.
CB_API bool cb_hibernates_cover(const cb_hibernates *hibernates, uint32_t zone, uint32_t batch);

// Lists the sleeping hibernates that may be in view, with one draw for each model. It allocates
// nothing, and any number of threads may call it between updates.
//   CB_ERR_NO_ROOM  A buffer is too small. The counts are the capacities that would be enough.
//   CB_NOT_LOADED   The world's zones changed since cb_hibernates_update.
CB_API cb_status cb_hibernates_cull(const cb_hibernates *hibernates, const cb_hibernate_view *view,
                                    cb_hibernate_list *list);

#ifdef __cplusplus
}
#endif

#endif
