// A file of path queries, as people and spreadsheets save it. docs/commands.md gives the rules.
#ifndef CB_CLI_QUERIES_BATCH_H
#define CB_CLI_QUERIES_BATCH_H

#include "base/memory.h"

typedef struct cb_batch_query {
    cb_vec3 from, to;
} cb_batch_query;

typedef CB_ARRAY(cb_batch_query) cb_batch;

// Reads the file, or standard input for "-", into a zeroed batch. The first bad line is
// CB_ERR_INPUT. The caller frees batch->items whatever the result.
cb_status cb_batch_read(const char *path, cb_batch *batch, cb_error *error);

#endif
