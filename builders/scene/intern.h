// Numbers each distinct string of bytes, from zero, in the order of first sight.
#ifndef CB_BUILDERS_SCENE_INTERN_H
#define CB_BUILDERS_SCENE_INTERN_H

#include "base/bytes.h"
#include "base/memory.h"

#define CB_NO_INDEX UINT32_MAX

// Starts zeroed.
typedef struct cb_intern {
    cb_writer bytes;       // The keys, each followed by a zero byte.
    CB_ARRAY(size_t) ends; // Where each key's zero byte is.
    uint32_t *slots;       // An index plus one, or zero.
    size_t slot_count;
} cb_intern;

// Returns the key's index, which is the former count if it is new; CB_NO_INDEX if memory ran out.
uint32_t cb_intern_add(cb_intern *table, const void *key, size_t size);
uint32_t cb_intern_add_text(cb_intern *table, const char *text);

// CB_NO_INDEX if it is absent.
uint32_t cb_intern_find(const cb_intern *table, const void *key, size_t size);
uint32_t cb_intern_find_text(const cb_intern *table, const char *text);

// Valid until the next addition.
cb_bytes cb_intern_key(const cb_intern *table, uint32_t index);
void cb_intern_free(cb_intern *table);

static inline const char *cb_intern_text(const cb_intern *table, uint32_t index)
{
    return (const char *)cb_intern_key(table, index).data;
}

static inline uint32_t cb_intern_count(const cb_intern *table)
{
    return (uint32_t)table->ends.count;
}

#endif
