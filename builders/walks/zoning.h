// What the scene's roads and volumes say of a place, carried to a tile's unit by markers.
#ifndef CB_BUILDERS_WALKS_ZONING_H
#define CB_BUILDERS_WALKS_ZONING_H

#include "builders/pipeline/builder.h"

enum { CB_CROWD_KINDS = CB_CROWD_RATS + 1 };

// One straight stretch of a road. Pairs are by CB_ROAD_RIGHT and CB_ROAD_LEFT.
typedef struct cb_road_stretch {
    cb_vec3 from, to, way; // `way` is a metre long from above.
    double length_m;
    double kerb_m[2], outer_m[2]; // From the centre line to each side of the sidewalks.
    bool is_first, is_last;
} cb_road_stretch;

typedef struct cb_zoning {
    CB_ARRAY(cb_road_stretch) stretches;
    cb_life life; // Only its points, volumes and spawn volumes.
} cb_zoning;

cb_status cb_zoning_mark(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                         cb_error *error);

// Fills a zeroed zoning, which the caller frees even after false, when memory ran out.
bool cb_zoning_read(const cb_unit *unit, cb_zoning *zoning);
void cb_zoning_free(cb_zoning *zoning);

// What the roads make of a point. A crossing is where one road's sidewalk runs on over another.
cb_paving cb_zoning_paving(const cb_zoning *zoning, cb_vec3 at);

// Whether a spawn volume opens unpaved ground here: one that has a shape, or asks for a tag.
bool cb_zoning_opens(const cb_zoning *zoning, cb_vec3 at);

// For each 100 square metres, by cb_crowd_kind.
void cb_zoning_densities(const cb_zoning *zoning, cb_vec3 at, bool is_paved,
                         double densities[CB_CROWD_KINDS]);

#endif
