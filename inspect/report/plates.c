#include "inspect/report/plates.h"

#include "base/status.h"
#include "builders/map/map_format.h"
#include "inspect/draw/paint.h"
#include "inspect/draw/relief.h"

#include <stb_image_write.h>
#include <string.h>

// In pixels. Shadows fall from the north-west, so more is painted on those sides and cut away.
enum { SIDE = 256, BEFORE = CB_RELIEF_REACH, AFTER = 8, PAINTED = BEFORE + SIDE + AFTER };
enum { JPEG_QUALITY = 78, MOST_CLOSE_UPS = 48 };

#define MOST_PIXELS 6e6
#define CLOSE_PIXEL_M 0.125
#define OVERHEAD_M 2.0

static cb_box box_of(double left_m, double top_m, double side_m)
{
    return (cb_box){{left_m, 0, top_m}, {left_m + side_m, 0, top_m + side_m}};
}

static bool is_drawn(const cb_zone_entry *zone, const cb_box *within)
{
    return cb_zone_is_wanted(zone, CB_ZONE_MAP, within) ||
           cb_zone_is_wanted(zone, CB_ZONE_GAMEPLAY, within);
}

static bool meets_a_zone(const cb_table *table, cb_box box)
{
    for (uint32_t i = 0; i < table->zone_count; i++) {
        if (is_drawn(&table->zones[i], &box)) {
            return true;
        }
    }
    return false;
}

static double choose_pixel_m(double width_m, double depth_m)
{
    const double longer_m = fmax(fmax(width_m, depth_m), 1);
    const double sharp_m = fmin(longer_m / (4 * SIDE), 0.25);
    return fmax(fmax(sharp_m, sqrt(width_m * depth_m / MOST_PIXELS)), longer_m / (64 * SIDE));
}

bool cb_plates_cover(cb_plates *plates, const cb_table *table, cb_box bounds)
{
    const cb_vec3 size = cb_sub(bounds.max, bounds.min);
    const double pixel_m = choose_pixel_m(size.x, size.z), side_m = SIDE * pixel_m;
    for (int row = 0; row * side_m < size.z; row++) {
        for (int column = 0; column * side_m < size.x; column++) {
            const cb_box box =
                box_of(bounds.min.x + column * side_m, bounds.min.z + row * side_m, side_m);
            if (meets_a_zone(table, box) &&
                !CB_PUSH(*plates, (cb_plate){.box = box, .pixel_m = pixel_m})) {
                return false;
            }
        }
    }
    return true;
}

bool cb_plates_add_close_up(cb_plates *plates, cb_vec3 at)
{
    for (size_t i = plates->count; i > 0 && plates->items[i - 1].is_close_up; i--) {
        const cb_vec3 off = cb_sub(plates->items[i - 1].at, at);
        if (plates->count - i + 1 == MOST_CLOSE_UPS ||
            (fmax(fabs(off.x), fabs(off.z)) < CB_CLOSE_UP_REACH_M &&
             fabs(off.y) < CB_CLOSE_UP_RISE_M)) {
            return true;
        }
    }
    const double side_m = SIDE * CLOSE_PIXEL_M;
    const cb_box box = box_of(at.x - side_m / 2, at.z - side_m / 2, side_m);
    return CB_PUSH(*plates,
                   (cb_plate){.box = box, .pixel_m = CLOSE_PIXEL_M, .is_close_up = true, .at = at});
}

static cb_view view_of(const cb_plate *plate)
{
    const double margin_m = BEFORE * plate->pixel_m;
    return (cb_view){plate->box.min.x - margin_m, plate->box.min.z - margin_m, plate->pixel_m,
                     PAINTED, PAINTED};
}

void cb_plates_write_variants(const cb_store *store, const cb_box *within, cb_writer *key)
{
    for (uint32_t i = 0; i < store->table.zone_count; i++) {
        const cb_zone_entry *zone = &store->table.zones[i];
        for (uint32_t j = 0; j < zone->variant_count && is_drawn(zone, within); j++) {
            cb_writer_u8(key,
                         cb_when_holds(&store->table.states, zone->whens[j], store->state_values));
        }
    }
}

// Writes all that the states can change of what a view shows.
static void write_key(const cb_nav_source *source, const cb_network *network, cb_view view,
                      cb_writer *key)
{
    const cb_box box = box_of(view.left_m, view.top_m, view.width * view.pixel_m);
    cb_plates_write_variants(source->store, &box, key);
    const double tile_m = source->settings.tile_size_m;
    for (size_t i = 0; i < network->tiles.count; i++) {
        const cb_network_tile *tile = &network->tiles.items[i];
        const double x = tile->tile_x * tile_m, z = tile->tile_z * tile_m;
        const bool is_near =
            x <= box.max.x && x + tile_m >= box.min.x && z <= box.max.z && z + tile_m >= box.min.z;
        for (uint32_t j = 0; is_near && j < tile->count; j++) {
            cb_writer_u8(key, network->sets.items[tile->first + j] == network->chosen);
        }
    }
}

static void append(void *writer, void *data, int size)
{
    cb_writer_put(writer, data, (size_t)size);
}

static cb_status paint(const cb_nav_source *source, const cb_network *network,
                       const cb_plate *plate, cb_writer *jpeg, cb_error *error)
{
    const cb_picture picture = {PAINTED, PAINTED, calloc((size_t)PAINTED * PAINTED, 3)};
    if (!picture.rgb) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_view view = view_of(plate);
    const double below_m = plate->is_close_up ? plate->at.y + OVERHEAD_M : INFINITY;
    const cb_status status = cb_paint_piece(source, network, &view, below_m, &picture, error);
    const cb_picture cut = {SIDE, SIDE, picture.rgb};
    for (int y = 0; y < SIDE; y++) {
        memmove(cb_picture_at(&cut, 0, y), cb_picture_at(&picture, BEFORE, BEFORE + y),
                (size_t)3 * SIDE);
    }
    const bool encoded = stbi_write_jpg_to_func(append, jpeg, SIDE, SIDE, 3, cut.rgb, JPEG_QUALITY);
    free(picture.rgb);
    return encoded && !jpeg->failed ? status : CB_FAIL_MEMORY(error);
}

// A tile's variant may differ only outside the plate.
static void drop_if_repeated(cb_plate *plate, cb_plate_look *look)
{
    for (const cb_plate_look *other = plate->looks.items; other < look; other++) {
        if (other->jpeg.size == look->jpeg.size &&
            memcmp(other->jpeg.data, look->jpeg.data, look->jpeg.size) == 0) {
            cb_writer_free(&look->jpeg);
            look->same_as = other->same_as;
            return;
        }
    }
}

static cb_status show_look(cb_plate *plate, const cb_nav_source *source, const cb_network *network,
                           cb_error *error)
{
    cb_writer written = {0};
    write_key(source, network, view_of(plate), &written);
    const cb_digest key = cb_hash128(written.data, written.size);
    const bool has_key = !written.failed;
    cb_writer_free(&written);
    uint32_t index = 0;
    while (index < plate->looks.count && !cb_digest_equal(plate->looks.items[index].key, key)) {
        index++;
    }
    const bool is_new = index == plate->looks.count;
    if (!has_key || (is_new && !CB_PUSH(plate->looks, (cb_plate_look){key, {0}, index}))) {
        return CB_FAIL_MEMORY(error);
    }
    cb_plate_look *look = &plate->looks.items[index];
    if (is_new) {
        CB_TRY(paint(source, network, plate, &look->jpeg, error));
        drop_if_repeated(plate, look);
    }
    return CB_PUSH(plate->shown, look->same_as) ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_plates_paint(cb_plates *plates, const cb_nav_source *source, const cb_network *network,
                          cb_error *error)
{
    cb_status status = CB_OK;
    size_t first_failure = SIZE_MAX;
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < plates->count; i++) {
        cb_error own;
        const cb_status result = show_look(&plates->items[i], source, network, &own);
#pragma omp critical(cb_plates_failure)
        if (result != CB_OK && i < first_failure) {
            first_failure = i;
            status = CB_FAIL(error, result, "%s", own.message);
        }
    }
    return status;
}

void cb_plates_free(cb_plates *plates)
{
    for (size_t i = 0; i < plates->count; i++) {
        cb_plate *plate = &plates->items[i];
        for (size_t j = 0; j < plate->looks.count; j++) {
            cb_writer_free(&plate->looks.items[j].jpeg);
        }
        free(plate->looks.items);
        free(plate->shown.items);
    }
    free(plates->items);
    *plates = (cb_plates){0};
}
