// Each frame ranks the zones that might be wanted, and admits them in that order until the limits
// are reached. Whatever is not admitted leaves, so the least needed zone is always the one to go.
#include "base/maths.h"
#include "base/status.h"
#include "runtime/streamer/streamer.h"

// How far from a viewer tiles are looked at, whatever its speed or their radius.
enum { MAX_RINGS_AHEAD = 12, MAX_RINGS = 32 };

// A viewer may turn at any moment, but more likely goes on. A tile to the side is expected 1.5
// times as late as one equally far ahead, and one behind 3 times as late.
static const double HEADING_WEIGHT = 0.5;

// So that a corner taken slowly fetches no detail, and a speed near the limit does not flicker.
static const double SLOW_AFTER_S = 0.5, FAST_AGAIN = 1.25;

// An order that comes after that of any mips which the game asked for.
static const double AFTER_REQUESTS = 3;

static double ground_speed(const cb_streamer_viewer *viewer)
{
    return cb_length((cb_vec3){viewer->velocity.x, 0, viewer->velocity.z});
}

static void judge_pace(const cb_streamer_def *def, cb_streamer_viewer *viewer, double now_s)
{
    const double limit = def->detail_m_s * (viewer->slow ? FAST_AGAIN : 1);
    if (cb_length(viewer->velocity) > limit) {
        viewer->last_fast_s = now_s;
    }
    viewer->slow = now_s - viewer->last_fast_s >= SLOW_AFTER_S;
}

static bool is_outdated(const cb_ledger *ledger, uint32_t zone)
{
    return ledger->zones[zone].resident &&
           cb_ledger_differs(ledger, zone, ledger->present, ledger->target);
}

static void propose(cb_ledger *ledger, uint32_t zone, cb_urgency urgency, double order)
{
    cb_zone_record *record = &ledger->zones[zone];
    if (!cb_ledger_holds(ledger, zone, ledger->target) &&
        !(record->resident && cb_ledger_holds(ledger, zone, ledger->present))) {
        return;
    }
    if (urgency > CB_URGENCY_STATE && is_outdated(ledger, zone)) {
        urgency = CB_URGENCY_STATE;
    }
    if (record->seen != ledger->plan) {
        record->seen = ledger->plan;
        ledger->candidates.items[ledger->candidates.count++] = zone;
    } else if (record->urgency < urgency ||
               (record->urgency == urgency && record->order <= order)) {
        return;
    }
    record->urgency = urgency;
    record->order = order;
}

// A tile as one viewer sees it.
typedef struct approach {
    bool here;      // The viewer is on it or on a neighbour.
    double gap_m;   // Until that is so.
    double m_per_s; // At which the gap is expected to close.
    double sideways_m_s;
} approach;

static double gap_along(double position, int64_t tile, double size)
{
    return CB_CLAMP(position, (double)(tile - 1) * size, (double)(tile + 2) * size) - position;
}

static approach approach_to(const cb_streamer *streamer, const cb_streamer_viewer *viewer,
                            double reach, int64_t x, int64_t z)
{
    const double size = streamer->ledger.layout.tile_size_m;
    const double gap_x = gap_along(viewer->position.x, x, size);
    const double gap_z = gap_along(viewer->position.z, z, size);
    const double gap = sqrt(gap_x * gap_x + gap_z * gap_z);
    const double closing =
        gap > 0 ? gap_x / gap * viewer->velocity.x + gap_z / gap * viewer->velocity.z : 0;
    return (approach){.gap_m = gap,
                      .m_per_s = (reach + HEADING_WEIGHT * closing) / (1 + HEADING_WEIGHT),
                      .sideways_m_s = reach / (1 + HEADING_WEIGHT)};
}

static void consider(cb_streamer *streamer, const cb_streamer_viewer *viewer, approach tile,
                     uint32_t zone)
{
    cb_ledger *ledger = &streamer->ledger;
    const cb_zone_record *record = &ledger->zones[zone];
    const bool held = record->resident || cb_zone_is_loading(record);
    const double margin = held ? streamer->def.margin_m : 0;
    const double x = record->facts.point.x - viewer->position.x;
    const double z = record->facts.point.z - viewer->position.z;
    const double distance = sqrt(x * x + z * z) - margin;
    const bool within = distance <= record->facts.radius_m;
    if (record->facts.role == CB_ROLE_FAR) {
        if (within) {
            propose(ledger, zone, CB_URGENCY_MIPS, AFTER_REQUESTS + distance + margin);
        }
        return;
    }
    if (record->facts.role == CB_ROLE_DETAIL) {
        if ((within || tile.gap_m <= margin) && (viewer->slow || record->resident)) {
            propose(ledger, zone, CB_URGENCY_DETAIL, distance);
        }
        return;
    }
    if (tile.here) {
        propose(ledger, zone, CB_URGENCY_HERE, distance);
        return;
    }
    // Turning round does not throw out what is held, unless its room is needed.
    const double speed = held ? fmax(tile.m_per_s, tile.sideways_m_s) : tile.m_per_s;
    if (within || tile.gap_m - margin <= speed * streamer->def.look_ahead_s) {
        propose(ledger, zone, CB_URGENCY_AHEAD, (tile.gap_m - margin) / tile.m_per_s);
    }
}

static void survey(cb_streamer *streamer, const cb_streamer_viewer *viewer)
{
    const cb_ledger *ledger = &streamer->ledger;
    const cb_streamer_def *def = &streamer->def;
    const double size = ledger->layout.tile_size_m;
    const double reach = fmax(ground_speed(viewer), def->sprint_m_s);
    const double ahead = fmin(reach * def->look_ahead_s / size + 1, MAX_RINGS_AHEAD);
    const int64_t rings = (int64_t)fmin(
        ceil(fmax(ahead, ledger->max_radius_m / size) + def->margin_m / size), MAX_RINGS);
    const int64_t home_x = cb_ledger_tile_of(ledger, viewer->position.x);
    const int64_t home_z = cb_ledger_tile_of(ledger, viewer->position.z);
    for (int64_t z = -rings; z <= rings; z++) {
        for (int64_t x = -rings; x <= rings; x++) {
            uint32_t zone = cb_ledger_first_zone(ledger, home_x + x, home_z + z);
            if (zone == CB_STREAM_NONE) {
                continue;
            }
            approach tile = approach_to(streamer, viewer, reach, home_x + x, home_z + z);
            tile.here = x * x <= 1 && z * z <= 1;
            for (; zone != CB_STREAM_NONE; zone = ledger->zones[zone].next_in_tile) {
                consider(streamer, viewer, tile, zone);
            }
        }
    }
}

static void gather(cb_streamer *streamer, double now_s)
{
    cb_ledger *ledger = &streamer->ledger;
    bool any = false, any_slow = false;
    for (cb_streamer_viewer *viewer = streamer->viewers;
         viewer < streamer->viewers + CB_MAX_VIEWERS; viewer++) {
        if (viewer->present) {
            judge_pace(&streamer->def, viewer, now_s);
            any = true;
            any_slow |= viewer->slow;
            if (streamer->interior == CB_STREAM_NONE) {
                survey(streamer, viewer);
            }
        }
    }
    if (streamer->interior != CB_STREAM_NONE) {
        propose(ledger, streamer->interior, CB_URGENCY_HERE, 0);
    }
    for (uint32_t i = 0; i < ledger->in_play.count; i++) {
        const uint32_t zone = ledger->in_play.items[i];
        const cb_zone_record *record = &ledger->zones[zone];
        // Among equals, a request does not unseat one that was granted.
        const double order = record->resident ? 0 : cb_zone_is_loading(record) ? 1 : 2;
        if (!record->requested) {
            continue;
        }
        if (record->facts.role != CB_ROLE_ASSET) {
            propose(ledger, zone,
                    record->facts.role == CB_ROLE_ALWAYS ? CB_URGENCY_GLOBAL : CB_URGENCY_SCRIPT,
                    order);
        } else if (record->resident || any_slow || !any) {
            propose(ledger, zone, CB_URGENCY_MIPS, order);
        }
    }
}

static bool comes_before(const cb_ledger *ledger, uint32_t a, uint32_t b)
{
    const cb_zone_record *first = &ledger->zones[a], *second = &ledger->zones[b];
    if (first->urgency != second->urgency) {
        return first->urgency < second->urgency;
    }
    return first->order != second->order ? first->order < second->order : a < b;
}

// Shell's sort, since qsort may allocate.
static void sort_candidates(cb_ledger *ledger)
{
    uint32_t *items = ledger->candidates.items;
    for (uint32_t gap = ledger->candidates.count; gap > 1;) {
        gap = (gap + 1) / 3;
        for (uint32_t i = gap; i < ledger->candidates.count; i++) {
            const uint32_t zone = items[i];
            uint32_t place = i;
            for (; place >= gap && comes_before(ledger, zone, items[place - gap]); place -= gap) {
                items[place] = items[place - gap];
            }
            items[place] = zone;
        }
    }
}

typedef struct bill {
    uint64_t bytes;
    uint64_t open_buffer_bytes; // Among those, the files that are being read.
    // Loads that have not begun take turns with one more buffer, or wait for the more urgent ones'.
    uint64_t extra_buffer_bytes;
    uint64_t unread_bytes;
    uint32_t tiles;
    bool may_shrink; // It has allowances, most of which decoding gives back.
} bill;

static void add_load(bill *total, const cb_zone_record *zone)
{
    const uint64_t stored = zone->facts.stored_bytes;
    total->may_shrink |= zone->phase != CB_LOAD_READY && zone->failure == CB_OK;
    if (cb_zone_is_loading(zone)) {
        total->bytes += zone->load_bytes;
        total->unread_bytes += stored - zone->offset;
        total->open_buffer_bytes += zone->phase == CB_LOAD_READY ? 0 : stored;
    } else {
        total->bytes += zone->facts.memory_bytes;
        total->unread_bytes += stored;
        const uint64_t extra = stored - CB_MIN(stored, total->open_buffer_bytes);
        total->extra_buffer_bytes = CB_MAX(total->extra_buffer_bytes, extra);
    }
}

static void add_zone(bill *total, const cb_zone_record *zone)
{
    total->bytes += zone->resident_bytes;
    if (!zone->resident) {
        add_load(total, zone);
    }
}

static bool can_afford(const cb_streamer *streamer, const bill *total)
{
    return total->bytes + total->extra_buffer_bytes <= streamer->def.budget_bytes;
}

static void choose(cb_ledger *ledger, uint32_t zone, bool to_load)
{
    ledger->zones[zone].chosen = ledger->plan;
    ledger->zones[zone].queued = to_load;
    ledger->zones[zone].told_no_room = false;
    if (to_load) {
        ledger->queue.items[ledger->queue.count++] = zone;
    }
}

// Takes the zone with all that it needs, or nothing.
static bool admit(cb_streamer *streamer, bill *total, uint32_t zone)
{
    cb_ledger *ledger = &streamer->ledger;
    const cb_zone_record *record = &ledger->zones[zone];
    cb_tile_record *tile = record->tile == CB_STREAM_NONE ? NULL : &ledger->tiles[record->tile];
    bill with = *total;
    with.tiles += tile && tile->chosen != ledger->plan;
    if (with.tiles > streamer->def.max_tiles) {
        return false;
    }
    add_zone(&with, record);
    for (uint32_t i = 0; i < record->facts.need_count; i++) {
        const cb_zone_record *need = &ledger->zones[record->facts.needs[i]];
        if (need->chosen != ledger->plan) {
            add_zone(&with, need);
        }
    }
    if (!can_afford(streamer, &with)) {
        return false;
    }
    *total = with;
    if (tile) {
        tile->chosen = ledger->plan;
    }
    for (uint32_t i = 0; i < record->facts.need_count; i++) {
        const uint32_t need = record->facts.needs[i];
        if (!cb_ledger_is_chosen(ledger, need)) {
            choose(ledger, need, !ledger->zones[need].resident);
        }
    }
    choose(ledger, zone, !record->resident);
    return true;
}

static void refuse(cb_streamer *streamer, const bill *total, uint32_t zone)
{
    cb_zone_record *record = &streamer->ledger.zones[zone];
    if (record->told_no_room) {
        return;
    }
    const cb_ledger *ledger = &streamer->ledger;
    const bool lacks_tile = record->tile != CB_STREAM_NONE &&
                            total->tiles >= streamer->def.max_tiles &&
                            ledger->tiles[record->tile].chosen != ledger->plan;
    if (total->may_shrink && !lacks_tile) {
        record->deferred = ledger->plan;
    } else {
        record->told_no_room = true;
        cb_error_set(
            cb_stream_events_add_trouble(&streamer->events, CB_STREAM_NO_ROOM, zone,
                                         CB_ERR_NO_ROOM),
            "no room for zone %s: loading it takes %llu bytes besides its assets, and more urgent "
            "zones take %llu bytes and %u tiles; raise budget_bytes or max_tiles",
            record->facts.name,
            (unsigned long long)record->facts.memory_bytes + record->facts.stored_bytes,
            (unsigned long long)total->bytes, total->tiles);
    }
}

// With no room for both of its variants, a zone stays until the states change, and then leaves.
static void admit_variant(cb_streamer *streamer, bill *total, uint32_t zone)
{
    cb_ledger *ledger = &streamer->ledger;
    if (!cb_ledger_is_chosen(ledger, zone) || !is_outdated(ledger, zone)) {
        return;
    }
    bill with = *total;
    add_load(&with, &ledger->zones[zone]);
    if (can_afford(streamer, &with)) {
        *total = with;
        choose(ledger, zone, true);
    }
}

// A tile that the disk cannot begin yet would gain nothing by unseating another now, and the viewer
// may turn before its time comes.
static bool can_wait(const cb_streamer *streamer, const bill *total, uint32_t zone)
{
    const cb_ledger *ledger = &streamer->ledger;
    const cb_zone_record *record = &ledger->zones[zone];
    return record->urgency == CB_URGENCY_AHEAD && ledger->tiles[record->tile].occupants == 0 &&
           ledger->tiles[record->tile].chosen != ledger->plan &&
           total->unread_bytes > 2 * (uint64_t)streamer->def.read_bytes;
}

static void admit_waiting(cb_streamer *streamer, bill *total)
{
    const cb_ledger *ledger = &streamer->ledger;
    for (uint32_t i = 0; i < ledger->candidates.count; i++) {
        const uint32_t zone = ledger->candidates.items[i];
        if (ledger->zones[zone].urgency == CB_URGENCY_AHEAD && !cb_ledger_is_chosen(ledger, zone)) {
            admit(streamer, total, zone);
        }
    }
}

// A second variant never takes the room of a zone that is needed now.
static void admit_candidates(cb_streamer *streamer)
{
    const cb_ledger *ledger = &streamer->ledger;
    const uint32_t *zones = ledger->candidates.items;
    bill total = {0};
    uint32_t next = 0;
    for (;
         next < ledger->candidates.count && ledger->zones[zones[next]].urgency <= CB_URGENCY_SCRIPT;
         next++) {
        if (!admit(streamer, &total, zones[next])) {
            refuse(streamer, &total, zones[next]);
        }
    }
    bool waited = false;
    for (uint32_t i = 0; i < ledger->candidates.count; i++) {
        if (!waited && ledger->zones[zones[i]].urgency > CB_URGENCY_AHEAD) {
            admit_waiting(streamer, &total);
            waited = true;
        }
        if (i >= next && !cb_ledger_is_chosen(ledger, zones[i]) &&
            !can_wait(streamer, &total, zones[i])) {
            admit(streamer, &total, zones[i]);
        }
        admit_variant(streamer, &total, zones[i]);
    }
    if (!waited) {
        admit_waiting(streamer, &total);
    }
}

static void sweep(cb_streamer *streamer)
{
    cb_ledger *ledger = &streamer->ledger;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ledger->in_play.count; i++) {
        const uint32_t zone = ledger->in_play.items[i];
        cb_zone_record *record = &ledger->zones[zone];
        if (!cb_ledger_is_chosen(ledger, zone) || !record->queued) {
            cb_streamer_cancel(streamer, zone);
        }
        // A mission that was dropped while its tiles were on their way must still be called off.
        const uint32_t state = record->facts.state;
        const bool is_aimed_at = state != CB_STREAM_NONE && ledger->target[state] != 0;
        record->listed = record->occupying || record->requested || is_aimed_at;
        if (record->listed) {
            ledger->in_play.items[kept++] = zone;
        }
    }
    ledger->in_play.count = kept;
}

void cb_streamer_plan(cb_streamer *streamer, double now_s)
{
    cb_ledger *ledger = &streamer->ledger;
    ledger->plan++;
    ledger->candidates.count = ledger->queue.count = 0;
    if (!streamer->paused) {
        gather(streamer, now_s);
        sort_candidates(ledger);
        admit_candidates(streamer);
    }
    sweep(streamer);
}
