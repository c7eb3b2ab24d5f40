#include "cli/queries/flight_why.h"

#include "base/text.h"
#include "cli/print.h"
#include "inspect/totals/variety.h"
#include "runtime/world.h"

#include <string.h>

enum { MOST_TRIALS = 256 };

#define HINT_WITHIN_M 100.0

static const char *space_of(const cb_pilot *pilot)
{
    return pilot->ground.world               ? "usable point"
           : pilot->media == CB_MEDIUM_AIR   ? "free air"
           : pilot->media == CB_MEDIUM_WATER ? "free water"
                                             : "free point";
}

static const char *name_fault(const cb_pilot *pilot, cb_flight_cause *cause)
{
    uint32_t medium = pilot->media;
    (void)cb_air_test_point(pilot->query, cause->at, &medium);
    if (cb_box_distance(cb_world_air(pilot->world)->settings.bounds, cause->at) > 0) {
        cause->kind = "bounds";
        return "is outside the bounds of flight";
    }
    if (!(medium & pilot->media)) {
        cause->kind = "medium";
        return medium == CB_MEDIUM_WATER ? "is under water" : "is out of the water";
    }
    cause->kind = "blocked";
    return "is inside a solid, or too near one";
}

static cb_status blame_end(cb_pilot *pilot, const char *end, cb_vec3 at, cb_flight_why *why,
                           cb_writer *text, cb_error *error)
{
    cb_flight_cause cause = {.name = end, .at = at};
    uint32_t medium;
    const double within_m = fmax(HINT_WITHIN_M, pilot->snap_m);
    const cb_status status = cb_pilot_nearest(pilot, at, within_m, &cause.nearest, &medium, error);
    cause.has_nearest = status == CB_OK;
    if (!cb_is_answer(status)) {
        return status;
    }
    if (cause.has_nearest && cb_distance(at, cause.nearest) <= pilot->snap_m) {
        return CB_OK;
    }
    cb_writer_format(text, "%sthe %s, %s, %s, and the nearest %s is ", text->size ? "; " : "", end,
                     cb_spell_point(at).text, name_fault(pilot, &cause), space_of(pilot));
    if (cause.has_nearest) {
        cb_writer_format(text, "%.2f m away, at %s", cb_distance(at, cause.nearest),
                         cb_spell_point(cause.nearest).text);
    } else {
        cb_writer_format(text, "over %g m away", within_m);
    }
    return CB_PUSH(why->causes, cause) ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status find_fault(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, cb_status answer,
                            cb_flight_why *why, cb_writer *text, cb_error *error)
{
    if (answer == CB_OFF_MESH) {
        CB_TRY(blame_end(pilot, "start", from, why, text, error));
        CB_TRY(blame_end(pilot, "goal", to, why, text, error));
    }
    if (why->causes.count > 0) {
        return CB_OK;
    }
    cb_writer_format(text, "the spaces around the start and the goal are not joined by any "
                           "opening that the agent fits through");
    return CB_PUSH(why->causes, (cb_flight_cause){.kind = "apart"}) ? CB_OK : CB_FAIL_MEMORY(error);
}

typedef struct trials {
    cb_pilot *pilot;
    cb_vec3 from, to;
    const cb_states *states;
    const uint64_t *state_tiles; // A state that changes no tile is left alone.
    uint8_t *now, *values;
    int left;
} trials;

static cb_status show(const trials *t, const uint8_t *values, cb_error *error)
{
    CB_TRY(cb_world_want_states(t->pilot->world, values, error));
    return cb_world_update(t->pilot->world, error);
}

// This and the next two give CB_OK, with the values that work, or CB_UNREACHABLE.
static cb_status try_values(trials *t, cb_error *error)
{
    t->left--;
    CB_TRY(show(t, t->values, error));
    const cb_status status = cb_pilot_path(t->pilot, t->from, t->to, error);
    return status == CB_OFF_MESH ? CB_UNREACHABLE : status;
}

// Every way of changing `changes` of the states from `first` on.
// NOLINTNEXTLINE(misc-no-recursion): the trials run out long before the stack could.
static cb_status try_changes(trials *t, uint32_t first, uint32_t changes, cb_error *error)
{
    if (changes == 0) {
        return try_values(t, error);
    }
    for (uint32_t i = first; i < t->states->state_count; i++) {
        const uint32_t count = t->state_tiles[i] > 0 ? t->states->states[i].value_count : 0;
        for (uint32_t value = 0; value < count && t->left > 0; value++) {
            t->values[i] = (uint8_t)value;
            const cb_status status =
                value == t->now[i] ? CB_UNREACHABLE : try_changes(t, i + 1, changes - 1, error);
            if (status != CB_UNREACHABLE) {
                return status;
            }
        }
        t->values[i] = t->now[i];
    }
    return CB_UNREACHABLE;
}

// For remedies that need many changes: every state at its default, less the changes not needed.
static cb_status try_defaults(trials *t, cb_error *error)
{
    memset(t->values, 0, t->states->state_count);
    CB_TRY(try_values(t, error));
    for (uint32_t i = 0; i < t->states->state_count; i++) {
        t->values[i] = t->now[i];
        const cb_status status = t->now[i] == 0 ? CB_OK : try_values(t, error);
        if (!cb_is_answer(status)) {
            return status;
        }
        t->values[i] = status == CB_OK ? t->now[i] : 0;
    }
    return CB_OK;
}

static cb_status name_remedy(const trials *t, cb_flight_why *why, cb_error *error)
{
    cb_writer text = {0};
    for (uint32_t i = 0; i < t->states->state_count; i++) {
        const cb_state_entry *state = &t->states->states[i];
        const cb_flight_cause cause = {
            .kind = "state", .name = state->name, .value = state->values[t->values[i]]};
        if (t->values[i] != t->now[i]) {
            cb_writer_format(&text, "%s state \"%s\" were \"%s\"",
                             text.size ? " and" : "there would be a way if", cause.name,
                             cause.value);
            text.failed |= !CB_PUSH(why->causes, cause);
        }
    }
    why->remedy = (char *)text.data;
    return text.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static cb_status run_trials(trials *t, cb_flight_why *why, cb_error *error)
{
    const uint32_t count = t->states->state_count;
    memcpy(t->now, cb_world_wanted_states(t->pilot->world), count);
    memcpy(t->values, t->now, count);
    cb_status status = CB_UNREACHABLE;
    for (uint32_t changes = 1; status == CB_UNREACHABLE && t->left > 0 && changes <= count;
         changes++) {
        status = try_changes(t, 0, changes, error);
    }
    if (status == CB_UNREACHABLE && t->left <= 0) {
        status = try_defaults(t, error);
    }
    if (status == CB_OK) {
        status = name_remedy(t, why, error);
    }
    return cb_is_answer(status) ? show(t, t->now, error) : status;
}

static cb_status find_remedy(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, cb_flight_why *why,
                             cb_error *error)
{
    const cb_table *table = &cb_world_store(pilot->world)->table;
    trials t = {pilot, from, to, &table->states, .left = MOST_TRIALS};
    t.now = cb_allocate(NULL, table->states.state_count, 1);
    t.values = cb_allocate(NULL, table->states.state_count, 1);
    cb_variety variety = {0};
    cb_status status =
        t.now && t.values ? cb_variety_measure(table, &variety, error) : CB_FAIL_MEMORY(error);
    t.state_tiles = variety.state_tiles;
    if (status == CB_OK && variety.varying_tiles > 0) {
        status = run_trials(&t, why, error);
    }
    free(variety.state_tiles);
    free(t.now);
    free(t.values);
    return status;
}

cb_status cb_flight_explain(cb_pilot *pilot, cb_vec3 from, cb_vec3 to, cb_status answer,
                            bool try_states, cb_flight_why *why, cb_error *error)
{
    cb_flight_why_free(why);
    if (answer == CB_OK) {
        return CB_OK;
    }
    cb_writer text = {0};
    const cb_status status = find_fault(pilot, from, to, answer, why, &text, error);
    why->fault = (char *)text.data;
    CB_TRY(status);
    if (text.failed) {
        return CB_FAIL_MEMORY(error);
    }
    return try_states ? find_remedy(pilot, from, to, why, error) : CB_OK;
}

void cb_flight_why_free(cb_flight_why *why)
{
    free(why->causes.items);
    free(why->fault);
    free(why->remedy);
    *why = (cb_flight_why){0};
}

static void emit_cause(cb_emitter *out, const cb_flight_cause *cause)
{
    cb_emit_object(out, NULL);
    cb_emit_text(out, "kind", cause->kind);
    if (cause->value) {
        cb_emit_count(out, "remedy", 0);
        cb_emit_text(out, "name", cause->name);
        cb_emit_text(out, "value", cause->value);
    } else if (cause->name) {
        cb_emit_text(out, "end", cause->name);
        cb_emit_point(out, "at", cause->at);
    }
    if (cause->has_nearest) {
        cb_emit_point(out, "nearest", cause->nearest);
    }
    cb_emit_end(out);
}

void cb_flight_why_emit(cb_emitter *out, const cb_flight_why *why)
{
    if (!why->fault) {
        cb_emit_text(out, "why", NULL);
        return;
    }
    cb_emit_object(out, "why");
    char *both = why->remedy ? cb_format("%s; %s", why->fault, why->remedy) : NULL;
    cb_emit_text(out, "text", both ? both : why->fault);
    free(both);
    cb_emit_array(out, "causes");
    for (size_t i = 0; i < why->causes.count; i++) {
        emit_cause(out, &why->causes.items[i]);
    }
    cb_emit_end(out);
    cb_emit_end(out);
}

void cb_flight_why_print(const char *head, const cb_flight_why *why)
{
    cb_print_line(stdout, "%s%s%s%s", head, why->fault, why->remedy ? "; " : "",
                  why->remedy ? why->remedy : "");
}
