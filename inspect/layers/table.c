#include "inspect/layers/sites.h"

const cb_layer *const cb_layer_table[] = {
    &cb_sites_layer,
    NULL,
};
