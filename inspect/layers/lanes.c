#include "inspect/layers/lanes.h"

#include "runtime/edition.h"
#include "runtime/life/traffic/lanes.h"

static const cb_color lane_color = {20, 50, 190}, turn_color = {250, 250, 255},
                      light_color = {255, 214, 0}, closed_color = {225, 20, 50},
                      slow_color = {255, 130, 20};

typedef struct drawing {
    const cb_canvas *canvas;
    const cb_lanes *lanes;
} drawing;

static void draw_line(const drawing *d, cb_vec3 from, cb_vec3 to, double radius, cb_color color)
{
    const cb_canvas *canvas = d->canvas;
    from = cb_add(from, d->lanes->origin);
    to = cb_add(to, d->lanes->origin);
    if (cb_canvas_shows(canvas, from)) {
        cb_picture_line(canvas->map, cb_view_spot(canvas->view, from),
                        cb_view_spot(canvas->view, to), radius * canvas->unit, color);
    }
}

static void draw_part(const drawing *d, const cb_lane_course *course, double from_m, double to_m,
                      double radius, cb_color color)
{
    const double step_m = fmax(1, 4 * d->canvas->view->pixel_m);
    const int steps = (int)((to_m - from_m) / step_m) + 1;
    for (int i = 0; i < steps; i++) {
        draw_line(d, cb_course_point(course, from_m + (to_m - from_m) * i / steps),
                  cb_course_point(course, from_m + (to_m - from_m) * (i + 1) / steps), radius,
                  color);
    }
}

static void draw_lane(const drawing *d, uint32_t index, const cb_lane_course *course)
{
    draw_part(d, course, 0, course->length_m, 0.6, lane_color);
    const cb_way_pose middle = cb_course_pose(course, course->length_m / 2);
    for (int side = -1; side <= 1; side += 2) {
        const cb_vec3 barb = {-2 * middle.facing.x - side * middle.facing.z, 0,
                              -2 * middle.facing.z + side * middle.facing.x};
        draw_line(d, middle.at, cb_add(middle.at, barb), 0.6, lane_color);
    }
    if (d->lanes->lanes[index].signals[1].phase_count) {
        const cb_vec3 end = cb_course_point(course, course->length_m);
        draw_line(d, end, end, 1.8, light_color);
    }
}

static bool holds(const drawing *d, uint32_t when)
{
    const cb_store *store = &d->canvas->world->now->store;
    return cb_when_holds(&store->table.states, when, store->state_values);
}

static bool exists(const drawing *d, uint32_t way)
{
    const cb_turn *turn = cb_way_turn(d->lanes, way);
    return turn ? exists(d, turn->from) && exists(d, turn->to)
                : holds(d, d->lanes->lanes[way].when);
}

static void draw_graph(const drawing *d)
{
    for (uint32_t way = cb_way_count(d->lanes); way-- > 0;) {
        const cb_lane_course course = cb_course_of(d->lanes, way);
        if (exists(d, way) && course.turn) {
            draw_part(d, &course, 0, course.length_m, 0.3, turn_color);
        } else if (exists(d, way)) {
            draw_lane(d, way, &course);
        }
    }
    for (uint32_t i = 0; i < d->lanes->span_count; i++) {
        const cb_way_span *span = &d->lanes->spans[i];
        const cb_lane_course course = cb_course_of(d->lanes, span->way);
        if (exists(d, span->way) && holds(d, span->when)) {
            draw_part(d, &course, span->from_m,
                      fmin(span->to_m, fmax(course.length_m, span->from_m)), 1.3,
                      span->speed_m_s > 0 ? slow_color : closed_color);
        }
    }
}

static cb_status draw(const cb_canvas *canvas, cb_error *error)
{
    const cb_lanes *lanes = canvas->world->now->lanes;
    if (!lanes) {
        return cb_lanes_missing(&canvas->world->now->store, error);
    }
    draw_graph(&(drawing){canvas, lanes});
    return CB_OK;
}

const cb_layer cb_lanes_layer = {"lanes",
                                 draw,
                                 {{&lane_color, "Lane"},
                                  {&turn_color, "Turn"},
                                  {&light_color, "Light"},
                                  {&closed_color, "Closed"},
                                  {&slow_color, "Slowed"}}};
