// The points of a mark that queries measure.
#ifndef CB_RUNTIME_LIFE_MARKUP_SHAPE_H
#define CB_RUNTIME_LIFE_MARKUP_SHAPE_H

#include "citybake/markup.h"

cb_vec3 cb_mark_nearest_point(const cb_mark *mark, cb_vec3 to);

// Of the points within `radius_m` of `from`, the one at the least angle from the unit axis. Returns
// that angle's cosine. The mark's own `point` must be its nearest, and within the radius.
double cb_mark_aim(const cb_mark *mark, cb_vec3 from, cb_vec3 axis, double radius_m,
                   cb_vec3 *point);

#endif
