#include "inspect/check/identity.h"

#include "inspect/check/check.h"

static cb_vec3 place_of(cb_identity identity)
{
    return identity.is_known_by_place ? identity.at : (cb_vec3){0, 0, 0};
}

// Of its own square, or of one beside it.
static bool write_key(cb_writer *key, cb_identity identity, int east, int south)
{
    const cb_vec3 at = place_of(identity);
    key->size = 0;
    cb_writer_text(key, identity.kind);
    cb_writer_text(key, identity.subject);
    cb_writer_f64(key, floor(at.x / CB_SAME_PLACE_M) + east);
    cb_writer_f64(key, floor(at.z / CB_SAME_PLACE_M) + south);
    return !key->failed;
}

bool cb_identity_add(cb_identity_index *index, cb_identity identity)
{
    const uint32_t key = write_key(&index->key, identity, 0, 0)
                             ? cb_intern_add(&index->keys, index->key.data, index->key.size)
                             : CB_NO_INDEX;
    if (key == CB_NO_INDEX || (key == index->heads.count && !CB_PUSH(index->heads, CB_NO_INDEX)) ||
        !CB_PUSH(index->entries,
                 (cb_identity_entry){place_of(identity), index->heads.items[key]})) {
        return false;
    }
    index->heads.items[key] = (uint32_t)index->entries.count - 1;
    return true;
}

void cb_identity_visit(cb_identity_index *index, cb_identity identity,
                       void (*visitor)(void *user, uint32_t number), void *user)
{
    for (int i = 0; i < 9 && write_key(&index->key, identity, i % 3 - 1, i / 3 - 1); i++) {
        const uint32_t key = cb_intern_find(&index->keys, index->key.data, index->key.size);
        for (uint32_t number = key == CB_NO_INDEX ? key : index->heads.items[key];
             number != CB_NO_INDEX; number = index->entries.items[number].next) {
            if (cb_distance(index->entries.items[number].at, place_of(identity)) <=
                CB_SAME_PLACE_M) {
                visitor(user, number);
            }
        }
    }
}

void cb_identity_index_free(cb_identity_index *index)
{
    cb_intern_free(&index->keys);
    free(index->heads.items);
    free(index->entries.items);
    cb_writer_free(&index->key);
}
