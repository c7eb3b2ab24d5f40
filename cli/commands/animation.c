#include "cli/command.h"
#include "cli/reports/story.h"

static cb_status check_range(const char *flag, uint64_t number, uint32_t count, cb_error *error)
{
    return number < count ? CB_OK
                          : CB_FAIL(error, CB_ERR_ARGUMENT,
                                    "--%s: the animation has %u, numbered from 0", flag, count);
}

static cb_status answer(const cb_arguments *arguments, cb_vertex_player *player, cb_error *error)
{
    const uint64_t frame = cb_flag_integer(arguments, "frame", 0);
    const uint64_t triangle = cb_flag_integer(arguments, "triangle", 0);
    const char *source = cb_flag_text(arguments, "source", NULL);
    CB_TRY(check_range("frame", frame, player->stream.head.frame_count, error));
    CB_TRY(check_range("triangle", triangle, player->stream.head.triangle_count, error));
    cb_triangle_story story;
    cb_status status =
        cb_triangle_story_tell(player, (uint32_t)frame, (uint32_t)triangle, &story, error);
    if (status == CB_OK && source) {
        status = cb_triangle_story_add_source(&story, source, error);
    }
    if (status == CB_OK) {
        (cb_flag_given(arguments, "json") ? cb_story_emit : cb_story_print)(&story);
    }
    cb_triangle_story_free(&story);
    return status;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    cb_store store;
    cb_vertex_player player;
    CB_TRY(cb_store_open_path(cb_operand(arguments, 0), &store, error));
    cb_status status =
        cb_vertex_stream_open(&store, cb_operand(arguments, 1), &player.stream, error);
    status = status == CB_OK ? answer(arguments, &player, error) : status;
    cb_vertex_stream_close(&player.stream);
    cb_store_close(&store);
    return status;
}

const cb_command cb_command_animation = {
    .name = "animation",
    .operands = {"WORLD", "NAME"},
    .summary = "Explain one triangle of a vertex animation at one frame",
    .details = "It follows each corner from the morph targets, through the quantised offset, its "
               "delta and its bytes, to the position, normal and tangent that a game gets.",
    .flags = {{.name = "frame",
               .kind = CB_FLAG_INTEGER,
               .value = "N",
               .help = "The frame, from 0.",
               .required = true},
              {.name = "triangle",
               .kind = CB_FLAG_INTEGER,
               .value = "N",
               .help = "The triangle, from 0, counted through all the parts.",
               .required = true},
              {.name = "source",
               .kind = CB_FLAG_TEXT,
               .value = "FILE",
               .help = "The glTF file that it was built from. Adds its targets and weights."}},
    .examples =
        {"citybake animation world greeting --frame 45 --triangle 1200",
         "citybake animation world greeting --frame 45 --triangle 1200 --source face.glb --json"},
    .run = run,
};
