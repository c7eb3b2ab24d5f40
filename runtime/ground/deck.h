// Making one platform's mesh from its model.
#ifndef CB_RUNTIME_GROUND_DECK_H
#define CB_RUNTIME_GROUND_DECK_H

#include "runtime/ground/grid.h"

// Makes the mesh of the present state. Queries may run meanwhile. A failure leaves nothing to free.
cb_status cb_deck_build(const cb_ground *ground, const cb_platform_model *model,
                        const cb_frame *frame, cb_deck *deck, cb_error *error);

// No dock may end on it.
void cb_deck_free(const cb_ground *ground, cb_deck *deck);

// Decodes every tile of the model, whatever the state, and keeps none.
cb_status cb_deck_check(const cb_ground *ground, const cb_platform_model *model, cb_error *error);

// Whether the present state would give another mesh.
bool cb_deck_is_stale(const cb_ground *ground, const cb_platform_model *model, const cb_deck *deck);

#endif
