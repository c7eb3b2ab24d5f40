// The designers' files while they are read. A record is made by starting from its defaults and
// applying, in turn, each JSON object that speaks of it, so every complaint has its own place.
#ifndef CB_BUILDERS_AI_SHEETS_H
#define CB_BUILDERS_AI_SHEETS_H

#include "base/arena.h"
#include "builders/scene/intern.h"
#include "builders/scene/keys.h"
#include "builders/scene/scene.h"
#include "runtime/ai/data/types.h"

// Named definitions, from all the files.
typedef struct cb_ai_library {
    const char *kind, *section;
    cb_intern names;
    CB_ARRAY(const cb_json *) definitions; // By name.
} cb_ai_library;

typedef struct cb_ai_sheets {
    const cb_scene *scene;
    cb_error *error;
    cb_arena arena; // For cursors and records.
    CB_ARRAY(const cb_json *) roots;
    cb_intern file_keys;                            // By root.
    cb_ai_library classes, moves, factions, swarms; // The classes include the templates.
    cb_intern difficulties, acts, game_classes;
    cb_ai_data data;
    uint32_t difficulty; // Whose numbers are being applied.
    size_t steps;
} cb_ai_sheets;

extern const cb_keys cb_ai_file_keys;

// Each file's `user` is the sheets.
static inline cb_ai_sheets *cb_ai_sheets_of(const cb_json *value)
{
    return value->file->user;
}

// values.c: reads one of `names`.
cb_status cb_ai_read_name(const cb_json *value, const char *kind, const cb_intern *names,
                          uint32_t *index);

// values.c: reads one of them or a list, as a bit for each.
cb_status cb_ai_read_names(const cb_json *value, const char *kind, const cb_intern *names,
                           uint32_t *bits);

// apply.c: applies an object, after all that it extends. `others` ends with NULL, and lists the
// keys that the caller reads. It may be NULL.
cb_status cb_ai_apply(const cb_json *object, const cb_ai_type *type, const char *const *others,
                      void *record);

// values.c: applies a field that holds no records.
cb_status cb_ai_apply_value(const cb_json *value, const cb_ai_type *type, const cb_ai_field *field,
                            void *record);

// values.c: reads the parameters of one of the game's types, with their defaults.
cb_status cb_ai_declare_parameters(const cb_json *object, cb_ai_parameters *parameters);

// files.c: the sheets must stay where they are, and the paths must outlive them. Reading a file
// gathers all that has a name in it, and a file that comes again is passed over.
void cb_ai_sheets_begin(cb_ai_sheets *sheets, const cb_scene *scene, cb_error *error);
cb_status cb_ai_read_file(cb_ai_sheets *sheets, const char *path);
void cb_ai_sheets_free(cb_ai_sheets *sheets);

// resolve.c: fills the rest of the data.
cb_status cb_ai_resolve(cb_ai_sheets *sheets);

// swarms.c: resolves and checks those of the difficulty that is being applied.
cb_status cb_ai_resolve_swarms(cb_ai_sheets *sheets, cb_ai_difficulty *difficulty);

// checks.c: looks at whole classes, and at the data beside its scene.
cb_status cb_ai_check(const cb_ai_sheets *sheets, cb_strings *warnings);

#endif
