// Which states light varies with, and the lightings that they choose among.
#ifndef CB_BUILDERS_LIGHT_LIGHTINGS_H
#define CB_BUILDERS_LIGHT_LIGHTINGS_H

#include "builders/light/input.h"
#include "builders/pipeline/builder.h"

// Those of one unit, with their places among the world's skies.
typedef struct cb_unit_skies {
    cb_light_sky skies[CB_MAX_LIGHTINGS + 1];
    uint32_t places[CB_MAX_LIGHTINGS + 1];
    size_t count;
} cb_unit_skies;

// Rows of the light builder. Each lighting is a shared marker that reaches every tile.
int cb_light_pin(const cb_scene *scene, uint32_t state);
cb_status cb_lightings_mark(const cb_scene *view, uint32_t layer, cb_markers *markers,
                            cb_error *error);
cb_status cb_lightings_link(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                            cb_error *error);

void cb_lightings_read(const cb_unit *unit, cb_unit_skies *skies);

#endif
