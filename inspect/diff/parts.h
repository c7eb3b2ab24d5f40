// Adds up what two bundles hold, by name, and lists the parts that are not the same.
#ifndef CB_INSPECT_DIFF_PARTS_H
#define CB_INSPECT_DIFF_PARTS_H

#include "inspect/diff/diff.h"
#include "streaming/bundle.h"

typedef struct cb_diff_part {
    const char *asset; // NULL for a chunk of that type.
    cb_chunk_type type;
    int side;
    uint64_t bytes, checksum;
} cb_diff_part;

typedef CB_ARRAY(cb_diff_part) cb_parts;

// Adds the chunks that are not assets. Here and below, false means that memory ran out.
bool cb_parts_add_chunks(cb_parts *parts, int side, const cb_bundle *bundle);

bool cb_parts_compare(cb_parts *parts, cb_part_changes *changes);
void cb_part_changes_free(cb_part_changes *changes);

#endif
