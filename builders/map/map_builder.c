#include "builders/map/map_builder.h"

#include "builders/map/sheet.h"

enum { MOST_PIXELS_ACROSS = 1024, MOST_REFINEMENT = CB_MAP_MAX_SIDE / MOST_PIXELS_ACROSS };

static const uint32_t water_color = 0x4F86B5;

static uint32_t count_layers(const cb_scene *scene)
{
    (void)scene;
    return 1;
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)scene, (void)layer;
    return 0;
}

// The sRGB curve to within two steps, from square roots alone: pow's bits vary between platforms.
static uint32_t to_srgb(float linear)
{
    const double value = CB_CLAMP(linear, 0, 1);
    const double half = sqrt(value), quarter = sqrt(half), eighth = sqrt(quarter);
    const double curve = 0.585122 * half + 0.783140 * quarter - 0.368262 * eighth;
    return (uint32_t)(255 * (value < 0.0031308 ? 12.92 * value : curve) + 0.5);
}

static uint64_t surface(const cb_material *material)
{
    const uint32_t red = to_srgb(material->color[0]), green = to_srgb(material->color[1]),
                   blue = to_srgb(material->color[2]);
    const bool colorless = red == green && green == blue;
    return material->water && colorless ? water_color : red << 16 | green << 8 | blue;
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    (void)layer;
    const double cells = ceil(scene->settings.tile_size_m / scene->settings.cell_size_m);
    cb_writer_f64(settings, scene->settings.tile_size_m);
    cb_writer_u32(settings, (uint32_t)CB_CLAMP(cells, 1, MOST_PIXELS_ACROSS));
}

typedef struct face_walk {
    const cb_unit *unit;
    size_t part;
    uint32_t next;
    cb_face_cursor cursor;
} face_walk;

static bool next_visible_face(face_walk *walk, cb_face *face)
{
    for (; walk->part < walk->unit->part_count; walk->part++, walk->next = 0) {
        const cb_part *part = &walk->unit->parts[walk->part];
        if (walk->next == 0) {
            walk->cursor = cb_face_cursor_of(walk->unit->scene, part->instance);
        }
        while (walk->next < part->triangle_count) {
            const uint32_t triangle = part->triangles ? part->triangles[walk->next] : walk->next;
            walk->next++;
            if (cb_face_at(&walk->cursor, triangle, face) && !face->is_lid) {
                return true;
            }
        }
    }
    return false;
}

// The part of the tile that faces reach, seen from above and measured from its corner.
static cb_box find_extent(const cb_unit *unit, cb_vec3 corner, double tile_size_m)
{
    cb_box extent = cb_box_empty();
    face_walk walk = {.unit = unit};
    for (cb_face face; next_visible_face(&walk, &face);) {
        for (int i = 0; i < 3; i++) {
            const cb_vec3 local = cb_sub(face.corners[i], corner);
            extent = cb_box_include(extent, (cb_vec3){CB_CLAMP(local.x, 0, tile_size_m), 0,
                                                      CB_CLAMP(local.z, 0, tile_size_m)});
        }
        if (CB_MAX(extent.max.x - extent.min.x, extent.max.z - extent.min.z) > tile_size_m / 2) {
            return (cb_box){{0, 0, 0}, {tile_size_m, 0, tile_size_m}};
        }
    }
    return extent;
}

// A small level spends a whole tile's pixels on the corner that it fills, and so stays sharp.
static uint32_t refine(uint32_t side, cb_box extent, double tile_size_m)
{
    const double span_m = CB_MAX(extent.max.x - extent.min.x, extent.max.z - extent.min.z);
    uint32_t factor = 1;
    while (factor < MOST_REFINEMENT && 2 * factor * span_m <= tile_size_m) {
        factor *= 2;
    }
    return side * factor;
}

static void crop(cb_map_sheet *sheet, cb_box extent, int side)
{
    sheet->left = CB_MIN((int)(extent.min.x * sheet->pixels_per_m), side - 1);
    sheet->top = CB_MIN((int)(extent.min.z * sheet->pixels_per_m), side - 1);
    sheet->width = CB_MIN((int)(extent.max.x * sheet->pixels_per_m) + 1, side) - sheet->left;
    sheet->height = CB_MIN((int)(extent.max.z * sheet->pixels_per_m) + 1, side) - sheet->top;
}

static cb_box bounds_of(const cb_map_tile *tile, const cb_map_sheet *sheet)
{
    cb_box box = cb_box_empty();
    for (size_t i = 0; i < tile->runs.count; i++) {
        const cb_map_run *run = &tile->runs.items[i];
        box = cb_box_include(box, (cb_vec3){run->column, run->first_height, run->row});
        box = cb_box_include(box,
                             (cb_vec3){run->column + run->length, run->last_height, run->row + 1});
    }
    const double pixel_m = 1 / sheet->pixels_per_m;
    const cb_transform to_scene = {
        {pixel_m, 0, 0}, {0, 1.0 / CB_MAP_HEIGHT_STEPS, 0}, {0, 0, pixel_m}, sheet->corner};
    return cb_transform_box(&to_scene, box);
}

static bool draw_tile(const cb_unit *unit, cb_map_sheet *sheet, cb_map_tile *tile)
{
    sheet->pixels = calloc((size_t)sheet->width * (size_t)sheet->height, sizeof *sheet->pixels);
    if (!sheet->pixels) {
        return false;
    }
    face_walk walk = {.unit = unit};
    for (cb_face face; next_visible_face(&walk, &face);) {
        const uint32_t color = (uint32_t)unit->surfaces[face.material];
        cb_sheet_draw(sheet, &face, face.is_water_volume ? water_color : color);
    }
    const bool found = cb_sheet_find_runs(sheet, tile);
    free(sheet->pixels);
    sheet->pixels = NULL;
    return found;
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    cb_reader settings = cb_reader_of(unit->settings);
    const double tile_size_m = cb_reader_f64(&settings);
    cb_map_sheet sheet = {.corner = {unit->tile_x * tile_size_m, 0, unit->tile_z * tile_size_m}};
    const cb_box extent = find_extent(unit, sheet.corner, tile_size_m);
    if (cb_box_is_empty(extent)) {
        return CB_OK;
    }
    cb_map_tile tile = {.tile_x = unit->tile_x,
                        .tile_z = unit->tile_z,
                        .side = refine(cb_reader_u32(&settings), extent, tile_size_m)};
    sheet.pixels_per_m = tile.side / tile_size_m;
    crop(&sheet, extent, (int)tile.side);

    bool made = draw_tile(unit, &sheet, &tile);
    if (made && tile.runs.count > 0) {
        cb_writer *content = cb_output_add(output, CB_CHUNK_MAP_TILE, CB_MAP_TILE_VERSION);
        if (content) {
            cb_map_tile_write(&tile, content);
        }
        made = content && !content->failed;
        output->bounds = bounds_of(&tile, &sheet);
    }
    free(tile.runs.items);
    return made ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder cb_map_builder = {
    .name = "map",
    .version = 2,
    .affects = CB_AFFECTS_ART,
    .zone = CB_ZONE_MAP,
    .time_factor = 0.2,
    .layer_count = count_layers,
    .reach_m = reach_m,
    .surface = surface,
    .gather = gather,
    .bake = bake,
};
