#include "builders/texture/mips.h"

#include "base/maths.h"
#include "base/memory.h"
#include "builders/texture/srgb.h"
#include "runtime/scenery/texture_format.h"

#include <string.h>

enum { ALPHA = 3, ALPHA_BINS = 4096 };

// BC3 may move an alpha by a fourteenth of the range, which must not carry it over the cutoff.
enum { CUTOFF_MARGIN = 20 };

// In linear light, with the colour multiplied by the alpha.
typedef struct light {
    float parts[4];
} light;

// The texels of a row or column that one texel of the next mip covers.
typedef struct span {
    uint32_t first, count;
    float weights[3];
} span;

static size_t texel_count(const cb_image *image)
{
    return (size_t)image->width * image->height;
}

// An odd size is shared out evenly, so that no texel is lost and the image does not shift.
static span span_of(uint32_t index, uint32_t size)
{
    if (size == 1) {
        return (span){0, 1, {1}};
    }
    if (size % 2 == 0) {
        return (span){2 * index, 2, {0.5F, 0.5F}};
    }
    const uint32_t half = size / 2;
    return (span){2 * index,
                  3,
                  {(float)(half - index) / (float)size, (float)half / (float)size,
                   (float)(index + 1) / (float)size}};
}

static light light_of(const cb_srgb *srgb, const uint8_t *texel)
{
    const float alpha = (float)texel[ALPHA] / 255;
    return (light){{srgb->linear[texel[0]] * alpha, srgb->linear[texel[1]] * alpha,
                    srgb->linear[texel[2]] * alpha, alpha}};
}

// `exact` is `from` before it was rounded, or NULL for the image itself.
static light mean_of(const cb_srgb *srgb, const cb_image *from, const light *exact, span across,
                     span down)
{
    light sum = {{0}};
    for (uint32_t y = 0; y < down.count; y++) {
        for (uint32_t x = 0; x < across.count; x++) {
            const size_t at = (size_t)(down.first + y) * from->width + across.first + x;
            const light one = exact ? exact[at] : light_of(srgb, from->texels + 4 * at);
            for (int k = 0; k < 4; k++) {
                sum.parts[k] += one.parts[k] * (across.weights[x] * down.weights[y]);
            }
        }
    }
    return sum;
}

static void halve(const cb_srgb *srgb, const cb_image *from, const light *exact, cb_image *to,
                  light *means)
{
    for (uint32_t y = 0; y < to->height; y++) {
        const span down = span_of(y, from->height);
        for (uint32_t x = 0; x < to->width; x++) {
            const size_t at = (size_t)y * to->width + x;
            means[at] = mean_of(srgb, from, exact, span_of(x, from->width), down);
            const float *parts = means[at].parts, alpha = parts[ALPHA];
            for (size_t k = 0; k < 3; k++) {
                to->texels[4 * at + k] = alpha > 0 ? cb_srgb_code(srgb, parts[k] / alpha) : 0;
            }
            // What has any alpha keeps some, for `bleed` to know that its colour counts.
            to->texels[4 * at + ALPHA] = alpha > 0 ? (uint8_t)CB_MAX(alpha * 255 + 0.5F, 1) : 0;
        }
    }
}

static double share_reaching(const cb_image *image, int cutoff)
{
    size_t count = 0;
    for (size_t i = 0; i < texel_count(image); i++) {
        count += image->texels[4 * i + ALPHA] >= cutoff;
    }
    return (double)count / (double)texel_count(image);
}

static int bin_of(light texel)
{
    return (int)CB_MIN(texel.parts[ALPHA] * (ALPHA_BINS - 1) + 0.5F, ALPHA_BINS - 1);
}

// Means alone would thin leaves out with distance. So alpha is scaled until the same share passes
// (Castano, "Computing Alpha Mipmaps"). Where texels tie, as all do on a fine fence, those that
// pass are spread among them.
static void keep_coverage(cb_image *mip, const light *means, int cutoff, double share)
{
    uint32_t bins[ALPHA_BINS] = {0};
    for (size_t i = 0; i < texel_count(mip); i++) {
        bins[bin_of(means[i])]++;
    }
    size_t wanted = (size_t)(share * (double)texel_count(mip) + 0.5);
    int border = ALPHA_BINS - 1;
    for (; border > 0 && wanted > bins[border]; border--) {
        wanted -= bins[border];
    }
    const float scale = (float)cutoff * (ALPHA_BINS - 1) / (float)CB_MAX(border, 1);
    size_t owed = bins[border] / 2;
    for (size_t i = 0; i < texel_count(mip); i++) {
        const int bin = bin_of(means[i]);
        owed += bin == border ? wanted : 0;
        const bool passes = bin > border || (bin == border && owed >= bins[border]);
        owed -= bin == border && passes ? bins[border] : 0;
        const int scaled = (int)(means[i].parts[ALPHA] * scale + 0.5F);
        uint8_t *alpha = &mip->texels[4 * i + ALPHA];
        *alpha = (uint8_t)(passes ? CB_MIN(CB_MAX(scaled, cutoff + CUTOFF_MARGIN), 255)
                                  : CB_MAX(CB_MIN(scaled, cutoff - CUTOFF_MARGIN),
                                           *alpha > 0 && cutoff > 1));
    }
}

// The colour of a hole still shows: filtering mixes it in, and a block's two colours must span it.
static void bleed(const cb_image *from, cb_image *to)
{
    for (uint32_t y = 0; y < to->height; y++) {
        const uint8_t *row =
            from->texels + 4 * (size_t)CB_MIN(y / 2, from->height - 1) * from->width;
        for (uint32_t x = 0; x < to->width; x++) {
            uint8_t *texel = to->texels + 4 * ((size_t)y * to->width + x);
            if (texel[ALPHA] == 0) {
                memcpy(texel, row + 4 * (size_t)CB_MIN(x / 2, from->width - 1), 3);
            }
        }
    }
}

bool cb_mip_chain_fill(cb_mip_chain *chain, float alpha_cutoff)
{
    cb_srgb srgb;
    cb_srgb_prepare(&srgb);
    const cb_image *top = chain->mips;
    const int cutoff = (int)ceilf(alpha_cutoff * 255);
    const double share = cutoff > 0 ? share_reaching(top, cutoff) : 1;
    chain->count = cb_texture_mip_count(top->width, top->height);
    light *exact = NULL;
    for (uint32_t level = 1; level < chain->count; level++) {
        cb_image *mip = &chain->mips[level];
        *mip = (cb_image){cb_texture_mip_side(top->width, level),
                          cb_texture_mip_side(top->height, level), NULL};
        mip->texels = cb_allocate_raw(NULL, texel_count(mip), 4);
        light *means = mip->texels ? cb_allocate_raw(NULL, texel_count(mip), sizeof *means) : NULL;
        if (means) {
            halve(&srgb, mip - 1, exact, mip, means);
        }
        free(exact);
        exact = means;
        if (!means) {
            return false;
        }
        if (share < 1) {
            keep_coverage(mip, means, cutoff, share);
        }
    }
    free(exact);
    for (uint32_t level = chain->count - 1; level > 0; level--) {
        bleed(&chain->mips[level], &chain->mips[level - 1]);
    }
    return true;
}

void cb_mip_chain_free(cb_mip_chain *chain)
{
    for (size_t i = 0; i < CB_COUNT_OF(chain->mips); i++) {
        free(chain->mips[i].texels);
    }
    *chain = (cb_mip_chain){0};
}
