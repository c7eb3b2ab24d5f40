#include "citybake/light.h"
#include "inspect/totals/markup.h"
#include "inspect/view/exhibit.h"
#include "runtime/life/markup/index.h"
#include "runtime/world.h"

#include <cjson/cJSON.h>

// cJSON takes NULL for a parent, so one flag at the end tells whether memory ran out.
typedef struct document {
    const cb_exhibit *exhibit;
    bool failed;
} document;

// `key` is NULL within an array.
static cJSON *add(document *d, cJSON *parent, const char *key, cJSON *item)
{
    if (key ? cJSON_AddItemToObject(parent, key, item) : cJSON_AddItemToArray(parent, item)) {
        return item;
    }
    cJSON_Delete(item);
    d->failed = true;
    return NULL;
}

static void add_box(document *d, cJSON *parent, cb_box box)
{
    const double numbers[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    add(d, parent, "bounds", cJSON_CreateDoubleArray(numbers, 6));
}

static void add_states(document *d, cJSON *list)
{
    const cb_table *table = &d->exhibit->store->table;
    for (uint32_t i = 0; i < table->states.state_count; i++) {
        const cb_state_entry *state = &table->states.states[i];
        const uint32_t zone = cb_exhibit_zone_of_state(d->exhibit, i);
        const bool is_zone = zone != CB_NO_STATE;
        cJSON *item = add(d, list, NULL, cJSON_CreateObject());
        add(d, item, "name", cJSON_CreateString(is_zone ? table->zones[zone].name : state->name));
        add(d, item, "values", cJSON_CreateStringArray(state->values, (int)state->value_count));
        add(d, item, "isZone", cJSON_CreateBool(is_zone));
    }
}

static void add_agents(document *d, cJSON *list)
{
    const cb_exhibit *exhibit = d->exhibit;
    for (size_t i = 0; i < exhibit->agents.count; i++) {
        const char *name = exhibit->agents.items[i];
        const cb_air_agent *aloft = cb_air_agent_named(&exhibit->air.settings, name);
        cJSON *item = add(d, list, NULL, cJSON_CreateObject());
        add(d, item, "name", cJSON_CreateString(name));
        add(d, item, "walks", cJSON_CreateBool(i < exhibit->nav.settings.agent_count));
        add(d, item, "flies", cJSON_CreateBool(aloft && aloft->flies));
    }
}

static bool is_on_tile(const cb_zone_entry *zone)
{
    return zone->role == CB_ZONE_KIND_GAMEPLAY || zone->role == CB_ZONE_KIND_ART ||
           zone->role == CB_ZONE_KIND_DETAIL || zone->role == CB_ZONE_KIND_OVERLAY ||
           zone->role == CB_ZONE_KIND_ATLAS;
}

static void add_zones(document *d, cJSON *list)
{
    const cb_table *table = &d->exhibit->store->table;
    for (uint32_t i = 0; i < table->zone_count; i++) {
        const cb_zone_entry *zone = &table->zones[i];
        if (!is_on_tile(zone) && zone->state == CB_NO_STATE && zone->role != CB_ZONE_KIND_GLOBAL) {
            continue;
        }
        cJSON *item = add(d, list, NULL, cJSON_CreateObject());
        add(d, item, "name", cJSON_CreateString(zone->name));
        add(d, item, "kind", cJSON_CreateString(zone->kind));
        add(d, item, "bytes", cJSON_CreateNumber((double)zone->stored_bytes));
        add_box(d, item, zone->bounds);
        if (is_on_tile(zone)) {
            add(d, item, "tile",
                cJSON_CreateIntArray((const int[]){zone->tile_x, zone->tile_z}, 2));
        }
    }
}

static bool has_zones(const cb_table *table, cb_zone_kind kind)
{
    for (uint32_t i = 0; i < table->zone_count; i++) {
        if (table->zones[i].role == kind) {
            return true;
        }
    }
    return false;
}

static void add_layers(document *d, cJSON *has)
{
    const cb_exhibit *exhibit = d->exhibit;
    const cb_table *table = &exhibit->store->table;
    const bool art = has_zones(table, CB_ZONE_KIND_ART);
    cb_sky sky = {.struct_size = sizeof sky};
    add(d, has, "art", cJSON_CreateBool(art));
    add(d, has, "impostors", cJSON_CreateBool(has_zones(table, CB_ZONE_KIND_ATLAS)));
    add(d, has, "light", cJSON_CreateBool(art && cb_light_get_sky(exhibit->world, &sky) == CB_OK));
    add(d, has, "navmesh", cJSON_CreateBool(exhibit->nav.settings.agent_count > 0));
    add(d, has, "octree", cJSON_CreateBool(exhibit->air.settings.agent_count > 0));
    add(d, has, "markup",
        cJSON_CreateBool(cb_markup_require(cb_world_zones(exhibit->world), NULL) == CB_OK));
    add(d, has, "zones", cJSON_CreateTrue());
}

cb_status cb_exhibit_describe(const cb_exhibit *exhibit, bool has_trace, cb_writer *json,
                              cb_error *error)
{
    const cb_store *store = exhibit->store;
    document d = {exhibit, false};
    cJSON *root = cJSON_CreateObject();
    add(&d, root, "path", cJSON_CreateString(store->path));
    add(&d, root, "build", cJSON_CreateNumber((double)cb_exhibit_build(exhibit)));
    add(&d, root, "tileSize", cJSON_CreateNumber(store->table.source.tile_size_m));
    add(&d, root, "hasTrace", cJSON_CreateBool(has_trace));
    add_box(&d, root, store->table.source.bounds);
    add_layers(&d, add(&d, root, "layers", cJSON_CreateObject()));
    add_states(&d, add(&d, root, "states", cJSON_CreateArray()));
    add_agents(&d, add(&d, root, "agents", cJSON_CreateArray()));
    add_zones(&d, add(&d, root, "zones", cJSON_CreateArray()));
    char *text = d.failed ? NULL : cJSON_PrintUnformatted(root);
    const bool printed = text != NULL;
    cb_writer_format(json, "%s", printed ? text : "");
    cJSON_free(text);
    cJSON_Delete(root);
    return printed && !json->failed ? CB_OK : CB_FAIL_MEMORY(error);
}
