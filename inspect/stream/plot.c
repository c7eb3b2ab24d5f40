// The picture of a tour: a map on the left, and four charts against time on the right.
#include "base/status.h"
#include "inspect/draw/picture.h"
#include "inspect/stream/judge.h"

#include <stdio.h>

enum { WIDTH = 1400, HEIGHT = 800, MARGIN = 24, TITLE = 28, MAP_WIDTH = 500, CHARTS = 4 };
enum { CHART_LEFT = MAP_WIDTH + 2 * MARGIN, CHART_WIDTH = WIDTH - CHART_LEFT - MARGIN };
enum { CHART_PITCH = (HEIGHT - 2 * MARGIN) / CHARTS, CHART_HEIGHT = CHART_PITCH - TITLE - 14 };

static const cb_color paper = {250, 250, 247}, panel = {234, 235, 232}, ink = {40, 44, 52};
static const cb_color tile_color = {190, 214, 204}, line_color = {36, 100, 200};

typedef struct map_view {
    cb_vec3 corner;
    double scale; // Pixels to a metre.
} map_view;

static cb_spot spot_of(const map_view *view, double x, double z)
{
    return (cb_spot){MARGIN + (x - view->corner.x) * view->scale,
                     MARGIN + TITLE + (z - view->corner.z) * view->scale};
}

static map_view fit_map(const cb_judge *judge, const cb_itinerary *itinerary)
{
    cb_box box = cb_box_empty();
    for (size_t i = 0; i < judge->zones.count; i++) {
        const cb_base_zone *zone = &judge->zones.items[i];
        const cb_vec3 corner = {zone->tile_x * judge->tile_m, 0, zone->tile_z * judge->tile_m};
        box = cb_box_union(
            box, (cb_box){corner, cb_add(corner, (cb_vec3){judge->tile_m, 0, judge->tile_m})});
    }
    for (size_t i = 0; i < itinerary->count; i++) {
        box = cb_box_include(box, itinerary->items[i]);
    }
    return (map_view){box.min,
                      fmin(MAP_WIDTH / fmax(box.max.x - box.min.x, 1),
                           (HEIGHT - 2 * MARGIN - TITLE) / fmax(box.max.z - box.min.z, 1))};
}

static void draw_tile(const cb_picture *picture, const map_view *view, double tile_m, int32_t x,
                      int32_t z, cb_color color)
{
    const cb_spot from = spot_of(view, x * tile_m, z * tile_m);
    const cb_spot to = spot_of(view, (x + 1.0) * tile_m, (z + 1.0) * tile_m);
    cb_picture_fill(picture, (int)from.x, (int)from.y, CB_MAX((int)to.x - (int)from.x - 1, 1),
                    CB_MAX((int)to.y - (int)from.y - 1, 1), color);
}

static void draw_map(const cb_picture *picture, const cb_judge *judge, const cb_tour_def *def,
                     const cb_tour *tour)
{
    const map_view view = fit_map(judge, def->itinerary);
    for (size_t i = 0; i < judge->zones.count; i++) {
        const cb_base_zone *zone = &judge->zones.items[i];
        draw_tile(picture, &view, judge->tile_m, zone->tile_x, zone->tile_z, tile_color);
    }
    for (size_t i = 0; i < tour->late.count; i++) {
        const cb_late_tile *late = &tour->late.items[i];
        draw_tile(picture, &view, judge->tile_m, late->tile_x, late->tile_z, CB_COLOR_PATH);
    }
    const cb_vec3 *points = def->itinerary->items;
    for (size_t i = 0; i < def->itinerary->count; i++) {
        const cb_vec3 from = points[i > 0 ? i - 1 : 0];
        cb_picture_line(picture, spot_of(&view, from.x, from.z),
                        spot_of(&view, points[i].x, points[i].z), i > 0 ? 1.2 : 5, line_color);
    }
    char title[96];
    snprintf(title, sizeof title, "%g m/s, late tiles (red): %zu", def->speed_m_s,
             tour->late.count);
    cb_picture_text(picture, MARGIN, MARGIN, 2, title, ink);
}

typedef double series(const cb_tour *tour, size_t frame);

static double memory_mb(const cb_tour *tour, size_t frame)
{
    return (double)tour->frames.items[frame].used_bytes / 1e6;
}

static double resident_tiles(const cb_tour *tour, size_t frame)
{
    return tour->frames.items[frame].resident_tiles;
}

static double read_in_last_second_mb(const cb_tour *tour, size_t frame)
{
    const size_t window = (size_t)round(1 / CB_TOUR_FRAME_S);
    const cb_tour_frame *frames = tour->frames.items;
    return (double)(frames[frame].bytes_read - frames[frame - CB_MIN(frame, window)].bytes_read) /
           1e6;
}

static double update_ms(const cb_tour *tour, size_t frame)
{
    return 1e3 * tour->frames.items[frame].update_s;
}

// A column shows the highest of its frames, so that no spike is lost.
static void draw_chart(const cb_picture *picture, const cb_tour *tour, int row, const char *name,
                       series *value)
{
    const size_t count = tour->frames.count;
    double highest[CHART_WIDTH] = {0}, most = 0;
    for (size_t x = 0; x < CHART_WIDTH; x++) {
        const size_t first = x * count / CHART_WIDTH, end = (x + 1) * count / CHART_WIDTH;
        for (size_t i = first; i < CB_MAX(end, first + 1); i++) {
            highest[x] = fmax(highest[x], value(tour, i));
        }
        most = fmax(most, highest[x]);
    }
    const int top = MARGIN + row * CHART_PITCH + TITLE;
    cb_picture_fill(picture, CHART_LEFT, top, CHART_WIDTH, CHART_HEIGHT, panel);
    for (int x = 0; x < CHART_WIDTH && most > 0; x++) {
        const int height = (int)round(highest[x] / most * CHART_HEIGHT);
        cb_picture_fill(picture, CHART_LEFT + x, top + CHART_HEIGHT - height, 1, height,
                        line_color);
    }
    for (size_t i = 0; i < tour->late.count; i++) {
        const double share = tour->late.items[i].time_s / ((double)count * CB_TOUR_FRAME_S);
        cb_picture_fill(picture, CHART_LEFT + (int)(share * CHART_WIDTH), top - 7, 2, 6,
                        CB_COLOR_PATH);
    }
    char title[96];
    snprintf(title, sizeof title, "%s, 0 to %.3g", name, most);
    cb_picture_text(picture, CHART_LEFT, top - TITLE, 2, title, ink);
}

static void draw_charts(const cb_picture *picture, const cb_tour *tour)
{
    draw_chart(picture, tour, 0, "Memory in MB", memory_mb);
    draw_chart(picture, tour, 1, "Resident tiles", resident_tiles);
    draw_chart(picture, tour, 2, "MB read in the last second", read_in_last_second_mb);
    draw_chart(picture, tour, 3, "Update in ms", update_ms);
    char end[32];
    snprintf(end, sizeof end, "%.0f s", (double)tour->frames.count * CB_TOUR_FRAME_S);
    const int y = HEIGHT - MARGIN - CB_TEXT_HEIGHT;
    cb_picture_text(picture, CHART_LEFT, y, 2, "0 s", ink);
    cb_picture_text(picture, WIDTH - MARGIN - cb_text_width(end, 2), y, 2, end, ink);
}

cb_status cb_tour_plot(const cb_tour_def *def, const cb_tour *tour, const char *path,
                       cb_error *error)
{
    cb_judge judge = {0};
    const cb_picture picture = {WIDTH, HEIGHT, cb_allocate(NULL, (size_t)WIDTH * HEIGHT, 3)};
    cb_status status =
        picture.rgb && cb_judge_begin(def->world, &judge) ? CB_OK : CB_FAIL_MEMORY(error);
    if (status == CB_OK) {
        cb_picture_fill(&picture, 0, 0, WIDTH, HEIGHT, paper);
        draw_map(&picture, &judge, def, tour);
        draw_charts(&picture, tour);
        status = cb_picture_write(&picture, path, error);
    }
    free(judge.zones.items);
    free(picture.rgb);
    return status;
}
