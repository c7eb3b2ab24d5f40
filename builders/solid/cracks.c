#include "builders/solid/cracks.h"

// Surveyed vertices are rounded to a millimetre, so they miss their edges by about that.
#define MISS_UNITS 0.002
#define MISS_SHARE 0.01 // Of the edge's length, for models at toy scale.

// A rim too tangled for this many tries an edge keeps its cracks, and its piece counts as open.
enum { TRIES_PER_EDGE = 2000 };

typedef struct stop {
    double along;
    uint32_t vertex;
} stop;

typedef CB_ARRAY(stop) stops;

void cb_rim_cancel(cb_rim *rim)
{
    size_t kept = 0;
    for (size_t first = 0, end; first < rim->count; first = end) {
        end = cb_rim_edge_end(rim->items, rim->count, first);
        int64_t excess = 0;
        for (size_t i = first; i < end; i++) {
            excess += rim->items[i].from < rim->items[i].to ? 1 : -1;
        }
        for (size_t i = first; i < end && excess != 0; i++) {
            const int direction = rim->items[i].from < rim->items[i].to ? 1 : -1;
            if ((direction > 0) == (excess > 0)) {
                rim->items[kept++] = rim->items[i];
                excess -= direction;
            }
        }
    }
    rim->count = kept;
}

// Along a direction that no wall or floor is likely to be square to.
static double sweep_position(cb_vec3 point)
{
    return cb_dot(point, (cb_vec3){0.72, 0.46, 0.51});
}

static int compare_stops(const void *left, const void *right)
{
    const stop *a = left, *b = right;
    return a->along != b->along ? CB_COMPARE(a->along, b->along) : CB_COMPARE(a->vertex, b->vertex);
}

static size_t first_stop_from(const stops *sorted, double along)
{
    size_t low = 0, high = sorted->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (sorted->items[middle].along < along) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Lists the vertices strictly inside the edge, in order along it.
static bool find_stops(cb_patch_edge edge, const cb_vec3 *vertices, const stops *sorted,
                       size_t *tries_left, stops *found)
{
    const cb_vec3 from = vertices[edge.from], way = cb_sub(vertices[edge.to], from);
    const double length = cb_length(way), miss = CB_MIN(MISS_UNITS, MISS_SHARE * length);
    const double a = sweep_position(from), b = sweep_position(vertices[edge.to]);
    found->count = 0;
    for (size_t i = first_stop_from(sorted, CB_MIN(a, b) - miss);
         i < sorted->count && sorted->items[i].along <= CB_MAX(a, b) + miss && *tries_left > 0;
         i++, --*tries_left) {
        const uint32_t vertex = sorted->items[i].vertex;
        const cb_vec3 offset = cb_sub(vertices[vertex], from), aside = cb_cross(offset, way);
        const double along = cb_dot(offset, way);
        const bool repeated = i > 0 && sorted->items[i - 1].vertex == vertex;
        if (along > 0 && along < length * length && vertex != edge.to && !repeated &&
            cb_dot(aside, aside) <= miss * miss * length * length &&
            !CB_PUSH(*found, (stop){along, vertex})) {
            return false;
        }
    }
    cb_sort(found->items, found->count, sizeof(stop), compare_stops);
    return true;
}

bool cb_rim_close_cracks(cb_rim *rim, const cb_vec3 *vertices)
{
    stops sorted = {0}, found = {0};
    const size_t count = rim->count;
    bool ok = true;
    for (size_t i = 0; i < count && ok; i++) {
        const uint32_t vertex = rim->items[i].from;
        ok = CB_PUSH(sorted, (stop){sweep_position(vertices[vertex]), vertex});
    }
    cb_sort(sorted.items, sorted.count, sizeof(stop), compare_stops);

    size_t tries_left = TRIES_PER_EDGE * count;
    for (size_t i = 0; i < count && ok && rim->count < 8 * count; i++) {
        cb_patch_edge rest = rim->items[i];
        ok = find_stops(rest, vertices, &sorted, &tries_left, &found);
        for (size_t k = 0; k < found.count && ok; k++) {
            ok = CB_PUSH(*rim, (cb_patch_edge){rest.from, found.items[k].vertex, rest.triangle});
            rest.from = found.items[k].vertex;
        }
        rim->items[i] = rest;
    }
    free(sorted.items);
    free(found.items);
    if (ok && rim->count > count) {
        cb_rim_sort(rim->items, rim->count);
        cb_rim_cancel(rim);
    }
    return ok;
}
