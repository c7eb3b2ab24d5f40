// How much traversal markup a world has, in the store's state.
#ifndef CB_INSPECT_TOTALS_MARKUP_H
#define CB_INSPECT_TOTALS_MARKUP_H

#include "runtime/life/markup/format.h"

typedef struct cb_markup_totals {
    uint64_t tiles, counts[CB_MARK_KINDS];
    uint64_t bytes; // Before compression.
    double ledges_m, walls_m2;
} cb_markup_totals;

// Adds to zeroed totals.
cb_status cb_markup_measure(const cb_store *store, cb_markup_totals *totals, cb_error *error);

// Shows a function the marks of one gameplay zone, without their ids. It loads no zone.
typedef void cb_mark_visitor(void *user, const cb_mark *mark);
cb_status cb_markup_visit_zone(const cb_store *store, uint32_t zone, cb_mark_visitor *visitor,
                               void *user, cb_error *error);

#endif
