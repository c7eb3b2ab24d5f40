// The octree, and a search through it, as shapes to export.
#ifndef CB_INSPECT_EXPORT_AIR_SHAPES_H
#define CB_INSPECT_EXPORT_AIR_SHAPES_H

#include "inspect/draw/air_trace.h"
#include "inspect/export/export.h"
#include "inspect/sources/air_source.h"

enum {
    CB_SHAPE_SOLID,
    CB_SHAPE_BLOCKED, // For the agent, and not solid.
    CB_SHAPE_WATER,   // And not blocked.
    CB_SHAPE_FREE_LEAVES,
    CB_SHAPE_EXPANDED,
    CB_SHAPE_RAW_PATH,
    CB_SHAPE_PULLED_PATH,
    CB_SHAPE_SMOOTH_PATH,
    CB_AIR_SHAPE_COUNT
};

typedef struct cb_air_shapes {
    cb_shape items[CB_AIR_SHAPE_COUNT];
} cb_air_shapes;

// Takes the voxels and leaves that meet `within`, and the whole trace. Returns CB_ERR_INPUT as soon
// as there are more points than a modelling tool would take. Free the shapes whatever the result.
cb_status cb_air_shapes_make(const cb_air_source *source, const cb_air_agent *agent, cb_box within,
                             const cb_air_trace *trace, cb_air_shapes *shapes, cb_error *error);
void cb_air_shapes_free(cb_air_shapes *shapes);

#endif
