// The scene's routes: each must have the status that it expects, and be no longer than it may.
#include "inspect/check/blame.h"
#include "inspect/check/expected.h"
#include "inspect/check/route_runner.h"
#include "inspect/check/shell.h"
#include "inspect/explanation.h"
#include "inspect/spell.h"

// What a route comes to in one setting: an outcome that it does not expect, or one of these.
enum { TOO_LONG = CB_OUTCOME_COUNT, FAULT_COUNT, SOUND, UNTRIED };

static const char *const verdict_words[FAULT_COUNT] = {[CB_OUTCOME_COMPLETE] = "has a path",
                                                       [CB_OUTCOME_UNREACHABLE] = "is unreachable",
                                                       [CB_OUTCOME_OFF_MESH] =
                                                           "has an end off the navmesh",
                                                       [TOO_LONG] = "is too long"};

typedef struct trial {
    cb_checker *checker;
    cb_route_runner runner;
    size_t searches;

    // Of the route in hand.
    const cb_named_route *route;
    uint8_t *verdicts; // By setting.
    cb_box *spans;     // By setting: all the ground that its verdict rests on.
    cb_wording wordings[FAULT_COUNT];
    cb_sighting sightings[FAULT_COUNT];
} trial;

static const cb_box everywhere = {{-INFINITY, -INFINITY, -INFINITY},
                                  {INFINITY, INFINITY, INFINITY}};

static bool span_meets_tile(const cb_box *span, double size_m, int32_t x, int32_t z)
{
    return span->min.x - CB_SNAP_M <= (x + 1) * size_m && span->max.x + CB_SNAP_M >= x * size_m &&
           span->min.z - CB_SNAP_M <= (z + 1) * size_m && span->max.z + CB_SNAP_M >= z * size_m;
}

// Links and regions make variants too, so the charts' whens tell all that a path can meet.
static bool same_ground(const trial *self, size_t tried, size_t setting)
{
    const cb_checker *checker = self->checker;
    const cb_expected *expected = checker->expected;
    const cb_states *states = &checker->store->table.states;
    for (uint32_t i = 0; i < expected->charts.chart_count; i++) {
        const cb_baked_chart *chart = &expected->charts.charts[i];
        if (chart->when != CB_ALWAYS && chart->agent == self->route->agent &&
            span_meets_tile(&self->spans[tried], expected->nav.settings.tile_size_m, chart->tile_x,
                            chart->tile_z) &&
            cb_when_holds(states, chart->when, checker->settings[tried].values) !=
                cb_when_holds(states, chart->when, checker->settings[setting].values)) {
            return false;
        }
    }
    return true;
}

// Most settings differ from an early one in nothing that matters, such as the time of day.
static uint8_t recall(const trial *self, size_t setting)
{
    enum { MOST_COMPARED = 16 };
    for (size_t i = 0, compared = 0; i < setting && compared < MOST_COMPARED; i++) {
        if (!cb_box_is_empty(self->spans[i])) {
            if (same_ground(self, i, setting)) {
                return self->verdicts[i];
            }
            compared++;
        }
    }
    return UNTRIED;
}

static cb_status tell_why(trial *self, cb_outcome outcome, size_t setting, cb_error *error)
{
    const cb_named_route *route = self->route;
    cb_navigator *navigator = &self->runner.navigator;
    cb_wording *words = &self->wordings[outcome];
    cb_vec3 *at = &self->sightings[outcome].at, point;
    if (outcome == CB_OUTCOME_OFF_MESH) {
        const cb_status start =
            cb_navigator_nearest(navigator, route->from, CB_SNAP_M, &point, error);
        CB_TRY(cb_is_answer(start) ? CB_OK : start);
        *at = start == CB_OK ? route->to : route->from;
        CB_TRY(cb_blame_obstacle(self->checker, *at, setting, words, error));
    }
    cb_explanation explanation = {0};
    cb_status status = cb_ask_why(navigator, route->from, route->to, cb_outcome_status(outcome),
                                  &explanation, error);
    if (status == CB_OK) {
        cb_writer_format(&words->message, ": %s.", explanation.sentence);
    }
    if (status == CB_OK && explanation.why.count > 0) {
        const cb_nav_cause *cause = explanation.why.causes;
        *at = outcome == CB_OUTCOME_OFF_MESH ? *at : cb_lerp(cause->from, cause->to, 0.5);
        status = cb_blame_cause(self->checker, cause, setting, words, error);
    }
    cb_explanation_free(&explanation);
    return status;
}

// Words a fault while the navigator is still in the setting that has it.
static cb_status describe(trial *self, uint8_t fault, size_t setting, cb_error *error)
{
    const cb_named_route *route = self->route;
    const cb_expected *expected = self->checker->expected;
    cb_wording *words = &self->wordings[fault];
    cb_sighting *sighting = &self->sightings[fault];
    *sighting = (cb_sighting){
        .severity = CB_SEVERITY_ERROR, .has_place = true, .at = route->from, .command = "path"};
    cb_writer_format(&words->subject, "Route \"%s\" %s", route->name, verdict_words[fault]);
    cb_expected_write_agent(expected, route->agent, &words->subject);
    CB_TRY(cb_blame_named(self->checker, "route", route->written_name,
                          cb_lerp(route->from, route->to, 0.5), words, error));
    cb_writer_format(&words->message, "Route \"%s\"", route->name);
    cb_wording_cite(words);
    cb_writer_format(&words->message, " %s", verdict_words[fault]);
    cb_expected_write_agent(expected, route->agent, &words->message);
    cb_shell_point(&words->arguments, "--from", route->from);
    cb_shell_point(&words->arguments, "--to", route->to);
    cb_shell_flag(&words->arguments, "--agent", cb_expected_agent(expected, route->agent));

    const double length_m = self->runner.navigator.path.length_m;
    if (fault == TOO_LONG) {
        cb_writer_format(&words->message, ": its path has %.2f m, and may have %s m.", length_m,
                         cb_spell_metres(route->max_length_m).text);
    } else if (route->expect != CB_OUTCOME_COMPLETE) {
        cb_writer_format(&words->message, ", but the scene expects \"%s\".",
                         cb_path_status_name(cb_outcome_status(route->expect)));
    } else {
        cb_shell_word(&words->arguments, "--why");
        CB_TRY(tell_why(self, fault, setting, error));
    }
    return cb_wording_apply(words, sighting, error);
}

static cb_status search(trial *self, size_t setting, cb_error *error)
{
    const cb_named_route *route = self->route;
    cb_outcome outcome;
    CB_TRY(cb_route_run(&self->runner, cb_expected_agent(self->checker->expected, route->agent),
                        route->from, route->to, self->checker->settings[setting].values, &outcome,
                        error));
    self->searches++;
    const cb_nav_path *path = &self->runner.navigator.path;
    const bool has_limit = route->max_length_m > 0;
    const uint8_t verdict = outcome != route->expect                            ? (uint8_t)outcome
                            : has_limit && path->length_m > route->max_length_m ? TOO_LONG
                                                                                : SOUND;
    self->verdicts[setting] = verdict;
    self->spans[setting] = everywhere;
    // A path stays open while its own ground is the same. Its length is another matter, since a
    // change anywhere may open a way that is cheaper and longer.
    if (outcome == CB_OUTCOME_COMPLETE && !has_limit) {
        self->spans[setting] = cb_box_include((cb_box){route->from, route->from}, route->to);
        for (uint32_t i = 0; i < path->count; i++) {
            self->spans[setting] = cb_box_include(self->spans[setting], path->points[i]);
        }
    }
    return verdict == SOUND || self->wordings[verdict].subject.size > 0
               ? CB_OK
               : describe(self, verdict, setting, error);
}

static cb_status try_route(trial *self, cb_error *error)
{
    cb_checker *checker = self->checker;
    for (size_t i = 0; i < checker->setting_count; i++) {
        self->spans[i] = cb_box_empty();
        if (!cb_when_holds(&checker->store->table.states, self->route->when,
                           checker->settings[i].values)) {
            continue;
        }
        self->verdicts[i] = recall(self, i);
        CB_TRY(self->verdicts[i] == UNTRIED ? search(self, i, error) : CB_OK);
        if (self->verdicts[i] != SOUND) {
            CB_TRY(cb_checker_report(checker, &self->sightings[self->verdicts[i]], i, error));
        }
    }
    return CB_OK;
}

static cb_status run(cb_checker *checker, cb_writer *covered, cb_error *error)
{
    const cb_expectations *list = &checker->expected->list;
    trial self = {.checker = checker,
                  .runner = {.path = checker->store->path},
                  .verdicts = calloc(checker->setting_count, sizeof *self.verdicts),
                  .spans = calloc(checker->setting_count, sizeof *self.spans)};
    cb_status status = self.verdicts && self.spans ? CB_OK : CB_FAIL_MEMORY(error);
    size_t tried = 0;
    for (size_t i = 0; status == CB_OK && i < list->routes.count; i++) {
        const size_t before = self.searches;
        self.route = &list->routes.items[i];
        status = try_route(&self, error);
        tried += self.searches > before;
        for (int fault = 0; fault < FAULT_COUNT; fault++) {
            cb_wording_free(&self.wordings[fault]);
        }
    }
    if (checker->expected->nav.settings.agent_count == 0) {
        cb_writer_format(covered, "nothing: the world has no navmesh");
    } else if (list->routes.count == 0) {
        cb_writer_format(covered, "nothing: the scene names no route");
    } else {
        cb_write_count(covered, tried, "route, in ", "routes, in ");
        cb_write_count(covered, self.searches, "search", "searches");
    }
    cb_route_runner_close(&self.runner);
    free(self.verdicts);
    free(self.spans);
    return status;
}

const cb_check cb_route_check = {
    "route", "A route of the scene whose path has the wrong status, or is too long", run};
