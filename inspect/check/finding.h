// Something that is wrong with a finished world, and the call that finds all such things.
#ifndef CB_INSPECT_CHECK_FINDING_H
#define CB_INSPECT_CHECK_FINDING_H

#include "base/text.h"

typedef enum cb_severity {
    CB_SEVERITY_WARNING, // Worth a look. It fails only a strict check.
    CB_SEVERITY_ERROR
} cb_severity;

// It owns its texts, of which none is NULL. They hold the scene's names as they were written, so
// whoever shows them must escape them.
typedef struct cb_finding {
    const char *kind; // The name of its check, such as "route".
    cb_severity severity;
    char *subject; // What it is about, in words that stay the same from build to build.
    char *message; // A whole sentence, which names the subject.
    bool has_place;
    cb_vec3 at;
    bool is_known_by_place; // The subject alone does not tell it from others of its kind.

    // Where it holds. Each is a condition such as "act=3" or "act=2 bridge=down", and any of them
    // is enough. None means every state that was checked.
    cb_strings states;
    uint8_t *holds; // By setting of the results: 1 if it holds there.

    char *asset;      // The mesh or object behind it, or "".
    char *source;     // Its file and line, such as "blocks/m34.json:12", or "".
    char *command;    // A line for a POSIX shell that shows the fault.
    bool is_accepted; // A baseline knows it.
} cb_finding;

// Why a setting is checked.
typedef enum cb_setting_reason {
    CB_SETTING_BASE,    // Every state at its first value, or the one setting that was asked for.
    CB_SETTING_ALONE,   // One state is changed.
    CB_SETTING_LISTED,  // The scene lists it, or a route's `when` needs it.
    CB_SETTING_VARIANT, // No other shows some tile's variant.
    CB_SETTING_REASONS
} cb_setting_reason;

// A value for every state.
typedef struct cb_setting {
    uint8_t *values; // By state of the world's table: the index of its value.
    char *name;      // The states that are not at their first value: "act=3", or "".
    cb_setting_reason reason;
} cb_setting;

typedef CB_ARRAY(cb_setting) cb_setting_list;

// What one check looked at.
typedef struct cb_coverage {
    const char *kind;
    char *text; // Such as "12 routes, in 40 searches", or why there was nothing to look at.
} cb_coverage;

// Starts zeroed.
typedef struct cb_check_results {
    CB_ARRAY(cb_finding) findings;    // Errors first, then in the order of the checks.
    CB_ARRAY(cb_coverage) coverage;   // One for each check that ran.
    cb_setting_list settings;         // No two are equal.
    bool is_one_setting;              // Only the one that the options name was checked.
    struct cb_store *store;           // The world, for its states.
    size_t tile_count, variant_count; // Of the navmesh: all tiles, and the variants that were seen.
    cb_strings gone;                  // The entries of a baseline that match nothing any more.
} cb_check_results;

// Zero checks everything.
typedef struct cb_check_options {
    const uint8_t *values; // The one setting to check, as in cb_store.
    const char *only;      // Names of checks, with commas.
} cb_check_options;

// Findings are no failure. `path` is the world's folder, as the commands are to spell it. The
// caller always frees the results.
cb_status cb_check_world(const char *path, const cb_check_options *options,
                         cb_check_results *results, cb_error *error);
void cb_check_results_free(cb_check_results *results);

// Whether it makes the check fail, and whether any does. A strict check fails on warnings too.
bool cb_finding_fails(const cb_finding *finding, bool is_strict);
bool cb_check_fails(const cb_check_results *results, bool is_strict);

// "warning" or "error".
const char *cb_severity_name(cb_severity severity);

// Appends "act=2, or act=3 bridge=down", or "every state checked".
void cb_finding_write_states(const cb_finding *finding, cb_writer *text);

#endif
