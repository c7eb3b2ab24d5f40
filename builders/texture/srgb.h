// Between linear light and the 256 codes of sRGB, by tables.
#ifndef CB_BUILDERS_TEXTURE_SRGB_H
#define CB_BUILDERS_TEXTURE_SRGB_H

#include <math.h>
#include <stdint.h>

typedef struct cb_srgb {
    float linear[256];
    float borders[256]; // The least light that rounds to each code.
} cb_srgb;

static inline float cb_srgb_linear(double code)
{
    const double c = code / 255;
    return (float)(c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4));
}

static inline void cb_srgb_prepare(cb_srgb *srgb)
{
    for (int code = 0; code < 256; code++) {
        srgb->linear[code] = cb_srgb_linear(code);
        srgb->borders[code] = cb_srgb_linear(code - 0.5);
    }
}

static inline uint8_t cb_srgb_code(const cb_srgb *srgb, float linear)
{
    unsigned code = 0;
    for (unsigned step = 128; step > 0; step /= 2) {
        code += linear >= srgb->borders[code + step] ? step : 0;
    }
    return (uint8_t)code;
}

#endif
