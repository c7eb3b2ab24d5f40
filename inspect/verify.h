// Checks every byte of a world, and that the runtime accepts what it holds.
#ifndef CB_INSPECT_VERIFY_H
#define CB_INSPECT_VERIFY_H

#include "base/text.h"

typedef struct cb_verdict {
    uint64_t zones, chunks, bytes;
    cb_strings problems; // One for each file that is damaged or missing.
} cb_verdict;

// Fills a zeroed verdict, whose problems the caller frees even after a failure. Damage is not a
// failure; a folder that holds no trace of a world is one, and so is a world that is too new.
cb_status cb_verify(const char *path, cb_verdict *verdict, cb_error *error);

#endif
