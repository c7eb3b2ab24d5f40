// Impostors and their atlases in memory: checked on loading, and then used in place.
#ifndef CB_RUNTIME_SCENERY_IMPOSTORS_PRODUCT_H
#define CB_RUNTIME_SCENERY_IMPOSTORS_PRODUCT_H

#include "runtime/zone_product.h"

extern const cb_zone_product cb_impostor_block_product, cb_impostor_atlas_product;

#endif
