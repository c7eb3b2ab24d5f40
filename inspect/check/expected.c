#include "inspect/check/expected.h"

#include "base/text.h"

static cb_status read_list(const cb_store *store, cb_expected *expected, cb_error *error)
{
    CB_TRY(cb_bundle_unpack(&store->bundle, CB_CHUNK_EXPECTATIONS, NULL, &expected->chunk, error));
    return cb_expectations_read(&expected->chunk, &store->table.states,
                                expected->nav.settings.agent_count, &expected->list, error);
}

static cb_status read_charts(const cb_store *store, cb_expected *expected, cb_error *error)
{
    cb_chunk chunk;
    CB_TRY(cb_bundle_unpack(&store->bundle, CB_CHUNK_NAV_ATLAS, NULL, &chunk, error));
    const cb_status status =
        cb_chart_table_read(&chunk, &expected->nav.settings, store->table.states.when_count, NULL,
                            &expected->charts, error);
    cb_chunk_free(NULL, &chunk);
    return status;
}

cb_status cb_expected_open(const cb_store *store, cb_expected *expected, cb_error *error)
{
    *expected = (cb_expected){0};
    CB_TRY(cb_nav_source_open(store, NULL, &expected->nav, error));
    cb_status status = read_list(store, expected, error);
    if (status == CB_OK || status == CB_NOT_FOUND) {
        status = read_charts(store, expected, error);
    }
    if (status == CB_OK || status == CB_NOT_FOUND) {
        return CB_OK;
    }
    cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
    return status;
}

void cb_expected_close(cb_expected *expected)
{
    cb_chart_table_free(NULL, &expected->charts);
    cb_expectations_free(&expected->list);
    cb_chunk_free(NULL, &expected->chunk);
    cb_nav_source_close(&expected->nav);
}

void cb_expected_write_agent(const cb_expected *expected, uint32_t agent, cb_writer *text)
{
    if (agent > 0) {
        cb_writer_format(text, " for agent \"%s\"", cb_expected_agent(expected, agent));
    }
}
