#include "inspect/time_ranks.h"

#include "base/memory.h"

static int compare_times(const void *a, const void *b)
{
    return CB_COMPARE(*(const float *)a, *(const float *)b);
}

cb_time_ranks cb_time_ranks_of(float *times_s, size_t count)
{
    cb_sort(times_s, count, sizeof *times_s, compare_times);
    return (cb_time_ranks){times_s[count / 2], times_s[count * 99 / 100], times_s[count - 1]};
}
