// An image in memory, and the pens that draw on it. Positions count pixels from its top left
// corner, and may lie outside it.
#ifndef CB_INSPECT_DRAW_PICTURE_H
#define CB_INSPECT_DRAW_PICTURE_H

#include "inspect/draw/color.h"

typedef struct cb_picture {
    int width, height;
    uint8_t *rgb;
} cb_picture;

typedef struct cb_spot {
    double x, y;
} cb_spot;

enum { CB_TEXT_HEIGHT = 7 }; // Of a capital, at scale 1.

static inline uint8_t *cb_picture_at(const cb_picture *picture, int x, int y)
{
    return picture->rgb + 3 * ((size_t)y * (size_t)picture->width + (size_t)x);
}

void cb_picture_blend(const cb_picture *picture, int x, int y, cb_color color, float opacity);
void cb_picture_fill(const cb_picture *picture, int x, int y, int width, int height,
                     cb_color color);

// A smooth line with round ends. From a spot to itself, it is a disc.
void cb_picture_line(const cb_picture *picture, cb_spot from, cb_spot to, double radius,
                     cb_color color);

void cb_picture_ring(const cb_picture *picture, cb_spot at, double radius, double pen,
                     cb_color color);

// The font has only ASCII, so any other character shows as '?'.
void cb_picture_text(const cb_picture *picture, int x, int y, int scale, const char *text,
                     cb_color color);
int cb_text_width(const char *text, int scale);

// Replaces the file in one step.
cb_status cb_picture_write(const cb_picture *picture, const char *path, cb_error *error);

#endif
