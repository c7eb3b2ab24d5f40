// The viewer over HTTP, on 127.0.0.1, for its own page and no other.
#ifndef CB_INSPECT_VIEW_SERVER_H
#define CB_INSPECT_VIEW_SERVER_H

#include "inspect/view/viewer.h"

typedef struct cb_server {
    struct MHD_Daemon *daemon;
    uint16_t port;
} cb_server;

// Serves on threads of its own. Port zero takes a free one.
cb_status cb_server_start(cb_viewer *viewer, uint16_t port, cb_server *server, cb_error *error);

// Waits for the answers that are being made.
void cb_server_stop(cb_server *server);

#endif
