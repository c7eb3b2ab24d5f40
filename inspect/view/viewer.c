#include "inspect/view/viewer.h"

#include "base/file.h"
#include "builders/farm/process.h"
#include "inspect/view/question.h"
#include "inspect/web_files.h"

#include <pthread.h>

// A browser holds no longer string.
enum { MOST_TRACE_BYTES = 500 * 1000 * 1000 };

struct cb_viewer {
    char *path; // Spelled so that it cannot pass for a flag.
    const char *program;
    cb_writer trace;
    cb_exhibit exhibit;
    pthread_mutex_t exhibit_lock;
    pthread_mutex_t search_lock; // One search runs at a time, and holds up no tile.
};

static cb_status read_trace(const char *path, cb_writer *trace, cb_error *error)
{
    static const char start[] = "{\"type\":\"header\"";
    CB_TRY(cb_file_read(path, MOST_TRACE_BYTES, trace, error));
    if (strncmp((const char *)trace->data, start, strlen(start)) != 0) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "%s is not a trace; `citybake simulate --trace FILE` writes one", path);
    }
    return CB_OK;
}

// Reads the world's table if this is the first time, or if it has been built again.
static cb_status renew(cb_viewer *viewer, cb_error *error)
{
    if (!viewer->exhibit.world || cb_exhibit_is_stale(&viewer->exhibit)) {
        cb_exhibit fresh;
        CB_TRY(cb_exhibit_open(viewer->path, &fresh, error));
        cb_exhibit_close(&viewer->exhibit);
        viewer->exhibit = fresh;
    }
    return CB_OK;
}

cb_status cb_viewer_open(const cb_viewer_def *def, cb_viewer **viewer, cb_error *error)
{
    cb_viewer *self = *viewer = calloc(1, sizeof *self);
    if (!self) {
        return CB_FAIL_MEMORY(error);
    }
    pthread_mutex_init(&self->exhibit_lock, NULL);
    pthread_mutex_init(&self->search_lock, NULL);
    self->program = def->program;
    self->path = cb_format("%s%s", def->world[0] == '-' ? "./" : "", def->world);
    if (!self->path) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(renew(self, error));
    return def->trace ? read_trace(def->trace, &self->trace, error) : CB_OK;
}

void cb_viewer_close(cb_viewer *viewer)
{
    if (viewer) {
        pthread_mutex_destroy(&viewer->exhibit_lock);
        pthread_mutex_destroy(&viewer->search_lock);
        cb_exhibit_close(&viewer->exhibit);
        cb_writer_free(&viewer->trace);
        free(viewer->path);
        free(viewer);
    }
}

static cb_status describe(cb_viewer *viewer, cb_writer *json, cb_error *error)
{
    pthread_mutex_lock(&viewer->exhibit_lock);
    cb_status status = renew(viewer, error);
    if (status == CB_OK) {
        status = cb_exhibit_describe(&viewer->exhibit, viewer->trace.size > 0, json, error);
    }
    pthread_mutex_unlock(&viewer->exhibit_lock);
    return status;
}

static cb_status draw_tile(cb_viewer *viewer, const cb_viewer_request *request, cb_writer *parts,
                           cb_error *error)
{
    cb_tile_drawer *drawer;
    cb_tile_order order;
    pthread_mutex_lock(&viewer->exhibit_lock);
    cb_status status = cb_question_read_tile(request, &viewer->exhibit, &drawer, &order, error);
    if (status == CB_OK) {
        status = drawer(&order, parts, error);
    }
    pthread_mutex_unlock(&viewer->exhibit_lock);
    return status;
}

// The command answers, so the page cannot disagree with it, and a search across the city gives its
// memory back. It exits with 1 when there is no path, having printed why.
static cb_status search(cb_viewer *viewer, cb_strings *words, cb_writer *json, cb_error *error)
{
    if (!CB_RESERVE(*words, words->count + 1)) {
        return CB_FAIL_MEMORY(error);
    }
    words->items[words->count] = NULL;
    pthread_mutex_lock(&viewer->search_lock);
    const cb_status status = cb_stop_signal()
                                 ? CB_FAIL(error, CB_ERR_IO, "the viewer is ending")
                                 : cb_process_run((const char *const *)words->items,
                                                  (const char *const[]){NULL}, NULL, json, error);
    pthread_mutex_unlock(&viewer->search_lock);
    return !json->failed && json->size > 0 && json->data[json->size - 1] == '\n' ? CB_OK : status;
}

static cb_status find_path(cb_viewer *viewer, const cb_viewer_request *request, cb_writer *json,
                           cb_error *error)
{
    cb_strings words = {0};
    const bool begun = cb_strings_add(&words, "%s", viewer->program) &&
                       cb_strings_add(&words, "path") && cb_strings_add(&words, "%s", viewer->path);
    pthread_mutex_lock(&viewer->exhibit_lock);
    cb_status status = begun ? cb_question_read_path(request, &viewer->exhibit, &words, error)
                             : CB_FAIL_MEMORY(error);
    pthread_mutex_unlock(&viewer->exhibit_lock);
    if (status == CB_OK) {
        status = search(viewer, &words, json, error);
    }
    cb_strings_free(&words);
    return status;
}

static cb_status find_page_file(const char *address, cb_viewer_answer *answer, cb_error *error)
{
    const char *name = strcmp(address, "/") == 0 ? "index.html" : address + 1;
    const cb_web_file *file = address[0] == '/' ? cb_web_file_named(cb_web_view_files, name) : NULL;
    if (!file) {
        return CB_FAIL(error, CB_NOT_FOUND, "there is nothing at that address");
    }
    answer->kept = (cb_bytes){(const uint8_t *)file->text, file->size};
    answer->type = cb_path_has_extension(name, ".html")  ? "text/html; charset=utf-8"
                   : cb_path_has_extension(name, ".css") ? "text/css; charset=utf-8"
                   : cb_path_has_extension(name, ".svg") ? "image/svg+xml"
                                                         : "text/javascript; charset=utf-8";
    return CB_OK;
}

cb_status cb_viewer_ask(cb_viewer *viewer, const cb_viewer_request *request,
                        cb_viewer_answer *answer, cb_error *error)
{
    if (strcmp(request->address, "/world") == 0) {
        answer->type = "application/json";
        return describe(viewer, &answer->made, error);
    }
    if (strcmp(request->address, "/tile") == 0) {
        answer->type = "application/octet-stream";
        return draw_tile(viewer, request, &answer->made, error);
    }
    if (strcmp(request->address, "/path") == 0) {
        answer->type = "application/json";
        return find_path(viewer, request, &answer->made, error);
    }
    if (strcmp(request->address, "/trace") == 0 && viewer->trace.size > 0) {
        answer->type = "application/x-ndjson";
        answer->kept = cb_writer_bytes(&viewer->trace);
        return CB_OK;
    }
    return find_page_file(request->address, answer, error);
}
