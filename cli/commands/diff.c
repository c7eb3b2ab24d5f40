#include "cli/reports/diff.h"
#include "base/file.h"
#include "cli/command.h"
#include "inspect/diff/draw.h"
#include "inspect/draw/render.h"

static cb_status answer(const cb_arguments *arguments, const cb_diff_options *options,
                        cb_diff *diff, cb_error *error)
{
    const char *new_path = cb_operand(arguments, 1);
    const char *picture = cb_flag_text(arguments, "output", NULL);
    const int size = (int)cb_flag_integer(arguments, "size", CB_RENDER_DEFAULT_SIZE);
    if (picture && !cb_path_has_extension(picture, ".png")) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "-o %s: the picture's name must end in .png",
                       picture);
    }
    CB_TRY(cb_diff_worlds(cb_operand(arguments, 0), new_path, options, diff, error));
    CB_TRY(picture ? cb_diff_draw(diff, new_path, options, size, picture, error) : CB_OK);
    if (cb_flag_given(arguments, "json")) {
        cb_emit_diff(diff);
    } else {
        cb_print_diff(diff, cb_flag_integer(arguments, "top", 10));
    }
    return diff->differs ? CB_ANSWER_NO : CB_OK;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    const size_t count = cb_flag_count(arguments, "state");
    const char **states = (const char **)cb_allocate(NULL, count, sizeof *states);
    if (!states) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        states[i] = cb_flag_text_at(arguments, "state", i);
    }
    const cb_diff_options options = {states, count, cb_flag_text(arguments, "agent", NULL)};
    cb_diff diff = {0};
    const cb_status status = answer(arguments, &options, &diff, error);
    cb_diff_free(&diff);
    free((void *)states);
    return status;
}

const cb_command cb_command_diff = {
    .name = "diff",
    .operands = {"OLD", "NEW"},
    .summary = "Say what changed between two worlds",
    .details = "Lists the routes that broke or lengthened, the walkable ground that was lost and "
               "gained with the objects behind it, the spawns, the zones that grew, and the size "
               "of the patch. Exits 0 if the worlds are the same, and 1 if any byte differs.",
    .flags = {{.name = "state",
               .kind = CB_FLAG_TEXT,
               .value = "NAME=VALUE",
               .repeatable = true,
               .help = "Compare ground, routes and spawns in this setting alone. Default: in every "
                       "state. Repeatable."},
              {.name = "agent",
               .kind = CB_FLAG_TEXT,
               .value = "NAME",
               .help = "Compare this agent's ground and routes alone. Default: every agent's."},
              {.name = "top",
               .kind = CB_FLAG_INTEGER,
               .value = "N",
               .help = "The most rows in each list of the text. JSON has them all. Default: 10.",
               .least = 1,
               .most = 1e9},
              {.name = "output",
               .letter = 'o',
               .kind = CB_FLAG_TEXT,
               .value = "FILE.png",
               .help = "Also draw the changes from above."},
              {.name = "size",
               .kind = CB_FLAG_INTEGER,
               .value = "N",
               .help = "Pixels along the picture's longer side, from 256 to 8192. Default: 2048.",
               .least = CB_RENDER_LEAST_SIZE,
               .most = CB_RENDER_MOST_SIZE}},
    .examples = {"citybake diff yesterday world", "citybake diff yesterday world -o changes.png",
                 "citybake diff yesterday world --state act=3 --json"},
    .run = run,
};
