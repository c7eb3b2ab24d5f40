#include "base/status.h"
#include "builders/art/soup.h"
#include "builders/hibernates/hibernate_builder.h"
#include "runtime/scenery/mesh_format.h"

#define MAX_ERROR 0.03 // Of the diagonal of the mesh's bounds.

static uint32_t coarsest_level(const cb_art_mesh_head *head, cb_box bounds)
{
    uint32_t level = head->level_count - 1;
    while (level > 0 &&
           head->level_errors[level] > MAX_ERROR * cb_distance(bounds.min, bounds.max)) {
        level--;
    }
    return level;
}

static cb_soup_corner corner_of(const cb_art_mesh_head *head, const cb_art_vertex *vertex)
{
    return (cb_soup_corner){{vertex->position[0], vertex->position[1], vertex->position[2]},
                            cb_art_normal(vertex),
                            {head->uv_offset[0] + (double)head->uv_step[0] * vertex->uv[0],
                             head->uv_offset[1] + (double)head->uv_step[1] * vertex->uv[1]}};
}

static bool fill_soup(const cb_art_mesh *art, uint32_t level, cb_soup *soup)
{
    const cb_art_mesh_head *head = &art->head;
    const bool wide = cb_art_index_size(head) == 4;
    cb_art_vertex *vertices = cb_allocate(NULL, head->vertex_count, sizeof *vertices);
    void *indices = cb_allocate(NULL, head->index_count, cb_art_index_size(head));
    bool ok = vertices && indices && cb_art_mesh_decode(art, vertices, indices);
    for (uint32_t part = 0; ok && part < head->part_count; part++) {
        const uint32_t end = cb_art_mesh_part_start(art, level, part + 1);
        for (uint32_t i = cb_art_mesh_part_start(art, level, part); ok && i < end; i += 3) {
            cb_soup_triangle triangle = {.part = part};
            for (uint32_t c = 0; c < 3; c++) {
                const uint32_t vertex =
                    wide ? ((uint32_t *)indices)[i + c] : ((uint16_t *)indices)[i + c];
                triangle.corners[c] = corner_of(head, &vertices[vertex]);
            }
            ok = CB_PUSH(soup->triangles, triangle);
        }
    }
    free(vertices);
    free(indices);
    return ok;
}

static cb_status write_coarse(cb_bytes full, cb_box bounds, cb_writer *content, cb_error *error)
{
    cb_art_mesh art;
    if (!cb_art_mesh_open(full, &art)) {
        return CB_FAIL(error, CB_ERR_INPUT, "its coordinates are too large to draw");
    }
    const float *offset = art.head.position_offset, *step = art.head.position_step;
    cb_soup soup = {.part_count = art.head.part_count,
                    .offset = {offset[0], offset[1], offset[2]},
                    .step = {step[0], step[1], step[2]}};
    const cb_status status = fill_soup(&art, coarsest_level(&art.head, bounds), &soup)
                                 ? cb_soup_bake(&soup, content, error)
                                 : CB_FAIL_MEMORY(error);
    free(soup.triangles.items);
    return status;
}

cb_status cb_hibernate_bake_mesh(const cb_mesh *mesh, cb_writer *content, cb_error *error)
{
    cb_writer full = {0};
    cb_status status = cb_art_bake_mesh(mesh, &full, error);
    if (status == CB_OK) {
        status = write_coarse(cb_writer_bytes(&full), mesh->bounds, content, error);
    }
    cb_writer_free(&full);
    return status;
}
