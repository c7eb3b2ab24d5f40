#include "builders/light/swatches.h"

#include "builders/rays/rays.h"
#include "builders/texture/texture.h"

#include <stdatomic.h>
#include <string.h>

// A swatch has SIDE² texels, each the mean of TAPS² of the texture's.
enum { SIDE = 64, TAPS = 4, WHITE = 1 << 19 };

typedef struct cb_swatch {
    float texels[SIDE * SIDE][4], mean[4];
    uint32_t sums[SIDE + 1][SIDE + 1][4]; // Of the texels above and to the left, in 1/WHITE.
} swatch;

struct cb_swatches {
    const cb_scene *scene;
    _Atomic(swatch *) items[]; // For each texture, or NULL until it is needed.
};

cb_swatches *cb_swatches_create(const cb_scene *scene)
{
    cb_swatches *self = calloc(1, sizeof *self + scene->textures.count * sizeof *self->items);
    if (self) {
        self->scene = scene;
    }
    return self;
}

void cb_swatches_destroy(cb_swatches *swatches)
{
    for (size_t i = 0; i < swatches->scene->textures.count; i++) {
        free(atomic_load(&swatches->items[i]));
    }
    free(swatches);
}

static void shrink(const cb_scene_texture *texture, const cb_image *image, swatch *made)
{
    enum { ACROSS = SIDE * TAPS };
    for (int y = 0; y < ACROSS; y++) {
        for (int x = 0; x < ACROSS; x++) {
            float rgba[4];
            cb_rays_texel(image, ((float)x + 0.5F) / ACROSS, ((float)y + 0.5F) / ACROSS, rgba);
            if (texture->alpha != CB_ALPHA_BLENDS) {
                rgba[3] =
                    texture->alpha == CB_ALPHA_CUTS && rgba[3] < texture->alpha_cutoff ? 0 : 1;
            }
            for (int i = 0; i < 4; i++) {
                made->texels[y / TAPS * SIDE + x / TAPS][i] += rgba[i] / (TAPS * TAPS);
            }
        }
    }
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        made->mean[i % 4] += made->texels[i / 4][i % 4] / (SIDE * SIDE);
    }
}

// Whole numbers, so that the sum over a black box is exactly zero (Crow, 1984).
static void sum_up(swatch *made)
{
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            for (int i = 0; i < 4; i++) {
                made->sums[y + 1][x + 1][i] = (uint32_t)(made->texels[y * SIDE + x][i] * WHITE) +
                                              made->sums[y][x + 1][i] + made->sums[y + 1][x][i] -
                                              made->sums[y][x][i];
            }
        }
    }
}

// Two threads may shrink the same texture. Their swatches are equal, and the first is kept.
cb_status cb_swatches_find(cb_swatches *swatches, const cb_scene_texture *texture,
                           const cb_swatch **found, cb_error *error)
{
    _Atomic(swatch *) *slot = &swatches->items[texture - swatches->scene->textures.items];
    if (!atomic_load(slot)) {
        cb_image image = {0};
        cb_status status = cb_texture_decode(texture, &image, NULL, error);
        swatch *made = calloc(1, sizeof *made), *none = NULL;
        if (status == CB_OK && !made) {
            status = CB_FAIL_MEMORY(error);
        } else if (status == CB_OK) {
            shrink(texture, &image, made);
            sum_up(made);
        }
        if (status != CB_OK || !atomic_compare_exchange_strong(slot, &none, made)) {
            free(made);
        }
        free(image.texels);
        CB_TRY(status);
    }
    *found = atomic_load(slot);
    return CB_OK;
}

// The texture repeats.
static int texel_at(double coordinate)
{
    return CB_MIN((int)((coordinate - floor(coordinate)) * SIDE), SIDE - 1);
}

static const float *texel_of(const cb_swatch *map, double u, double v)
{
    return map->texels[texel_at(v) * SIDE + texel_at(u)];
}

// The texels from `first` up to `end`. Those past SIDE wrap around.
typedef struct run {
    int first, end;
} run;

static run run_of(float low, float high)
{
    const float length = (high - low) * SIDE;
    if (!(length < SIDE && fabsf(low) < 1e6F)) {
        return (run){0, SIDE};
    }
    const int count = CB_MAX((int)(length + 0.5F), 1);
    const double start = (low + high) * (SIDE / 2.0) - (count - 1) / 2.0;
    const int first = (int)(start + SIDE * 0x1p20) % SIDE;
    return (run){first, first + count};
}

static void add_box(const swatch *map, run xs, run ys, uint32_t sum[4])
{
    for (int i = 0; i < 4; i++) {
        sum[i] += map->sums[ys.end][xs.end][i] - map->sums[ys.end][xs.first][i] -
                  map->sums[ys.first][xs.end][i] + map->sums[ys.first][xs.first][i];
    }
}

void cb_swatch_blur(const cb_swatch *map, const float low[2], const float high[2], float color[3])
{
    const run xs = run_of(low[0], high[0]), ys = run_of(low[1], high[1]);
    const run columns[] = {{xs.first, CB_MIN(xs.end, SIDE)}, {0, CB_MAX(xs.end - SIDE, 0)}};
    const run rows[] = {{ys.first, CB_MIN(ys.end, SIDE)}, {0, CB_MAX(ys.end - SIDE, 0)}};
    uint32_t sum[4] = {0};
    for (int row = 0; row < (ys.end > SIDE ? 2 : 1); row++) {
        add_box(map, columns[0], rows[row], sum);
        add_box(map, columns[1], rows[row], sum);
    }
    const float scale = 1 / (WHITE * (float)((xs.end - xs.first) * (ys.end - ys.first)));
    for (int i = 0; i < 3; i++) {
        color[i] = (float)sum[i] * scale;
    }
}

int cb_swatch_compare(const cb_swatch *a, const cb_swatch *b)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): any fixed order will do.
    return a == b || !a || !b ? CB_COMPARE(a != NULL, b != NULL) : memcmp(a, b, sizeof *a);
}

// Whether the triangle spans so much of the texture that a few samples would be mere chance.
static bool is_wide(const cb_corner_look corners[3])
{
    double widest = 0;
    for (int i = 0; i < 6; i++) {
        widest =
            fmax(widest, fabs((double)corners[i % 3].uv[i / 3] - corners[(i + 1) % 3].uv[i / 3]));
    }
    return widest >= 0.9;
}

cb_status cb_swatches_mean(cb_swatches *swatches, const cb_scene_texture *texture,
                           const cb_triangle_look *look, float rgba[4], cb_error *error)
{
    // The middles of the nine equal triangles that a triangle falls into, in ninths.
    static const int weights[9][3] = {{7, 1, 1}, {1, 7, 1}, {1, 1, 7}, {4, 4, 1}, {4, 1, 4},
                                      {1, 4, 4}, {5, 2, 2}, {2, 5, 2}, {2, 2, 5}};
    static const cb_triangle_look no_look;
    rgba[0] = rgba[1] = rgba[2] = rgba[3] = texture ? 0 : 1;
    if (!texture) {
        return CB_OK;
    }
    const swatch *own = NULL;
    CB_TRY(cb_swatches_find(swatches, texture, &own, error));
    const cb_corner_look *corners = (look ? look : &no_look)->corners;
    if (is_wide(corners)) {
        memcpy(rgba, own->mean, sizeof own->mean);
        return CB_OK;
    }
    for (size_t tap = 0; tap < CB_COUNT_OF(weights); tap++) {
        double u = 0, v = 0;
        for (int i = 0; i < 3; i++) {
            u += weights[tap][i] / 9.0 * corners[i].uv[0];
            v += weights[tap][i] / 9.0 * corners[i].uv[1];
        }
        for (int i = 0; i < 4; i++) {
            rgba[i] += texel_of(own, u, v)[i] / 9;
        }
    }
    return CB_OK;
}
