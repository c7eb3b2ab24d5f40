#include "cli/emit.h"
#include "cli/reports/diff.h"

static const char *const side_keys[CB_BOTH] = {"old", "new"};

static void emit_scope(cb_emitter *out, const cb_diff *diff, const cb_diff_scope *scope)
{
    cb_emit_text(out, "states", scope->text);
    cb_emit_array(out, "settings");
    for (size_t i = 0; i < diff->settings.count; i++) {
        if (scope->holds[i]) {
            cb_emit_count(out, NULL, i);
        }
    }
    cb_emit_end(out);
}

static void emit_bytes(cb_emitter *out, const uint64_t *bytes)
{
    cb_emit_count(out, "old_bytes", bytes[CB_OLD]);
    cb_emit_count(out, "new_bytes", bytes[CB_NEW]);
}

static void emit_areas(cb_emitter *out, const cb_diff *diff)
{
    cb_emit_array(out, "areas");
    for (size_t i = 0; i < diff->agents.count; i++) {
        for (size_t k = 0; k < diff->settings.count; k++) {
            cb_emit_object(out, NULL);
            cb_emit_text(out, "agent", diff->agents.items[i].name);
            cb_emit_text(out, "setting", diff->settings.items[k]);
            cb_emit_metres(out, "lost", diff->agents.items[i].totals[k].lost_m2);
            cb_emit_metres(out, "gained", diff->agents.items[i].totals[k].gained_m2);
            cb_emit_end(out);
        }
    }
    cb_emit_end(out);
}

static void emit_place(cb_emitter *out, const cb_diff *diff, size_t index)
{
    const cb_ground_change *place = &diff->ground.items[index];
    cb_emit_text(out, "change", place->is_gain ? "gained" : "lost");
    cb_emit_text(out, "agent", diff->agents.items[place->agent].name);
    cb_emit_metres(out, "area", place->area_m2);
    cb_emit_bool(out, "sliver", place->is_sliver);
    cb_emit_point(out, "position", place->at);
    cb_emit_point(out, "min", place->bounds.min);
    cb_emit_point(out, "max", place->bounds.max);
    emit_scope(out, diff, &place->scope);
    cb_emit_texts(out, "objects", &place->objects);
}

static void emit_route(cb_emitter *out, const cb_diff *diff, size_t index)
{
    const cb_route_change *route = &diff->routes.items[index];
    cb_emit_text(out, "change", cb_route_verdict_name(route->verdict));
    cb_emit_text(out, "name", route->name);
    cb_emit_text(out, "agent", diff->agents.items[route->agent].name);
    for (int side = 0; side < CB_BOTH; side++) {
        const cb_route_answer *answer = &route->answers[side];
        if (!answer->status) {
            cb_emit_text(out, side_keys[side], NULL);
            continue;
        }
        cb_emit_object(out, side_keys[side]);
        cb_emit_text(out, "status", answer->status);
        cb_emit_bool(out, "as_expected", answer->is_as_expected);
        cb_emit_metres(out, "length", answer->length_m);
        cb_emit_point(out, "from", answer->from);
        cb_emit_point(out, "to", answer->to);
        cb_emit_end(out);
    }
    cb_emit_text(out, "reason", route->reason);
    emit_scope(out, diff, &route->scope);
}

static void emit_site(cb_emitter *out, const cb_diff *diff, size_t index)
{
    const cb_site_change *site = &diff->sites.items[index];
    cb_emit_text(out, "change", cb_site_verdict_name(site->verdict));
    cb_emit_text(out, "name", site->name);
    cb_emit_text(out, "kind", site->kind);
    cb_emit_point(out, "position", site->at[CB_NEW]);
    if (site->verdict == CB_SITE_MOVED) {
        cb_emit_point(out, "old_position", site->at[CB_OLD]);
    }
    cb_emit_text(out, "reason", site->reason);
    emit_scope(out, diff, &site->scope);
}

static void emit_parts(cb_emitter *out, const char *key, const cb_part_changes *parts)
{
    cb_emit_array(out, key);
    for (size_t i = 0; i < parts->count; i++) {
        cb_emit_object(out, NULL);
        cb_emit_text(out, "name", parts->items[i].name);
        cb_emit_bool(out, "asset", parts->items[i].is_asset);
        emit_bytes(out, parts->items[i].bytes);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

static void emit_zone(cb_emitter *out, const cb_diff *diff, size_t index)
{
    const cb_zone_change *zone = &diff->zones.items[index];
    cb_emit_text(out, "name", zone->name);
    emit_bytes(out, zone->bytes);
    emit_parts(out, "parts", &zone->parts);
    cb_emit_texts(out, "objects", &zone->objects);
}

static void emit_list(cb_emitter *out, const char *key, const cb_diff *diff, size_t count,
                      void (*emit)(cb_emitter *, const cb_diff *, size_t))
{
    cb_emit_array(out, key);
    for (size_t i = 0; i < count; i++) {
        cb_emit_object(out, NULL);
        emit(out, diff, i);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

void cb_emit_diff(const cb_diff *diff)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "status", diff->differs ? "different" : "same");
    cb_emit_texts(&out, "notes", &diff->notes);
    cb_emit_texts(&out, "settings", &diff->settings);
    emit_areas(&out, diff);
    emit_list(&out, "places", diff, diff->ground.count, emit_place);
    emit_list(&out, "routes", diff, diff->routes.count, emit_route);
    emit_list(&out, "spawns", diff, diff->sites.count, emit_site);
    emit_list(&out, "zones", diff, diff->zones.count, emit_zone);
    emit_parts(&out, "city_wide", &diff->city_wide);
    emit_bytes(&out, diff->world_bytes);
    cb_emit_object(&out, "patch");
    cb_emit_count(&out, "bytes", diff->patch_bytes);
    cb_emit_count(&out, "files", diff->patch_files);
    cb_emit_count(&out, "stale_files", diff->stale_files);
    cb_emit_end(&out);
    cb_emit_end(&out);
}
