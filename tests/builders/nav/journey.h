// Paths through a baked world, by the public API alone.
#ifndef CB_TESTS_BUILDERS_NAV_JOURNEY_H
#define CB_TESTS_BUILDERS_NAV_JOURNEY_H

#include "tests/support/probe.h"

enum { JOURNEY_POINTS = 256 };

typedef struct journey {
    cb_status status;
    cb_nav_path path;
    cb_vec3 points[JOURNEY_POINTS];
    cb_nav_path_link links[JOURNEY_POINTS];
} journey;

// Both last until the next journey. `agent` may be NULL.
const journey *journey_with(cb_nav_query *query, cb_vec3 from, cb_vec3 to);
const journey *journey_in(const cb_world *world, const char *agent, cb_vec3 from, cb_vec3 to);

cb_nav_query *journey_query(const cb_world *world, const char *agent);

// Writes "scene.json" and builds its navmesh into "world", with the cache "cache".
const build_result *journey_build(const char *format, ...) CB_PRINTF(1, 2);

#endif
