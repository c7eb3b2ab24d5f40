// A directed graph that can be followed either way.
#ifndef CB_RUNTIME_GROUND_ATLAS_WEB_H
#define CB_RUNTIME_GROUND_ATLAS_WEB_H

#include "citybake/core.h"

#define CB_ON_FOOT UINT32_MAX // The kind of a way that is not a link.

enum { CB_ONWARD, CB_BACKWARD };

typedef struct cb_way {
    uint32_t from, to, kind;
    bool both_ways;
} cb_way;

typedef struct cb_arc {
    uint32_t to, kind;
} cb_arc;

typedef struct cb_web {
    uint32_t node_count;
    uint32_t *first_arcs[2]; // Onward and backward: by node, and one more.
    cb_arc *arcs[2];
} cb_web;

// Leaves out loops, and most repeats. False if memory ran out. Free the web either way.
bool cb_web_build(const cb_allocator *allocator, uint32_t node_count, const cb_way *ways,
                  size_t way_count, cb_web *web);
void cb_web_free(const cb_allocator *allocator, cb_web *web);

static inline const cb_arc *cb_web_arcs(const cb_web *web, int direction, uint32_t node)
{
    return &web->arcs[direction][web->first_arcs[direction][node]];
}

#endif
