// Follows paths of light backward from one probe, through any number of diffuse bounces. No light
// is stored on surfaces, so none can be read through a wall, and nothing depends on the probe's
// tile.
#ifndef CB_BUILDERS_LIGHT_TRACE_PATHS_H
#define CB_BUILDERS_LIGHT_TRACE_PATHS_H

#include "builders/light/trace/directions.h"
#include "builders/light/trace/emitters.h"
#include "builders/light/trace/faces.h"
#include "builders/light/trace/sources.h"

enum { CB_MAX_BOUNCES = 32, CB_BOUNCE_DIRECTIONS = 2048 };

// What the probes of a tile share.
typedef struct cb_light_stage {
    const cb_light_input *input;
    cb_rays *rays;
    cb_light_plane *planes;
    cb_emitters emitters;
    cb_light_sources sources;
    cb_vec3 *bounces; // CB_BOUNCE_DIRECTIONS of them.
} cb_light_stage;

// The choices of all of a probe's paths at one depth are spread evenly, from a random start.
typedef struct cb_path_choices {
    uint32_t turn, shuffle;
    double survival;
    cb_vec3 aim;
} cb_path_choices;

typedef struct cb_paths {
    const cb_light_stage *stage;
    cb_vec3 from;        // In the input's coordinates.
    cb_light_cube *sums; // One for each source.
    uint64_t ray_count, random;
    uint32_t depth_count; // Of the choices that have been started.
    cb_path_choices choices[CB_MAX_BOUNCES + 1];
    cb_emitter_view view; // From the probe.
} cb_paths;

void cb_paths_begin(cb_paths *paths, const cb_light_stage *stage, cb_vec3 from, uint64_t seed,
                    cb_light_cube *sums);

// How much of the view upward is not sky, from 0 to 1, by a few rays that add no light.
double cb_paths_survey(cb_paths *paths);

// Fills the sums. Call it once, with whole volleys. It also aims `aim_count` rays at emitters.
void cb_paths_fire(cb_paths *paths, const cb_vec3 *ways, size_t count, size_t aim_count);

#endif
