// The scene's spawns: none may be switched off in a state in which it should be on. A rule takes
// what places it can get, so its sites are only counted.
#include "inspect/check/blame.h"
#include "inspect/check/shell.h"
#include "inspect/sources/site_faults.h"
#include "runtime/life/spawns/tree.h"

#include <string.h>

static cb_status report(cb_checker *checker, const cb_site_fault *fault, size_t setting,
                        cb_wording *words, cb_error *error)
{
    cb_error cause;
    cb_site_fault_spell(fault, &cause);
    // The site of a spawn that has no name is named for its kind and place.
    CB_TRY(cb_blame_named(checker, "spawn", fault->name, fault->at, words, error));
    CB_TRY(words->culprit.source ? CB_OK
                                 : cb_blame_named(checker, "spawn", "", fault->at, words, error));
    cb_writer_format(&words->subject, "Site \"%s\" is off: %s", fault->name, cause.message);
    cb_writer_format(&words->message, "Site \"%s\"", fault->name);
    cb_wording_cite(words);
    cb_writer_format(&words->message, " is off: %s.", cause.message);
    if (fault->cause <= CB_CAUSE_IN_SOLID) {
        CB_TRY(cb_blame_obstacle(checker, fault->at, setting, words, error));
    }
    cb_shell_word(&words->arguments, "--off");
    cb_shell_point(&words->arguments, "--at", fault->at);
    cb_shell_flag(&words->arguments, "--radius", "0.1");
    cb_sighting sighting = {.severity = CB_SEVERITY_ERROR,
                            .is_known_by_place = true,
                            .at = fault->at,
                            .command = "spawns"};
    CB_TRY(cb_wording_apply(words, &sighting, error));
    return cb_checker_report_when(checker, &sighting, fault->when, error);
}

static bool has_sites(const cb_store *store)
{
    cb_bundle_cursor cursor = cb_bundle_begin(&store->bundle);
    for (cb_stored_chunk stored; cb_bundle_next(&cursor, &stored);) {
        if (stored.type == CB_CHUNK_SPAWN_TREE) {
            return true;
        }
    }
    return false;
}

static cb_status run(cb_checker *checker, cb_writer *covered, cb_error *error)
{
    cb_world_faults faults = {0};
    cb_status status = cb_store_faults_read(checker->store, &faults, error);
    size_t ruled = 0;
    const char *counted = NULL;
    for (size_t i = 0; status == CB_OK && i < faults.list.count; i++) {
        const cb_site_fault *fault = &faults.list.items[i];
        const size_t setting = cb_checker_first_setting(checker, fault->when);
        if (setting == checker->setting_count) {
            continue;
        }
        if (!fault->is_ruled) {
            cb_wording words = {0};
            status = report(checker, fault, setting, &words, error);
            cb_wording_free(&words);
        } else {
            ruled += !counted || strcmp(counted, fault->name) != 0;
            counted = fault->name;
        }
    }
    cb_writer_format(covered, "%s",
                     faults.list.count > 0 || has_sites(checker->store)
                         ? "each spawn of the scene"
                         : "nothing: the world has no sites");
    if (ruled > 0) {
        cb_writer_format(covered, "; rules have ");
        cb_write_count(covered, ruled, "site that gives", "sites that give");
        cb_writer_format(covered, " way in some state");
    }
    cb_world_faults_free(&faults);
    return status;
}

const cb_check cb_spawn_check = {
    "spawn", "A spawn of the scene that is switched off, for lack of ground or room", run};
