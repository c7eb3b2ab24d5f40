// The city's charts, decoded. docs/formats/nav.md gives their bytes.
#ifndef CB_RUNTIME_GROUND_ATLAS_ATLAS_FORMAT_H
#define CB_RUNTIME_GROUND_ATLAS_ATLAS_FORMAT_H

#include "runtime/ground/atlas/chart.h"

#define CB_CHUNK_NAV_ATLAS CB_CHUNK_TYPE('N', 'A', 'V', 'A') // At most one, city-wide.
#define CB_NAV_ATLAS_VERSION 1

typedef struct cb_baked_chart {
    int32_t tile_x, tile_z;
    uint32_t agent, when;
    cb_chart chart;
} cb_baked_chart;

// It has a chart for each unit that has ground, in the link step's order: by z, x, then agent.
typedef struct cb_chart_table {
    uint32_t chart_count, site_count;
    cb_baked_chart *charts;
    uint32_t *site_islands; // By site of the link table: the island, in its variant's chart.
} cb_chart_table;

void cb_chart_table_write(const cb_chart_table *table, cb_writer *writer);

// Keeps nothing of the chunk. Free the table even after a failure.
cb_status cb_chart_table_read(const cb_chunk *chunk, const cb_nav_settings *settings,
                              uint32_t when_count, const cb_allocator *allocator,
                              cb_chart_table *table, cb_error *error);
void cb_chart_table_free(const cb_allocator *allocator, cb_chart_table *table);

#endif
