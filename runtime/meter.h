// An allocator that counts what passes through it, and can refuse to pass a limit. It adds nothing
// to the blocks, so those that outlive it go back to the allocator beneath.
#ifndef CB_RUNTIME_METER_H
#define CB_RUNTIME_METER_H

#include "citybake/core.h"

typedef struct cb_metered_block {
    void *memory;
    size_t size;
} cb_metered_block;

typedef struct cb_meter {
    cb_allocator allocator; // The one to use.
    uint64_t bytes;         // Allocated, and not released through the meter.
    bool refused;           // Something would have passed the limit.

    const cb_allocator *beneath;
    uint64_t limit_bytes;
    cb_metered_block *blocks, first_blocks[64];
    size_t count, capacity;
} cb_meter;

// A limit of zero is none. The meter must not move.
void cb_meter_start(cb_meter *meter, const cb_allocator *beneath, uint64_t limit_bytes);

// The blocks so far stay counted, and will not be released through the meter. Call it last, too.
void cb_meter_settle(cb_meter *meter);

#endif
