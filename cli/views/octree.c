#include "cli/views/octree.h"

#include "base/file.h"
#include "builders/scene/scene.h"
#include "cli/print.h"
#include "inspect/draw/air_slice.h"
#include "inspect/export/air_shapes.h"
#include "runtime/world.h"

#define DEFAULT_SLICE_M 5.0
#define ABOVE_FEET_VOXELS 2.5 // A slice at a walker's feet would show only the ground.

cb_status cb_check_view_flags(const cb_arguments *arguments, cb_error *error)
{
    static const char *const for_path[] = {"cost", "follow-ground", "why", "heading", NULL};
    const cb_vec3 centre = cb_flag_point(arguments, "at");
    const double above_m = cb_flag_number(arguments, "above", -INFINITY);
    const double below_m = cb_flag_number(arguments, "below", INFINITY);
    if (cb_flag_given(arguments, "from") != cb_flag_given(arguments, "to")) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a path needs both --from X,Y,Z and --to X,Y,Z");
    }
    if (!cb_flag_given(arguments, "from")) {
        CB_TRY(
            cb_refuse_flags(arguments, for_path, "applies to a path: add --from and --to", error));
    }
    if (cb_flag_given(arguments, "radius") && !cb_flag_given(arguments, "at") &&
        !(cb_flag_declared(arguments, "trace") && cb_flag_given(arguments, "trace"))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--radius needs the view's centre: add --at X,Y,Z");
    }
    if (fmax(fabs(centre.x), fabs(centre.z)) > CB_MAX_COORDINATE_M) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--at must be within %.0f m of zero, as worlds are",
                       CB_MAX_COORDINATE_M);
    }
    if (cb_flag_given(arguments, "slice") && (isfinite(above_m) || isfinite(below_m))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--slice is one height, so it takes no --above or --below");
    }
    if (above_m >= below_m) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "no height is both above %g and below %g", above_m,
                       below_m);
    }
    return CB_OK;
}

void cb_emit_picture(cb_emitter *out, const char *file, const cb_render_report *report)
{
    cb_emit_text(out, "file", file);
    cb_emit_count(out, "width", (uint64_t)report->view.width);
    cb_emit_count(out, "height", (uint64_t)report->picture_height);
    cb_emit_object(out, "view");
    cb_emit_metres(out, "x", report->view.left_m);
    cb_emit_metres(out, "z", report->view.top_m);
    cb_emit_number(out, "pixel_size", report->view.pixel_m);
    cb_emit_count(out, "rows", (uint64_t)report->view.height);
    cb_emit_end(out);
}

void cb_print_picture(const char *file, const cb_render_report *report)
{
    cb_print_line(stdout, "Wrote %s: %d by %d pixels, each %.3g m wide", file, report->view.width,
                  report->picture_height, report->view.pixel_m);
}

typedef struct showing {
    const cb_arguments *arguments;
    const char *file;
    bool has_path;
    cb_flight flight;
    cb_air_trace trace;
    cb_air_source source;
    const cb_air_agent *agent;
} showing;

static cb_status open_showing(const cb_arguments *arguments, const cb_agent_choice *choice,
                              showing *s, cb_error *error)
{
    *s = (showing){arguments, cb_flag_text(arguments, "output", ""),
                   .has_path = cb_flag_given(arguments, "from")};
    CB_TRY(cb_flight_open(arguments, choice, true, &s->flight, error));
    CB_TRY(cb_air_source_open(cb_world_store(s->flight.pilot.world), &s->source, error));
    s->agent = cb_air_agent_named(&s->source.settings, choice->name);
    const cb_status status =
        s->has_path ? cb_flight_trace(arguments, &s->flight, &s->trace, error) : CB_OK;
    return cb_is_answer(status) ? CB_OK : status;
}

static cb_status close_showing(showing *s, cb_status status)
{
    status = status == CB_OK ? s->flight.answer : status;
    cb_air_source_close(&s->source);
    cb_air_trace_free(&s->trace);
    cb_flight_close(&s->flight);
    return status;
}

// `out` is NULL for people.
static void end_report(const showing *s, cb_emitter *out)
{
    if (s->has_path && out) {
        cb_flight_emit_trace(out, &s->flight, &s->trace);
    } else if (s->has_path) {
        cb_flight_print_trace(&s->flight, &s->trace);
    }
    if (out) {
        cb_emit_end(out);
    }
}

static double default_height(const showing *s)
{
    const cb_trip *trip = &s->flight.pilot.trip;
    double length_m = 0, sum = 0;
    for (uint32_t i = 0; s->flight.answer == CB_OK && i < trip->leg_count; i++) {
        const cb_trip_leg *leg = &trip->legs[i];
        const cb_vec3 *points = trip->points + leg->first_point;
        const double lift_m =
            leg->medium == CB_MEDIUM_GROUND ? ABOVE_FEET_VOXELS * s->source.voxel_m : 0;
        for (uint32_t k = 1; k < leg->point_count; k++) {
            const double step_m = cb_distance(points[k - 1], points[k]);
            length_m += step_m;
            sum += step_m * ((points[k - 1].y + points[k].y) / 2 + lift_m);
        }
    }
    if (s->has_path) {
        return length_m > 0 ? round(10 * sum / length_m) / 10 : s->flight.from.y;
    }
    const cb_box bounds = s->source.settings.bounds;
    return cb_flag_given(s->arguments, "at")
               ? cb_flag_point(s->arguments, "at").y
               : CB_CLAMP(DEFAULT_SLICE_M, bounds.min.y, bounds.max.y);
}

static void spell_caption(const showing *s, char *text, size_t size)
{
    cb_box box = cb_box_empty();
    for (size_t i = 0; i < s->trace.smooth.count; i++) {
        box = cb_box_include(box, s->trace.smooth.items[i]);
    }
    if (s->flight.answer == CB_OK) {
        snprintf(text, size, "Smooth path: %.1f m, y %.1f to %.1f", s->flight.smoothed.length_m,
                 box.min.y, box.max.y);
    } else {
        snprintf(text, size, "No path: %s", cb_path_status_name(s->flight.answer));
    }
}

static cb_status draw(const showing *s, cb_render_def def, cb_error *error)
{
    char caption[96];
    spell_caption(s, caption, sizeof caption);
    const cb_route route = {s->flight.from,
                            s->flight.to,
                            s->trace.smooth.items,
                            s->trace.smooth.count,
                            caption,
                            s->trace.transitions.items,
                            s->trace.transitions.count};
    def.route = s->has_path ? &route : NULL;
    const cb_slice_def slice = {s->agent, cb_flag_number(s->arguments, "slice", default_height(s)),
                                &s->trace};
    cb_render_report report;
    CB_TRY(cb_render_slice(&s->source, &def, &slice, s->file, &report, error));
    if (report.is_blank) {
        cb_print_warning("the view is outside the bounds of flight, which `citybake info` gives");
    }
    const bool json = cb_flag_given(s->arguments, "json");
    cb_emitter out = {0};
    if (json) {
        cb_emit_object(&out, NULL);
        cb_emit_picture(&out, s->file, &report);
        cb_emit_metres(&out, "slice", slice.height_m);
    } else {
        cb_print_picture(s->file, &report);
    }
    end_report(s, json ? &out : NULL);
    return CB_OK;
}

cb_status cb_octree_render(const cb_arguments *arguments, const cb_agent_choice *choice,
                           const cb_render_def *def, cb_error *error)
{
    CB_TRY(cb_refuse_flags(arguments, (const char *const[]){"above", "below", NULL},
                           "applies to the navmesh; the octree is drawn at one height, --slice Y",
                           error));
    showing s;
    const cb_status status = open_showing(arguments, choice, &s, error);
    return close_showing(&s, status == CB_OK ? draw(&s, *def, error) : status);
}

static cb_box exported_box(const cb_arguments *arguments)
{
    const cb_vec3 at = cb_flag_point(arguments, "at");
    const double radius_m = cb_flag_given(arguments, "at")
                                ? cb_flag_number(arguments, "radius", CB_VIEW_RADIUS_M)
                                : INFINITY;
    const double low_m = cb_flag_number(arguments, "above", -INFINITY);
    const double high_m = cb_flag_number(arguments, "below", INFINITY);
    return (cb_box){{at.x - radius_m, cb_flag_number(arguments, "slice", low_m), at.z - radius_m},
                    {at.x + radius_m, cb_flag_number(arguments, "slice", high_m), at.z + radius_m}};
}

static void report_export(const showing *s, const cb_air_shapes *shapes)
{
    uint64_t triangles = 0, lines = 0;
    for (int i = 0; i < CB_AIR_SHAPE_COUNT; i++) {
        const cb_shape *shape = &shapes->items[i];
        triangles += shape->lines ? 0 : shape->indices.count / 3;
        lines += shape->lines ? shape->indices.count / 2 : 0;
    }
    if (triangles == 0) {
        cb_print_warning("only open air lies there, so the file holds no triangles");
    }
    const bool json = cb_flag_given(s->arguments, "json");
    cb_emitter out = {0};
    if (json) {
        cb_emit_object(&out, NULL);
        cb_emit_text(&out, "file", s->file);
        cb_emit_count(&out, "triangles", triangles);
        cb_emit_count(&out, "lines", lines);
    } else {
        cb_print_line(stdout, "Wrote %s: %s triangles, %s lines", s->file,
                      cb_spell_count(triangles).text, cb_spell_count(lines).text);
    }
    end_report(s, json ? &out : NULL);
}

static cb_status write_shapes(const showing *s, cb_error *error)
{
    cb_air_shapes shapes;
    cb_status status = cb_air_shapes_make(&s->source, s->agent, exported_box(s->arguments),
                                          &s->trace, &shapes, error);
    if (status == CB_OK) {
        status = cb_path_has_extension(s->file, ".glb")
                     ? cb_export_shapes_glb(shapes.items, CB_AIR_SHAPE_COUNT, s->file, error)
                     : cb_export_shapes_obj(shapes.items, CB_AIR_SHAPE_COUNT, s->file, error);
    }
    if (status == CB_OK) {
        report_export(s, &shapes);
    }
    cb_air_shapes_free(&shapes);
    return status;
}

cb_status cb_octree_export(const cb_arguments *arguments, const cb_agent_choice *choice,
                           cb_error *error)
{
    showing s;
    const cb_status status = open_showing(arguments, choice, &s, error);
    return close_showing(&s, status == CB_OK ? write_shapes(&s, error) : status);
}
