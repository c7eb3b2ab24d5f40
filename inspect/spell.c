#include "inspect/spell.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

size_t cb_utf8_length(const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    const size_t length = bytes[0] >= 0xF0 ? 4 : (bytes[0] >= 0xE0 ? 3 : 2);
    uint32_t code = bytes[0] & (0xFFU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    return bytes[0] >= 0xC0 && code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

cb_spelled cb_spell_bytes(uint64_t bytes)
{
    static const char *const units[] = {"B", "kB", "MB", "GB", "TB", "PB", "EB"};
    double size = (double)bytes;
    size_t unit = 0;
    for (; size >= 999.95; unit++) {
        size /= 1000;
    }
    cb_spelled spelled;
    snprintf(spelled.text, sizeof spelled.text, "%.*f %s", unit ? 1 : 0, size, units[unit]);
    return spelled;
}

cb_spelled cb_spell_count(uint64_t count)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    cb_spelled spelled = {""};
    for (int i = 0, size = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            spelled.text[size++] = ',';
        }
        spelled.text[size++] = digits[i];
    }
    return spelled;
}

cb_spelled cb_spell_seconds(double seconds)
{
    cb_spelled spelled;
    const unsigned whole = (unsigned)fmin(fmax(seconds, 0) + 0.5, 1e9);
    if (seconds < 9.95) {
        snprintf(spelled.text, sizeof spelled.text, "%.1f s", fmax(seconds, 0));
    } else if (whole < 60) {
        snprintf(spelled.text, sizeof spelled.text, "%u s", whole);
    } else if (whole < 3600) {
        snprintf(spelled.text, sizeof spelled.text, "%u min %02u s", whole / 60, whole % 60);
    } else {
        snprintf(spelled.text, sizeof spelled.text, "%u h %02u min", whole / 3600, whole / 60 % 60);
    }
    return spelled;
}

// By hand, because printf takes longer over a path's corners than the search takes to find them.
cb_spelled cb_spell_metres(double metres)
{
    cb_spelled spelled = {""};
    if (!(fabs(metres) < 1e14)) {
        snprintf(spelled.text, sizeof spelled.text, "%.17g", metres);
        return spelled;
    }
    uint64_t steps = (uint64_t)(fabs(metres) * 1e4 + 0.5);
    const bool negative = metres < 0 && steps > 0;
    int places = 4;
    for (; places > 0 && steps % 10 == 0; places--) {
        steps /= 10;
    }
    char *const end = spelled.text + sizeof spelled.text - 1, *at = end;
    for (int digit = 0; steps > 0 || digit <= places; digit++, steps /= 10) {
        if (digit == places && places > 0) {
            *--at = '.';
        }
        *--at = (char)('0' + steps % 10);
    }
    if (negative) {
        *--at = '-';
    }
    memmove(spelled.text, at, (size_t)(end - at) + 1);
    return spelled;
}

cb_spelled_point cb_spell_point(cb_vec3 point)
{
    const double xyz[] = {point.x, point.y, point.z};
    cb_spelled_point spelled;
    size_t size = 0;
    for (int i = 0; i < 3; i++) {
        const cb_spelled number = cb_spell_metres(xyz[i]);
        const size_t length = strlen(number.text);
        memcpy(spelled.text + size, number.text, length);
        size += length;
        spelled.text[size++] = i < 2 ? ',' : '\0';
    }
    return spelled;
}
