// A reading's result as bytes, for the way from a child process to its parent.
#ifndef CB_BUILDERS_MESH_REPLY_H
#define CB_BUILDERS_MESH_REPLY_H

#include "builders/mesh/reading.h"

void cb_reply_write(cb_writer *reply, cb_status status, const cb_model_reading *reading);

// Adds the reply to `reading`, and returns the status in it. Checks every index, since a damaged
// file may have scribbled on the child's memory.
cb_status cb_reply_read(cb_bytes reply, cb_model_reading *reading);

#endif
