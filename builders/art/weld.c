// From loose triangles to a mesh's bytes: quantise, weld, simplify, and order for the GPU.
#include "base/status.h"
#include "builders/art/levels.h"
#include "builders/art/soup.h"

#include <float.h>
#include <meshoptimizer.h>
#include <string.h>

// Textures repeat, so a triangle may move by whole repeats. Without that, a wall whose UVs run to
// the hundreds would leave too few of the 16 bits for a texel.
#define UV_PERIOD 8.0

// So that the indices of all levels can be counted in 32 bits.
#define MAX_TRIANGLES 200000000

typedef struct quantised_triangle {
    cb_welded_vertex corners[3];
} quantised_triangle;

static double uv_of(const cb_soup_triangle *triangle, int corner, int axis)
{
    const cb_soup_corner *c = triangle->corners;
    const double middle = (c[0].uv[axis] + c[1].uv[axis] + c[2].uv[axis]) / 3;
    return c[corner].uv[axis] - UV_PERIOD * round(middle / UV_PERIOD);
}

static void choose_grids(const cb_soup *soup, cb_art_mesh_head *head)
{
    *head = (cb_art_mesh_head){
        .part_count = soup->part_count,
        .level_count = 1,
        .position_offset = {(float)soup->offset.x, (float)soup->offset.y, (float)soup->offset.z},
        .position_step = {(float)soup->step.x, (float)soup->step.y, (float)soup->step.z}};
    for (int axis = 0; axis < 2 && soup->triangles.count > 0; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < 3 * soup->triangles.count; i++) {
            const double uv = uv_of(&soup->triangles.items[i / 3], (int)(i % 3), axis);
            low = CB_MIN(low, uv);
            high = CB_MAX(high, uv);
        }
        head->uv_offset[axis] = (float)CB_MAX(low, -FLT_MAX) + 0.0F; // Never minus zero.
        head->uv_step[axis] = (float)((high - low) / UINT16_MAX);
    }
}

static uint16_t to_grid(double steps)
{
    return steps > 0 ? (uint16_t)CB_MIN(steps + 0.5, UINT16_MAX) : 0;
}

// False if two of its corners fall together.
static bool quantise(const cb_soup_triangle *triangle, const cb_art_mesh_head *head,
                     quantised_triangle *result)
{
    for (int i = 0; i < 3; i++) {
        const cb_soup_corner *corner = &triangle->corners[i];
        cb_art_vertex vertex = {
            .position = {to_grid(corner->at.x), to_grid(corner->at.y), to_grid(corner->at.z)}};
        cb_art_set_normal(&vertex, corner->normal);
        for (int axis = 0; axis < 2; axis++) {
            const double along = uv_of(triangle, i, axis) - head->uv_offset[axis];
            vertex.uv[axis] = head->uv_step[axis] > 0 ? to_grid(along / head->uv_step[axis]) : 0;
        }
        result->corners[i] = (cb_welded_vertex){vertex, triangle->part};
    }
    for (int i = 0; i < 3; i++) {
        if (memcmp(result->corners[i].vertex.position, result->corners[(i + 1) % 3].vertex.position,
                   3 * sizeof(uint16_t)) == 0) {
            return false;
        }
    }
    return true;
}

// Any order would make the bytes repeatable. This one keeps neighbours near each other.
static int compare_triangles(const void *left, const void *right)
{
    const quantised_triangle *a = left, *b = right;
    for (int axis = 0; axis < 3; axis++) {
        const uint16_t p = a->corners[0].vertex.position[axis];
        const uint16_t q = b->corners[0].vertex.position[axis];
        if (p != q) {
            return CB_COMPARE(p, q);
        }
    }
    return memcmp(left, right, sizeof *a);
}

static bool weld(const cb_soup *soup, cb_welded_mesh *mesh)
{
    quantised_triangle *triangles = cb_allocate(NULL, soup->triangles.count, sizeof *triangles);
    mesh->vertices = cb_allocate_raw(NULL, 3 * soup->triangles.count, sizeof *mesh->vertices);
    const bool ok =
        triangles && mesh->vertices && CB_RESERVE(mesh->indices, 3 * soup->triangles.count + 1);
    if (ok) {
        size_t count = 0;
        for (size_t i = 0; i < soup->triangles.count; i++) {
            count += quantise(&soup->triangles.items[i], &mesh->head, &triangles[count]);
        }
        cb_sort(triangles, count, sizeof *triangles, compare_triangles);
        mesh->indices.count = mesh->level_ends[0] = (uint32_t)(3 * count);
        mesh->head.vertex_count = (uint32_t)meshopt_generateVertexRemap(
            mesh->indices.items, NULL, 3 * count, triangles, 3 * count, sizeof *mesh->vertices);
        meshopt_remapVertexBuffer(mesh->vertices, triangles, 3 * count, sizeof *mesh->vertices,
                                  mesh->indices.items);
    }
    free(triangles);
    return ok;
}

// Copies a level's triangles to `ordered`, part by part, each in an order that suits the vertex
// cache. `ends` starts zeroed.
static void order_level(const cb_welded_mesh *mesh, uint32_t level, uint32_t *ordered,
                        uint32_t *ends)
{
    uint32_t *indices = mesh->indices.items;
    const uint32_t first = level > 0 ? mesh->level_ends[level - 1] : 0;
    const uint32_t end = mesh->level_ends[level];

    // No two parts share a vertex, so one pass orders them all.
    meshopt_optimizeVertexCache(indices + first, indices + first, end - first,
                                mesh->head.vertex_count);
    for (uint32_t i = first; i < end; i += 3) {
        ends[mesh->vertices[indices[i]].part] += 3;
    }
    for (uint32_t part = 0, start = first; part < mesh->head.part_count; part++) {
        const uint32_t count = ends[part];
        ends[part] = start;
        start += count;
    }
    for (uint32_t i = first; i < end; i += 3) {
        uint32_t *next = &ends[mesh->vertices[indices[i]].part];
        memcpy(ordered + *next, indices + i, 3 * sizeof *indices);
        *next += 3;
    }
}

static bool write_ordered(cb_welded_mesh *mesh, cb_writer *content)
{
    cb_art_mesh_head *head = &mesh->head;
    head->index_count = (uint32_t)mesh->indices.count;
    uint32_t *indices = cb_allocate(NULL, head->index_count, sizeof *indices);
    uint32_t *ends = cb_allocate(NULL, head->part_count, head->level_count * sizeof *ends);
    cb_art_vertex *vertices = cb_allocate(NULL, head->vertex_count, sizeof *vertices);
    const bool ok = indices && ends && vertices;
    if (ok) {
        for (uint32_t level = 0; level < head->level_count; level++) {
            order_level(mesh, level, indices, ends + (size_t)level * head->part_count);
        }
        meshopt_optimizeVertexFetch(mesh->vertices, indices, head->index_count, mesh->vertices,
                                    head->vertex_count, sizeof *mesh->vertices);
        for (uint32_t i = 0; i < head->vertex_count; i++) {
            vertices[i] = mesh->vertices[i].vertex;
        }
        cb_art_mesh_write(head, ends, vertices, indices, content);
    }
    free(indices);
    free(ends);
    free(vertices);
    return ok && !content->failed;
}

cb_status cb_soup_bake(const cb_soup *soup, cb_writer *content, cb_error *error)
{
    if (soup->triangles.count > MAX_TRIANGLES) {
        return CB_FAIL(error, CB_ERR_INPUT, "a mesh has more than the limit of %d triangles",
                       MAX_TRIANGLES);
    }
    cb_welded_mesh mesh = {0};
    choose_grids(soup, &mesh.head);
    const bool ok = weld(soup, &mesh) && cb_levels_add(&mesh, soup->keeps_border) &&
                    write_ordered(&mesh, content);
    free(mesh.vertices);
    free(mesh.indices.items);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}
