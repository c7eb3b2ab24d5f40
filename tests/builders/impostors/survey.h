// The buildings of a whole scene in its default state, found tile by tile as a build finds them.
#ifndef CB_TESTS_BUILDERS_IMPOSTORS_SURVEY_H
#define CB_TESTS_BUILDERS_IMPOSTORS_SURVEY_H

#include "builders/impostors/buildings.h"

typedef struct survey {
    cb_scene scene;
    CB_ARRAY(cb_buildings) tiles;
    CB_ARRAY(cb_building) buildings; // Of all the tiles.
} survey;

// `self` starts zeroed, and is freed even after a failure.
cb_status survey_take(const char *path, survey *self, cb_error *error);
void survey_free(survey *self);

#endif
