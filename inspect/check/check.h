// A kind of check is one row of the table in inspect/check/table.c. It runs once, is given every
// setting of the states that is to be checked, and says in which of them each fault holds. So it
// can look at a tile's variant once, however many settings show it.
#ifndef CB_INSPECT_CHECK_CHECK_H
#define CB_INSPECT_CHECK_CHECK_H

#include "inspect/check/finding.h"
#include "streaming/store.h"

typedef struct cb_checker {
    cb_store *store; // A check may change its state_values. Each begins with the first setting's.
    const cb_setting *settings;
    size_t setting_count;
    struct cb_finding_log *log;
    const struct cb_expected *expected; // See inspect/check/expected.h.
    const struct cb_origins *origins;   // See inspect/sources/origins.h.
} cb_checker;

typedef struct cb_check {
    const char *name;    // As --only spells it, and the kind of its findings.
    const char *summary; // What it finds, for help.

    // Writes what it looked at into `covered`, as cb_coverage has it. A world without the product
    // that it looks at is no failure.
    cb_status (*run)(cb_checker *checker, cb_writer *covered, cb_error *error);
} cb_check;

extern const cb_check *const cb_check_table[]; // Ends with NULL.

// What a check says of a fault. The texts are copied, and all but the first two may be NULL.
//
// Sightings with the same subject are one finding, which keeps the words of the earliest setting.
// With `is_known_by_place` they must also be within CB_SAME_PLACE_M. A baseline matches in the same
// way, so a subject holds no line number, coordinate or measure.
typedef struct cb_sighting {
    const char *subject, *message;
    cb_severity severity;
    bool has_place, is_known_by_place;
    cb_vec3 at;
    const char *asset, *source;

    // The command that shows it, such as "path", and what follows the world's folder there, made
    // with inspect/check/shell.h. The setting's --state flags are added unless `is_stateless`.
    // NULL means this check alone.
    const char *command, *arguments;
    bool is_stateless;
} cb_sighting;

#define CB_SAME_PLACE_M 2.0

// It holds in one setting.
cb_status cb_checker_report(cb_checker *checker, const cb_sighting *sighting, size_t setting,
                            cb_error *error);

// It holds wherever one of the table's whens does, such as CB_ALWAYS. If that is in no setting,
// nothing is reported.
cb_status cb_checker_report_when(cb_checker *checker, const cb_sighting *sighting, uint32_t when,
                                 cb_error *error);

// The first setting in which a when holds, or setting_count.
size_t cb_checker_first_setting(const cb_checker *checker, uint32_t when);

// Gives the store the values of a setting.
void cb_checker_enter(cb_checker *checker, size_t setting);

#endif
