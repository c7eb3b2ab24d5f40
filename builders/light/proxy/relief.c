#include "builders/light/proxy/relief.h"

#include "base/memory.h"

#define CELL_M 4.0
#define KERB_M 1.0        // What rises less than this is ground.
#define LEVEL 0.5         // The least of a normal that points up or down, if the face is no wall.
#define INSET_M 0.01      // A wall on the line between two cells belongs to the one behind it.
#define AREA_STEPS 65536. // In a square metre.
#define COLOR_STEPS 1024.
#define MAX_COLOR 1e5

enum { MAX_SIDE = 64, MAX_CORNERS = 12 };

typedef struct polygon {
    cb_vec3 corners[MAX_CORNERS];
    int count;
} polygon;

// The share of one face that lies in one cell.
typedef struct shard {
    const cb_light_face *face;
    cb_box box;
    double area_m2, normal_y;
} shard;

// Infinite where a cell has no such thing.
typedef struct heights {
    double ground, top, underside, foot_of_walls;
} heights;

typedef struct raster {
    cb_proxy_relief *relief;
    heights *heights;
} raster;

typedef void shard_fn(raster *self, size_t cell, const shard *piece);

void cb_tint_add(cb_tint *tint, const cb_tint *more)
{
    tint->area += more->area;
    for (int i = 0; i < CB_TINT_CHANNELS; i++) {
        tint->sums[i] += more->sums[i];
    }
}

double cb_tint_mean(const cb_tint *tint, int channel)
{
    return tint->area > 0 ? (double)tint->sums[channel] / (double)tint->area / COLOR_STEPS : 0;
}

static void tint_with(cb_tint *tint, const shard *piece)
{
    const float *colors[] = {piece->face->albedo, piece->face->emission, piece->face->lamp};
    const uint64_t area = (uint64_t)ceil(piece->area_m2 * AREA_STEPS);
    tint->area += area;
    for (int i = 0; i < CB_TINT_CHANNELS; i++) {
        const double color = CB_CLAMP(colors[i / 3][i % 3], 0, MAX_COLOR);
        tint->sums[i] += area * (uint64_t)round(color * COLOR_STEPS);
    }
}

// Keeps the side on which `normal` · point is at most `limit`.
static polygon cut(const polygon *whole, cb_vec3 normal, double limit)
{
    polygon part = {.count = 0};
    for (int i = 0; i < whole->count && part.count + 2 <= MAX_CORNERS; i++) {
        const cb_vec3 a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        const double over_a = cb_dot(a, normal) - limit, over_b = cb_dot(b, normal) - limit;
        if (over_a <= 0) {
            part.corners[part.count++] = a;
        }
        if ((over_a < 0 && over_b > 0) || (over_a > 0 && over_b < 0)) {
            part.corners[part.count++] = cb_lerp(a, b, over_a / (over_a - over_b));
        }
    }
    return part;
}

static polygon band(const polygon *whole, cb_vec3 axis, int index, double cell_m)
{
    const polygon below = cut(whole, axis, (index + 1) * cell_m);
    return cut(&below, cb_scale(axis, -1), -index * cell_m);
}

static cb_box bounds_of(const polygon *shape)
{
    cb_box box = cb_box_empty();
    for (int i = 0; i < shape->count; i++) {
        box = cb_box_include(box, shape->corners[i]);
    }
    return box;
}

static double area_of(const polygon *shape)
{
    cb_vec3 sum = {0, 0, 0};
    for (int i = 2; i < shape->count; i++) {
        sum = cb_add(
            sum, cb_triangle_normal(shape->corners[0], shape->corners[i - 1], shape->corners[i]));
    }
    return cb_length(sum) / 2;
}

static int cell_at(const cb_proxy_relief *relief, double at_m)
{
    return (int)CB_CLAMP(floor(at_m / relief->cell_m), 0, relief->side - 1);
}

static void shatter(raster *self, const cb_light_face *face, shard_fn *visit)
{
    const cb_proxy_relief *relief = self->relief;
    polygon whole = {.count = 3};
    for (int i = 0; i < 3; i++) {
        whole.corners[i] = (cb_vec3){face->corners[i][0], face->corners[i][1], face->corners[i][2]};
    }
    cb_vec3 normal = cb_triangle_normal(whole.corners[0], whole.corners[1], whole.corners[2]);
    const double length = cb_length(normal);
    if (face->is_lid || !(length > 0)) {
        return;
    }
    normal = cb_scale(normal, (face->solidity.flipped ? -1 : 1) / length);
    for (int i = 0; i < 3 && fabs(normal.y) < LEVEL; i++) {
        whole.corners[i].x -= normal.x * INSET_M;
        whole.corners[i].z -= normal.z * INSET_M;
    }
    // A sheet has no back, so it is ground whichever way it was wound.
    const double normal_y = face->solidity.rank == 0 ? fabs(normal.y) : normal.y;
    const cb_box box = bounds_of(&whole);
    for (int z = cell_at(relief, box.min.z); z <= cell_at(relief, box.max.z); z++) {
        const polygon row = band(&whole, (cb_vec3){0, 0, 1}, z, relief->cell_m);
        const cb_box span = bounds_of(&row);
        for (int x = cell_at(relief, span.min.x); x <= cell_at(relief, span.max.x); x++) {
            const polygon part = band(&row, (cb_vec3){1, 0, 0}, x, relief->cell_m);
            const shard piece = {face, bounds_of(&part), area_of(&part), normal_y};
            if (piece.area_m2 > 1e-6) {
                visit(self, (size_t)z * (size_t)relief->side + (size_t)x, &piece);
            }
        }
    }
}

static void measure(raster *self, size_t cell, const shard *piece)
{
    heights *own = &self->heights[cell];
    self->relief->floor_m = CB_MIN(self->relief->floor_m, piece->box.min.y);
    own->top = CB_MAX(own->top, piece->box.max.y);
    if (piece->normal_y >= LEVEL) {
        own->ground = CB_MIN(own->ground, piece->box.min.y);
    } else if (piece->normal_y <= -LEVEL) {
        own->underside = CB_MAX(own->underside, piece->box.min.y);
    } else {
        own->foot_of_walls = CB_MIN(own->foot_of_walls, piece->box.min.y);
    }
}

static double ground_of(const cb_proxy_relief *relief, const heights *own)
{
    return isfinite(own->ground) ? own->ground : relief->floor_m;
}

static void paint(raster *self, size_t cell, const shard *piece)
{
    const heights *own = &self->heights[cell];
    const double ground_m = ground_of(self->relief, own);
    cb_mass *block = &self->relief->blocks[cell];
    if (piece->normal_y >= LEVEL && piece->box.min.y <= ground_m + KERB_M) {
        tint_with(&self->relief->ground[cell].tint, piece);
    } else if (piece->box.max.y > ground_m + KERB_M) {
        tint_with(&block->tint, piece);
        if (piece->box.max.y >= (ground_m + own->top) / 2) {
            block->box = cb_box_union(block->box, piece->box);
        }
    }
}

static void settle(cb_proxy_relief *relief, size_t cell, const heights *own)
{
    const size_t row = cell / (size_t)relief->side, column = cell % (size_t)relief->side;
    const double x = (double)column * relief->cell_m, z = (double)row * relief->cell_m;
    if (isfinite(own->ground)) {
        relief->ground[cell].box = (cb_box){{x, relief->floor_m, z},
                                            {x + relief->cell_m, own->ground, z + relief->cell_m}};
    }
    cb_box *box = &relief->blocks[cell].box;
    if (!cb_box_is_empty(*box)) {
        box->min.y = CB_MAX(ground_of(relief, own), CB_MIN(own->underside, own->foot_of_walls));
    } else {
        relief->blocks[cell] = (cb_mass){.box = cb_box_empty()};
    }
}

bool cb_relief_make(const cb_light_face *faces, size_t count, double tile_size_m,
                    cb_proxy_relief *relief)
{
    int side = 2;
    while (side < MAX_SIDE && tile_size_m / side > CELL_M * 1.5) {
        side *= 2;
    }
    const size_t cells = (size_t)side * (size_t)side;
    *relief = (cb_proxy_relief){side, tile_size_m / side, INFINITY,
                                cb_allocate(NULL, cells, sizeof(cb_mass)),
                                cb_allocate(NULL, cells, sizeof(cb_mass))};
    raster self = {relief, cb_allocate(NULL, cells, sizeof *self.heights)};
    const bool made = relief->ground && relief->blocks && self.heights;
    for (size_t i = 0; made && i < cells; i++) {
        self.heights[i] = (heights){INFINITY, -INFINITY, -INFINITY, INFINITY};
        relief->ground[i].box = relief->blocks[i].box = cb_box_empty();
    }
    for (size_t i = 0; made && i < count; i++) {
        shatter(&self, &faces[i], measure);
    }
    for (size_t i = 0; made && i < count; i++) {
        shatter(&self, &faces[i], paint);
    }
    for (size_t i = 0; made && i < cells; i++) {
        settle(relief, i, &self.heights[i]);
    }
    free(self.heights);
    return made;
}

// Ground keeps the lowest of the four tops, so that it buries nothing. Blocks keep the highest, and
// the outline of those that reach half way to it.
static cb_mass join(const cb_mass *const four[4], bool is_ground)
{
    cb_box all = cb_box_empty();
    double lowest_m = INFINITY;
    for (int i = 0; i < 4; i++) {
        all = cb_box_union(all, four[i]->box);
        lowest_m = cb_box_is_empty(four[i]->box) ? lowest_m : CB_MIN(lowest_m, four[i]->box.max.y);
    }
    cb_mass joined = {.box = cb_box_empty()};
    for (int i = 0; i < 4 && !cb_box_is_empty(all); i++) {
        if (is_ground || four[i]->box.max.y >= (all.min.y + all.max.y) / 2) {
            joined.box = cb_box_union(joined.box, four[i]->box);
            cb_tint_add(&joined.tint, &four[i]->tint);
        }
    }
    if (!cb_box_is_empty(all)) {
        joined.box.min.y = all.min.y;
        joined.box.max.y = is_ground ? lowest_m : all.max.y;
    }
    return joined;
}

void cb_relief_halve(cb_proxy_relief *relief)
{
    const size_t side = (size_t)relief->side, half = side / 2;
    cb_mass *layers[] = {relief->ground, relief->blocks};
    for (int layer = 0; layer < 2; layer++) {
        for (size_t i = 0; i < half * half; i++) {
            const cb_mass *first = &layers[layer][i / half * 2 * side + i % half * 2];
            const cb_mass *const four[] = {first, first + 1, first + side, first + side + 1};
            layers[layer][i] = join(four, layer == 0);
        }
    }
    relief->side /= 2;
    relief->cell_m *= 2;
}

void cb_relief_free(cb_proxy_relief *relief)
{
    free(relief->ground);
    free(relief->blocks);
    *relief = (cb_proxy_relief){0};
}
