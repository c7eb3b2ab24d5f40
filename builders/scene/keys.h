// Reading a JSON object into a struct, as a table of its keys directs.
#ifndef CB_BUILDERS_SCENE_KEYS_H
#define CB_BUILDERS_SCENE_KEYS_H

#include "builders/scene/json.h"

#define CB_MAX_KEYS 64 // In one table, since a set of them is a uint64_t.
#define CB_EVERY_TYPE UINT32_MAX

typedef struct cb_key cb_key;
typedef cb_status cb_key_reader(const cb_json *value, const cb_key *key, void *field);

struct cb_key {
    const char *name;
    cb_key_reader *read;
    size_t offset, size;      // Of its field. Without one, the reader gets the whole struct.
    double low, high;         // The range of each of its numbers.
    const char *const *words; // Its choices, ending with NULL.
    uint32_t only;            // A bit for each type of object that takes it. Zero means all.
    uint32_t required;        // A bit for each type that needs it.
};

#define CB_FIELD(type, member) .offset = offsetof(type, member), .size = sizeof(((type *)0)->member)

#define CB_ANY_NUMBER .low = -1e12, .high = 1e12

typedef struct cb_keys {
    const cb_key *rows;
    size_t count;
} cb_keys;

// Reads the members of `object` into `record`, and refuses any that is unknown, repeated or
// missing. `extras` is always allowed. `type` is the object's bit, or CB_EVERY_TYPE; zero takes any
// key and needs none. `given`, if not NULL, gets a bit for each row that was read.
cb_status cb_keys_read(const cb_json *object, const cb_keys *keys, uint32_t type, void *record,
                       uint64_t *given);

static inline bool cb_key_fits(const cb_key *key, uint32_t type)
{
    return !key->only || !type || (key->only & type);
}

// `wanted` describes the list, for when it is not `count` numbers within the key's range.
cb_status cb_read_numbers(const cb_json *value, const cb_key *key, const char *wanted,
                          double *numbers, size_t count);

// Checks for text that is not empty.
cb_status cb_read_text(const cb_json *value, const char **text);

typedef cb_status cb_item_reader(const cb_json *item);

// Reads each item of a list.
cb_status cb_read_list(const cb_json *list, cb_item_reader *read);

// Reads each member of an object whose keys are names that the user chose, none of them twice.
cb_status cb_read_named(const cb_json *object, cb_item_reader *read);

// Readers, and the fields that they fill.
cb_key_reader cb_read_number; // double
cb_key_reader cb_read_float;  // float
cb_key_reader cb_read_flag;   // bool
cb_key_reader cb_read_vector; // cb_vec3
cb_key_reader cb_read_color;  // float[3]
cb_key_reader cb_read_word;   // uint8_t: the index of one of `words`
cb_key_reader cb_read_words;  // uint8_t: a bit for each of `words` in a list

#endif
