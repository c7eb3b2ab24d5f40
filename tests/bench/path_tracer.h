// A plain path tracer over a whole scene, with its textures, to judge baked light by. It shares
// only the casting of rays with the bake: no proxy, no cache, and no limit on bounces.
#ifndef CB_TESTS_BENCH_PATH_TRACER_H
#define CB_TESTS_BENCH_PATH_TRACER_H

#include "base/memory.h"
#include "builders/rays/palette.h"
#include "citybake/light.h"

typedef struct path_tracer_lamp {
    uint32_t face;
    cb_vec3 corners[3];
    double area, power;
} path_tracer_lamp;

typedef struct path_tracer {
    cb_rays_palette palette;
    cb_rays *rays; // A face's tag is 1 for water.
    cb_vec3 origin;
    uint32_t face_count;
    CB_ARRAY(path_tracer_lamp) lamps; // Every face that emits, in the order of the faces.
} path_tracer;

// `values` holds the index of each state's value. The caller always closes it.
cb_status path_tracer_open(const cb_scene *scene, const uint8_t *values, path_tracer *self,
                           cb_error *error);
void path_tracer_close(path_tracer *self);

// With `side` squared paths for each face.
cb_light_cube path_tracer_cube(const path_tracer *self, cb_vec3 at, int side, uint64_t seed);

#endif
