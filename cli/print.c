#include "cli/print.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

static bool is_control(const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    return bytes[0] < 0x20 || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0);
}

void cb_print_line(FILE *stream, const char *format, ...)
{
    // On the stack, because one of the things to print is that memory ran out.
    char line[8192], safe[4 * sizeof line];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    size_t size = 0;
    for (const char *at = line; *at;) {
        const size_t length = is_control(at) ? 0 : cb_utf8_length(at);
        if (length == 0) {
            size += (size_t)snprintf(safe + size, 5, "\\x%02X", (uint8_t)*at++);
        } else {
            memcpy(safe + size, at, length);
            size += length;
            at += length;
        }
    }
    safe[size++] = '\n';
    fwrite(safe, 1, size, stream);
}

void cb_print_warning(const char *message)
{
    cb_print_line(stderr, "citybake: warning: %s", message);
}

cb_status cb_print_flush(cb_error *error)
{
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return CB_FAIL(error, CB_ERR_IO, "cannot write to standard output%s%s", errno ? ": " : "",
                       errno ? strerror(errno) : "");
    }
    return CB_OK;
}
