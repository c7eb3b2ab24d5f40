// A scene as a builder sees it when some states are held at one value.
#ifndef CB_BUILDERS_PIPELINE_PINS_H
#define CB_BUILDERS_PIPELINE_PINS_H

#include "builders/pipeline/builder.h"

// The view has conditions of its own, under the same numbers, and borrows all else. Those that the
// pins decide are left with no clause, or with one that no value satisfies. NULL if memory ran out.
cb_scene *cb_pinned_make(const cb_scene *scene, const cb_builder *builder);
const cb_scene *cb_pinned_original(const cb_scene *view);
void cb_pinned_free(cb_scene *view);

// Finds or adds the condition that holds when all the tests do. False if memory ran out.
bool cb_pinned_add_term(cb_scene *view, const cb_state_test *tests, size_t count,
                        uint32_t *condition);

static inline bool cb_pinned_never(const cb_scene *view, uint32_t condition)
{
    if (condition == 0) {
        return false;
    }
    const cb_condition own = view->conditions.items[condition];
    return own.clause_count == 1 && view->clauses.items[own.first_clause].values == 0;
}

#endif
