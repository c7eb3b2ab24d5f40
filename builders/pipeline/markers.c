#include "builders/pipeline/builder.h"

#include <string.h>

cb_writer *cb_markers_add(cb_markers *markers, cb_box bounds, uint32_t condition, uint32_t source)
{
    if (!CB_PUSH(*markers,
                 (cb_marker){.bounds = bounds, .condition = condition, .source = source})) {
        return NULL;
    }
    return &markers->items[markers->count - 1].content;
}

static int compare_markers(const void *left, const void *right)
{
    const cb_marker *a = left, *b = right;
    const size_t shared = CB_MIN(a->content.size, b->content.size);
    const int by_bytes = shared > 0 ? memcmp(a->content.data, b->content.data, shared) : 0;
    return by_bytes != 0 ? by_bytes : CB_COMPARE(a->content.size, b->content.size);
}

cb_status cb_markers_list(const cb_builder *builder, const cb_scene *scene, uint32_t layer,
                          cb_markers *markers, cb_error *error)
{
    if (builder->markers) {
        CB_TRY(builder->markers(scene, layer, markers, error));
    }
    for (size_t i = 0; i < markers->count; i++) {
        cb_marker *marker = &markers->items[i];
        if (marker->content.failed) {
            return CB_FAIL_MEMORY(error);
        }
        marker->digest = cb_hash128(marker->content.data, marker->content.size);
    }
    cb_sort(markers->items, markers->count, sizeof *markers->items, compare_markers);
    return CB_OK;
}

void cb_markers_free(cb_markers *markers)
{
    for (size_t i = 0; i < markers->count; i++) {
        cb_writer_free(&markers->items[i].content);
    }
    free(markers->items);
    *markers = (cb_markers){0};
}
