#include "tests/builders/impostors/portrait.h"

enum { SIDE = PORTRAIT_SIDE };

cb_box portrait_bounds(const portrait_faces *faces)
{
    cb_box box = cb_box_empty();
    for (size_t i = 0; i < 3 * faces->count; i++) {
        box = cb_box_include(box, faces->items[i / 3].corners[i % 3]);
    }
    return box;
}

double portrait_srgb(double linear)
{
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static float linear_of(uint8_t byte)
{
    static float table[256];
    for (int i = 0; i < 256 && table[255] == 0; i++) {
        const double value = i / 255.0;
        table[i] = (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return table[byte];
}

// The image is filtered between its four nearest texels, and repeats.
static void paint(const portrait_face *face, const double weights[3], float color[3])
{
    const cb_image *image = face->image;
    double sum[3] = {!image, !image, !image}, u = 0, v = 0;
    for (int i = 0; i < 3; i++) {
        u += weights[i] * face->uvs[i][0];
        v += weights[i] * face->uvs[i][1];
    }
    for (uint32_t i = 0; image && i < 4; i++) {
        const double x = (u - floor(u) + 1) * image->width - 0.5;
        const double y = (v - floor(v) + 1) * image->height - 0.5;
        const uint32_t column = (uint32_t)x + (i & 1), row = (uint32_t)y + (i >> 1);
        const double share = (1 - fabs(x - column)) * (1 - fabs(y - row));
        const size_t texel = (size_t)(row % image->height) * image->width + column % image->width;
        for (int c = 0; c < 3; c++) {
            sum[c] += share * linear_of(image->texels[4 * texel + (size_t)c]);
        }
    }
    for (int c = 0; c < 3; c++) {
        color[c] = (float)sum[c] * face->color[c];
    }
}

static double side_of(cb_vec3 a, cb_vec3 b, double x, double y)
{
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static void fill(const portrait_face *face, const cb_vec3 p[3], double area, portrait *picture)
{
    const cb_box box = cb_triangle_box(p);
    for (int y = (int)CB_MAX(box.min.y, 0); y <= box.max.y && y < SIDE; y++) {
        for (int x = (int)CB_MAX(box.min.x, 0); x <= box.max.x && x < SIDE; x++) {
            const double w[3] = {side_of(p[1], p[2], x, y) / area, side_of(p[2], p[0], x, y) / area,
                                 side_of(p[0], p[1], x, y) / area};
            const float depth = (float)(w[0] * p[0].z + w[1] * p[1].z + w[2] * p[2].z);
            const int pixel = (SIDE - 1 - y) * SIDE + x;
            if (w[0] >= 0 && w[1] >= 0 && w[2] >= 0 && depth < picture->depths[pixel]) {
                picture->depths[pixel] = depth;
                picture->faces[pixel] = face;
                paint(face, w, picture->colors[pixel]);
            }
        }
    }
}

void portrait_draw(const portrait_faces *faces, cb_box bounds, int view, bool front_only,
                   portrait *picture)
{
    const double yaw = (view + 0.3) * 2 * CB_PI / PORTRAIT_VIEWS;
    const double pitch = (view + view / 4) % 4 * CB_PI / 12;
    const cb_vec3 back = {sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)};
    const cb_vec3 right = {cos(yaw), 0, -sin(yaw)}, up = cb_cross(back, right);
    const cb_vec3 centre = cb_lerp(bounds.min, bounds.max, 0.5);
    const double zoom = SIDE / cb_distance(bounds.min, bounds.max);
    for (int i = 0; i < SIDE * SIDE; i++) {
        picture->depths[i] = INFINITY;
    }
    for (const portrait_face *face = faces->items; face < faces->items + faces->count; face++) {
        cb_vec3 p[3];
        for (int i = 0; i < 3; i++) {
            const cb_vec3 at = cb_scale(cb_sub(face->corners[i], centre), zoom);
            p[i] = (cb_vec3){cb_dot(at, right) + SIDE / 2.0 - 0.43,
                             cb_dot(at, up) + SIDE / 2.0 - 0.57, -cb_dot(at, back)};
        }
        const double area = side_of(p[0], p[1], p[2].x, p[2].y);
        if (area > 0 || (area < 0 && !front_only)) {
            fill(face, p, area, picture);
        }
    }
}

static portrait_match match_view(const portrait *a, const portrait *b)
{
    double both = 0, either = 0, error = 0, pixels = 0;
    for (int pixel = 0; pixel < SIDE * SIDE / 4; pixel++) {
        double sums[2][3] = {0};
        int samples = 0;
        for (int k = 0; k < 4; k++) {
            const int i = (pixel / (SIDE / 2) * 2 + k / 2) * SIDE + pixel % (SIDE / 2) * 2 + k % 2;
            const bool in_a = a->depths[i] < INFINITY, in_b = b->depths[i] < INFINITY;
            either += in_a || in_b;
            samples += in_a && in_b;
            for (int c = 0; c < 3 && in_a && in_b; c++) {
                sums[0][c] += a->colors[i][c];
                sums[1][c] += b->colors[i][c];
            }
        }
        for (int c = 0; c < 3 && samples > 0; c++) {
            error +=
                fabs(portrait_srgb(sums[0][c] / samples) - portrait_srgb(sums[1][c] / samples));
        }
        both += samples;
        pixels += samples > 0;
    }
    return (portrait_match){either > 0 ? both / either : 1, pixels > 0 ? error / (3 * pixels) : 0};
}

portrait_match portrait_compare(const portrait_faces *source, const portrait_faces *copy,
                                bool front_only)
{
    static portrait wanted, found;
    const cb_box bounds = cb_box_union(portrait_bounds(source), portrait_bounds(copy));
    portrait_match mean = {0};
    for (int view = 0; view < PORTRAIT_VIEWS; view++) {
        portrait_draw(source, bounds, view, false, &wanted);
        portrait_draw(copy, bounds, view, front_only, &found);
        const portrait_match match = match_view(&wanted, &found);
        mean.overlap += match.overlap / PORTRAIT_VIEWS;
        mean.color_error += match.color_error / PORTRAIT_VIEWS;
    }
    return mean;
}

portrait_faces portrait_faces_of_mesh(const cb_remeshed *mesh)
{
    portrait_faces faces = {0};
    const cb_vec3 *at = mesh->vertices.items;
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        const uint32_t *t = mesh->indices.items + i;
        if (!CB_PUSH(faces, (portrait_face){.corners = {at[t[0]], at[t[1]], at[t[2]]},
                                            .color = {1, 1, 1}})) {
            abort();
        }
    }
    return faces;
}
