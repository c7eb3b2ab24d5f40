// For a builder with a `place` row, whose objects add up and so need no variants.
#ifndef CB_BUILDERS_PIPELINE_PLACES_H
#define CB_BUILDERS_PIPELINE_PLACES_H

#include "builders/pipeline/bins.h"

// Makes of each bin one for each place that its objects go to. A whole instance stays only in the
// tile of its centre. The caller frees the bins even after a failure.
cb_status cb_places_split(const cb_builder *builder, const cb_scene *scene, cb_bins *bins,
                          cb_error *error);

// A number for the place which other edits leave alone. Zero for a zeroed place.
uint64_t cb_place_id(const cb_scene *scene, cb_zone_place place);

#endif
