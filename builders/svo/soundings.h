// Where water's faces cross four vertical lines in each column of a patch, one just inside each
// corner. Lines see volumes that abut or overlap as one, which marking their faces would not.
#ifndef CB_BUILDERS_SVO_SOUNDINGS_H
#define CB_BUILDERS_SVO_SOUNDINGS_H

#include "builders/svo/patch.h"

enum { CB_LINES_PER_COLUMN = 4 };

// A stretch of one line that is under water. An open surface has no depth until a bed is found.
typedef struct cb_sounding {
    double low, high;
    bool is_open;
} cb_sounding;

typedef CB_ARRAY(cb_sounding) cb_depths;

typedef struct cb_soundings {
    // Line k of column c is number c * CB_LINES_PER_COLUMN + k. It runs up to the next start.
    size_t *starts;
    cb_depths list;
    bool has_open;
} cb_soundings;

// Fills zeroed soundings, which the caller frees even if memory ran out.
bool cb_soundings_take(const cb_voxel_patch *patch, cb_soundings *soundings);
void cb_soundings_free(cb_soundings *soundings);

#endif
