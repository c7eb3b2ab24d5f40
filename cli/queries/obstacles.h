// --obstacle: boxes cut out of the navmesh for one command.
#ifndef CB_CLI_QUERIES_OBSTACLES_H
#define CB_CLI_QUERIES_OBSTACLES_H

#include "base/memory.h"
#include "citybake/cutouts.h"
#include "cli/command.h"

#define CB_OBSTACLE_FLAG                                                                           \
    {                                                                                              \
        .name = "obstacle", .kind = CB_FLAG_TEXT, .value = "BOX", .repeatable = true,              \
        .help = "A box that the agent keeps its radius clear of, as X,Y,Z,SX,SY,SZ: its centre "   \
                "and its size. A seventh number is its yaw in degrees. Repeatable."                \
    }

typedef CB_ARRAY(cb_cutout_def) cb_obstacles;

// Free the items whatever the result.
cb_status cb_obstacles_read(const cb_arguments *arguments, cb_obstacles *obstacles,
                            cb_error *error);

// They cut each zone as it loads.
cb_status cb_obstacles_add(const cb_arguments *arguments, cb_world *world, cb_error *error);

#endif
