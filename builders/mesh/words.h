// Stepping through the statements of clean text (see base/encoding.h), for OBJ and MTL.
#ifndef CB_BUILDERS_MESH_WORDS_H
#define CB_BUILDERS_MESH_WORDS_H

#include "base/bytes.h"

typedef struct cb_words {
    const char *at;
    size_t line; // From 1.
} cb_words;

// The length of the unusual gap that starts here, or zero: a no-break or zero-width space, a form
// feed, or a backslash that carries the statement on to the next line.
size_t cb_words_rare_gap(const char *at);

static inline bool cb_words_ends_statement(char c)
{
    return c == '\n' || c == 0 || c == '#';
}

static inline bool cb_words_ends_word(const char *at)
{
    return *at == ' ' || *at == '\t' || cb_words_ends_statement(*at) || cb_words_rare_gap(at) > 0;
}

// Steps to the statement's next word. False if it has no more.
static inline bool cb_words_next(cb_words *words)
{
    for (;;) {
        while (*words->at == ' ' || *words->at == '\t') {
            words->at++;
        }
        if (*words->at >= '-' && *words->at <= '9') {
            return true;
        }
        if (cb_words_ends_statement(*words->at)) {
            return false;
        }
        const size_t gap = cb_words_rare_gap(words->at);
        if (gap == 0) {
            return true;
        }
        words->at += gap;
        words->line += words->at[-1] == '\n';
    }
}

// Steps past the word here if it is `keyword`, which is in lower case. The word's case is ignored.
static inline bool cb_words_take(cb_words *words, const char *keyword)
{
    const char *at = words->at;
    for (; *keyword; keyword++, at++) {
        if ((*at >= 'A' && *at <= 'Z' ? *at + ('a' - 'A') : *at) != *keyword) {
            return false;
        }
    }
    const bool whole = cb_words_ends_word(at);
    words->at = whole ? at : words->at;
    return whole;
}

// Steps past the next word if it is a number. It is for colours and such, which are nowhere near a
// thousand, so a comma is decimal.
bool cb_words_take_small_number(cb_words *words, double *value);

// The length of the word here, cut to a size that suits a message.
int cb_words_shown(const cb_words *words);

// The rest of the statement as a name, which may hold spaces, without any quotes around it. It
// lasts until `buffer` is next used. NULL if memory ran out.
char *cb_words_rest(cb_words *words, cb_writer *buffer);

// Steps to the start of the next line. True if the line that it left ended in a backslash.
bool cb_words_end_line(cb_words *words);

#endif
