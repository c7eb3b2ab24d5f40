#include "inspect/draw/links.h"

#include "inspect/sources/nav_marks.h"

// Shorter links would only speckle a wide view. In units.
enum { LEAST_LENGTH = 3, LONGEST_BARB = 6 };

static const cb_color edge_color = {18, 20, 26};

typedef struct pen {
    const cb_picture *map;
    int unit;
    double radius;
    cb_color color;
} pen;

static void draw_head(const pen *with, cb_spot tail, cb_spot tip)
{
    const double length = hypot(tail.x - tip.x, tail.y - tip.y);
    const double share = fmin(LONGEST_BARB * with->unit / length, 0.3);
    const cb_spot back = {(tail.x - tip.x) * share, (tail.y - tip.y) * share};
    for (int side = -1; side <= 1; side += 2) {
        const cb_spot barb = {tip.x + back.x + side * back.y / 2,
                              tip.y + back.y - side * back.x / 2};
        cb_picture_line(with->map, tip, barb, with->radius, with->color);
    }
}

// A ladder or a lift has no length from above, and is a dot.
static bool draw_link(const pen *with, const cb_view *view, cb_vec3 from, cb_vec3 to,
                      bool both_ways)
{
    const cb_spot a = {(from.x - view->left_m) / view->pixel_m,
                       (from.z - view->top_m) / view->pixel_m};
    const cb_spot b = {(to.x - view->left_m) / view->pixel_m, (to.z - view->top_m) / view->pixel_m};
    if (fmax(a.x, b.x) < 0 || fmin(a.x, b.x) > view->width || fmax(a.y, b.y) < 0 ||
        fmin(a.y, b.y) > view->height ||
        cb_distance(from, to) < LEAST_LENGTH * with->unit * view->pixel_m) {
        return false;
    }
    if (hypot(b.x - a.x, b.y - a.y) < LEAST_LENGTH * with->unit) {
        cb_picture_line(with->map, a, b, with->radius + with->unit, with->color);
        return true;
    }
    cb_picture_line(with->map, a, b, with->radius, with->color);
    draw_head(with, a, b);
    if (both_ways) {
        draw_head(with, b, a);
    }
    return true;
}

static bool is_in_slice(const cb_render_def *def, const cb_link_site *site)
{
    return site->at.y >= def->above_m && site->at.y <= def->below_m;
}

uint64_t cb_draw_links(const cb_nav_source *source, const cb_render_def *def, const cb_view *view,
                       int unit, const cb_picture *map)
{
    uint64_t kinds = 0;
    for (uint32_t i = 0; i < source->links.link_count; i++) {
        const cb_link_entry *link = &source->links.links[i];
        const cb_link_site *ends[2];
        if (!cb_nav_link_ends(source, link, ends) ||
            !(is_in_slice(def, ends[0]) || is_in_slice(def, ends[1]))) {
            continue;
        }
        const pen edge = {map, unit, 1.5 * unit, edge_color};
        const pen core = {map, unit, 0.9 * unit, cb_link_color(link->kind)};
        if (draw_link(&edge, view, ends[0]->at, ends[1]->at, link->both_ways)) {
            draw_link(&core, view, ends[0]->at, ends[1]->at, link->both_ways);
            kinds |= link->kind < 64 ? (uint64_t)1 << link->kind : 0;
        }
    }
    return kinds;
}
