#include "builders/mesh/words.h"

#include "base/number.h"

#include <string.h>

enum { SHOWN_BYTES = 40 };

size_t cb_words_rare_gap(const char *at)
{
    switch (*at) {
    case '\f':
    case '\v':
    case '\x1A':
        return 1;
    case '\\': {
        const size_t end = 1 + strspn(at + 1, " \t");
        return at[end] == '\n' ? end + 1 : at[end] == 0 ? end : 0;
    }
    case '\xC2':
        return at[1] == '\xA0' ? 2 : 0;
    case '\xE2': // U+2000 to U+200B, and U+202F.
        return at[1] == '\x80' && ((uint8_t)at[2] <= 0x8B || at[2] == '\xAF') ? 3 : 0;
    case '\xEF': // A byte order mark, left where two files were joined.
        return at[1] == '\xBB' && at[2] == '\xBF' ? 3 : 0;
    default:
        return 0;
    }
}

int cb_words_shown(const cb_words *words)
{
    int length = 0;
    while ((words->at[length] == '#' || !cb_words_ends_word(words->at + length)) &&
           (length < SHOWN_BYTES || ((uint8_t)words->at[length] & 0xC0) == 0x80)) {
        length++;
    }
    return length;
}

// 3ds Max names its materials "Material #25", so a digit after the sign makes it part of a name.
static bool starts_comment(const char *at)
{
    return at[0] == '#' && (at[1] < '0' || at[1] > '9');
}

char *cb_words_rest(cb_words *words, cb_writer *buffer)
{
    buffer->size = 0;
    cb_words_next(words);
    while (*words->at != '\n' && *words->at != 0) {
        const char *start = words->at;
        do {
            words->at++;
        } while (*words->at == '#' || !cb_words_ends_word(words->at));
        cb_writer_put(buffer, start, (size_t)(words->at - start));

        const cb_words gap = *words;
        cb_words_next(words);
        if (starts_comment(words->at) || *words->at == '\n' || *words->at == 0) {
            break;
        }
        const size_t spaces = strspn(gap.at, " ");
        const bool plain = gap.at + spaces == words->at;
        cb_writer_put(buffer, plain ? gap.at : " ", plain ? spaces : 1);
    }
    cb_writer_u8(buffer, 0);
    if (buffer->failed) {
        return NULL;
    }
    char *name = (char *)buffer->data;
    if (buffer->size > 2 && name[0] == '"' && strchr(name + 1, '"') == name + buffer->size - 2) {
        name[buffer->size - 2] = 0;
        return name + 1;
    }
    return name;
}

bool cb_words_end_line(cb_words *words)
{
    bool continued = false;
    if (*words->at != '\n') {
        const char *start = words->at;
        words->at += strcspn(start, "\n");
        const char *end = words->at;
        while (end > start && (end[-1] == ' ' || end[-1] == '\t')) {
            end--;
        }
        continued = end > start && end[-1] == '\\';
    }
    if (*words->at == '\n') {
        words->at++;
        words->line++;
    }
    return continued;
}

bool cb_words_take_small_number(cb_words *words, double *value)
{
    cb_words_next(words);
    const char *end = cb_number_read(words->at, value);
    if (end && *end == ',' && !cb_words_ends_word(end + 1)) {
        end = cb_number_read_marked(words->at, ',', value);
    }
    end = end && *end == ',' ? end + 1 : end;
    if (!end || !cb_words_ends_word(end)) {
        return false;
    }
    words->at = end;
    return true;
}
