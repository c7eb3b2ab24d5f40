// Pulls a path tight, a corner at a time. Every segment that it makes has passed the agent's cast.
#ifndef CB_RUNTIME_AIR_WAYS_TIGHTEN_H
#define CB_RUNTIME_AIR_WAYS_TIGHTEN_H

#include "runtime/air/query.h"

// A pass reads the path from one buffer, and writes it to the other.
typedef struct cb_tightener {
    cb_vec3 *points, *next;
    size_t capacity; // Of each.
    size_t count, next_count;
    size_t cursor; // The corner whose turn it is.
    int pass;
    double gained_m; // In this pass.
    const cb_air *air;
    cb_sieve sieve;
    int64_t casts; // Since they were last charged.
    bool careful;  // Every cast is exact. Otherwise only those that check the result are.
    bool checking;
} cb_tightener;

typedef enum cb_tightness { CB_PATH_SLACK, CB_PATH_TIGHT, CB_PATH_GRAZES } cb_tightness;

// The caller has put a clear path of two points or more in `points`.
void cb_tighten_begin(cb_tightener *self, const cb_air *air, cb_sieve sieve, size_t count,
                      bool careful);

// Takes one from *work for each cast. With CB_PATH_TIGHT, `points` holds the result. With
// CB_PATH_GRAZES the caller must begin again, with care.
cb_tightness cb_tighten_run(cb_tightener *self, int64_t *work);

#endif
