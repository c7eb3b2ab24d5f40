// Numbers and points as people read them.
#ifndef CB_INSPECT_SPELL_H
#define CB_INSPECT_SPELL_H

#include "citybake/core.h"

// Returned by value, so that it can be an argument: printf("%s", cb_spell_bytes(size).text).
typedef struct cb_spelled {
    char text[32];
} cb_spelled;

cb_spelled cb_spell_bytes(uint64_t bytes);   // "1.5 MB", in powers of ten.
cb_spelled cb_spell_count(uint64_t count);   // "12,345".
cb_spelled cb_spell_seconds(double seconds); // "4.2 s", "3 min 05 s", "1 h 20 min".

// A finite number to four decimal places, without trailing zeros: "-3.25".
cb_spelled cb_spell_metres(double metres);

typedef struct cb_spelled_point {
    char text[3 * sizeof(cb_spelled)];
} cb_spelled_point;

// As the command line takes it: "-3.25,0,12".
cb_spelled_point cb_spell_point(cb_vec3 point);

// The length of the UTF-8 character at the start of a string, or zero if it is not a valid one.
size_t cb_utf8_length(const char *text);

#endif
