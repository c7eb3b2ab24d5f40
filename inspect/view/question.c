#include "inspect/view/question.h"

#include <string.h>

static const double most_m = 1e9, most_tile = 1 << 30;

static const struct {
    const char *name;
    cb_tile_drawer *drawer;
} layers[] = {
    {"art", cb_tile_draw_art},
    {"untiled", cb_tile_draw_untiled_art},
    {"light", cb_tile_draw_light},
    {"impostors", cb_tile_draw_near_impostors},
    {"skyline", cb_tile_draw_far_impostors},
    {"navmesh", cb_tile_draw_navmesh},
    {"octree", cb_tile_draw_octree},
    {"markup", cb_tile_draw_markup},
};

static cb_status refuse(const char *name, cb_error *error)
{
    return CB_FAIL(error, CB_ERR_ARGUMENT, "the parameter \"%s\" is missing or wrong", name);
}

// Exactly `count` numbers with commas between them, none farther from zero than `most`.
static cb_status read_numbers(const cb_viewer_request *request, const char *name, double most,
                              double *numbers, size_t count, cb_error *error)
{
    const char *text = request->parameter(request->user, name);
    for (size_t i = 0; text && i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        const bool is_last = i + 1 == count;
        const bool good = end > text && fabs(numbers[i]) <= most && *end == (is_last ? 0 : ',');
        text = good ? end + !is_last : NULL;
    }
    return text && !*text ? CB_OK : refuse(name, error);
}

static bool is_index(double number, size_t count)
{
    return number >= 0 && number < (double)count && number == floor(number);
}

static cb_status read_agent(const cb_viewer_request *request, size_t count, uint32_t *agent,
                            cb_error *error)
{
    double number = 0;
    CB_TRY(read_numbers(request, "agent", UINT32_MAX, &number, 1, error));
    if (!is_index(number, count)) {
        return refuse("agent", error);
    }
    *agent = (uint32_t)number;
    return CB_OK;
}

static cb_status read_values(const cb_viewer_request *request, const cb_states *states,
                             double *numbers, uint8_t *values, cb_error *error)
{
    CB_TRY(read_numbers(request, "states", UINT8_MAX, numbers, states->state_count, error));
    for (uint32_t i = 0; i < states->state_count; i++) {
        if (!is_index(numbers[i], states->states[i].value_count)) {
            return refuse("states", error);
        }
        values[i] = (uint8_t)numbers[i];
    }
    return CB_OK;
}

// The numbers of states and agents mean something else in another build.
static cb_status take_states(const cb_viewer_request *request, cb_exhibit *exhibit, cb_error *error)
{
    double build = 0;
    CB_TRY(read_numbers(request, "build", 0x1p53, &build, 1, error));
    if (build != (double)cb_exhibit_build(exhibit) || cb_exhibit_is_stale(exhibit)) {
        return CB_FAIL(error, CB_ERR_VERSION, "the world has been built again; reload the page");
    }
    const cb_states *states = &exhibit->store->table.states;
    double *numbers = cb_allocate(NULL, states->state_count, sizeof *numbers);
    uint8_t *values = cb_allocate(NULL, states->state_count, sizeof *values);
    cb_status status = numbers && values ? read_values(request, states, numbers, values, error)
                                         : CB_FAIL_MEMORY(error);
    if (status == CB_OK) {
        status = cb_exhibit_set_states(exhibit, values, error);
    }
    free(numbers);
    free(values);
    return status;
}

cb_status cb_question_read_tile(const cb_viewer_request *request, cb_exhibit *exhibit,
                                cb_tile_drawer **drawer, cb_tile_order *order, cb_error *error)
{
    const char *layer = request->parameter(request->user, "layer");
    *drawer = NULL;
    for (size_t i = 0; layer && i < CB_COUNT_OF(layers); i++) {
        *drawer = strcmp(layers[i].name, layer) == 0 ? layers[i].drawer : *drawer;
    }
    if (!*drawer) {
        return refuse("layer", error);
    }
    double tile[2] = {0, 0};
    CB_TRY(read_numbers(request, "tile", most_tile, tile, 2, error));
    if (tile[0] != floor(tile[0]) || tile[1] != floor(tile[1])) {
        return refuse("tile", error);
    }
    const double size_m = exhibit->store->table.source.tile_size_m;
    *order = (cb_tile_order){exhibit, (int32_t)tile[0], (int32_t)tile[1],
                             .origin = {tile[0] * size_m, 0, tile[1] * size_m}};
    CB_TRY(take_states(request, exhibit, error));
    return read_agent(request, CB_MAX(exhibit->agents.count, 1), &order->agent, error);
}

static bool spell_states(const cb_exhibit *exhibit, cb_strings *words)
{
    const cb_table *table = &exhibit->store->table;
    bool ok = true;
    for (uint32_t i = 0; ok && i < table->states.state_count; i++) {
        const cb_state_entry *state = &table->states.states[i];
        const uint8_t value = exhibit->store->state_values[i];
        if (value != 0) {
            const uint32_t zone = cb_exhibit_zone_of_state(exhibit, i);
            ok = zone == CB_NO_STATE
                     ? cb_strings_add(words, "--state=%s=%s", state->name, state->values[value])
                     : cb_strings_add(words, "--zone=%s", table->zones[zone].name);
        }
    }
    return ok;
}

cb_status cb_question_read_path(const cb_viewer_request *request, cb_exhibit *exhibit,
                                cb_strings *words, cb_error *error)
{
    double from[3] = {0}, to[3] = {0};
    uint32_t agent = 0;
    CB_TRY(read_numbers(request, "from", most_m, from, 3, error));
    CB_TRY(read_numbers(request, "to", most_m, to, 3, error));
    CB_TRY(take_states(request, exhibit, error));
    CB_TRY(read_agent(request, exhibit->agents.count, &agent, error));
    const bool walks = agent < exhibit->nav.settings.agent_count;
    const bool ok = cb_strings_add(words, "--from=%.4f,%.4f,%.4f", from[0], from[1], from[2]) &&
                    cb_strings_add(words, "--to=%.4f,%.4f,%.4f", to[0], to[1], to[2]) &&
                    cb_strings_add(words, "--agent=%s", exhibit->agents.items[agent]) &&
                    cb_strings_add(words, "--why") && cb_strings_add(words, "--json") &&
                    (!walks || cb_strings_add(words, "--follow-ground")) &&
                    spell_states(exhibit, words);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}
