// Reporting failures.
#ifndef CB_BASE_STATUS_H
#define CB_BASE_STATUS_H

#include "citybake/core.h"

// Has the compiler check a function's format. To mingw-w64's GCC, plain `printf` means the formats
// of Microsoft's older library, which lacks %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define CB_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define CB_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define CB_PRINTF(text, first)
#endif

// Returns from the calling function unless `call` gives CB_OK.
#define CB_TRY(call)                                                                               \
    do {                                                                                           \
        const cb_status cb_tried = (call);                                                         \
        if (cb_tried != CB_OK) {                                                                   \
            return cb_tried;                                                                       \
        }                                                                                          \
    } while (0)

void cb_error_set(cb_error *error, const char *format, ...) CB_PRINTF(2, 3);

// Puts a place and ": " in front of the message, as a failure passes up through its callers.
void cb_error_prefix(cb_error *error, const char *format, ...) CB_PRINTF(2, 3);

// Writes the message and yields the status. A macro, so that analysers see which status that is.
#define CB_FAIL(error, status, ...) (cb_error_set((error), __VA_ARGS__), (status))
#define CB_FAIL_MEMORY(error) CB_FAIL((error), CB_ERR_MEMORY, "out of memory")

#endif
