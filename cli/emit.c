#include "cli/emit.h"

#include "cli/print.h"

#include <inttypes.h>
#include <math.h>

// Only one thread prints results, so standard output needs no lock.
static void put(const char *text)
{
    for (; *text; text++) {
        putchar_unlocked(*text);
    }
}

static void put_quoted(const char *text)
{
    put("\"");
    while (*text) {
        const uint8_t first = (uint8_t)*text;
        const size_t length = cb_utf8_length(text);
        if (length == 0) {
            put("\\ufffd");
        } else if (first < 0x20 || first == 0x7F) {
            printf("\\u%04x", first);
        } else if (first == 0xC2 && (uint8_t)text[1] < 0xA0) {
            printf("\\u%04x", (uint8_t)text[1]);
        } else {
            put(first == '"' || first == '\\' ? "\\" : "");
            for (size_t i = 0; i < length; i++) {
                putchar_unlocked(text[i]);
            }
        }
        text += length ? length : 1;
    }
    put("\"");
}

static void begin_value(cb_emitter *out, const char *key)
{
    put(out->follows ? "," : "");
    out->follows = true;
    if (key) {
        put_quoted(key);
        put(":");
    }
}

static void begin_container(cb_emitter *out, const char *key, bool array)
{
    begin_value(out, key);
    put(array ? "[" : "{");
    *out = (cb_emitter){out->arrays << 1 | array, out->depth + 1, false};
}

void cb_emit_object(cb_emitter *out, const char *key)
{
    begin_container(out, key, false);
}

void cb_emit_array(cb_emitter *out, const char *key)
{
    begin_container(out, key, true);
}

void cb_emit_end(cb_emitter *out)
{
    put(out->arrays & 1 ? "]" : "}");
    *out = (cb_emitter){out->arrays >> 1, out->depth - 1, out->depth > 1};
    put(out->depth == 0 ? "\n" : "");
}

void cb_emit_text(cb_emitter *out, const char *key, const char *text)
{
    begin_value(out, key);
    if (text) {
        put_quoted(text);
    } else {
        put("null");
    }
}

void cb_emit_texts(cb_emitter *out, const char *key, const cb_strings *texts)
{
    cb_emit_array(out, key);
    for (size_t i = 0; i < texts->count; i++) {
        cb_emit_text(out, NULL, texts->items[i]);
    }
    cb_emit_end(out);
}

void cb_emit_bool(cb_emitter *out, const char *key, bool value)
{
    begin_value(out, key);
    put(value ? "true" : "false");
}

void cb_emit_count(cb_emitter *out, const char *key, uint64_t count)
{
    begin_value(out, key);
    printf("%" PRIu64, count);
}

void cb_emit_number(cb_emitter *out, const char *key, double value)
{
    begin_value(out, key);
    if (isfinite(value)) {
        printf("%.15g", value);
    } else {
        put("null");
    }
}

void cb_emit_metres(cb_emitter *out, const char *key, double metres)
{
    begin_value(out, key);
    put(isfinite(metres) ? cb_spell_metres(metres).text : "null");
}

void cb_emit_point(cb_emitter *out, const char *key, cb_vec3 point)
{
    cb_emit_array(out, key);
    cb_emit_metres(out, NULL, point.x);
    cb_emit_metres(out, NULL, point.y);
    cb_emit_metres(out, NULL, point.z);
    cb_emit_end(out);
}
