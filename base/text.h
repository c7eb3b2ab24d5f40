// Text for people: formatting, lists of messages, and "did you mean".
#ifndef CB_BASE_TEXT_H
#define CB_BASE_TEXT_H

#include "base/bytes.h"
#include "base/memory.h"
#include "base/status.h"

// A list that owns its strings. It starts zeroed.
typedef CB_ARRAY(char *) cb_strings;

// Returns a string to free(), or NULL if memory ran out.
char *cb_format(const char *format, ...) CB_PRINTF(1, 2);

// Appends text. A zero byte follows it, uncounted, so writer->data is a string.
void cb_writer_format(cb_writer *writer, const char *format, ...) CB_PRINTF(2, 3);

// False if memory ran out.
bool cb_strings_add(cb_strings *list, const char *format, ...) CB_PRINTF(2, 3);
void cb_strings_free(cb_strings *list);

// The word that `typed` is most likely a slip for, or NULL if none is close.
const char *cb_nearest_word(const char *typed, const char *const *words, size_t count);

#endif
