// Glowing faces are diced into specks. Those in one cell that face the same way make a lamp.
#include "builders/light/trace/lamps.h"

#include "builders/light/pack.h"
#include "builders/light/trace/faces.h"
#include "builders/light/wall_mesh.h"
#include "builders/light/walls.h"

#include <string.h>

// In spacings.
#define SPECK_SIZE 0.125
#define CELL_SIZE 0.5
#define HIGHEST 2        // Above a floor.
#define WIDEST_AREA 0.75 // Probes follow the light of more than this in the cells around.

// Half a spacing away, a lamp gives at least this share of the sky's light, in some lighting.
#define FAINTEST 0.15

// A lamp stands this far off its face, which is more than a stored wall strays.
#define LIFT_M 0.03

// A wide glow has millions of specks, so they are merged as they come.
enum { LOOSE_SPECKS = 1 << 16 };

typedef struct cell {
    int32_t keys[5]; // Whether it is switched, the way that it faces, and its x, y and z.
} cell;

// A speck, or all those of a cell.
typedef struct glow {
    cell home;
    uint64_t order;
    double area_m2;
    cb_vec3 power;      // Red, green and blue radiance, times area.
    cb_vec3 at, normal; // Sums, weighted by power.
} glow;

typedef struct finder {
    const cb_lamp_search *search;
    cb_box reach;
    CB_ARRAY(glow) glows;
    size_t merged_count;
    uint64_t speck_count;
    bool failed;

    const cb_light_face *face; // The one in hand.
    cb_vec3 normal;
} finder;

// Part of a face. Each corner is a pair of weights.
typedef struct shard {
    double u[3], v[3];
    double area_m2;
    bool is_low;
} shard;

static double total_of(cb_vec3 color)
{
    return color.x + color.y + color.z;
}

static int32_t way_of(cb_vec3 n)
{
    return fabs(n.y) >= CB_MAX(fabs(n.x), fabs(n.z)) ? 2 + (n.y < 0)
           : fabs(n.x) >= fabs(n.z)                  ? n.x < 0
                                                     : 4 + (n.z < 0);
}

// It takes a glow for its cell too.
static int compare_cells(const void *left, const void *right)
{
    const cell *a = left, *b = right;
    int order = 0;
    for (size_t i = 0; order == 0 && i < CB_COUNT_OF(a->keys); i++) {
        order = CB_COMPARE(a->keys[i], b->keys[i]);
    }
    return order;
}

static int compare_glows(const void *left, const void *right)
{
    const glow *a = left, *b = right;
    const int order = compare_cells(&a->home, &b->home);
    return order ? order : CB_COMPARE(a->order, b->order);
}

static void merge(finder *self)
{
    glow *glows = self->glows.items;
    cb_sort(glows, self->glows.count, sizeof *glows, compare_glows);
    size_t kept = 0;
    for (size_t i = 0; i < self->glows.count; i++) {
        if (kept == 0 || compare_cells(&glows[kept - 1].home, &glows[i].home) != 0) {
            glows[kept++] = glows[i];
            continue;
        }
        glow *sum = &glows[kept - 1];
        sum->area_m2 += glows[i].area_m2;
        sum->power = cb_add(sum->power, glows[i].power);
        sum->at = cb_add(sum->at, glows[i].at);
        sum->normal = cb_add(sum->normal, glows[i].normal);
    }
    self->glows.count = self->merged_count = kept;
}

// A solid's face shines outward only.
static void add_speck(finder *self, cb_vec3 at, double area_m2, const float color[3])
{
    const double cell_m = CELL_SIZE * self->search->input->spacing_m;
    const cb_solidity solidity = self->face->solidity;
    const cb_vec3 power = cb_scale(cb_vec3_of_floats(color), area_m2);
    for (int back = 0; back < 2; back++) {
        const cb_vec3 normal = cb_scale(self->normal, back ? -1 : 1);
        const cb_light_node in = cb_light_node_at(at, cell_m);
        const glow speck = {{{cb_light_is_switched(self->face), way_of(normal), in.x, in.y, in.z}},
                            self->speck_count++,
                            area_m2,
                            power,
                            cb_scale(at, total_of(power)),
                            cb_scale(normal, total_of(power))};
        if (solidity.rank == 0 || solidity.flipped == back) {
            self->failed |= !CB_PUSH(self->glows, speck);
        }
    }
    if (self->glows.count > 2 * self->merged_count + LOOSE_SPECKS) {
        merge(self);
    }
}

// On either side of the face, and far enough out to miss a sill.
static bool is_near_floor(const finder *self, cb_vec3 at)
{
    const double spacing_m = self->search->input->spacing_m;
    for (int side = 1; side >= -1; side -= 2) {
        const cb_vec3 from = cb_add(at, cb_scale(self->normal, side * spacing_m / 4));
        const cb_ray plumb = cb_light_ray(from, (cb_vec3){0, -1, 0}, HIGHEST * spacing_m);
        if (cb_rays_blocked(self->search->rays, &plumb)) {
            return true;
        }
    }
    return false;
}

static void color_around(const cb_light_face *face, double u, double v, double blur_m,
                         float color[3])
{
    if (face->glow_map) {
        cb_light_glow_around(face, (float)u, (float)v, (float)blur_m, color);
    } else {
        memcpy(color, cb_light_is_switched(face) ? face->lamp : face->emission, sizeof(float[3]));
    }
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the longest side.
static void dice(finder *self, shard part)
{
    cb_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = cb_light_face_point(self->face, part.u[i], part.v[i]);
    }
    int side = 0;
    double size_m = 0;
    for (int i = 0; i < 3; i++) {
        const double length_m = cb_distance(corners[i], corners[(i + 1) % 3]);
        side = length_m > size_m ? i : side;
        size_m = CB_MAX(size_m, length_m);
    }
    const double u = (part.u[0] + part.u[1] + part.u[2]) / 3;
    const double v = (part.v[0] + part.v[1] + part.v[2]) / 3;
    const double spacing_m = self->search->input->spacing_m;
    const cb_vec3 middle = cb_light_face_point(self->face, u, v);
    const bool is_speck = size_m <= SPECK_SIZE * spacing_m;
    float color[3];
    color_around(self->face, u, v, size_m * (is_speck ? 0.25 : 0.7), color);
    if (self->failed || !(cb_light_sum(color) > 0) ||
        cb_box_distance(self->reach, middle) > (is_speck ? 0 : size_m)) {
        return;
    }
    if (!part.is_low && size_m <= spacing_m) {
        if (!is_near_floor(self, middle)) {
            return;
        }
        part.is_low = true;
    }
    if (is_speck) {
        add_speck(self, middle, part.area_m2, color);
        return;
    }
    part.area_m2 /= 2;
    for (int end = 0; end < 2; end++) {
        shard half = part;
        half.u[(side + end) % 3] = (part.u[side] + part.u[(side + 1) % 3]) / 2;
        half.v[(side + end) % 3] = (part.v[side] + part.v[(side + 1) % 3]) / 2;
        dice(self, half);
    }
}

static void add_face(finder *self, const cb_light_face *face)
{
    if (face->is_lid || !cb_light_glows(face)) {
        return;
    }
    const double spacing_m = self->search->input->spacing_m;
    const cb_vec3 across = cb_light_face_normal(face);
    const double area_m2 = cb_length(across) / 2;
    if (area_m2 > 0 && (face->glow_map || area_m2 < WIDEST_AREA * spacing_m * spacing_m)) {
        self->face = face;
        self->normal = cb_scale(across, 0.5 / area_m2);
        dice(self, (shard){{0, 1, 0}, {0, 0, 1}, area_m2, false});
    }
}

static bool is_small(const finder *self, const glow *own)
{
    double area_m2 = 0;
    for (int i = 0; i < 27; i++) {
        cell beside = own->home;
        beside.keys[2] += i % 3 - 1;
        beside.keys[3] += i / 3 % 3 - 1;
        beside.keys[4] += i / 9 - 1;
        const glow *found =
            bsearch(&beside, self->glows.items, self->glows.count, sizeof *found, compare_cells);
        area_m2 += found ? found->area_m2 : 0;
    }
    const double spacing_m = self->search->input->spacing_m;
    return area_m2 < WIDEST_AREA * spacing_m * spacing_m;
}

static bool stands_out(const cb_light_input *input, const glow *own)
{
    const double light = total_of(own->power) / (CB_PI * input->spacing_m * input->spacing_m / 4);
    bool does = false;
    for (const cb_light_sky *sky = input->skies; sky < input->skies + input->sky_count; sky++) {
        does |= light * (own->home.keys[0] ? sky->lamps : 1) > FAINTEST * cb_light_sum(sky->sky);
    }
    return does;
}

// Lookups know only walls, so a lamp is of no use if its shade is too thin to be one.
static bool shines_freely(const cb_lamp_search *search, cb_vec3 at, cb_vec3 normal)
{
    int open = 0, shaded = 0;
    for (int i = 0; i < 8; i++) {
        const cb_vec3 aside = {i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i & 4 ? 0.5 : -0.5};
        const cb_vec3 way = cb_scale(cb_add(normal, aside), search->input->spacing_m / 4);
        const cb_ray ray = cb_light_ray(at, way, 1);
        cb_glimpse glimpse = {cb_add(at, way), 1};
        cb_walls_hide(search->walls, at, &glimpse, 1);
        open += glimpse.share > 0;
        shaded += glimpse.share > 0 && cb_rays_blocked(search->rays, &ray);
    }
    return 4 * shaded <= open && cb_light_space_is_free(search->space, search->rays, at);
}

// False if it is not worth having.
static bool make_lamp(const finder *self, const glow *own, cb_lamp *lamp)
{
    const cb_vec3 normal = cb_scale(own->normal, 1 / cb_length(own->normal));
    const cb_vec3 at =
        cb_add(cb_scale(own->at, 1 / total_of(own->power)), cb_scale(normal, LIFT_M));
    if (!stands_out(self->search->input, own) || !cb_is_finite(at) || !is_small(self, own) ||
        !shines_freely(self->search, at, normal)) {
        return false;
    }
    // Where its specks face several ways, less of it shows from any one.
    const cb_vec3 facing = cb_scale(own->normal, 127 / total_of(own->power));
    *lamp = (cb_lamp){
        .area_m2 = (float)own->area_m2,
        .facing = {(int8_t)lround(facing.x), (int8_t)lround(facing.y), (int8_t)lround(facing.z)},
        .is_switched = (uint8_t)own->home.keys[0]};
    float radiance[3];
    cb_vec3_to_floats(at, lamp->at);
    cb_vec3_to_floats(cb_scale(own->power, 1 / own->area_m2), radiance);
    lamp->scale = cb_light_pack(radiance, 3, lamp->codes);
    return lamp->area_m2 > 0;
}

static int compare_bytes(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(cb_lamp));
}

static int compare_strengths(const void *left, const void *right)
{
    const cb_lamp *a = left, *b = right;
    const int order =
        CB_COMPARE(b->area_m2 * cb_cube_scale(b->scale), a->area_m2 * cb_cube_scale(a->scale));
    return order ? order : compare_bytes(a, b);
}

static int compare_places(const void *left, const void *right)
{
    const cb_lamp *a = left, *b = right;
    return a->at[0] != b->at[0] ? CB_COMPARE(a->at[0], b->at[0]) : compare_bytes(a, b);
}

bool cb_lattice_find_lamps(cb_lattice *lattice, const cb_lamp_search *search)
{
    const cb_light_input *input = search->input;
    const double margin_m = CB_WALL_MARGIN_SPACINGS * input->spacing_m - LIFT_M;
    finder self = {search, .reach = cb_wall_reach(input->tile_size_m, margin_m)};
    for (size_t i = 0; i < input->near_count; i++) {
        add_face(&self, &input->near[i]);
    }
    merge(&self);
    for (size_t i = 0; i < self.glows.count && !self.failed; i++) {
        cb_lamp lamp;
        self.failed =
            make_lamp(&self, &self.glows.items[i], &lamp) && !CB_PUSH(lattice->lamps, lamp);
    }
    free(self.glows.items);
    cb_sort(lattice->lamps.items, lattice->lamps.count, sizeof(cb_lamp), compare_strengths);
    lattice->lamps.count = CB_MIN(lattice->lamps.count, CB_MAX_LAMPS);
    cb_sort(lattice->lamps.items, lattice->lamps.count, sizeof(cb_lamp), compare_places);
    return !self.failed;
}
