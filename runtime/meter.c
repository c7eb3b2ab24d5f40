#include "runtime/meter.h"

#include "base/memory.h"

#include <string.h>

static void drop_list(cb_meter *meter)
{
    if (meter->blocks != meter->first_blocks) {
        cb_release(meter->beneath, meter->blocks);
    }
}

static bool make_room(cb_meter *meter)
{
    if (meter->count < meter->capacity) {
        return true;
    }
    cb_metered_block *blocks = cb_allocate_raw(meter->beneath, 2 * meter->capacity, sizeof *blocks);
    if (blocks) {
        memcpy(blocks, meter->blocks, meter->count * sizeof *blocks);
        drop_list(meter);
        meter->blocks = blocks;
        meter->capacity *= 2;
    }
    return blocks != NULL;
}

static void *allocate(void *user, size_t size)
{
    cb_meter *meter = user;
    if (size > meter->limit_bytes - meter->bytes) {
        meter->refused = true;
        return NULL;
    }
    void *memory = make_room(meter) ? cb_allocate_raw(meter->beneath, size, 1) : NULL;
    if (memory) {
        meter->blocks[meter->count++] = (cb_metered_block){memory, size};
        meter->bytes += size;
    }
    return memory;
}

// Work space is mostly released soon, so the search begins with the newest.
static void release(void *user, void *memory)
{
    cb_meter *meter = user;
    for (size_t i = meter->count; i-- > 0;) {
        if (meter->blocks[i].memory == memory) {
            meter->bytes -= meter->blocks[i].size;
            meter->blocks[i] = meter->blocks[--meter->count];
            break;
        }
    }
    cb_release(meter->beneath, memory);
}

void cb_meter_start(cb_meter *meter, const cb_allocator *beneath, uint64_t limit_bytes)
{
    *meter = (cb_meter){.allocator = {sizeof(cb_allocator), allocate, release, meter},
                        .beneath = beneath,
                        .limit_bytes = limit_bytes ? limit_bytes : UINT64_MAX,
                        .blocks = meter->first_blocks,
                        .capacity = CB_COUNT_OF(meter->first_blocks)};
}

void cb_meter_settle(cb_meter *meter)
{
    drop_list(meter);
    meter->blocks = meter->first_blocks;
    meter->capacity = CB_COUNT_OF(meter->first_blocks);
    meter->count = 0;
}
