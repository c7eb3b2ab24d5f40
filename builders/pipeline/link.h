// Joins the units' products into a world: the city-wide chunks, and the zones.
#ifndef CB_BUILDERS_PIPELINE_LINK_H
#define CB_BUILDERS_PIPELINE_LINK_H

#include "builders/pipeline/layout.h"

typedef struct cb_linked {
    cb_contents contents;
    cb_job **jobs; // By place.
    cb_layout layout;
    cb_whens whens;
    cb_bakery *bakery;
} cb_linked;

// Fills a zeroed `linked`, which the caller frees even after a failure, and which must not move.
cb_status cb_link_world(const cb_scene *scene, const cb_builder_choice *builders, cb_plan *plan,
                        cb_bakery *bakery, cb_linked *linked, cb_strings *warnings,
                        cb_error *error);
void cb_linked_free(cb_linked *linked);

#endif
