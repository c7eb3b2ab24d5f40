// A plain depth-buffer renderer that shares nothing with the builders, to judge impostors by.
#ifndef CB_TESTS_BUILDERS_IMPOSTORS_PORTRAIT_H
#define CB_TESTS_BUILDERS_IMPOSTORS_PORTRAIT_H

#include "builders/impostors/remesh.h"
#include "builders/texture/image.h"

enum { PORTRAIT_VIEWS = 16, PORTRAIT_SIDE = 192 };

typedef struct portrait_face {
    cb_vec3 corners[3];
    float uvs[3][2];
    float color[3];        // Linear.
    const cb_image *image; // It multiplies the colour. May be NULL.
} portrait_face;

typedef CB_ARRAY(portrait_face) portrait_faces;

typedef struct portrait {
    float depths[PORTRAIT_SIDE * PORTRAIT_SIDE]; // INFINITY where there is nothing.
    float colors[PORTRAIT_SIDE * PORTRAIT_SIDE][3];
    const portrait_face *faces[PORTRAIT_SIDE * PORTRAIT_SIDE];
} portrait;

// Means over the views.
typedef struct portrait_match {
    double overlap;     // Of the silhouettes: intersection over union.
    double color_error; // In sRGB, from 0 to 1, over the pixels of 2 by 2 samples that both cover.
} portrait_match;

cb_box portrait_bounds(const portrait_faces *faces);
double portrait_srgb(double linear);

// An orthographic view of the sphere around `bounds`, unlit. The views go once round, by turns
// level and from 15, 30 and 45 degrees above.
void portrait_draw(const portrait_faces *faces, cb_box bounds, int view, bool front_only,
                   portrait *picture);

// The source is drawn from both sides, and so is the copy unless `front_only` is set.
portrait_match portrait_compare(const portrait_faces *source, const portrait_faces *copy,
                                bool front_only);

// In white. The caller frees the items.
portrait_faces portrait_faces_of_mesh(const cb_remeshed *mesh);

#endif
