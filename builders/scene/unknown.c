#include "builders/scene/unknown.h"

#include "base/text.h"

void cb_error_unknown(cb_error *error, const char *kind, const char *typed,
                      const char *const *choices, size_t count)
{
    const char *nearest = cb_nearest_word(typed, choices, count);
    cb_writer remedy = {0};
    if (nearest) {
        cb_writer_format(&remedy, "did you mean \"%.80s\"?", nearest);
    }
    for (size_t i = 0; !nearest && i < count; i++) {
        cb_writer_format(&remedy, "%s\"%.80s\"", i ? ", " : "use one of ", choices[i]);
    }
    cb_error_set(error, "unknown %s \"%.80s\"; %s", kind, typed,
                 remedy.data && !remedy.failed ? (const char *)remedy.data : "remove it");
    cb_writer_free(&remedy);
}

const char *cb_nearer_word(const char *typed, const char *best, const char *other)
{
    if (!cb_nearest_word(typed, &other, 1)) {
        return best;
    }
    return best ? cb_nearest_word(typed, (const char *const[]){best, other}, 2) : other;
}

const char *cb_nearest_name(const char *typed, const cb_intern *names)
{
    const char *nearest = NULL;
    for (uint32_t i = 0; i < cb_intern_count(names); i++) {
        nearest = cb_nearer_word(typed, nearest, cb_intern_text(names, i));
    }
    return nearest;
}

void cb_error_undefined(cb_error *error, const char *kind, const char *typed,
                        const cb_intern *defined, const char *section)
{
    const char *nearest = cb_nearest_name(typed, defined);
    if (nearest) {
        cb_error_unknown(error, kind, typed, &nearest, 1);
    } else {
        cb_error_set(error, "unknown %s \"%.80s\"; define it under \"%s\"", kind, typed, section);
    }
}
