#include "inspect/totals/summary.h"

#include "base/status.h"
#include "inspect/sources/nav_marks.h"

#include <string.h>

static void count_zone(cb_zone_totals *totals, const cb_zone_entry *zone)
{
    totals->count++;
    totals->bytes += zone->stored_bytes;
    totals->largest_bytes = CB_MAX(totals->largest_bytes, zone->stored_bytes);
}

typedef struct counter {
    const cb_nav_settings *settings;
    cb_summary *summary;
} counter;

static cb_status count_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    (void)error;
    const cb_nav_settings *settings = ((counter *)user)->settings;
    cb_summary *summary = ((counter *)user)->summary;
    summary->nav_tiles++;
    summary->nav_polygons += surface->tile.polygon_count;
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const cb_nav_triangle *triangle = &surface->triangles.items[i];
        const double area_m2 = cb_nav_triangle_area(surface, triangle);
        summary->nav_m2 += area_m2;
        summary->area_m2[triangle->area] += area_m2;
        const uint8_t area = surface->tile.polygons[triangle->polygon].area;
        const cb_nav_overlay *overlay = cb_nav_overlay_of(settings, surface->areas[area]);
        for (uint32_t k = 0; overlay && k < overlay->region_count; k++) {
            summary->region_m2[settings->overlay_regions[overlay->first_region + k]] += area_m2;
        }
    }
    return CB_OK;
}

cb_status cb_summary_make(const cb_nav_source *source, cb_summary *summary, cb_error *error)
{
    *summary = (cb_summary){.area_m2 = calloc(source->settings.area_count + 1, sizeof(double)),
                            .region_m2 = calloc(source->settings.region_count + 1, sizeof(double)),
                            .kind_links = calloc(source->links.kind_count + 1, sizeof(uint64_t))};
    if (!summary->area_m2 || !summary->region_m2 || !summary->kind_links) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < source->links.link_count; i++) {
        const cb_link_entry *link = &source->links.links[i];
        const cb_link_site *ends[2];
        summary->kind_links[link->kind] += cb_nav_link_ends(source, link, ends);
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
    return cb_nav_source_visit(source, NULL, count_tile, &(counter){&source->settings, summary},
                               error);
}

void cb_summary_free(cb_summary *summary)
{
    free(summary->kinds.items);
    free(summary->area_m2);
    free(summary->region_m2);
    free(summary->kind_links);
    free(summary->variety.state_tiles);
    *summary = (cb_summary){0};
}
