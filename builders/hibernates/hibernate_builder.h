// Hibernates: the silhouette props of each page of art, in the background zones.
#ifndef CB_BUILDERS_HIBERNATES_HIBERNATE_BUILDER_H
#define CB_BUILDERS_HIBERNATES_HIBERNATE_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_hibernate_builder;

// Writes the coarse levels of a mesh's art, as an art mesh in the same space and with the same
// parts.
cb_status cb_hibernate_bake_mesh(const cb_mesh *mesh, cb_writer *content, cb_error *error);

cb_status cb_hibernate_bake(const cb_unit *unit, cb_output *output, cb_error *error);

#endif
