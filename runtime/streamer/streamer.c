#include "runtime/streamer/streamer.h"

#include "base/clock.h"
#include "base/def.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/status.h"

static double system_clock(void *user)
{
    (void)user;
    return cb_clock_seconds();
}

static cb_status read_def(const cb_streamer_def *theirs, double tile_size_m, cb_streamer_def *def,
                          cb_error *error)
{
    CB_TRY(cb_def_read(def, sizeof *def, theirs, "cb_streamer_def", error));
    const struct {
        const char *name;
        double *value, otherwise;
    } fields[] = {
        {"update_budget_s", &def->update_budget_s, 0.0002},
        {"look_ahead_s", &def->look_ahead_s, 5},
        {"sprint_m_s", &def->sprint_m_s, 32},
        {"detail_m_s", &def->detail_m_s, 8},
        {"margin_m", &def->margin_m, tile_size_m / 8},
        {"retry_delay_s", &def->retry_delay_s, 0.1},
        {"slow_read_s", &def->slow_read_s, 1},
    };
    for (size_t i = 0; i < CB_COUNT_OF(fields); i++) {
        double *value = fields[i].value;
        if (!isfinite(*value) || *value < 0) {
            return CB_FAIL(error, CB_ERR_ARGUMENT,
                           "cb_streamer_def.%s must be finite, and not negative", fields[i].name);
        }
        *value = *value > 0 ? *value : fields[i].otherwise;
    }
    def->max_tiles = def->max_tiles ? def->max_tiles : UINT32_MAX;
    def->budget_bytes = def->budget_bytes ? def->budget_bytes : UINT64_MAX;
    def->max_attempts = def->max_attempts ? def->max_attempts : 4;
    def->read_bytes = def->read_bytes ? def->read_bytes : 1u << 20;
    def->clock = def->clock ? def->clock : system_clock;
    return CB_OK;
}

static cb_status set_up(cb_streamer *streamer, const cb_streamer_def *def, cb_error *error)
{
    streamer->interior = CB_STREAM_NONE;
    for (int i = 0; i < CB_LANE_COUNT; i++) {
        streamer->lanes[i] = (cb_job_lane){.streamer = streamer, .reading = CB_STREAM_NONE};
    }
    CB_TRY(cb_ledger_create(streamer->calls, streamer->source, &streamer->allocator,
                            &streamer->ledger, error));
    CB_TRY(read_def(def, streamer->ledger.layout.tile_size_m, &streamer->def, error));
    streamer->change_cost_s[0] = streamer->change_cost_s[1] = streamer->def.update_budget_s;
    streamer->stats.peak_bytes = cb_streamer_used_bytes(streamer);
    return cb_streamer_start_threads(streamer, error);
}

cb_status cb_streamer_create_on(const cb_stream_calls *calls, void *source,
                                const cb_allocator *allocator, const cb_streamer_def *def,
                                cb_streamer **streamer, cb_error *error)
{
    cb_streamer *made = cb_allocate(allocator, 1, sizeof *made);
    if (!made || !cb_monitor_create(&made->monitor)) {
        cb_release(allocator, made);
        calls->close(source);
        return CB_FAIL_MEMORY(error);
    }
    made->allocator = *allocator;
    made->calls = calls;
    made->source = source;
    const cb_status status = set_up(made, def, error);
    if (status != CB_OK) {
        cb_streamer_destroy(made);
        return status;
    }
    *streamer = made;
    return CB_OK;
}

void cb_streamer_destroy(cb_streamer *streamer)
{
    if (!streamer) {
        return;
    }
    cb_streamer_stop_jobs(streamer);
    cb_ledger *ledger = &streamer->ledger;
    for (uint32_t i = 0; i < ledger->in_play.count; i++) {
        void *load = ledger->zones[ledger->in_play.items[i]].load;
        if (load) {
            streamer->calls->discard(streamer->source, load);
        }
    }
    if (streamer->remains) {
        streamer->calls->release(streamer->source, streamer->remains);
    }
    streamer->calls->close(streamer->source);
    cb_ledger_free(&streamer->allocator, ledger);
    cb_streamer_abandon(streamer);
}

bool cb_streamer_pause(cb_streamer *streamer)
{
    cb_monitor_lock(&streamer->monitor);
    if (!streamer->paused) {
        streamer->paused = true;
        cb_streamer_plan(streamer, cb_streamer_now(streamer));
    }
    const bool still = !streamer->remains && streamer->ledger.cancelled.count == 0 &&
                       streamer->lanes[0].state == CB_LANE_IDLE &&
                       streamer->lanes[1].state == CB_LANE_IDLE;
    cb_streamer_dispatch(streamer);
    return still;
}

cb_status cb_streamer_resume(cb_streamer *streamer, const uint32_t *new_numbers, cb_error *error)
{
    cb_ledger fresh = {0}, *old = &streamer->ledger;
    const cb_status status =
        cb_ledger_create(streamer->calls, streamer->source, &streamer->allocator, &fresh, error);
    if (status != CB_OK) {
        cb_ledger_free(&streamer->allocator, &fresh);
        return status;
    }
    cb_monitor_lock(&streamer->monitor);
    for (uint32_t i = 0; i < old->in_play.count; i++) {
        const cb_zone_record *zone = &old->zones[old->in_play.items[i]];
        const uint32_t number = new_numbers[old->in_play.items[i]];
        if (number != CB_STREAM_NONE && zone->facts.role != CB_ROLE_ALWAYS) {
            fresh.zones[number].requested = zone->requested;
            cb_ledger_note(&fresh, number);
        }
    }
    cb_ledger_free(&streamer->allocator, old);
    *old = fresh;
    if (streamer->interior != CB_STREAM_NONE) {
        cb_streamer_set_interior(streamer, new_numbers[streamer->interior]);
    }
    streamer->paused = false;
    cb_monitor_unlock(&streamer->monitor);
    return CB_OK;
}
