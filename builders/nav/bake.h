// One unit of the navmesh: its faces in, its tile and its summary out.
#ifndef CB_BUILDERS_NAV_BAKE_H
#define CB_BUILDERS_NAV_BAKE_H

#include "builders/pipeline/builder.h"

cb_status cb_nav_bake(const cb_unit *unit, cb_output *output, cb_error *error);

#endif
