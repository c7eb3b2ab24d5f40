// How far apart two surfaces lie.
#ifndef CB_BUILDERS_ART_DEVIATION_H
#define CB_BUILDERS_ART_DEVIATION_H

#include "base/maths.h"

typedef struct cb_point3f {
    float at[3];
} cb_point3f;

static inline cb_vec3 cb_point3f_widen(cb_point3f point)
{
    return (cb_vec3){point.at[0], point.at[1], point.at[2]};
}

// A distance within which every point of each surface has a point of the other. Both are lists of
// indices, three to a triangle, and neither is empty. False if memory ran out.
bool cb_deviation(const cb_point3f *points, const uint32_t *a, size_t a_count, const uint32_t *b,
                  size_t b_count, double *distance);

// Whether that distance is at most `limit`, which is far quicker to tell.
bool cb_deviation_is_within(const cb_point3f *points, const uint32_t *a, size_t a_count,
                            const uint32_t *b, size_t b_count, double limit, bool *is_within);

#endif
