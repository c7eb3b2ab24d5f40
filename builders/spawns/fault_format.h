// The sites that are off in some states, and why. Only tools read it. docs/formats/sites.md gives
// its bytes.
#ifndef CB_BUILDERS_SPAWNS_FAULT_FORMAT_H
#define CB_BUILDERS_SPAWNS_FAULT_FORMAT_H

#include "base/memory.h"
#include "streaming/chunk.h"

#define CB_CHUNK_SITE_FAULTS CB_CHUNK_TYPE('S', 'O', 'F', 'F')
#define CB_SITE_FAULTS_VERSION 1

typedef enum cb_site_cause {
    CB_CAUSE_NONE,
    CB_CAUSE_NO_GROUND, // These are about one slot.
    CB_CAUSE_IN_SOLID,
    CB_CAUSE_IN_PROP,
    CB_CAUSE_IN_CUTOUT,
    CB_CAUSE_CUT_OFF,
    CB_CAUSE_LABELS, // These are about the site.
    CB_CAUSE_CROWDED,
    CB_CAUSE_MATERIAL,
    CB_CAUSE_CLEARANCE,
    CB_CAUSE_NO_ROOM,
    CB_CAUSE_WIDTH,
    CB_CAUSE_SHUT_IN,
    CB_CAUSE_COUNT
} cb_site_cause;

typedef struct cb_site_fault {
    const char *name;
    cb_vec3 at;
    uint32_t when; // In which it is off for this cause.
    uint8_t cause, slot;
    bool is_ruled; // A rule placed it, and not a spawn.
} cb_site_fault;

typedef CB_ARRAY(cb_site_fault) cb_site_faults;

static inline bool cb_site_cause_has_slot(cb_site_cause cause)
{
    return cause != CB_CAUSE_NONE && cause < CB_CAUSE_LABELS;
}

// What follows the slot, or "it", in a sentence.
const char *cb_site_cause_text(cb_site_cause cause);

// The chunk is these, end to end.
void cb_site_fault_write(const cb_site_fault *fault, cb_writer *writer);

// The names point into the chunk. The caller frees `faults->items` even after a failure.
cb_status cb_site_faults_read(const cb_chunk *chunk, uint32_t when_count, cb_site_faults *faults,
                              cb_error *error);

#endif
