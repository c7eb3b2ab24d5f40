#include "builders/scene/intern.h"

#include "base/hash.h"

#include <string.h>

cb_bytes cb_intern_key(const cb_intern *table, uint32_t index)
{
    const size_t start = index ? table->ends.items[index - 1] + 1 : 0;
    return (cb_bytes){table->bytes.data + start, table->ends.items[index] - start};
}

// The slot that holds the key, or the empty one where it belongs.
static uint32_t *slot_for(const cb_intern *table, const void *key, size_t size)
{
    for (size_t at = (size_t)cb_hash64(key, size);; at++) {
        uint32_t *slot = &table->slots[at & (table->slot_count - 1)];
        if (*slot == 0) {
            return slot;
        }
        const cb_bytes held = cb_intern_key(table, *slot - 1);
        if (held.size == size && memcmp(held.data, key, size) == 0) {
            return slot;
        }
    }
}

static bool grow(cb_intern *table)
{
    const size_t count = table->slot_count ? 2 * table->slot_count : 16;
    uint32_t *slots = calloc(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(table->slots);
    table->slots = slots;
    table->slot_count = count;
    for (uint32_t i = 0; i < cb_intern_count(table); i++) {
        const cb_bytes key = cb_intern_key(table, i);
        *slot_for(table, key.data, key.size) = i + 1;
    }
    return true;
}

uint32_t cb_intern_add(cb_intern *table, const void *key, size_t size)
{
    if (2 * table->ends.count >= table->slot_count && !grow(table)) {
        return CB_NO_INDEX;
    }
    uint32_t *slot = slot_for(table, key, size);
    if (*slot == 0) {
        cb_writer_put(&table->bytes, key, size);
        cb_writer_u8(&table->bytes, 0);
        if (table->bytes.failed || !CB_PUSH(table->ends, table->bytes.size - 1)) {
            return CB_NO_INDEX;
        }
        *slot = cb_intern_count(table);
    }
    return *slot - 1;
}

uint32_t cb_intern_add_text(cb_intern *table, const char *text)
{
    return cb_intern_add(table, text, strlen(text));
}

uint32_t cb_intern_find(const cb_intern *table, const void *key, size_t size)
{
    const uint32_t held = table->slot_count ? *slot_for(table, key, size) : 0;
    return held ? held - 1 : CB_NO_INDEX;
}

uint32_t cb_intern_find_text(const cb_intern *table, const char *text)
{
    return cb_intern_find(table, text, strlen(text));
}

void cb_intern_free(cb_intern *table)
{
    cb_writer_free(&table->bytes);
    free(table->ends.items);
    free(table->slots);
    *table = (cb_intern){0};
}
