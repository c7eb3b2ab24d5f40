#include "builders/farm/process.h"
#include "cli/emit.h"
#include "cli/print.h"
#include "cli/states.h"
#include "inspect/view/server.h"

#ifdef CB_HAS_VIEWER

#include <ctype.h>
#include <spawn.h>
#include <string.h>
#include <unistd.h>

extern char **environ;

static void add_to_link(cb_writer *link, const char *key, const char *text)
{
    cb_writer_format(link, "%s%s=", memchr(link->data, '#', link->size) ? "&" : "#", key);
    for (; *text; text++) {
        const uint8_t byte = (uint8_t)*text;
        const bool plain = byte < 128 && (isalnum(byte) || strchr("-._,/=", byte));
        cb_writer_format(link, plain ? "%c" : "%%%02X", byte);
    }
}

static void write_link(const cb_arguments *arguments, uint16_t port, cb_writer *link)
{
    static const char *const passed_on[] = {"at", "state", "zone"};
    cb_writer_format(link, "http://127.0.0.1:%u/", port);
    for (size_t i = 0; i < CB_COUNT_OF(passed_on); i++) {
        const char *text;
        for (size_t k = 0; !link->failed && (text = cb_flag_text_at(arguments, passed_on[i], k));
             k++) {
            add_to_link(link, passed_on[i], text);
        }
    }
}

// Only for a person at a desktop. The browser gets a process group of its own, so Ctrl-C spares it.
static void open_browser(char *link)
{
    if (!isatty(STDOUT_FILENO) || !(getenv("DISPLAY") || getenv("WAYLAND_DISPLAY"))) {
        return;
    }
    char *const words[] = {"xdg-open", link, NULL};
    pid_t child;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    if (posix_spawnp(&child, words[0], NULL, &attributes, words, environ) != 0) {
        cb_print_warning("xdg-open did not start, so open the address in a browser yourself");
    }
    posix_spawnattr_destroy(&attributes);
}

static cb_status announce(const cb_arguments *arguments, uint16_t port, cb_error *error)
{
    cb_writer link = {0};
    write_link(arguments, port, &link);
    if (link.failed) {
        cb_writer_free(&link);
        return CB_FAIL_MEMORY(error);
    }
    if (cb_flag_given(arguments, "json")) {
        cb_emitter out = {0};
        cb_emit_object(&out, NULL);
        cb_emit_text(&out, "url", (char *)link.data);
        cb_emit_count(&out, "port", port);
        cb_emit_end(&out);
    } else {
        cb_print_line(stdout, "Showing %s at %s", cb_operand(arguments, 0), (char *)link.data);
        puts("Ctrl-C ends it.");
    }
    if (!cb_flag_given(arguments, "no-browser")) {
        open_browser((char *)link.data);
    }
    cb_writer_free(&link);
    return cb_print_flush(error);
}

static cb_status serve(const cb_arguments *arguments, cb_viewer *viewer, cb_error *error)
{
    cb_server server;
    CB_TRY(
        cb_server_start(viewer, (uint16_t)cb_flag_integer(arguments, "port", 0), &server, error));
    const cb_status status = announce(arguments, server.port, error);
    while (status == CB_OK && !cb_stop_signal()) {
        cb_pause(60);
    }
    cb_server_stop(&server);
    return status;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    cb_store store; // Only to refuse a wrong --state or --zone.
    CB_TRY(cb_open_store_in_states(arguments, &store, error));
    cb_store_close(&store);
    const cb_viewer_def def = {cb_operand(arguments, 0), cb_flag_text(arguments, "trace", NULL),
                               "/proc/self/exe"};
    cb_viewer *viewer;
    cb_status status = cb_viewer_open(&def, &viewer, error);
    if (status == CB_OK) {
        cb_signals_defer();
        status = serve(arguments, viewer, error);
        cb_signals_restore();
    }
    cb_viewer_close(viewer);
    return status;
}

#else

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    (void)arguments;
    return CB_FAIL(error, CB_NOT_FOUND,
                   "this citybake was built without the viewer; install libmicrohttpd-dev and "
                   "libjs-three, and configure again with -DCITYBAKE_VIEWER=ON");
}

#endif

const cb_command cb_command_view = {
    .name = "view",
    .operands = {"WORLD"},
    .summary = "Fly through a world in the browser",
    .details = "It serves the world to this machine alone, until Ctrl-C. The page shows the art, "
               "impostors, light, navmesh, octree, markup and zones in any state, finds the path "
               "between two clicks, and replays a simulation.",
    .flags = {{.name = "at",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "The place to look at first. Default: the middle of the world."},
              CB_STATE_FLAG,
              {.name = "trace",
               .kind = CB_FLAG_TEXT,
               .value = "FILE",
               .help = "A trace from `citybake simulate` to replay. The page can open one too."},
              {.name = "port",
               .kind = CB_FLAG_INTEGER,
               .value = "N",
               .help = "The port on 127.0.0.1. Default: a free one.",
               .most = UINT16_MAX},
              {.name = "no-browser", .help = "Print the address, and open no browser."}},
    .examples = {"citybake view world", "citybake view world --at 130,0,60 --state act=3",
                 "citybake view world --trace run.jsonl --port 8700 --no-browser"},
    .run = run,
};
