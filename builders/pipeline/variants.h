// Finds the distinct sets of objects that a tile holds over all states.
//
// It grows a decision tree from the tile's own conditions. Each node splits one state's values into
// the classes that those conditions tell apart, and leaves with the same objects form one variant.
#ifndef CB_BUILDERS_PIPELINE_VARIANTS_H
#define CB_BUILDERS_PIPELINE_VARIANTS_H

#include "builders/pipeline/bins.h"

// For one tile, in one layer of one builder.
#define CB_MAX_VARIANTS 256
#define CB_MAX_VARIANT_DEPTH 256   // States that it takes to know one set of objects.
#define CB_MAX_VARIANT_TESTS 65536 // In all their whens.

// Gives each bin that has conditions its variants. Their order does not depend on the objects'.
cb_status cb_variants_find(const cb_scene *scene, cb_bins *bins, cb_error *error);

// Appends one state in which the variant exists, such as "act=2, gate=shut". Nothing for NULL.
void cb_variant_describe(const cb_scene *scene, const cb_variant *variant, cb_writer *text);

// A number for that state which other edits leave alone. Zero for the default state, and NULL.
uint64_t cb_variant_id(const cb_scene *scene, const cb_variant *variant);

#endif
