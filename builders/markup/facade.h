// Upright faces that lie in one plane, give or take windows and trim.
#ifndef CB_BUILDERS_MARKUP_FACADE_H
#define CB_BUILDERS_MARKUP_FACADE_H

#include "builders/markup/finding.h"

#define CB_RELIEF_M 0.3 // How far a facade's faces may be from its plane.

typedef struct cb_facade {
    cb_vec3 origin, right, up, normal;
    CB_ARRAY(const cb_markup_face *) faces;
} cb_facade;

// As x to the right, y up, and z out of the plane.
static inline cb_vec3 cb_facade_measure(const cb_facade *facade, cb_vec3 point)
{
    const cb_vec3 offset = cb_sub(point, facade->origin);
    return (cb_vec3){cb_dot(offset, facade->right), cb_dot(offset, facade->up),
                     cb_dot(offset, facade->normal)};
}

// Adds the large rectangles that its faces cover, and that have open air in front.
void cb_facade_mark(const cb_facade *facade, cb_markup_finding *finding);

#endif
