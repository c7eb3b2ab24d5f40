#include "inspect/layers/lanes.h"
#include "inspect/layers/markup.h"
#include "inspect/layers/obstructions.h"
#include "inspect/layers/sites.h"
#include "inspect/layers/walks.h"

const cb_layer *const cb_layer_table[] = {
    &cb_obstructions_layer, &cb_lanes_layer, &cb_walks_layer,
    &cb_markup_layer,       &cb_sites_layer, NULL,
};
