#include "inspect/verify.h"

#include "builders/package/folder.h"
#include "inspect/check/expected.h"
#include "inspect/sources/art_source.h"
#include "inspect/sources/origins.h"
#include "inspect/sources/site_faults.h"
#include "inspect/totals/animation.h"
#include "inspect/totals/hibernates.h"
#include "runtime/ground/deck.h"
#include "runtime/life/walks/format.h"
#include "runtime/world.h"

static cb_status unpack_all(const cb_bundle *bundle, cb_verdict *verdict, cb_error *error)
{
    cb_bundle_cursor cursor = cb_bundle_begin(bundle);
    cb_stored_chunk stored;
    while (cb_bundle_next(&cursor, &stored)) {
        cb_chunk chunk;
        CB_TRY(cb_chunk_unpack(&stored, NULL, &chunk, error));
        cb_chunk_free(NULL, &chunk);
    }
    verdict->chunks += bundle->chunk_count;
    verdict->bytes += bundle->bytes.size;
    return CB_OK;
}

static cb_status check_bytes(const cb_store *store, uint32_t zone, cb_verdict *verdict,
                             cb_error *error)
{
    cb_bundle bundle;
    CB_TRY(cb_store_read_zone(store, zone, &bundle, error));
    const cb_status status = unpack_all(&bundle, verdict, error);
    cb_store_free_zone(store, &bundle);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s, zone %s", store->path, store->table.zones[zone].name);
    }
    return status;
}

// An overlay is read only in a state that it belongs to: here, the first that its first term
// allows.
static cb_status switch_on(cb_world *world, uint32_t zone, cb_error *error)
{
    const cb_table *table = &cb_world_store(world)->table;
    const cb_states *states = &table->states;
    const uint32_t when = table->zones[zone].when;
    bool ended = when == CB_ALWAYS;
    for (uint32_t i = ended ? 0 : states->first_tests[when];
         !ended && i < states->first_tests[when + 1]; i++) {
        const cb_state_test *test = &states->tests[i];
        const cb_state_entry *state = &states->states[test->state];
        uint32_t value = 0;
        while (value + 1 < state->value_count && !(test->values >> value & 1)) {
            value++;
        }
        CB_TRY(cb_world_set_state(world, state->name, state->values[value], error));
        ended = test->ends_term;
    }
    return CB_OK;
}

// Each zone leaves in the update that brings the next, so a world of any size fits in memory.
static cb_status check_zone(cb_world *world, uint32_t zone, cb_verdict *verdict, cb_error *error)
{
    CB_TRY(check_bytes(cb_world_store(world), zone, verdict, error));
    CB_TRY(cb_animations_check_zone(cb_world_store(world), zone, error));
    if (cb_world_store(world)->table.zones[zone].variant_count > 0) {
        CB_TRY(cb_world_check_zone(world, zone, error));
    }
    CB_TRY(switch_on(world, zone, error));
    CB_TRY(cb_world_load_zone(world, zone, error));
    cb_status status = cb_world_update(world, error);
    if (status == CB_OK) {
        status = cb_art_visit_zone(world, zone, NULL, NULL, error);
    }
    if (status == CB_OK &&
        cb_world_store(world)->table.zones[zone].role == CB_ZONE_KIND_BACKGROUND) {
        status = cb_hibernates_check(world, error);
    }
    cb_world_unload_zone(world, zone, NULL);
    return status;
}

static cb_status check_platforms(const cb_world *world, cb_error *error)
{
    const cb_ground *ground = cb_world_ground(world);
    for (uint32_t i = 0; ground && i < ground->fleet.table.model_count; i++) {
        const cb_status status = cb_deck_check(ground, &ground->fleet.table.models[i], error);
        if (status != CB_OK) {
            cb_error_prefix(error, "%s/" CB_TABLE_FILE, cb_world_store(world)->path);
            return status;
        }
    }
    return CB_OK;
}

static cb_status check_site_faults(const cb_world *world, cb_error *error)
{
    cb_world_faults faults = {0};
    const cb_status status = cb_world_faults_read(world, &faults, error);
    cb_world_faults_free(&faults);
    return status;
}

static cb_status check_expectations(const cb_store *store, cb_error *error)
{
    cb_expected expected;
    const cb_status status = cb_expected_open(store, &expected, error);
    cb_expected_close(&expected);
    return status;
}

// Turns damage into a line of the verdict.
static cb_status note(cb_status status, cb_verdict *verdict, cb_error *error)
{
    if (status != CB_ERR_CORRUPT) {
        return status;
    }
    return cb_strings_add(&verdict->problems, "%s", error->message) ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status check_world(cb_world *world, cb_verdict *verdict, cb_error *error)
{
    const cb_store *store = cb_world_store(world);
    const cb_status status = unpack_all(&store->bundle, verdict, error);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
    }
    CB_TRY(note(status, verdict, error));
    CB_TRY(note(check_platforms(world, error), verdict, error));
    CB_TRY(note(check_site_faults(world, error), verdict, error));
    CB_TRY(note(check_expectations(store, error), verdict, error));
    CB_TRY(note(cb_walk_totals_open(store, &(cb_walk_totals){0}, error), verdict, error));
    CB_TRY(note(cb_origins_verify(store, error), verdict, error));
    CB_TRY(note(cb_animations_check_list(store, error), verdict, error));
    verdict->zones = store->table.zone_count;
    for (uint32_t zone = 0; zone < store->table.zone_count; zone++) {
        CB_TRY(note(check_zone(world, zone, verdict, error), verdict, error));
    }
    return CB_OK;
}

static bool holds_a_zone(const char *path)
{
    cb_strings names = {0};
    cb_folder_list(path, &names, NULL);
    bool found = false;
    for (size_t i = 0; i < names.count; i++) {
        found |= cb_name_is_digest(names.items[i], CB_ZONE_EXTENSION);
    }
    cb_strings_free(&names);
    return found;
}

cb_status cb_verify(const char *path, cb_verdict *verdict, cb_error *error)
{
    const cb_world_def def = {.struct_size = sizeof def, .path = path};
    cb_world *world = NULL;
    cb_error own = {""};
    cb_status status = cb_world_open(&def, &world, &own);
    if (status == CB_ERR_NO_FILE && holds_a_zone(path)) {
        status = CB_FAIL(&own, CB_ERR_CORRUPT,
                         "%s/" CB_TABLE_FILE ": missing; build or copy the world again", path);
    }
    status = status == CB_OK ? check_world(world, verdict, &own) : note(status, verdict, &own);
    cb_world_close(world);
    return status == CB_OK ? CB_OK : CB_FAIL(error, status, "%s", own.message);
}
