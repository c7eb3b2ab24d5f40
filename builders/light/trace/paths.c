#include "builders/light/trace/paths.h"

#include "base/random.h"
#include "builders/light/trace/faces.h"

#include <string.h>

enum { SURVEY_RAYS = 8, MAX_WATER_FACES = 8 };

// Emission textures are blurred over these angles, in radians, for a path's first ray and its later
// ones. A lit window then falls on a few rays weakly, and not on one by luck.
#define FIRST_SPREAD 0.2F
#define LATER_SPREAD 0.6F

typedef struct path {
    int faces[3]; // Of the cube: those that its first ray leaves by.
    float weights[3];
    float tint[3]; // What is left at the probe of light that joins the path here.
    float spread;
    cb_vec3 from, way;
    double density; // Of paths that take this way, for each steradian and each aim at an emitter.
    cb_vec3 normal; // Of the surface that it leaves.
} path;

typedef struct landing {
    const cb_light_plane *plane; // NULL for the sky.
    cb_vec3 at;
    bool is_back;
} landing;

// `scales` turns the cosines along each axis into weights.
static void weigh(path *p, cb_vec3 scales)
{
    const double ways[] = {p->way.x, p->way.y, p->way.z}, by[] = {scales.x, scales.y, scales.z};
    for (int axis = 0; axis < 3; axis++) {
        p->faces[axis] = 2 * axis + (ways[axis] < 0);
        p->weights[axis] = (float)fabs(ways[axis] * by[axis]);
    }
}

static void start(path *p, cb_vec3 from, double density)
{
    p->tint[0] = p->tint[1] = p->tint[2] = 1;
    p->from = from;
    p->density = density;
    p->spread = FIRST_SPREAD;
}

static void add(cb_paths *paths, const path *p, uint32_t source, const float color[3], float scale)
{
    for (int k = 0; k < 3; k++) {
        const float light = p->tint[k] * (color ? color[k] : 1) * scale;
        for (int axis = 0; axis < 3; axis++) {
            paths->sums[source].faces[p->faces[axis]][k] += light * p->weights[axis];
        }
    }
}

// Paths and aims may both find an emitter, and share it by their densities (Veach and Guibas,
// 1995).
static void add_emission(cb_paths *paths, const path *p, const cb_emitter_pick *on)
{
    const cb_light_face *face = on->face;
    const float share = on->density > 0 ? (float)(p->density / (p->density + on->density)) : 1;
    if (!face->glow_map) {
        add(paths, p, CB_SOURCE_GLOW, face->emission, share);
        add(paths, p, CB_SOURCE_LAMPS, face->lamp, share);
        return;
    }
    float color[3];
    cb_light_glow_around(face, (float)on->u, (float)on->v,
                         p->spread * (float)cb_distance(p->from, on->at), color);
    add(paths, p, cb_light_is_switched(face) ? CB_SOURCE_LAMPS : CB_SOURCE_GLOW, color, share);
}

static cb_path_choices *choices_at(cb_paths *paths, uint32_t depth)
{
    for (uint64_t *random = &paths->random; paths->depth_count <= depth; paths->depth_count++) {
        cb_path_choices *fresh = &paths->choices[paths->depth_count];
        fresh->turn = 0;
        fresh->shuffle = cb_random_below(random, CB_BOUNCE_DIRECTIONS);
        fresh->survival = cb_random_between(random, 0, 1);
        fresh->aim.x = cb_random_between(random, 0, 1);
        fresh->aim.y = cb_random_between(random, 0, 1);
        fresh->aim.z = cb_random_between(random, 0, 1);
    }
    return &paths->choices[depth];
}

static cb_vec3 next_direction(const cb_paths *paths, cb_path_choices *choices)
{
    return paths->stage->bounces[(choices->turn++ ^ choices->shuffle) % CB_BOUNCE_DIRECTIONS];
}

// Adds to a fraction, and says whether that carried.
static bool advance(double *fraction, double step)
{
    const bool carries = *fraction + step >= 1;
    *fraction += step - carries;
    return carries;
}

// The steps are the golden ratio and the plastic number's two, which fill a line and a square
// evenly.
static cb_vec3 next_aim(cb_path_choices *choices)
{
    advance(&choices->aim.x, 0.6180339887498949);
    advance(&choices->aim.y, 0.7548776662466927);
    advance(&choices->aim.z, 0.5698402909980532);
    return choices->aim;
}

// How far from a surface a ray must keep, to be sure of missing it.
static double margin_at(cb_vec3 at)
{
    return 1e-3 + 1e-6 * (fabs(at.x) + fabs(at.y) + fabs(at.z));
}

static bool is_clear(cb_paths *paths, cb_vec3 from, cb_vec3 way, double distance)
{
    const cb_ray ray = cb_light_ray(from, way, distance);
    paths->ray_count++;
    return !cb_rays_blocked(paths->stage->rays, &ray);
}

// Where a ray meets a face.
static landing land(const cb_light_stage *stage, const cb_ray *ray, uint32_t face)
{
    const cb_light_plane *plane = &stage->planes[face];
    const cb_vec3 from = cb_vec3_of_floats(ray->origin), way = cb_vec3_of_floats(ray->direction);
    const double facing = cb_dot(plane->normal, way);
    const double distance =
        facing != 0 ? (plane->height - cb_dot(plane->normal, from)) / facing : 0;
    return (landing){plane, cb_add(from, cb_scale(way, CB_MAX(distance, 0))), facing > 0};
}

// Water is a surface from above, and lets the sky through to what is in it.
static bool is_under_water(const landing *on)
{
    return on->plane && on->plane->is_water && on->is_back;
}

static void pass_water(cb_paths *paths, cb_ray ray, landing *on)
{
    for (int i = 1; i < MAX_WATER_FACES && is_under_water(on); i++) {
        uint32_t face;
        ray.near = (float)(cb_distance(cb_vec3_of_floats(ray.origin), on->at) + margin_at(on->at));
        paths->ray_count++;
        cb_rays_first_faces(paths->stage->rays, &ray, 1, &face);
        if (face == CB_RAYS_MISS) {
            on->plane = NULL;
            return;
        }
        *on = land(paths->stage, &ray, face);
    }
}

// Each step is taken for up to a volley of paths at once, so that their waits for memory overlap.
static void cast(cb_paths *paths, const path *volley, size_t count, landing *landings)
{
    cb_ray rays[CB_VOLLEY];
    uint32_t faces[CB_VOLLEY];
    size_t filled = 0;
    do {
        cb_vec3_to_floats(volley[filled].from, rays[filled].origin);
        cb_vec3_to_floats(volley[filled].way, rays[filled].direction);
        rays[filled].near = 0;
        rays[filled].far = INFINITY;
    } while (++filled < count);
    paths->ray_count += count;
    cb_rays_first_faces(paths->stage->rays, rays, count, faces);
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&paths->stage->planes[faces[i] == CB_RAYS_MISS ? 0 : faces[i]].face);
    }
    for (size_t i = 0; i < count; i++) {
        landings[i].plane = NULL;
        if (faces[i] != CB_RAYS_MISS) {
            landings[i] = land(paths->stage, &rays[i], faces[i]);
            pass_water(paths, rays[i], &landings[i]);
        }
    }
}

// Points the path at a pick. False if the pick can bring no light.
static bool turn_to(path *p, const cb_emitter_pick *pick, double *distance)
{
    p->way = cb_sub(pick->at, p->from);
    const double length = cb_length(p->way);
    *distance = length - 2 * margin_at(pick->at);
    p->way = cb_scale(p->way, *distance > 0 ? 1 / length : 0);
    return *distance > 0 && pick->density > 0 && isfinite(pick->density);
}

static void aim_from_probe(cb_paths *paths, cb_vec3 numbers, double scale, double density)
{
    const cb_emitter_pick pick = cb_emitter_view_pick(&paths->view, numbers);
    path p;
    start(&p, paths->from, density);
    double distance;
    if (turn_to(&p, &pick, &distance) && is_clear(paths, p.from, p.way, distance)) {
        weigh(&p, (cb_vec3){scale, scale, scale});
        add_emission(paths, &p, &pick);
    }
}

static void aim_from_surfaces(cb_paths *paths, const path *volley, size_t count,
                              cb_path_choices *choices)
{
    cb_vec3 froms[CB_VOLLEY], numbers[CB_VOLLEY];
    cb_emitter_pick picks[CB_VOLLEY];
    for (size_t i = 0; i < count; i++) {
        froms[i] = volley[i].from;
        numbers[i] = next_aim(choices);
    }
    cb_emitters_pick(&paths->stage->emitters, froms, numbers, count, picks);
    for (size_t i = 0; i < count; i++) {
        path p = volley[i];
        double distance;
        if (turn_to(&p, &picks[i], &distance)) {
            p.density = cb_dot(p.way, p.normal) / CB_PI;
            if (p.density > 0 && is_clear(paths, p.from, p.way, distance)) {
                add_emission(paths, &p, &picks[i]);
            }
        }
    }
}

static void add_sun(cb_paths *paths, const path *volley, size_t count, uint32_t sun)
{
    const cb_vec3 way = paths->stage->sources.suns[sun];
    const path *facing[CB_VOLLEY];
    cb_ray rays[CB_VOLLEY];
    bool blocked[CB_VOLLEY];
    size_t ray_count = 0;
    for (const path *p = volley; p < volley + count; p++) {
        if (cb_dot(way, p->normal) > 0) {
            facing[ray_count] = p;
            rays[ray_count++] = cb_light_ray(p->from, way, INFINITY);
        }
    }
    if (ray_count == 0) {
        return;
    }
    paths->ray_count += ray_count;
    cb_rays_blocked_batch(paths->stage->rays, rays, ray_count, blocked);
    for (size_t i = 0; i < ray_count; i++) {
        if (!blocked[i]) {
            add(paths, facing[i], CB_SOURCE_FIRST_SUN + sun, NULL,
                (float)(cb_dot(way, facing[i]->normal) / CB_PI));
        }
    }
}

// Weak paths are thinned out, and those that are left stand for the rest.
static bool survives(path *p, cb_path_choices *choices)
{
    const float strength = CB_MAX(p->tint[0], CB_MAX(p->tint[1], p->tint[2]));
    const float chance = CB_MIN(strength, 1);
    if (!advance(&choices->survival, chance)) {
        return false;
    }
    const float gain = 1 / chance;
    for (int k = 0; k < 3; k++) {
        p->tint[k] *= gain;
    }
    return true;
}

// Moves the path onto the surface. False if it only grazed it.
static bool settle(path *p, const landing *on)
{
    p->normal = cb_scale(on->plane->normal, 1 - 2 * on->is_back);
    // A step back along the ray as well, or in a corner it might start behind the other wall.
    p->from = cb_add(on->at, cb_scale(cb_sub(p->normal, p->way), margin_at(on->at)));
    for (int k = 0; k < 3; k++) {
        p->tint[k] *= on->plane->albedo[k];
    }
    return cb_dot(p->normal, p->way) != 0;
}

// A point of the sphere that rests on the surface is a direction weighted by its cosine.
static void scatter(path *p, cb_vec3 on_sphere)
{
    const cb_vec3 way = cb_add(p->normal, on_sphere);
    const double reach = cb_length(way);
    p->way = reach > 1e-6 ? cb_scale(way, 1 / reach) : p->normal;
    p->density = cb_dot(p->way, p->normal) / CB_PI;
    p->spread = LATER_SPREAD;
}

// Takes the paths on from their surfaces, and returns how many are left.
static size_t bounce(cb_paths *paths, path *volley, size_t count, cb_path_choices *choices)
{
    for (uint32_t sun = 0; sun < paths->stage->sources.sun_count; sun++) {
        add_sun(paths, volley, count, sun);
    }
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        if (survives(&volley[i], choices)) {
            scatter(&volley[i], next_direction(paths, choices));
            volley[left++] = volley[i];
        }
    }
    if (left > 0 && paths->stage->emitters.count > 0) {
        aim_from_surfaces(paths, volley, left, choices);
    }
    return left;
}

static void meet_emitter(cb_paths *paths, const path *p, const landing *on, bool is_first)
{
    const uint32_t index = on->plane->face;
    cb_emitter_pick met = {cb_light_face_at(paths->stage->input, index), .at = on->at};
    if (met.face->glow_map) {
        cb_light_face_weights(met.face, on->at, &met.u, &met.v);
    }
    met.density = is_first ? cb_emitter_view_density(&paths->view, index, on->at)
                           : cb_emitters_density(&paths->stage->emitters, p->from, index, on->at);
    add_emission(paths, p, &met);
}

static void follow(cb_paths *paths, path volley[CB_VOLLEY])
{
    size_t count = CB_VOLLEY;
    for (uint32_t depth = 1; count > 0; depth++) {
        landing landings[CB_VOLLEY];
        cast(paths, volley, count, landings);
        size_t landed = 0;
        for (size_t i = 0; i < count; i++) {
            if (!landings[i].plane) {
                add(paths, &volley[i], CB_SOURCE_SKY, NULL, 1);
                continue;
            }
            if (landings[i].plane->glows) {
                meet_emitter(paths, &volley[i], &landings[i], depth == 1);
            }
            volley[landed] = volley[i];
            landed += settle(&volley[landed], &landings[i]);
        }
        count =
            depth > CB_MAX_BOUNCES ? 0 : bounce(paths, volley, landed, choices_at(paths, depth));
    }
}

void cb_paths_begin(cb_paths *paths, const cb_light_stage *stage, cb_vec3 from, uint64_t seed,
                    cb_light_cube *sums)
{
    paths->stage = stage; // It is too large to clear for each probe.
    paths->from = from;
    paths->sums = sums;
    paths->random = seed;
    paths->ray_count = paths->depth_count = 0;
    cb_emitter_view_open(&stage->emitters, from, &paths->view);
    memset(sums, 0, (CB_SOURCE_FIRST_SUN + stage->sources.sun_count) * sizeof *sums);
}

double cb_paths_survey(cb_paths *paths)
{
    path volley[SURVEY_RAYS];
    for (int i = 0; i < SURVEY_RAYS; i++) {
        volley[i] = (path){.from = paths->from, .way = next_direction(paths, choices_at(paths, 0))};
        volley[i].way.y = fabs(volley[i].way.y);
    }
    landing landings[SURVEY_RAYS];
    cast(paths, volley, SURVEY_RAYS, landings);
    int hidden = 0;
    for (int i = 0; i < SURVEY_RAYS; i++) {
        hidden += landings[i].plane != NULL;
    }
    return (double)hidden / SURVEY_RAYS;
}

static int octant_of(cb_vec3 way)
{
    return (way.x < 0) | (way.y < 0) << 1 | (way.z < 0) << 2;
}

// Each octant makes a quarter of three faces, whatever cosines were drawn in it. So light that is
// even in each, as over a plain or before a wall, comes out exact.
static void weigh_octants(const cb_vec3 *ways, size_t count, cb_vec3 scales[8])
{
    cb_vec3 sums[8] = {0};
    for (size_t i = 0; i < count; i++) {
        sums[octant_of(ways[i])] = cb_add(sums[octant_of(ways[i])], ways[i]);
    }
    for (int i = 0; i < 8; i++) {
        scales[i] = (cb_vec3){0.25 / sums[i].x, 0.25 / sums[i].y, 0.25 / sums[i].z};
    }
}

void cb_paths_fire(cb_paths *paths, const cb_vec3 *ways, size_t count, size_t aim_count)
{
    const double density = (double)count / (double)aim_count / (4 * CB_PI);
    cb_vec3 scales[8];
    weigh_octants(ways, count, scales);
    for (const cb_vec3 *way = ways; way < ways + count;) {
        path volley[CB_VOLLEY];
        for (int i = 0; i < CB_VOLLEY; i++, way++) {
            start(&volley[i], paths->from, density);
            volley[i].way = *way;
            weigh(&volley[i], scales[octant_of(*way)]);
        }
        follow(paths, volley);
    }
    const double offset = choices_at(paths, 0)->aim.x;
    for (size_t i = 0; i < aim_count && cb_emitter_view_light(&paths->view) > 0; i++) {
        cb_vec3 numbers = next_aim(choices_at(paths, 0));
        numbers.x = ((double)i + offset) / (double)aim_count;
        aim_from_probe(paths, numbers, 4.0 / (double)count, density);
    }
}
