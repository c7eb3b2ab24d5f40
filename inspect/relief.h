// Makes heights visible from above: soft shadows from a high north-western sun, shade at the feet
// of walls, and a paler tone for what is higher.
#ifndef CB_INSPECT_RELIEF_H
#define CB_INSPECT_RELIEF_H

#include "inspect/picture.h"

// `heights` has one for each pixel, in metres. A pixel at minus infinity is left as it is.
cb_status cb_relief_shade(const cb_picture *picture, const float *heights, double pixel_m,
                          cb_error *error);

#endif
