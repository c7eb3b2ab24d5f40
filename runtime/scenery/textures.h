// Tiers of textures in memory. They are used in place.
#ifndef CB_RUNTIME_SCENERY_TEXTURES_H
#define CB_RUNTIME_SCENERY_TEXTURES_H

#include "runtime/zone_product.h"

extern const cb_zone_product cb_zone_textures_product;

#endif
