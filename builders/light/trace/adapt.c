#include "builders/light/trace/adapt.h"

#include "builders/light/probe_index.h"
#include "builders/light/trace/faces.h"

#include <string.h>

// A probe is left out if those above and below it are each within this share of their mean.
#define SMOOTH 0.3

// A node is split if it is this far from the mean of its neighbours, in the tile's usual light. The
// probes that this adds are at most SPLIT_SHARE of those that were placed.
#define ROUGH 0.3
#define SPLIT_SHARE 0.025

// Only nodes within this many spacings of a floor are split, and none of those is left out.
#define FLOOR_SPACINGS 2

#define NONE UINT32_MAX

typedef struct rough_node {
    uint32_t probe;
    double roughness;
} rough_node;

typedef struct adapting {
    cb_lattice *lattice;
    const cb_probe_lighter *lighter;
    cb_probe_index index;
    bool *is_spare; // By probe: it is not lit, as its column may stand in for it.
    double *means;  // By lighting: of the squared size of a cube.
    CB_ARRAY(rough_node) rough;
} adapting;

static cb_light_cube *cubes_of(const adapting *self, size_t probe)
{
    return &self->lattice->cubes[probe * self->lattice->lighting_count];
}

static bool is_clear(const adapting *self, cb_vec3 from, cb_vec3 way)
{
    const cb_ray ray = cb_light_ray(cb_light_local(self->lighter->input, from), way, 1);
    return !cb_rays_blocked(self->lighter->rays, &ray);
}

static bool is_near_floor(const adapting *self, cb_vec3 at)
{
    return !is_clear(self, at, (cb_vec3){0, -FLOOR_SPACINGS * self->lattice->spacing_m, 0});
}

static void light(const adapting *self, size_t probe, uint32_t turn)
{
    const cb_lattice_probe *own = &self->lattice->probes.items[probe];
    const cb_probe_order order = {own, turn, is_near_floor(self, own->at), cubes_of(self, probe)};
    self->lighter->light(self->lighter->user, &order);
}

// The probe of the node that is `step` nodes along an axis, or NONE unless it has exactly one.
static uint32_t lone_probe(const adapting *self, cb_light_node node, int axis, int step)
{
    *(axis == 0 ? &node.x : axis == 1 ? &node.y : &node.z) += step;
    uint32_t found[CB_MAX_NODE_PROBES];
    return cb_probe_index_find(&self->index, node, found) == 1 ? found[0] : NONE;
}

// Every other probe of a column may be spared, where three stand on their nodes with nothing
// between them.
static bool may_spare(const adapting *self, const cb_lattice_probe *probe)
{
    const double spacing_m = self->lattice->spacing_m;
    bool may = !probe->dropped && probe->node.y % 2 == 0;
    for (int step = -1; step <= 1 && may; step++) {
        const uint32_t other = lone_probe(self, probe->node, 1, step);
        const cb_lattice_probe *probes = self->lattice->probes.items;
        may = other != NONE && cb_distance(probes[other].at,
                                           cb_light_node_point(probes[other].node, spacing_m)) == 0;
    }
    return may && !is_near_floor(self, probe->at) &&
           is_clear(self, probe->at, (cb_vec3){0, spacing_m, 0});
}

// The squared size of a + b times `times`.
static double squared_sum(const cb_light_cube *a, const cb_light_cube *b, double times)
{
    double sum = 0;
    for (int i = 0; i < 18; i++) {
        const double value = a->faces[i / 3][i % 3] + times * b->faces[i / 3][i % 3];
        sum += value * value;
    }
    return sum;
}

// Each lighting has an equal say.
static bool is_smooth(const adapting *self, uint32_t lower, uint32_t upper)
{
    const cb_light_cube *below = cubes_of(self, lower), *above = cubes_of(self, upper);
    double gaps = 0;
    for (uint32_t i = 0; i < self->lattice->lighting_count; i++) {
        const double both = squared_sum(&below[i], &above[i], 1);
        gaps += both > 0 ? squared_sum(&below[i], &above[i], -1) / both : 0;
    }
    return gaps <= SMOOTH * SMOOTH * self->lattice->lighting_count;
}

// Every fourth probe of a column may be spared too, if those beside it may.
static void mark_spares(adapting *self)
{
    const cb_lattice *lattice = self->lattice;
    for (size_t i = 0; i < lattice->probes.count; i++) {
        self->is_spare[i] = may_spare(self, &lattice->probes.items[i]);
    }
    for (size_t i = 0; i < lattice->probes.count; i++) {
        const cb_light_node node = lattice->probes.items[i].node;
        if ((uint32_t)node.y % 4 == 3) {
            const uint32_t lower = lone_probe(self, node, 1, -1),
                           upper = lone_probe(self, node, 1, 1);
            self->is_spare[i] =
                lower != NONE && upper != NONE && self->is_spare[lower] && self->is_spare[upper];
        }
    }
}

// Lights the spares that lie `reach` nodes from two lit probes that disagree.
static void light_needed(adapting *self, int reach)
{
    for (size_t i = 0; i < self->lattice->probes.count; i++) {
        const cb_light_node node = self->lattice->probes.items[i].node;
        if (!self->is_spare[i] || (node.y % 2 == 0) != (reach == 1)) {
            continue;
        }
        const uint32_t lower = lone_probe(self, node, 1, -reach),
                       upper = lone_probe(self, node, 1, reach);
        if (!self->is_spare[lower] && !self->is_spare[upper] && !is_smooth(self, lower, upper)) {
            self->is_spare[i] = false;
            light(self, i, 0);
        }
    }
}

static void light_placed(adapting *self)
{
    const cb_lattice *lattice = self->lattice;
    mark_spares(self);
    size_t lit = 0;
    for (size_t i = 0; i < lattice->probes.count; i++) {
        if (!self->is_spare[i] && !lattice->probes.items[i].dropped) {
            light(self, i, 0);
            lit++;
        }
    }
    for (size_t i = 0; i < lattice->probes.count * lattice->lighting_count && lit > 0; i++) {
        self->means[i % lattice->lighting_count] +=
            squared_sum(&lattice->cubes[i], &lattice->cubes[i], 0) / (double)lit;
    }
    light_needed(self, 2);
    light_needed(self, 1);
}

// How far a probe is from the mean of the neighbours that it sees, in its worst lighting, beside
// the tile's usual light.
static double roughness_of(const adapting *self, uint32_t index)
{
    const cb_lattice_probe *probes = self->lattice->probes.items;
    uint32_t others[6], count = 0;
    for (int i = 0; i < 6; i++) {
        const uint32_t other = lone_probe(self, probes[index].node, i / 2, i % 2 ? 1 : -1);
        if (other != NONE && !self->is_spare[other] &&
            is_clear(self, probes[index].at, cb_sub(probes[other].at, probes[index].at))) {
            others[count++] = other;
        }
    }
    double worst = 0;
    for (uint32_t i = 0; i < self->lattice->lighting_count && count > 0; i++) {
        cb_light_cube sum = {0};
        for (uint32_t k = 0; k < 18 * count; k++) {
            sum.faces[k / 3 % 6][k % 3] +=
                cubes_of(self, others[k / 18])[i].faces[k / 3 % 6][k % 3];
        }
        const double gap = squared_sum(&cubes_of(self, index)[i], &sum, -1.0 / count);
        worst = CB_MAX(worst, self->means[i] > 0 ? gap / self->means[i] : 0);
    }
    return sqrt(worst);
}

static int compare_roughness(const void *left, const void *right)
{
    const rough_node *a = left, *b = right;
    return a->roughness != b->roughness ? CB_COMPARE(b->roughness, a->roughness)
                                        : CB_COMPARE(a->probe, b->probe);
}

static bool find_rough(adapting *self)
{
    for (uint32_t i = 0; i < self->lattice->probes.count; i++) {
        const cb_lattice_probe *probe = &self->lattice->probes.items[i];
        if (lone_probe(self, probe->node, 0, 0) == i && is_near_floor(self, probe->at)) {
            const rough_node found = {i, roughness_of(self, i)};
            if (found.roughness > ROUGH && !CB_PUSH(self->rough, found)) {
                return false;
            }
        }
    }
    cb_sort(self->rough.items, self->rough.count, sizeof(rough_node), compare_roughness);
    return true;
}

// Adds probes around the node's own, at the corners of a tetrahedron, where there is room.
static void split(adapting *self, uint32_t index)
{
    static const cb_vec3 ways[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    cb_lattice *lattice = self->lattice;
    const cb_lattice_probe own = lattice->probes.items[index];
    for (uint32_t i = 0; i < CB_COUNT_OF(ways); i++) {
        const cb_vec3 at =
            cb_light_snap(own.node, cb_add(own.at, cb_scale(ways[i], lattice->spacing_m / 4)),
                          lattice->spacing_m);
        if (is_clear(self, own.at, cb_scale(cb_sub(at, own.at), 1.2)) &&
            cb_light_space_is_free(self->lighter->space, self->lighter->rays,
                                   cb_light_local(self->lighter->input, at))) {
            lattice->probes.items[lattice->probes.count] = (cb_lattice_probe){own.node, at, false};
            light(self, lattice->probes.count++, i + 1);
        }
    }
}

static void remove_spares(adapting *self)
{
    cb_lattice *lattice = self->lattice;
    size_t kept = 0;
    for (size_t i = 0; i < lattice->probes.count; i++) {
        if (!self->is_spare[i]) {
            memmove(cubes_of(self, kept), cubes_of(self, i),
                    lattice->lighting_count * sizeof *lattice->cubes);
            lattice->probes.items[kept++] = lattice->probes.items[i];
        }
    }
    lattice->probes.count = kept;
}

bool cb_lattice_light(cb_lattice *lattice, const cb_probe_lighter *lighter)
{
    size_t placed = 0;
    for (size_t i = 0; i < lattice->probes.count; i++) {
        placed += !lattice->probes.items[i].dropped;
    }
    const size_t most = lattice->probes.count + (size_t)(SPLIT_SHARE * (double)placed);
    const size_t room = most + CB_MAX_NODE_PROBES;
    adapting self = {lattice,
                     lighter,
                     {.lattice = lattice},
                     cb_allocate(NULL, room, sizeof *self.is_spare),
                     .means = cb_allocate(NULL, lattice->lighting_count, sizeof *self.means)};
    lattice->cubes = cb_allocate(NULL, room, lattice->lighting_count * sizeof *lattice->cubes);
    bool ok = self.is_spare && self.means && lattice->cubes && CB_RESERVE(lattice->probes, room) &&
              cb_probe_index_update(&self.index);
    if (ok) {
        light_placed(&self);
        ok = !lighter->input->is_final || find_rough(&self);
    }
    for (size_t i = 0; ok && i < self.rough.count && lattice->probes.count < most; i++) {
        split(&self, self.rough.items[i].probe);
    }
    if (ok) {
        remove_spares(&self);
    }
    cb_probe_index_free(&self.index);
    free(self.is_spare);
    free(self.means);
    free(self.rough.items);
    return ok;
}
