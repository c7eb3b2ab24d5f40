#include "base/text.h"

#include "base/maths.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_WORD = 64 };

static void append(cb_writer *writer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    writer->failed |= length < 0;
    char *room = (char *)cb_writer_extend(writer, (size_t)length + 1);
    if (room) {
        vsnprintf(room, (size_t)length + 1, format, arguments);
        writer->size--;
    }
}

void cb_writer_format(cb_writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append(writer, format, arguments);
    va_end(arguments);
}

char *cb_format(const char *format, ...)
{
    cb_writer writer = {0};
    va_list arguments;
    va_start(arguments, format);
    append(&writer, format, arguments);
    va_end(arguments);
    return (char *)writer.data;
}

bool cb_strings_add(cb_strings *list, const char *format, ...)
{
    if (!CB_RESERVE(*list, list->count + 1)) {
        return false;
    }
    cb_writer writer = {0};
    va_list arguments;
    va_start(arguments, format);
    append(&writer, format, arguments);
    va_end(arguments);
    if (writer.data) {
        list->items[list->count++] = (char *)writer.data;
    }
    return writer.data != NULL;
}

void cb_strings_free(cb_strings *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (cb_strings){0};
}

static bool same_letter(char a, char b)
{
    const int lower = a | 0x20;
    return a == b || (lower >= 'a' && lower <= 'z' && lower == (b | 0x20));
}

// Edits from one word to the other, where swapping two neighbours counts as one.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[MAX_WORD + 1][MAX_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = CB_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = CB_MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = CB_MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

const char *cb_nearest_word(const char *typed, const char *const *words, size_t count)
{
    const size_t length = strlen(typed);
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < count && length <= MAX_WORD; i++) {
        const size_t other = strlen(words[i]);
        if (other > MAX_WORD) {
            continue;
        }
        const size_t edits = edit_distance(typed, length, words[i], other);
        const size_t shorter = CB_MIN(length, other);
        const bool shortened = shorter >= 3 && strncmp(typed, words[i], shorter) == 0;
        const size_t longer = CB_MAX(length, other);
        const bool alike = edits <= (longer + 2) / 3 && edits < longer;
        if (edits < least && (shortened || alike)) {
            nearest = words[i];
            least = edits;
        }
    }
    return nearest;
}
