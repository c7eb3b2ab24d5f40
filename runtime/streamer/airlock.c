// An interior's zone holds only its art and files. What a player walks on and bumps into lies in
// the gameplay zones that it alters, and its light in the art zones there, so those stay when the
// city goes.
#include "runtime/streamer/streamer.h"

static bool depends_on(const cb_states *states, const cb_stream_zone *zone, uint32_t state)
{
    for (uint32_t i = 0; i < zone->variant_count; i++) {
        const uint32_t when = zone->whens[i];
        for (uint32_t k = states->first_tests[when]; k < states->first_tests[when + 1]; k++) {
            if (states->tests[k].state == state) {
                return true;
            }
        }
    }
    return false;
}

static bool reaches_tile(const cb_ledger *ledger, const cb_box *box, int64_t x, int64_t z)
{
    const double size_m = ledger->layout.tile_size_m;
    const double west = (double)x * size_m, north = (double)z * size_m;
    return box->min.x < west + size_m && box->max.x >= west && box->min.z < north + size_m &&
           box->max.z >= north;
}

static void request_light_of(cb_ledger *ledger, int64_t x, int64_t z)
{
    for (uint32_t zone = cb_ledger_first_zone(ledger, x, z); zone != CB_STREAM_NONE;
         zone = ledger->zones[zone].next_in_tile) {
        if (ledger->zones[zone].facts.holds_light) {
            ledger->zones[zone].requested = true;
            cb_ledger_note(ledger, zone);
        }
    }
}

// The interior's box alone will not do: one with rooms far apart would keep all that lies between.
static void request_light_around(cb_ledger *ledger, const cb_stream_zone *altered,
                                 const cb_box *lit)
{
    request_light_of(ledger, altered->tile_x, altered->tile_z);
    for (int64_t z = altered->tile_z - 1LL; z <= altered->tile_z + 1LL; z++) {
        for (int64_t x = altered->tile_x - 1LL; x <= altered->tile_x + 1LL; x++) {
            if (reaches_tile(ledger, lit, x, z)) {
                request_light_of(ledger, x, z);
            }
        }
    }
}

// Nothing else requests a base zone.
void cb_streamer_set_interior(cb_streamer *streamer, uint32_t interior)
{
    cb_ledger *ledger = &streamer->ledger;
    const uint32_t state =
        interior == CB_STREAM_NONE ? CB_STREAM_NONE : ledger->zones[interior].facts.state;
    streamer->interior = interior;
    for (uint32_t zone = 0; zone < ledger->layout.zone_count; zone++) {
        cb_zone_record *record = &ledger->zones[zone];
        if (record->facts.role == CB_ROLE_BASE) {
            record->requested = depends_on(ledger->layout.states, &record->facts, state);
            cb_ledger_note(ledger, zone);
        }
    }
    for (uint32_t zone = 0; interior != CB_STREAM_NONE && zone < ledger->layout.zone_count;
         zone++) {
        const cb_stream_zone *facts = &ledger->zones[zone].facts;
        if (facts->role == CB_ROLE_BASE && depends_on(ledger->layout.states, facts, state)) {
            request_light_around(ledger, facts, &ledger->zones[interior].facts.lit);
        }
    }
}
