// The figures by which frame times are judged.
#ifndef CB_INSPECT_TIME_RANKS_H
#define CB_INSPECT_TIME_RANKS_H

#include <stddef.h>

typedef struct cb_time_ranks {
    double median_s, p99_s, max_s;
} cb_time_ranks;

// Sorts the times, of which there is at least one.
cb_time_ranks cb_time_ranks_of(float *times_s, size_t count);

#endif
