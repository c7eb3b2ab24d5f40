#include "runtime/life/walks/format.h"

#include "base/memory.h"
#include "base/status.h"

enum { NODE_SIZE = 12, EDGE_SIZE = 13, COVER_SIZE = 5, CROWD_SIZE = 17, TEST_SIZE = 12 };

#define MAX_FIGURE 1e9F

static void write_edge(const cb_walk_edge *edge, cb_writer *writer)
{
    cb_writer_u32(writer, edge->nodes[0]);
    cb_writer_u32(writer, edge->nodes[1]);
    cb_writer_f32(writer, edge->half_width_m);
    cb_writer_u8(writer, edge->is_crossing);
}

static void write_crowds(const cb_walk_tile *tile, cb_writer *writer)
{
    for (size_t i = 0; i < (size_t)tile->range_count * tile->edge_count; i++) {
        cb_writer_f32(writer, tile->covers[i].ground_m2);
        cb_writer_u8(writer, tile->covers[i].holds_middle);
    }
    for (uint32_t i = 0; i < tile->crowd_count; i++) {
        const cb_walk_crowd *crowd = &tile->crowds[i];
        cb_writer_f32(writer, crowd->density);
        cb_writer_u32(writer, crowd->range);
        cb_writer_u32(writer, crowd->first_test);
        cb_writer_u32(writer, crowd->test_count);
        cb_writer_u8(writer, crowd->kind);
    }
    for (uint32_t i = 0; i < tile->test_count; i++) {
        cb_writer_u32(writer, tile->tests[i].state);
        cb_writer_u64(writer, tile->tests[i].values);
    }
}

void cb_walk_tile_write(const cb_walk_tile *tile, cb_writer *writer)
{
    cb_writer_i32(writer, tile->tile_x);
    cb_writer_i32(writer, tile->tile_z);
    cb_writer_vec3(writer, tile->origin);
    cb_writer_u32(writer, tile->border_count);
    cb_writer_u32(writer, tile->node_count);
    cb_writer_u32(writer, tile->edge_count);
    cb_writer_u32(writer, tile->range_count);
    cb_writer_u32(writer, tile->crowd_count);
    cb_writer_u32(writer, tile->test_count);
    for (uint32_t i = 0; i < tile->node_count; i++) {
        cb_writer_f32(writer, tile->nodes[i].x);
        cb_writer_f32(writer, tile->nodes[i].y);
        cb_writer_f32(writer, tile->nodes[i].z);
    }
    for (uint32_t i = 0; i < tile->edge_count; i++) {
        write_edge(&tile->edges[i], writer);
    }
    write_crowds(tile, writer);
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

static void read_crowd(cb_reader *reader, const cb_walk_tile *tile, cb_walk_crowd *crowd)
{
    crowd->density = read_figure(reader, 0);
    crowd->range = cb_reader_u32(reader);
    crowd->first_test = cb_reader_u32(reader);
    crowd->test_count = cb_reader_u32(reader);
    crowd->kind = cb_reader_u8(reader);
    reader->failed |= crowd->range >= tile->range_count || crowd->kind >= CB_WALK_KINDS ||
                      (uint64_t)crowd->first_test + crowd->test_count > tile->test_count;
}

// Their arrays follow the tile.
static void read_crowds(cb_reader *reader, cb_walk_tile *tile)
{
    cb_state_test *tests = (void *)(tile + 1);
    cb_walk_crowd *crowds = (void *)(tests + tile->test_count);
    cb_walk_cover *covers = (void *)(crowds + tile->crowd_count);
    tile->tests = tests;
    tile->crowds = crowds;
    tile->covers = covers;
    for (size_t i = 0; i < (size_t)tile->range_count * tile->edge_count; i++) {
        covers[i].ground_m2 = read_figure(reader, 0);
        covers[i].holds_middle = cb_reader_u8(reader);
    }
    for (uint32_t i = 0; i < tile->crowd_count; i++) {
        read_crowd(reader, tile, &crowds[i]);
    }
    for (uint32_t i = 0; i < tile->test_count; i++) {
        tests[i].state = cb_reader_u32(reader);
        tests[i].values = cb_reader_u64(reader);
    }
}

// Up to the end of the crowds' arrays.
static size_t head_size(const cb_walk_tile *tile)
{
    return sizeof *tile + tile->test_count * sizeof(cb_state_test) +
           tile->crowd_count * sizeof(cb_walk_crowd) +
           (size_t)tile->range_count * tile->edge_count * sizeof(cb_walk_cover);
}

static bool read_arrays(cb_reader *reader, cb_walk_tile *tile)
{
    cb_walk_node *nodes = (void *)((uint8_t *)tile + head_size(tile));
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
    read_crowds(reader, tile);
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
    header.range_count =
        cb_reader_count(&reader, COVER_SIZE * (size_t)CB_MAX(header.edge_count, 1));
    header.crowd_count = cb_reader_count(&reader, CROWD_SIZE);
    header.test_count = cb_reader_count(&reader, TEST_SIZE);
    if (!reader.failed && cb_is_finite(header.origin) && header.border_count <= header.node_count) {
        cb_walk_tile *made =
            cb_allocate(allocator, 1,
                        head_size(&header) + header.node_count * sizeof(cb_walk_node) +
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

static bool belongs_to(const cb_walk_tile *tile, const cb_zone_entry *zone, const cb_table *table)
{
    const double tile_size_m = table->source.tile_size_m;
    bool belongs = zone->role == CB_ZONE_KIND_GAMEPLAY && zone->tile_x == tile->tile_x &&
                   zone->tile_z == tile->tile_z && tile->origin.y == 0 &&
                   tile->origin.x == tile->tile_x * tile_size_m &&
                   tile->origin.z == tile->tile_z * tile_size_m;
    for (uint32_t i = 0; i < tile->node_count; i++) {
        belongs &= CB_MAX(tile->nodes[i].x, tile->nodes[i].z) <= tile_size_m + CB_WALK_JOIN_M;
    }
    for (uint32_t i = 0; i < tile->test_count; i++) {
        belongs &= tile->tests[i].state < table->states.state_count;
    }
    return belongs;
}

static cb_status decode(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                        cb_zone_part *part, cb_error *error)
{
    const cb_table *table = &zones->store->table;
    cb_walk_tile *tile;
    CB_TRY(cb_walk_tile_read(&part->chunk, allocator, &tile, error));
    if (part->is_asset || !belongs_to(tile, &table->zones[zone], table)) {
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
