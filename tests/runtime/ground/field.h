// Navmeshes made by hand, so that tests of the runtime know every answer from geometry alone.
#ifndef CB_TESTS_RUNTIME_GROUND_FIELD_H
#define CB_TESTS_RUNTIME_GROUND_FIELD_H

#include "base/memory.h"
#include "base/random.h"
#include "citybake/nav.h"
#include "runtime/ground/ground.h"
#include "tests/support/check.h"

// A cell is a metre wide, and a cell height is a tenth of one.
enum { FIELD_MAX_SHAPES = 64, FIELD_MAX_POINTS = 1024 };

// A rectangle, or the diamond inside it, in metres from the field's corner.
typedef struct field_shape {
    int x0, z0, x1, z1;
    bool diamond; // Needs a fine field, a square, and x0 + (z0 + z1) / 2 even.
    bool road;    // Of the area "road", which costs 1 until a query says otherwise. Else a hole.
} field_shape;

typedef struct field_def {
    int tiles_x, tiles_z, tile_m;
    int first_tile; // In both X and Z.
    // Two triangles to each square metre. Otherwise each tile is cut along its own shapes and at
    // random, so that the edges along a seam do not match.
    bool fine;
    uint64_t seed;
    int storeys, storey_gap;     // Copies of the ground above each other, and cell heights between.
    int (*height)(int x, int z); // In cell heights. Default: level.
    int shape_count;
    field_shape shapes[FIELD_MAX_SHAPES];
} field_def;

// Slots run along X first.
typedef struct field {
    cb_writer settings;
    size_t count;
    cb_ground_slot *slots;
    cb_writer *chunks;
    cb_ground_tile **tiles;
    cb_ground *ground;
    cb_nav_query *query;
    cb_vec3 points[FIELD_MAX_POINTS];
    cb_nav_path path; // The last one found.
} field;

// Only the chunks.
field *field_bake(const field_def *def);

// Makes the ground and a query. No tile is loaded yet.
cb_status field_open(field *f, const cb_allocator *allocator);
cb_status field_load(field *f, size_t slot);
void field_unload(field *f, size_t slot);
void field_close(field *f);

// Baked, open and wholly loaded.
field *field_make(const field_def *def);
void field_free(field *f);

cb_status field_path(field *f, cb_vec3 from, cb_vec3 to);

// Adds holes that touch neither each other nor the field's edge.
void field_scatter(field_def *def, int tries);

// A point of the ground. Many lie on the mesh's vertices and edges.
cb_vec3 field_pick(const field_def *def, uint64_t *seed);

// Whether the segment keeps out of every hole, to within a centimetre.
bool field_is_clear(const field_def *def, cb_vec3 a, cb_vec3 b);

// The length of the shortest way, from a visibility graph of the holes' corners.
double field_shortest(const field_def *def, cb_vec3 from, cb_vec3 to);

#endif
