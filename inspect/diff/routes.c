// Tries each named route in both worlds, in every setting that shows other ground.
#include "inspect/check/expected.h"
#include "inspect/check/route_runner.h"
#include "inspect/diff/pair.h"
#include "inspect/explanation.h"

#include <string.h>

#define LEAST_DETOUR_M 0.1

typedef struct route_survey {
    cb_pair *pair;
    cb_expected expected[CB_BOTH];
    cb_route_runner runners[CB_BOTH];
    uint64_t *grounds; // By setting: equal where both navmeshes are.

    // The route in hand. A world that lacks it has NULL.
    const cb_named_route *routes[CB_BOTH];
    uint32_t agent;
    size_t *changes; // By setting: its change in the diff, or SIZE_MAX.
    cb_route_answer answers[CB_BOTH];
} route_survey;

typedef cb_status route_visitor(route_survey *self, cb_error *error);

static const cb_named_route *find_route(const route_survey *self, int side, const char *name)
{
    const cb_expectations *list = &self->expected[side].list;
    const uint32_t layer = self->pair->agents.items[self->agent].layers[side];
    for (size_t i = 0; i < list->routes.count; i++) {
        if (list->routes.items[i].agent == layer && strcmp(list->routes.items[i].name, name) == 0) {
            return &list->routes.items[i];
        }
    }
    return NULL;
}

static cb_status visit_routes(route_survey *self, route_visitor *visitor, cb_error *error)
{
    for (self->agent = 0; self->agent < self->pair->agents.count; self->agent++) {
        for (int side = 0; side < CB_BOTH; side++) {
            const cb_expectations *list = &self->expected[side].list;
            for (size_t i = 0; i < list->routes.count; i++) {
                const cb_named_route *route = &list->routes.items[i];
                self->routes[side] = route;
                self->routes[!side] = find_route(self, !side, route->name);
                if (route->agent == self->pair->agents.items[self->agent].layers[side] &&
                    (side == CB_OLD || !self->routes[CB_OLD])) {
                    CB_TRY(visitor(self, error));
                }
            }
        }
    }
    return CB_OK;
}

static cb_status survey_routes(cb_pair *pair, route_visitor *step, cb_error *error)
{
    route_survey self = {.pair = pair};
    cb_status status = CB_OK;
    for (int side = 0; status == CB_OK && side < CB_BOTH; side++) {
        self.runners[side].path = pair->stores[side].path;
        status = cb_expected_open(&pair->stores[side], &self.expected[side], error);
    }
    status = status == CB_OK ? step(&self, error) : status;
    for (int side = 0; side < CB_BOTH; side++) {
        cb_route_runner_close(&self.runners[side]);
        cb_expected_close(&self.expected[side]);
        free(self.answers[side].points.items);
    }
    free(self.grounds);
    free(self.changes);
    return status;
}

static uint32_t when_of(const route_survey *self, int side)
{
    const cb_named_route *route = self->routes[side];
    return route ? cb_joint_when(&self->pair->joint, side, route->when) : CB_ALWAYS;
}

static cb_status plan_route(route_survey *self, cb_error *error)
{
    uint32_t both[] = {when_of(self, CB_OLD), when_of(self, CB_NEW)};
    const cb_joint_whens whens = {.items = both, .count = CB_BOTH};
    return cb_joint_cover(&self->pair->joint, &whens) ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status plan(route_survey *self, cb_error *error)
{
    cb_joint_states *joint = &self->pair->joint;
    bool added = true;
    for (int side = 0; side < CB_BOTH; side++) {
        const cb_expectations *list = &self->expected[side].list;
        uint8_t *values = cb_allocate(NULL, joint->states.state_count, 1);
        added = added && values;
        for (size_t i = 0; added && i < list->combinations.count; i++) {
            cb_joint_from_own(joint, side, list->combinations.items[i], values);
            added = cb_joint_add_setting(joint, values);
        }
        free(values);
    }
    return added ? visit_routes(self, plan_route, error) : CB_FAIL_MEMORY(error);
}

cb_status cb_diff_plan_routes(cb_pair *pair, cb_error *error)
{
    return survey_routes(pair, plan, error);
}

static bool exists(const route_survey *self, int side, size_t setting)
{
    return self->routes[side] && cb_joint_holds(&self->pair->joint, when_of(self, side), setting);
}

static cb_status ask(route_survey *self, int side, size_t setting, cb_outcome *outcome,
                     cb_error *error)
{
    cb_route_answer *answer = &self->answers[side];
    *answer = (cb_route_answer){.points = {answer->points.items, 0, answer->points.capacity}};
    if (!exists(self, side, setting)) {
        return CB_OK;
    }
    const cb_named_route *route = self->routes[side];
    CB_TRY(cb_route_run(&self->runners[side],
                        cb_expected_agent(&self->expected[side], route->agent), route->from,
                        route->to, self->pair->stores[side].state_values, outcome, error));
    const cb_nav_path *path = &self->runners[side].navigator.path;
    const bool has_path = *outcome == CB_OUTCOME_COMPLETE;
    answer->status = cb_path_status_name(cb_outcome_status(*outcome));
    answer->from = route->from;
    answer->to = route->to;
    answer->length_m = has_path ? path->length_m : 0;
    answer->is_as_expected = *outcome == route->expect &&
                             (route->max_length_m == 0 || answer->length_m <= route->max_length_m);
    for (uint32_t i = 0; has_path && i < path->count; i++) {
        if (!CB_PUSH(answer->points, path->points[i])) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

static bool are_alike(const cb_route_answer *a, const cb_route_answer *b)
{
    return (a->status && b->status ? strcmp(a->status, b->status) == 0 : a->status == b->status) &&
           a->is_as_expected == b->is_as_expected &&
           fabs(a->length_m - b->length_m) < LEAST_DETOUR_M;
}

// Of two answers that are not alike.
static cb_route_verdict judge(const cb_route_answer *before, const cb_route_answer *after)
{
    if (!before->status || !after->status) {
        return before->status ? CB_ROUTE_REMOVED : CB_ROUTE_ADDED;
    }
    if (before->is_as_expected != after->is_as_expected) {
        return before->is_as_expected ? CB_ROUTE_BROKEN : CB_ROUTE_MENDED;
    }
    if (strcmp(before->status, after->status) != 0) {
        return CB_ROUTE_CHANGED;
    }
    return after->length_m > before->length_m ? CB_ROUTE_LENGTHENED : CB_ROUTE_SHORTENED;
}

// The new world's runner must still be in the states that gave its answer.
static cb_status explain(route_survey *self, cb_outcome outcome, cb_route_change *change,
                         cb_error *error)
{
    const cb_route_answer *answer = &change->answers[CB_NEW];
    if (!answer->status || answer->is_as_expected || outcome == CB_OUTCOME_COMPLETE) {
        return CB_OK;
    }
    cb_explanation explanation = {0};
    const cb_status status = cb_ask_why(&self->runners[CB_NEW].navigator, answer->from, answer->to,
                                        cb_outcome_status(outcome), &explanation, error);
    change->reason = explanation.sentence;
    explanation.sentence = NULL;
    cb_explanation_free(&explanation);
    return status;
}

// It takes the answers in hand over.
static cb_status add_change(route_survey *self, cb_outcome new_outcome, cb_error *error)
{
    cb_diff *diff = self->pair->diff;
    const cb_route_answer *answers = self->answers;
    if (!CB_PUSH(diff->routes,
                 (cb_route_change){.agent = self->agent,
                                   .verdict = judge(&answers[CB_OLD], &answers[CB_NEW]),
                                   .answers = {answers[CB_OLD], answers[CB_NEW]}})) {
        return CB_FAIL_MEMORY(error);
    }
    memset(self->answers, 0, sizeof self->answers);
    cb_route_change *change = &diff->routes.items[diff->routes.count - 1];
    change->name = cb_format("%s", self->routes[self->routes[CB_OLD] ? CB_OLD : CB_NEW]->name);
    return change->name && cb_scope_begin(&self->pair->joint, &change->scope)
               ? explain(self, new_outcome, change, error)
               : CB_FAIL_MEMORY(error);
}

// The route's changes begin at `first`.
static cb_status try_setting(route_survey *self, size_t first, size_t setting, cb_error *error)
{
    const cb_diff *diff = self->pair->diff;
    cb_outcome outcomes[CB_BOTH] = {0};
    cb_pair_enter(self->pair, setting);
    CB_TRY(ask(self, CB_OLD, setting, &outcomes[CB_OLD], error));
    CB_TRY(ask(self, CB_NEW, setting, &outcomes[CB_NEW], error));
    self->changes[setting] = SIZE_MAX;
    if (are_alike(&self->answers[CB_OLD], &self->answers[CB_NEW])) {
        return CB_OK;
    }
    while (first < diff->routes.count &&
           !(are_alike(&diff->routes.items[first].answers[CB_OLD], &self->answers[CB_OLD]) &&
             are_alike(&diff->routes.items[first].answers[CB_NEW], &self->answers[CB_NEW]))) {
        first++;
    }
    self->changes[setting] = first;
    return first < diff->routes.count ? CB_OK : add_change(self, outcomes[CB_NEW], error);
}

static cb_status compare_route(route_survey *self, cb_error *error)
{
    cb_diff *diff = self->pair->diff;
    const size_t first = diff->routes.count;
    for (size_t i = 0; i < diff->settings.count; i++) {
        size_t like = 0;
        while (self->grounds[like] != self->grounds[i] ||
               exists(self, CB_OLD, like) != exists(self, CB_OLD, i) ||
               exists(self, CB_NEW, like) != exists(self, CB_NEW, i)) {
            like++;
        }
        CB_TRY(like == i ? try_setting(self, first, i, error) : CB_OK);
        self->changes[i] = self->changes[like];
        if (self->changes[i] != SIZE_MAX) {
            diff->routes.items[self->changes[i]].scope.holds[i] = 1;
        }
    }
    for (size_t i = first; i < diff->routes.count; i++) {
        if (!cb_scope_spell(&self->pair->joint, &diff->settings, &diff->routes.items[i].scope)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

// Links and regions make variants too, so the charts' whens tell all that a path can meet.
static bool sign_grounds(route_survey *self)
{
    const cb_joint_states *joint = &self->pair->joint;
    cb_joint_whens whens = {0};
    self->grounds = cb_allocate(NULL, joint->settings.count, sizeof *self->grounds);
    bool ok = self->grounds != NULL;
    for (int side = 0; side < CB_BOTH; side++) {
        const cb_chart_table *charts = &self->expected[side].charts;
        for (uint32_t i = 0; ok && i < charts->chart_count; i++) {
            const uint32_t when = charts->charts[i].when;
            ok = when == CB_ALWAYS || CB_PUSH(whens, cb_joint_when(joint, side, when));
        }
    }
    for (size_t i = 0; ok && i < joint->settings.count; i++) {
        self->grounds[i] = cb_joint_signature(joint, &whens, joint->settings.items[i]);
    }
    free(whens.items);
    return ok;
}

static int compare_changes(const void *left, const void *right)
{
    const cb_route_change *a = left, *b = right;
    return 8 * CB_COMPARE(a->verdict, b->verdict) + 4 * CB_COMPARE(strcmp(a->name, b->name), 0) +
           2 * CB_COMPARE(a->agent, b->agent) +
           CB_COMPARE(cb_scope_first(&a->scope), cb_scope_first(&b->scope));
}

static cb_status compare(route_survey *self, cb_error *error)
{
    cb_diff *diff = self->pair->diff;
    self->changes = cb_allocate(NULL, diff->settings.count, sizeof *self->changes);
    if (!self->changes || !sign_grounds(self)) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(visit_routes(self, compare_route, error));
    cb_sort(diff->routes.items, diff->routes.count, sizeof *diff->routes.items, compare_changes);
    return CB_OK;
}

cb_status cb_diff_routes(cb_pair *pair, cb_error *error)
{
    return survey_routes(pair, compare, error);
}

const char *cb_route_verdict_name(cb_route_verdict verdict)
{
    static const char *const names[] = {"broken", "changed",   "lengthened", "removed",
                                        "added",  "shortened", "mended"};
    return names[verdict];
}
