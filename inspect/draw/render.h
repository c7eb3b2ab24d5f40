// A picture of a world from above: its map, one agent's navmesh, and a path. +X is to the right,
// and -Z, which is north, is up.
#ifndef CB_INSPECT_DRAW_RENDER_H
#define CB_INSPECT_DRAW_RENDER_H

#include "citybake/cutouts.h"
#include "inspect/sources/nav_source.h"

enum { CB_RENDER_LEAST_SIZE = 256, CB_RENDER_DEFAULT_SIZE = 2048, CB_RENDER_MOST_SIZE = 8192 };

// Something that stands in a path's way, at a point or between two.
typedef struct cb_callout {
    cb_vec3 from, to;
    char text[64];
} cb_callout;

// A path that was asked for, whether or not one was found.
typedef struct cb_route {
    cb_vec3 from, to;
    const cb_vec3 *points;
    size_t count; // Zero if there is no way.
    const char *caption;
    const cb_callout *callouts;
    size_t callout_count;
} cb_route;

typedef struct cb_render_def {
    int size; // Pixels along the view's longer side.
    cb_vec3 centre;
    double radius_m;                // Half the side of a square view. Zero shows the whole world.
    double above_m, below_m;        // The heights to show. Either may be infinite.
    const cb_route *route;          // May be NULL.
    const cb_cutout_def *obstacles; // Boxes.
    size_t obstacle_count;
    const struct cb_still *still; // A moment of a trace. May be NULL.
    uint32_t layers;              // A bit for each row of cb_layer_table.
    cb_world *world;              // What they read.
} cb_render_def;

// Where the scene lies in the picture. The legend takes more rows below these.
typedef struct cb_view {
    double left_m, top_m; // The X and Z of the top left corner.
    double pixel_m;
    int width, height;
} cb_view;

typedef struct cb_render_report {
    cb_view view;
    int picture_height;
    bool is_blank; // No map, navmesh or layer lies in the view.
} cb_render_report;

// Of the map and the navmesh, or without them, of the scene.
cb_box cb_drawn_bounds(const cb_table *table);

// The def's square, or if it has none, a view of all of `bounds`.
cb_view cb_view_of(cb_box bounds, const cb_render_def *def);

// Writes a PNG. It holds one zone at a time, so its memory follows the picture's size.
cb_status cb_render(const cb_nav_source *source, const cb_render_def *def, const char *path,
                    cb_render_report *report, cb_error *error);

#endif
