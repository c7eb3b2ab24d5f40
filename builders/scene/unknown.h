// The complaint about a name that means nothing, with the nearest that does.
#ifndef CB_BUILDERS_SCENE_UNKNOWN_H
#define CB_BUILDERS_SCENE_UNKNOWN_H

#include "builders/scene/intern.h"

// Writes `unknown KIND "TYPED"; ` and then a suggestion, or else the choices.
void cb_error_unknown(cb_error *error, const char *kind, const char *typed,
                      const char *const *choices, size_t count);

// The same for names that scenes define under the key `section`.
void cb_error_undefined(cb_error *error, const char *kind, const char *typed,
                        const cb_intern *defined, const char *section);

// Whichever `typed` is more likely a slip for. `best` is NULL until a word comes close.
const char *cb_nearer_word(const char *typed, const char *best, const char *other);

// The name that `typed` is most likely a slip for, or NULL.
const char *cb_nearest_name(const char *typed, const cb_intern *names);

#endif
