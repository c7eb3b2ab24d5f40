#include "builders/pipeline/pins.h"

typedef struct pinned {
    cb_scene view;
    const cb_scene *original;
} pinned;

static bool add_pinned(cb_scene *view, const cb_scene *scene, const cb_builder *builder,
                       cb_condition condition)
{
    const size_t first = view->clauses.count;
    bool kept = true;
    for (uint32_t i = 0; kept && i < condition.clause_count; i++) {
        const cb_clause clause = scene->clauses.items[condition.first_clause + i];
        const int value = builder->pin ? builder->pin(scene, clause.state) : CB_NOT_PINNED;
        if (value == CB_NOT_PINNED) {
            kept = CB_PUSH(view->clauses, clause);
        } else if (!(clause.values >> value & 1)) {
            view->clauses.count = first;
            kept = CB_PUSH(view->clauses, (cb_clause){clause.state, 0});
            break;
        }
    }
    return kept &&
           CB_PUSH(view->conditions,
                   (cb_condition){(uint32_t)first, (uint32_t)(view->clauses.count - first)});
}

cb_scene *cb_pinned_make(const cb_scene *scene, const cb_builder *builder)
{
    pinned *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (pinned){*scene, scene};
    cb_scene *view = &self->view;
    view->clauses.items = NULL;
    view->conditions.items = NULL;
    view->clauses.count = view->clauses.capacity = 0;
    view->conditions.count = view->conditions.capacity = 0;
    bool kept = CB_RESERVE(view->clauses, scene->clauses.count + 1);
    for (size_t i = 0; kept && i < scene->conditions.count; i++) {
        kept = add_pinned(view, scene, builder, scene->conditions.items[i]);
    }
    if (!kept) {
        cb_pinned_free(view);
        return NULL;
    }
    return view;
}

const cb_scene *cb_pinned_original(const cb_scene *view)
{
    return ((const pinned *)view)->original;
}

void cb_pinned_free(cb_scene *view)
{
    if (view) {
        free(view->clauses.items);
        free(view->conditions.items);
        free(view);
    }
}

static bool same_condition(const cb_scene *view, cb_condition a, cb_condition b)
{
    bool same = a.clause_count == b.clause_count;
    for (uint32_t i = 0; same && i < a.clause_count; i++) {
        const cb_clause left = view->clauses.items[a.first_clause + i];
        const cb_clause right = view->clauses.items[b.first_clause + i];
        same = left.state == right.state && left.values == right.values;
    }
    return same;
}

bool cb_pinned_add_term(cb_scene *view, const cb_state_test *tests, size_t count,
                        uint32_t *condition)
{
    const cb_condition term = {(uint32_t)view->clauses.count, (uint32_t)count};
    for (size_t i = 0; i < count; i++) {
        if (!CB_PUSH(view->clauses, (cb_clause){tests[i].state, tests[i].values})) {
            return false;
        }
    }
    cb_sort(view->clauses.items + term.first_clause, count, sizeof(cb_clause), cb_compare_clauses);
    for (*condition = 0; *condition < view->conditions.count; ++*condition) {
        if (same_condition(view, view->conditions.items[*condition], term)) {
            view->clauses.count = term.first_clause;
            return true;
        }
    }
    return CB_PUSH(view->conditions, term);
}
