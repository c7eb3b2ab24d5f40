// Ground that moves, such as the back of a truck or the deck of a ferry.
//
// The scene defines each model of platform in its own frame, and a game makes as many platforms
// from it as it likes. Every query in nav.h takes and gives world points on them, and chooses
// between a platform and the city by distance in 3D. On a platform, "above", "level" and "height"
// follow its own +Y. Changes take effect at the next cb_world_update. Each call returns
// CB_NOT_FOUND for an unknown name, or an id that has ended.
#ifndef CITYBAKE_PLATFORMS_H
#define CITYBAKE_PLATFORMS_H

#include "citybake/nav.h"
#include "citybake/pose.h"

#ifdef __cplusplus
extern "C" {
#endif

// Zero is never a platform, and a world never gives the same id twice.
typedef uint64_t cb_platform_id;

// The kind of link by which a path crosses a dock. The link has the dock's name.
#define CB_DOCK_KIND "dock"

// Decodes the model's navmesh for every agent. It reads no file. Its docks begin closed.
CB_API cb_status cb_platform_add(cb_world *world, const char *model, const cb_pose *pose,
                                 cb_platform_id *platform, cb_error *error);

// The id ends, and the memory is freed, at the next update.
CB_API cb_status cb_platform_remove(cb_world *world, cb_platform_id platform);

// Meant for every frame: neither it nor the update that applies it allocates.
CB_API cb_status cb_platform_set_pose(cb_world *world, cb_platform_id platform,
                                      const cb_pose *pose);

// While a dock is open, a two-way link joins it to the nearest ground within its reach, be that the
// city's or another platform's. A `dock` of NULL names all that the platform has.
CB_API cb_status cb_platform_set_dock(cb_world *world, cb_platform_id platform, const char *dock,
                                      bool open);

// Convert a point by the pose that queries see. To carry an agent along, keep its local point.
CB_API cb_status cb_platform_to_world(const cb_world *world, cb_platform_id platform, cb_vec3 local,
                                      cb_vec3 *point);
CB_API cb_status cb_platform_to_local(const cb_world *world, cb_platform_id platform, cb_vec3 point,
                                      cb_vec3 *local);

// Says what a path from `at` would start on: a platform, or zero for the city. Also returns
// CB_OFF_MESH or CB_NOT_LOADED.
CB_API cb_status cb_nav_find_platform(cb_nav_query *query, cb_vec3 at, cb_platform_id *platform);

// Says where a dock leads for the query's agent.
//   CB_UNREACHABLE  It is closed, or no ground lies within its reach.
//   CB_NOT_LOADED   The ground within its reach is in a zone that is not resident.
CB_API cb_status cb_nav_find_dock(const cb_nav_query *query, cb_platform_id platform,
                                  const char *dock, cb_vec3 *ashore);

#ifdef __cplusplus
}
#endif

#endif
