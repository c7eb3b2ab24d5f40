// What pictures and exported meshes show of a search through air or water.
#ifndef CB_INSPECT_DRAW_AIR_TRACE_H
#define CB_INSPECT_DRAW_AIR_TRACE_H

#include "inspect/draw/color.h"
#include "inspect/draw/render.h"

#define CB_COLOR_SOLID ((cb_color){88, 92, 106})
#define CB_COLOR_BLOCKED ((cb_color){176, 150, 132})
#define CB_COLOR_WATER ((cb_color){64, 144, 216})
#define CB_COLOR_FREE ((cb_color){236, 242, 244})
#define CB_COLOR_EXPANDED ((cb_color){255, 190, 20})
#define CB_COLOR_RAW_PATH ((cb_color){110, 50, 200})
#define CB_COLOR_PULLED_PATH ((cb_color){0, 130, 90})

typedef CB_ARRAY(cb_vec3) cb_polyline;

// Any part may be empty.
typedef struct cb_air_trace {
    CB_ARRAY(cb_box) expanded;
    cb_polyline raw;     // From node to node.
    cb_polyline corners; // Pulled tight.
    cb_polyline smooth;  // Points along the curves.
    CB_ARRAY(cb_callout) transitions;
} cb_air_trace;

static inline void cb_air_trace_free(cb_air_trace *trace)
{
    free(trace->expanded.items);
    free(trace->raw.items);
    free(trace->corners.items);
    free(trace->smooth.items);
    free(trace->transitions.items);
    *trace = (cb_air_trace){0};
}

#endif
