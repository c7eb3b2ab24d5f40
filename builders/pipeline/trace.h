// A build's timeline, in the JSON form of Chrome's trace events, which Perfetto opens.
#ifndef CB_BUILDERS_PIPELINE_TRACE_H
#define CB_BUILDERS_PIPELINE_TRACE_H

#include "base/text.h"

typedef struct cb_build_trace {
    double began_s; // By cb_clock_seconds, as are all times here.
    cb_writer events;
} cb_build_trace;

// Records a span on the calling thread, from `began_s` until now. Any thread may call it, and
// `trace` may be NULL. The names are the program's own, never a user's, and are not escaped.
void cb_trace_span(cb_build_trace *trace, double began_s, const char *category, const char *name);
void cb_trace_tile_span(cb_build_trace *trace, double began_s, const char *category,
                        const char *name, int32_t tile_x, int32_t tile_z);

cb_status cb_trace_write(const cb_build_trace *trace, const char *path, cb_error *error);

#endif
