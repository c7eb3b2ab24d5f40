#include "inspect/diff/pair.h"
#include "inspect/diff/parts.h"

#include <string.h>

bool cb_pair_shares_zone(cb_pair *pair, int side, uint32_t zone)
{
    const cb_zone_entry *entries[CB_BOTH];
    const cb_table *other = &pair->stores[!side].table;
    entries[side] = &pair->stores[side].table.zones[zone];
    const uint32_t twin = cb_table_find_twin(other, entries[side]);
    if (twin == other->zone_count) {
        return false;
    }
    entries[!side] = &other->zones[twin];
    const cb_zone_entry *a = entries[CB_OLD], *b = entries[CB_NEW];
    bool same = cb_digest_equal(a->digest, b->digest) && a->variant_count == b->variant_count &&
                cb_joint_agree(&pair->joint, a->when, b->when);
    for (uint32_t i = 0; same && i < a->variant_count; i++) {
        same = cb_joint_agree(&pair->joint, a->whens[i], b->whens[i]);
    }
    return same;
}

void cb_pair_enter(cb_pair *pair, size_t setting)
{
    for (int side = 0; side < CB_BOTH; side++) {
        cb_joint_to_own(&pair->joint, side, pair->joint.settings.items[setting],
                        pair->stores[side].state_values);
    }
}

static cb_status match_agents(cb_pair *pair, const char *wanted, cb_error *error)
{
    for (int side = 0; wanted && side < CB_BOTH; side++) {
        uint32_t layer;
        const cb_status status =
            cb_nav_name_find(&pair->navs[side], CB_NAME_OF_AGENT, wanted, &layer, error);
        if (status != CB_OK) {
            cb_error_prefix(error, "%s", pair->stores[side].path);
            return status;
        }
    }
    const cb_nav_settings *a = &pair->navs[CB_OLD].settings, *b = &pair->navs[CB_NEW].settings;
    for (uint32_t after = 0; after < b->agent_count; after++) {
        const char *name = b->agents[after].name;
        for (uint32_t before = 0; before < a->agent_count; before++) {
            if (strcmp(a->agents[before].name, name) == 0 &&
                (!wanted || strcmp(name, wanted) == 0) &&
                !CB_PUSH(pair->agents, (cb_agent_layers){{before, after}})) {
                return CB_FAIL_MEMORY(error);
            }
        }
    }
    return CB_OK;
}

static bool list_settings_and_agents(const cb_pair *pair)
{
    cb_diff *diff = pair->diff;
    bool ok = cb_joint_name_settings(&pair->joint, &diff->settings) &&
              CB_RESERVE(diff->agents, pair->agents.count);
    for (size_t i = 0; ok && i < pair->agents.count; i++) {
        const uint32_t layer = pair->agents.items[i].layers[CB_NEW];
        cb_diff_agent *agent = &diff->agents.items[diff->agents.count++];
        agent->name = cb_format("%s", pair->navs[CB_NEW].settings.agents[layer].name);
        agent->totals = cb_allocate(NULL, diff->settings.count, sizeof *agent->totals);
        ok = agent->name && agent->totals;
    }
    return ok;
}

static cb_status open_pair(cb_pair *pair, const cb_diff_options *options, cb_error *error)
{
    for (int side = 0; side < CB_BOTH; side++) {
        CB_TRY(cb_nav_source_open(&pair->stores[side], NULL, &pair->navs[side], error));
        CB_TRY(cb_origins_open(&pair->stores[side], &pair->origins[side], error));
    }
    CB_TRY(cb_joint_open(&pair->stores[CB_OLD].table.states, &pair->stores[CB_NEW].table.states,
                         &pair->joint, error));
    CB_TRY(cb_joint_begin_settings(&pair->joint, options, error));
    return match_agents(pair, options->agent, error);
}

static void close_pair(cb_pair *pair)
{
    for (int side = 0; side < CB_BOTH; side++) {
        cb_nav_source_close(&pair->navs[side]);
        cb_origins_close(&pair->origins[side]);
    }
    cb_joint_close(&pair->joint);
    free(pair->agents.items);
}

static cb_status compare(cb_pair *pair, cb_error *error)
{
    // A table holds every zone's digest, so its own stands for the whole world.
    pair->diff->differs =
        !cb_digest_equal(pair->stores[CB_OLD].bundle.digest, pair->stores[CB_NEW].bundle.digest);
    if (pair->diff->differs) {
        CB_TRY(cb_diff_plan_routes(pair, error));
        CB_TRY(cb_diff_plan_ground(pair, error));
        CB_TRY(cb_diff_plan_sites(pair, error));
    }
    if (!list_settings_and_agents(pair)) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(cb_diff_zones(pair, error));
    if (!pair->diff->differs) {
        return CB_OK;
    }
    CB_TRY(cb_diff_notes(pair, error));
    CB_TRY(cb_diff_ground(pair, error));
    CB_TRY(cb_diff_routes(pair, error));
    return cb_diff_sites(pair, error);
}

cb_status cb_diff_worlds(const char *old_path, const char *new_path, const cb_diff_options *options,
                         cb_diff *diff, cb_error *error)
{
    cb_pair pair = {.diff = diff};
    CB_TRY(cb_store_open_path(old_path, &pair.stores[CB_OLD], error));
    cb_status status = cb_store_open_path(new_path, &pair.stores[CB_NEW], error);
    if (status == CB_OK) {
        status = open_pair(&pair, options, error);
        status = status == CB_OK ? compare(&pair, error) : status;
        close_pair(&pair);
        cb_store_close(&pair.stores[CB_NEW]);
    }
    cb_store_close(&pair.stores[CB_OLD]);
    return status;
}

static void free_changes(cb_diff *diff)
{
    for (size_t i = 0; i < diff->ground.count; i++) {
        cb_scope_free(&diff->ground.items[i].scope);
        cb_strings_free(&diff->ground.items[i].objects);
    }
    for (size_t i = 0; i < diff->routes.count; i++) {
        cb_route_change *route = &diff->routes.items[i];
        free(route->name);
        free(route->reason);
        free(route->answers[CB_OLD].points.items);
        free(route->answers[CB_NEW].points.items);
        cb_scope_free(&route->scope);
    }
    for (size_t i = 0; i < diff->sites.count; i++) {
        cb_site_change *site = &diff->sites.items[i];
        free(site->name);
        free(site->kind);
        free(site->reason);
        cb_scope_free(&site->scope);
    }
    for (size_t i = 0; i < diff->zones.count; i++) {
        free(diff->zones.items[i].name);
        cb_part_changes_free(&diff->zones.items[i].parts);
        cb_strings_free(&diff->zones.items[i].objects);
    }
}

void cb_diff_free(cb_diff *diff)
{
    free_changes(diff);
    for (size_t i = 0; i < diff->agents.count; i++) {
        free(diff->agents.items[i].name);
        free(diff->agents.items[i].totals);
    }
    cb_strings_free(&diff->notes);
    cb_strings_free(&diff->settings);
    cb_part_changes_free(&diff->city_wide);
    free(diff->agents.items);
    free(diff->ground.items);
    free(diff->pieces.items);
    free(diff->corners.items);
    free(diff->routes.items);
    free(diff->sites.items);
    free(diff->zones.items);
    *diff = (cb_diff){0};
}
