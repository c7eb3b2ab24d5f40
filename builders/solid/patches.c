#include "builders/solid/patches.h"

#include "base/random.h"
#include "base/sets.h"

// Exporters split vertices wherever normals or textures change, so vertices join by place. A pair
// that this grid parts leaves a crack, which does no harm.
#define WELD_STEPS_PER_UNIT 8192.0

static cb_vec3 weld_place(cb_vec3 vertex)
{
    return (cb_vec3){floor(vertex.x * WELD_STEPS_PER_UNIT + 0.5),
                     floor(vertex.y * WELD_STEPS_PER_UNIT + 0.5),
                     floor(vertex.z * WELD_STEPS_PER_UNIT + 0.5)};
}

static uint64_t hash_place(cb_vec3 place)
{
    const union {
        cb_vec3 place;
        uint64_t bits[3];
    } view = {place};
    return cb_scramble(cb_scramble(cb_scramble(view.bits[0]) + view.bits[1]) + view.bits[2]);
}

static bool same_place(cb_vec3 a, cb_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// For each vertex, the first one at the same place.
static uint32_t *weld(const cb_mesh *mesh)
{
    const cb_vec3 *vertices = mesh->vertices.items;
    size_t slots = 16;
    while (slots < 2 * mesh->vertices.count) {
        slots *= 2;
    }
    uint32_t *table = cb_allocate(NULL, slots, sizeof *table); // A vertex plus one.
    uint32_t *firsts = table ? cb_allocate(NULL, mesh->vertices.count, sizeof *firsts) : NULL;
    for (uint32_t i = 0; firsts && i < mesh->vertices.count; i++) {
        const cb_vec3 place = weld_place(vertices[i]);
        size_t slot = hash_place(place) & (slots - 1);
        while (table[slot] && !same_place(weld_place(vertices[table[slot] - 1]), place)) {
            slot = (slot + 1) & (slots - 1);
        }
        if (!table[slot]) {
            table[slot] = i + 1;
        }
        firsts[i] = table[slot] - 1;
    }
    free(table);
    return firsts;
}

// False for a triangle that welding has collapsed.
static bool triangle_edges(const cb_mesh *mesh, const uint32_t *firsts, uint32_t triangle,
                           cb_rim_edge edges[3])
{
    const uint32_t *corners = mesh->triangles.items[triangle].corners;
    const uint32_t a = firsts[corners[0]], b = firsts[corners[1]], c = firsts[corners[2]];
    edges[0] = (cb_rim_edge){a, b, triangle};
    edges[1] = (cb_rim_edge){b, c, triangle};
    edges[2] = (cb_rim_edge){c, a, triangle};
    return a != b && b != c && c != a;
}

static int compare_edges(const void *left, const void *right)
{
    const cb_rim_edge *a = left, *b = right;
    const int order = CB_COMPARE(cb_rim_key(*a), cb_rim_key(*b));
    return order ? order : CB_COMPARE(a->triangle, b->triangle);
}

void cb_rim_sort(cb_rim_edge *edges, size_t count)
{
    if (count > 24) {
        cb_sort(edges, count, sizeof *edges, compare_edges);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const cb_rim_edge edge = edges[i];
        size_t at = i;
        for (; at > 0 && compare_edges(&edges[at - 1], &edge) > 0; at--) {
            edges[at] = edges[at - 1];
        }
        edges[at] = edge;
    }
}

size_t cb_rim_edge_end(const cb_rim_edge *edges, size_t count, size_t first)
{
    size_t end = first + 1;
    while (end < count && cb_rim_key(edges[end]) == cb_rim_key(edges[first])) {
        end++;
    }
    return end;
}

// Lists every side of every edge: a counting sort by the lower vertex, then a small sort of each
// vertex's few edges.
static bool list_edges(const cb_mesh *mesh, const uint32_t *firsts, cb_rim *all)
{
    size_t *ends = cb_allocate(NULL, mesh->vertices.count + 1, sizeof *ends);
    if (!ends || !CB_RESERVE(*all, 3 * mesh->triangles.count + 1)) {
        free(ends);
        return false;
    }
    cb_rim_edge edges[3];
    for (uint32_t t = 0; t < mesh->triangles.count; t++) {
        for (int k = triangle_edges(mesh, firsts, t, edges) ? 0 : 3; k < 3; k++) {
            ends[CB_MIN(edges[k].from, edges[k].to) + 1]++;
        }
    }
    for (size_t v = 0; v < mesh->vertices.count; v++) {
        ends[v + 1] += ends[v];
    }
    for (uint32_t t = 0; t < mesh->triangles.count; t++) {
        for (int k = triangle_edges(mesh, firsts, t, edges) ? 0 : 3; k < 3; k++) {
            all->items[ends[CB_MIN(edges[k].from, edges[k].to)]++] = edges[k];
        }
    }
    for (size_t v = 0; v < mesh->vertices.count; v++) {
        cb_rim_sort(all->items + all->count, ends[v] - all->count);
        all->count = ends[v];
    }
    free(ends);
    return true;
}

// Joins triangles across the edges that have just two sides, and keeps the other edges.
static void join_triangles(cb_rim *edges, uint32_t *sets)
{
    size_t kept = 0;
    for (size_t first = 0, end; first < edges->count; first = end) {
        end = cb_rim_edge_end(edges->items, edges->count, first);
        const cb_rim_edge *sides = edges->items + first;
        if (end - first == 2 && sides[0].from == sides[1].to) {
            cb_sets_join(sets, sides[0].triangle, sides[1].triangle);
            continue;
        }
        for (size_t i = first; i < end; i++) {
            edges->items[kept++] = edges->items[i];
        }
    }
    edges->count = kept;
}

cb_surface cb_triangle_surface(cb_vec3 a, cb_vec3 b, cb_vec3 c)
{
    const cb_vec3 normal = cb_scale(cb_triangle_normal(a, b, c), 0.5);
    return (cb_surface){normal, cb_length(normal), cb_dot(a, normal) / 3,
                        cb_box_include(cb_box_include((cb_box){a, a}, b), c)};
}

void cb_surface_add(cb_surface *sum, const cb_surface *part)
{
    sum->normal = cb_add(sum->normal, part->normal);
    sum->area += part->area;
    sum->volume += part->volume;
    sum->bounds = cb_box_union(sum->bounds, part->bounds);
}

// Sums over welded vertices, so that a closed surface closes exactly.
static bool measure_patches(const cb_mesh *mesh, const uint32_t *firsts, cb_patches *patches)
{
    patches->surfaces = cb_allocate(NULL, patches->count, sizeof *patches->surfaces);
    if (!patches->surfaces) {
        return false;
    }
    for (uint32_t i = 0; i < patches->count; i++) {
        patches->surfaces[i].bounds = cb_box_empty();
    }
    const cb_vec3 *vertices = mesh->vertices.items;
    for (size_t t = 0; t < mesh->triangles.count; t++) {
        const uint32_t *corners = mesh->triangles.items[t].corners;
        const cb_surface part =
            cb_triangle_surface(vertices[firsts[corners[0]]], vertices[firsts[corners[1]]],
                                vertices[firsts[corners[2]]]);
        cb_surface_add(&patches->surfaces[patches->of_triangle[t]], &part);
    }
    return true;
}

bool cb_patches_find(const cb_mesh *mesh, cb_patches *patches)
{
    *patches = (cb_patches){0};
    uint32_t *firsts = weld(mesh);
    patches->of_triangle = cb_allocate(NULL, mesh->triangles.count, sizeof(uint32_t));
    bool ok = firsts && patches->of_triangle && list_edges(mesh, firsts, &patches->rim);
    if (ok) {
        cb_sets_reset(patches->of_triangle, mesh->triangles.count);
        join_triangles(&patches->rim, patches->of_triangle);
        patches->count = cb_sets_number(patches->of_triangle, mesh->triangles.count);
        ok = measure_patches(mesh, firsts, patches);
    }
    free(firsts);
    return ok;
}

void cb_patches_free(cb_patches *patches)
{
    free(patches->of_triangle);
    free(patches->surfaces);
    free(patches->rim.items);
    *patches = (cb_patches){0};
}
