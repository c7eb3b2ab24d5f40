#include "builders/scene/zones.h"

#include "builders/scene/conditions.h"
#include "builders/scene/unknown.h"
#include "streaming/zone_kinds.h"

#include <string.h>

enum { MAX_NAME_BYTES = 64 };
enum { KIND, POSITION, RADIUS };

static const char *const kind_names[] = {"mission", "interior", "global", NULL};
static const uint8_t kinds[] = {CB_ZONE_KIND_MISSION, CB_ZONE_KIND_INTERIOR, CB_ZONE_KIND_GLOBAL};

static const cb_key rows[] = {
    [KIND] = {"kind", cb_read_word, CB_FIELD(cb_scene_zone, kind), .words = kind_names,
              .required = CB_EVERY_TYPE},
    [POSITION] = {"position", cb_read_vector, CB_FIELD(cb_scene_zone, point),
                  .low = -CB_MAX_COORDINATE_M, .high = CB_MAX_COORDINATE_M},
    [RADIUS] = {"radius", cb_read_number, CB_FIELD(cb_scene_zone, radius_m), .low = 0.01,
                .high = CB_MAX_COORDINATE_M},
};
const cb_keys cb_zone_keys = {rows, CB_COUNT_OF(rows)};

void cb_scene_zone_free(cb_scene_zone *zone)
{
    free(zone->name);
    free(zone->full_name);
    free(zone->place);
}

static cb_status read_zone(const cb_json *value)
{
    const char *name = value->node->string;
    if (strlen(name) > MAX_NAME_BYTES || strchr(name, '/')) {
        return CB_JSON_FAIL(value, "a zone's name has at most %d bytes, and no \"/\"; rename it",
                            MAX_NAME_BYTES);
    }
    cb_scene_zone zone = {.bounds = cb_box_empty()};
    uint64_t given = 0;
    CB_TRY(cb_keys_read(value, &cb_zone_keys, CB_EVERY_TYPE, &zone, &given));
    if ((given >> POSITION & 1) != (given >> RADIUS & 1)) {
        return CB_JSON_FAIL(value, "\"position\" and \"radius\" go together; give both or neither");
    }
    zone.kind = kinds[zone.kind];
    zone.name = cb_format("%s", name);
    zone.full_name = cb_format("%s/%s", cb_zone_kind_name(zone.kind), name);
    zone.place = cb_json_place(value);
    if (!zone.name || !zone.full_name || !zone.place ||
        !CB_PUSH(cb_document_of(value)->zones, zone)) {
        cb_scene_zone_free(&zone);
        return CB_FAIL_MEMORY(value->file->error);
    }
    return CB_OK;
}

cb_status cb_read_zones(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_named(value, read_zone);
}

static cb_status take_definition(cb_loader *loader, cb_scene_zone *zone)
{
    cb_scene *scene = loader->scene;
    for (size_t i = 0; i < scene->zones.count; i++) {
        if (strcmp(scene->zones.items[i].name, zone->name) == 0) {
            return CB_FAIL(loader->error, CB_ERR_INPUT,
                           "%s: a zone of this name is also defined at %s; keep one", zone->place,
                           scene->zones.items[i].place);
        }
    }
    if (scene->zones.count == CB_MAX_NAMED_ZONES) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s: this is past the limit of %d named zones; merge some", zone->place,
                       CB_MAX_NAMED_ZONES);
    }
    if (!CB_PUSH(scene->zones, *zone)) {
        return CB_FAIL_MEMORY(loader->error);
    }
    *zone = (cb_scene_zone){0};
    return CB_OK;
}

static cb_status add_state(cb_loader *loader, cb_scene_zone *zone)
{
    cb_scene *scene = loader->scene;
    if (scene->states.count == CB_MAX_STATES) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s: states, missions and interiors together pass the limit of %d; merge "
                       "some",
                       zone->place, CB_MAX_STATES);
    }
    const uint32_t index = cb_intern_add_text(&loader->state_names, zone->full_name);
    if (index == CB_NO_INDEX || !CB_PUSH(scene->states, (cb_state){0})) {
        return CB_FAIL_MEMORY(loader->error);
    }
    cb_state *state = &scene->states.items[index];
    state->name = cb_format("%s", zone->full_name);
    if (!state->name || !cb_strings_add(&state->values, "unloaded") ||
        !cb_strings_add(&state->values, "loaded")) {
        return CB_FAIL_MEMORY(loader->error);
    }
    return cb_condition_of(loader, (cb_clause){index, 1U << CB_ZONE_LOADED}, &zone->condition);
}

static int compare_zones(const void *a, const void *b)
{
    return strcmp(((const cb_scene_zone *)a)->full_name, ((const cb_scene_zone *)b)->full_name);
}

cb_status cb_zones_gather(cb_loader *loader)
{
    cb_scene *scene = loader->scene;
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        cb_document *document = cb_loader_document(loader, d);
        for (size_t i = 0; i < document->zones.count; i++) {
            CB_TRY(take_definition(loader, &document->zones.items[i]));
        }
    }
    cb_sort(scene->zones.items, scene->zones.count, sizeof *scene->zones.items, compare_zones);
    for (size_t i = 0; i < scene->zones.count; i++) {
        cb_scene_zone *zone = &scene->zones.items[i];
        if (cb_intern_add_text(&loader->zone_names, zone->name) == CB_NO_INDEX) {
            return CB_FAIL_MEMORY(loader->error);
        }
        CB_TRY(cb_zone_kind_is_scripted(zone->kind) ? add_state(loader, zone) : CB_OK);
    }
    return CB_OK;
}

cb_status cb_zone_find(const cb_loader *loader, const char *name, uint32_t *zone)
{
    const uint32_t index = cb_intern_find_text(&loader->zone_names, name);
    if (index == CB_NO_INDEX) {
        cb_error_undefined(loader->error, "zone", name, &loader->zone_names, "zones");
        return CB_ERR_INPUT;
    }
    *zone = index + 1;
    return CB_OK;
}
