#include "cli/emit.h"
#include "cli/print.h"
#include "cli/queries/batch.h"
#include "cli/queries/flight.h"
#include "cli/queries/why.h"

typedef struct asker {
    bool aloft; // The flight answers, and not the navigator.
    cb_flight flight;
    cb_navigator navigator;
    bool json, asks_why;
    cb_explanation explanation;
} asker;

static cb_status ask(asker *a, cb_vec3 from, cb_vec3 to, cb_error *error)
{
    const cb_status status = cb_navigator_path(&a->navigator, from, to, error);
    if (a->asks_why && cb_is_answer(status)) {
        CB_TRY(cb_ask_why(&a->navigator, from, to, status, &a->explanation, error));
    }
    return status;
}

static void emit_answer(cb_status status, const asker *a)
{
    const cb_nav_path *path = &a->navigator.path;
    const bool complete = status == CB_OK;
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "status", cb_path_status_name(status));
    cb_emit_metres(&out, "length", complete ? path->length_m : NAN);
    cb_emit_metres(&out, "cost", complete ? path->cost : NAN);
    cb_emit_array(&out, "points");
    for (uint32_t i = 0; complete && i < path->count; i++) {
        cb_emit_point(&out, NULL, path->points[i]);
    }
    cb_emit_end(&out);
    cb_emit_path_links(&out, complete ? path : NULL);
    if (a->asks_why) {
        cb_emit_why(&out, &a->explanation);
    }
    cb_emit_end(&out);
}

// "complete 12.5 0,0,0 12.5,0,0".
static void print_batch_answer(cb_status status, const asker *a)
{
    if (a->explanation.sentence) {
        cb_print_line(stdout, "%s %s", cb_path_status_name(status), a->explanation.sentence);
        return;
    }
    const cb_nav_path *path = &a->navigator.path;
    fputs(cb_path_status_name(status), stdout);
    if (status == CB_OK) {
        putchar(' ');
        fputs(cb_spell_metres(path->length_m).text, stdout);
        for (uint32_t i = 0; i < path->count; i++) {
            putchar(' ');
            fputs(cb_spell_point(path->points[i]).text, stdout);
        }
    }
    putchar('\n');
}

static void print_path(const cb_nav_path *path)
{
    printf("complete: %.2f m, cost %.2f, %u point%s\n", path->length_m, path->cost, path->count,
           path->count == 1 ? "" : "s");
    for (uint32_t i = 0; i < path->count; i++) {
        printf("  %s\n", cb_spell_point(path->points[i]).text);
        cb_print_path_link(path, i);
    }
}

// Says which end is at fault, and where the navmesh is if it is near.
static cb_status print_if_off_mesh(cb_navigator *navigator, const char *end, cb_vec3 at,
                                   cb_error *error)
{
    const double hint_within_m = 100;
    cb_vec3 point = at;
    const cb_status status = cb_navigator_nearest(navigator, at, hint_within_m, &point, error);
    if (status == CB_OFF_MESH) {
        printf("off_mesh: the %s, %s, is over %g m from the navmesh\n", end,
               cb_spell_point(at).text, hint_within_m);
    } else if (status == CB_OK && cb_distance(at, point) >= CB_SNAP_M) {
        printf("off_mesh: the %s, %s, is %.2f m from the navmesh, which is nearest at %s\n", end,
               cb_spell_point(at).text, cb_distance(at, point), cb_spell_point(point).text);
    }
    return cb_is_answer(status) ? CB_OK : status;
}

static cb_status answer_one(asker *a, cb_vec3 from, cb_vec3 to, cb_error *error)
{
    cb_navigator *navigator = &a->navigator;
    const cb_status status = ask(a, from, to, error);
    if (cb_is_answer(status) && a->json) {
        emit_answer(status, a);
    } else if (status == CB_OK) {
        print_path(&navigator->path);
    } else if (status == CB_UNREACHABLE) {
        puts("unreachable: both ends are on the navmesh, but no way joins them");
    } else if (status == CB_OFF_MESH) {
        CB_TRY(print_if_off_mesh(navigator, "start", from, error));
        CB_TRY(print_if_off_mesh(navigator, "goal", to, error));
    }
    if (a->explanation.sentence && !a->json) {
        cb_print_line(stdout, "why: %s", a->explanation.sentence);
    }
    return status;
}

static cb_status answer_aloft(asker *a, cb_vec3 from, cb_vec3 to, bool in_batch, cb_error *error)
{
    const cb_status status = cb_flight_ask(&a->flight, from, to, !a->json && !in_batch, error);
    if (cb_is_answer(status)) {
        (a->json ? cb_flight_emit : in_batch ? cb_flight_print_line : cb_flight_print)(&a->flight);
    }
    return status;
}

static cb_status answer_line(asker *a, cb_vec3 from, cb_vec3 to, cb_error *error)
{
    const cb_status status =
        a->aloft ? answer_aloft(a, from, to, true, error) : ask(a, from, to, error);
    if (cb_is_answer(status) && !a->aloft) {
        (a->json ? emit_answer : print_batch_answer)(status, a);
    }
    return cb_is_answer(status) ? CB_OK : status;
}

static cb_status answer_batch(asker *a, const char *file, cb_error *error)
{
    cb_batch batch = {0};
    cb_status status = cb_batch_read(file, &batch, error);
    if (status == CB_OK && batch.count == 0) {
        cb_print_warning("the batch holds no queries");
    }
    for (size_t i = 0; status == CB_OK && i < batch.count && !ferror(stdout); i++) {
        status = answer_line(a, batch.items[i].from, batch.items[i].to, error);
    }
    free(batch.items);
    return status;
}

static cb_status answer(const cb_arguments *arguments, const cb_agent_choice *choice,
                        cb_error *error)
{
    const char *batch = cb_flag_text(arguments, "batch", NULL);
    const cb_vec3 from = cb_flag_point(arguments, "from"), to = cb_flag_point(arguments, "to");
    asker a = {.aloft = cb_agent_is_aloft(choice),
               .json = cb_flag_given(arguments, "json"),
               .asks_why = cb_flag_given(arguments, "why")};
    cb_status status = a.aloft
                           ? cb_flight_open(arguments, choice, cb_flag_given(arguments, "smooth"),
                                            &a.flight, error)
                           : cb_navigator_open(arguments, choice->name, &a.navigator, error);
    if (status == CB_OK) {
        status = batch     ? answer_batch(&a, batch, error)
                 : a.aloft ? answer_aloft(&a, from, to, false, error)
                           : answer_one(&a, from, to, error);
    }
    cb_explanation_free(&a.explanation);
    cb_navigator_close(&a.navigator);
    cb_flight_close(&a.flight);
    return status;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    const char *batch = cb_flag_text(arguments, "batch", NULL);
    const size_t ends = cb_flag_count(arguments, "from") + cb_flag_count(arguments, "to");
    if (ends != (batch ? 0 : 2)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "path needs either --from X,Y,Z and --to X,Y,Z, or --batch FILE");
    }
    return cb_answer_for_agent(arguments, answer, error);
}

const cb_command cb_command_path = {
    .name = "path",
    .operands = {"WORLD"},
    .summary = "Find the way from one point to another",
    .details = "Each end moves to the nearest usable point within 2 m. The answer is complete "
               "(exit 0), or else unreachable or off_mesh (exit 1); a path is never partial. A "
               "batch prints one line for each query, and exits with 0 if every line was read. An "
               "agent with several media may walk, fly and swim in one path.",
    .flags = {{.name = "from", .kind = CB_FLAG_POINT, .value = "X,Y,Z", .help = "The start."},
              {.name = "to", .kind = CB_FLAG_POINT, .value = "X,Y,Z", .help = "The goal."},
              {.name = "batch",
               .kind = CB_FLAG_TEXT,
               .value = "FILE",
               .help = "A text or CSV file with a start and a goal, six numbers, on each line. "
                       "- reads standard input."},
              CB_WHY_FLAG,
              {.name = "smooth", .help = "Give a flyer's or swimmer's path as Bezier curves too."},
              CB_HEADING_FLAG,
              CB_FOLLOW_GROUND_FLAG,
              CB_STATE_FLAG,
              CB_OBSTACLE_FLAG,
              CB_PLATFORM_FLAG,
              CB_AGENT_FLAG,
              CB_MEDIUM_FLAG,
              CB_COST_FLAG,
              CB_REGION_FLAGS,
              CB_MARK_COST_FLAGS},
    .examples = {"citybake path world --from -3,0,2 --to 90,0,12",
                 "citybake path world --from -3,9,2 --to 90,30,12 --agent flyer --heading 0,0,1",
                 "citybake path world --from -3,0,2 --to 90,0,12 --close gate --why",
                 "citybake path world --batch pairs.csv --json"},
    .run = run,
};
