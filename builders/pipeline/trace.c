#include "builders/pipeline/trace.h"

#include "base/clock.h"
#include "base/file.h"

#include <omp.h>
#include <stdio.h>

static long long microseconds(const cb_build_trace *trace, double time_s)
{
    return (long long)((time_s - trace->began_s) * 1e6);
}

static void record(cb_build_trace *trace, double began_s, const char *category, const char *name,
                   const char *details)
{
    const long long start = microseconds(trace, began_s);
    const long long end = microseconds(trace, cb_clock_seconds());
#pragma omp critical(cb_build_trace)
    cb_writer_format(&trace->events,
                     ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"ts\":%lld,\"dur\":%lld,"
                     "\"cat\":\"%s\",\"name\":\"%s\",\"args\":{%s}}",
                     omp_get_thread_num() + 1, start, end - start, category, name, details);
}

void cb_trace_span(cb_build_trace *trace, double began_s, const char *category, const char *name)
{
    if (trace) {
        record(trace, began_s, category, name, "");
    }
}

void cb_trace_tile_span(cb_build_trace *trace, double began_s, const char *category,
                        const char *name, int32_t tile_x, int32_t tile_z)
{
    if (trace) {
        char details[64];
        snprintf(details, sizeof details, "\"tile\":\"%d,%d\"", tile_x, tile_z);
        record(trace, began_s, category, name, details);
    }
}

cb_status cb_trace_write(const cb_build_trace *trace, const char *path, cb_error *error)
{
    cb_writer text = {0};
    cb_writer_format(&text, "{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\","
                            "\"args\":{\"name\":\"citybake build\"}}");
    cb_writer_put(&text, trace->events.data, trace->events.size);
    cb_writer_format(&text, "\n]}\n");
    const cb_status status = text.failed || trace->events.failed
                                 ? CB_FAIL_MEMORY(error)
                                 : cb_file_write(path, cb_writer_bytes(&text), false, error);
    cb_writer_free(&text);
    return status;
}
