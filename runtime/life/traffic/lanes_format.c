#include "base/memory.h"
#include "base/status.h"
#include "runtime/life/traffic/lanes.h"

enum { POINT_BYTES = 16, LANE_BYTES = 12, SHAPE_BYTES = 24, TURN_BYTES = 12 };
enum { JUNCTION_BYTES = 24, SPAN_BYTES = 20 };

#define MAX_NUMBER 1e8 // No place, length or speed is larger.

static void write_lanes(const cb_lanes *self, cb_writer *writer)
{
    cb_writer_u32(writer, self->point_count);
    for (uint32_t i = 0; i < self->point_count; i++) {
        cb_writer_floats(writer, self->points[i].at, 3);
        cb_writer_f32(writer, self->points[i].speed_m_s);
    }
    cb_writer_u32(writer, self->lane_count);
    for (uint32_t i = 0; i < self->lane_count; i++) {
        const cb_lane *lane = &self->lanes[i];
        cb_writer_u32(writer, lane->point_count);
        cb_writer_u32(writer, lane->when);
        for (int end = 0; end < 2; end++) {
            cb_writer_u8(writer, lane->signals[end].phase_count);
            cb_writer_u8(writer, lane->signals[end].start_s);
        }
    }
}

static void write_turns(const cb_lanes *self, cb_writer *writer)
{
    cb_writer_u32(writer, self->shape_count);
    for (uint32_t i = 0; i < self->shape_count; i++) {
        const cb_turn_shape *shape = &self->shapes[i];
        cb_writer_floats(writer, shape->handles_m, 2);
        cb_writer_f32(writer, shape->length_m);
        cb_writer_f32(writer, shape->speed_m_s);
        cb_writer_put(writer, shape->knots, sizeof shape->knots);
        cb_writer_u8(writer, shape->turns_back);
    }
    cb_writer_u32(writer, self->turn_count);
    for (uint32_t i = 0; i < self->turn_count; i++) {
        const cb_turn *turn = &self->turns[i];
        cb_writer_u32(writer, turn->from);
        cb_writer_u32(writer, turn->to);
        cb_writer_u32(writer, turn->shape);
    }
}

static void write_junctions(const cb_lanes *self, cb_writer *writer)
{
    cb_writer_u32(writer, self->clearance_count);
    cb_writer_put(writer, self->clearances, self->clearance_count);
    cb_writer_u32(writer, self->junction_count);
    for (uint32_t i = 0; i < self->junction_count; i++) {
        cb_writer_floats(writer, self->junctions[i].at, 3);
        cb_writer_f32(writer, self->junctions[i].reach_m);
        cb_writer_u32(writer, self->junctions[i].turn_count);
        cb_writer_u32(writer, self->junctions[i].first_clearance);
    }
}

void cb_lanes_write(const cb_lanes *lanes, cb_writer *writer)
{
    cb_writer_vec3(writer, lanes->origin);
    write_lanes(lanes, writer);
    write_turns(lanes, writer);
    write_junctions(lanes, writer);
    cb_writer_u32(writer, lanes->span_count);
    for (uint32_t i = 0; i < lanes->span_count; i++) {
        const cb_way_span *span = &lanes->spans[i];
        cb_writer_u32(writer, span->way);
        cb_writer_u32(writer, span->when);
        cb_writer_floats(writer, (float[]){span->from_m, span->to_m, span->speed_m_s}, 3);
    }
}

typedef struct parser {
    cb_reader reader;
    const cb_store *store;
    bool is_out_of_memory;
} parser;

static bool require(parser *p, bool holds)
{
    p->reader.failed = p->reader.failed || !holds;
    return !p->reader.failed;
}

static void *read_array(parser *p, uint32_t *count, size_t stored_size, size_t item_size)
{
    *count = cb_reader_count(&p->reader, stored_size);
    void *items = cb_allocate(&p->store->allocator, *count, item_size);
    p->is_out_of_memory = p->is_out_of_memory || !items;
    require(p, items != NULL);
    *count = items ? *count : 0;
    return items;
}

static float read_number(parser *p, double least)
{
    const float value = cb_reader_f32(&p->reader);
    require(p, value >= least && value <= MAX_NUMBER);
    return value;
}

static void read_place(parser *p, float at[3])
{
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = read_number(p, -MAX_NUMBER);
    }
}

static uint32_t read_index(parser *p, uint32_t count)
{
    const uint32_t index = cb_reader_u32(&p->reader);
    require(p, index < count);
    return index;
}

static uint32_t read_when(parser *p)
{
    return read_index(p, CB_MAX(p->store->table.states.when_count, 1));
}

static void read_lanes(parser *p, cb_lanes *self)
{
    self->points = read_array(p, &self->point_count, POINT_BYTES, sizeof *self->points);
    for (uint32_t i = 0; self->points && i < self->point_count; i++) {
        read_place(p, self->points[i].at);
        self->points[i].speed_m_s = read_number(p, 0);
    }
    self->lanes = read_array(p, &self->lane_count, LANE_BYTES, sizeof *self->lanes);
    uint32_t first = 0;
    for (uint32_t i = 0; i < self->lane_count; i++) {
        cb_lane *lane = &self->lanes[i];
        lane->first_point = first;
        lane->point_count = read_index(p, self->point_count - first + 1);
        lane->when = read_when(p);
        for (int end = 0; end < 2; end++) {
            lane->signals[end].phase_count = cb_reader_u8(&p->reader);
            lane->signals[end].start_s = cb_reader_u8(&p->reader);
        }
        if (!require(p, lane->point_count >= 2)) {
            return;
        }
        lane->length_m = cb_lane_measure(&self->points[first], lane->point_count);
        require(p, lane->length_m >= CB_MIN_LANE_M && lane->length_m <= MAX_NUMBER);
        first += lane->point_count;
    }
    require(p, first == self->point_count);
}

static void read_shapes(parser *p, cb_lanes *self)
{
    self->shapes = read_array(p, &self->shape_count, SHAPE_BYTES, sizeof *self->shapes);
    for (uint32_t i = 0; i < self->shape_count; i++) {
        cb_turn_shape *shape = &self->shapes[i];
        shape->handles_m[0] = read_number(p, 0);
        shape->handles_m[1] = read_number(p, 0);
        shape->length_m = read_number(p, 1);
        shape->speed_m_s = read_number(p, 0);
        for (size_t k = 0; k < sizeof shape->knots; k++) {
            shape->knots[k] = cb_reader_u8(&p->reader);
        }
        shape->turns_back = cb_reader_u8(&p->reader) != 0;
    }
}

static void read_turns(parser *p, cb_lanes *self)
{
    self->turns = read_array(p, &self->turn_count, TURN_BYTES, sizeof *self->turns);
    for (uint32_t i = 0; i < self->turn_count; i++) {
        cb_turn *turn = &self->turns[i];
        turn->from = read_index(p, self->lane_count);
        turn->to = read_index(p, self->lane_count);
        turn->shape = read_index(p, self->shape_count);
        if (p->reader.failed) {
            return;
        }
        cb_lane *lane = &self->lanes[turn->from];
        lane->first_exit = lane->exit_count ? lane->first_exit : i;
        require(p, lane->first_exit + lane->exit_count++ == i);
    }
}

static void read_junctions(parser *p, cb_lanes *self)
{
    self->clearances = read_array(p, &self->clearance_count, 1, 1);
    for (uint32_t i = 0; i < self->clearance_count; i++) {
        self->clearances[i] = cb_reader_u8(&p->reader);
    }
    self->junctions = read_array(p, &self->junction_count, JUNCTION_BYTES, sizeof *self->junctions);
    uint32_t turn = 0;
    for (uint32_t i = 0; i < self->junction_count; i++) {
        cb_junction *junction = &self->junctions[i];
        read_place(p, junction->at);
        junction->reach_m = read_number(p, 0);
        junction->turn_count =
            read_index(p, CB_MIN(self->turn_count - turn, CB_MAX_JUNCTION_TURNS) + 1);
        junction->first_clearance = cb_reader_u32(&p->reader);
        const uint64_t size = (uint64_t)junction->turn_count * junction->turn_count;
        if (!require(p, junction->first_clearance + size <= self->clearance_count)) {
            return;
        }
        junction->first_turn = turn;
        while (turn < junction->first_turn + junction->turn_count) {
            self->turns[turn++].junction = i;
        }
    }
    require(p, turn == self->turn_count);
}

static void read_spans(parser *p, cb_lanes *self)
{
    self->spans = read_array(p, &self->span_count, SPAN_BYTES, sizeof *self->spans);
    for (uint32_t i = 0; i < self->span_count; i++) {
        cb_way_span *span = &self->spans[i];
        span->way = read_index(p, cb_way_count(self));
        span->when = read_when(p);
        span->from_m = read_number(p, 0);
        span->to_m = read_number(p, span->from_m);
        span->speed_m_s = read_number(p, 0);
        require(p, i == 0 || span[-1].way <= span->way);
    }
}

static cb_status parse(const cb_store *store, const cb_chunk *chunk, cb_lanes *self,
                       cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_LANES_VERSION, "its lane graph", error));
    parser p = {.reader = cb_reader_of(chunk->content), .store = store};
    self->digest = cb_hash128(chunk->content.data, chunk->content.size);
    self->state_count = store->table.states.state_count;
    self->origin = cb_reader_vec3(&p.reader);
    require(&p, cb_is_finite(self->origin));
    read_lanes(&p, self);
    read_shapes(&p, self);
    read_turns(&p, self);
    read_junctions(&p, self);
    read_spans(&p, self);
    if (p.is_out_of_memory) {
        return CB_FAIL_MEMORY(error);
    }
    return cb_reader_done(&p.reader)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "its lane graph is damaged; build the world again");
}

cb_status cb_lanes_read(const cb_store *store, const cb_chunk *chunk, cb_lanes **lanes,
                        cb_error *error)
{
    *lanes = cb_allocate(&store->allocator, 1, sizeof **lanes);
    const cb_status status = *lanes ? parse(store, chunk, *lanes, error) : CB_FAIL_MEMORY(error);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s", store->path);
        cb_lanes_destroy(&store->allocator, *lanes);
        *lanes = NULL;
    }
    return status;
}

cb_status cb_lanes_load(const cb_store *store, cb_lanes **lanes, cb_error *error)
{
    *lanes = NULL;
    cb_chunk chunk;
    cb_status status = cb_store_unpack(store, CB_CHUNK_LANES, &chunk, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    status = cb_lanes_read(store, &chunk, lanes, error);
    cb_chunk_free(&store->allocator, &chunk);
    return status;
}

void cb_lanes_destroy(const cb_allocator *allocator, cb_lanes *lanes)
{
    if (lanes) {
        void *parts[] = {lanes->points,     lanes->lanes, lanes->turns,  lanes->junctions,
                         lanes->clearances, lanes->spans, lanes->shapes, lanes};
        for (size_t i = 0; i < CB_COUNT_OF(parts); i++) {
            cb_release(allocator, parts[i]);
        }
    }
}

uint64_t cb_lanes_memory_bytes(const cb_lanes *lanes)
{
    return lanes->point_count * sizeof(cb_lane_point) + lanes->lane_count * sizeof(cb_lane) +
           lanes->shape_count * sizeof(cb_turn_shape) + lanes->turn_count * sizeof(cb_turn) +
           lanes->junction_count * sizeof(cb_junction) + lanes->clearance_count +
           lanes->span_count * sizeof(cb_way_span);
}

cb_status cb_lanes_missing(const cb_store *store, cb_error *error)
{
    return CB_FAIL(error, CB_NOT_FOUND,
                   "%s has no lanes; give its scene roads, and build \"lanes\"", store->path);
}
