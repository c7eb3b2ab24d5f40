#include "cli/emit.h"
#include "cli/navigator.h"
#include "cli/print.h"

static void emit_answer(cb_status status, const cb_nav_hit *hit)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    if (status == CB_OK) {
        cb_emit_text(&out, "status", hit->blocked ? "blocked" : "clear");
        cb_emit_point(&out, "point", hit->point);
        cb_emit_number(&out, "fraction", hit->fraction);
    } else {
        cb_emit_text(&out, "status", cb_status_name(status));
        cb_emit_text(&out, "point", NULL);
        cb_emit_text(&out, "fraction", NULL);
    }
    if (status == CB_OK && hit->blocked) {
        cb_emit_point(&out, "normal", hit->normal);
    } else {
        cb_emit_text(&out, "normal", NULL);
    }
    cb_emit_end(&out);
}

static void print_answer(cb_status status, const cb_nav_hit *hit, cb_vec3 from)
{
    if (status != CB_OK) {
        printf("off_mesh: no navmesh within %g m of %s\n", CB_SNAP_M, cb_spell_point(from).text);
    } else if (hit->blocked) {
        printf("blocked: at %s, %.1f%% of the way, by an edge that faces %s\n",
               cb_spell_point(hit->point).text, 100 * hit->fraction,
               cb_spell_point(hit->normal).text);
    } else {
        printf("clear: ends at %s\n", cb_spell_point(hit->point).text);
    }
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    const cb_vec3 from = cb_flag_point(arguments, "from");
    cb_nav_hit hit = {0};
    cb_navigator navigator;
    cb_status status = cb_navigator_open(arguments, false, &navigator, error);
    if (status == CB_OK) {
        status = cb_navigator_ray(&navigator, from, cb_flag_point(arguments, "to"), &hit, error);
    }
    cb_navigator_close(&navigator);
    if (!cb_is_answer(status)) {
        return status;
    }
    if (cb_flag_given(arguments, "json")) {
        emit_answer(status, &hit);
    } else {
        print_answer(status, &hit, from);
    }
    return hit.blocked ? CB_ANSWER_NO : status;
}

const cb_command cb_command_raycast = {
    .name = "raycast",
    .operands = {"WORLD"},
    .summary = "Walk a straight line along the navmesh, and say what stops it",
    .details = "The ray follows the ground up and down, so the height of --to does not matter. "
               "Exits with 0 if the way is clear, and with 1 if it is blocked or starts off the "
               "navmesh.",
    .flags = {{.name = "from",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "The start, within 2 m of the navmesh.",
               .required = true},
              {.name = "to",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "Where to head for.",
               .required = true},
              CB_STATE_FLAG,
              CB_OBSTACLE_FLAG,
              CB_PLATFORM_FLAG,
              CB_AGENT_FLAG,
              CB_COST_FLAG,
              CB_REGION_FLAGS},
    .examples = {"citybake raycast world --from -3,0,2 --to 40,0,2"},
    .run = run,
};
