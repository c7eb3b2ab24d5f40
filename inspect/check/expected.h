// What a world records of its navmesh as a whole: what the scene expects of it, and its charts.
#ifndef CB_INSPECT_CHECK_EXPECTED_H
#define CB_INSPECT_CHECK_EXPECTED_H

#include "builders/nav/expectation_format.h"
#include "inspect/sources/nav_source.h"
#include "runtime/ground/atlas/atlas_format.h"

// All is empty if the world has no navmesh.
typedef struct cb_expected {
    cb_nav_source nav;
    cb_chunk chunk;
    cb_expectations list;
    cb_chart_table charts;
} cb_expected;

// Close it whatever the result.
cb_status cb_expected_open(const cb_store *store, cb_expected *expected, cb_error *error);
void cb_expected_close(cb_expected *expected);

static inline const char *cb_expected_agent(const cb_expected *expected, uint32_t agent)
{
    return expected->nav.settings.agents[agent].name;
}

// Appends ` for agent "truck"`, or nothing for the first agent.
void cb_expected_write_agent(const cb_expected *expected, uint32_t agent, cb_writer *text);

#endif
