#include "builders/impostors/memo.h"

#include <pthread.h>
#include <string.h>

enum { SLOTS = 1024 }; // A new mesh takes the place of the one in its slot.

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    cb_digest key;
    cb_remeshed mesh;
} slots[SLOTS];

static bool copy(cb_remeshed *to, const cb_remeshed *from)
{
    if (from->indices.count == 0 || !CB_RESERVE(to->vertices, from->vertices.count) ||
        !CB_RESERVE(to->indices, from->indices.count)) {
        return false;
    }
    to->vertices.count = from->vertices.count;
    to->indices.count = from->indices.count;
    memcpy(to->vertices.items, from->vertices.items, to->vertices.count * sizeof(cb_vec3));
    memcpy(to->indices.items, from->indices.items, to->indices.count * sizeof(uint32_t));
    return true;
}

bool cb_remesh_memo_recall(cb_digest key, cb_remeshed *mesh)
{
    pthread_mutex_lock(&lock);
    const size_t i = key.low % SLOTS;
    const bool found = cb_digest_equal(slots[i].key, key) && copy(mesh, &slots[i].mesh);
    pthread_mutex_unlock(&lock);
    return found;
}

void cb_remesh_memo_note(cb_digest key, const cb_remeshed *mesh)
{
    pthread_mutex_lock(&lock);
    const size_t i = key.low % SLOTS;
    if (copy(&slots[i].mesh, mesh)) {
        slots[i].key = key;
    }
    pthread_mutex_unlock(&lock);
}
