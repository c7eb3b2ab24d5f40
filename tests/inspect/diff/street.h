// A street of 80 by 20 m, baked with whatever a test puts on it.
#ifndef CB_TESTS_INSPECT_DIFF_STREET_H
#define CB_TESTS_INSPECT_DIFF_STREET_H

#include "inspect/diff/diff.h"
#include "tests/support/bake.h"

// Each is text for write_scene, and may be NULL.
typedef struct street_plan {
    const char *objects;  // Each ends with a comma. They begin on line 2.
    const char *states;   // Default: none.
    const char *settings; // Default: tiles of 32 m.
    const char *agents;   // Default: "walker", of radius 0.5.
    const char *only;     // Default: nav.
} street_plan;

void bake_street(const char *folder, street_plan plan);

// In every state. The caller frees it.
cb_diff diff_folders(const char *old_path, const char *new_path);

// The first agent's, in the setting of that name.
cb_ground_total diff_total(const cb_diff *diff, const char *setting);

#endif
