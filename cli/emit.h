// Writes a command's result to standard output as one line of JSON.
//
//     cb_emitter out = {0};
//     cb_emit_object(&out, NULL);
//     cb_emit_count(&out, "tiles", 12);
//     cb_emit_end(&out);
//
// `key` is NULL at the top and inside an array. Failed writes are caught when the command ends.
#ifndef CB_CLI_EMIT_H
#define CB_CLI_EMIT_H

#include "base/text.h"

typedef struct cb_emitter {
    uint64_t arrays; // A bit for each open container, the innermost lowest: set for an array.
    unsigned depth;
    bool follows; // The next value needs a comma.
} cb_emitter;

void cb_emit_object(cb_emitter *out, const char *key);
void cb_emit_array(cb_emitter *out, const char *key);

// Closes the innermost container. Closing the last one ends the line.
void cb_emit_end(cb_emitter *out);

// Bytes that are not UTF-8 become U+FFFD, and NULL becomes null.
void cb_emit_text(cb_emitter *out, const char *key, const char *text);
void cb_emit_texts(cb_emitter *out, const char *key, const cb_strings *texts);
void cb_emit_bool(cb_emitter *out, const char *key, bool value);
void cb_emit_count(cb_emitter *out, const char *key, uint64_t count);

// To 15 digits. Here and below, a number that is not finite becomes null.
void cb_emit_number(cb_emitter *out, const char *key, double value);

// To a tenth of a millimetre, and fast.
void cb_emit_metres(cb_emitter *out, const char *key, double metres);
void cb_emit_point(cb_emitter *out, const char *key, cb_vec3 point);

#endif
