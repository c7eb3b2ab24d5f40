// Light adds up, so a probe gathers what reaches it from each source at unit strength, and every
// lighting is a mix of those. Lightings thus share all rays but those to suns that stand apart.
#ifndef CB_BUILDERS_LIGHT_TRACE_SOURCES_H
#define CB_BUILDERS_LIGHT_TRACE_SOURCES_H

#include "builders/light/input.h"
#include "citybake/light.h"

enum { CB_SOURCE_SKY, CB_SOURCE_GLOW, CB_SOURCE_LAMPS, CB_SOURCE_FIRST_SUN };

typedef struct cb_light_sources {
    const cb_light_input *input;
    uint32_t sun_count;
    cb_vec3 *suns;     // The ways towards them, each once.
    uint32_t *sun_ids; // For each lighting that has a sun.
} cb_light_sources;

// False if memory ran out. Either way it ends with cb_light_sources_free.
bool cb_light_sources_find(const cb_light_input *input, cb_light_sources *sources);
void cb_light_sources_free(cb_light_sources *sources);

// From a cube for each source, makes one for each lighting.
void cb_light_sources_mix(const cb_light_sources *sources, const cb_light_cube *gathered,
                          cb_light_cube *lit);

#endif
