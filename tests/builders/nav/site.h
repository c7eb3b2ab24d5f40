// A small scene, baked and then asked through the public API. Use these inside a scratch_test.
#ifndef CB_TESTS_BUILDERS_NAV_SITE_H
#define CB_TESTS_BUILDERS_NAV_SITE_H

#include "base/text.h"
#include "tests/support/bake.h"

#include <stdio.h>

// Pieces of a scene, written as for write_scene.
#define SITE_GROUND "{'type': 'box', 'size': [60, 1, 60], 'position': [0, -0.5, 0]},"
#define SITE_MESH "{'type': 'mesh', 'file': 'site.obj'},"

typedef struct site {
    cb_world *world;
    cb_nav_query *query;
} site;

// `keys` are the scene's other keys, each followed by a comma.
site site_bake(const char *keys, const char *objects);
void site_close(site *s);
void site_use_agent(site *s, const char *agent);

// Whether there is navmesh within 0.2 m.
bool site_has_floor(const site *s, double x, double y, double z);

// INFINITY if there is no way. Both ends must be on the mesh.
double site_path_length(const site *s, cb_vec3 from, cb_vec3 to);

// Of the first agent's navmesh in the last bake, seen from above.
typedef struct site_totals {
    double area_m2;
    uint32_t most_vertices; // In one tile.
} site_totals;

site_totals site_measure(void);

enum {
    SIDE_WEST = 1,
    SIDE_EAST = 2,
    SIDE_BOTTOM = 4,
    SIDE_TOP = 8,
    SIDE_NORTH = 16,
    SIDE_SOUTH = 32,
    SIDES_ALL = 63,
    SIDES_SHELL = SIDES_ALL & ~SIDE_BOTTOM,
    SIDES_INWARD = 64
};

// These write site.obj. No two faces share a vertex, as in many exports.
FILE *site_mesh_begin(void);
void site_mesh_quad(FILE *mesh, cb_vec3 a, cb_vec3 b, cb_vec3 c, cb_vec3 d);
void site_mesh_box(FILE *mesh, cb_box box, int sides);
void site_mesh_end(FILE *mesh);

#endif
