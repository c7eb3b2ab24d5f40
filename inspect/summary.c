#include "inspect/summary.h"

#include "base/status.h"

#include <string.h>

static void count_zone(cb_zone_totals *totals, const cb_zone_entry *zone)
{
    totals->count++;
    totals->bytes += zone->stored_bytes;
    totals->largest_bytes = CB_MAX(totals->largest_bytes, zone->stored_bytes);
}

static cb_status count_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    (void)error;
    cb_summary *summary = user;
    summary->nav_tiles++;
    summary->nav_polygons += surface->tile.polygon_count;
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const cb_nav_triangle *triangle = &surface->triangles.items[i];
        const double area_m2 = cb_nav_triangle_area(surface, triangle);
        summary->nav_m2 += area_m2;
        summary->area_m2[triangle->area] += area_m2;
    }
    return CB_OK;
}

cb_status cb_summary_make(const cb_nav_source *source, cb_summary *summary, cb_error *error)
{
    *summary = (cb_summary){.area_m2 = calloc(source->settings.area_count + 1, sizeof(double))};
    if (!summary->area_m2) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_table *table = &source->store->table;
    for (uint32_t i = 0; i < table->zone_count; i++) {
        const cb_zone_entry *zone = &table->zones[i];
        const bool new_kind = i == 0 || strcmp(zone->kind, table->zones[i - 1].kind) != 0;
        if (new_kind && !CB_PUSH(summary->kinds, (cb_zone_totals){.kind = zone->kind})) {
            return CB_FAIL_MEMORY(error);
        }
        count_zone(&summary->kinds.items[summary->kinds.count - 1], zone);
        count_zone(&summary->zones, zone);
    }
    CB_TRY(cb_variety_measure(table, &summary->variety, error));
    return cb_nav_source_visit(source, NULL, count_tile, summary, error);
}

void cb_summary_free(cb_summary *summary)
{
    free(summary->kinds.items);
    free(summary->area_m2);
    free(summary->variety.state_tiles);
    *summary = (cb_summary){0};
}
