#include "runtime/scenery/probes/format.h"

#include "base/status.h"
#include "runtime/zones.h"

enum { STATE_SIZE = 4, PROBE_SIZE = 37, INDOORS = 1 };

static void write_point(cb_writer *writer, cb_vec3 point)
{
    cb_writer_f32(writer, (float)point.x);
    cb_writer_f32(writer, (float)point.y);
    cb_writer_f32(writer, (float)point.z);
}

static cb_vec3 read_point(cb_reader *reader, cb_vec3 origin)
{
    origin.x += cb_reader_f32(reader);
    origin.y += cb_reader_f32(reader);
    origin.z += cb_reader_f32(reader);
    return origin;
}

void cb_probe_page_write(cb_vec3 origin, cb_bytes states, const cb_reflection_probe *probes,
                         size_t count, cb_writer *writer)
{
    cb_writer_vec3(writer, origin);
    cb_writer_u32(writer, (uint32_t)(states.size / STATE_SIZE));
    cb_writer_u32(writer, (uint32_t)count);
    cb_writer_put(writer, states.data, states.size);
    for (size_t i = 0; i < count; i++) {
        write_point(writer, probes[i].at);
        write_point(writer, probes[i].room.min);
        write_point(writer, probes[i].room.max);
        cb_writer_u8(writer, probes[i].indoors ? INDOORS : 0);
    }
}

bool cb_probe_page_open(cb_bytes bytes, cb_probe_page *page)
{
    cb_reader reader = cb_reader_of(bytes);
    page->origin = cb_reader_vec3(&reader);
    page->state_count = cb_reader_u32(&reader);
    page->probe_count = cb_reader_u32(&reader);
    page->states = cb_reader_take(&reader, page->state_count, STATE_SIZE);
    page->probes = cb_reader_take(&reader, page->probe_count, PROBE_SIZE);
    return cb_reader_done(&reader);
}

uint32_t cb_probe_page_state(const cb_probe_page *page, uint32_t index)
{
    cb_reader reader =
        cb_reader_of((cb_bytes){page->states + (size_t)index * STATE_SIZE, STATE_SIZE});
    return cb_reader_u32(&reader);
}

cb_reflection_probe cb_probe_page_probe(const cb_probe_page *page, uint32_t index)
{
    cb_reader reader =
        cb_reader_of((cb_bytes){page->probes + (size_t)index * PROBE_SIZE, PROBE_SIZE});
    cb_reflection_probe probe;
    probe.at = read_point(&reader, page->origin);
    probe.room.min = read_point(&reader, page->origin);
    probe.room.max = read_point(&reader, page->origin);
    probe.indoors = cb_reader_u8(&reader) & INDOORS;
    return probe;
}

static cb_status check_page(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                            cb_zone_part *part, cb_error *error)
{
    (void)zone, (void)allocator;
    CB_TRY(cb_chunk_check_version(&part->chunk, CB_PROBES_VERSION, "its probes", error));
    cb_probe_page page;
    bool sound = cb_probe_page_open(part->chunk.content, &page);
    for (uint32_t i = 0; sound && i < page.state_count; i++) {
        sound = cb_probe_page_state(&page, i) < zones->store->table.states.state_count;
    }
    for (uint32_t i = 0; sound && i < page.probe_count; i++) {
        const cb_reflection_probe probe = cb_probe_page_probe(&page, i);
        sound = cb_is_finite(probe.at) && cb_is_finite(probe.room.min) &&
                cb_is_finite(probe.room.max) && cb_box_distance(probe.room, probe.at) == 0;
    }
    return sound ? CB_OK : CB_FAIL(error, CB_ERR_CORRUPT, "its reflection probes are damaged");
}

const cb_zone_product cb_probe_page_product = {
    .type = CB_CHUNK_PROBES, .keeps_content = true, .decode = check_page};
