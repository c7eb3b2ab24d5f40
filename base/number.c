#include "base/number.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// No tie between two doubles has more than 768 significant digits.
enum { DECIDING_DIGITS = 800, EXACT_POWER = 22, WHOLE_DIGITS = 19 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static const char *read_digits(const char *at, uint64_t *whole)
{
    uint64_t sum = *whole;
    for (; is_digit(*at); at++) {
        sum = sum * 10 + (uint64_t)(*at - '0');
    }
    *whole = sum;
    return at;
}

// A letter without digits after it belongs to whatever follows the number.
static const char *read_exponent(const char *at, int64_t *exponent)
{
    if (*at != 'e' && *at != 'E' && *at != 'd' && *at != 'D') {
        return at;
    }
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*digit)) {
        return at;
    }
    int64_t size = 0;
    for (; is_digit(*digit); digit++) {
        size = size < INT64_MAX / 100 ? size * 10 + (*digit - '0') : size;
    }
    *exponent += at[1] == '-' ? -size : size;
    return digit;
}

// The decimal point is all that a locale changes, so strtod gets the digits without one.
static double round_long(const char *first, const char *end, int64_t exponent)
{
    char text[DECIDING_DIGITS + 32];
    size_t length = 0;
    bool more = false;
    for (const char *at = first; at < end; at++) {
        if (!is_digit(*at) || (length == 0 && *at == '0')) {
            continue;
        }
        if (length < DECIDING_DIGITS) {
            text[length++] = *at;
        } else {
            more = more || *at != '0';
            exponent++;
        }
    }
    if (length == 0) {
        return 0;
    }
    snprintf(text + length, sizeof text - length, "%se%lld", more ? "1" : "",
             (long long)(exponent - more));
    return strtod(text, NULL);
}

const char *cb_number_read_marked(const char *text, char mark, double *value)
{
    static const double powers[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const bool typeset = text[0] == '\xE2' && text[1] == '\x88' && text[2] == '\x92';
    const bool negative = typeset || *text == '-';
    const char *first = text + (typeset ? 3 : negative || *text == '+');

    uint64_t whole = 0;
    int64_t exponent = 0;
    const char *end = read_digits(first, &whole);
    int64_t digits = end - first;
    if (*end == mark) {
        const char *fraction = end + 1;
        end = read_digits(fraction, &whole);
        exponent = fraction - end;
        digits -= exponent;
    }
    if (digits == 0) {
        return NULL;
    }
    const char *after = read_exponent(end, &exponent);

    // Both operands are exact here, so the one operation rounds correctly (Clinger, 1990).
    double size;
    if (digits <= WHOLE_DIGITS && whole <= UINT64_C(1) << 53 && llabs(exponent) <= EXACT_POWER) {
        size = exponent < 0 ? (double)whole / powers[-exponent] : (double)whole * powers[exponent];
    } else {
        size = round_long(first, end, exponent);
    }
    *value = negative ? -size : size;
    return after;
}

const char *cb_number_read(const char *text, double *value)
{
    return cb_number_read_marked(text, '.', value);
}
