#include "inspect/view/server.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

enum { MOST_CONNECTIONS = 64, MOST_REQUEST_BYTES = 32 * 1024, MOST_IDLE_S = 30 };

static const char *const headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
     "require-trusted-types-for 'script'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cache-Control", "no-store"},
    {"Allow", "GET, HEAD"},
};

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static const char *parameter(void *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

// Any other name that leads here is another site's, which a browser would let read the answer. The
// port is not compared, since a tunnel changes it.
static bool is_own_host(const char *host)
{
    const size_t length = strlen("localhost");
    if (!host ||
        (strncasecmp(host, "localhost", length) != 0 && strncmp(host, "127.0.0.1", length) != 0)) {
        return false;
    }
    const char *port = host + length;
    return !port[0] || (port[0] == ':' && !port[1 + strspn(port + 1, "0123456789")]);
}

// Another page may link to this one, and nothing more.
static bool is_own_origin(struct MHD_Connection *connection, const char *address)
{
    static const char scheme[] = "http://";
    const char *origin = header(connection, "Origin"), *site = header(connection, "Sec-Fetch-Site");
    if (origin && (strncmp(origin, scheme, strlen(scheme)) != 0 ||
                   strcmp(origin + strlen(scheme), header(connection, "Host")) != 0)) {
        return false;
    }
    return !site || strcmp(site, "same-origin") == 0 || strcmp(site, "none") == 0 ||
           strcmp(address, "/") == 0;
}

// Returns MHD_HTTP_OK, or the code of the refusal.
static unsigned admit(struct MHD_Connection *connection, const char *address, const char *method,
                      cb_error *error)
{
    const char *length = header(connection, "Content-Length");
    if (!is_own_host(header(connection, "Host"))) {
        cb_error_set(error, "the viewer answers only as 127.0.0.1 or localhost");
        return MHD_HTTP_FORBIDDEN;
    }
    if (!is_own_origin(connection, address)) {
        cb_error_set(error, "the viewer answers only its own page");
        return MHD_HTTP_FORBIDDEN;
    }
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0) {
        cb_error_set(error, "the viewer takes only GET and HEAD");
        return MHD_HTTP_METHOD_NOT_ALLOWED;
    }
    if (header(connection, "Transfer-Encoding") || (length && strcmp(length, "0") != 0)) {
        cb_error_set(error, "the viewer takes no request with a body");
        return MHD_HTTP_BAD_REQUEST;
    }
    return MHD_HTTP_OK;
}

static unsigned code_of(cb_status status)
{
    switch (status) {
    case CB_OK:
        return MHD_HTTP_OK;
    case CB_NOT_FOUND:
        return MHD_HTTP_NOT_FOUND;
    case CB_ERR_ARGUMENT:
        return MHD_HTTP_BAD_REQUEST;
    case CB_ERR_VERSION:
        return MHD_HTTP_CONFLICT;
    default:
        return MHD_HTTP_INTERNAL_SERVER_ERROR;
    }
}

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned code, const char *type,
                               cb_bytes body, enum MHD_ResponseMemoryMode mode)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body.size, (void *)body.data, mode);
    if (!response) {
        return MHD_NO;
    }
    bool ok = MHD_add_response_header(response, "Content-Type", type) == MHD_YES;
    for (size_t i = 0; ok && i < CB_COUNT_OF(headers); i++) {
        ok = MHD_add_response_header(response, headers[i][0], headers[i][1]) == MHD_YES;
    }
    const enum MHD_Result result = ok ? MHD_queue_response(connection, code, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned code,
                              const cb_error *error)
{
    const cb_bytes text = {(const uint8_t *)error->message, strlen(error->message)};
    return respond(connection, code, "text/plain; charset=utf-8", text, MHD_RESPMEM_MUST_COPY);
}

static enum MHD_Result serve(cb_viewer *viewer, struct MHD_Connection *connection,
                             const char *address)
{
    const cb_viewer_request request = {address, parameter, connection};
    cb_viewer_answer answer = {0};
    cb_error error = {""};
    const cb_status status = cb_viewer_ask(viewer, &request, &answer, &error);
    const bool is_kept = answer.kept.data != NULL;
    const enum MHD_Result result =
        status != CB_OK ? refuse(connection, code_of(status), &error)
                        : respond(connection, MHD_HTTP_OK, answer.type,
                                  is_kept ? answer.kept : cb_writer_bytes(&answer.made),
                                  is_kept ? MHD_RESPMEM_PERSISTENT : MHD_RESPMEM_MUST_COPY);
    cb_writer_free(&answer.made);
    return result;
}

// The library calls once after the headers, when an answer also closes the connection, and again at
// the request's end.
static enum MHD_Result on_request(void *viewer, struct MHD_Connection *connection,
                                  const char *address, const char *method, const char *version,
                                  // NOLINTNEXTLINE(readability-non-const-parameter): the library's.
                                  const char *upload, size_t *upload_size, void **admitted)
{
    (void)version, (void)upload, (void)upload_size;
    if (*admitted) {
        return serve(viewer, connection, address);
    }
    cb_error error = {""};
    const unsigned code = admit(connection, address, method, &error);
    if (code != MHD_HTTP_OK) {
        return refuse(connection, code, &error);
    }
    *admitted = viewer;
    return MHD_YES;
}

// The library would not say why it could not listen.
static cb_status listen_on(uint16_t *port, int *listener, cb_error *error)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int fd = *listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(fd, (struct sockaddr *)&address, size) == 0 && listen(fd, MOST_CONNECTIONS) == 0 &&
        getsockname(fd, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return CB_OK;
    }
    cb_error_set(error, "cannot listen on 127.0.0.1:%u: %s%s", *port, strerror(errno),
                 *port ? "; leave --port out to take a free one" : "");
    if (fd >= 0) {
        close(fd);
    }
    return CB_ERR_IO;
}

cb_status cb_server_start(cb_viewer *viewer, uint16_t port, cb_server *server, cb_error *error)
{
    int listener = -1;
    CB_TRY(listen_on(&port, &listener, error));
    server->port = port;
    server->daemon =
        MHD_start_daemon(MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_THREAD_PER_CONNECTION |
                             MHD_USE_POLL | MHD_USE_ITC,
                         0, NULL, NULL, on_request, viewer, MHD_OPTION_LISTEN_SOCKET, listener,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MOST_REQUEST_BYTES,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)MOST_IDLE_S, MHD_OPTION_END);
    return server->daemon ? CB_OK : CB_FAIL(error, CB_ERR_IO, "the HTTP server did not start");
}

void cb_server_stop(cb_server *server)
{
    MHD_stop_daemon(server->daemon);
}
