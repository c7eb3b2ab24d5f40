#include "cli/emit.h"
#include "cli/print.h"
#include "cli/queries/pilot.h"

static void emit_answer(bool found, cb_vec3 at, cb_vec3 point, uint32_t medium)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "status", found ? "found" : "off_mesh");
    if (found) {
        cb_emit_point(&out, "point", point);
        cb_emit_metres(&out, "distance", cb_distance(at, point));
    } else {
        cb_emit_text(&out, "point", NULL);
        cb_emit_text(&out, "distance", NULL);
    }
    cb_emit_text(&out, "medium", found ? cb_medium_word(medium) : NULL);
    cb_emit_end(&out);
}

static cb_status find(const cb_arguments *arguments, const cb_agent_choice *choice, cb_vec3 at,
                      double within_m, cb_vec3 *point, uint32_t *medium, cb_error *error)
{
    cb_status status;
    if (cb_agent_is_aloft(choice)) {
        cb_pilot pilot;
        status = cb_pilot_open(arguments, choice, &pilot, error);
        if (status == CB_OK) {
            status = cb_pilot_nearest(&pilot, at, within_m, point, medium, error);
        }
        cb_pilot_close(&pilot);
    } else {
        cb_navigator navigator;
        status = cb_navigator_open(arguments, choice->name, &navigator, error);
        if (status == CB_OK) {
            status = cb_navigator_nearest(&navigator, at, within_m, point, error);
        }
        cb_navigator_close(&navigator);
    }
    return status;
}

static cb_status answer(const cb_arguments *arguments, const cb_agent_choice *choice,
                        cb_error *error)
{
    const cb_vec3 at = cb_flag_point(arguments, "at");
    const double within_m = cb_flag_number(arguments, "within", CB_SNAP_M);
    const bool aloft = cb_agent_is_aloft(choice);
    cb_vec3 point = at;
    uint32_t medium = CB_MEDIUM_GROUND;
    const cb_status status = find(arguments, choice, at, within_m, &point, &medium, error);
    if (cb_is_answer(status) && cb_flag_given(arguments, "json")) {
        emit_answer(status == CB_OK, at, point, medium);
    } else if (status == CB_OK) {
        printf("found: %s (%.3f m away%s%s)\n", cb_spell_point(point).text, cb_distance(at, point),
               aloft ? ", " : "", aloft ? cb_medium_word(medium) : "");
    } else if (status == CB_OFF_MESH) {
        printf("off_mesh: no %s within %s m of %s; --within looks farther\n",
               aloft ? "free point" : "navmesh", cb_spell_metres(within_m).text,
               cb_spell_point(at).text);
    }
    return status;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    return cb_answer_for_agent(arguments, answer, error);
}

const cb_command cb_command_nearest = {
    .name = "nearest",
    .operands = {"WORLD"},
    .summary = "Find the nearest point on the navmesh, or in free air or water",
    .details = "Distance is measured in 3D, so the nearest storey wins. Exits with 1 if there is "
               "none within reach.",
    .flags = {{.name = "at",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "Where to look from.",
               .required = true},
              {.name = "within",
               .kind = CB_FLAG_NUMBER,
               .value = "R",
               .help = "How far to look, in metres. Default: 2.",
               .most = INFINITY},
              CB_STATE_FLAG,
              CB_OBSTACLE_FLAG,
              CB_PLATFORM_FLAG,
              CB_AGENT_FLAG,
              CB_MEDIUM_FLAG,
              CB_COST_FLAG,
              CB_REGION_FLAGS},
    .examples = {"citybake nearest world --at -3,0,12.5 --within 10",
                 "citybake nearest world --at 40,3,8 --agent flyer"},
    .run = run,
};
