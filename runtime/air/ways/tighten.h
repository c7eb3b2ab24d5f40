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
} cb_tightener;

// Whether the segment meets neither a closed voxel nor an absent zone.
bool cb_air_is_clear(const cb_air *air, cb_sieve sieve, cb_vec3 from, cb_vec3 to);

// The caller has put a clear path of two points or more in `points`.
void cb_tighten_begin(cb_tightener *self, const cb_air *air, cb_sieve sieve, size_t count);

// Takes one from *work for each cast. Returns true once `points` holds the tight path.
bool cb_tighten_run(cb_tightener *self, int64_t *work);

#endif
