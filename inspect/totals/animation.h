// A world's vertex animations, for `info` and `verify`.
#ifndef CB_INSPECT_TOTALS_ANIMATION_H
#define CB_INSPECT_TOTALS_ANIMATION_H

#include "base/text.h"
#include "runtime/scenery/animation/stream.h"

typedef struct cb_animation_total {
    const char *name;
    double frame_rate;
    uint32_t frames, parts, vertices, triangles, joints;
    float largest_step;
    uint64_t bytes;
    double bytes_per_second; // Of its frames, without its mesh.
} cb_animation_total;

// It starts zeroed, and the caller frees it, even after a failure.
typedef struct cb_animation_totals {
    cb_animation_catalogue catalogue;
    CB_ARRAY(cb_animation_total) list;
} cb_animation_totals;

cb_status cb_animations_measure(const cb_store *store, cb_animation_totals *totals,
                                cb_error *error);
void cb_animation_totals_free(const cb_store *store, cb_animation_totals *totals);

// Plays through the animation that the zone holds, if it holds one.
cb_status cb_animations_check_zone(const cb_store *store, uint32_t zone, cb_error *error);

// That each listed animation has a zone.
cb_status cb_animations_check_list(const cb_store *store, cb_error *error);

#endif
