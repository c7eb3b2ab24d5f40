#include "builders/scene/conditions.h"

#include "builders/scene/unknown.h"
#include "streaming/zone_kinds.h"

#include <string.h>

typedef CB_ARRAY(cb_clause) clause_list;

static bool same_values(const cb_strings *a, const cb_strings *b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = strcmp(a->items[i], b->items[i]) == 0;
    }
    return same;
}

static cb_status gather_state(cb_loader *loader, const char *path, cb_state_definition *definition)
{
    cb_scene *scene = loader->scene;
    cb_state *state = &definition->state;
    if (cb_state_is_implicit(state->name)) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s:%u: states.%.80s: names that begin with \"mission/\" or \"interior/\" "
                       "belong to zones; rename it",
                       path, definition->line, state->name);
    }
    const uint32_t index = cb_intern_add_text(&loader->state_names, state->name);
    if (index < scene->states.count) {
        return same_values(&state->values, &scene->states.items[index].values)
                   ? CB_OK
                   : CB_FAIL(loader->error, CB_ERR_INPUT,
                             "%s:%u: states.%.80s: another file gives this state other values; "
                             "make them the same, or keep one",
                             path, definition->line, state->name);
    }
    if (index == CB_MAX_STATES) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s:%u: states.%.80s: more states than the limit of %d; merge some", path,
                       definition->line, state->name, CB_MAX_STATES);
    }
    if (index == CB_NO_INDEX || !CB_PUSH(scene->states, *state)) {
        return CB_FAIL_MEMORY(loader->error);
    }
    *state = (cb_state){0};
    return CB_OK;
}

int cb_compare_clauses(const void *a, const void *b)
{
    return CB_COMPARE(((const cb_clause *)a)->state, ((const cb_clause *)b)->state);
}

// Leaves one clause for each state that is really restricted. False if one can never hold.
static bool simplify(const cb_scene *scene, clause_list *list)
{
    cb_sort(list->items, list->count, sizeof *list->items, cb_compare_clauses);
    size_t kept = 0;
    for (size_t i = 0; i < list->count;) {
        cb_clause clause = list->items[i];
        for (; i < list->count && list->items[i].state == clause.state; i++) {
            clause.values &= list->items[i].values;
        }
        if (clause.values == 0) {
            return false;
        }
        if (clause.values != UINT64_MAX >> (64 - scene->states.items[clause.state].values.count)) {
            list->items[kept++] = clause;
        }
    }
    list->count = kept;
    return true;
}

static cb_status intern_condition(cb_loader *loader, clause_list *list, uint32_t *condition)
{
    cb_scene *scene = loader->scene;
    *condition = CB_NEVER;
    if (!simplify(scene, list)) {
        return CB_OK;
    }
    cb_writer key = {0};
    cb_writer_u32(&key, (uint32_t)list->count);
    for (size_t i = 0; i < list->count; i++) {
        cb_writer_u32(&key, list->items[i].state);
        cb_writer_u64(&key, list->items[i].values);
    }
    *condition =
        key.failed ? CB_NO_INDEX : cb_intern_add(&loader->condition_keys, key.data, key.size);
    cb_writer_free(&key);
    if (*condition < scene->conditions.count) {
        return CB_OK;
    }
    bool kept = *condition != CB_NO_INDEX &&
                CB_PUSH(scene->conditions,
                        (cb_condition){(uint32_t)scene->clauses.count, (uint32_t)list->count});
    for (size_t i = 0; kept && i < list->count; i++) {
        kept = CB_PUSH(scene->clauses, list->items[i]);
    }
    return kept ? CB_OK : CB_FAIL_MEMORY(loader->error);
}

cb_status cb_states_gather(cb_loader *loader)
{
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        const cb_document *document = cb_loader_document(loader, d);
        for (size_t i = 0; i < document->states.count; i++) {
            CB_TRY(gather_state(loader, document->path, &document->states.items[i]));
        }
    }
    uint32_t always;
    return intern_condition(loader, &(clause_list){0}, &always);
}

cb_status cb_state_find(const cb_loader *loader, const char *name, uint32_t *state)
{
    *state = cb_intern_find_text(&loader->state_names, name);
    if (*state == CB_NO_INDEX) {
        cb_error_undefined(loader->error, "state", name, &loader->state_names, "states");
        return CB_ERR_INPUT;
    }
    return CB_OK;
}

static cb_status allow_value(const cb_loader *loader, const char *name, cb_clause *clause)
{
    const cb_state *state = &loader->scene->states.items[clause->state];
    for (size_t i = 0; i < state->values.count; i++) {
        if (strcmp(state->values.items[i], name) == 0) {
            clause->values |= (uint64_t)1 << i;
            return CB_OK;
        }
    }
    cb_error_unknown(loader->error, "value", name, (const char *const *)state->values.items,
                     state->values.count);
    cb_error_prefix(loader->error, "state \"%.80s\"", state->name);
    return CB_ERR_INPUT;
}

static cb_status read_clauses(const cb_loader *loader, cb_bytes text, clause_list *list)
{
    const char *at = (const char *)text.data, *end = at + text.size;
    for (; at < end; at++) {
        cb_clause clause = {0};
        CB_TRY(cb_state_find(loader, at, &clause.state));
        for (size_t i = 0; i < list->count; i++) {
            if (list->items[i].state == clause.state) {
                return CB_FAIL(loader->error, CB_ERR_INPUT,
                               "the state \"%.80s\" is given twice; put its values in one list",
                               at);
            }
        }
        for (at += strlen(at) + 1; *at; at += strlen(at) + 1) {
            CB_TRY(allow_value(loader, at, &clause));
        }
        if (!CB_PUSH(*list, clause)) {
            return CB_FAIL_MEMORY(loader->error);
        }
    }
    return CB_OK;
}

cb_status cb_condition_read(cb_loader *loader, cb_bytes text, uint32_t *condition)
{
    clause_list list = {0};
    cb_status status = read_clauses(loader, text, &list);
    if (status == CB_OK) {
        status = intern_condition(loader, &list, condition);
    }
    free(list.items);
    return status;
}

cb_status cb_condition_of(cb_loader *loader, cb_clause clause, uint32_t *condition)
{
    return intern_condition(loader, &(clause_list){&clause, 1, 1}, condition);
}

static bool append_clauses(const cb_scene *scene, uint32_t index, clause_list *list)
{
    const cb_condition condition = scene->conditions.items[index];
    bool kept = true;
    for (uint32_t i = 0; kept && i < condition.clause_count; i++) {
        kept = CB_PUSH(*list, scene->clauses.items[condition.first_clause + i]);
    }
    return kept;
}

cb_status cb_condition_join(cb_loader *loader, uint32_t a, uint32_t b, uint32_t *both)
{
    if (a == 0 || b == 0 || a == b || a == CB_NEVER || b == CB_NEVER) {
        *both = CB_MAX(a, b);
        return CB_OK;
    }
    clause_list list = {0};
    const cb_status status =
        append_clauses(loader->scene, a, &list) && append_clauses(loader->scene, b, &list)
            ? intern_condition(loader, &list, both)
            : CB_FAIL_MEMORY(loader->error);
    free(list.items);
    return status;
}

bool cb_scene_condition_holds(const cb_scene *scene, uint32_t condition, const uint8_t *values)
{
    const cb_condition range = scene->conditions.items[condition];
    for (uint32_t i = 0; i < range.clause_count; i++) {
        const cb_clause *clause = &scene->clauses.items[range.first_clause + i];
        if (!(clause->values >> (values ? values[clause->state] : 0) & 1)) {
            return false;
        }
    }
    return true;
}
