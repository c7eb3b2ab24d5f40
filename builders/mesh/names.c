#include "builders/mesh/names.h"

#include "base/hash.h"

#include <string.h>

static uint32_t *slot_of(const cb_name_set *set, const char *name)
{
    size_t at = (size_t)cb_hash_text(name) & (set->slot_count - 1);
    while (set->slots[at] != 0 && strcmp(set->names.items[set->slots[at] - 1], name) != 0) {
        at = (at + 1) & (set->slot_count - 1);
    }
    return &set->slots[at];
}

uint32_t cb_name_set_find(const cb_name_set *set, const char *name)
{
    return set->slots ? *slot_of(set, name) - 1 : CB_NO_NAME;
}

static bool grow(cb_name_set *set)
{
    const size_t count = set->slots ? 2 * set->slot_count : 16;
    uint32_t *slots = cb_allocate(NULL, count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(set->slots);
    set->slots = slots;
    set->slot_count = count;
    for (uint32_t i = 0; i < set->names.count; i++) {
        *slot_of(set, set->names.items[i]) = i + 1;
    }
    return true;
}

uint32_t cb_name_set_add(cb_name_set *set, const char *name)
{
    if (2 * set->names.count >= set->slot_count && !grow(set)) {
        return CB_NO_NAME;
    }
    uint32_t *slot = slot_of(set, name);
    if (*slot == 0 && cb_strings_add(&set->names, "%s", name)) {
        *slot = (uint32_t)set->names.count;
    }
    return *slot - 1;
}

void cb_name_set_free(cb_name_set *set)
{
    cb_strings_free(&set->names);
    free(set->slots);
    *set = (cb_name_set){0};
}
