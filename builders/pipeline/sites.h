// The bins of a builder that has sites, and no geometry.
#ifndef CB_BUILDERS_PIPELINE_SITES_H
#define CB_BUILDERS_PIPELINE_SITES_H

#include "builders/pipeline/bins.h"

// Fills zeroed sites and bins, which the caller always frees. The bins point into the sites. Those
// of named zones are kept whatever the area, which may be NULL. False if memory ran out.
bool cb_sites_bin(const cb_builder *builder, const cb_scene *scene, const cb_area *area,
                  cb_sites *sites, cb_bins *bins);

#endif
