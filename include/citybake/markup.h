// Traversal markup: ledges, perches, swing points and wall-run faces, in the world's present state.
// It comes and goes with the tiles' gameplay zones.
//
// Any number of threads may ask together, between the world's updates, and nothing here allocates.
// Each call can return:
//   CB_NOT_LOADED    A zone that is not resident could change the answer. The rest gave this one.
//   CB_NOT_FOUND     The world was built without markup.
//   CB_ERR_ARGUMENT  A number is NaN or out of its range.
#ifndef CITYBAKE_MARKUP_H
#define CITYBAKE_MARKUP_H

#include "citybake/tick.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cb_mark_kind {
    CB_MARK_LEDGE, // An edge to hang from, with a drop below and room above.
    CB_MARK_PERCH, // A point to crouch on: the top of a pole or a tower, or a roof's corner.
    CB_MARK_SWING, // A high anchor, with open air below and beside it.
    CB_MARK_WALL   // A large, near-vertical rectangle to run on.
} cb_mark_kind;

// A mark covers a + s * (b - a) + t * rise, for s and t from 0 to 1. Ledges and walls are cut at
// the borders of tiles.
typedef struct cb_mark {
    uint64_t id; // Made from its kind and shape, so it outlasts states, zones and reloads.
    cb_mark_kind kind;
    cb_vec3 a, b;      // Left and right, seen from the open side. Equal for a point.
    cb_vec3 rise;      // Up a wall, and zero for the other kinds.
    cb_vec3 normal;    // Of unit length, towards the open air. Level, but for a wall that leans.
    double drop_m;     // To what lies below on that side: the least along a ledge. Zero for a wall.
    cb_vec3 point;     // The point of it that answers the query.
    double distance_m; // From the query's centre to `point`.
} cb_mark;

typedef struct cb_mark_filter {
    uint32_t struct_size;
    uint32_t kinds; // 1 << CB_MARK_PERCH, and so on. Default: all.
    cb_vec3 centre;
    double radius_m; // In three dimensions, and inclusive. INFINITY takes the whole city.
    double min_drop_m;

    // The game's own test, such as for sight or for a perch that is taken. It is asked last, and
    // only about marks that could be in the answer. Default: all pass.
    bool (*accept)(void *user, const cb_mark *mark);
    void *user;
} cb_mark_filter;

// Its tip is the filter's centre, and its length the filter's radius, which must be finite.
typedef struct cb_mark_cone {
    uint32_t struct_size;
    cb_vec3 direction;         // Of any length but zero.
    double half_angle_degrees; // Up to 180. Default 30.
    double ideal_distance_m;   // Default: the nearer the better.
} cb_mark_cone;

// Lists the marks that reach into the sphere, each with its nearest point, in an order that depends
// only on the world.
//   CB_ERR_NO_ROOM  The first `capacity` were written, and *count says how many there are.
CB_API cb_status cb_markup_find(const cb_world *world, const cb_mark_filter *filter, cb_mark *marks,
                                size_t capacity, size_t *count);

// For these two, *found says whether `mark` was written.
CB_API cb_status cb_markup_find_nearest(const cb_world *world, const cb_mark_filter *filter,
                                        cb_mark *mark, bool *found);

// A mark's point is the one within the radius that is at the least angle from the axis. The best
// has the least sum of two shares: that angle's chord over the half angle's, and the point's miss
// of the ideal distance over the radius. A wall counts only from its front.
CB_API cb_status cb_markup_find_best(const cb_world *world, const cb_mark_filter *filter,
                                     const cb_mark_cone *cone, cb_mark *mark, bool *found);

// A stable lower-case word, such as "perch", or NULL if there is no such kind.
CB_API const char *cb_mark_kind_name(cb_mark_kind kind);

typedef struct cb_pin_def {
    uint32_t struct_size;
    cb_vec3 from;             // The middle of the falling body.
    double radius_m;          // How far to look, up to 10,000. Default 15.
    double width_m, height_m; // Of the body, spread on the wall, up to 100. Default 1.2 and 2.
    double lean_degrees;      // The most that the wall may lean either way, up to 60. Default 15.
    cb_cast_function *cast;   // Default: the world's baked collision.
    void *user;
} cb_pin_def;

typedef struct cb_pin {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    bool found;
    cb_vec3 point, normal; // Where the body's middle goes, and the way that the wall faces.
    double distance_m;
} cb_pin;

// Finds the nearest wall in sight that has room for a body. It casts rays and needs no markup, so
// CB_NOT_FOUND means that the world has no collision. With the game's physics, `world` may be NULL.
CB_API cb_status cb_pin_find(const cb_world *world, const cb_pin_def *def, cb_pin *pin);

#ifdef __cplusplus
}
#endif

#endif
