// The ends of the scene's links: each must have ground wherever its link exists.
#include "builders/nav/markers.h"
#include "inspect/check/blame.h"
#include "inspect/check/expected.h"
#include "inspect/check/shell.h"

static bool dangles(const cb_checker *checker, const cb_loose_end *end, size_t setting)
{
    const cb_states *states = &checker->store->table.states;
    const uint8_t *values = checker->settings[setting].values;
    for (uint32_t i = 0; i < end->ground_count; i++) {
        if (cb_when_holds(states, checker->expected->list.grounds.items[end->first_ground + i],
                          values)) {
            return false;
        }
    }
    return cb_when_holds(states, end->when, values);
}

static cb_status check_end(cb_checker *checker, const cb_loose_end *end, cb_error *error)
{
    const char *which = end->end == CB_LINK_FROM ? "from" : "to";
    const char *agent = cb_expected_agent(checker->expected, end->agent);
    const char *name = end->name[0] ? end->name : end->kind;
    cb_wording words = {0};
    CB_TRY(cb_blame_named(checker, "link", end->name, end->link_from, &words, error));
    cb_writer_format(&words.subject, "Link \"%s\" has no ground at \"%s\"", name, which);
    cb_expected_write_agent(checker->expected, end->agent, &words.subject);
    cb_writer_format(
        &words.message,
        "Link \"%s\" is left out: agent \"%s\" has no ground within %g m of its \"%s\". "
        "Move that end, or give the link \"when\" or \"agents\".",
        name, agent, CB_LINK_SNAP_M, which);
    cb_shell_point(&words.arguments, "--at", end->at);
    cb_shell_flag(&words.arguments, "--agent", agent);
    cb_sighting sighting = {.severity = CB_SEVERITY_ERROR,
                            .is_known_by_place = true,
                            .at = end->at,
                            .command = "nearest"};
    cb_status status = cb_wording_apply(&words, &sighting, error);
    for (size_t i = 0; status == CB_OK && i < checker->setting_count; i++) {
        status = dangles(checker, end, i) ? cb_checker_report(checker, &sighting, i, error) : CB_OK;
    }
    cb_wording_free(&words);
    return status;
}

static cb_status run(cb_checker *checker, cb_writer *covered, cb_error *error)
{
    const cb_expected *expected = checker->expected;
    for (size_t i = 0; i < expected->list.loose_ends.count; i++) {
        CB_TRY(check_end(checker, &expected->list.loose_ends.items[i], error));
    }
    if (expected->nav.settings.agent_count == 0) {
        cb_writer_format(covered, "nothing: the world has no navmesh");
    } else {
        cb_writer_format(covered, "both ends of each link of the scene; the navmesh has ");
        cb_write_count(covered, expected->nav.links.link_count, "link", "links");
    }
    return CB_OK;
}

const cb_check cb_link_check = {"link", "An end of a link of the scene that has no ground", run};
