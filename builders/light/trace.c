#include "builders/light/trace.h"

#include "base/random.h"
#include "base/status.h"
#include "builders/light/pockets.h"
#include "builders/light/trace/faces.h"
#include "builders/light/trace/paths.h"
#include "builders/light/trace/place.h"

// The most volleys that a probe fires at the quick quality, and how many times more at the final.
enum { QUICK_VOLLEYS = 8, FINAL_FACTOR = 8 };

// The eight nodes around a point fire different parts of one sequence, so their errors tend to
// cancel when they are blended.
enum { PATTERNS = 8 };

typedef struct tracing {
    cb_light_stage stage;
    uint32_t factor;
    cb_vec3 *patterns;
    cb_light_cube *sums;
} tracing;

static uint32_t pattern_size(const tracing *t)
{
    return t->factor * QUICK_VOLLEYS * CB_VOLLEY;
}

static cb_status prepare(tracing *t, cb_error *error)
{
    cb_light_stage *stage = &t->stage;
    CB_TRY(cb_light_rays_make(stage->input, &stage->rays, error));
    t->patterns = cb_allocate_raw(NULL, (size_t)PATTERNS * pattern_size(t), sizeof(cb_vec3));
    t->sums = cb_allocate(NULL, CB_SOURCE_FIRST_SUN + stage->input->sky_count, sizeof *t->sums);
    stage->bounces = cb_allocate_raw(NULL, CB_BOUNCE_DIRECTIONS, sizeof(cb_vec3));
    if (!t->patterns || !t->sums || !stage->bounces ||
        !cb_emitters_find(stage->input, &stage->emitters) ||
        !cb_light_sources_find(stage->input, &stage->sources)) {
        return CB_FAIL_MEMORY(error);
    }
    cb_directions_fill_volleys(t->patterns, PATTERNS * pattern_size(t), 0);
    cb_directions_fill(stage->bounces, CB_BOUNCE_DIRECTIONS, 1);
    return CB_OK;
}

static void release(tracing *t)
{
    cb_rays_destroy(t->stage.rays);
    cb_emitters_free(&t->stage.emitters);
    cb_light_sources_free(&t->stage.sources);
    free(t->stage.bounces);
    free(t->patterns);
    free(t->sums);
}

typedef struct room {
    cb_light_space space;
    const cb_rays *rays;
} room;

static bool is_free(void *user, cb_vec3 at)
{
    const room *r = user;
    return cb_light_space_is_free(&r->space, r->rays, at);
}

static cb_status place(const cb_light_stage *stage, const cb_light_walls *walls,
                       cb_lattice *lattice, cb_error *error)
{
    room r = {.rays = stage->rays};
    const bool ok = cb_light_space_make(stage->input, &r.space) &&
                    cb_light_place(stage->input, &r.space, stage->rays, lattice);
    const cb_status status =
        ok ? cb_lattice_add_pockets(lattice, stage->input, walls, is_free, &r, error)
           : CB_FAIL_MEMORY(error);
    cb_light_space_free(&r.space);
    return status;
}

// The less sky a probe sees, the more of its light comes by few and winding ways.
static uint32_t quick_volleys(double hidden)
{
    return hidden <= 0.75 ? QUICK_VOLLEYS / 2 : QUICK_VOLLEYS;
}

static uint64_t seed_of(cb_light_node node)
{
    return cb_scramble(cb_scramble(cb_scramble((uint32_t)node.x) + (uint32_t)node.y) +
                       (uint32_t)node.z);
}

// Returns how many rays it took.
static uint64_t light_probe(const tracing *t, const cb_lattice_probe *probe, cb_light_cube *cubes)
{
    const cb_light_node node = probe->node;
    const size_t pattern =
        ((uint32_t)node.x & 1) | ((uint32_t)node.z & 1) << 1 | ((uint32_t)node.y & 1) << 2;
    cb_paths paths;
    cb_paths_begin(&paths, &t->stage, cb_light_local(t->stage.input, probe->at), seed_of(node),
                   t->sums);
    const size_t count = (size_t)t->factor * quick_volleys(cb_paths_survey(&paths)) * CB_VOLLEY;
    cb_paths_fire(&paths, &t->patterns[pattern * count], count);
    cb_light_sources_mix(&t->stage.sources, t->sums, cubes);
    return paths.ray_count;
}

static cb_status light(const tracing *t, cb_lattice *lattice, cb_error *error)
{
    const size_t lightings = lattice->lighting_count;
    lattice->cubes = cb_allocate(NULL, lattice->probes.count * lightings, sizeof *lattice->cubes);
    if (!lattice->cubes) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < lattice->probes.count; i++) {
        const cb_lattice_probe *probe = &lattice->probes.items[i];
        if (!probe->dropped) {
            lattice->ray_count += light_probe(t, probe, &lattice->cubes[i * lightings]);
        }
    }
    return CB_OK;
}

cb_status cb_light_trace(const cb_light_input *input, const cb_light_walls *walls,
                         cb_lattice *lattice, cb_error *error)
{
    tracing t = {.stage.input = input, .factor = input->is_final ? FINAL_FACTOR : 1};
    lattice->spacing_m = input->spacing_m;
    lattice->lighting_count = (uint32_t)input->sky_count;
    cb_status status = prepare(&t, error);
    status = status ? status : place(&t.stage, walls, lattice, error);
    status = status ? status : light(&t, lattice, error);
    release(&t);
    return status;
}
