#include "builders/pipeline/variants.h"

#include "base/random.h"
#include "builders/scene/intern.h"

#include <string.h>

enum { MAX_NAMED = 12 };

typedef struct finder {
    const cb_scene *scene;
    cb_bin *bin;
    CB_ARRAY(uint32_t) conditions; // The bin's, sorted, each once.
    uint32_t *failed_at;           // For each, the depth at which it stopped holding, or zero.
    uint8_t *holds;                // For each, at a leaf.
    cb_intern sets;                // Of `holds`. A set's index is its variant's.
    size_t test_count;
    uint32_t *mentions; // By state. Zero between uses.
    bool *is_split;     // By state: it is on the path.
    uint32_t depth;
    cb_state_test path[CB_MAX_VARIANT_DEPTH];
} finder;

// That of a part or a marker, or zero if it makes no variants.
static uint32_t splitting_condition(const finder *self, size_t index)
{
    const cb_bin *bin = self->bin;
    const cb_marker *marker =
        index < bin->parts.count ? NULL : bin->markers.items[index - bin->parts.count];
    const uint32_t condition = marker ? marker->condition : bin->parts.items[index].condition;
    const bool splits = condition != 0 && !(marker && marker->is_shared) &&
                        self->scene->conditions.items[condition].clause_count > 0;
    return splits ? condition : 0;
}

static bool list_conditions(finder *self)
{
    const cb_bin *bin = self->bin;
    self->conditions.count = 0;
    for (size_t i = 0; i < bin->parts.count + bin->markers.count; i++) {
        const uint32_t condition = splitting_condition(self, i);
        if (condition != 0 && !CB_PUSH(self->conditions, condition)) {
            return false;
        }
    }
    for (size_t i = 0; i < bin->splits.count; i++) {
        if (!CB_PUSH(self->conditions, bin->splits.items[i])) {
            return false;
        }
    }
    uint32_t *items = self->conditions.items;
    cb_sort(items, self->conditions.count, sizeof *items, cb_compare_u32);
    size_t kept = 0;
    for (size_t i = 0; i < self->conditions.count; i++) {
        if (kept == 0 || items[i] != items[kept - 1]) {
            items[kept++] = items[i];
        }
    }
    self->conditions.count = kept;
    return true;
}

// Those of one of the bin's conditions, or none if it has failed.
static const cb_clause *live_clauses(const finder *self, size_t index, uint32_t *count)
{
    const cb_condition condition = self->scene->conditions.items[self->conditions.items[index]];
    *count = self->failed_at[index] == 0 ? condition.clause_count : 0;
    return &self->scene->clauses.items[condition.first_clause];
}

// The values of a state that a condition allows.
static uint64_t allowed_values(const finder *self, size_t index, uint32_t state)
{
    uint32_t count;
    const cb_clause *clauses = live_clauses(self, index, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (clauses[i].state == state) {
            return clauses[i].values;
        }
    }
    return UINT64_MAX;
}

// The state that most of the undecided conditions name, or CB_NO_INDEX if all are decided.
static uint32_t busiest_state(const finder *self)
{
    uint32_t best = CB_NO_INDEX, most = 0, count;
    for (size_t i = 0; i < self->conditions.count; i++) {
        const cb_clause *clauses = live_clauses(self, i, &count);
        for (uint32_t k = 0; k < count; k++) {
            const uint32_t state = clauses[k].state, mentions = ++self->mentions[state];
            if (!self->is_split[state] && (mentions > most || (mentions == most && state < best))) {
                best = state;
                most = mentions;
            }
        }
    }
    for (size_t i = 0; i < self->conditions.count; i++) {
        const cb_clause *clauses = live_clauses(self, i, &count);
        for (uint32_t k = 0; k < count; k++) {
            self->mentions[clauses[k].state] = 0;
        }
    }
    return best;
}

// The lowest of `values`, and those of them that no live condition tells from it.
static uint64_t first_class(const finder *self, uint32_t state, uint64_t values)
{
    const uint64_t lowest = values & (0 - values);
    for (size_t i = 0; i < self->conditions.count; i++) {
        const uint64_t allowed = allowed_values(self, i, state);
        values &= allowed & lowest ? allowed : ~allowed;
    }
    return values;
}

static bool exists(const finder *self, uint32_t condition)
{
    const uint32_t *found = condition == 0
                                ? NULL
                                : bsearch(&condition, self->conditions.items,
                                          self->conditions.count, sizeof condition, cb_compare_u32);
    return !found || self->holds[found - self->conditions.items];
}

// Whether there is a state in which both hold.
static bool can_meet(const cb_scene *scene, uint32_t condition, const cb_state_tests *when)
{
    const cb_condition own = scene->conditions.items[condition];
    bool term_fits = true;
    for (const cb_state_test *test = when->items; test < when->items + when->count; test++) {
        for (uint32_t i = 0; i < own.clause_count; i++) {
            const cb_clause clause = scene->clauses.items[own.first_clause + i];
            term_fits &= clause.state != test->state || (clause.values & test->values) != 0;
        }
        if (test->ends_term && term_fits) {
            return true;
        }
        term_fits |= test->ends_term;
    }
    return false;
}

static bool gather_objects(const finder *self, cb_variant *variant)
{
    const cb_bin *bin = self->bin;
    bool kept = CB_RESERVE(variant->parts, bin->parts.count);
    for (size_t i = 0; kept && i < bin->parts.count; i++) {
        if (exists(self, bin->parts.items[i].condition)) {
            variant->parts.items[variant->parts.count++] = bin->parts.items[i];
        }
    }
    for (size_t i = 0; kept && i < bin->markers.count; i++) {
        const cb_marker *marker = bin->markers.items[i];
        const bool belongs = marker->is_shared
                                 ? can_meet(self->scene, marker->condition, &variant->when)
                                 : exists(self, marker->condition);
        kept = !belongs || CB_PUSH(variant->markers, marker);
    }
    return kept;
}

// CB_ERR_INPUT past a limit. Like `split`, it leaves the message to its caller.
static cb_status add_leaf(finder *self)
{
    for (size_t i = 0; i < self->conditions.count; i++) {
        self->holds[i] = self->failed_at[i] == 0;
    }
    const uint32_t index = cb_intern_add(&self->sets, self->holds, self->conditions.count);
    self->test_count += self->depth;
    if (index == CB_MAX_VARIANTS || self->test_count > CB_MAX_VARIANT_TESTS) {
        return CB_ERR_INPUT;
    }
    if (index == CB_NO_INDEX ||
        (index == self->bin->variants.count && !CB_PUSH(self->bin->variants, (cb_variant){0}))) {
        return CB_ERR_MEMORY;
    }
    self->path[self->depth - 1].ends_term = true;
    bool kept = true;
    for (uint32_t i = 0; kept && i < self->depth; i++) {
        kept = CB_PUSH(self->bin->variants.items[index].when, self->path[i]);
    }
    return kept ? CB_OK : CB_ERR_MEMORY;
}

static void step_down(finder *self, uint32_t state, uint64_t values)
{
    self->path[self->depth++] = (cb_state_test){.values = values, .state = state};
    self->is_split[state] = true;
    for (size_t i = 0; i < self->conditions.count; i++) {
        if (!(allowed_values(self, i, state) & values)) {
            self->failed_at[i] = self->depth;
        }
    }
}

static void step_up(finder *self)
{
    for (size_t i = 0; i < self->conditions.count; i++) {
        self->failed_at[i] = self->failed_at[i] == self->depth ? 0 : self->failed_at[i];
    }
    self->is_split[self->path[--self->depth].state] = false;
}

// NOLINTNEXTLINE(misc-no-recursion): CB_MAX_VARIANT_DEPTH bounds it.
static cb_status split(finder *self)
{
    const uint32_t state = busiest_state(self);
    if (state == CB_NO_INDEX) {
        return add_leaf(self);
    }
    cb_status status = self->depth < CB_MAX_VARIANT_DEPTH ? CB_OK : CB_ERR_INPUT;
    uint64_t left = UINT64_MAX >> (64 - self->scene->states.items[state].values.count);
    while (left != 0 && status == CB_OK) {
        const uint64_t values = first_class(self, state, left);
        left &= ~values;
        step_down(self, state, values);
        status = split(self);
        step_up(self);
    }
    return status;
}

static void name_states(const finder *self, cb_writer *text)
{
    uint32_t count;
    for (size_t i = 0; i < self->conditions.count; i++) {
        const cb_clause *clauses = live_clauses(self, i, &count);
        for (uint32_t k = 0; k < count; k++) {
            self->mentions[clauses[k].state]++;
        }
    }
    count = 0;
    for (size_t i = 0; i < self->scene->states.count; i++) {
        if (self->mentions[i] > 0 && count++ < MAX_NAMED) {
            cb_writer_format(text, "%s\"%.40s\"", count > 1 ? ", " : "",
                             self->scene->states.items[i].name);
        }
    }
    if (count > MAX_NAMED) {
        cb_writer_format(text, " and %u more", count - MAX_NAMED);
    }
}

static cb_status refuse(const finder *self, cb_error *error)
{
    cb_writer text = {0};
    cb_tile_describe(self->scene, self->bin->tile_x, self->bin->tile_z, &text);
    cb_writer_format(&text, ": its objects depend on the states ");
    name_states(self, &text);
    if (cb_intern_count(&self->sets) > CB_MAX_VARIANTS) {
        cb_writer_format(&text, ", which make more than the limit of %d variants", CB_MAX_VARIANTS);
    } else {
        cb_writer_format(&text,
                         ", and telling its variants apart takes more than the limit of %d tests, "
                         "or %d for one",
                         CB_MAX_VARIANT_TESTS, CB_MAX_VARIANT_DEPTH);
    }
    const cb_status status =
        text.failed ? CB_FAIL_MEMORY(error)
                    : CB_FAIL(error, CB_ERR_INPUT,
                              "%.*s; merge states that change together, lower settings.tile_size, "
                              "or use regions and cut-outs, which need no variants",
                              (int)text.size, (const char *)text.data);
    cb_writer_free(&text);
    return status;
}

static cb_status split_bin(finder *self)
{
    self->failed_at = cb_allocate(NULL, self->conditions.count, sizeof *self->failed_at);
    self->holds = cb_allocate(NULL, self->conditions.count, sizeof *self->holds);
    self->test_count = 0;
    CB_TRY(self->failed_at && self->holds ? split(self) : CB_ERR_MEMORY);
    for (uint32_t i = 0; i < self->bin->variants.count; i++) {
        memcpy(self->holds, cb_intern_key(&self->sets, i).data, self->conditions.count);
        if (!gather_objects(self, &self->bin->variants.items[i])) {
            return CB_ERR_MEMORY;
        }
    }
    return CB_OK;
}

static cb_status find_in_bin(finder *self, cb_error *error)
{
    if (!list_conditions(self)) {
        return CB_FAIL_MEMORY(error);
    }
    if (self->conditions.count == 0) {
        return CB_OK;
    }
    cb_status status = split_bin(self);
    if (status != CB_OK) {
        status = status == CB_ERR_INPUT ? refuse(self, error) : CB_FAIL_MEMORY(error);
    }
    free(self->failed_at);
    free(self->holds);
    cb_intern_free(&self->sets);
    self->sets = (cb_intern){0};
    return status;
}

cb_status cb_variants_find(const cb_scene *scene, cb_bins *bins, cb_error *error)
{
    finder self = {.scene = scene,
                   .mentions = cb_allocate(NULL, scene->states.count, sizeof *self.mentions),
                   .is_split = cb_allocate(NULL, scene->states.count, sizeof *self.is_split)};
    cb_status status = self.mentions && self.is_split ? CB_OK : CB_FAIL_MEMORY(error);
    for (size_t i = 0; i < bins->count && status == CB_OK; i++) {
        self.bin = &bins->items[i];
        status = find_in_bin(&self, error);
    }
    free(self.conditions.items);
    free(self.mentions);
    free(self.is_split);
    return status;
}

// The number of tests in the first term.
static size_t first_term_size(const cb_variant *variant)
{
    size_t count = 0;
    while (variant && !variant->when.items[count++].ends_term) {
    }
    return count;
}

static const char *first_value(const cb_scene *scene, const cb_state_test *test)
{
    return scene->states.items[test->state].values.items[__builtin_ctzll(test->values)];
}

void cb_variant_describe(const cb_scene *scene, const cb_variant *variant, cb_writer *text)
{
    for (size_t i = 0, count = first_term_size(variant); i < count; i++) {
        const cb_state_test *test = &variant->when.items[i];
        cb_writer_format(text, "%s%s=%s", i > 0 ? ", " : "", scene->states.items[test->state].name,
                         first_value(scene, test));
    }
}

uint64_t cb_variant_id(const cb_scene *scene, const cb_variant *variant)
{
    uint64_t sum = 0;
    for (size_t i = 0, count = first_term_size(variant); i < count; i++) {
        const cb_state_test *test = &variant->when.items[i];
        if (!(test->values & 1)) {
            sum += cb_scramble(cb_scramble(cb_hash_text(scene->states.items[test->state].name)) ^
                               cb_hash_text(first_value(scene, test)));
        }
    }
    return sum;
}
