// The views that a search has yet to follow, cheapest first: a binary heap over a pool.
#ifndef CB_RUNTIME_GROUND_OPEN_LIST_H
#define CB_RUNTIME_GROUND_OPEN_LIST_H

#include "runtime/ground/search.h"

typedef struct cb_open_entry {
    double estimate;
    cb_portal_view *view;
} cb_open_entry;

// The entries from `count` up to `used` hold the pool's free views.
typedef struct cb_open_list {
    cb_open_entry *entries;
    cb_portal_view *views;
    uint32_t count, used, capacity;
} cb_open_list;

// Returns a view for the caller to fill, or NULL if there is no room.
static inline cb_portal_view *cb_open_push(cb_open_list *list, double estimate)
{
    if (list->count == list->capacity) {
        return NULL;
    }
    cb_open_entry *entries = list->entries;
    cb_portal_view *view =
        list->count < list->used ? entries[list->count].view : &list->views[list->used++];
    uint32_t hole = list->count++;
    for (; hole > 0 && entries[(hole - 1) / 2].estimate >= estimate; hole = (hole - 1) / 2) {
        entries[hole] = entries[(hole - 1) / 2];
    }
    entries[hole] = (cb_open_entry){estimate, view};
    return view;
}

// The list must not be empty. The view lasts until the next push.
static inline const cb_portal_view *cb_open_pop(cb_open_list *list)
{
    cb_open_entry *entries = list->entries;
    cb_portal_view *view = entries[0].view;
    const uint32_t count = --list->count;
    const cb_open_entry last = entries[count];
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += entries[child + 1].estimate < entries[child].estimate;
        if (entries[child].estimate >= last.estimate) {
            break;
        }
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = last;
    entries[count].view = view;
    return view;
}

#endif
