// Fills in the asset and the line of the scene behind a sighting.
#ifndef CB_INSPECT_CHECK_BLAME_H
#define CB_INSPECT_CHECK_BLAME_H

#include "citybake/why.h"
#include "inspect/check/wording.h"

// Each replaces the wording's culprit, or leaves it alone if nothing is found.

// An object without triangles, as for cb_origins_find_named.
cb_status cb_blame_named(const cb_checker *checker, const char *type, const char *name, cb_vec3 at,
                         cb_wording *wording, cb_error *error);

// Whatever stands on the ground at a point.
cb_status cb_blame_obstacle(const cb_checker *checker, cb_vec3 at, size_t setting,
                            cb_wording *wording, cb_error *error);

// What a cause of a missing path points to.
cb_status cb_blame_cause(const cb_checker *checker, const cb_nav_cause *cause, size_t setting,
                         cb_wording *wording, cb_error *error);

#endif
