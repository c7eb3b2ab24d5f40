#include "inspect/draw/relief.h"

#include "base/maths.h"
#include "base/status.h"

static const float shadow_depth = 0.32F, shade_depth = 0.45F, height_tone = 0.2F;

typedef struct relief {
    const float *heights;
    int width, height;
    float pixel_m;
    float lowest, highest;
    float longest; // Of a shadow, in pixels.
} relief;

static float height_at(const relief *land, int x, int y)
{
    return land->heights[(size_t)CB_CLAMP(y, 0, land->height - 1) * (size_t)land->width +
                         (size_t)CB_CLAMP(x, 0, land->width - 1)];
}

// How much of the sky the pixels around hide, from 0 to 1.
static float enclosure(const relief *land, int x, int y)
{
    static const int offsets[][2] = {{1, 0},  {-1, 0},  {0, 1}, {0, -1}, {2, 2}, {-2, 2},
                                     {2, -2}, {-2, -2}, {5, 0}, {-5, 0}, {0, 5}, {0, -5}};
    const float here = height_at(land, x, y);
    float hidden = 0;
    for (size_t i = 0; i < CB_COUNT_OF(offsets); i++) {
        const int dx = offsets[i][0], dy = offsets[i][1];
        // Steps as small as the map's own are no walls.
        const float rise = height_at(land, x + dx, y + dy) - here - 0.1F;
        if (rise > 0) {
            hidden += rise / (rise + 2 * land->pixel_m * (float)(abs(dx) + abs(dy)));
        }
    }
    const size_t count = CB_COUNT_OF(offsets);
    return hidden / (float)count;
}

// `ceiling` holds how high shadow reaches in each column. Carried down the picture a row at a time,
// it sinks as the sun's rays do, and mixing neighbours blurs it more the farther it has come.
static void shade_row(const relief *land, const cb_picture *picture, int y, float *ceiling)
{
    // A low sun brings out a low town, and a high one keeps streets between towers readable.
    const float sun_slope = CB_CLAMP((land->highest - land->lowest) / 80, 1.3F, 2.6F);
    const float sink = sun_slope * 1.25F * land->pixel_m;
    for (int x = land->width - 1; x >= 0; x--) {
        const float here = height_at(land, x, y);
        const float carried = 0.25F * ceiling[x] + 0.75F * ceiling[CB_MAX(x - 1, 0)] - sink;
        const float reach = CB_MIN(carried, CB_MAX(here, land->lowest) + land->longest * sink);
        ceiling[x] = CB_MAX(CB_MAX(reach, here), land->lowest);
        if (isinf(here)) {
            continue;
        }
        const float depth = CB_MAX(reach - here - 0.1F, 0);
        const float shadow = shadow_depth * depth / (depth + 2 * sink);
        const float level =
            sqrtf(CB_MAX(here - land->lowest, 0) / CB_MAX(land->highest - land->lowest, 8));
        const float light =
            (1 - shade_depth * enclosure(land, x, y)) * (1 + height_tone * (level - 0.25F));
        const uint8_t *rgb = cb_picture_at(picture, x, y);
        // Shadows lose less blue, as they do under a sky.
        const cb_color lit = {(float)rgb[0] * (1 - 1.1F * shadow), (float)rgb[1] * (1 - shadow),
                              (float)rgb[2] * (1 - 0.75F * shadow)};
        cb_picture_blend(picture, x, y, cb_color_scale(lit, light), 1);
    }
}

cb_status cb_relief_shade(const cb_picture *picture, const float *heights, double pixel_m,
                          const cb_box *range, cb_error *error)
{
    relief land = {heights,  picture->width, picture->height, (float)pixel_m,
                   INFINITY, -INFINITY,      INFINITY};
    for (size_t i = 0; i < (size_t)land.width * (size_t)land.height; i++) {
        land.lowest = isinf(heights[i]) ? land.lowest : CB_MIN(land.lowest, heights[i]);
        land.highest = CB_MAX(land.highest, heights[i]);
    }
    if (isinf(land.lowest)) {
        return CB_OK;
    }
    if (range) {
        land.lowest = (float)range->min.y;
        land.highest = (float)range->max.y;
        land.longest = CB_RELIEF_REACH;
    }
    float *ceiling = calloc((size_t)land.width, sizeof *ceiling);
    if (!ceiling) {
        return CB_FAIL_MEMORY(error);
    }
    for (int x = 0; x < land.width; x++) {
        ceiling[x] = land.lowest;
    }
    for (int y = 0; y < land.height; y++) {
        shade_row(&land, picture, y, ceiling);
    }
    free(ceiling);
    return CB_OK;
}
