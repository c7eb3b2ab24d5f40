// Pages and meshes as zones hold them: checked once, and then read in place.
#ifndef CB_RUNTIME_SCENERY_ART_PRODUCT_H
#define CB_RUNTIME_SCENERY_ART_PRODUCT_H

#include "runtime/zone_product.h"

extern const cb_zone_product cb_art_page_product, cb_art_mesh_product;

#endif
