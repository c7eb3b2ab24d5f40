// A chart's bytes. Numbers that rise are stored as steps, which keeps them short.
#include "base/memory.h"
#include "runtime/ground/atlas/chart.h"

static void write_gate(const cb_chart *chart, const cb_gate *gate, uint32_t last_from,
                       cb_writer *writer)
{
    cb_writer_varint(writer, gate->from - last_from);
    cb_writer_varint(writer, gate->to - gate->from - 1);
    cb_writer_varint(writer, gate->island);
    cb_writer_varint(writer, gate->knot_count - 1);
    cb_knot last = {-1, 0};
    for (uint32_t i = 0; i < gate->knot_count; i++) {
        const cb_knot knot = chart->knots[gate->first_knot + i];
        cb_writer_varint(writer, knot.along - last.along - 1);
        cb_writer_varint(writer, (int64_t)knot.y - last.y);
        last = knot;
    }
}

void cb_chart_write(const cb_chart *chart, cb_writer *writer)
{
    cb_writer_u32(writer, chart->island_count);
    cb_writer_u32(writer, chart->bridge_count);
    cb_writer_u32(writer, chart->knot_count);
    for (int side = 0; side < CB_SIDES; side++) {
        cb_writer_u32(writer, chart->first_gates[side + 1] - chart->first_gates[side]);
    }
    for (uint32_t i = 0, next = 0; i < chart->island_count; next = chart->islands[i++].number + 1) {
        cb_writer_varint(writer, chart->islands[i].number - next);
        cb_writer_varint(writer, chart->islands[i].area);
    }
    for (uint32_t i = 0; i < chart->bridge_count; i++) {
        cb_writer_varint(writer, chart->bridges[i].islands[0]);
        cb_writer_varint(writer, chart->bridges[i].islands[1]);
    }
    for (int side = 0; side < CB_SIDES; side++) {
        const uint32_t first = chart->first_gates[side];
        for (uint32_t i = first; i < chart->first_gates[side + 1]; i++) {
            write_gate(chart, &chart->gates[i], i > first ? chart->gates[i - 1].from : 0, writer);
        }
    }
}

// Reads a step up from `base`, and fails unless it lands below `end`.
static uint32_t read_rise(cb_reader *reader, int64_t base, int64_t end)
{
    const int64_t step = cb_reader_varint(reader);
    reader->failed |= step < 0 || step >= end - base;
    return reader->failed ? 0 : (uint32_t)(base + step);
}

static void read_knots(cb_reader *reader, uint32_t tile_cells, cb_knot *knots, uint32_t count)
{
    cb_knot last = {-1, 0};
    for (uint32_t i = 0; i < count && !reader->failed; i++) {
        last.along = (int32_t)read_rise(reader, last.along + 1,
                                        (int64_t)tile_cells * CB_NAV_DETAIL_STEPS + 1);
        const int64_t rise = cb_reader_varint(reader);
        reader->failed |= rise < -CB_NAV_MAX_Y - last.y || rise > CB_NAV_MAX_Y - last.y;
        last.y += reader->failed ? 0 : (int32_t)rise;
        knots[i] = last;
    }
}

static void read_gates(cb_reader *reader, uint32_t tile_cells, cb_chart *chart)
{
    const int64_t length = (int64_t)tile_cells * CB_PLANE_STEPS;
    uint32_t knots = 0;
    for (int side = 0; side < CB_SIDES; side++) {
        const uint32_t first = chart->first_gates[side];
        for (uint32_t i = first; i < chart->first_gates[side + 1] && !reader->failed; i++) {
            cb_gate *gate = &chart->gates[i];
            gate->from = read_rise(reader, i > first ? gate[-1].from : 0, length);
            gate->to = read_rise(reader, gate->from + 1, length + 1);
            gate->island = read_rise(reader, 0, chart->island_count);
            gate->first_knot = knots;
            gate->knot_count = read_rise(reader, 1, (int64_t)chart->knot_count - knots + 1);
            read_knots(reader, tile_cells, &chart->knots[knots], gate->knot_count);
            knots += gate->knot_count;
        }
    }
    reader->failed |= knots != chart->knot_count;
}

cb_status cb_chart_read(cb_reader *reader, uint32_t area_count, uint32_t tile_cells,
                        const cb_allocator *allocator, cb_chart *chart)
{
    *chart = (cb_chart){0};
    chart->island_count = cb_reader_count(reader, 2);
    chart->bridge_count = cb_reader_count(reader, 2);
    chart->knot_count = cb_reader_count(reader, 2);
    for (int side = 0; side < CB_SIDES; side++) {
        chart->first_gates[side + 1] = chart->first_gates[side] + cb_reader_count(reader, 6);
        reader->failed |= chart->first_gates[side + 1] < chart->first_gates[side];
    }
    if (reader->failed) {
        return CB_ERR_CORRUPT;
    }
    chart->islands = cb_allocate(allocator, chart->island_count, sizeof *chart->islands);
    chart->bridges = cb_allocate(allocator, chart->bridge_count, sizeof *chart->bridges);
    chart->gates = cb_allocate(allocator, chart->first_gates[CB_SIDES], sizeof *chart->gates);
    chart->knots = cb_allocate(allocator, chart->knot_count, sizeof *chart->knots);
    if (!chart->islands || !chart->bridges || !chart->gates || !chart->knots) {
        return CB_ERR_MEMORY;
    }
    for (uint32_t i = 0, next = 0; i < chart->island_count; next = chart->islands[i++].number + 1) {
        chart->islands[i].number = read_rise(reader, next, CB_UNCHARTED);
        chart->islands[i].area = read_rise(reader, 0, area_count);
    }
    for (uint32_t i = 0; i < chart->bridge_count; i++) {
        chart->bridges[i].islands[0] = read_rise(reader, 0, chart->island_count);
        chart->bridges[i].islands[1] = read_rise(reader, 0, chart->island_count);
    }
    read_gates(reader, tile_cells, chart);
    return reader->failed ? CB_ERR_CORRUPT : CB_OK;
}
