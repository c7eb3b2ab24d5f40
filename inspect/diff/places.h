// Gathers pieces of lost and gained ground into the connected places that a diff lists.
#ifndef CB_INSPECT_DIFF_PLACES_H
#define CB_INSPECT_DIFF_PLACES_H

#include "inspect/diff/pair.h"
#include "inspect/diff/subtract.h"

// One subtraction's result, in one square.
typedef struct cb_place_batch {
    cb_remnants remnants;
    uint32_t agent;
    bool is_gain;
    const uint8_t *holds;
    size_t first_of_square; // The changes from here on may be the same places, in other settings.
} cb_place_batch;

// Here and below, false means that memory ran out.
bool cb_places_add(cb_pair *pair, cb_place_batch *batch);

// Joins the places that go on from one square into the next, ranks them and spells their scopes.
bool cb_places_finish(cb_pair *pair);

#endif
