// A set of names, each numbered by when it came.
#ifndef CB_BUILDERS_MESH_NAMES_H
#define CB_BUILDERS_MESH_NAMES_H

#include "base/text.h"

#define CB_NO_NAME UINT32_MAX

// Starts zeroed.
typedef struct cb_name_set {
    cb_strings names;
    uint32_t *slots; // A name's number plus one, or zero.
    size_t slot_count;
} cb_name_set;

uint32_t cb_name_set_find(const cb_name_set *set, const char *name);

// The name's number, whether old or new, or CB_NO_NAME if memory ran out.
uint32_t cb_name_set_add(cb_name_set *set, const char *name);

void cb_name_set_free(cb_name_set *set);

#endif
