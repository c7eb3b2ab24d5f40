// What changed between two finished worlds. States, agents, routes, sites and zones are matched by
// name, and ground by where it lies.
#ifndef CB_INSPECT_DIFF_DIFF_H
#define CB_INSPECT_DIFF_DIFF_H

#include "base/maths.h"
#include "base/text.h"
#include "citybake/world.h"

// Every array of two is in this order.
enum { CB_OLD, CB_NEW, CB_BOTH };

// The settings of the states in which a change holds.
typedef struct cb_diff_scope {
    uint8_t *holds; // By setting of the diff: 1 if it holds there.
    char *text;     // "act=3", "every state but act=2", or "" if it holds in all of them.
} cb_diff_scope;

// The first setting in which it holds.
static inline size_t cb_scope_first(const cb_diff_scope *scope)
{
    size_t setting = 0;
    while (!scope->holds[setting]) {
        setting++;
    }
    return setting;
}

// Square metres are seen from above, with every storey counted.
typedef struct cb_ground_total {
    double lost_m2, gained_m2;
} cb_ground_total;

typedef struct cb_diff_agent {
    char *name;
    cb_ground_total *totals; // By setting.
} cb_diff_agent;

// A smaller change is most often an outline that was simplified in another way.
#define CB_DIFF_SLIVER_M2 0.25

// A connected stretch of ground that only one of the worlds has.
typedef struct cb_ground_change {
    uint32_t agent; // Of the diff.
    bool is_gain;
    bool is_sliver; // Tiny or very thin.
    double area_m2;
    cb_vec3 at; // On it.
    cb_box bounds;
    cb_diff_scope scope;
    cb_strings objects; // What came or went there, such as "added crate.glb at block.json:12".
} cb_ground_change;

// A convex part of such a stretch.
typedef struct cb_ground_piece {
    uint32_t change;
    uint32_t first_corner, corner_count;
} cb_ground_piece;

// The gravest first.
typedef enum cb_route_verdict {
    CB_ROUTE_BROKEN,  // It did as its scene expected, and no longer does.
    CB_ROUTE_CHANGED, // Its status is another, and it is neither broken nor mended.
    CB_ROUTE_LENGTHENED,
    CB_ROUTE_REMOVED,
    CB_ROUTE_ADDED,
    CB_ROUTE_SHORTENED,
    CB_ROUTE_MENDED
} cb_route_verdict;

typedef struct cb_route_answer {
    const char *status; // As `citybake path` spells it, or NULL if the world lacks the route.
    bool is_as_expected;
    double length_m; // Zero without a path.
    cb_vec3 from, to;
    CB_ARRAY(cb_vec3) points;
} cb_route_answer;

typedef struct cb_route_change {
    char *name;
    uint32_t agent;
    cb_route_verdict verdict;
    cb_route_answer answers[CB_BOTH];
    char *reason; // Why the new world has no path, or NULL.
    cb_diff_scope scope;
} cb_route_change;

typedef enum cb_site_verdict { CB_SITE_LOST, CB_SITE_GAINED, CB_SITE_MOVED } cb_site_verdict;

typedef struct cb_site_change {
    char *name, *kind;
    cb_site_verdict verdict;
    cb_vec3 at[CB_BOTH]; // Both the same, unless it moved.
    char *reason;        // Why the new world's build switched it off, or NULL.
    cb_diff_scope scope;
} cb_site_change;

// An asset, or all the chunks of one type, whose stored bytes are not the same.
typedef struct cb_part_change {
    char *name; // The asset's, or a word for the type, such as "navmesh".
    bool is_asset;
    uint64_t bytes[CB_BOTH]; // Zero where it is absent.
} cb_part_change;

typedef CB_ARRAY(cb_part_change) cb_part_changes; // The greatest change of size first.

// A zone with other bytes, or with the same bytes in other states.
typedef struct cb_zone_change {
    char *name;
    cb_zone_kind role;
    cb_box bounds;
    uint64_t bytes[CB_BOTH]; // With the assets that it needs. Zero where it is absent.
    cb_part_changes parts;
    cb_strings objects; // As for the ground, if it is a tile's.
} cb_zone_change;

// Starts zeroed. It owns its texts, which hold the scenes' names as they were written, so whoever
// shows them must escape them.
typedef struct cb_diff {
    bool differs;        // In any byte. The lists below may all be empty even so.
    cb_strings notes;    // Sentences on states, agents, products and grids that are not the same.
    cb_strings settings; // Those compared, such as "act=3". The first values are "".
    CB_ARRAY(cb_diff_agent) agents; // Those that walk in both worlds.

    CB_ARRAY(cb_ground_change) ground; // The largest first, and slivers last.
    CB_ARRAY(cb_ground_piece) pieces;
    CB_ARRAY(cb_vec3) corners;
    CB_ARRAY(cb_route_change) routes; // By verdict, then name.
    CB_ARRAY(cb_site_change) sites;   // Likewise.
    CB_ARRAY(cb_zone_change) zones;   // The greatest growth first. None is an asset's own.
    cb_part_changes city_wide;        // The chunks of the table's file.

    uint64_t world_bytes[CB_BOTH];
    uint64_t patch_bytes, patch_files; // What a player who has the old world must fetch.
    uint64_t stale_files;              // And may delete.
} cb_diff;

// Zero compares every state.
typedef struct cb_diff_options {
    // With any of these, one setting is compared. Each is "NAME=VALUE".
    const char *const *states;
    size_t state_count;
    const char *agent; // The only one to compare.
} cb_diff_options;

// Differences are no failure. The caller always frees the diff.
cb_status cb_diff_worlds(const char *old_path, const char *new_path, const cb_diff_options *options,
                         cb_diff *diff, cb_error *error);
void cb_diff_free(cb_diff *diff);

const char *cb_route_verdict_name(cb_route_verdict verdict); // "broken".
const char *cb_site_verdict_name(cb_site_verdict verdict);   // "lost".

#endif
