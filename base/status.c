#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *cb_version(void)
{
    return CB_VERSION_TEXT;
}

const char *cb_status_name(cb_status status)
{
    switch (status) {
    case CB_OK:
        return "ok";
    case CB_UNREACHABLE:
        return "unreachable";
    case CB_OFF_MESH:
        return "off_mesh";
    case CB_NOT_LOADED:
        return "not_loaded";
    case CB_OUT_OF_BUDGET:
        return "out_of_budget";
    case CB_NOT_FOUND:
        return "not_found";
    case CB_PENDING:
        return "pending";
    case CB_ERR_ARGUMENT:
        return "bad_argument";
    case CB_ERR_MEMORY:
        return "out_of_memory";
    case CB_ERR_IO:
        return "io_failed";
    case CB_ERR_NO_FILE:
        return "no_file";
    case CB_ERR_CORRUPT:
        return "corrupt";
    case CB_ERR_VERSION:
        return "newer_version";
    case CB_ERR_NO_ROOM:
        return "no_room";
    case CB_ERR_INPUT:
        return "bad_input";
    }
    return "unknown";
}

void cb_error_set(cb_error *error, const char *format, ...)
{
    if (!error) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void cb_error_prefix(cb_error *error, const char *format, ...)
{
    if (!error) {
        return;
    }
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);

    // The cause matters more than the outermost place, so a place that does not fit is left out.
    const size_t length = strlen(place), cause = strlen(error->message) + 1;
    if (length + 2 + cause <= sizeof error->message) {
        memmove(error->message + length + 2, error->message, cause);
        memcpy(error->message, place, length);
        error->message[length] = ':';
        error->message[length + 1] = ' ';
    }
}
