#include "inspect/check/settings.h"

#include "builders/scene/intern.h"
#include "inspect/check/shell.h"

#include <string.h>

// Spells the states that `named` marks. NULL if memory ran out.
static char *spell(const cb_states *states, const uint8_t *values, const uint8_t *named)
{
    cb_writer text = {0};
    cb_writer_format(&text, "%s", "");
    for (uint32_t i = 0; i < states->state_count; i++) {
        if (named[i]) {
            cb_writer_format(&text, "%s%s=%s", text.size > 0 ? " " : "", states->states[i].name,
                             states->states[i].values[values[i]]);
        }
    }
    if (text.failed) {
        cb_writer_free(&text);
    }
    return (char *)text.data;
}

typedef struct lister {
    const cb_states *states;
    cb_setting_list *settings;
    cb_intern seen;
    uint8_t *values; // Of the setting that is added next. All zero in between.
    bool failed;
} lister;

static void add(lister *self, cb_setting_reason reason)
{
    const size_t size = self->states->state_count + 1;
    const uint32_t index = cb_intern_add(&self->seen, self->values, size);
    self->failed |= index == CB_NO_INDEX;
    if (!self->failed && index == self->settings->count) {
        const cb_setting setting = {malloc(size), spell(self->states, self->values, self->values),
                                    reason};
        if (setting.values && setting.name && CB_PUSH(*self->settings, setting)) {
            memcpy(setting.values, self->values, size);
        } else {
            free(setting.values);
            free(setting.name);
            self->failed = true;
        }
    }
    memset(self->values, 0, size);
}

// Unless a setting has it already, adds the first that the when's first term allows.
static void show(lister *self, uint32_t when, cb_setting_reason reason)
{
    const cb_states *states = self->states;
    const size_t count = self->settings->count;
    if (when == CB_ALWAYS || cb_settings_find(states, self->settings->items, count, when) < count) {
        return;
    }
    bool ended = false;
    for (uint32_t i = states->first_tests[when]; !ended && i < states->first_tests[when + 1]; i++) {
        const cb_state_test *test = &states->tests[i];
        uint8_t *value = &self->values[test->state];
        while (*value + 1U < states->states[test->state].value_count &&
               !(test->values >> *value & 1)) {
            ++*value;
        }
        ended = test->ends_term;
    }
    add(self, reason);
}

static void add_listed(lister *self, const cb_expectations *list)
{
    for (size_t i = 0; i < list->combinations.count; i++) {
        memcpy(self->values, list->combinations.items[i], self->states->state_count);
        add(self, CB_SETTING_LISTED);
    }
    for (size_t i = 0; i < list->routes.count; i++) {
        show(self, list->routes.items[i].when, CB_SETTING_LISTED);
    }
}

static void add_variants(lister *self, const cb_expected *expected)
{
    const cb_table *table = &expected->nav.store->table;
    for (uint32_t i = 0; i < expected->charts.chart_count; i++) {
        show(self, expected->charts.charts[i].when, CB_SETTING_VARIANT);
    }
    for (const cb_zone_entry *zone = table->zones; zone < table->zones + table->zone_count;
         zone++) {
        show(self, zone->when, CB_SETTING_VARIANT);
        for (uint32_t i = 0; i < zone->variant_count; i++) {
            show(self, zone->whens[i], CB_SETTING_VARIANT);
        }
    }
    for (size_t i = 0; i < expected->list.loose_ends.count; i++) {
        show(self, expected->list.loose_ends.items[i].when, CB_SETTING_VARIANT);
    }
}

cb_status cb_settings_list(const cb_expected *expected, const uint8_t *only,
                           cb_setting_list *settings, cb_error *error)
{
    const cb_states *states = &expected->nav.store->table.states;
    uint8_t *values = calloc(states->state_count + 1, 1);
    lister self = {states, settings, .values = values};
    if (!values) {
        return CB_FAIL_MEMORY(error);
    }
    if (only) {
        memcpy(self.values, only, states->state_count);
    }
    add(&self, CB_SETTING_BASE);
    if (!only) {
        for (uint32_t i = 0; i < states->state_count; i++) {
            for (uint32_t value = 1; value < states->states[i].value_count; value++) {
                self.values[i] = (uint8_t)value;
                add(&self, CB_SETTING_ALONE);
            }
        }
        add_listed(&self, &expected->list);
        add_variants(&self, expected);
    }
    free(values);
    cb_intern_free(&self.seen);
    return self.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

void cb_settings_free(cb_setting_list *settings)
{
    for (size_t i = 0; i < settings->count; i++) {
        free(settings->items[i].values);
        free(settings->items[i].name);
    }
    free(settings->items);
    *settings = (cb_setting_list){0};
}

size_t cb_settings_find(const cb_states *states, const cb_setting *settings, size_t count,
                        uint32_t when)
{
    size_t first = 0;
    while (first < count && !cb_when_holds(states, when, settings[first].values)) {
        first++;
    }
    return first;
}

// The first state that is named and differs, or else the count. NULL names every state.
static uint32_t find_difference(const cb_states *states, const uint8_t *a, const uint8_t *b,
                                const uint8_t *named)
{
    uint32_t i = 0;
    while (i < states->state_count && (a[i] == b[i] || (named && !named[i]))) {
        i++;
    }
    return i;
}

// Names the states that a setting changes, and as many more as rule out the settings in which the
// finding does not hold. So a fault of the first act alone is spelled "act=1".
static void name_states(const cb_states *states, const cb_setting_list *settings,
                        const uint8_t *holds, const uint8_t *values, uint8_t *named)
{
    memcpy(named, values, states->state_count);
    for (size_t i = 0; i < settings->count; i++) {
        const uint8_t *other = settings->items[i].values;
        if (!holds[i] && find_difference(states, values, other, named) == states->state_count) {
            named[find_difference(states, values, other, NULL)] = 1;
        }
    }
}

bool cb_settings_describe(const cb_states *states, const cb_setting_list *settings,
                          const uint8_t *holds, cb_strings *conditions)
{
    if (!memchr(holds, 0, settings->count) && !settings->items[0].name[0]) {
        return true;
    }
    uint8_t *named = calloc(states->state_count + 1, 1), *told = calloc(settings->count + 1, 1);
    bool ok = named && told;
    for (size_t i = 0; ok && i < settings->count; i++) {
        const uint8_t *values = settings->items[i].values;
        if (!holds[i] || told[i]) {
            continue;
        }
        name_states(states, settings, holds, values, named);
        for (size_t k = i; k < settings->count; k++) {
            told[k] |= find_difference(states, values, settings->items[k].values, named) ==
                       states->state_count;
        }
        char *text = spell(states, values, named);
        ok = text && cb_strings_add(conditions, "%s", text);
        free(text);
    }
    free(named);
    free(told);
    return ok;
}

// What follows `start` in the text, or NULL if it starts otherwise.
static const char *after(const char *text, const char *start)
{
    return text && strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

// Names may hold spaces and '=', so the text is not split but matched against the setting's own.
bool cb_condition_text_holds(const cb_states *states, const char *condition, const uint8_t *values)
{
    for (uint32_t i = 0; *condition && i < states->state_count;) {
        const cb_state_entry *state = &states->states[i];
        const char *rest =
            after(after(after(condition, state->name), "="), state->values[values[i]]);
        const bool matches = rest && (*rest == ' ' || *rest == '\0');
        condition = matches ? rest + (*rest == ' ') : condition;
        i = matches ? 0 : i + 1;
    }
    return *condition == '\0';
}

void cb_setting_write_flags(const cb_states *states, const uint8_t *values, cb_writer *line)
{
    for (uint32_t i = 0; i < states->state_count; i++) {
        if (values[i] != 0) {
            char *value =
                cb_format("%s=%s", states->states[i].name, states->states[i].values[values[i]]);
            line->failed |= !value;
            cb_shell_flag(line, "--state", value ? value : "");
            free(value);
        }
    }
}
