// A unit's section holds the keys of its areas, a chart of all its islands, and each polygon's
// island. Only the link step knows which islands a link ends on, so it does the trimming.
#include "builders/nav/charts.h"

#include "base/status.h"
#include "builders/nav/summary.h"
#include "runtime/ground/grid.h"

enum { MAX_AREAS = UINT8_MAX + 1 };

static void write_section(const cb_nav_tile_data *data, const cb_graph *graph,
                          const cb_chart *chart, cb_writer *summary)
{
    const size_t section = cb_nav_section_begin(summary, CB_SECTION_CHART);
    cb_writer_u32(summary, data->area_count);
    for (uint32_t i = 0; i < data->area_count; i++) {
        cb_writer_u64(summary, data->areas[i]);
    }
    cb_chart_write(chart, summary);
    cb_writer_u32(summary, graph->polygon_count);
    for (uint32_t i = 0; i < graph->polygon_count; i++) {
        cb_writer_varint(summary, graph->polygons[i].island - graph->islands);
    }
    cb_nav_section_end(summary, section);
}

// The tile is made by the runtime's own steps, so that its islands get the same numbers there.
cb_status cb_charts_summarize(const cb_nav_tile_data *data, const cb_nav_settings *settings,
                              cb_writer *summary, cb_error *error)
{
    uint32_t areas[MAX_AREAS];
    for (uint32_t i = 0; i < MAX_AREAS; i++) {
        areas[i] = i;
    }
    cb_ground_tile tile = {0};
    cb_chart chart = {0};
    cb_status status = cb_surface_build(NULL, settings, data, &tile.surface, error);
    if (status == CB_ERR_CORRUPT) { // The tile is sound, so only Detour's limit is left.
        status = CB_FAIL(error, CB_ERR_INPUT,
                         "a slope climbs more than the limit of %d cell heights within one "
                         "polygon; raise settings.cell_height, or lower the agent's slope",
                         CB_DETOUR_MAX_EXTENT);
    }
    const cb_graph_source source = {.tile = &tile,
                                    .data = data,
                                    .areas = areas,
                                    .origin = tile.surface.origin,
                                    .tile_cells = settings->tile_cells};
    if (status == CB_OK) {
        const bool charted = cb_graph_build(NULL, &source, &tile.graph) &&
                             cb_rim_build(NULL, &source, &tile.graph, &tile.rim) &&
                             cb_chart_make(NULL, &tile, settings->tile_cells, &chart);
        if (charted) {
            write_section(data, &tile.graph, &chart, summary);
        }
        status = charted && !summary->failed ? CB_OK : CB_FAIL_MEMORY(error);
    }
    cb_chart_free(NULL, &chart);
    cb_release(NULL, tile.rim.edges);
    cb_graph_free(NULL, &tile.graph);
    cb_surface_free(NULL, &tile.surface);
    return status;
}

typedef struct binder {
    const cb_nav_settings *settings;
    const cb_link_table *links;
    uint32_t *first_sites; // By unit, and `next_sites` by site: lists that count from one.
    uint32_t *next_sites;
    cb_chart_table table;
} binder;

static cb_status read_chart(const binder *b, cb_reader *reader, cb_chart *chart)
{
    uint32_t areas[MAX_AREAS] = {0};
    const uint32_t area_count = cb_reader_u32(reader);
    if (area_count > MAX_AREAS) {
        return CB_ERR_CORRUPT;
    }
    for (uint32_t i = 0; i < area_count; i++) {
        areas[i] = cb_nav_area_of_key(b->settings, cb_reader_u64(reader));
    }
    CB_TRY(cb_chart_read(reader, area_count, b->settings->tile_cells, NULL, chart));
    for (uint32_t i = 0; i < chart->island_count; i++) {
        chart->islands[i].area = areas[chart->islands[i].area];
    }
    return CB_OK;
}

// Gives the unit's sites their islands, and keeps those islands in the chart.
static cb_status trim_chart(binder *b, size_t unit, cb_reader *reader, cb_chart *chart)
{
    const uint32_t patch_count = cb_reader_count(reader, 1);
    uint32_t *islands = cb_allocate(NULL, patch_count, sizeof *islands);
    uint32_t *places = cb_allocate(NULL, chart->island_count, sizeof *places);
    const bool has_room = islands && places;
    for (uint32_t i = 0; has_room && i < patch_count; i++) {
        islands[i] = (uint32_t)cb_reader_varint(reader);
        reader->failed |= islands[i] >= chart->island_count;
    }
    for (uint32_t i = b->first_sites[unit]; has_room && i; i = b->next_sites[i - 1]) {
        const uint32_t patch = b->links->sites[i - 1].patch;
        reader->failed |= patch >= patch_count;
        if (!reader->failed) {
            places[islands[patch]] = 1;
        }
    }
    if (has_room && !reader->failed) {
        cb_chart_trim(chart, places);
        for (uint32_t i = b->first_sites[unit]; i; i = b->next_sites[i - 1]) {
            b->table.site_islands[i - 1] = places[islands[b->links->sites[i - 1].patch]];
        }
    }
    cb_release(NULL, islands);
    cb_release(NULL, places);
    return !has_room ? CB_ERR_MEMORY : reader->failed ? CB_ERR_CORRUPT : CB_OK;
}

static cb_status bind_charts(binder *b, const cb_link_input *input, cb_error *error)
{
    for (size_t i = 0; i < input->unit_count; i++) {
        const cb_unit_summary *unit = &input->units[i];
        cb_reader reader = cb_reader_of(cb_nav_section(unit->summary, CB_SECTION_CHART));
        if (reader.size == 0) {
            continue;
        }
        cb_baked_chart *baked = &b->table.charts[b->table.chart_count++];
        *baked = (cb_baked_chart){unit->tile_x, unit->tile_z, unit->layer, unit->when, {0}};
        cb_status status = read_chart(b, &reader, &baked->chart);
        status = status == CB_OK ? trim_chart(b, i, &reader, &baked->chart) : status;
        if (status != CB_OK) {
            return status == CB_ERR_MEMORY
                       ? CB_FAIL_MEMORY(error)
                       : CB_FAIL(error, status, "tile (%d, %d): its chart is damaged", unit->tile_x,
                                 unit->tile_z);
        }
    }
    return CB_OK;
}

cb_status cb_charts_link(const cb_link_input *input, const cb_nav_settings *settings,
                         const cb_joined_links *links, cb_output *output, cb_error *error)
{
    const uint32_t site_count = links->table.site_count;
    binder b = {.settings = settings,
                .links = &links->table,
                .first_sites = cb_allocate(NULL, input->unit_count, sizeof(uint32_t)),
                .next_sites = cb_allocate(NULL, site_count, sizeof(uint32_t)),
                .table = {.site_count = site_count,
                          .charts = cb_allocate(NULL, input->unit_count, sizeof(cb_baked_chart)),
                          .site_islands = cb_allocate(NULL, site_count, sizeof(uint32_t))}};
    cb_writer *content = cb_output_add(output, CB_CHUNK_NAV_ATLAS, CB_NAV_ATLAS_VERSION);
    const bool has_room =
        content && b.first_sites && b.next_sites && b.table.charts && b.table.site_islands;
    for (uint32_t i = 0; has_room && i < site_count; i++) {
        b.next_sites[i] = b.first_sites[links->site_units[i]];
        b.first_sites[links->site_units[i]] = i + 1;
    }
    cb_status status = has_room ? bind_charts(&b, input, error) : CB_FAIL_MEMORY(error);
    if (status == CB_OK) {
        cb_chart_table_write(&b.table, content);
        status = content->failed ? CB_FAIL_MEMORY(error) : CB_OK;
    }
    cb_chart_table_free(NULL, &b.table);
    cb_release(NULL, b.first_sites);
    cb_release(NULL, b.next_sites);
    return status;
}
