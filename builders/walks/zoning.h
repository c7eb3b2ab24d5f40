// What the scene's roads and volumes say of a place, carried to a tile's unit by markers.
#ifndef CB_BUILDERS_WALKS_ZONING_H
#define CB_BUILDERS_WALKS_ZONING_H

#include "builders/pipeline/builder.h"
#include "runtime/life/walks/network.h"

// One straight stretch of a road. Pairs are by CB_ROAD_RIGHT and CB_ROAD_LEFT.
typedef struct cb_road_stretch {
    cb_vec3 from, to, way; // `way` is a metre long from above.
    double length_m;
    double kerb_m[2], outer_m[2]; // From the centre line to each side of the sidewalks.
    bool is_first, is_last;
} cb_road_stretch;

typedef struct cb_zoning {
    CB_ARRAY(cb_road_stretch) stretches;
    cb_life life; // Only its points and volumes.
    CB_ARRAY(cb_scene_volume)
    ranges; // See cb_walk_cover. Their labels are those that they ask for.
    CB_ARRAY(cb_walk_crowd) crowds;
    cb_state_tests tests;
    cb_bytes last_range; // As its marker has it.
} cb_zoning;

cb_status cb_zoning_mark(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                         cb_error *error);

// Fills a zeroed zoning, which the caller frees even after false, when memory ran out.
bool cb_zoning_read(const cb_unit *unit, cb_zoning *zoning);
void cb_zoning_free(cb_zoning *zoning);

// What the roads make of a point. A crossing is where one road's sidewalk runs on over another.
cb_paving cb_zoning_paving(const cb_zoning *zoning, cb_vec3 at);

// Whether a spawn volume opens unpaved ground here, in any state: one that has a shape, or asks for
// a tag.
bool cb_zoning_opens(const cb_zoning *zoning, cb_vec3 at);

bool cb_zoning_range_holds(const cb_zoning *zoning, uint32_t range, cb_vec3 at, bool is_paved);

#endif
