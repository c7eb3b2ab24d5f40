// A picture of the octree where a level plane cuts it, as one agent meets it.
#ifndef CB_INSPECT_DRAW_AIR_SLICE_H
#define CB_INSPECT_DRAW_AIR_SLICE_H

#include "inspect/draw/air_trace.h"
#include "inspect/sources/air_source.h"

typedef struct cb_slice_def {
    const cb_air_agent *agent;
    double height_m;
    const cb_air_trace *trace; // Its smooth path is drawn as the view's route.
} cb_slice_def;

// Writes a PNG. It holds one cell at a time, so its memory follows the picture's size.
cb_status cb_render_slice(const cb_air_source *source, const cb_render_def *def,
                          const cb_slice_def *slice, const char *path, cb_render_report *report,
                          cb_error *error);

#endif
