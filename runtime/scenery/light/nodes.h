// Where the nodes of the light grid stand.
#ifndef CB_RUNTIME_SCENERY_LIGHT_NODES_H
#define CB_RUNTIME_SCENERY_LIGHT_NODES_H

#include "base/maths.h"
#include "citybake/light.h"

#define CB_MAX_NODE_PROBES 8

// A probe stands a whole number of steps from its node along each axis, at most 127.
#define CB_LIGHT_STEPS_PER_SPACING 128

typedef struct cb_light_node {
    int32_t x, y, z;
} cb_light_node;

// Nodes stand half a spacing off the multiples, where floors and walls tend to lie.
static inline double cb_light_node_m(int32_t index, double spacing_m)
{
    return (index + 0.5) * spacing_m;
}

static inline cb_vec3 cb_light_node_point(cb_light_node node, double spacing_m)
{
    return (cb_vec3){cb_light_node_m(node.x, spacing_m), cb_light_node_m(node.y, spacing_m),
                     cb_light_node_m(node.z, spacing_m)};
}

// The node nearest to a point.
static inline cb_light_node cb_light_node_at(cb_vec3 at, double spacing_m)
{
    return (cb_light_node){(int32_t)floor(at.x / spacing_m), (int32_t)floor(at.y / spacing_m),
                           (int32_t)floor(at.z / spacing_m)};
}

// Along x or z: the tile that owns a node.
static inline int32_t cb_light_tile_of(int32_t index, double spacing_m, double tile_size_m)
{
    return (int32_t)floor(cb_light_node_m(index, spacing_m) / tile_size_m);
}

// Along x or z: a tile's nodes run from its first up to, but not including, the next tile's first.
static inline int32_t cb_light_first_node(int32_t tile, double spacing_m, double tile_size_m)
{
    int32_t index = (int32_t)floor(tile * tile_size_m / spacing_m) - 2;
    while (cb_light_tile_of(index, spacing_m, tile_size_m) < tile) {
        index++;
    }
    return index;
}

static inline int8_t cb_light_steps(double offset_m, double spacing_m)
{
    const double steps = floor(offset_m / spacing_m * CB_LIGHT_STEPS_PER_SPACING + 0.5);
    return (int8_t)CB_CLAMP(steps, -127, 127);
}

// The place nearest to `at` in which a probe of this node can stand.
static inline cb_vec3 cb_light_snap(cb_light_node node, cb_vec3 at, double spacing_m)
{
    const cb_vec3 home = cb_light_node_point(node, spacing_m);
    const cb_vec3 steps = {cb_light_steps(at.x - home.x, spacing_m),
                           cb_light_steps(at.y - home.y, spacing_m),
                           cb_light_steps(at.z - home.z, spacing_m)};
    return cb_add(home, cb_scale(steps, spacing_m / CB_LIGHT_STEPS_PER_SPACING));
}

#endif
