#include "inspect/draw/band.h"

#include "base/status.h"
#include "builders/map/map_format.h"
#include "builders/map/scan.h"
#include "inspect/sources/nav_marks.h"

typedef struct map_visit {
    cb_band *band;
    cb_map_tile tile;
} map_visit;

// Lit from the north-west, as relief maps are, and paled so that any ground can carry a tint.
static cb_sample light_run(const cb_map_run *run)
{
    const float x = (float)run->tilt_x / CB_MAP_TILT_STEPS,
                z = (float)run->tilt_z / CB_MAP_TILT_STEPS;
    const float y = sqrtf(fmaxf(1 - x * x - z * z, 0));
    const float light = 0.55F + 0.45F * y - 0.22F * x - 0.3F * z;
    const float grey = (float)(run->color[0] + run->color[1] + run->color[2]) / 3;
    cb_sample sample = {.nav_y = CB_NOT_SAMPLED};
    for (int i = 0; i < 3; i++) {
        sample.color[i] =
            (uint8_t)fminf((36 + 0.2F * grey + 0.62F * (float)run->color[i]) * light, 255);
    }
    return sample;
}

static void sample_map_tile(cb_band *band, const cb_map_tile *tile)
{
    const double tile_m = band->source->store->table.source.tile_size_m;
    const double scale = tile_m / tile->side / band->sample_m;
    const double left = (tile->tile_x * tile_m - band->left_m) / band->sample_m;
    const double top = (tile->tile_z * tile_m - band->top_m) / band->sample_m;
    // A hair's overlap, so that rounding leaves no sample between two tiles.
    const double hair = 1e-3;
    for (size_t i = 0; i < tile->runs.count; i++) {
        const cb_map_run *run = &tile->runs.items[i];
        const int first_row = cb_first_pixel_from(top + run->row * scale, band->height);
        const int end_row = cb_first_pixel_from(top + (run->row + 1) * scale + hair, band->height);
        if (first_row == end_row) {
            continue;
        }
        const double start = left + run->column * scale;
        const int end = cb_first_pixel_from(start + run->length * scale + hair, band->width);
        const double rise =
            (double)(run->last_height - run->first_height) / CB_MAX(run->length - 1, 1);
        cb_sample sample = light_run(run);
        for (int x = cb_first_pixel_from(start, band->width); x < end; x++) {
            const double pixel = CB_CLAMP((x + 0.5 - start) / scale - 0.5, 0, run->length - 1);
            sample.ground_y = (float)((run->first_height + rise * pixel) / CB_MAP_HEIGHT_STEPS);
            for (int row = first_row; row < end_row; row++) {
                band->samples[(size_t)row * (size_t)band->width + (size_t)x] = sample;
            }
        }
    }
}

static cb_status sample_map_chunk(void *user, const cb_chunk *chunk, cb_error *error)
{
    map_visit *visit = user;
    CB_TRY(cb_map_tile_read(chunk, &visit->tile, error));
    sample_map_tile(visit->band, &visit->tile);
    return CB_OK;
}

static cb_status sample_map(cb_band *band, const cb_box *box, cb_error *error)
{
    const cb_store *store = band->source->store;
    map_visit visit = {.band = band};
    cb_status status = CB_OK;
    for (uint32_t i = 0; status == CB_OK && i < store->table.zone_count; i++) {
        if (cb_zone_is_wanted(&store->table.zones[i], CB_ZONE_MAP, box)) {
            status =
                cb_store_visit_zone(store, i, CB_CHUNK_MAP_TILE, sample_map_chunk, &visit, error);
        }
    }
    free(visit.tile.runs.items);
    return status;
}

static void sample_triangle(cb_band *band, const cb_vec3 corners[3], cb_sample mark)
{
    cb_scan scan = cb_scan_begin(corners, band->width, band->height);
    for (cb_scan_row row; cb_scan_next(&scan, &row);) {
        cb_sample *samples = band->samples + (size_t)row.row * (size_t)band->width;
        for (int x = row.first; x < row.end; x++) {
            const double y = row.y + (x - row.first) * row.y_step;
            cb_sample *sample = &samples[x];
            if (y >= band->def->above_m && y <= band->def->below_m && y > sample->nav_y) {
                sample->nav_y = (float)y;
                sample->area = mark.area;
                sample->region = mark.region;
                sample->polygon = mark.polygon;
                sample->connected = mark.connected;
            }
        }
    }
}

static cb_region_look look_of(const cb_nav_source *source, const cb_nav_surface *surface,
                              uint32_t polygon)
{
    if (!cb_nav_overlay_of(&source->settings,
                           surface->areas[surface->tile.polygons[polygon].area])) {
        return CB_LOOK_PLAIN;
    }
    return cb_nav_is_closed(source, surface, polygon) ? CB_LOOK_CLOSED : CB_LOOK_OPEN;
}

static cb_status sample_nav_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    cb_band *band = user;
    const cb_nav_tile_data *tile = &surface->tile;
    const uint32_t *sets = cb_network_sets(band->network, tile);
    if (!sets && surface->triangles.count > 0) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "tile (%d, %d) is there twice; build the world again",
                       tile->tile_x, tile->tile_z);
    }
    const uint32_t chequer = ((uint32_t)tile->tile_x + (uint32_t)tile->tile_z) & 1;
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const cb_nav_triangle *triangle = &surface->triangles.items[i];
        cb_vec3 corners[3];
        for (int j = 0; j < 3; j++) {
            const cb_vec3 point = surface->points.items[triangle->corners[j]];
            corners[j] = (cb_vec3){(point.x - band->left_m) / band->sample_m, point.y,
                                   (point.z - band->top_m) / band->sample_m};
        }
        sample_triangle(
            band, corners,
            (cb_sample){.area = (uint8_t)triangle->area,
                        .region = (uint8_t)look_of(band->source, surface, triangle->polygon),
                        .polygon = (uint16_t)(2 * triangle->polygon + chequer),
                        .connected = sets[triangle->polygon] == band->network->chosen});
    }
    return CB_OK;
}

cb_status cb_band_sample(cb_band *band, cb_error *error)
{
    for (size_t i = 0; i < (size_t)band->width * (size_t)band->height; i++) {
        band->samples[i] = (cb_sample){.ground_y = CB_NOT_SAMPLED, .nav_y = CB_NOT_SAMPLED};
    }
    const cb_box box = {{band->left_m, 0, band->top_m},
                        {band->left_m + band->width * band->sample_m, 0,
                         band->top_m + band->height * band->sample_m}};
    CB_TRY(sample_map(band, &box, error));
    return cb_nav_source_visit(band->source, &box, sample_nav_tile, band, error);
}
