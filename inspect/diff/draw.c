#include "inspect/diff/draw.h"

#include "base/boxes.h"
#include "inspect/draw/annotate.h"
#include "inspect/state_choice.h"

#include <stdio.h>

enum { MOST_RINGED = 200, MOST_LABELLED = 10 };

#define MARGIN_M 20.0

// Orange and blue stay apart for those who confuse red and green.
static const cb_color lost_color = {255, 128, 24}, gained_color = {40, 170, 255};
static const cb_color broken_color = {255, 48, 110}, longer_color = {255, 226, 70};
static const cb_color better_color = {120, 240, 150};
static const cb_color white = {245, 246, 248}, dark = {18, 20, 26};

typedef struct sheet {
    const cb_diff *diff;
    cb_view view;
    cb_picture map;
    int unit;
} sheet;

// NULL if the route is not drawn.
static const cb_color *color_of(const cb_route_change *route)
{
    switch (route->verdict) {
    case CB_ROUTE_BROKEN:
    case CB_ROUTE_CHANGED:
        return &broken_color;
    case CB_ROUTE_LENGTHENED:
        return &longer_color;
    case CB_ROUTE_SHORTENED:
    case CB_ROUTE_MENDED:
        return &better_color;
    default:
        return NULL;
    }
}

// The new path, or where there is none, the one that was lost.
static const cb_route_answer *shown_answer(const cb_route_change *route)
{
    return &route->answers[route->answers[CB_NEW].points.count > 0 ? CB_NEW : CB_OLD];
}

static cb_box bounds_of_changes(const cb_diff *diff)
{
    cb_box bounds = cb_box_empty();
    for (size_t i = 0; i < diff->ground.count; i++) {
        bounds = cb_box_union(bounds, diff->ground.items[i].bounds);
    }
    for (size_t i = 0; i < diff->sites.count; i++) {
        bounds = cb_box_include(bounds, diff->sites.items[i].at[CB_NEW]);
    }
    for (size_t i = 0; i < diff->routes.count; i++) {
        const cb_route_answer *answer = shown_answer(&diff->routes.items[i]);
        for (size_t k = 0; color_of(&diff->routes.items[i]) && k < answer->points.count; k++) {
            bounds = cb_box_include(bounds, answer->points.items[k]);
        }
    }
    return bounds;
}

static void turn_grey(const cb_picture *map)
{
    for (uint8_t *rgb = map->rgb; rgb < cb_picture_at(map, 0, map->height); rgb += 3) {
        const int grey = (2 * rgb[0] + 5 * rgb[1] + rgb[2]) / 14;
        rgb[0] = rgb[1] = (uint8_t)grey;
        rgb[2] = (uint8_t)(grey + 6);
    }
}

// Sets a bit in the pixels whose centres a convex piece covers.
static void mark_piece(const sheet *self, const cb_ground_piece *piece, uint8_t bit, uint8_t *marks)
{
    const cb_vec3 *corners = self->diff->corners.items + piece->first_corner;
    double top = INFINITY, bottom = -INFINITY;
    for (uint32_t i = 0; i < piece->corner_count; i++) {
        top = fmin(top, cb_view_spot(&self->view, corners[i]).y);
        bottom = fmax(bottom, cb_view_spot(&self->view, corners[i]).y);
    }
    for (int y = (int)fmax(top, 0); y < fmin(bottom, self->map.height); y++) {
        double left = self->map.width, right = 0;
        for (uint32_t i = 0; i < piece->corner_count; i++) {
            const cb_spot a = cb_view_spot(&self->view, corners[i]);
            const cb_spot b = cb_view_spot(&self->view, corners[(i + 1) % piece->corner_count]);
            if ((a.y <= y + 0.5) != (b.y <= y + 0.5)) {
                const double x = a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y);
                left = fmin(left, x);
                right = fmax(right, x);
            }
        }
        for (int x = (int)fmax(left + 0.5, 0); x + 0.5 <= fmin(right, self->map.width); x++) {
            marks[(size_t)y * (size_t)self->map.width + (size_t)x] |= bit;
        }
    }
}

// Stripes show a gain over a loss, as on the roof of a new building.
static bool draw_ground(const sheet *self)
{
    enum { LOST = 1, GAINED = 2 };
    const cb_diff *diff = self->diff;
    uint8_t *marks = cb_allocate(NULL, (size_t)self->map.width, (size_t)self->map.height);
    if (!marks) {
        return false;
    }
    for (size_t i = 0; i < diff->pieces.count; i++) {
        const cb_ground_piece *piece = &diff->pieces.items[i];
        mark_piece(self, piece, diff->ground.items[piece->change].is_gain ? GAINED : LOST, marks);
    }
    const uint8_t *mark = marks;
    for (int y = 0; y < self->map.height; y++) {
        for (int x = 0; x < self->map.width; x++, mark++) {
            const bool is_gain =
                *mark == GAINED || (*mark & GAINED && (x + y) / (3 * self->unit) % 2);
            if (*mark) {
                cb_picture_blend(&self->map, x, y, is_gain ? gained_color : lost_color, 0.85F);
            }
        }
    }
    free(marks);
    return true;
}

static void draw_text(const sheet *self, cb_spot at, const char *text, cb_color color)
{
    const int unit = self->unit, width = cb_text_width(text, unit);
    const int x = CB_MAX(CB_MIN((int)at.x, self->map.width - width - 2 * unit), 2 * unit);
    cb_picture_fill(&self->map, x - 2 * unit, (int)at.y - 2 * unit, width + 3 * unit,
                    (CB_TEXT_HEIGHT + 5) * unit, dark);
    cb_picture_text(&self->map, x, (int)at.y, unit, text, color);
}

// A ring finds a place that is too small to see, and the largest have their ranks.
static void draw_places(const sheet *self)
{
    for (size_t i = CB_MIN(self->diff->ground.count, MOST_RINGED); i-- > 0;) {
        const cb_ground_change *place = &self->diff->ground.items[i];
        const cb_color color = place->is_gain ? gained_color : lost_color;
        const cb_spot at = cb_view_spot(&self->view, place->at);
        const int unit = self->unit;
        if (place->is_sliver) {
            continue;
        }
        if (sqrt(place->area_m2) / self->view.pixel_m < 6 * unit) {
            cb_picture_ring(&self->map, at, (place->is_gain ? 7 : 9) * unit, 0.6 * unit, color);
        }
        if (i < MOST_LABELLED) {
            char rank[8];
            snprintf(rank, sizeof rank, "%zu", i + 1);
            draw_text(self, (cb_spot){at.x + 10 * unit, at.y + (place->is_gain ? 7 : -15) * unit},
                      rank, color);
        }
    }
}

static void draw_path(const sheet *self, const cb_route_answer *answer, double radius,
                      cb_color color)
{
    for (size_t i = 1; i < answer->points.count; i++) {
        cb_picture_line(&self->map, cb_view_spot(&self->view, answer->points.items[i - 1]),
                        cb_view_spot(&self->view, answer->points.items[i]), radius * self->unit,
                        color);
    }
}

static void draw_route(const sheet *self, const cb_route_change *route, size_t rank)
{
    const cb_route_answer *answer = shown_answer(route);
    const cb_color color = *color_of(route);
    draw_path(self, &route->answers[CB_OLD], 0.5, white);
    draw_path(self, answer, 2.1, dark);
    draw_path(self, answer, 1.3, color);
    const cb_spot from = cb_view_spot(&self->view, answer->from);
    const cb_spot to = cb_view_spot(&self->view, answer->to);
    cb_picture_line(&self->map, from, from, 3.5 * self->unit, color);
    cb_picture_line(&self->map, to, to, 3.5 * self->unit, color);
    if (rank < MOST_LABELLED && answer->points.count > 0) {
        char name[48];
        snprintf(name, sizeof name, "%s", route->name);
        int line = 0; // Routes often share a start, and their names then stack.
        for (size_t i = 0; i < rank; i++) {
            line += cb_distance(shown_answer(&self->diff->routes.items[i])->from, answer->from) <
                    20 * self->unit * self->view.pixel_m;
        }
        draw_text(self, (cb_spot){from.x, from.y + (8 + 13 * line) * self->unit}, name, color);
    }
}

static void draw_site(const sheet *self, const cb_site_change *site)
{
    const cb_spot at = cb_view_spot(&self->view, site->at[CB_NEW]);
    const double arm = 4.0 * self->unit, slant = site->verdict == CB_SITE_LOST ? arm : 0;
    if (site->verdict == CB_SITE_MOVED) {
        cb_picture_line(&self->map, cb_view_spot(&self->view, site->at[CB_OLD]), at,
                        0.4 * self->unit, white);
        cb_picture_line(&self->map, at, at, 2 * self->unit, white);
        return;
    }
    for (int pass = 0; pass < 2; pass++) {
        const cb_color color = pass == 0 ? dark : (slant > 0 ? lost_color : gained_color);
        const double radius = (1.8 - pass) * self->unit;
        cb_picture_line(&self->map, (cb_spot){at.x - arm, at.y - slant},
                        (cb_spot){at.x + arm, at.y + slant}, radius, color);
        cb_picture_line(&self->map, (cb_spot){at.x - slant, at.y + arm},
                        (cb_spot){at.x + slant, at.y - arm}, radius, color);
    }
}

static void draw_marks(const sheet *self)
{
    const cb_diff *diff = self->diff;
    for (size_t i = diff->sites.count; i-- > 0;) {
        draw_site(self, &diff->sites.items[i]);
    }
    for (size_t i = diff->routes.count; i-- > 0;) {
        if (color_of(&diff->routes.items[i])) {
            draw_route(self, &diff->routes.items[i], i);
        }
    }
    draw_places(self);
}

static void draw_legend(const sheet *self, const cb_store *store, const cb_render_def *def,
                        const cb_picture *picture)
{
    bool has_routes = false;
    for (size_t i = 0; i < self->diff->routes.count; i++) {
        has_routes = has_routes || color_of(&self->diff->routes.items[i]);
    }
    const cb_legend_key keys[] = {
        {&lost_color, "Ground lost"},
        {&gained_color, "Ground gained"},
        {&broken_color, has_routes ? "Route broken" : NULL},
        {&longer_color, has_routes ? "Lengthened" : NULL},
        {&better_color, has_routes ? "Mended or shortened" : NULL},
        {&white, has_routes ? "Its old path" : NULL},
        {NULL, self->diff->sites.count > 0 ? "Sites: x lost, + gained, dot moved" : NULL},
        {NULL, "Stripes: both"},
        {NULL, self->diff->settings.count > 1 ? "The changes of every state" : NULL}};
    cb_annotate_with_keys(store, def, &self->view, keys, CB_COUNT_OF(keys), picture);
}

static cb_status draw(const cb_diff *diff, const cb_nav_source *source, int size, const char *path,
                      cb_error *error)
{
    const cb_render_def def = {.size = size, .above_m = -INFINITY, .below_m = INFINITY};
    const cb_box changed = bounds_of_changes(diff);
    const cb_view view = cb_view_of(cb_box_is_empty(changed) ? source->store->table.source.bounds
                                                             : cb_box_grow(changed, MARGIN_M),
                                    &def);
    cb_picture picture = {view.width, view.height + cb_annotation_height(&def), NULL};
    picture.rgb = cb_allocate(NULL, (size_t)picture.width * (size_t)picture.height, 3);
    if (!picture.rgb) {
        return CB_FAIL_MEMORY(error);
    }
    const sheet self = {diff, view, {view.width, view.height, picture.rgb}, cb_pen_unit(&def)};
    cb_status status = cb_paint(source, &def, &view, NULL, &self.map, &(cb_painted){0}, error);
    if (status == CB_OK) {
        turn_grey(&self.map);
        status = draw_ground(&self) ? CB_OK : CB_FAIL_MEMORY(error);
    }
    if (status == CB_OK) {
        draw_marks(&self);
        draw_legend(&self, source->store, &def, &picture);
        status = cb_picture_write(&picture, path, error);
    }
    free(picture.rgb);
    return status;
}

cb_status cb_diff_draw(const cb_diff *diff, const char *new_path, const cb_diff_options *options,
                       int size, const char *path, cb_error *error)
{
    cb_store store;
    CB_TRY(cb_store_open_path(new_path, &store, error));
    for (size_t i = 0; i < options->state_count; i++) {
        cb_state_choice choice; // One that only the old world has leaves the new one as it is.
        if (cb_state_choice_read(&store.table.states, options->states[i], &choice, NULL) == CB_OK) {
            store.state_values[choice.state] = choice.value;
        }
    }
    cb_nav_source source;
    cb_status status = cb_nav_source_open(&store, NULL, &source, error);
    status = status == CB_OK ? draw(diff, &source, size, path, error) : status;
    cb_nav_source_close(&source);
    cb_store_close(&store);
    return status;
}
