#include "inspect/draw/picture.h"

#include "base/file.h"
#include "base/maths.h"
#include "base/status.h"

#include <stb_easy_font.h>
#include <stb_image_write.h>

void cb_picture_blend(const cb_picture *picture, int x, int y, cb_color color, float opacity)
{
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height) {
        return;
    }
    uint8_t *rgb = cb_picture_at(picture, x, y);
    const cb_color mixed = cb_color_mix((cb_color){rgb[0], rgb[1], rgb[2]}, color, opacity);
    rgb[0] = (uint8_t)CB_MIN(mixed.red + 0.5F, 255);
    rgb[1] = (uint8_t)CB_MIN(mixed.green + 0.5F, 255);
    rgb[2] = (uint8_t)CB_MIN(mixed.blue + 0.5F, 255);
}

void cb_picture_fill(const cb_picture *picture, int x, int y, int width, int height, cb_color color)
{
    for (int row = y; row < y + height; row++) {
        for (int column = x; column < x + width; column++) {
            cb_picture_blend(picture, column, row, color, 1);
        }
    }
}

static int clamp_pixel(double position, int count)
{
    return (int)fmin(fmax(position, 0), count);
}

void cb_picture_line(const cb_picture *picture, cb_spot from, cb_spot to, double radius,
                     cb_color color)
{
    const double dx = to.x - from.x, dy = to.y - from.y, reach = radius + 2;
    const double squared = fmax(dx * dx + dy * dy, 1e-12);
    const int end_row = clamp_pixel(fmax(from.y, to.y) + reach, picture->height);
    for (int y = clamp_pixel(fmin(from.y, to.y) - reach, picture->height); y < end_row; y++) {
        // Only the stretch of the line that passes near this row.
        const double t0 = dy != 0 ? CB_CLAMP((y - reach - from.y) / dy, 0, 1) : 0;
        const double t1 = dy != 0 ? CB_CLAMP((y + reach - from.y) / dy, 0, 1) : 1;
        const int end = clamp_pixel(from.x + fmax(t0 * dx, t1 * dx) + reach, picture->width);
        int x = clamp_pixel(from.x + fmin(t0 * dx, t1 * dx) - reach, picture->width);
        for (; x < end; x++) {
            const double px = x + 0.5 - from.x, py = y + 0.5 - from.y;
            const double t = CB_CLAMP((px * dx + py * dy) / squared, 0, 1);
            const double cover = radius + 0.5 - hypot(px - t * dx, py - t * dy);
            if (cover > 0) {
                cb_picture_blend(picture, x, y, color, (float)fmin(cover, 1));
            }
        }
    }
}

typedef struct glyph {
    char text[2];
} glyph;

// Moves past one character of UTF-8.
static glyph next_glyph(const char **text)
{
    const uint8_t first = (uint8_t) * (*text)++;
    while (((uint8_t) * *text & 0xC0) == 0x80) {
        (*text)++;
    }
    return (glyph){{(char)(first >= ' ' && first <= '~' ? first : '?')}};
}

void cb_picture_ring(const cb_picture *picture, cb_spot at, double radius, double pen,
                     cb_color color)
{
    enum { STEPS = 32 };
    cb_spot last = {at.x + radius, at.y};
    for (int i = 1; i <= STEPS; i++) {
        const double turn = 2 * CB_PI * i / STEPS;
        const cb_spot next = {at.x + radius * cos(turn), at.y + radius * sin(turn)};
        cb_picture_line(picture, last, next, pen, color);
        last = next;
    }
}

void cb_picture_text(const cb_picture *picture, int x, int y, int scale, const char *text,
                     cb_color color)
{
    while (*text) {
        glyph letter = next_glyph(&text);
        float quads[32][4][4]; // Four corners of x, y, z and a colour.
        const int count = stb_easy_font_print(0, 0, letter.text, NULL, quads, sizeof quads);
        for (int i = 0; i < count; i++) {
            const float *low = quads[i][0], *high = quads[i][2];
            cb_picture_fill(picture, x + scale * (int)low[0], y + scale * (int)low[1],
                            scale * (int)(high[0] - low[0]), scale * (int)(high[1] - low[1]),
                            color);
        }
        x += scale * stb_easy_font_width(letter.text);
    }
}

int cb_text_width(const char *text, int scale)
{
    int width = 0;
    while (*text) {
        glyph letter = next_glyph(&text);
        width += scale * stb_easy_font_width(letter.text);
    }
    return width;
}

typedef struct png_file {
    const char *path;
    cb_error *error;
    cb_status status;
} png_file;

// stb hands over the whole file at once.
static void write_png(void *user, void *data, int size)
{
    png_file *file = user;
    file->status = cb_file_write(file->path, (cb_bytes){data, (size_t)size}, false, file->error);
}

cb_status cb_picture_write(const cb_picture *picture, const char *path, cb_error *error)
{
    png_file file = {path, error, CB_OK};
    if (!stbi_write_png_to_func(write_png, &file, picture->width, picture->height, 3, picture->rgb,
                                3 * picture->width)) {
        return CB_FAIL_MEMORY(error);
    }
    return file.status;
}
