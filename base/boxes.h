// Boxes as regions to search.
#ifndef CB_BASE_BOXES_H
#define CB_BASE_BOXES_H

#include "base/maths.h"

// Touching counts.
static inline bool cb_boxes_meet(cb_box a, cb_box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline cb_box cb_box_grow(cb_box box, double margin)
{
    const cb_vec3 more = {margin, margin, margin};
    return (cb_box){cb_sub(box.min, more), cb_add(box.max, more)};
}

static inline cb_vec3 cb_box_middle(cb_box box)
{
    return cb_lerp(box.min, box.max, 0.5);
}

#endif
