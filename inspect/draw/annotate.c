#include "inspect/draw/annotate.h"

#include "inspect/draw/links.h"
#include "inspect/draw/obstacles.h"
#include "inspect/layers/layer.h"
#include "inspect/simulate/draw_still.h"

#include <stdio.h>

// Sizes count units, which are pixels in a small picture and grow with it.
enum { MARGIN = 8, LINE = 13, LEGEND_LINES = 3, STILL_LINES = 3, LAYER_LINES = 2 };

static const cb_color white = {245, 246, 248}, panel = {18, 20, 26};
static const cb_color start_color = {28, 168, 72};

int cb_pen_unit(const cb_render_def *def)
{
    return CB_MAX((def->size + 400) / 800, 1);
}

int cb_annotation_height(const cb_render_def *def)
{
    return ((LEGEND_LINES + (def->still ? STILL_LINES : 0) + (def->layers ? LAYER_LINES : 0)) *
                LINE +
            MARGIN) *
           cb_pen_unit(def);
}

cb_spot cb_view_spot(const cb_view *view, cb_vec3 point)
{
    const double far = 1e12; // Keeps the pen's arithmetic finite.
    return (cb_spot){CB_CLAMP((point.x - view->left_m) / view->pixel_m, -far, far),
                     CB_CLAMP((point.z - view->top_m) / view->pixel_m, -far, far)};
}

static void draw_end(const cb_picture *map, cb_spot at, int unit, const char *letter,
                     cb_color color)
{
    cb_picture_line(map, at, at, 7.5 * unit, white);
    cb_picture_line(map, at, at, 6.3 * unit, color);
    if (fabs(at.x) < 2 * CB_RENDER_MOST_SIZE && fabs(at.y) < 2 * CB_RENDER_MOST_SIZE) {
        cb_picture_text(map, (int)(at.x - (cb_text_width(letter, unit) - unit) / 2.0 + 0.5),
                        (int)(at.y - CB_TEXT_HEIGHT * unit / 2.0 + 0.5), unit, letter, white);
    }
}

// Stretches outside the slice of heights are thin, and have no white edge.
static void draw_route(const cb_picture *map, const cb_render_def *def, const cb_view *view)
{
    const cb_route *route = def->route;
    const int unit = cb_pen_unit(def);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 1; i < route->count; i++) {
            const cb_vec3 a = route->points[i - 1], b = route->points[i];
            const bool shown = fmax(a.y, b.y) >= def->above_m && fmin(a.y, b.y) <= def->below_m;
            if (shown || pass == 1) {
                const double radius = pass == 0 ? 2.1 : (shown ? 1.3 : 0.4);
                cb_picture_line(map, cb_view_spot(view, a), cb_view_spot(view, b), radius * unit,
                                pass == 0 ? white : CB_COLOR_PATH);
            }
        }
    }
    draw_end(map, cb_view_spot(view, route->from), unit, "A", start_color);
    draw_end(map, cb_view_spot(view, route->to), unit, "B", CB_COLOR_PATH);
}

// The largest of 1, 2 and 5 times a power of ten that is no more than `most`.
static double round_length(double most)
{
    const double power = pow(10, floor(log10(most)));
    return power * (most >= 5 * power ? 5 : (most >= 2 * power ? 2 : 1));
}

static void draw_label(const cb_picture *map, int x, int y, int unit, const char *text)
{
    for (int i = 0; i < 9; i++) {
        cb_picture_text(map, x + (i % 3 - 1) * unit, y + (i / 3 - 1) * unit, unit, text, panel);
    }
    cb_picture_text(map, x, y, unit, text, white);
}

// A ring, so that the place is found at any scale. Labels of one place stack below it.
static void draw_callouts(const cb_picture *map, const cb_route *route, const cb_view *view,
                          int unit)
{
    for (size_t i = 0; i < route->callout_count; i++) {
        const cb_callout *callout = &route->callouts[i];
        const cb_spot from = cb_view_spot(view, callout->from),
                      to = cb_view_spot(view, callout->to);
        for (int pass = 0; pass < 2; pass++) {
            const cb_color color = pass == 0 ? panel : white;
            cb_picture_line(map, from, to, (2.3 - pass) * unit, color);
            cb_picture_ring(map, to, 13 * unit, (1.9 - pass) * unit, color);
        }
    }
    for (size_t i = 0; i < route->callout_count; i++) {
        const cb_callout *callout = &route->callouts[i];
        const cb_spot at = cb_view_spot(view, callout->to);
        const int width = cb_text_width(callout->text, unit);
        int line = 0;
        for (size_t k = 0; k < i; k++) {
            const cb_spot other = cb_view_spot(view, route->callouts[k].to);
            line += fabs(other.x - at.x) < width && fabs(other.y - at.y) < LINE * unit;
        }
        if (at.x >= 0 && at.x < map->width && at.y >= 0 && at.y < map->height) {
            const int x = CB_MAX(CB_MIN((int)at.x - width / 2, map->width - width - unit), unit);
            const int drop = (18 + line * LINE) * unit;
            const bool fits = (int)at.y + drop + LINE * unit < map->height;
            draw_label(map, x, (int)at.y + (fits ? drop : -drop - CB_TEXT_HEIGHT * unit), unit,
                       callout->text);
        }
    }
}

// Along the top and the left, so that a point in the picture can be typed into a query.
static void draw_coordinates(const cb_picture *map, const cb_view *view, int unit, bool along_x)
{
    const double step_m = round_length(180 * unit * view->pixel_m);
    const double start_m = along_x ? view->left_m : view->top_m;
    const int length = along_x ? view->width : view->height;
    for (int i = 0; i < length; i++) {
        const double value = (ceil(start_m / step_m) + i) * step_m;
        const int at = (int)CB_CLAMP((value - start_m) / view->pixel_m, 0, length);
        char text[48];
        snprintf(text, sizeof text, "%s %.12g", along_x ? "x" : "z", value + 0.0);
        const int half = (along_x ? cb_text_width(text, unit) : CB_TEXT_HEIGHT * unit) / 2;
        if (at + half >= length) {
            break;
        }
        if (along_x && at >= half) {
            cb_picture_fill(map, at - unit / 2, 0, unit, 4 * unit, white);
            draw_label(map, at - half, 6 * unit, unit, text);
        } else if (!along_x && at >= 20 * unit) {
            cb_picture_fill(map, 0, at - unit / 2, 4 * unit, unit, white);
            draw_label(map, 6 * unit, at - half, unit, text);
        }
    }
}

// Returns where it ends.
static int draw_scale_bar(const cb_picture *legend, const cb_view *view, int unit)
{
    const double length_m = round_length(view->width * view->pixel_m / 5);
    const int length = (int)(length_m / view->pixel_m + 0.5), left = MARGIN * unit;
    const int y = (MARGIN + LINE) * unit;
    char text[48];
    snprintf(text, sizeof text, length_m >= 1000 ? "%g km" : "%g m",
             length_m >= 1000 ? length_m / 1000 : length_m);
    cb_picture_text(legend, left, MARGIN * unit, unit, text, white);
    cb_picture_fill(legend, left, y, length, 5 * unit, white);
    cb_picture_fill(legend, left + length / 2, y + unit, length - length / 2 - unit, 3 * unit,
                    panel);
    return left + CB_MAX(length, cb_text_width(text, unit));
}

static void draw_north(const cb_picture *legend, int x, int unit)
{
    const cb_spot tip = {x, (MARGIN + 10) * unit};
    cb_picture_text(legend, x - (cb_text_width("N", unit) - unit) / 2, MARGIN * unit, unit, "N",
                    white);
    cb_picture_line(legend, tip, (cb_spot){x, tip.y + 16 * unit}, 0.6 * unit, white);
    cb_picture_line(legend, tip, (cb_spot){x - 3 * unit, tip.y + 6 * unit}, 0.6 * unit, white);
    cb_picture_line(legend, tip, (cb_spot){x + 3 * unit, tip.y + 6 * unit}, 0.6 * unit, white);
}

// Keys flow from left to right, and those that no longer fit are left out.
typedef struct key_flow {
    const cb_picture *legend;
    int unit, left, right, x, line;
} key_flow;

static void add_key(key_flow *flow, const cb_color *swatch, const char *text)
{
    const int unit = flow->unit, indent = swatch ? 11 * unit : 0;
    const int width = indent + cb_text_width(text, unit);
    const bool wraps = flow->x + width > flow->right;
    const int lines = (flow->legend->height / unit - MARGIN) / LINE;
    if (flow->left + width > flow->right || flow->line + wraps >= lines) {
        return;
    }
    flow->line += wraps;
    flow->x = wraps ? flow->left : flow->x;
    const int y = (MARGIN + flow->line * LINE) * unit;
    if (swatch) {
        cb_picture_fill(flow->legend, flow->x, y, 8 * unit, CB_TEXT_HEIGHT * unit, *swatch);
    }
    cb_picture_text(flow->legend, flow->x + indent, y, unit, text, white);
    flow->x += width + 14 * unit;
}

// Names the states that are not at their defaults.
static void add_state_keys(key_flow *flow, const cb_store *store)
{
    for (uint32_t i = 0; i < store->table.states.state_count; i++) {
        const cb_state_entry *state = &store->table.states.states[i];
        if (store->state_values[i] > 0) {
            char text[80];
            snprintf(text, sizeof text, "%.38s = %.38s", state->name,
                     state->values[store->state_values[i]]);
            add_key(flow, NULL, text);
        }
    }
}

static void add_still_keys(key_flow *flow, const cb_still *still)
{
    char text[96];
    snprintf(text, sizeof text, "player at %.6g s", still->time_s);
    add_key(flow, &CB_COLOR_PLAYER, text);
    for (size_t i = 0; i < still->groups.count; i++) {
        const cb_still_group *group = &still->groups.items[i];
        if (group->count > 0) {
            snprintf(text, sizeof text, "%.30s%s%.30s: %zu", group->kind,
                     group->state[0] ? " " : "", group->state, group->count);
            add_key(flow, &group->color, text);
        }
    }
}

static void add_layer_keys(key_flow *flow, uint32_t layers)
{
    for (size_t i = 0; cb_layer_table[i]; i++) {
        const cb_legend_key *keys = cb_layer_table[i]->keys;
        for (size_t k = 0; layers >> i & 1 && k < CB_MAX_LAYER_KEYS && keys[k].text; k++) {
            add_key(flow, keys[k].swatch, keys[k].text);
        }
    }
}

static void add_keys(key_flow *flow, const cb_nav_source *source, const cb_render_def *def,
                     const cb_painted *painted)
{
    char text[80];
    if (def->route) {
        add_key(flow, &CB_COLOR_PATH, def->route->caption);
    }
    if (def->route && def->route->callout_count > 0) {
        add_key(flow, &white, "In the way");
    }
    if (def->obstacle_count > 0) {
        add_key(flow, &CB_COLOR_OBSTACLE, "Obstacle");
    }
    if (isfinite(def->below_m)) {
        snprintf(text, sizeof text, "Sliced below y = %.12g", def->below_m);
        add_key(flow, painted->overhead ? &CB_COLOR_OVERHEAD : NULL, text);
    }
    if (isfinite(def->above_m)) {
        snprintf(text, sizeof text, "Sliced above y = %.12g", def->above_m);
        add_key(flow, NULL, text);
    }
    if (source->settings.agent_count == 0) {
        return;
    }
    const cb_color ordinary = cb_area_color(0);
    snprintf(text, sizeof text, "Navmesh (%.40s)", source->settings.agents[source->agent].name);
    add_key(flow, &ordinary, text);
    if (painted->cut_off) {
        add_key(flow, &CB_COLOR_CUT_OFF,
                def->route ? "Cut off from A" : "Cut off from the largest piece");
    }
    for (uint32_t i = 1; i < source->settings.area_count && i < CB_COUNT_OF(painted->areas); i++) {
        const cb_color color = cb_area_color(i);
        if (painted->areas[i]) {
            add_key(flow, &color, cb_nav_area_name(source, i));
        }
    }
}

static void add_mark_keys(key_flow *flow, const cb_nav_source *source, const cb_painted *painted,
                          uint64_t kinds)
{
    if (painted->closed_region) {
        add_key(flow, &CB_COLOR_CLOSED_REGION, "Closed region");
    }
    if (painted->open_region) {
        add_key(flow, &CB_COLOR_OPEN_REGION, "Open region (striped)");
    }
    for (uint32_t kind = 0; kind < 64; kind++) {
        if (kinds >> kind & 1) {
            char text[48];
            snprintf(text, sizeof text, "Link: %.40s", source->links.kinds[kind]);
            const cb_color color = cb_link_color(kind);
            add_key(flow, &color, text);
        }
    }
}

// Draws all but the keys, and says where those go.
static key_flow draw_frame(const cb_render_def *def, const cb_view *view, const cb_picture *picture,
                           cb_picture *legend)
{
    const int unit = cb_pen_unit(def);
    const cb_picture map = {view->width, view->height, picture->rgb};
    draw_coordinates(&map, view, unit, true);
    draw_coordinates(&map, view, unit, false);
    if (def->route) {
        draw_route(&map, def, view);
        draw_callouts(&map, def->route, view, unit);
    }

    *legend = (cb_picture){view->width, picture->height - view->height,
                           cb_picture_at(picture, 0, view->height)};
    cb_picture_fill(legend, 0, 0, legend->width, legend->height, panel);
    const int north = legend->width - (MARGIN + 4) * unit;
    draw_north(legend, north, unit);
    const int left = draw_scale_bar(legend, view, unit) + 2 * MARGIN * unit;
    return (key_flow){legend, unit, left, north - MARGIN * unit, left, 0};
}

void cb_annotate_with_keys(const cb_store *store, const cb_render_def *def, const cb_view *view,
                           const cb_legend_key *keys, size_t count, const cb_picture *picture)
{
    cb_picture legend;
    key_flow flow = draw_frame(def, view, picture, &legend);
    for (size_t i = 0; i < count; i++) {
        if (keys[i].text) {
            add_key(&flow, keys[i].swatch, keys[i].text);
        }
    }
    add_state_keys(&flow, store);
}

void cb_annotate(const cb_nav_source *source, const cb_render_def *def, const cb_view *view,
                 const cb_painted *painted, const cb_picture *picture)
{
    const int unit = cb_pen_unit(def);
    const cb_picture map = {view->width, view->height, picture->rgb};
    const cb_nav_settings *settings = &source->settings;
    cb_draw_obstacles(&map, def, view,
                      settings->agent_count > 0 ? settings->agents[source->agent].radius_m : 0);
    const uint64_t kinds = cb_draw_links(source, def, view, unit, &map);
    if (def->still) {
        cb_draw_still(&map, def, view);
    }
    cb_picture legend;
    key_flow flow = draw_frame(def, view, picture, &legend);
    if (def->still) {
        add_still_keys(&flow, def->still);
    }
    add_layer_keys(&flow, def->layers);
    add_keys(&flow, source, def, painted);
    add_mark_keys(&flow, source, painted, kinds);
    add_state_keys(&flow, source->store);
}
