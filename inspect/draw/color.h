// Colours for pictures and exported meshes.
#ifndef CB_INSPECT_DRAW_COLOR_H
#define CB_INSPECT_DRAW_COLOR_H

#include "base/memory.h"

// sRGB, from 0 to 255.
typedef struct cb_color {
    float red, green, blue;
} cb_color;

#define CB_COLOR_PATH ((cb_color){232, 36, 60})

static inline cb_color cb_color_mix(cb_color a, cb_color b, float share_of_b)
{
    return (cb_color){a.red + (b.red - a.red) * share_of_b,
                      a.green + (b.green - a.green) * share_of_b,
                      a.blue + (b.blue - a.blue) * share_of_b};
}

static inline cb_color cb_color_scale(cb_color color, float factor)
{
    return (cb_color){color.red * factor, color.green * factor, color.blue * factor};
}

// Ordinary ground has the first colour to itself. Named areas take turns at the rest.
static inline cb_color cb_area_color(uint32_t area)
{
    static const cb_color named[] = {{124, 104, 232}, {40, 170, 240}, {238, 112, 190},
                                     {176, 196, 40},  {36, 72, 200},  {160, 110, 70}};
    return area == 0 ? (cb_color){20, 204, 156} : named[(area - 1) % CB_COUNT_OF(named)];
}

static inline cb_color cb_link_color(uint32_t kind)
{
    static const cb_color colors[] = {{255, 232, 60}, {90, 220, 255},  {255, 120, 240},
                                      {255, 140, 40}, {170, 255, 110}, {190, 170, 255}};
    return colors[kind % CB_COUNT_OF(colors)];
}

#endif
