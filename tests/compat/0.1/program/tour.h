// A game that uses every subject of the public API in the world beside it. What it expects follows
// from scene/scene.json. The sweeps of failures and the fuzzers take the same tour.
#ifndef CB_TESTS_COMPAT_TOUR_H
#define CB_TESTS_COMPAT_TOUR_H

#include "citybake/citybake.h"

#include <math.h>
#include <string.h>

enum { TOUR_MAX_OBJECTS = 8 };

// It starts zeroed, but for `def`.
typedef struct tour {
    cb_world_def def;
    cb_error error;
    const char *surprise; // The first expectation that did not hold, or NULL.

    cb_world *world;
    char first[256]; // A save of it as it opened.
    size_t first_size;
    cb_platform_id raft;
    cb_air_rebuild_id rubble;
    struct tour_object {
        void *object;
        void (*destroy)(void *object);
    } objects[TOUR_MAX_OBJECTS];
    int object_count;
} tour;

// It ends at its first failure.
typedef struct tour_leg {
    const char *name;
    cb_status (*walk)(tour *t);
} tour_leg;

extern const tour_leg tour_ground[], tour_air[], tour_scenery[], tour_life[], tour_creatures[];

// Numbers the legs of all those lists from zero, and gives NULL after the last.
const tour_leg *tour_leg_at(size_t index);

// Opens the world if need be, and brings it to its first state with every tile resident.
cb_status tour_prepare(tour *t);

// Destroys what the leg made, whether or not it came to its end.
cb_status tour_walk(tour *t, const tour_leg *leg);
void tour_close(tour *t);

// For the legs.

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const cb_status tried = (call);                                                            \
        if (tried != CB_OK) {                                                                      \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

#define EXPECT(holds) tour_expect(t, (holds), #holds)
#define NEAR(a, b, tolerance) (fabs((double)(a) - (b)) <= (tolerance))
#define AT(x, y, z) ((cb_vec3){x, y, z})

// Declares a struct that begins with its size.
#define SIZED(type, name, ...) type name = {.struct_size = sizeof(type), __VA_ARGS__}

// KEEPS(cb_crowd) defines keep_cb_crowd(t, crowd), which has it destroyed after the leg.
#define KEEPS(type)                                                                                \
    static void destroy_##type(void *object)                                                       \
    {                                                                                              \
        type##_destroy(object);                                                                    \
    }                                                                                              \
    static void keep_##type(tour *t, void *object)                                                 \
    {                                                                                              \
        t->objects[t->object_count++] = (struct tour_object){object, destroy_##type};              \
    }

void tour_expect(tour *t, bool holds, const char *text);

// Exactly that many bytes until the leg ends or the next call, or NULL if no tiny world needs them.
void *tour_buffer(int which, uint64_t size);

cb_status tour_ground_query(tour *t, cb_nav_query **query);
cb_status tour_set_state(tour *t, const char *name, const char *value);

// A tenth of a second without a camera.
cb_tick tour_tick(cb_vec3 player);

#endif
