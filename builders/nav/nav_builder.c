#include "builders/nav/nav_builder.h"

#include "builders/nav/bake.h"
#include "builders/nav/gather.h"
#include "builders/nav/link_step.h"
#include "builders/nav/markers.h"

const cb_builder cb_nav_builder = {
    .name = "nav",
    .version = 5,
    .affects = CB_AFFECTS_NAV,
    .needs = "platforms",
    .layer_count = cb_nav_layer_count,
    .reach_m = cb_nav_reach_m,
    .surface = cb_nav_surface,
    .gather = cb_nav_gather,
    .markers = cb_nav_markers,
    .bake = cb_nav_bake,
    .link = cb_nav_link,
};
