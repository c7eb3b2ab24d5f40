// The city-wide list of whens, as the link step gathers it. Equal ones share an index.
#ifndef CB_BUILDERS_PIPELINE_WHENS_H
#define CB_BUILDERS_PIPELINE_WHENS_H

#include "builders/scene/scene.h"
#include "streaming/states.h"

typedef CB_ARRAY(cb_state_test) cb_state_tests;

// Starts zeroed. CB_ALWAYS is not stored, so when `i` ends at ends.items[i - 1].
typedef struct cb_whens {
    cb_state_tests tests;
    CB_ARRAY(uint32_t) ends;
    uint32_t *index; // Open addressing: a when, or zero.
    size_t index_size;
} cb_whens;

// No tests make CB_ALWAYS. Both return false if memory ran out.
bool cb_whens_add(cb_whens *whens, const cb_state_test *tests, size_t count, uint32_t *when);
bool cb_whens_add_condition(cb_whens *whens, const cb_scene *scene, uint32_t condition,
                            uint32_t *when);

// Not for CB_ALWAYS. They last until the next when is added.
const cb_state_test *cb_whens_tests(const cb_whens *whens, uint32_t when, size_t *count);

// Copies them, with the scene's states, whose texts it borrows. The caller frees `states` even
// after false, which means that memory ran out.
bool cb_whens_publish(const cb_whens *whens, const cb_scene *scene, cb_states *states);

void cb_whens_free(cb_whens *whens);

#endif
