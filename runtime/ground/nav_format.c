#include "runtime/ground/nav_format.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/ground/nav_shapes.h"

// The fewest bytes that each record takes, which bounds what a count may claim.
enum { VERTEX_BYTES = 3, POLYGON_BYTES = 10 };
enum { MAX_AREAS = 256, CODE_WALL = 0, CODE_SEAM = 1 };

static void write_vertices(cb_writer *writer, const cb_nav_vertex *vertices, uint32_t count)
{
    cb_nav_vertex last = {0};
    for (uint32_t i = 0; i < count; i++) {
        cb_writer_varint(writer, (int64_t)vertices[i].x - last.x);
        cb_writer_varint(writer, (int64_t)vertices[i].y - last.y);
        cb_writer_varint(writer, (int64_t)vertices[i].z - last.z);
        last = vertices[i];
    }
}

static int64_t neighbour_code(uint32_t neighbour, uint32_t polygon)
{
    if (neighbour >= CB_NAV_SEAM) {
        return neighbour == CB_NAV_WALL ? CODE_WALL : CODE_SEAM;
    }
    return 2 * ((int64_t)neighbour - polygon);
}

static void write_polygons(cb_writer *writer, const cb_nav_tile_data *tile)
{
    uint32_t last = 0;
    for (uint32_t i = 0; i < tile->polygon_count; i++) {
        const cb_nav_polygon *polygon = &tile->polygons[i];
        cb_writer_u8(writer, polygon->corner_count);
        cb_writer_u8(writer, polygon->area);
        cb_writer_u8(writer, polygon->detail_vertex_count);
        cb_writer_u8(writer, polygon->detail_triangle_count);
        for (int k = 0; k < polygon->corner_count; k++) {
            cb_writer_varint(writer, (int64_t)polygon->corners[k] - last);
            cb_writer_varint(writer, neighbour_code(polygon->neighbours[k], i));
            last = polygon->corners[k];
        }
    }
}

void cb_nav_tile_write(const cb_nav_tile_data *tile, cb_writer *writer)
{
    cb_writer_i32(writer, tile->tile_x);
    cb_writer_i32(writer, tile->tile_z);
    cb_writer_u32(writer, tile->area_count);
    cb_writer_u32(writer, tile->vertex_count);
    cb_writer_u32(writer, tile->polygon_count);
    cb_writer_u32(writer, tile->detail_vertex_count);
    cb_writer_u32(writer, tile->detail_triangle_count);
    for (uint32_t i = 0; i < tile->area_count; i++) {
        cb_writer_u64(writer, tile->areas[i]);
    }
    write_vertices(writer, tile->vertices, tile->vertex_count);
    write_polygons(writer, tile);
    write_vertices(writer, tile->detail_vertices, tile->detail_vertex_count);
    for (uint32_t i = 0; i < tile->detail_triangle_count; i++) {
        cb_writer_put(writer, tile->detail_triangles[i].corners, 3);
        cb_writer_u8(writer, tile->detail_triangles[i].outer_edges);
    }
}

// Adds a stored step to `last`, and fails unless the sum is in range.
static int64_t read_step(cb_reader *reader, int64_t last, int64_t least, int64_t most)
{
    const int64_t step = cb_reader_varint(reader);
    if (step < least - last || step > most - last) {
        reader->failed = true;
        return last;
    }
    return last + step;
}

static void read_vertices(cb_reader *reader, cb_nav_vertex *vertices, uint32_t count, int64_t side)
{
    cb_nav_vertex last = {0};
    for (uint32_t i = 0; i < count; i++) {
        last.x = (int32_t)read_step(reader, last.x, 0, side);
        last.y = (int32_t)read_step(reader, last.y, -CB_NAV_MAX_Y, CB_NAV_MAX_Y);
        last.z = (int32_t)read_step(reader, last.z, 0, side);
        vertices[i] = last;
    }
}

static uint32_t read_neighbour(cb_reader *reader, uint32_t polygon, uint32_t polygon_count)
{
    const int64_t code = cb_reader_varint(reader);
    if (code == CODE_WALL || code == CODE_SEAM) {
        return code == CODE_WALL ? CB_NAV_WALL : CB_NAV_SEAM;
    }
    const int64_t neighbour = polygon + code / 2;
    reader->failed |= code % 2 != 0 || neighbour < 0 || neighbour >= polygon_count;
    return (uint32_t)neighbour;
}

static void read_polygons(cb_reader *reader, cb_nav_tile_data *tile)
{
    int64_t last = 0;
    uint64_t detail_vertices = 0, detail_triangles = 0;
    for (uint32_t i = 0; i < tile->polygon_count && !reader->failed; i++) {
        cb_nav_polygon *polygon = &tile->polygons[i];
        polygon->corner_count = cb_reader_u8(reader);
        polygon->area = cb_reader_u8(reader);
        polygon->detail_vertex_count = cb_reader_u8(reader);
        polygon->detail_triangle_count = cb_reader_u8(reader);
        polygon->first_detail_vertex = (uint32_t)detail_vertices;
        polygon->first_detail_triangle = (uint32_t)detail_triangles;
        detail_vertices += polygon->detail_vertex_count;
        detail_triangles += polygon->detail_triangle_count;
        reader->failed |= polygon->corner_count < 3 || polygon->corner_count > CB_NAV_MAX_CORNERS ||
                          polygon->area >= tile->area_count;
        for (int k = 0; k < polygon->corner_count && !reader->failed; k++) {
            last = read_step(reader, last, 0, (int64_t)tile->vertex_count - 1);
            polygon->corners[k] = (uint32_t)last;
            polygon->neighbours[k] = read_neighbour(reader, i, tile->polygon_count);
        }
    }
    reader->failed |= detail_vertices != tile->detail_vertex_count ||
                      detail_triangles != tile->detail_triangle_count;
}

static void read_arrays(cb_reader *reader, cb_nav_tile_data *tile, uint32_t tile_cells)
{
    for (uint32_t i = 0; i < tile->area_count; i++) {
        tile->areas[i] = cb_reader_u64(reader);
    }
    read_vertices(reader, tile->vertices, tile->vertex_count, tile_cells);
    read_polygons(reader, tile);
    read_vertices(reader, tile->detail_vertices, tile->detail_vertex_count,
                  tile_cells * CB_NAV_DETAIL_STEPS);
    const uint8_t *bytes = cb_reader_take(reader, tile->detail_triangle_count, 4);
    for (uint32_t i = 0; bytes && i < tile->detail_triangle_count; i++, bytes += 4) {
        tile->detail_triangles[i] =
            (cb_nav_detail_triangle){{bytes[0], bytes[1], bytes[2]}, bytes[3]};
    }
}

static bool allocate_arrays(const cb_allocator *allocator, cb_nav_tile_data *tile)
{
    tile->areas = cb_allocate(allocator, tile->area_count, sizeof *tile->areas);
    tile->vertices = cb_allocate(allocator, tile->vertex_count, sizeof *tile->vertices);
    tile->polygons = cb_allocate(allocator, tile->polygon_count, sizeof *tile->polygons);
    tile->detail_vertices =
        cb_allocate(allocator, tile->detail_vertex_count, sizeof *tile->detail_vertices);
    tile->detail_triangles =
        cb_allocate(allocator, tile->detail_triangle_count, sizeof *tile->detail_triangles);
    return tile->areas && tile->vertices && tile->polygons && tile->detail_vertices &&
           tile->detail_triangles;
}

static cb_status read_tile(cb_reader *reader, uint32_t tile_cells, const cb_allocator *allocator,
                           cb_nav_tile_data *tile, cb_error *error)
{
    tile->tile_x = cb_reader_i32(reader);
    tile->tile_z = cb_reader_i32(reader);
    tile->area_count = cb_reader_count(reader, sizeof(uint64_t));
    tile->vertex_count = cb_reader_count(reader, VERTEX_BYTES);
    tile->polygon_count = cb_reader_count(reader, POLYGON_BYTES);
    tile->detail_vertex_count = cb_reader_count(reader, VERTEX_BYTES);
    tile->detail_triangle_count = cb_reader_count(reader, 4);
    if (!allocate_arrays(allocator, tile)) {
        return CB_FAIL_MEMORY(error);
    }
    read_arrays(reader, tile, tile_cells);
    if (!cb_reader_done(reader) || tile->area_count > MAX_AREAS) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "a count or index is out of range, near byte %zu",
                       reader->offset);
    }
    return cb_nav_check_shapes(tile, tile_cells, error);
}

cb_status cb_nav_tile_read(const cb_chunk *chunk, const cb_nav_settings *settings,
                           const cb_allocator *allocator, cb_nav_tile_data *tile, cb_error *error)
{
    *tile = (cb_nav_tile_data){0};
    CB_TRY(cb_chunk_check_version(chunk, CB_NAV_TILE_VERSION, "its navmesh", error));
    cb_reader reader = cb_reader_of(chunk->content);
    const cb_status status = read_tile(&reader, settings->tile_cells, allocator, tile, error);
    if (status != CB_OK) {
        cb_error_prefix(error, "navmesh tile (%d, %d)", tile->tile_x, tile->tile_z);
        cb_nav_tile_free(allocator, tile);
    }
    return status;
}

void cb_nav_tile_free(const cb_allocator *allocator, cb_nav_tile_data *tile)
{
    cb_release(allocator, tile->areas);
    cb_release(allocator, tile->vertices);
    cb_release(allocator, tile->polygons);
    cb_release(allocator, tile->detail_vertices);
    cb_release(allocator, tile->detail_triangles);
    *tile = (cb_nav_tile_data){0};
}
