// What a world shows from afar, decoded through the public calls as a renderer would.
#ifndef CB_INSPECT_SOURCES_FAR_SOURCE_H
#define CB_INSPECT_SOURCES_FAR_SOURCE_H

#include "base/bytes.h"
#include "citybake/impostors.h"
#include "inspect/sources/art_source.h"

typedef struct cb_far_corner {
    cb_vec3 at; // In the scene's coordinates.
    float uv[2];
} cb_far_corner;

typedef struct cb_far_shape {
    const cb_impostor_block *block;
    uint32_t index;
    cb_impostor info;
    cb_far_corner *corners; // One for each of its indices.
} cb_far_shape;

// The shape lasts until the call returns. Any status but CB_OK ends the visit.
typedef cb_status cb_far_shape_visitor(void *user, const cb_far_shape *shape, cb_error *error);

cb_status cb_far_visit_block(const cb_world *world, const cb_impostor_block *block,
                             cb_far_shape_visitor *visitor, void *user, cb_error *error);

// Of these three, `area` chooses what reaches into it, seen from above.

// Loads the background zones, and with `full` the atlases too.
cb_status cb_far_load(cb_world *world, cb_box area, bool full, cb_error *error);

// A block's impostors come one after another.
cb_status cb_far_visit_impostors(const cb_world *world, cb_box area, cb_far_shape_visitor *visitor,
                                 void *user, cb_error *error);

// The hibernates, and then the whole backdrop.
cb_status cb_far_visit_drawings(const cb_world *world, cb_box area, cb_drawing_visitor *visitor,
                                void *user, cb_error *error);

typedef struct cb_far_totals {
    uint64_t blocks, buildings, triangles, shining; // The last have more layers than colour.
    uint64_t atlas_texels, largest_side;
    uint64_t backdrop_instances;
    uint64_t background_bytes; // In memory, with the hibernates.
} cb_far_totals;

// For the world's state. It loads the background zones into a world that holds nothing.
cb_status cb_far_measure(cb_world *world, cb_far_totals *totals, cb_error *error);

static inline cb_box cb_far_everywhere(void)
{
    return (cb_box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
}

#endif
