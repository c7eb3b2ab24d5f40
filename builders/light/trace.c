#include "builders/light/trace.h"

#include "base/random.h"
#include "base/status.h"
#include "builders/light/pockets.h"
#include "builders/light/trace/adapt.h"
#include "builders/light/trace/faces.h"
#include "builders/light/trace/lamps.h"
#include "builders/light/trace/paths.h"
#include "builders/light/trace/place.h"

typedef enum effort { OPEN, SHUT, LAMPLIT, EFFORT_COUNT } effort;

// At the final quality a probe fires FINAL_FACTOR times as many, up to MOST_VOLLEYS.
static const uint32_t quick_volleys[EFFORT_COUNT] = {4, 8, 16};
enum { FINAL_FACTOR = 8, MOST_VOLLEYS = 64 };

enum { PATHS_PER_AIM = 4 };

// A probe near a floor is lamplit if emitters could give it this share of the dimmest sky's light.
#define LAMPLIT_SHARE 0.3

// The eight nodes around a point fire different parts of one sequence, so their errors tend to
// cancel when they are blended.
enum { PATTERNS = 8 };

typedef struct tracing {
    cb_light_stage stage;
    cb_light_space space;
    cb_lamps lamps;
    uint64_t ray_count;
    uint32_t factor;
    cb_vec3 *patterns[EFFORT_COUNT];
    cb_light_cube *sums;
} tracing;

static uint32_t path_count(const tracing *t, effort spent)
{
    return CB_MIN(t->factor * quick_volleys[spent], MOST_VOLLEYS) * CB_VOLLEY;
}

static cb_status prepare(tracing *t, cb_error *error)
{
    cb_light_stage *stage = &t->stage;
    CB_TRY(cb_light_rays_make(stage->input, &stage->rays, &stage->planes, error));
    t->sums = cb_allocate(NULL, CB_SOURCE_FIRST_SUN + stage->input->sky_count, sizeof *t->sums);
    stage->bounces = cb_allocate_raw(NULL, CB_BOUNCE_DIRECTIONS, sizeof(cb_vec3));
    if (!t->sums || !stage->bounces || !cb_emitters_find(stage->input, &stage->emitters) ||
        !cb_light_sources_find(stage->input, &stage->sources)) {
        return CB_FAIL_MEMORY(error);
    }
    for (effort spent = 0; spent < EFFORT_COUNT; spent++) {
        const uint32_t count = path_count(t, spent);
        t->patterns[spent] = cb_allocate_raw(NULL, count, PATTERNS * sizeof(cb_vec3));
        if (!t->patterns[spent]) {
            return CB_FAIL_MEMORY(error);
        }
        cb_directions_fill_runs(t->patterns[spent], PATTERNS * count, count, 0);
    }
    cb_directions_fill(stage->bounces, CB_BOUNCE_DIRECTIONS, 1);
    return CB_OK;
}

static void release(tracing *t)
{
    cb_rays_destroy(t->stage.rays);
    cb_light_space_free(&t->space);
    cb_emitters_free(&t->stage.emitters);
    cb_light_sources_free(&t->stage.sources);
    free(t->stage.planes);
    free(t->stage.bounces);
    for (int i = 0; i < EFFORT_COUNT; i++) {
        free(t->patterns[i]);
    }
    free(t->sums);
}

static bool is_free(void *user, cb_vec3 at)
{
    const tracing *t = user;
    return cb_light_space_is_free(&t->space, t->stage.rays, at);
}

static cb_status place(tracing *t, const cb_light_walls *walls, cb_lattice *lattice,
                       cb_error *error)
{
    const cb_light_input *input = t->stage.input;
    const cb_lamp_search search = {input, &t->space, t->stage.rays, walls->tree};
    if (!cb_light_space_make(input, &t->space) || !cb_lattice_find_lamps(lattice, &search) ||
        !cb_light_place(input, &t->space, t->stage.rays, lattice)) {
        return CB_FAIL_MEMORY(error);
    }
    t->lamps = (cb_lamps){lattice->lamps.items, (uint32_t)lattice->lamps.count, input->spacing_m,
                          walls->tree};
    return cb_lattice_add_pockets(lattice, input, walls, is_free, t, error);
}

static bool is_lamplit(const cb_paths *paths)
{
    const cb_light_input *input = paths->stage->input;
    const double light = cb_emitter_view_light(&paths->view);
    bool is = false;
    for (size_t i = 0; i < input->sky_count; i++) {
        is |= light > LAMPLIT_SHARE * cb_light_sum(input->skies[i].sky);
    }
    return is;
}

// Lamps light small patches brightly, which few paths meet. And the less sky a probe sees, the more
// of its light comes by few and winding ways.
static effort effort_for(cb_paths *paths, bool is_near_floor)
{
    if (is_near_floor && is_lamplit(paths)) {
        return LAMPLIT;
    }
    return cb_paths_survey(paths) <= 0.75 ? OPEN : SHUT;
}

static uint64_t seed_of(cb_light_node node)
{
    return cb_scramble(cb_scramble(cb_scramble((uint32_t)node.x) + (uint32_t)node.y) +
                       (uint32_t)node.z);
}

static void light_probe(void *user, const cb_probe_order *order)
{
    tracing *t = user;
    const cb_light_node node = order->probe->node;
    const size_t pattern =
        ((((uint32_t)node.x & 1) | ((uint32_t)node.z & 1) << 1 | ((uint32_t)node.y & 1) << 2) +
         order->turn) %
        PATTERNS;
    cb_paths paths;
    cb_paths_begin(&paths, &t->stage, cb_light_local(t->stage.input, order->probe->at),
                   seed_of(node) + order->turn, t->sums);
    const effort spent = effort_for(&paths, order->is_near_floor);
    const size_t count = path_count(t, spent);
    cb_paths_fire(&paths, &t->patterns[spent][pattern * count], count, count / PATHS_PER_AIM);
    cb_lamps_shine(&t->lamps, paths.from, (float[]){-1, 0}, (float *)t->sums[CB_SOURCE_GLOW].faces);
    cb_lamps_shine(&t->lamps, paths.from, (float[]){0, -1},
                   (float *)t->sums[CB_SOURCE_LAMPS].faces);
    cb_light_sources_mix(&t->stage.sources, t->sums, order->cubes);
    t->ray_count += paths.ray_count;
}

static cb_status light(tracing *t, cb_lattice *lattice, cb_error *error)
{
    const cb_probe_lighter lighter = {t->stage.input, &t->space, t->stage.rays, light_probe, t};
    const bool done = cb_lattice_light(lattice, &lighter);
    lattice->ray_count = t->ray_count;
    return done ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_light_trace(const cb_light_input *input, const cb_light_walls *walls,
                         cb_lattice *lattice, cb_error *error)
{
    tracing t = {.stage.input = input, .factor = input->is_final ? FINAL_FACTOR : 1};
    lattice->spacing_m = input->spacing_m;
    lattice->lighting_count = (uint32_t)input->sky_count;
    cb_status status = prepare(&t, error);
    status = status ? status : place(&t, walls, lattice, error);
    status = status ? status : light(&t, lattice, error);
    release(&t);
    return status;
}
