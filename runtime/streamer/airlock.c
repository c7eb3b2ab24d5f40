// An interior's zone holds only its art and files. What a player walks on and bumps into lies in
// the gameplay zones that it alters, so those stay when the city goes.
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
}
