// Makes heights visible from above: soft shadows from a high north-western sun, shade at the feet
// of walls, and a paler tone for what is higher.
#ifndef CB_INSPECT_DRAW_RELIEF_H
#define CB_INSPECT_DRAW_RELIEF_H

#include "base/maths.h"
#include "inspect/draw/picture.h"

enum { CB_RELIEF_REACH = 32 };

// `heights` has one for each pixel, in metres. A pixel at minus infinity is left as it is.
// A picture that is one piece of many gives the `range` of heights that their tones span, and its
// shadows are then at most CB_RELIEF_REACH pixels long. Any other gives NULL.
cb_status cb_relief_shade(const cb_picture *picture, const float *heights, double pixel_m,
                          const cb_box *range, cb_error *error);

#endif
