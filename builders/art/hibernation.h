// What the art and the hibernates that stand for it must agree on. A page of art begins with the
// batches that have hibernates, and both list the same instances in the same order.
#ifndef CB_BUILDERS_ART_HIBERNATION_H
#define CB_BUILDERS_ART_HIBERNATION_H

#include "builders/pipeline/builder.h"

// Whether its `lod` makes it a hibernate, and a record can hold it.
bool cb_is_hibernate(const cb_scene *scene, const cb_instance *instance);

// Why a record cannot hold it, as words that follow "it", or NULL if one can.
const char *cb_why_no_hibernate(const cb_scene *scene, const cb_instance *instance);

// Names the unit's tile and place, in any build. It is never zero.
uint64_t cb_twin_of(const cb_unit *unit);

#endif
