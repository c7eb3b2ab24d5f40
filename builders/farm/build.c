#include "builders/farm/build.h"

#include <inttypes.h>
#include <sys/stat.h>

static cb_status check_request(const cb_build_def *def, cb_error *error)
{
    if (!def->cache) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a farm needs a cache that its nodes share; name one with --cache");
    }
    struct stat facts;
    if (stat(def->input, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode)) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "%s: a farm's nodes cannot read a pipe or a device; save it to a file",
                       def->input);
    }
    return CB_OK;
}

// What the farm baked looks cached to the last build. Returns the new count of those that ran.
static uint64_t count_as_run(uint64_t missing, uint64_t *run, uint64_t *cached)
{
    const uint64_t total = *run + *cached;
    *run = CB_MIN(CB_MAX(missing, *run), total);
    *cached = total - *run;
    return *run;
}

// Links and packages. `report` comes in as the plan's, and keeps its account of what was missing.
static cb_status finish(cb_build_def def, cb_build_report *report, cb_error *error)
{
    cb_build_report planned = *report;
    *report = (cb_build_report){.reasons = planned.reasons};
    planned.reasons = (cb_build_report){0}.reasons;
    const uint64_t missing = planned.units_missing, assets_missing = planned.assets_missing;
    cb_build_report_free(&planned);

    def.explain = false;
    CB_TRY(cb_build(&def, report, error));
    const uint64_t left = report->units_run + report->assets_run;
    const uint64_t total = left + report->units_cached + report->assets_cached;
    report->units_missing = count_as_run(missing, &report->units_run, &report->units_cached);
    report->assets_missing =
        count_as_run(assets_missing, &report->assets_run, &report->assets_cached);
    const bool told = left == 0 || cb_strings_add(&report->warnings,
                                                  "units that the farm left out were baked here "
                                                  "(%" PRIu64 " of %" PRIu64 "); an input changed "
                                                  "meanwhile, or the nodes' libraries differ",
                                                  left, total);
    return told ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_farm_build(const cb_build_def *def, cb_farm_def farm, cb_build_report *report,
                        int *stop_signal, cb_error *error)
{
    *stop_signal = 0;
    CB_TRY(check_request(def, error));

    // A mistake in the scene is found here, not by every task after its wait in the queue.
    cb_build_def plan = *def;
    plan.plan_only = true;
    CB_TRY(cb_build(&plan, report, error));

    const uint64_t missing = report->units_missing + report->assets_missing;
    if (missing > 0) {
        const uint64_t total = missing + report->units_cached + report->assets_cached;
        farm.shards =
            farm.shards ? (uint32_t)CB_MIN(farm.shards, total) : cb_farm_shard_count(missing);
        CB_TRY(cb_farm_run(&farm, stop_signal, error));
    }
    return finish(*def, report, error);
}
