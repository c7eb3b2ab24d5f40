// Across each edge, a face joins the one that folds most tightly behind it, which is the next face
// of the same solid. It joins none where the surface turns sharply towards its front, as ground
// does at the foot of a wall.
#include "builders/impostors/fragments.h"

#include "base/sets.h"
#include "builders/impostors/footprint.h"

#include <meshoptimizer.h>

#define GENTLE 0.7           // The cosine between faces of a valley that is still one surface.
#define BACK_TO_BACK (-0.99) // The same for the two sides of a party wall.
enum { MAX_SHARERS = 32 };   // An edge with more joins nothing.

typedef struct edge {
    uint32_t low, high; // Its vertices.
    uint32_t corner;    // Where it begins: three times its face, plus 0, 1 or 2.
    bool rises;         // It runs from low to high.
} edge;

static int compare_edges(const void *left, const void *right)
{
    const edge *a = left, *b = right;
    if (a->low != b->low) {
        return CB_COMPARE(a->low, b->low);
    }
    return a->high != b->high ? CB_COMPARE(a->high, b->high) : CB_COMPARE(a->corner, b->corner);
}

// Less for a tighter fold, and INFINITY if the two must not join.
static double fold(const cb_building_face *faces, const edge *from, const edge *to)
{
    const cb_vec3 *a = faces[from->corner / 3].corners, *b = faces[to->corner / 3].corners;
    const cb_vec3 normal = cb_corners_normal(a), other = cb_corners_normal(b);
    const double cosine = cb_dot(normal, other) / (cb_length(normal) * cb_length(other));
    if (!(cosine > BACK_TO_BACK)) {
        return INFINITY;
    }
    if (cb_dot(normal, cb_sub(b[(to->corner + 2) % 3], a[from->corner % 3])) <= 0) {
        return cosine;
    }
    return cosine >= GENTLE ? 2 - cosine : INFINITY;
}

static void join_sharers(const cb_building_face *faces, const edge *edges, size_t count,
                         uint32_t *parents)
{
    for (const edge *from = edges; from < edges + count; from++) {
        const edge *best = from;
        double least = INFINITY;
        for (const edge *to = edges; to < edges + count; to++) {
            const double tightness = to->rises != from->rises ? fold(faces, from, to) : INFINITY;
            if (tightness < least) {
                least = tightness;
                best = to;
            }
        }
        cb_sets_join(parents, from->corner / 3, best->corner / 3);
    }
}

static bool list_edges(const cb_building_face *faces, size_t corners, edge *edges)
{
    cb_vec3 *places = cb_allocate_raw(NULL, corners, sizeof *places);
    uint32_t *vertices = cb_allocate_raw(NULL, corners, sizeof *vertices);
    const bool ok = places && vertices;
    if (ok) {
        for (size_t i = 0; i < corners; i++) { // Adding zero makes -0 weld with 0.
            places[i] = cb_add(faces[i / 3].corners[i % 3], (cb_vec3){0});
        }
        meshopt_generateVertexRemap(vertices, NULL, corners, places, corners, sizeof *places);
        for (uint32_t i = 0; i < corners; i++) {
            const uint32_t a = vertices[i], b = vertices[i % 3 == 2 ? i - 2 : i + 1];
            edges[i] = (edge){CB_MIN(a, b), CB_MAX(a, b), i, a < b};
        }
        cb_sort(edges, corners, sizeof *edges, compare_edges);
    }
    free(places);
    free(vertices);
    return ok;
}

bool cb_fragments_join(const cb_building_face *faces, size_t count, uint32_t *parents)
{
    edge *edges = cb_allocate_raw(NULL, 3 * count, sizeof *edges);
    const bool ok = edges && list_edges(faces, 3 * count, edges);
    for (size_t first = 0, end = 0; ok && first < 3 * count; first = end) {
        while (end < 3 * count && edges[end].low == edges[first].low &&
               edges[end].high == edges[first].high) {
            end++;
        }
        if (end - first <= MAX_SHARERS) {
            join_sharers(faces, edges + first, end - first, parents);
        }
    }
    free(edges);
    return ok;
}
