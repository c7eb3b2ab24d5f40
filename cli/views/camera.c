#include "cli/views/camera.h"

#include "builders/scene/scene.h"
#include "cli/agents.h"
#include "cli/emit.h"
#include "cli/print.h"
#include "cli/states.h"
#include "cli/usage/arguments.h"
#include "inspect/camera/camera.h"
#include "runtime/world.h"

#include <string.h>

#define NEAR_ART_M 200.0 // The radius of `--what both`.

static const char *const camera_flags[] = {"what", "fov", "height", "samples", "exposure", NULL};

// The index of the name, or of the NULL that ends the list.
static size_t index_in(const char *const *names, const char *name)
{
    size_t i = 0;
    while (names[i] && strcmp(names[i], name) != 0) {
        i++;
    }
    return i;
}

cb_status cb_check_camera_flags(const cb_arguments *arguments, cb_error *error)
{
    if (!cb_flag_given(arguments, "camera")) {
        return cb_refuse_flags(arguments, camera_flags, "applies to a camera: add --camera X,Y,Z",
                               error);
    }
    static const char *const shared[] = {"camera", "output", "at",   "radius", "size",
                                         "state",  "zone",   "json", NULL};
    for (size_t i = 0; i < arguments->given.count; i++) {
        const char *name = arguments->given.items[i].flag->name;
        if (!camera_flags[index_in(camera_flags, name)] && !shared[index_in(shared, name)]) {
            return CB_FAIL(error, CB_ERR_ARGUMENT,
                           "--%s applies to the view from above, not to --camera", name);
        }
    }
    return CB_OK;
}

static cb_status read_def(const cb_arguments *arguments, cb_box bounds, cb_camera_def *def,
                          cb_error *error)
{
    static const char *const subjects[] = {"art", "impostors", "both", "light", NULL};
    const char *what = cb_flag_text(arguments, "what", "art");
    const size_t subject = index_in(subjects, what);
    if (!subjects[subject]) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--what takes art, impostors, both or light, not \"%s\"", what);
    }
    cb_vec3 middle = cb_lerp(bounds.min, bounds.max, 0.5);
    middle.y = cb_lerp(bounds.min, bounds.max, 0.2).y; // Most of a city is far below its top.
    const uint64_t width = cb_flag_integer(arguments, "size", 1280);
    *def = (cb_camera_def){.eye = cb_flag_point(arguments, "camera"),
                           .target = cb_flag_given(arguments, "at") ? cb_flag_point(arguments, "at")
                                                                    : middle,
                           .fov_degrees = cb_flag_number(arguments, "fov", 70),
                           .width = (int)width,
                           .height = (int)cb_flag_integer(arguments, "height", width * 9 / 16),
                           .samples = (int)cb_flag_integer(arguments, "samples", 4),
                           .exposure = cb_flag_number(arguments, "exposure", 0),
                           .subject = (cb_camera_subject)subject,
                           .is_partial = cb_flag_given(arguments, "radius")};
    if (cb_distance(def->eye, def->target) < 1e-6) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "the camera stands at the point that it looks at; give another with --at");
    }
    if (fmax(fabs(def->eye.x), fabs(def->eye.z)) > CB_MAX_COORDINATE_M) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--camera must be within %.0f m of zero, as worlds are",
                       CB_MAX_COORDINATE_M);
    }
    return CB_OK;
}

// The grids lie in the art zones, so even impostors need those.
static cb_status load_zones(const cb_arguments *arguments, const cb_camera_def *def,
                            cb_world *world, cb_error *error)
{
    const double radius_m = def->subject == CB_SUBJECT_BOTH ? NEAR_ART_M : INFINITY;
    CB_TRY(
        cb_world_load_near(world, def->eye, cb_flag_number(arguments, "radius", radius_m), error));
    return cb_world_update(world, error);
}

static void report_picture(const cb_arguments *arguments, const cb_camera_def *def,
                           const cb_camera_report *report)
{
    if (!report->has_light) {
        cb_print_warning("the world has no baked light, so a plain day stands in; build it without "
                         "--only, or add light to that list");
    }
    if (report->coverage == 0) {
        cb_print_warning("the camera sees only sky; `citybake info` gives the world's bounds");
    }
    const char *output = cb_flag_text(arguments, "output", "");
    if (!cb_flag_given(arguments, "json")) {
        cb_print_line(stdout, "Wrote %s: %d by %d pixels", output, def->width, def->height);
        return;
    }
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "file", output);
    cb_emit_count(&out, "width", (uint64_t)def->width);
    cb_emit_count(&out, "height", (uint64_t)def->height);
    cb_emit_number(&out, "coverage", report->coverage);
    cb_emit_bool(&out, "baked_light", report->has_light);
    cb_emit_count(&out, "instances", report->instances);
    cb_emit_count(&out, "impostors", report->impostors);
    cb_emit_count(&out, "hibernates", report->hibernates);
    cb_emit_end(&out);
}

static cb_status draw(const cb_arguments *arguments, cb_world *world, cb_error *error)
{
    cb_camera_def def;
    CB_TRY(read_def(arguments, cb_world_store(world)->table.source.bounds, &def, error));
    CB_TRY(load_zones(arguments, &def, world, error));
    cb_camera_report report;
    CB_TRY(cb_camera_render(world, &def, cb_flag_text(arguments, "output", ""), &report, error));
    report_picture(arguments, &def, &report);
    return CB_OK;
}

cb_status cb_camera_view(const cb_arguments *arguments, cb_error *error)
{
    const cb_world_def def = {.zone_kinds = ~(UINT64_C(1) << CB_ZONE_KIND_GAMEPLAY)};
    cb_world *world;
    CB_TRY(cb_open_world_as(arguments, def, &world, error));
    const cb_status status = draw(arguments, world, error);
    cb_world_close(world);
    return status;
}
