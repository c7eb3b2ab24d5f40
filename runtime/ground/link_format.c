#include "runtime/ground/link_format.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/status.h"

// The fewest bytes that each record takes.
enum { KIND_BYTES = 5, LINK_BYTES = 30, SITE_BYTES = 40 };

void cb_link_table_write(const cb_link_table *table, cb_writer *writer)
{
    cb_writer_u32(writer, table->kind_count);
    cb_writer_u32(writer, table->link_count);
    cb_writer_u32(writer, table->site_count);
    for (uint32_t i = 0; i < table->kind_count; i++) {
        cb_writer_text(writer, table->kinds[i]);
    }
    for (uint32_t i = 0; i < table->link_count; i++) {
        const cb_link_entry *link = &table->links[i];
        cb_writer_text(writer, link->name);
        cb_writer_f64(writer, link->cost);
        cb_writer_u32(writer, link->agent);
        cb_writer_u32(writer, link->kind);
        cb_writer_u32(writer, link->site_counts[CB_LINK_FROM]);
        cb_writer_u32(writer, link->site_counts[CB_LINK_TO]);
        cb_writer_u8(writer, link->both_ways);
    }
    for (uint32_t i = 0; i < table->site_count; i++) {
        const cb_link_site *site = &table->sites[i];
        cb_writer_i32(writer, site->tile_x);
        cb_writer_i32(writer, site->tile_z);
        cb_writer_u32(writer, site->when);
        cb_writer_u32(writer, site->patch);
        cb_writer_vec3(writer, site->at);
    }
}

static void read_links(cb_reader *reader, uint32_t agent_count, cb_link_table *table)
{
    uint64_t sites = 0;
    for (uint32_t i = 0; i < table->link_count; i++) {
        cb_link_entry *link = &table->links[i];
        link->name = cb_reader_text(reader);
        link->cost = cb_reader_f64(reader);
        link->agent = cb_reader_u32(reader);
        link->kind = cb_reader_u32(reader);
        link->first_site = (uint32_t)sites;
        for (int end = CB_LINK_FROM; end <= CB_LINK_TO; end++) {
            link->site_counts[end] = cb_reader_u32(reader);
            sites += link->site_counts[end];
        }
        link->both_ways = cb_reader_u8(reader) != 0;
        reader->failed |= !(link->cost > 0 && link->cost < INFINITY) ||
                          link->agent >= agent_count || link->kind >= table->kind_count;
    }
    reader->failed |= sites != table->site_count;
}

static void read_sites(cb_reader *reader, uint32_t when_count, cb_link_table *table)
{
    for (uint32_t i = 0; i < table->site_count; i++) {
        cb_link_site *site = &table->sites[i];
        site->tile_x = cb_reader_i32(reader);
        site->tile_z = cb_reader_i32(reader);
        site->when = cb_reader_u32(reader);
        site->patch = cb_reader_u32(reader);
        site->at = cb_reader_vec3(reader);
        reader->failed |= site->when >= when_count || !(cb_length(site->at) < 1e12);
    }
}

cb_status cb_link_table_read(const cb_chunk *chunk, uint32_t agent_count, uint32_t when_count,
                             const cb_allocator *allocator, cb_link_table *table, cb_error *error)
{
    *table = (cb_link_table){0};
    CB_TRY(cb_chunk_check_version(chunk, CB_NAV_LINKS_VERSION, "its list of links", error));
    cb_reader reader = cb_reader_of(chunk->content);
    table->kind_count = cb_reader_count(&reader, KIND_BYTES);
    table->link_count = cb_reader_count(&reader, LINK_BYTES);
    table->site_count = cb_reader_count(&reader, SITE_BYTES);
    table->kinds = cb_allocate(allocator, table->kind_count, sizeof *table->kinds);
    table->links = cb_allocate(allocator, table->link_count, sizeof *table->links);
    table->sites = cb_allocate(allocator, table->site_count, sizeof *table->sites);
    if (!table->kinds || !table->links || !table->sites) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < table->kind_count; i++) {
        table->kinds[i] = cb_reader_text(&reader);
    }
    read_links(&reader, agent_count, table);
    read_sites(&reader, when_count, table);
    return cb_reader_done(&reader) ? CB_OK
                                   : CB_FAIL(error, CB_ERR_CORRUPT, "the list of links is damaged");
}

void cb_link_table_free(const cb_allocator *allocator, cb_link_table *table)
{
    cb_release(allocator, table->kinds);
    cb_release(allocator, table->links);
    cb_release(allocator, table->sites);
    *table = (cb_link_table){0};
}

const cb_link_site *cb_link_table_site(const cb_link_table *table, const cb_link_entry *link,
                                       int end, const cb_states *states, const uint8_t *values)
{
    const uint32_t first = link->first_site + (end == CB_LINK_TO ? link->site_counts[0] : 0);
    for (uint32_t i = first; i < first + link->site_counts[end]; i++) {
        if (cb_when_holds(states, table->sites[i].when, values)) {
            return &table->sites[i];
        }
    }
    return NULL;
}
