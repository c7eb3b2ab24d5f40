#include "inspect/layers/lanes.h"
#include "inspect/layers/markup.h"
#include "inspect/layers/sites.h"
#include "inspect/layers/walks.h"

const cb_layer *const cb_layer_table[] = {
    &cb_lanes_layer, &cb_walks_layer, &cb_markup_layer, &cb_sites_layer, NULL,
};
