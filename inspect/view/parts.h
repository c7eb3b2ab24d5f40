// Geometry as the viewer's page takes it. web/view/parts.js reads what this writes.
//
// An answer is parts end to end. A part is five u32 (style, vertices, indices, and its texture's
// width and height), then f32 positions, RGBA colours, f32 texture coordinates if it has a texture,
// u32 indices, and the RGBA texels.
#ifndef CB_INSPECT_VIEW_PARTS_H
#define CB_INSPECT_VIEW_PARTS_H

#include "base/bytes.h"
#include "citybake/textures.h"
#include "inspect/draw/color.h"

typedef enum cb_part_style {
    CB_PART_SHADED,  // Triangles that the page lights.
    CB_PART_LIT,     // Triangles whose colours are their light, weighted by the opacity.
    CB_PART_OVERLAY, // Translucent triangles, which win over a surface that they lie on.
    CB_PART_LINES,
    CB_PART_POINTS
} cb_part_style;

enum { CB_PART_MAX_VERTICES = 1 << 22 };

// Starts zeroed, but for its style and origin.
typedef struct cb_view_part {
    cb_part_style style;
    cb_vec3 origin; // Positions are measured from here, so that floats keep their precision.
    uint8_t tint[4];
    uint32_t vertex_count;
    cb_writer positions, colors, uvs, indices;
    uint32_t width, height;
    uint8_t *texels;
    bool failed;
} cb_view_part;

// For the vertices that follow. Opacity is from 0 to 1.
void cb_part_tint(cb_view_part *part, cb_color color, float opacity);

// Takes the largest resident mip that is at most `most_side` across, or else the smallest.
void cb_part_texture(cb_view_part *part, const cb_texture_mips *mips, uint32_t most_side);

// `uv` is for a part with a texture. Returns the vertex's index.
uint32_t cb_part_vertex(cb_view_part *part, cb_vec3 at, const float uv[2]);

// Adds vertices, and an index for each.
void cb_part_corners(cb_view_part *part, const cb_vec3 *points, size_t count);

// Appends the parts that are not empty if `status` is CB_OK, and frees them all.
cb_status cb_parts_end(cb_view_part *parts, size_t count, cb_status status, cb_writer *answer,
                       cb_error *error);

#endif
