#include "cli/emit.h"
#include "cli/print.h"
#include "cli/queries/collision.h"
#include "cli/queries/pilot.h"

#include <string.h>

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

static void print_answer(cb_status status, const cb_nav_hit *hit, cb_vec3 from, bool aloft)
{
    if (status != CB_OK) {
        printf("off_mesh: no navmesh within %g m of %s\n", CB_SNAP_M, cb_spell_point(from).text);
    } else if (hit->blocked && aloft && cb_length(hit->normal) == 0) {
        printf("blocked: the start, %s, is not free\n", cb_spell_point(from).text);
    } else if (hit->blocked) {
        printf("blocked: at %s, %.1f%% of the way, by %s that faces %s\n",
               cb_spell_point(hit->point).text, 100 * hit->fraction,
               aloft ? "a surface" : "an edge", cb_spell_point(hit->normal).text);
    } else {
        printf("clear: ends at %s\n", cb_spell_point(hit->point).text);
    }
}

static cb_status walk(const cb_arguments *arguments, const cb_agent_choice *choice, cb_nav_hit *hit,
                      cb_error *error)
{
    CB_TRY(cb_refuse_flags(
        arguments, (const char *const[]){"radius", NULL},
        "applies to air and water, and this agent walks; --agent chooses another", error));
    cb_navigator navigator;
    cb_status status = cb_navigator_open(arguments, choice->name, &navigator, error);
    if (status == CB_OK) {
        status = cb_navigator_ray(&navigator, cb_flag_point(arguments, "from"),
                                  cb_flag_point(arguments, "to"), hit, error);
    }
    cb_navigator_close(&navigator);
    return status;
}

// A straight line cannot both walk and fly, so an agent that does both flies.
static cb_status fly(const cb_arguments *arguments, cb_agent_choice choice, cb_nav_hit *hit,
                     cb_error *error)
{
    choice.walks = choice.lacks_navmesh = false;
    CB_TRY(cb_agent_check_flags(arguments, &choice, error));
    cb_pilot pilot;
    cb_air_hit met = {0};
    cb_status status = cb_pilot_open(arguments, &choice, &pilot, error);
    if (status == CB_OK) {
        status =
            cb_pilot_cast(&pilot, cb_flag_point(arguments, "from"), cb_flag_point(arguments, "to"),
                          cb_flag_number(arguments, "radius", -1), &met, error);
    }
    cb_pilot_close(&pilot);
    *hit = (cb_nav_hit){
        .blocked = met.blocked, .point = met.point, .normal = met.normal, .fraction = met.fraction};
    return status;
}

static cb_status answer(const cb_arguments *arguments, const cb_agent_choice *choice,
                        cb_error *error)
{
    const bool aloft = cb_agent_is_aloft(choice);
    cb_nav_hit hit = {0};
    const cb_status status =
        aloft ? fly(arguments, *choice, &hit, error) : walk(arguments, choice, &hit, error);
    if (!cb_is_answer(status)) {
        return status;
    }
    if (cb_flag_given(arguments, "json")) {
        emit_answer(status, &hit);
    } else {
        print_answer(status, &hit, cb_flag_point(arguments, "from"), aloft);
    }
    return hit.blocked ? CB_ANSWER_NO : status;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    const char *against = cb_flag_text(arguments, "against", "nav");
    if (strcmp(against, "collision") == 0) {
        return cb_collision_raycast(arguments, error);
    }
    if (strcmp(against, "nav") != 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--against: expected nav or collision, not \"%s\"",
                       against);
    }
    CB_TRY(cb_refuse_flags(arguments, (const char *const[]){"box", "yaw", NULL},
                           "needs --against collision", error));
    return cb_answer_for_agent(arguments, answer, error);
}

const cb_command cb_command_raycast = {
    .name = "raycast",
    .operands = {"WORLD"},
    .summary = "Walk, fly or swim a straight line, and say what stops it",
    .details = "A walker's ray follows the ground, so the height of --to does not matter. An agent "
               "that flies or swims stops where its sphere no longer fits, or its medium ends. "
               "Against collision, a ray, a sphere or a box meets the triangles themselves. "
               "Exits with 0 if the way is clear, and with 1 if it is blocked or starts off the "
               "navmesh.",
    .flags =
        {{.name = "from",
          .kind = CB_FLAG_POINT,
          .value = "X,Y,Z",
          .help = "The start. For a walker, within 2 m of the navmesh.",
          .required = true},
         {.name = "to",
          .kind = CB_FLAG_POINT,
          .value = "X,Y,Z",
          .help = "Where to head for.",
          .required = true},
         {.name = "against",
          .kind = CB_FLAG_TEXT,
          .value = "WHAT",
          .help =
              "nav, the default, is the agent's navmesh or octree. collision is the triangles."},
         {.name = "box",
          .kind = CB_FLAG_POINT,
          .value = "X,Y,Z",
          .help = "Against collision, cast a box of this full size."},
         {.name = "yaw",
          .kind = CB_FLAG_NUMBER,
          .value = "DEGREES",
          .help = "Turn the box about +Y.",
          .least = -360,
          .most = 360},
         {.name = "radius",
          .kind = CB_FLAG_NUMBER,
          .value = "R",
          .help = "Against collision, or in place of a flyer or swimmer, cast a sphere that only "
                  "solids stop. 0 is a ray.",
          .most = 1000},
         CB_STATE_FLAG,
         CB_OBSTACLE_FLAG,
         CB_PLATFORM_FLAG,
         CB_AGENT_FLAG,
         CB_MEDIUM_FLAG,
         CB_COST_FLAG,
         CB_REGION_FLAGS},
    .examples =
        {"citybake raycast world --from -3,0,2 --to 40,0,2",
         "citybake raycast world --from -3,9,2 --to 40,20,2 --agent flyer --radius 2",
         "citybake raycast world --from -3,9,2 --to 40,0,2 --against collision --box 2,1,4"},
    .run = run,
};
