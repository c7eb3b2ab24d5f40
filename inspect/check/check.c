#include "inspect/check/check.h"

#include "inspect/check/log.h"
#include "inspect/check/settings.h"
#include "inspect/sources/origins.h"

#include <string.h>

size_t cb_checker_first_setting(const cb_checker *checker, uint32_t when)
{
    return cb_settings_find(&checker->store->table.states, checker->settings,
                            checker->setting_count, when);
}

void cb_checker_enter(cb_checker *checker, size_t setting)
{
    memcpy(checker->store->state_values, checker->settings[setting].values,
           checker->store->table.states.state_count);
}

static cb_status refuse_name(const char *name, size_t length, cb_error *error)
{
    cb_writer names = {0};
    for (const cb_check *const *check = cb_check_table; *check; check++) {
        cb_writer_format(&names, "%s%s", names.size > 0 ? ", " : "", (*check)->name);
    }
    cb_error_set(error, "--only: no check is named \"%.*s\"; choose from %s",
                 (int)CB_MIN(length, 80), name,
                 names.failed ? "those in --help" : (char *)names.data);
    cb_writer_free(&names);
    return CB_ERR_ARGUMENT;
}

// Sets a bit for each row that is named.
static cb_status choose(const char *names, uint64_t *chosen, cb_error *error)
{
    *chosen = names ? 0 : UINT64_MAX;
    for (const char *name = names; name;) {
        const size_t length = strcspn(name, ",");
        size_t row = 0;
        while (cb_check_table[row] && (strncmp(cb_check_table[row]->name, name, length) != 0 ||
                                       cb_check_table[row]->name[length] != '\0')) {
            row++;
        }
        if (!cb_check_table[row]) {
            return refuse_name(name, length, error);
        }
        *chosen |= (uint64_t)1 << row;
        name = name[length] ? name + length + 1 : NULL;
    }
    return CB_OK;
}

static void count_variants(const cb_checker *checker, cb_check_results *results)
{
    const cb_chart_table *table = &checker->expected->charts;
    for (uint32_t i = 0; i < table->chart_count; i++) {
        const cb_baked_chart *chart = &table->charts[i];
        results->tile_count +=
            i == 0 || chart->tile_x != chart[-1].tile_x || chart->tile_z != chart[-1].tile_z;
        results->variant_count +=
            cb_checker_first_setting(checker, chart->when) < checker->setting_count;
    }
}

static cb_status run_check(cb_checker *checker, const cb_check *check, cb_error *error)
{
    cb_writer covered = {0};
    cb_writer_format(&covered, "%s", "");
    checker->log->kind = check->name;
    cb_checker_enter(checker, 0);
    cb_status status = check->run(checker, &covered, error);
    if (status == CB_OK &&
        (covered.failed || !CB_PUSH(checker->log->results->coverage,
                                    (cb_coverage){check->name, (char *)covered.data}))) {
        status = CB_FAIL_MEMORY(error);
    }
    if (status != CB_OK) {
        cb_writer_free(&covered);
    }
    return status;
}

static cb_status run_checks(const cb_check_options *options, const cb_expected *expected,
                            const cb_origins *origins, cb_finding_log *log, cb_error *error)
{
    cb_check_results *results = log->results;
    uint64_t chosen;
    CB_TRY(choose(options->only, &chosen, error));
    CB_TRY(cb_settings_list(expected, options->values, &results->settings, error));
    cb_checker checker = {
        results->store, results->settings.items, results->settings.count, log, expected, origins};
    count_variants(&checker, results);
    for (size_t row = 0; cb_check_table[row]; row++) {
        CB_TRY(chosen >> row & 1 ? run_check(&checker, cb_check_table[row], error) : CB_OK);
    }
    return cb_finding_log_finish(log, error);
}

cb_status cb_check_world(const char *path, const cb_check_options *options,
                         cb_check_results *results, cb_error *error)
{
    cb_store *store = malloc(sizeof *store);
    cb_status status = store ? cb_store_open_path(path, store, error) : CB_FAIL_MEMORY(error);
    if (status != CB_OK) {
        free(store);
        return status;
    }
    results->store = store;
    results->is_one_setting = options->values != NULL;
    cb_expected expected;
    cb_origins origins = {0};
    cb_finding_log log = {.path = path, .results = results};
    status = cb_expected_open(store, &expected, error);
    if (status == CB_OK) {
        status = cb_origins_open(store, &origins, error);
    }
    if (status == CB_OK) {
        status = run_checks(options, &expected, &origins, &log, error);
    }
    cb_identity_index_free(&log.index);
    cb_origins_close(&origins);
    cb_expected_close(&expected);
    return status;
}
