#include "runtime/life/walks/format.h"

#include "base/memory.h"
#include "base/status.h"

enum { NODE_SIZE = 12, EDGE_SIZE = 29 };

#define MAX_FIGURE 1e9F

static void write_edge(const cb_walk_edge *edge, cb_writer *writer)
{
    cb_writer_u32(writer, edge->nodes[0]);
    cb_writer_u32(writer, edge->nodes[1]);
    cb_writer_f32(writer, edge->half_width_m);
    cb_writer_f32(writer, edge->density);
    cb_writer_f32(writer, edge->people);
    cb_writer_f32(writer, edge->birds);
    cb_writer_f32(writer, edge->rats);
    cb_writer_u8(writer, edge->is_crossing);
}

void cb_walk_tile_write(const cb_walk_tile *tile, cb_writer *writer)
{
    cb_writer_i32(writer, tile->tile_x);
    cb_writer_i32(writer, tile->tile_z);
    cb_writer_vec3(writer, tile->origin);
    cb_writer_u32(writer, tile->border_count);
    cb_writer_u32(writer, tile->node_count);
    cb_writer_u32(writer, tile->edge_count);
    for (uint32_t i = 0; i < tile->node_count; i++) {
        cb_writer_f32(writer, tile->nodes[i].x);
        cb_writer_f32(writer, tile->nodes[i].y);
        cb_writer_f32(writer, tile->nodes[i].z);
    }
    for (uint32_t i = 0; i < tile->edge_count; i++) {
        write_edge(&tile->edges[i], writer);
    }
}

static float read_figure(cb_reader *reader, float least)
{
    const float figure = cb_reader_f32(reader);
    reader->failed |= !(figure >= least && figure <= MAX_FIGURE);
    return figure;
}

static void read_edge(cb_reader *reader, cb_walk_edge *edge)
{
    edge->nodes[0] = cb_reader_u32(reader);
    edge->nodes[1] = cb_reader_u32(reader);
    edge->half_width_m = read_figure(reader, 0);
    edge->density = read_figure(reader, 0);
    edge->people = read_figure(reader, 0);
    edge->birds = read_figure(reader, 0);
    edge->rats = read_figure(reader, 0);
    edge->is_crossing = cb_reader_u8(reader);
}

// Counts the edge at both its nodes, unless it is not sound.
static bool count_edge(const cb_walk_edge *edge, cb_walk_node *nodes, uint32_t node_count)
{
    if (edge->nodes[0] >= node_count || edge->nodes[1] >= node_count) {
        return false;
    }
    cb_walk_node *a = &nodes[edge->nodes[0]], *b = &nodes[edge->nodes[1]];
    return cb_length((cb_vec3){b->x - a->x, 0, b->z - a->z}) >= 0.1 &&
           ++a->degree <= CB_WALK_MAX_DEGREE && ++b->degree <= CB_WALK_MAX_DEGREE;
}

static void list_ends(const cb_walk_tile *tile, cb_walk_node *nodes, uint32_t *ends)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < tile->node_count; i++) {
        nodes[i].first_end = total;
        total += nodes[i].degree;
        nodes[i].degree = 0;
    }
    for (uint32_t i = 0; i < tile->edge_count; i++) {
        for (int end = 0; end < 2; end++) {
            cb_walk_node *node = &nodes[tile->edges[i].nodes[end]];
            ends[node->first_end + node->degree++] = i;
        }
    }
}

// The arrays follow the tile.
static bool read_arrays(cb_reader *reader, cb_walk_tile *tile)
{
    cb_walk_node *nodes = (void *)(tile + 1);
    cb_walk_edge *edges = (void *)(nodes + tile->node_count);
    uint32_t *ends = (void *)(edges + tile->edge_count);
    tile->nodes = nodes;
    tile->edges = edges;
    tile->ends = ends;
    for (uint32_t i = 0; i < tile->node_count; i++) {
        nodes[i].x = read_figure(reader, 0);
        nodes[i].y = read_figure(reader, -MAX_FIGURE);
        nodes[i].z = read_figure(reader, 0);
    }
    for (uint32_t i = 0; i < tile->edge_count && !reader->failed; i++) {
        read_edge(reader, &edges[i]);
        reader->failed |= !count_edge(&edges[i], nodes, tile->node_count);
    }
    if (!cb_reader_done(reader)) {
        return false;
    }
    list_ends(tile, nodes, ends);
    return true;
}

cb_status cb_walk_tile_read(const cb_chunk *chunk, const cb_allocator *allocator,
                            cb_walk_tile **tile, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_WALKS_VERSION, "its walking network", error));
    cb_reader reader = cb_reader_of(chunk->content);
    cb_walk_tile header = {.hash = cb_hash64(chunk->content.data, chunk->content.size)};
    header.tile_x = cb_reader_i32(&reader);
    header.tile_z = cb_reader_i32(&reader);
    header.origin = cb_reader_vec3(&reader);
    header.border_count = cb_reader_u32(&reader);
    header.node_count = cb_reader_count(&reader, NODE_SIZE);
    header.edge_count = cb_reader_count(&reader, EDGE_SIZE);
    if (!reader.failed && cb_is_finite(header.origin) && header.border_count <= header.node_count) {
        cb_walk_tile *made =
            cb_allocate(allocator, 1,
                        sizeof header + header.node_count * sizeof(cb_walk_node) +
                            header.edge_count * (sizeof(cb_walk_edge) + 2 * sizeof(uint32_t)));
        if (!made) {
            return CB_FAIL_MEMORY(error);
        }
        *made = header;
        if (read_arrays(&reader, made)) {
            *tile = made;
            return CB_OK;
        }
        cb_release(allocator, made);
    }
    return CB_FAIL(error, CB_ERR_CORRUPT, "its walking network is damaged");
}

static bool belongs_to(const cb_walk_tile *tile, const cb_zone_entry *zone, double tile_size_m)
{
    bool belongs = zone->role == CB_KIND_GAMEPLAY && zone->tile_x == tile->tile_x &&
                   zone->tile_z == tile->tile_z && tile->origin.y == 0 &&
                   tile->origin.x == tile->tile_x * tile_size_m &&
                   tile->origin.z == tile->tile_z * tile_size_m;
    for (uint32_t i = 0; i < tile->node_count; i++) {
        belongs &= CB_MAX(tile->nodes[i].x, tile->nodes[i].z) <= tile_size_m + CB_WALK_JOIN_M;
    }
    return belongs;
}

static cb_status decode(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                        cb_zone_part *part, cb_error *error)
{
    const cb_table *table = &zones->store->table;
    cb_walk_tile *tile;
    CB_TRY(cb_walk_tile_read(&part->chunk, allocator, &tile, error));
    if (part->is_asset || !belongs_to(tile, &table->zones[zone], table->source.tile_size_m)) {
        cb_release(allocator, tile);
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its walking network is another tile's");
    }
    part->object = tile;
    return CB_OK;
}

static void destroy(const cb_zones *zones, void *object)
{
    cb_release(&zones->store->allocator, object);
}

const cb_zone_product cb_walk_tile_product = {.type = CB_CHUNK_WALK_TILE,
                                              .growth = 2,
                                              .fixed_bytes = 256,
                                              .decode = decode,
                                              .destroy = destroy};

void cb_walk_totals_write(const cb_walk_totals *totals, cb_writer *writer)
{
    cb_writer_u32(writer, totals->tile_count);
    cb_writer_f64(writer, totals->walks_m);
    cb_writer_f64(writer, totals->crossings_m);
    cb_writer_vec3(writer, (cb_vec3){totals->people, totals->birds, totals->rats});
}

bool cb_walk_totals_read(cb_bytes bytes, cb_walk_totals *totals)
{
    cb_reader reader = cb_reader_of(bytes);
    totals->tile_count = cb_reader_u32(&reader);
    double *const figures[] = {&totals->walks_m, &totals->crossings_m, &totals->people,
                               &totals->birds, &totals->rats};
    for (size_t i = 0; i < CB_COUNT_OF(figures); i++) {
        *figures[i] = cb_reader_f64(&reader);
        reader.failed |= !(*figures[i] >= 0 && isfinite(*figures[i]));
    }
    return cb_reader_done(&reader);
}

cb_status cb_walk_totals_find(const cb_store *store, cb_walk_totals *totals, cb_error *error)
{
    cb_chunk chunk;
    cb_status status = cb_store_unpack(store, CB_CHUNK_WALK_TOTALS, &chunk, error);
    if (status == CB_NOT_FOUND) {
        return CB_FAIL(error, CB_NOT_FOUND,
                       "the world has no walking network; it needs a spawn_volume in the scene, "
                       "and a build that includes \"walks\"");
    }
    CB_TRY(status);
    status = cb_chunk_check_version(&chunk, CB_WALKS_VERSION, "its walking network", error);
    if (status == CB_OK && !cb_walk_totals_read(chunk.content, totals)) {
        status = CB_FAIL(error, CB_ERR_CORRUPT, "the totals of its walking network are damaged");
    }
    cb_chunk_free(&store->allocator, &chunk);
    return status;
}

cb_status cb_walk_totals_open(const cb_store *store, cb_walk_totals *totals, cb_error *error)
{
    const cb_status status = cb_walk_totals_find(store, totals, error);
    return status == CB_NOT_FOUND ? CB_OK : status;
}
