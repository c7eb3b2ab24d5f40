// What the viewer answers, apart from HTTP. docs/viewer.md lists the addresses.
//
// A request chooses among the world's own things by number, so no text of it is ever used as a
// file's name or a program's argument.
#ifndef CB_INSPECT_VIEW_VIEWER_H
#define CB_INSPECT_VIEW_VIEWER_H

#include "base/bytes.h"

typedef struct cb_viewer cb_viewer;

typedef struct cb_viewer_def {
    const char *world;
    const char *trace;   // A file that `simulate` wrote, or NULL.
    const char *program; // The citybake command, which answers paths. It must outlive the viewer.
} cb_viewer_def;

typedef struct cb_viewer_request {
    const char *address;                                    // Without its query.
    const char *(*parameter)(void *user, const char *name); // NULL if it is absent.
    void *user;
} cb_viewer_request;

// Starts zeroed. The caller frees `made`, whatever the result.
typedef struct cb_viewer_answer {
    const char *type;
    cb_writer made;
    cb_bytes kept; // In place of `made`: bytes that last as long as the viewer.
} cb_viewer_answer;

// Close the viewer whatever the result.
cb_status cb_viewer_open(const cb_viewer_def *def, cb_viewer **viewer, cb_error *error);
void cb_viewer_close(cb_viewer *viewer);

// Any number of threads may ask together.
//   CB_NOT_FOUND     There is nothing at that address.
//   CB_ERR_ARGUMENT  A parameter is missing or wrong.
//   CB_ERR_VERSION   The request is about another build than the one in the world's folder.
cb_status cb_viewer_ask(cb_viewer *viewer, const cb_viewer_request *request,
                        cb_viewer_answer *answer, cb_error *error);

#endif
