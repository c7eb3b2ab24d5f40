#include "builders/scene/lighting.h"

#include "builders/scene/conditions.h"
#include "builders/scene/sections.h"

#include <string.h>

static const cb_lighting default_lighting = {
    .sky = {1, 1, 1}, .sun_direction = {0, -1, 0}, .lamps = 1};

static cb_status read_direction(const cb_json *value, const cb_key *key, void *field)
{
    cb_vec3 *direction = field;
    CB_TRY(cb_read_vector(value, key, direction));
    const double length = cb_length(*direction);
    if (length == 0) {
        return CB_JSON_FAIL(value, "a direction of zero points nowhere; [0, -1, 0] shines down");
    }
    *direction = (cb_vec3){direction->x / length, direction->y / length, direction->z / length};
    return CB_OK;
}

static const cb_key sun_rows[] = {
    {"direction", read_direction, CB_FIELD(cb_lighting, sun_direction), CB_ANY_NUMBER,
     .required = CB_EVERY_TYPE},
    {"color", cb_read_color, CB_FIELD(cb_lighting, sun_color), .high = CB_MAX_RADIANCE},
};
const cb_keys cb_sun_keys = {sun_rows, CB_COUNT_OF(sun_rows)};

static cb_status read_sun(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    cb_lighting *lighting = field;
    lighting->sun_color[0] = lighting->sun_color[1] = lighting->sun_color[2] = 1;
    return cb_keys_read(value, &cb_sun_keys, CB_EVERY_TYPE, lighting, NULL);
}

static const cb_key lighting_rows[] = {
    {"when", cb_read_when, CB_FIELD(cb_lighting, condition)},
    {"sky", cb_read_color, CB_FIELD(cb_lighting, sky), .high = CB_MAX_RADIANCE},
    {.name = "sun", .read = read_sun},
    {"lamps", cb_read_float, CB_FIELD(cb_lighting, lamps), .high = 1000},
};
const cb_keys cb_lighting_keys = {lighting_rows, CB_COUNT_OF(lighting_rows)};

static cb_status read_entry(const cb_json *value)
{
    cb_lighting_definition made = {
        .lighting = {.condition = CB_NO_INDEX, .sun_direction = {0, -1, 0}, .lamps = 1},
        .line = cb_json_line(value)};
    CB_TRY(cb_keys_read(value, &cb_lighting_keys, CB_EVERY_TYPE, &made.lighting, NULL));
    cb_document *document = cb_document_of(value);
    if (document->lightings.count == CB_MAX_LIGHTINGS) {
        return CB_JSON_FAIL(value, "more lightings than the limit of %d; let like ones share",
                            CB_MAX_LIGHTINGS);
    }
    return CB_PUSH(document->lightings, made) ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

cb_status cb_read_lighting(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    CB_TRY(cb_read_list(value, read_entry));
    return cb_warn_if_included(value);
}

static cb_status read_light_state(const cb_json *item)
{
    uint32_t reference;
    CB_TRY(cb_read_state_name(item, NULL, &reference));
    return CB_PUSH(cb_document_of(item)->light_states, reference)
               ? CB_OK
               : CB_FAIL_MEMORY(item->file->error);
}

cb_status cb_read_light_states(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    cb_document_of(value)->has_light_states = true;
    return cb_read_list(value, read_light_state);
}

static bool varies_with(const cb_scene *scene, uint32_t state)
{
    for (size_t i = 0; i < scene->light_states.count; i++) {
        if (scene->light_states.items[i] == state) {
            return true;
        }
    }
    return false;
}

static cb_status vary_with(cb_loader *loader, uint32_t state)
{
    return varies_with(loader->scene, state) || CB_PUSH(loader->scene->light_states, state)
               ? CB_OK
               : CB_FAIL_MEMORY(loader->error);
}

// By its text, since a condition forgets a state of which every value is listed.
static cb_status note_states(cb_loader *loader, const cb_lighting_definition *definition)
{
    const cb_document *top = cb_loader_document(loader, 0);
    const cb_bytes text = cb_reference_bytes(top, definition->lighting.condition);
    for (const char *at = (const char *)text.data, *end = at + text.size; at < end; at++) {
        uint32_t state;
        CB_TRY(cb_state_find(loader, at, &state));
        if (!top->has_light_states) {
            CB_TRY(vary_with(loader, state));
        } else if (!varies_with(loader->scene, state)) {
            CB_TRY(CB_WARN(loader,
                           "%s:%u: lighting: \"%.80s\" is not in settings.light_states, so light "
                           "is baked for its first value alone; add it there",
                           top->path, definition->line, at));
        }
        while (*at) {
            at += strlen(at) + 1;
        }
    }
    return CB_OK;
}

bool cb_scene_next_light_setting(const cb_scene *scene, uint8_t *values)
{
    for (size_t i = 0; i < scene->light_states.count; i++) {
        const uint32_t state = scene->light_states.items[i];
        if (++values[state] < scene->states.items[state].values.count) {
            return true;
        }
        values[state] = 0;
    }
    return false;
}

static cb_status warn_of_gap(cb_loader *loader, const uint8_t *values)
{
    const cb_scene *scene = loader->scene;
    const cb_document *top = cb_loader_document(loader, 0);
    cb_writer text = {0};
    cb_writer_format(&text, "%s:%u: lighting: no entry holds", top->path,
                     top->lightings.items[0].line);
    for (size_t i = 0; i < scene->light_states.count; i++) {
        const uint32_t index = scene->light_states.items[i];
        const cb_state *state = &scene->states.items[index];
        cb_writer_format(&text, " %s %.80s=%.80s", i == 0 ? "for" : "and", state->name,
                         state->values.items[values[index]]);
    }
    const cb_status status = text.failed
                                 ? CB_FAIL_MEMORY(loader->error)
                                 : CB_WARN(loader, "%s, which gets a white sky and no sun; add one",
                                           (const char *)text.data);
    cb_writer_free(&text);
    return status;
}

static cb_status look_for_gap(cb_loader *loader)
{
    enum { MAX_SETTINGS = 4096 };
    uint8_t values[CB_MAX_STATES] = {0};
    int tried = 0;
    do {
        if (cb_scene_lighting(loader->scene, values) == &default_lighting) {
            return warn_of_gap(loader, values);
        }
    } while (++tried < MAX_SETTINGS && cb_scene_next_light_setting(loader->scene, values));
    return CB_OK;
}

cb_status cb_lighting_gather(cb_loader *loader)
{
    cb_scene *scene = loader->scene;
    const cb_document *top = cb_loader_document(loader, 0);
    for (size_t i = 0; i < top->light_states.count; i++) {
        CB_TRY(vary_with(loader, top->references.items[top->light_states.items[i]].target));
    }
    for (size_t i = 0; i < top->lightings.count; i++) {
        cb_lighting lighting = top->lightings.items[i].lighting;
        const uint32_t when = lighting.condition;
        CB_TRY(when == CB_NO_INDEX ? CB_OK : note_states(loader, &top->lightings.items[i]));
        lighting.condition = when == CB_NO_INDEX ? 0 : top->references.items[when].target;
        if (lighting.condition != CB_NEVER && !CB_PUSH(scene->lightings, lighting)) {
            return CB_FAIL_MEMORY(loader->error);
        }
    }
    cb_sort(scene->light_states.items, scene->light_states.count, sizeof(uint32_t), cb_compare_u32);
    return scene->lightings.count > 0 ? look_for_gap(loader) : CB_OK;
}

const cb_lighting *cb_scene_lighting(const cb_scene *scene, const uint8_t *values)
{
    const cb_lighting *best = &default_lighting;
    int64_t most_clauses = -1;
    for (size_t i = 0; i < scene->lightings.count; i++) {
        const cb_lighting *lighting = &scene->lightings.items[i];
        const int64_t clauses = scene->conditions.items[lighting->condition].clause_count;
        if (clauses > most_clauses &&
            cb_scene_condition_holds(scene, lighting->condition, values)) {
            best = lighting;
            most_clauses = clauses;
        }
    }
    return best;
}
