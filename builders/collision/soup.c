#include "builders/collision/soup.h"

#include "builders/collision/tree.h"

#include <string.h>

enum { LEAF_SIZE = 3 };

typedef struct mesh_maker {
    const cb_soup *soup;
    cb_bvh_item *items;
    uint64_t *materials;
    size_t material_count;
    const float **vertices; // In the order that the leaves first use them.
    uint32_t vertex_count;
    uint32_t *fields; // Four for each triangle.
    uint32_t *table;  // Open addressing: one more than a vertex's index, or zero.
    size_t table_size;
    cb_writer tree;
} mesh_maker;

bool cb_soup_add(cb_soup *soup, const cb_vec3 corners[3], cb_vec3 origin, uint64_t material)
{
    cb_tagged_triangle triangle = {.material = material};
    for (int i = 0; i < 3; i++) {
        const cb_vec3 local = cb_sub(corners[i], origin);
        // Adding zero turns -0 into 0, so that equal corners have equal bytes.
        triangle.corners[i][0] = (float)local.x + 0.0F;
        triangle.corners[i][1] = (float)local.y + 0.0F;
        triangle.corners[i][2] = (float)local.z + 0.0F;
    }
    return CB_PUSH(*soup, triangle);
}

cb_box cb_soup_triangle_bounds(const cb_tagged_triangle *triangle)
{
    cb_box box = cb_box_empty();
    for (int i = 0; i < 3; i++) {
        box = cb_box_include(box, cb_vec3_of_floats(triangle->corners[i]));
    }
    return box;
}

cb_box cb_box_clip(cb_box box, cb_box clip)
{
    return (cb_box){cb_box_nearest(clip, box.min), cb_box_nearest(clip, box.max)};
}

static size_t drop_runs(uint64_t *materials, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || materials[i] != materials[kept - 1]) {
            materials[kept++] = materials[i];
        }
    }
    return kept;
}

size_t cb_materials_settle(uint64_t *materials, size_t count)
{
    count = drop_runs(materials, count); // Neighbours mostly agree, which leaves little to sort.
    cb_sort(materials, count, sizeof *materials, cb_compare_u64);
    return drop_runs(materials, count);
}

uint32_t cb_materials_index(const uint64_t *materials, size_t count, uint64_t material)
{
    const uint64_t *found = bsearch(&material, materials, count, sizeof material, cb_compare_u64);
    return (uint32_t)(found - materials);
}

static uint32_t weld(mesh_maker *self, const float corner[3])
{
    const size_t size = 3 * sizeof *corner;
    for (uint64_t i = cb_hash64(corner, size);; i++) {
        uint32_t *place = &self->table[i & (self->table_size - 1)];
        if (*place == 0) {
            self->vertices[self->vertex_count] = corner;
            *place = ++self->vertex_count;
        }
        const float *vertex = self->vertices[*place - 1];
        if (vertex[0] == corner[0] && vertex[1] == corner[1] && vertex[2] == corner[2]) {
            return *place - 1;
        }
    }
}

static void arrange(mesh_maker *self, cb_box clip)
{
    const cb_soup *soup = self->soup;
    for (uint32_t i = 0; i < soup->count; i++) {
        self->items[i] =
            (cb_bvh_item){cb_box_clip(cb_soup_triangle_bounds(&soup->items[i]), clip), i};
        self->materials[i] = soup->items[i].material;
    }
    self->material_count = cb_materials_settle(self->materials, soup->count);
    cb_bvh_write(self->items, soup->count, LEAF_SIZE, &self->tree);
    for (size_t i = 0; i < soup->count; i++) {
        const cb_tagged_triangle *triangle = &soup->items[self->items[i].index];
        for (size_t corner = 0; corner < 3; corner++) {
            self->fields[4 * i + corner] = weld(self, triangle->corners[corner]);
        }
        self->fields[4 * i + 3] =
            cb_materials_index(self->materials, self->material_count, triangle->material);
    }
}

static void write_mesh(const mesh_maker *self, cb_built_chunk *chunk)
{
    cb_writer *writer = &chunk->content;
    cb_writer_u32(writer, self->vertex_count);
    cb_writer_u32(writer, (uint32_t)self->material_count);
    cb_writer_put(writer, self->materials, self->material_count * sizeof *self->materials);
    cb_writer_put(writer, self->tree.data, self->tree.size);
    cb_chunk_cut(chunk);
    const bool wide = cb_collision_mesh_is_wide(self->vertex_count, self->material_count);
    for (size_t i = 0; i < 4 * self->soup->count; i++) {
        if (wide) {
            cb_writer_u32(writer, self->fields[i]);
        } else {
            cb_writer_u16(writer, (uint16_t)self->fields[i]);
        }
    }
    cb_chunk_cut(chunk);
    for (uint32_t i = 0; i < self->vertex_count; i++) {
        cb_writer_put(writer, self->vertices[i], 3 * sizeof(float));
    }
}

cb_status cb_soup_write(const cb_soup *soup, cb_box clip, cb_built_chunk *chunk, cb_error *error)
{
    if (soup->count > CB_BVH_MAX_ITEMS) {
        return CB_FAIL(error, CB_ERR_INPUT, "its collision passes the limit of %u triangles",
                       CB_BVH_MAX_ITEMS);
    }
    mesh_maker self = {.soup = soup, .table_size = 1};
    while (self.table_size < 4 * soup->count) {
        self.table_size *= 2;
    }
    self.items = cb_allocate_raw(NULL, soup->count, sizeof *self.items);
    self.materials = cb_allocate_raw(NULL, soup->count, sizeof *self.materials);
    self.vertices = cb_allocate_raw(NULL, soup->count, 3 * sizeof *self.vertices);
    self.fields = cb_allocate_raw(NULL, soup->count, 4 * sizeof *self.fields);
    self.table = cb_allocate(NULL, self.table_size, sizeof *self.table);
    bool made = self.items && self.materials && self.vertices && self.fields && self.table;
    if (made) {
        arrange(&self, clip);
        write_mesh(&self, chunk);
        made = !self.tree.failed && !chunk->content.failed;
    }
    free(self.items);
    free(self.materials);
    free((void *)self.vertices);
    free(self.fields);
    free(self.table);
    cb_writer_free(&self.tree);
    return made ? CB_OK : CB_FAIL_MEMORY(error);
}
