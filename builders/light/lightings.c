#include "builders/light/lightings.h"

#include "builders/light/light_builder.h"
#include "builders/light/proxy/sketch.h"
#include "builders/light/write.h"
#include "builders/pipeline/pins.h"
#include "streaming/zone_kinds.h"

#include <stdio.h>
#include <string.h>

// In the order in which the runtime tries them.
typedef struct lighting_list {
    const cb_lighting *items[CB_MAX_LIGHTINGS + 1];
    size_t count;
} lighting_list;

// An interior is there whether or not it is in memory, and is seen only when it is, so light takes
// it as loaded. A mission's objects come and go.
int cb_light_pin(const cb_scene *scene, uint32_t state)
{
    for (size_t i = 0; i < scene->light_states.count; i++) {
        if (scene->light_states.items[i] == state) {
            return CB_NOT_PINNED;
        }
    }
    for (size_t i = 0; i < scene->zones.count; i++) {
        const cb_scene_zone *zone = &scene->zones.items[i];
        const cb_condition loaded = scene->conditions.items[zone->condition];
        if (zone->kind == CB_ZONE_KIND_INTERIOR && loaded.clause_count == 1 &&
            scene->clauses.items[loaded.first_clause].state == state) {
            return __builtin_ctzll(scene->clauses.items[loaded.first_clause].values);
        }
    }
    return 0;
}

// Marks the lightings that are ever the present one. The place after the scene's is the default's.
// False if there are too many settings of the states to try.
static bool find_used(const cb_scene *scene, const cb_lighting *fallback, bool *is_used)
{
    enum { MAX_SETTINGS = 4096 };
    uint8_t values[CB_MAX_STATES];
    for (uint32_t i = 0; i < scene->states.count; i++) {
        values[i] = cb_light_pin(scene, i) > 0;
    }
    for (int tried = 0; tried < MAX_SETTINGS; tried++) {
        const cb_lighting *present = cb_scene_lighting(scene, values);
        is_used[present == fallback ? scene->lightings.count
                                    : (size_t)(present - scene->lightings.items)] = true;
        if (!cb_scene_next_light_setting(scene, values)) {
            return true;
        }
    }
    return false;
}

static uint32_t clause_count(const cb_scene *scene, const cb_lighting *lighting)
{
    return scene->conditions.items[lighting->condition].clause_count;
}

static void list_lightings(const cb_scene *view, lighting_list *list)
{
    const cb_scene *scene = cb_pinned_original(view);
    const cb_lighting *fallback = cb_scene_lighting(&(cb_scene){0}, NULL);
    bool is_used[CB_MAX_LIGHTINGS + 1] = {false};
    const bool is_known = find_used(scene, fallback, is_used);
    list->count = 0;
    for (size_t i = 0; i < scene->lightings.count; i++) {
        const cb_lighting *lighting = &scene->lightings.items[i];
        if (is_known ? !is_used[i] : cb_pinned_never(view, lighting->condition)) {
            continue;
        }
        size_t at = list->count++;
        for (; at > 0 && clause_count(scene, list->items[at - 1]) < clause_count(scene, lighting);
             at--) {
            list->items[at] = list->items[at - 1];
        }
        list->items[at] = lighting;
    }
    if (!is_known || is_used[scene->lightings.count]) {
        list->items[list->count++] = fallback;
    }
}

cb_status cb_lightings_mark(const cb_scene *view, uint32_t layer, cb_markers *markers,
                            cb_error *error)
{
    (void)layer;
    const cb_box everywhere = {{-INFINITY, 0, -INFINITY}, {INFINITY, 0, INFINITY}};
    lighting_list list;
    list_lightings(view, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        const cb_lighting *lighting = list.items[i];
        cb_writer *content = cb_markers_add(markers, everywhere, lighting->condition, 0);
        if (!content) {
            return CB_FAIL_MEMORY(error);
        }
        cb_writer_u8(content, CB_MARK_SKY);
        cb_writer_u32(content, i);
        for (int k = 0; k < 3; k++) {
            cb_writer_f32(content, lighting->sky[k]);
            cb_writer_f32(content, lighting->sun_color[k]);
        }
        cb_writer_vec3(content, lighting->sun_direction);
        cb_writer_f32(content, lighting->lamps);
        cb_marker *marker = &markers->items[markers->count - 1];
        marker->is_shared = true;
        snprintf(marker->name, sizeof marker->name, "the lighting");
    }
    return CB_OK;
}

void cb_lightings_read(const cb_unit *unit, cb_unit_skies *skies)
{
    skies->count = 0;
    for (size_t i = 0; i < unit->marker_count; i++) {
        cb_reader reader = cb_reader_of(cb_writer_bytes(&unit->markers[i]->content));
        if (cb_reader_u8(&reader) != CB_MARK_SKY) {
            continue;
        }
        cb_light_sky *sky = &skies->skies[skies->count];
        skies->places[skies->count++] = cb_reader_u32(&reader);
        for (int k = 0; k < 3; k++) {
            sky->sky[k] = cb_reader_f32(&reader);
            sky->sun_color[k] = cb_reader_f32(&reader);
        }
        cb_vec3_to_floats(cb_reader_vec3(&reader), sky->sun_direction);
        sky->lamps = cb_reader_f32(&reader);
    }
}

cb_status cb_lightings_link(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                            cb_error *error)
{
    (void)warnings;
    cb_scene *view = cb_pinned_make(input->scene, &cb_light_builder);
    if (!view) {
        return CB_FAIL_MEMORY(error);
    }
    lighting_list list;
    list_lightings(view, &list);
    cb_sky_entry entries[CB_MAX_LIGHTINGS + 1];
    bool kept = true;
    for (size_t i = 0; kept && i < list.count; i++) {
        const cb_lighting *lighting = list.items[i];
        cb_sky *sky = &entries[i].sky;
        *sky = (cb_sky){.lamps = lighting->lamps, .sun_direction = lighting->sun_direction};
        memcpy(sky->color, lighting->sky, sizeof sky->color);
        memcpy(sky->sun_color, lighting->sun_color, sizeof sky->sun_color);
        kept = cb_whens_add_condition(input->whens, view, lighting->condition, &entries[i].when);
    }
    cb_pinned_free(view);
    return kept ? cb_light_skies_write(input->scene->settings.light_spacing_m, entries, list.count,
                                       output, error)
                : CB_FAIL_MEMORY(error);
}
