#include "runtime/scenery/mesh_format.h"

#include "base/maths.h"
#include "base/status.h"
#include "runtime/scenery/planes.h"

_Static_assert(sizeof(cb_art_vertex) == 12, "games upload vertices as they lie in memory");

// A vertex is stored as six numbers of two bytes.
enum { FIELD_COUNT = 6, VERTEX_SIZE = 2 * FIELD_COUNT };

static void read_floats(cb_reader *reader, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = cb_reader_f32(reader);
        reader->failed |= !isfinite(values[i]);
    }
}

static void write_vertices(const cb_art_vertex *vertices, size_t count, cb_writer *writer)
{
    uint8_t *planes = cb_writer_extend(writer, count * VERTEX_SIZE);
    uint32_t last[FIELD_COUNT] = {0};
    for (size_t i = 0; planes && i < count; i++) {
        const cb_art_vertex *v = &vertices[i];
        const uint32_t normal = (uint8_t)v->normal[0] | (uint32_t)(uint8_t)v->normal[1] << 8;
        const uint32_t fields[] = {v->position[0], v->position[1], v->position[2],
                                   normal,         v->uv[0],       v->uv[1]};
        for (size_t f = 0; f < FIELD_COUNT; f++) {
            cb_planes_set(planes + 2 * f * count, count, 2, i,
                          cb_step_between(last[f], fields[f], 2));
            last[f] = fields[f];
        }
    }
}

void cb_art_mesh_write(const cb_art_mesh_head *head, const uint32_t *part_ends,
                       const cb_art_vertex *vertices, const uint32_t *indices, cb_writer *writer)
{
    cb_writer_u32(writer, head->vertex_count);
    cb_writer_u32(writer, head->index_count);
    cb_writer_u32(writer, head->part_count);
    cb_writer_u32(writer, head->level_count);
    cb_writer_floats(writer, head->position_offset, 3);
    cb_writer_floats(writer, head->position_step, 3);
    cb_writer_floats(writer, head->uv_offset, 2);
    cb_writer_floats(writer, head->uv_step, 2);
    cb_writer_floats(writer, head->level_errors, head->level_count);
    for (size_t i = 0; i < (size_t)head->level_count * head->part_count; i++) {
        cb_writer_u32(writer, part_ends[i]);
    }
    write_vertices(vertices, head->vertex_count, writer);
    const size_t count = head->index_count, width = cb_art_index_size(head);
    uint8_t *planes = cb_writer_extend(writer, count * width);
    for (size_t i = 0; planes && i < count; i++) {
        cb_planes_set(planes, count, width, i,
                      cb_step_between(i > 0 ? indices[i - 1] : 0, indices[i], width));
    }
}

bool cb_art_mesh_open(cb_bytes bytes, cb_art_mesh *mesh)
{
    *mesh = (cb_art_mesh){0};
    cb_art_mesh_head *head = &mesh->head;
    cb_reader reader = cb_reader_of(bytes);
    head->vertex_count = cb_reader_u32(&reader);
    head->index_count = cb_reader_u32(&reader);
    head->part_count = cb_reader_u32(&reader);
    head->level_count = cb_reader_u32(&reader);
    if (head->part_count == 0 || head->level_count == 0 || head->level_count > CB_ART_MAX_LEVELS) {
        return false;
    }
    read_floats(&reader, head->position_offset, 3);
    read_floats(&reader, head->position_step, 3);
    read_floats(&reader, head->uv_offset, 2);
    read_floats(&reader, head->uv_step, 2);
    read_floats(&reader, head->level_errors, head->level_count);
    mesh->part_ends = cb_reader_take(&reader, head->part_count, (size_t)4 * head->level_count);
    mesh->vertices = cb_reader_take(&reader, head->vertex_count, VERTEX_SIZE);
    mesh->indices = cb_reader_take(&reader, head->index_count, cb_art_index_size(head));
    return cb_reader_done(&reader);
}

uint32_t cb_art_mesh_part_start(const cb_art_mesh *mesh, uint32_t level, uint32_t part)
{
    const size_t before = (size_t)level * mesh->head.part_count + part;
    return before == 0 ? 0 : cb_planes_get(mesh->part_ends + 4 * (before - 1), 1, 4, 0);
}

static bool parts_tile_the_indices(const cb_art_mesh *mesh)
{
    uint32_t start = 0;
    for (uint32_t level = 0; level < mesh->head.level_count; level++) {
        for (uint32_t part = 0; part < mesh->head.part_count; part++) {
            const uint32_t end = cb_art_mesh_part_start(mesh, level, part + 1);
            if (end < start || end % 3 != 0) {
                return false;
            }
            start = end;
        }
    }
    return start == mesh->head.index_count;
}

cb_status cb_art_mesh_check(const cb_chunk *chunk, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_ART_MESH_VERSION, "a mesh of its art", error));
    cb_art_mesh mesh;
    return cb_art_mesh_open(chunk->content, &mesh) && parts_tile_the_indices(&mesh)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "a mesh of its art is damaged");
}

static void decode_vertices(const uint8_t *planes, size_t count, cb_art_vertex *vertices)
{
    uint32_t at[FIELD_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t f = 0; f < FIELD_COUNT; f++) {
            at[f] = cb_step_take(at[f], cb_planes_get(planes + 2 * f * count, count, 2, i));
        }
        vertices[i] = (cb_art_vertex){{(uint16_t)at[0], (uint16_t)at[1], (uint16_t)at[2]},
                                      {(int8_t)(uint8_t)at[3], (int8_t)(uint8_t)(at[3] >> 8)},
                                      {(uint16_t)at[4], (uint16_t)at[5]}};
    }
}

bool cb_art_mesh_decode(const cb_art_mesh *mesh, cb_art_vertex *vertices, void *indices)
{
    decode_vertices(mesh->vertices, mesh->head.vertex_count, vertices);
    const uint8_t *planes = mesh->indices;
    const size_t count = mesh->head.index_count;
    uint32_t at = 0, highest = 0;
    if (cb_art_index_size(&mesh->head) == 2) {
        for (size_t i = 0; i < count; i++) {
            at = (uint16_t)cb_step_take(at, cb_planes_get(planes, count, 2, i));
            highest = CB_MAX(highest, at);
            ((uint16_t *)indices)[i] = (uint16_t)at;
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            at = cb_step_take(at, cb_planes_get(planes, count, 4, i));
            highest = CB_MAX(highest, at);
            ((uint32_t *)indices)[i] = at;
        }
    }
    return count == 0 || highest < mesh->head.vertex_count;
}

// The octahedron's lower half folds out over the corners of the square, and back the same way.
static cb_vec3 fold(cb_vec3 v)
{
    return v.z >= 0 ? v
                    : (cb_vec3){v.x < 0 ? fabs(v.y) - 1 : 1 - fabs(v.y),
                                v.y < 0 ? fabs(v.x) - 1 : 1 - fabs(v.x), v.z};
}

void cb_art_set_normal(cb_art_vertex *vertex, cb_vec3 normal)
{
    const double sum = fabs(normal.x) + fabs(normal.y) + fabs(normal.z);
    const cb_vec3 flat = fold((cb_vec3){normal.x / sum, normal.y / sum, normal.z / sum});
    vertex->normal[0] = (int8_t)round(flat.x * INT8_MAX);
    vertex->normal[1] = (int8_t)round(flat.y * INT8_MAX);
}

cb_vec3 cb_art_normal(const cb_art_vertex *vertex)
{
    const double x = vertex->normal[0] / (double)INT8_MAX, y = vertex->normal[1] / (double)INT8_MAX;
    const cb_vec3 normal = fold((cb_vec3){x, y, 1 - fabs(x) - fabs(y)});
    return cb_normalise(normal);
}
