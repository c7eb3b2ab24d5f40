#include "runtime/ground/marks.h"

#include <math.h>
#include <string.h>

enum { FIRST_BUCKETS = 256, GROWTH = 4 };

static void file_mark(cb_marks *marks, uint32_t index)
{
    uint32_t *bucket = cb_marks_bucket(marks, marks->items[index].key);
    marks->items[index].next = *bucket;
    *bucket = index + 1;
}

static void spread_marks(cb_marks *marks, uint32_t bucket_count)
{
    while (bucket_count > marks->capacity) {
        bucket_count /= 2;
    }
    marks->bucket_count = bucket_count;
    memset(marks->buckets, 0, bucket_count * sizeof *marks->buckets);
    for (uint32_t i = 0; i < marks->count; i++) {
        file_mark(marks, i);
    }
}

void cb_marks_clear(cb_marks *marks)
{
    marks->count = 0;
    marks->era++;
    spread_marks(marks, FIRST_BUCKETS);
}

cb_query_mark *cb_marks_add(cb_marks *marks, const void *key)
{
    if (marks->count == marks->capacity) {
        return NULL;
    }
    if (marks->count >= marks->bucket_count / 2 && marks->bucket_count <= marks->capacity / 2) {
        spread_marks(marks, marks->bucket_count * GROWTH);
    }
    marks->items[marks->count] = (cb_query_mark){.key = key, .value = INFINITY};
    file_mark(marks, marks->count);
    return &marks->items[marks->count++];
}
