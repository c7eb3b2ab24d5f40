#include "builders/light/trace/sources.h"

#include "builders/light/trace/faces.h"

static bool has_sun(const cb_light_sky *sky)
{
    return cb_light_sum(sky->sun_color) > 0;
}

static uint32_t add_sun(cb_light_sources *sources, const float direction[3])
{
    const cb_vec3 way = {-direction[0], -direction[1], -direction[2]};
    for (uint32_t i = 0; i < sources->sun_count; i++) {
        if (cb_distance(sources->suns[i], way) == 0) {
            return i;
        }
    }
    sources->suns[sources->sun_count] = way;
    return sources->sun_count++;
}

bool cb_light_sources_find(const cb_light_input *input, cb_light_sources *sources)
{
    *sources = (cb_light_sources){input, 0, cb_allocate(NULL, input->sky_count, sizeof(cb_vec3)),
                                  cb_allocate(NULL, input->sky_count, sizeof(uint32_t))};
    if (!sources->suns || !sources->sun_ids) {
        return false;
    }
    for (size_t i = 0; i < input->sky_count; i++) {
        if (has_sun(&input->skies[i])) {
            sources->sun_ids[i] = add_sun(sources, input->skies[i].sun_direction);
        }
    }
    return true;
}

void cb_light_sources_free(cb_light_sources *sources)
{
    free(sources->suns);
    free(sources->sun_ids);
}

void cb_light_sources_mix(const cb_light_sources *sources, const cb_light_cube *gathered,
                          cb_light_cube *lit)
{
    for (size_t i = 0; i < sources->input->sky_count; i++) {
        const cb_light_sky *sky = &sources->input->skies[i];
        const cb_light_cube *sun = &gathered[CB_SOURCE_FIRST_SUN + sources->sun_ids[i]];
        for (int f = 0; f < 6; f++) {
            for (int k = 0; k < 3; k++) {
                lit[i].faces[f][k] = gathered[CB_SOURCE_SKY].faces[f][k] * sky->sky[k] +
                                     gathered[CB_SOURCE_GLOW].faces[f][k] +
                                     gathered[CB_SOURCE_LAMPS].faces[f][k] * sky->lamps +
                                     (has_sun(sky) ? sun->faces[f][k] * sky->sun_color[k] : 0);
            }
        }
    }
}
