#include "inspect/report/facts.h"

// Each list of a diff has its gravest first. The page says how many more there are.
enum { MOST_LISTED = 500, MOST_PARTS = 5, MOST_PIECES = 50000 };

static cJSON *add_list(cb_facts *facts, cJSON *changes, const char *key, size_t total)
{
    cJSON *list = cb_facts_object(facts, changes, key);
    cb_facts_number(facts, list, "total", (double)total);
    return cb_facts_array(facts, list, "items");
}

static cJSON *add_change(cb_facts *facts, cJSON *list, const cb_diff *diff, const char *verdict,
                         const cb_diff_scope *scope)
{
    cJSON *item = cb_facts_object(facts, list, NULL);
    cb_facts_text(facts, item, "verdict", verdict);
    cb_facts_text(facts, item, "states", scope->text);
    cb_facts_holds(facts, item, scope->holds, diff->settings.count);
    return item;
}

// As X and Z in turn.
static void add_line(cb_facts *facts, cJSON *to, const char *key, const cb_vec3 *points,
                     size_t count)
{
    cJSON *line = cb_facts_array(facts, to, key);
    for (size_t i = 0; i < count; i++) {
        cb_facts_metres(facts, line, NULL, points[i].x);
        cb_facts_metres(facts, line, NULL, points[i].z);
    }
}

static void add_bytes(cb_facts *facts, cJSON *to, const uint64_t bytes[CB_BOTH])
{
    cb_facts_number(facts, to, "before", (double)bytes[CB_OLD]);
    cb_facts_number(facts, to, "after", (double)bytes[CB_NEW]);
}

static void add_answer(cb_facts *facts, cJSON *route, const char *key,
                       const cb_route_answer *answer)
{
    if (answer->status) {
        cJSON *item = cb_facts_object(facts, route, key);
        cb_facts_text(facts, item, "status", answer->status);
        cb_facts_metres(facts, item, "length", answer->length_m);
        cb_facts_point(facts, item, "from", answer->from);
        cb_facts_point(facts, item, "to", answer->to);
        add_line(facts, item, "line", answer->points.items, answer->points.count);
    }
}

static void add_routes(cb_facts *facts, cJSON *changes, const cb_diff *diff)
{
    cJSON *list = add_list(facts, changes, "routes", diff->routes.count);
    for (size_t i = 0; i < CB_MIN(diff->routes.count, MOST_LISTED); i++) {
        const cb_route_change *route = &diff->routes.items[i];
        cJSON *item =
            add_change(facts, list, diff, cb_route_verdict_name(route->verdict), &route->scope);
        cb_facts_text(facts, item, "name", route->name);
        cb_facts_text(facts, item, "reason", route->reason);
        add_answer(facts, item, "before", &route->answers[CB_OLD]);
        add_answer(facts, item, "after", &route->answers[CB_NEW]);
    }
}

static void add_ground(cb_facts *facts, cJSON *changes, const cb_diff *diff)
{
    cJSON *list = add_list(facts, changes, "ground", diff->ground.count);
    cJSON *pieces[MOST_LISTED] = {0};
    for (size_t i = 0; i < CB_MIN(diff->ground.count, MOST_LISTED); i++) {
        const cb_ground_change *ground = &diff->ground.items[i];
        cJSON *item =
            add_change(facts, list, diff, ground->is_gain ? "gained" : "lost", &ground->scope);
        cb_facts_text(facts, item, "agent", diff->agents.items[ground->agent].name);
        cb_facts_metres(facts, item, "area", ground->area_m2);
        cb_facts_point(facts, item, "at", ground->at);
        cb_facts_box(facts, item, "box", ground->bounds);
        cb_facts_texts(facts, item, "objects", &ground->objects);
        pieces[i] = cb_facts_array(facts, item, "pieces");
    }
    // With too many to draw, the page outlines each stretch's box instead.
    size_t count = 0;
    for (size_t i = 0; i < diff->pieces.count; i++) {
        count += diff->pieces.items[i].change < MOST_LISTED;
    }
    for (size_t i = 0; count <= MOST_PIECES && i < diff->pieces.count; i++) {
        const cb_ground_piece *piece = &diff->pieces.items[i];
        if (piece->change < MOST_LISTED) {
            add_line(facts, pieces[piece->change], NULL, diff->corners.items + piece->first_corner,
                     piece->corner_count);
        }
    }
}

static void add_totals(cb_facts *facts, cJSON *changes, const cb_diff *diff)
{
    cJSON *agents = cb_facts_array(facts, changes, "agents");
    for (size_t i = 0; i < diff->agents.count; i++) {
        cJSON *agent = cb_facts_object(facts, agents, NULL);
        cb_facts_text(facts, agent, "name", diff->agents.items[i].name);
        cJSON *lost = cb_facts_array(facts, agent, "lost");
        cJSON *gained = cb_facts_array(facts, agent, "gained");
        for (size_t j = 0; j < diff->settings.count; j++) {
            cb_facts_metres(facts, lost, NULL, diff->agents.items[i].totals[j].lost_m2);
            cb_facts_metres(facts, gained, NULL, diff->agents.items[i].totals[j].gained_m2);
        }
    }
}

static void add_sites(cb_facts *facts, cJSON *changes, const cb_diff *diff)
{
    cJSON *list = add_list(facts, changes, "sites", diff->sites.count);
    for (size_t i = 0; i < CB_MIN(diff->sites.count, MOST_LISTED); i++) {
        const cb_site_change *site = &diff->sites.items[i];
        cJSON *item =
            add_change(facts, list, diff, cb_site_verdict_name(site->verdict), &site->scope);
        cb_facts_text(facts, item, "name", site->name);
        cb_facts_text(facts, item, "kind", site->kind);
        cb_facts_text(facts, item, "reason", site->reason);
        cb_facts_point(facts, item, "from", site->at[CB_OLD]);
        cb_facts_point(facts, item, "at", site->at[CB_NEW]);
    }
}

static void add_zones(cb_facts *facts, cJSON *changes, const cb_diff *diff)
{
    cJSON *list = add_list(facts, changes, "zones", diff->zones.count);
    for (size_t i = 0; i < CB_MIN(diff->zones.count, MOST_LISTED); i++) {
        const cb_zone_change *zone = &diff->zones.items[i];
        cJSON *item = cb_facts_object(facts, list, NULL);
        cb_facts_text(facts, item, "name", zone->name);
        add_bytes(facts, item, zone->bytes);
        if (zone->bounds.min.x < zone->bounds.max.x) {
            cb_facts_box(facts, item, "box", zone->bounds);
        }
        cJSON *parts = cb_facts_array(facts, item, "parts");
        for (size_t j = 0; j < CB_MIN(zone->parts.count, MOST_PARTS); j++) {
            cJSON *part = cb_facts_object(facts, parts, NULL);
            cb_facts_text(facts, part, "name", zone->parts.items[j].name);
            add_bytes(facts, part, zone->parts.items[j].bytes);
        }
    }
}

void cb_facts_add_changes(cb_facts *facts, const cb_report_def *def)
{
    const cb_diff *diff = def->diff;
    if (!diff) {
        return;
    }
    cJSON *changes = cb_facts_object(facts, facts->root, "changes");
    cb_facts_text(facts, changes, "since", def->old_path);
    cb_facts_flag(facts, changes, "differs", diff->differs);
    cb_facts_texts(facts, changes, "notes", &diff->notes);
    cb_facts_texts(facts, changes, "settings", &diff->settings);
    add_bytes(facts, changes, diff->world_bytes);
    cb_facts_number(facts, changes, "patchBytes", (double)diff->patch_bytes);
    cb_facts_number(facts, changes, "patchFiles", (double)diff->patch_files);
    add_totals(facts, changes, diff);
    add_routes(facts, changes, diff);
    add_sites(facts, changes, diff);
    add_ground(facts, changes, diff);
    add_zones(facts, changes, diff);
}
