#include "builders/solid/patches.h"

#include "base/prefetch.h"
#include "base/random.h"
#include "base/sets.h"
#include "builders/mesh/reading.h"

// Exporters split vertices wherever normals or textures change, so vertices join by place. A pair
// that this grid parts leaves a crack, which does no harm.
#define WELD_STEPS_PER_UNIT 8192.0

enum { LOOK_AHEAD = 16 }; // Vertices, whose slots in the table are fetched early.

typedef struct weld_slot {
    uint32_t vertex; // Plus one.
    uint32_t hash;
} weld_slot;

// The sides of edges, listed at their lower vertex. Side k of triangle t goes by 3 * t + k + 1.
typedef struct side_lists {
    uint32_t *heads, *next;
} side_lists;

_Static_assert(CB_MESH_MAX_TRIANGLES < UINT32_MAX / 3, "a side's number must fit");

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
    while (3 * slots < 4 * mesh->vertices.count) {
        slots *= 2;
    }
    weld_slot *table = cb_allocate(NULL, slots, sizeof *table);
    uint32_t *firsts = table ? cb_allocate(NULL, mesh->vertices.count, sizeof *firsts) : NULL;
    for (uint32_t i = 0; firsts && i < mesh->vertices.count; i++) {
        firsts[i] = (uint32_t)hash_place(weld_place(vertices[i])); // Until its turn comes.
    }
    for (uint32_t i = 0; firsts && i < mesh->vertices.count; i++) {
        if (i + LOOK_AHEAD < mesh->vertices.count) {
            CB_PREFETCH_LINE(&table[firsts[i + LOOK_AHEAD] & (slots - 1)]);
        }
        const uint32_t hash = firsts[i];
        size_t slot = hash & (slots - 1);
        while (table[slot].vertex && (table[slot].hash != hash ||
                                      !same_place(weld_place(vertices[table[slot].vertex - 1]),
                                                  weld_place(vertices[i])))) {
            slot = (slot + 1) & (slots - 1);
        }
        if (!table[slot].vertex) {
            table[slot] = (weld_slot){i + 1, hash};
        }
        firsts[i] = table[slot].vertex - 1;
    }
    free(table);
    return firsts;
}

static int compare_edges(const void *left, const void *right)
{
    const cb_patch_edge *a = left, *b = right;
    const int order = CB_COMPARE(cb_rim_key(*a), cb_rim_key(*b));
    return order ? order : CB_COMPARE(a->triangle, b->triangle);
}

void cb_rim_sort(cb_patch_edge *edges, size_t count)
{
    if (count > 24) {
        cb_sort(edges, count, sizeof *edges, compare_edges);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const cb_patch_edge edge = edges[i];
        size_t at = i;
        for (; at > 0 && compare_edges(&edges[at - 1], &edge) > 0; at--) {
            edges[at] = edges[at - 1];
        }
        edges[at] = edge;
    }
}

size_t cb_rim_edge_end(const cb_patch_edge *edges, size_t count, size_t first)
{
    size_t end = first + 1;
    while (end < count && cb_rim_key(edges[end]) == cb_rim_key(edges[first])) {
        end++;
    }
    return end;
}

// Leaves out the triangles that welding has collapsed.
static void list_sides(const cb_mesh *mesh, const uint32_t *firsts, side_lists lists)
{
    for (uint32_t t = (uint32_t)mesh->triangles.count; t-- > 0;) {
        const uint32_t *corners = mesh->triangles.items[t].corners;
        const uint32_t a = firsts[corners[0]], b = firsts[corners[1]], c = firsts[corners[2]];
        if (a == b || b == c || c == a) {
            continue;
        }
        const uint32_t lower[3] = {CB_MIN(a, b), CB_MIN(b, c), CB_MIN(c, a)};
        for (uint32_t k = 0; k < 3; k++) {
            lists.next[3 * t + k] = lists.heads[lower[k]];
            lists.heads[lower[k]] = 3 * t + k + 1;
        }
    }
}

// Joins triangles across the edges from `start` on that have just two sides, and keeps the others.
static void join_triangles(cb_rim *edges, size_t start, uint32_t *sets)
{
    cb_rim_sort(edges->items + start, edges->count - start);
    size_t kept = start;
    for (size_t first = start, end; first < edges->count; first = end) {
        end = cb_rim_edge_end(edges->items, edges->count, first);
        const cb_patch_edge *sides = edges->items + first;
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

// One vertex at a time, so that only the rim's edges are ever held all together.
static bool find_rim(const cb_mesh *mesh, const uint32_t *firsts, cb_patches *patches)
{
    const side_lists lists = {cb_allocate(NULL, mesh->vertices.count, sizeof(uint32_t)),
                              cb_allocate_raw(NULL, mesh->triangles.count, 3 * sizeof(uint32_t))};
    bool ok = lists.heads && lists.next && CB_RESERVE(patches->rim, 1);
    if (ok) {
        list_sides(mesh, firsts, lists);
    }
    for (size_t v = 0; v < mesh->vertices.count && ok; v++) {
        const size_t start = patches->rim.count;
        for (uint32_t side = lists.heads[v]; side && ok; side = lists.next[side - 1]) {
            const uint32_t triangle = (side - 1) / 3;
            const uint32_t *corners = mesh->triangles.items[triangle].corners;
            ok = CB_PUSH(patches->rim, (cb_patch_edge){firsts[corners[(side - 1) % 3]],
                                                       firsts[corners[side % 3]], triangle});
        }
        join_triangles(&patches->rim, start, patches->of_triangle);
    }
    free(lists.heads);
    free(lists.next);
    return ok;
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
        const cb_surface_sums part =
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
    bool ok = firsts && patches->of_triangle;
    if (ok) {
        cb_sets_reset(patches->of_triangle, mesh->triangles.count);
        ok = find_rim(mesh, firsts, patches);
    }
    if (ok) {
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
