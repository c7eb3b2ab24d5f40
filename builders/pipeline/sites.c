#include "builders/pipeline/sites.h"

#include <string.h>

static int compare_sites(const void *left, const void *right)
{
    const cb_site *a = left, *b = right;
    if (a->tile_z != b->tile_z) {
        return CB_COMPARE(a->tile_z, b->tile_z);
    }
    if (a->tile_x != b->tile_x) {
        return CB_COMPARE(a->tile_x, b->tile_x);
    }
    const int by_kind = strcmp(a->place.kind, b->place.kind);
    return by_kind != 0 || !a->place.name ? by_kind : strcmp(a->place.name, b->place.name);
}

static bool is_left_out(const cb_site *site, const cb_area *area, double size_m)
{
    return area && !site->place.name &&
           ((site->tile_x + 1.0) * size_m <= area->min_x || site->tile_x * size_m >= area->max_x ||
            (site->tile_z + 1.0) * size_m <= area->min_z || site->tile_z * size_m >= area->max_z);
}

static int32_t tile_of(double metres, double size_m)
{
    return (int32_t)CB_CLAMP(floor(metres / size_m), -1e9, 1e9);
}

bool cb_sites_bin(const cb_builder *builder, const cb_scene *scene, const cb_area *area,
                  cb_sites *sites, cb_bins *bins)
{
    if (!builder->sites(scene, sites)) {
        return false;
    }
    const double size_m = scene->settings.tile_size_m;
    cb_site *all = sites->items;
    for (size_t i = 0; i < sites->count; i++) {
        all[i].tile_x = tile_of(all[i].at.x, size_m);
        all[i].tile_z = tile_of(all[i].at.z, size_m);
    }
    cb_sort(all, sites->count, sizeof *all, compare_sites);
    for (size_t first = 0, end = 0; first < sites->count; first = end) {
        while (end < sites->count && compare_sites(&all[first], &all[end]) == 0) {
            end++;
        }
        const cb_bin bin = {.tile_x = all[first].tile_x,
                            .tile_z = all[first].tile_z,
                            .place = all[first].place,
                            .sites = &all[first],
                            .site_count = end - first};
        if (!is_left_out(&all[first], area, size_m) && !CB_PUSH(*bins, bin)) {
            return false;
        }
    }
    return true;
}
