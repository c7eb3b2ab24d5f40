// Every pocket has a surface, so the search tries points just off the tile's faces.
#include "builders/light/pockets.h"

#include "base/random.h"
#include "base/status.h"
#include "builders/light/probe_index.h"
#include "runtime/scenery/light/blend.h"

#define LIFT_M 0.05
#define SAMPLE_SPACINGS 0.5

// A point whose visible probes weigh less than this gets one of its own.
#define ENOUGH_WEIGHT 0.02

// A face of less than this many square spacings is tried only by chance, in proportion to its area.
#define SMALL_AREA 0.02

typedef struct finder {
    cb_lattice *lattice;
    const cb_light_walls *walls;
    cb_pocket_filter *is_free;
    void *user;
    cb_vec3 corner;
    cb_probe_index index;
    bool failed;
} finder;

// Returns how many the node has.
static size_t list_probes(const finder *self, cb_light_node node, cb_glimpse *glimpses)
{
    uint32_t found[CB_MAX_NODE_PROBES];
    const size_t count = cb_probe_index_find(&self->index, node, found);
    for (size_t i = 0; i < count; i++) {
        glimpses[i] =
            (cb_glimpse){cb_sub(self->lattice->probes.items[found[i]].at, self->corner), 1};
    }
    return count;
}

// Nearest first and a node at a time, as the first is nearly always enough.
static bool sees_enough(const finder *self, cb_vec3 at)
{
    const cb_light_cell cell = cb_light_cell_at(cb_add(at, self->corner), self->lattice->spacing_m);
    double weights[8], seen = 0;
    for (int i = 0; i < 8; i++) {
        weights[i] = cb_light_cell_weight(&cell, i);
    }
    for (int tried = 0; tried < 8 && seen < ENOUGH_WEIGHT; tried++) {
        int nearest = 0;
        for (int i = 1; i < 8; i++) {
            nearest = weights[i] > weights[nearest] ? i : nearest;
        }
        cb_glimpse glimpses[CB_MAX_NODE_PROBES];
        const size_t count = list_probes(self, cb_light_cell_node(&cell, nearest), glimpses);
        if (count > 0) {
            cb_walls_hide(self->walls->tree, at, glimpses, count);
        }
        for (size_t k = 0; k < count; k++) {
            seen += glimpses[k].share * weights[nearest];
        }
        weights[nearest] = -1;
    }
    return seen >= ENOUGH_WEIGHT;
}

static bool sees(const finder *self, cb_vec3 from, cb_vec3 to)
{
    cb_glimpse glimpse = {to, 1};
    cb_walls_hide(self->walls->tree, from, &glimpse, 1);
    return glimpse.share > 0;
}

// Gives the way that leads off the walls within `room_m` along the axes, and whether there are any.
static bool is_crowded(const finder *self, cb_vec3 at, double room_m, cb_vec3 *away)
{
    static const cb_vec3 ways[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                   {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    bool crowded = false;
    *away = (cb_vec3){0};
    for (size_t i = 0; i < CB_COUNT_OF(ways); i++) {
        if (!sees(self, at, cb_add(at, cb_scale(ways[i], room_m)))) {
            *away = cb_sub(*away, ways[i]);
            crowded = true;
        }
    }
    return crowded;
}

// A probe in a corner would darken all that it serves, so it takes as much room as it can find.
static void add_probe(finder *self, cb_light_node node, cb_vec3 at, cb_vec3 normal)
{
    const double spacing_m = self->lattice->spacing_m;
    for (int divisor = 4; divisor <= 64; divisor *= 2) {
        const double room_m = spacing_m / divisor;
        const cb_vec3 out = cb_add(at, cb_scale(normal, room_m));
        cb_vec3 away;
        is_crowded(self, out, 0.7 * room_m, &away);
        const cb_vec3 moved = cb_add(out, cb_scale(away, 0.7 * room_m));
        const cb_vec3 place = cb_light_snap(node, cb_add(moved, self->corner), spacing_m);
        const cb_vec3 local = cb_sub(place, self->corner);
        if (sees(self, at, local) && !is_crowded(self, local, 0.4 * room_m, &away) &&
            self->is_free(self->user, local)) {
            self->failed |=
                !CB_PUSH(self->lattice->probes, (cb_lattice_probe){node, place, false}) ||
                !cb_probe_index_update(&self->index);
            return;
        }
    }
}

static void try_point(finder *self, cb_vec3 on_face, cb_vec3 normal)
{
    const cb_light_walls *walls = self->walls;
    const double spacing_m = self->lattice->spacing_m;
    const cb_vec3 at = cb_add(on_face, cb_scale(normal, LIFT_M));
    const cb_light_node node = cb_light_node_at(cb_add(at, self->corner), spacing_m);
    cb_glimpse present[CB_MAX_NODE_PROBES];
    if (!self->failed && cb_light_tile_of(node.x, spacing_m, walls->tile_size_m) == walls->tile_x &&
        cb_light_tile_of(node.z, spacing_m, walls->tile_size_m) == walls->tile_z &&
        self->is_free(self->user, at) && !sees_enough(self, at) &&
        list_probes(self, node, present) < CB_MAX_NODE_PROBES) {
        add_probe(self, node, at, normal);
    }
}

static void try_sides(finder *self, const cb_light_face *face, cb_vec3 at, cb_vec3 normal)
{
    if (face->solidity.rank == 0 || !face->solidity.flipped) {
        try_point(self, at, normal);
    }
    if (face->solidity.rank == 0 || face->solidity.flipped) {
        try_point(self, at, cb_scale(normal, -1));
    }
}

static bool covers(const cb_vec3 corners[3], cb_vec3 normal, cb_vec3 at)
{
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 edge = cb_sub(corners[(i + 1) % 3], corners[i]);
        inside &= cb_dot(cb_cross(edge, cb_sub(at, corners[i])), normal) >= 0;
    }
    return inside;
}

// Tries the points at which the face crosses a grid of lines along the axis that it faces most.
static void try_grid(finder *self, const cb_light_face *face, const cb_vec3 corners[3],
                     cb_vec3 normal)
{
    const double step_m = SAMPLE_SPACINGS * self->lattice->spacing_m;
    const double n[3] = {normal.x, normal.y, normal.z};
    const int w = fabs(n[1]) >= CB_MAX(fabs(n[0]), fabs(n[2])) ? 1
                  : fabs(n[0]) >= fabs(n[2])                   ? 0
                                                               : 2;
    const int axes[2] = {(w + 1) % 3, (w + 2) % 3};
    int64_t first[2], last[2];
    for (int i = 0; i < 2; i++) {
        const int axis = axes[i];
        const double a = face->corners[0][axis], b = face->corners[1][axis],
                     c = face->corners[2][axis], margin_m = axis == 1 ? INFINITY : step_m;
        const double low = CB_MAX(CB_MIN(CB_MIN(a, b), c), -margin_m);
        const double high = CB_MIN(CB_MAX(CB_MAX(a, b), c), self->walls->tile_size_m + margin_m);
        first[i] = (int64_t)ceil(low / step_m - 0.5);
        last[i] = (int64_t)floor(high / step_m - 0.5);
    }
    for (int64_t u = first[0]; u <= last[0]; u++) {
        for (int64_t v = first[1]; v <= last[1]; v++) {
            double p[3] = {0};
            p[axes[0]] = ((double)u + 0.5) * step_m;
            p[axes[1]] = ((double)v + 0.5) * step_m;
            p[w] = cb_dot(normal, cb_sub(corners[0], (cb_vec3){p[0], p[1], p[2]})) / n[w];
            const cb_vec3 at = {p[0], p[1], p[2]};
            if (covers(corners, normal, at)) {
                try_sides(self, face, at, normal);
            }
        }
    }
}

// A face's centre is tried too, as a small room can lie between the grid's lines.
static void try_face(finder *self, const cb_light_face *face)
{
    cb_vec3 corners[3], centre = {0};
    uint64_t seed = 0;
    for (int i = 0; i < 3; i++) {
        corners[i] = (cb_vec3){face->corners[i][0], face->corners[i][1], face->corners[i][2]};
        centre = cb_add(centre, cb_scale(corners[i], 1.0 / 3));
        seed = cb_scramble(seed + (uint64_t)llround(1e3 * cb_dot(corners[i], (cb_vec3){1, 7, 49})));
    }
    const cb_vec3 across = cb_triangle_normal(corners[0], corners[1], corners[2]);
    const double area = cb_length(across) / 2, spacing_m = self->lattice->spacing_m;
    if (face->is_lid || !(area > 0)) {
        return;
    }
    const cb_vec3 normal = cb_scale(across, 0.5 / area);
    try_grid(self, face, corners, normal);
    if (cb_random_between(&seed, 0, SMALL_AREA * spacing_m * spacing_m) < area) {
        try_sides(self, face, centre, normal);
    }
}

cb_status cb_lattice_add_pockets(cb_lattice *lattice, const cb_light_input *input,
                                 const cb_light_walls *walls, cb_pocket_filter *is_free, void *user,
                                 cb_error *error)
{
    finder self = {
        .lattice = lattice,
        .walls = walls,
        .is_free = is_free,
        .user = user,
        .corner = {input->tile_x * input->tile_size_m, 0, input->tile_z * input->tile_size_m},
        .index.lattice = lattice};
    self.failed = !cb_probe_index_update(&self.index);
    for (size_t i = 0; i < input->near_count && !self.failed; i++) {
        try_face(&self, &input->near[i]);
    }
    cb_probe_index_free(&self.index);
    return self.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}
