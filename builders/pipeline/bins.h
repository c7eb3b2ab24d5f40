// Sorts a scene's instances into the tiles that they reach.
//
// An instance no wider than a tile goes whole to each tile that its bounds reach. A wider one is
// sliced: each of its triangles goes to the tiles that the triangle itself reaches.
#ifndef CB_BUILDERS_PIPELINE_BINS_H
#define CB_BUILDERS_PIPELINE_BINS_H

#include "builders/pipeline/build.h"

// For one layer of one builder.
#define CB_MAX_BINS (2 * CB_MAX_TILES) // The loader counts no margins around the tiles.
#define CB_MAX_PLACEMENTS 200000000    // Pairs of a tile and a whole instance or sliced triangle.

// The objects of a bin that exist together in some state. There may be none.
typedef struct cb_variant {
    cb_state_tests when;
    CB_ARRAY(cb_part) parts;
    CB_ARRAY(const cb_marker *) markers;
} cb_variant;

typedef struct cb_bin {
    int32_t tile_x, tile_z;
    cb_zone_place place; // Set by cb_places_split, like the next.
    uint64_t place_id;
    CB_ARRAY(cb_part) parts;             // In the scene's order.
    CB_ARRAY(uint32_t) triangles;        // Of all the sliced parts.
    CB_ARRAY(const cb_marker *) markers; // In the list's order.
    uint64_t triangle_count;             // Of all the parts.
    double cover;                        // Their bounds' share of the tile, summed.
    CB_ARRAY(uint32_t) splits;     // Conditions of no object of its own, which make variants too.
    CB_ARRAY(cb_variant) variants; // Set by cb_variants_find. None if nothing has a condition.
    cb_digest shared_digest;       // Set by cb_keys_make: of the parts that every variant has.
    const cb_site *sites;
    size_t site_count;
} cb_bin;

typedef CB_ARRAY(cb_bin) cb_bins;

typedef struct cb_bins_def {
    const cb_scene *scene;
    uint8_t affects;
    double reach_m;
    const cb_area *area;                                              // May be NULL.
    const cb_markers *markers;                                        // May be NULL.
    bool (*sees)(const cb_scene *scene, const cb_instance *instance); // May be NULL.
    cb_backdrop_use backdrop;
} cb_bins_def;

// Fills zeroed bins, sorted by z and then x, which the caller frees even after a failure.
cb_status cb_bins_fill(const cb_bins_def *def, cb_bins *bins, cb_error *error);
void cb_bins_free(cb_bins *bins);

// Appends the tile's numbers and its extent.
void cb_tile_describe(const cb_scene *scene, int32_t tile_x, int32_t tile_z, cb_writer *text);

#endif
