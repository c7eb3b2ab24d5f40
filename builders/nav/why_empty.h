// A guess at why a scene has no navmesh.
#ifndef CB_BUILDERS_NAV_WHY_EMPTY_H
#define CB_BUILDERS_NAV_WHY_EMPTY_H

#include "builders/scene/scene.h"
#include "runtime/ground/nav_format.h"

// The likeliest cause, and its remedy.
const char *cb_nav_why_empty(const cb_scene *scene, const cb_nav_agent *agent);

#endif
