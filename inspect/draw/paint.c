#include "inspect/draw/paint.h"

#include "base/status.h"
#include "inspect/draw/band.h"
#include "inspect/draw/relief.h"

// Samples to a pixel, each way. A band has a border of one pixel, for finding outlines.
enum { FINE = 2, BAND_PIXELS = 1 << 18 };

typedef struct painter {
    cb_band band;
    cb_painted *painted;
    float headroom_m;     // Ground this far above the navmesh is a roof over it.
    float step_m;         // Neighbouring samples this far apart in height are different floors.
    float outline, wires; // How strongly the navmesh's edges and its polygons' show.
} painter;

static const cb_color bare_floor = {214, 216, 220};

static bool has_nav(const cb_sample *sample)
{
    return sample->nav_y > CB_NOT_SAMPLED;
}

// The colour under the navmesh, and the height that casts shadows.
static cb_color paint_ground(const painter *with, const cb_sample *sample, float *height)
{
    const cb_render_def *def = with->band.def;
    const cb_color color = {sample->color[0], sample->color[1], sample->color[2]};
    const bool exists = sample->ground_y > CB_NOT_SAMPLED;
    if (exists && sample->ground_y <= def->below_m && sample->ground_y >= def->above_m) {
        *height = sample->ground_y;
        return color;
    }
    *height = sample->nav_y;
    if (has_nav(sample)) {
        return bare_floor;
    }
    if (exists && sample->ground_y > def->below_m) {
        with->painted->overhead = true;
        return cb_color_mix(CB_COLOR_OVERHEAD, color, 0.08F);
    }
    return cb_color_mix(CB_COLOR_NOTHING, color, exists ? 0.15F : 0);
}

static float edge_strength(const painter *with, const cb_sample *sample)
{
    const ptrdiff_t row = with->band.width;
    const cb_sample *around[] = {sample - 1, sample + 1, sample - row, sample + row};
    float strength = 0;
    for (size_t i = 0; i < CB_COUNT_OF(around); i++) {
        if (around[i]->nav_y < sample->nav_y - with->step_m) {
            return with->outline;
        }
        strength = around[i]->polygon != sample->polygon ? with->wires : strength;
    }
    return strength;
}

static cb_color paint_sample(const painter *with, const cb_sample *sample, bool on_stripe,
                             float *height)
{
    const cb_color ground = paint_ground(with, sample, height);
    with->painted->anything |= has_nav(sample) || sample->ground_y > CB_NOT_SAMPLED;
    if (!has_nav(sample)) {
        return ground;
    }
    const float seen = *height > sample->nav_y + with->headroom_m ? 0.4F : 1;
    if (sample->region == CB_LOOK_CLOSED) {
        with->painted->closed_region = true;
        return cb_color_mix(ground, CB_COLOR_CLOSED_REGION, seen * (on_stripe ? 0.95F : 0.6F));
    }
    with->painted->open_region |= sample->region == CB_LOOK_OPEN;
    with->painted->areas[sample->area] |= sample->connected;
    with->painted->cut_off |= !sample->connected;

    const cb_color tint = sample->connected ? cb_area_color(sample->area) : CB_COLOR_CUT_OFF;
    const cb_color filled = cb_color_mix(ground, tint, seen * (sample->connected ? 0.5F : 0.3F));
    if (sample->region == CB_LOOK_OPEN && on_stripe) {
        return cb_color_mix(filled, CB_COLOR_OPEN_REGION, seen * 0.8F);
    }
    return cb_color_mix(filled, cb_color_scale(tint, 0.55F), seen * edge_strength(with, sample));
}

static void paint_rows(const painter *with, const cb_picture *picture, float *heights, int top,
                       int rows)
{
    const size_t stride = (size_t)with->band.width;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < picture->width; x++) {
            const cb_sample *first =
                with->band.samples + FINE * ((size_t)(y + 1) * stride + (size_t)x + 1);
            const bool on_stripe = (x + top + y) % 8 < 2;
            cb_color mean = {0, 0, 0};
            float highest = CB_NOT_SAMPLED;
            for (size_t i = 0; i < FINE * FINE; i++) {
                float height;
                const cb_color color =
                    paint_sample(with, first + i / FINE * stride + i % FINE, on_stripe, &height);
                mean = cb_color_mix(mean, color, 1 / (float)(i + 1));
                highest = CB_MAX(highest, height);
            }
            cb_picture_blend(picture, x, top + y, mean, 1);
            heights[(size_t)(top + y) * (size_t)picture->width + (size_t)x] = highest;
        }
    }
}

// Lines fade as the view widens, or they would be all that is seen.
static void choose_style(painter *with, const cb_view *view)
{
    const cb_nav_source *source = with->band.source;
    const float pixel_m = (float)view->pixel_m;
    const cb_nav_agent *agent =
        source->settings.agent_count ? &source->settings.agents[source->agent] : NULL;
    with->headroom_m = agent ? (float)agent->height_m : 0;
    with->step_m = with->headroom_m / 2 + pixel_m;
    with->outline = CB_CLAMP(0.25F / pixel_m, 0, 1);
    with->wires = CB_CLAMP(0.3F - pixel_m, 0, 0.3F);
}

static cb_status paint_bands(painter *with, const cb_view *view, const cb_picture *picture,
                             float *heights, cb_error *error)
{
    cb_band *band = &with->band;
    const int most_rows = CB_MIN(CB_MAX(BAND_PIXELS / view->width, 64), view->height);
    band->sample_m = view->pixel_m / FINE;
    band->left_m = view->left_m - view->pixel_m;
    band->width = FINE * (view->width + 2);
    band->samples = calloc((size_t)band->width * FINE * (size_t)(most_rows + 2), sizeof(cb_sample));
    cb_status status = band->samples ? CB_OK : CB_FAIL_MEMORY(error);
    for (int top = 0; status == CB_OK && top < view->height; top += most_rows) {
        const int rows = CB_MIN(most_rows, view->height - top);
        band->top_m = view->top_m + (top - 1) * view->pixel_m;
        band->height = FINE * (rows + 2);
        status = cb_band_sample(band, error);
        if (status == CB_OK) {
            paint_rows(with, picture, heights, top, rows);
        }
    }
    free(band->samples);
    return status;
}

static cb_status paint_and_shade(painter *with, const cb_view *view, const cb_box *range,
                                 const cb_picture *picture, cb_error *error)
{
    float *heights = calloc((size_t)view->width * (size_t)view->height, sizeof *heights);
    if (!heights) {
        return CB_FAIL_MEMORY(error);
    }
    choose_style(with, view);
    cb_status status = paint_bands(with, view, picture, heights, error);
    if (status == CB_OK) {
        status = cb_relief_shade(picture, heights, view->pixel_m, range, error);
    }
    free(heights);
    return status;
}

cb_status cb_paint(const cb_nav_source *source, const cb_render_def *def, const cb_view *view,
                   const cb_vec3 *start, const cb_picture *picture, cb_painted *painted,
                   cb_error *error)
{
    cb_network network;
    cb_status status = cb_network_find(source, start, &network, error);
    if (status == CB_OK) {
        painter with = {.band = {.source = source, .network = &network, .def = def},
                        .painted = painted};
        status = paint_and_shade(&with, view, NULL, picture, error);
    }
    cb_network_free(&network);
    return status;
}

cb_status cb_paint_piece(const cb_nav_source *source, const cb_network *network,
                         const cb_view *view, double below_m, const cb_picture *picture,
                         cb_error *error)
{
    const cb_render_def def = {.above_m = -INFINITY, .below_m = below_m};
    cb_painted painted = {0};
    painter with = {.band = {.source = source, .network = network, .def = &def},
                    .painted = &painted};
    return paint_and_shade(&with, view, &source->store->table.source.bounds, picture, error);
}
