#include "inspect/draw/render.h"
#include "base/file.h"
#include "builders/scene/scene.h"
#include "cli/emit.h"
#include "cli/print.h"
#include "cli/queries/why.h"
#include "cli/views/camera.h"
#include "cli/views/layers.h"
#include "cli/views/octree.h"
#include "cli/views/still.h"

static cb_status read_def(const cb_arguments *arguments, cb_render_def *def, cb_error *error)
{
    const bool zoomed = cb_flag_given(arguments, "at");
    *def = (cb_render_def){.size = (int)cb_flag_integer(arguments, "size", CB_RENDER_DEFAULT_SIZE),
                           .centre = cb_flag_point(arguments, "at"),
                           .radius_m =
                               zoomed ? cb_flag_number(arguments, "radius", CB_VIEW_RADIUS_M) : 0,
                           .above_m = cb_flag_number(arguments, "above", -INFINITY),
                           .below_m = cb_flag_number(arguments, "below", INFINITY)};
    return cb_check_view_flags(arguments, error);
}

typedef struct found_route {
    cb_route route;
    cb_status answer;
    cb_nav_path path;
    char caption[64];
    cb_navigator navigator;
    bool asks_why;
    cb_explanation explanation;
    cb_callout *callouts;
} found_route;

static cb_status explain_route(found_route *found, cb_error *error)
{
    cb_route *route = &found->route;
    CB_TRY(cb_ask_why(&found->navigator, route->from, route->to, found->answer, &found->explanation,
                      error));
    route->callouts = found->callouts = cb_explanation_callouts(&found->explanation);
    route->callout_count = found->explanation.why.count;
    return found->callouts ? CB_OK : CB_FAIL_MEMORY(error);
}

// The loaded zones are let go before the picture takes its memory, unless an explanation needs the
// world's names.
static cb_status find_route(const cb_arguments *arguments, found_route *found, cb_error *error)
{
    cb_route *route = &found->route;
    *route = (cb_route){.from = cb_flag_point(arguments, "from"),
                        .to = cb_flag_point(arguments, "to"),
                        .caption = found->caption};
    cb_navigator *navigator = &found->navigator;
    found->asks_why = cb_flag_given(arguments, "why");
    found->answer =
        cb_navigator_open(arguments, cb_flag_text(arguments, "agent", NULL), navigator, error);
    if (found->answer == CB_OK) {
        found->answer = cb_navigator_path(navigator, route->from, route->to, error);
    }
    if (found->answer == CB_OK) {
        found->path = navigator->path;
        navigator->path.points = NULL;
        route->points = found->path.points;
        route->count = found->path.count;
        snprintf(found->caption, sizeof found->caption, "Path: %.1f m", found->path.length_m);
    } else {
        snprintf(found->caption, sizeof found->caption, "No path: %s",
                 cb_path_status_name(found->answer));
    }
    if (found->asks_why && cb_is_answer(found->answer) && found->answer != CB_OK) {
        return explain_route(found, error);
    }
    cb_navigator_close(navigator);
    return cb_is_answer(found->answer) ? CB_OK : found->answer;
}

static void emit_result(const char *output, const cb_render_report *report,
                        const found_route *found)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_picture(&out, output, report);
    if (found) {
        cb_emit_object(&out, "path");
        cb_emit_text(&out, "status", cb_path_status_name(found->answer));
        cb_emit_metres(&out, "length", found->answer == CB_OK ? found->path.length_m : NAN);
        if (found->asks_why) {
            cb_emit_why(&out, &found->explanation);
        }
        cb_emit_end(&out);
    }
    cb_emit_end(&out);
}

static cb_status draw(const cb_arguments *arguments, cb_store *store, const cb_render_def *def,
                      cb_render_report *report, cb_error *error)
{
    cb_nav_source source;
    cb_status status =
        cb_nav_source_open(store, cb_flag_text(arguments, "agent", NULL), &source, error);
    if (status == CB_OK) {
        status = cb_marks_read_flags(arguments, &source, error);
    }
    if (status == CB_OK) {
        status = cb_render(&source, def, cb_flag_text(arguments, "output", ""), report, error);
    }
    cb_nav_source_close(&source);
    return status;
}

static cb_status draw_with_still(const cb_arguments *arguments, cb_render_def def,
                                 cb_render_report *report, cb_error *error)
{
    cb_store store;
    CB_TRY(cb_open_store_in_states(arguments, &store, error));
    cb_still still = {0};
    cb_status status = cb_still_view_read(arguments, &store, &still, &def, error);
    status = status == CB_OK ? cb_layers_read(arguments, &store, &def, error) : status;
    status = status == CB_OK ? draw(arguments, &store, &def, report, error) : status;
    cb_world_close(def.world);
    cb_still_free(&still);
    cb_store_close(&store);
    return status;
}

static cb_status draw_with_obstacles(const cb_arguments *arguments, cb_render_def def,
                                     cb_render_report *report, cb_error *error)
{
    cb_obstacles obstacles;
    cb_status status = cb_obstacles_read(arguments, &obstacles, error);
    if (status == CB_OK) {
        def.obstacles = obstacles.items;
        def.obstacle_count = obstacles.count;
        status = draw_with_still(arguments, def, report, error);
    }
    free(obstacles.items);
    return status;
}

static cb_status render(const cb_arguments *arguments, cb_render_def def, found_route *found,
                        cb_error *error)
{
    if (cb_flag_given(arguments, "from")) {
        CB_TRY(find_route(arguments, found, error));
        def.route = &found->route;
    }
    cb_render_report report;
    CB_TRY(draw_with_obstacles(arguments, def, &report, error));

    if (report.is_blank) {
        cb_print_warning("nothing lies in the view; `citybake info` gives the world's bounds");
    }
    const char *output = cb_flag_text(arguments, "output", "");
    if (cb_flag_given(arguments, "json")) {
        emit_result(output, &report, def.route ? found : NULL);
    } else {
        cb_print_picture(output, &report);
        if (def.route) {
            puts(found->caption);
        }
        if (found->explanation.sentence) {
            cb_print_line(stdout, "why: %s", found->explanation.sentence);
        }
    }
    return found->answer;
}

static cb_status answer(const cb_arguments *arguments, const cb_agent_choice *choice,
                        cb_error *error)
{
    cb_render_def def;
    CB_TRY(read_def(arguments, &def, error));
    if (cb_agent_is_aloft(choice) &&
        (!choice->walks || cb_flag_given(arguments, "slice") || cb_flag_given(arguments, "from"))) {
        CB_TRY(cb_refuse_flags(arguments, (const char *const[]){"trace", "layer", NULL},
                               "is drawn on the map of an agent that walks", error));
        return cb_octree_render(arguments, choice, &def, error);
    }
    found_route found = {0};
    const cb_status status = render(arguments, def, &found, error);
    free(found.path.points);
    free(found.callouts);
    cb_explanation_free(&found.explanation);
    cb_navigator_close(&found.navigator);
    return status;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    const char *output = cb_flag_text(arguments, "output", "");
    if (!cb_path_has_extension(output, ".png")) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s: the name must end in .png", output);
    }
    CB_TRY(cb_check_camera_flags(arguments, error));
    CB_TRY(cb_check_still_flags(arguments, error));
    if (cb_flag_given(arguments, "camera")) {
        CB_TRY(cb_refuse_flags(arguments, (const char *const[]){"layer", NULL},
                               "is drawn on the map, not by the camera", error));
        return cb_camera_view(arguments, error);
    }
    return cb_flag_given(arguments, "slice") ? cb_answer_for_agent_aloft(arguments, answer, error)
                                             : cb_answer_for_agent(arguments, answer, error);
}

const cb_command cb_command_render = {
    .name = "render",
    .operands = {"WORLD"},
    .summary = "Draw a map with navmesh, octree or path, or a camera's view, as a PNG",
    .details = "North (-Z) is up. Navmesh that joins the path's start, or without a path the "
               "largest piece, is green or its area's colour, and the rest is amber. Regions are "
               "striped, in dark red if closed, and links are arrows. A world built "
               "with --only nav shows the navmesh alone. For an agent that flies or swims, or with "
               "--slice, it draws a level slice of the octree, with the nodes that a path's search "
               "expanded. If there is no path, the picture is still "
               "written, and the exit code is 1. With --camera it ray-traces the art or the "
               "impostors in perspective instead, in the baked light of the --state given, and "
               "--radius limits the art to that near the camera.",
    .flags = {{.name = "output",
               .letter = 'o',
               .kind = CB_FLAG_TEXT,
               .value = "FILE",
               .help = "The PNG file to write.",
               .required = true},
              CB_VIEW_PATH_FLAGS,
              {.name = "at",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "Show the square around this point. Default: the whole world."},
              CB_VIEW_RADIUS_FLAG(CB_MAX_COORDINATE_M),
              {.name = "below",
               .kind = CB_FLAG_NUMBER,
               .value = "Y",
               .help = "Slice away what is higher than this, to see a storey or a tunnel."},
              {.name = "above",
               .kind = CB_FLAG_NUMBER,
               .value = "Y",
               .help = "Slice away what is lower than this."},
              {.name = "slice",
               .kind = CB_FLAG_NUMBER,
               .value = "Y",
               .help = "Draw the octree at this height. Default, for a flyer or swimmer: its "
                       "path's mean height, or that of --at, or 5."},
              {.name = "size",
               .kind = CB_FLAG_INTEGER,
               .value = "N",
               .help = "Pixels along the view's longer side, from 256 to 8192. Default: 2048.",
               .least = CB_RENDER_LEAST_SIZE,
               .most = CB_RENDER_MOST_SIZE},
              CB_CAMERA_FLAGS,
              CB_STILL_FLAGS,
              CB_LAYER_FLAG,
              CB_WHY_FLAG,
              CB_HEADING_FLAG,
              CB_FOLLOW_GROUND_FLAG,
              CB_STATE_FLAG,
              CB_OBSTACLE_FLAG,
              CB_AGENT_FLAG,
              CB_MEDIUM_FLAG,
              CB_COST_FLAG,
              CB_REGION_FLAGS,
              CB_MARK_COST_FLAGS},
    .examples = {"citybake render world -o city.png",
                 "citybake render world -o route.png --from -3,0,2 --to 90,0,12",
                 "citybake render world -o cellar.png --at 40,0,8 --radius 30 --below -1",
                 "citybake render world -o flight.png --slice 9 --from -3,9,2 --to 90,9,12",
                 "citybake render world -o view.png --camera -20,30,-20 --at 40,0,8"},
    .run = run,
};
