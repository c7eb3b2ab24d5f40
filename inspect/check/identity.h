// What makes two findings the same one, within a run and from one night to the next.
#ifndef CB_INSPECT_CHECK_IDENTITY_H
#define CB_INSPECT_CHECK_IDENTITY_H

#include "builders/scene/intern.h"

typedef struct cb_identity {
    const char *kind, *subject;
    bool is_known_by_place; // Then the places must be within CB_SAME_PLACE_M.
    cb_vec3 at;
} cb_identity;

typedef struct cb_identity_entry {
    cb_vec3 at;
    uint32_t next; // With the same key.
} cb_identity_entry;

// Numbers identities in the order in which they are added. Starts zeroed.
typedef struct cb_identity_index {
    cb_intern keys;           // Kind, subject and the square of the ground.
    CB_ARRAY(uint32_t) heads; // By key: its latest entry.
    CB_ARRAY(cb_identity_entry) entries;
    cb_writer key; // It fails if memory runs out.
} cb_identity_index;

// False if memory ran out, here or in an earlier search.
bool cb_identity_add(cb_identity_index *index, cb_identity identity);

// Shows the visitor the number of each identity that is the same.
void cb_identity_visit(cb_identity_index *index, cb_identity identity,
                       void (*visitor)(void *user, uint32_t number), void *user);

void cb_identity_index_free(cb_identity_index *index);

#endif
