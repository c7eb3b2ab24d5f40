// A job does one thing: it frees, reads a piece, or decodes. It chooses which only when it runs, so
// the disk always serves the most urgent zone, and a cancelled one costs at most one more piece.
#include "base/maths.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/streamer/streamer.h"

#include <string.h>

enum { MAX_DOUBLINGS = 6 };
static const uint64_t MAX_ALLOWANCE_BYTES = (uint64_t)1 << 32;

static void list_as_cancelled(cb_ledger *ledger, uint32_t zone)
{
    ledger->cancelled.items[ledger->cancelled.count++] = zone;
}

static void drop(cb_ledger *ledger, uint32_t zone)
{
    ledger->zones[zone].phase = CB_LOAD_CANCELLED;
    if (!ledger->zones[zone].busy) {
        list_as_cancelled(ledger, zone);
    }
}

void cb_streamer_cancel(cb_streamer *streamer, uint32_t zone)
{
    if (cb_zone_is_loading(&streamer->ledger.zones[zone])) {
        drop(&streamer->ledger, zone);
        streamer->stats.cancellations++;
    }
}

static bool has_room(const cb_streamer *streamer, const cb_zone_record *zone, uint64_t promised)
{
    const cb_ledger *ledger = &streamer->ledger;
    const bool new_tile = zone->tile != CB_STREAM_NONE && ledger->tiles[zone->tile].occupants == 0;
    return !(new_tile && ledger->occupied_tiles >= streamer->def.max_tiles) &&
           cb_streamer_used_bytes(streamer) + promised + zone->facts.stored_bytes +
                   zone->facts.memory_bytes <=
               streamer->def.budget_bytes;
}

// A zone may start ahead of one that must wait, but not in the room that was planned for that one.
static uint32_t next_zone(const cb_streamer *streamer, double now_s)
{
    const cb_ledger *ledger = &streamer->ledger;
    uint64_t promised = 0, buffer = 0;
    for (uint32_t i = 0; i < ledger->queue.count; i++) {
        const cb_zone_record *zone = &ledger->zones[ledger->queue.items[i]];
        if (!zone->queued || zone->phase == CB_LOAD_READY) {
            continue;
        }
        const bool may_go = !zone->busy && now_s >= zone->wait_until_s;
        if (may_go && (cb_zone_is_loading(zone) || (zone->phase == CB_LOAD_NONE &&
                                                    has_room(streamer, zone, promised + buffer)))) {
            return ledger->queue.items[i];
        }
        if (!cb_zone_is_loading(zone)) {
            promised += zone->facts.memory_bytes;
            buffer = CB_MAX(buffer, zone->facts.stored_bytes);
        }
    }
    return CB_STREAM_NONE;
}

static bool has_work(const cb_streamer *streamer, double now_s)
{
    return !streamer->closing && (streamer->remains || streamer->ledger.cancelled.count > 0 ||
                                  next_zone(streamer, now_s) != CB_STREAM_NONE);
}

static void free_remains(cb_streamer *streamer)
{
    void *remains = streamer->remains;
    streamer->remains = NULL;
    streamer->releasing = true;
    cb_monitor_unlock(&streamer->monitor);
    streamer->calls->release(streamer->source, remains);
    cb_monitor_lock(&streamer->monitor);
    streamer->releasing = false;
    streamer->remains_bytes = 0;
}

static void free_cancelled(cb_streamer *streamer)
{
    cb_ledger *ledger = &streamer->ledger;
    const uint32_t zone = ledger->cancelled.items[--ledger->cancelled.count];
    cb_zone_record *record = &ledger->zones[zone];
    void *load = record->load;
    record->load = NULL;
    cb_monitor_unlock(&streamer->monitor);
    if (load) {
        streamer->calls->discard(streamer->source, load);
    }
    cb_monitor_lock(&streamer->monitor);
    record->phase = CB_LOAD_NONE;
    cb_ledger_set_load_bytes(ledger, zone, 0);
    cb_ledger_note(ledger, zone);
}

void cb_streamer_fail(cb_streamer *streamer, uint32_t zone, cb_status status, const cb_error *error)
{
    cb_zone_record *record = &streamer->ledger.zones[zone];
    drop(&streamer->ledger, zone);
    const int doublings = (int)CB_MIN(record->attempts, MAX_DOUBLINGS);
    record->wait_until_s =
        cb_streamer_now(streamer) + ldexp(streamer->def.retry_delay_s, doublings);
    if (++record->attempts < streamer->def.max_attempts) {
        streamer->stats.retries++;
    } else if (record->failure == CB_OK) {
        record->failure = status;
        streamer->stats.failures++;
        *cb_stream_events_add_trouble(&streamer->events, CB_STREAM_FAILED, zone, status) = *error;
    }
}

// Takes the load back from a job. Returns whether it goes on.
static bool settle(cb_streamer *streamer, uint32_t zone, cb_status status, const cb_error *error)
{
    cb_zone_record *record = &streamer->ledger.zones[zone];
    record->busy = false;
    if (record->phase == CB_LOAD_CANCELLED) {
        list_as_cancelled(&streamer->ledger, zone);
    } else if (status != CB_OK) {
        cb_streamer_fail(streamer, zone, status, error);
    }
    return record->phase != CB_LOAD_CANCELLED;
}

// Reports a lane's slow read, once for each load.
static bool notice_if_slow(cb_streamer *streamer, const cb_job_lane *lane, double now_s)
{
    if (lane->reading == CB_STREAM_NONE || now_s - lane->since_s <= streamer->def.slow_read_s) {
        return false;
    }
    cb_zone_record *record = &streamer->ledger.zones[lane->reading];
    if (!record->told_slow) {
        record->told_slow = true;
        cb_error_set(cb_stream_events_add_trouble(&streamer->events, CB_STREAM_SLOW, lane->reading,
                                                  CB_PENDING),
                     "zone %s: one read has taken %u ms", record->facts.name,
                     (unsigned)fmin(1000 * (now_s - lane->since_s), 1e9));
    }
    return true;
}

static void read_piece(cb_streamer *streamer, cb_job_lane *lane, uint32_t zone, double now_s)
{
    cb_zone_record *record = &streamer->ledger.zones[zone];
    const uint64_t offset = record->offset;
    const size_t size =
        (size_t)CB_MIN(record->facts.stored_bytes - offset, streamer->def.read_bytes);
    lane->reading = zone;
    lane->since_s = now_s;
    cb_monitor_unlock(&streamer->monitor);
    cb_error error = {{0}};
    const cb_status status =
        streamer->calls->read(streamer->source, zone, &record->load, offset, size, &error);
    cb_monitor_lock(&streamer->monitor);
    const double end_s = cb_streamer_now(streamer);
    const bool slow = notice_if_slow(streamer, lane, end_s);
    lane->reading = CB_STREAM_NONE;
    streamer->stats.reads++;
    streamer->stats.bytes_read += status == CB_OK ? size : 0;
    if (settle(streamer, zone, status, &error)) {
        record->offset += size;
        if (slow && record->offset < record->facts.stored_bytes) {
            record->wait_until_s = end_s + streamer->def.slow_read_s; // The others' turn.
        }
    }
}

static void decode(cb_streamer *streamer, const cb_job_lane *lane, uint32_t zone)
{
    cb_ledger *ledger = &streamer->ledger;
    cb_zone_record *record = &ledger->zones[zone];
    uint8_t *values = ledger->lane_values[lane - streamer->lanes];
    memcpy(values, ledger->target, ledger->layout.states->state_count);
    record->phase = CB_LOAD_DECODING;
    uint64_t bytes = record->facts.memory_bytes;
    cb_monitor_unlock(&streamer->monitor);
    cb_error error = {{0}};
    const cb_status status =
        streamer->calls->decode(streamer->source, record->load, values, &bytes, &error);
    cb_monitor_lock(&streamer->monitor);
    // The table's allowance is an estimate. The zone queues again for more, so the budget holds.
    if (status == CB_ERR_NO_ROOM && record->facts.memory_bytes < MAX_ALLOWANCE_BYTES) {
        record->facts.memory_bytes = 2 * record->facts.memory_bytes + 1;
        streamer->stats.retries++;
        drop(ledger, zone);
    }
    if (settle(streamer, zone, status, &error)) {
        record->phase = CB_LOAD_READY;
        cb_ledger_set_load_bytes(ledger, zone, bytes);
    }
}

static void advance(cb_streamer *streamer, cb_job_lane *lane)
{
    cb_ledger *ledger = &streamer->ledger;
    const double now_s = cb_streamer_now(streamer);
    const uint32_t zone = next_zone(streamer, now_s);
    if (zone == CB_STREAM_NONE) {
        return;
    }
    cb_zone_record *record = &ledger->zones[zone];
    const bool fresh = record->phase == CB_LOAD_NONE;
    if (fresh) {
        record->phase = CB_LOAD_READING;
        record->offset = 0;
        record->told_slow = false;
        cb_ledger_set_load_bytes(ledger, zone,
                                 record->facts.stored_bytes + record->facts.memory_bytes);
        cb_ledger_note(ledger, zone);
        streamer->stats.peak_bytes =
            CB_MAX(streamer->stats.peak_bytes, cb_streamer_used_bytes(streamer));
    }
    record->busy = true;
    if (fresh || record->offset < record->facts.stored_bytes) {
        read_piece(streamer, lane, zone, now_s);
    } else {
        decode(streamer, lane, zone);
    }
}

// One lane at a time has the disk, since two would make it seek. A stuck one does not count.
static bool may_run(cb_streamer *streamer, const cb_job_lane *lane, double now_s)
{
    const cb_job_lane *other = &streamer->lanes[lane == streamer->lanes ? 1 : 0];
    return (other->state == CB_LANE_IDLE || notice_if_slow(streamer, other, now_s)) &&
           lane->state == CB_LANE_IDLE && has_work(streamer, now_s);
}

// Does one job, and returns whether the lane has another.
static bool work(cb_streamer *streamer, cb_job_lane *lane)
{
    lane->state = CB_LANE_RUNNING;
    if (streamer->remains) {
        free_remains(streamer);
    } else if (streamer->ledger.cancelled.count > 0) {
        free_cancelled(streamer);
    } else {
        advance(streamer, lane);
    }
    lane->state = CB_LANE_IDLE;
    if (streamer->closing) {
        cb_monitor_wake_all(&streamer->monitor);
    } else if (may_run(streamer, lane, cb_streamer_now(streamer))) {
        lane->state = CB_LANE_SUBMITTED;
    }
    return lane->state == CB_LANE_SUBMITTED;
}

static void run_thread(void *data)
{
    cb_job_lane *lane = data;
    cb_streamer *streamer = lane->streamer;
    cb_monitor_lock(&streamer->monitor);
    while (!streamer->closing) {
        if (lane->state == CB_LANE_SUBMITTED) {
            work(streamer, lane);
        } else {
            cb_monitor_wait(&streamer->monitor);
        }
    }
    lane->state = CB_LANE_IDLE;
    cb_monitor_unlock(&streamer->monitor);
}

static bool any_lane_is(const cb_streamer *streamer, unsigned state)
{
    return streamer->lanes[0].state == state || streamer->lanes[1].state == state;
}

static void unlock_and_free_if_last(cb_streamer *streamer)
{
    const bool last = streamer->abandoned && !any_lane_is(streamer, CB_LANE_SUBMITTED);
    cb_monitor_unlock(&streamer->monitor);
    if (last) {
        const cb_allocator allocator = streamer->allocator;
        cb_monitor_destroy(&streamer->monitor);
        cb_release(&allocator, streamer);
    }
}

static void run_job(void *data)
{
    cb_job_lane *lane = data;
    cb_streamer *streamer = lane->streamer;
    cb_monitor_lock(&streamer->monitor);
    if (streamer->closing) {
        lane->state = CB_LANE_IDLE;
        unlock_and_free_if_last(streamer);
        return;
    }
    const bool more = work(streamer, lane);
    cb_monitor_unlock(&streamer->monitor);
    if (more) {
        streamer->def.submit(streamer->def.user, run_job, lane);
    }
}

void cb_streamer_dispatch(cb_streamer *streamer)
{
    const double now_s = cb_streamer_now(streamer);
    cb_job_lane *chosen = NULL;
    for (int i = 0; i < CB_LANE_COUNT && !chosen; i++) {
        if (may_run(streamer, &streamer->lanes[i], now_s)) {
            chosen = &streamer->lanes[i];
            chosen->state = CB_LANE_SUBMITTED;
        }
    }
    cb_monitor_unlock(&streamer->monitor);
    if (chosen && streamer->def.submit) {
        streamer->def.submit(streamer->def.user, run_job, chosen);
    } else if (chosen) {
        cb_monitor_wake_all(&streamer->monitor);
    }
}

cb_status cb_streamer_start_threads(cb_streamer *streamer, cb_error *error)
{
    for (int i = 0; i < CB_LANE_COUNT && !streamer->def.submit; i++) {
        cb_job_lane *lane = &streamer->lanes[i];
        lane->has_thread = cb_thread_start(&lane->thread, run_thread, lane);
        if (!lane->has_thread) {
            return CB_FAIL(error, CB_ERR_MEMORY, "cannot start the streamer's thread");
        }
    }
    return CB_OK;
}

void cb_streamer_stop_jobs(cb_streamer *streamer)
{
    cb_monitor_lock(&streamer->monitor);
    streamer->closing = true;
    cb_monitor_wake_all(&streamer->monitor);
    while (any_lane_is(streamer, CB_LANE_RUNNING)) {
        cb_monitor_wait(&streamer->monitor);
    }
    cb_monitor_unlock(&streamer->monitor);
    for (int i = 0; i < CB_LANE_COUNT; i++) {
        if (streamer->lanes[i].has_thread) {
            cb_thread_join(&streamer->lanes[i].thread);
        }
    }
}

void cb_streamer_abandon(cb_streamer *streamer)
{
    cb_monitor_lock(&streamer->monitor);
    streamer->abandoned = true;
    unlock_and_free_if_last(streamer);
}
