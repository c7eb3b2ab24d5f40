#include "builders/nav/expectation_format.h"

#include "base/maths.h"
#include "base/status.h"
#include "runtime/ground/link_format.h"

static void write_route(const cb_named_route *route, cb_writer *writer)
{
    cb_writer_text(writer, route->name);
    cb_writer_text(writer, route->written_name);
    cb_writer_vec3(writer, route->from);
    cb_writer_vec3(writer, route->to);
    cb_writer_f64(writer, route->max_length_m);
    cb_writer_u32(writer, route->agent);
    cb_writer_u32(writer, route->when);
    cb_writer_u8(writer, route->expect);
}

static void write_loose_end(const cb_loose_end *end, const uint32_t *grounds, cb_writer *writer)
{
    cb_writer_text(writer, end->name);
    cb_writer_text(writer, end->kind);
    cb_writer_vec3(writer, end->at);
    cb_writer_vec3(writer, end->link_from);
    cb_writer_u32(writer, end->agent);
    cb_writer_u32(writer, end->when);
    cb_writer_u8(writer, end->end);
    cb_writer_u32(writer, end->ground_count);
    for (uint32_t i = 0; i < end->ground_count; i++) {
        cb_writer_u32(writer, grounds[end->first_ground + i]);
    }
}

void cb_expectations_write(const cb_expectations *expectations, uint32_t state_count,
                           cb_writer *writer)
{
    cb_writer_u32(writer, (uint32_t)expectations->routes.count);
    for (size_t i = 0; i < expectations->routes.count; i++) {
        write_route(&expectations->routes.items[i], writer);
    }
    cb_writer_u32(writer, (uint32_t)expectations->loose_ends.count);
    for (size_t i = 0; i < expectations->loose_ends.count; i++) {
        write_loose_end(&expectations->loose_ends.items[i], expectations->grounds.items, writer);
    }
    const size_t combinations = state_count > 0 ? expectations->combinations.count : 0;
    cb_writer_u32(writer, (uint32_t)combinations);
    for (size_t i = 0; i < combinations; i++) {
        cb_writer_put(writer, expectations->combinations.items[i], state_count);
    }
}

// Damage fails the reader. The functions that take it return false if memory ran out.
typedef struct reading {
    cb_reader reader;
    const cb_states *states;
    uint32_t agent_count;
    cb_expectations *out;
} reading;

static uint32_t read_index(cb_reader *reader, uint32_t count)
{
    const uint32_t index = cb_reader_u32(reader);
    reader->failed |= index >= count;
    return index;
}

static cb_vec3 read_point(cb_reader *reader)
{
    const cb_vec3 point = cb_reader_vec3(reader);
    reader->failed |= !cb_is_finite(point);
    return point;
}

static bool read_route(reading *self)
{
    cb_reader *reader = &self->reader;
    cb_named_route route;
    route.name = cb_reader_text(reader);
    route.written_name = cb_reader_text(reader);
    route.from = read_point(reader);
    route.to = read_point(reader);
    route.max_length_m = cb_reader_f64(reader);
    route.agent = read_index(reader, self->agent_count);
    route.when = read_index(reader, self->states->when_count);
    route.expect = cb_reader_u8(reader);
    reader->failed |= !(route.max_length_m >= 0) || route.expect >= CB_OUTCOME_COUNT;
    return CB_PUSH(self->out->routes, route);
}

static bool read_loose_end(reading *self)
{
    cb_reader *reader = &self->reader;
    cb_loose_end end = {.first_ground = (uint32_t)self->out->grounds.count};
    end.name = cb_reader_text(reader);
    end.kind = cb_reader_text(reader);
    end.at = read_point(reader);
    end.link_from = read_point(reader);
    end.agent = read_index(reader, self->agent_count);
    end.when = read_index(reader, self->states->when_count);
    end.end = cb_reader_u8(reader);
    end.ground_count = cb_reader_count(reader, sizeof(uint32_t));
    reader->failed |= end.end > CB_LINK_TO;
    for (uint32_t i = 0; i < end.ground_count; i++) {
        if (!CB_PUSH(self->out->grounds, read_index(reader, self->states->when_count))) {
            return false;
        }
    }
    return CB_PUSH(self->out->loose_ends, end);
}

static bool read_combination(reading *self)
{
    const uint8_t *values = cb_reader_take(&self->reader, self->states->state_count, 1);
    for (uint32_t i = 0; values && i < self->states->state_count; i++) {
        self->reader.failed |= values[i] >= self->states->states[i].value_count;
    }
    return CB_PUSH(self->out->combinations, values);
}

static bool read_list(reading *self, bool (*read_item)(reading *))
{
    bool kept = true;
    for (uint32_t left = cb_reader_count(&self->reader, 1);
         left > 0 && kept && !self->reader.failed; left--) {
        kept = read_item(self);
    }
    return kept;
}

cb_status cb_expectations_read(const cb_chunk *chunk, const cb_states *states, uint32_t agent_count,
                               cb_expectations *expectations, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_EXPECTATIONS_VERSION, "its list of things to check",
                                  error));
    reading self = {cb_reader_of(chunk->content), states, agent_count, expectations};
    if (!read_list(&self, read_route) || !read_list(&self, read_loose_end) ||
        !read_list(&self, read_combination)) {
        return CB_FAIL_MEMORY(error);
    }
    return cb_reader_done(&self.reader)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "its list of things to check is damaged");
}

void cb_expectations_free(cb_expectations *expectations)
{
    free(expectations->routes.items);
    free(expectations->loose_ends.items);
    free(expectations->grounds.items);
    free((void *)expectations->combinations.items);
    *expectations = (cb_expectations){0};
}
