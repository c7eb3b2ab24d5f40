#include "cli/agents.h"

#include "base/text.h"
#include "inspect/sources/air_source.h"
#include "inspect/sources/nav_source.h"

#include <string.h>

typedef struct roster {
    const char *world;
    const cb_nav_settings *nav;
    const cb_air_settings *air;
    bool needs_octree;
} roster;

static const char *default_name(const roster *r)
{
    if (r->air->agent_count > 0 &&
        (r->needs_octree || r->air->agents[0].is_first || r->nav->agent_count == 0)) {
        return r->air->agents[0].name;
    }
    return r->nav->agent_count > 0 ? r->nav->agents[0].name : NULL;
}

static bool has_navmesh(const roster *r, const char *name)
{
    for (uint32_t i = 0; i < r->nav->agent_count; i++) {
        if (strcmp(r->nav->agents[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool list_names(const roster *r, cb_strings *names)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < r->nav->agent_count; i++) {
        ok = cb_strings_add(names, "%s", r->nav->agents[i].name);
    }
    for (uint32_t i = 0; ok && i < r->air->agent_count; i++) {
        const char *name = r->air->agents[i].name;
        ok = has_navmesh(r, name) || cb_strings_add(names, "%s", name);
    }
    return ok;
}

// A world lists only the agents that it has data for, so a name may be right and still be missing.
static cb_status refuse_name(const roster *r, const char *typed, cb_error *error)
{
    cb_strings names = {0};
    if (!list_names(r, &names)) {
        cb_strings_free(&names);
        return CB_FAIL_MEMORY(error);
    }
    const char *nearest = cb_nearest_word(typed, (const char *const *)names.items, names.count);
    cb_writer text = {0};
    cb_writer_format(&text, "%s has no agent \"%s\"; ", r->world, typed);
    if (nearest) {
        cb_writer_format(&text, "did you mean \"%s\"?", nearest);
    } else {
        cb_writer_format(&text, "it has %s", names.count ? "" : "none");
        for (size_t i = 0; i < names.count; i++) {
            cb_writer_format(&text, "%s\"%s\"", i ? ", " : "", names.items[i]);
        }
        cb_writer_format(&text, ".");
    }
    if (r->nav->agent_count == 0) {
        cb_writer_format(&text, " It has no navmesh: for an agent that walks, add nav to --only.");
    }
    if (r->air->agent_count == 0) {
        cb_writer_format(&text,
                         " It has no octree: for an agent that flies or swims, add svo to --only.");
    }
    const cb_status status =
        text.failed ? CB_FAIL_MEMORY(error) : CB_FAIL(error, CB_NOT_FOUND, "%s", (char *)text.data);
    cb_writer_free(&text);
    cb_strings_free(&names);
    return status;
}

static cb_status keep_to_medium(const roster *r, const char *medium, cb_agent_choice *choice,
                                cb_error *error)
{
    const bool ground = strcmp(medium, "ground") == 0, air = strcmp(medium, "air") == 0,
               water = strcmp(medium, "water") == 0;
    if (!ground && !air && !water) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--medium takes ground, air or water, not \"%s\"",
                       medium);
    }
    if (ground ? choice->lacks_navmesh : r->air->agent_count == 0) {
        return CB_FAIL(error, CB_NOT_FOUND, "%s has no %s for --medium %s; add %s to --only",
                       r->world, ground ? "navmesh" : "octree", medium, ground ? "nav" : "svo");
    }
    if (!(ground ? choice->walks : air ? choice->flies : choice->swims)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the agent \"%s\" does not have %s among its media",
                       choice->name, medium);
    }
    *choice =
        (cb_agent_choice){.name = choice->name, .walks = ground, .flies = air, .swims = water};
    return CB_OK;
}

static cb_status choose(const cb_arguments *arguments, const roster *r, cb_agent_choice *choice,
                        cb_error *error)
{
    const char *name = cb_flag_text(arguments, "agent", default_name(r));
    if (r->needs_octree && r->air->agent_count == 0) {
        return CB_FAIL(error, CB_NOT_FOUND,
                       "%s has no octree; build it with an agent that flies or swims, and with svo "
                       "in any --only list",
                       r->world);
    }
    if (!name) {
        choice->walks = true;
        return CB_OK;
    }
    const cb_air_agent *aloft = cb_air_agent_named(r->air, name);
    const bool walks = has_navmesh(r, name);
    if (!aloft && !walks) {
        return refuse_name(r, name, error);
    }
    *choice = (cb_agent_choice){.name = cb_format("%s", name),
                                .walks = walks,
                                .flies = aloft && aloft->flies,
                                .swims = aloft && aloft->swims,
                                .lacks_navmesh = aloft && aloft->walks && !walks};
    if (!choice->name) {
        return CB_FAIL_MEMORY(error);
    }
    const char *medium =
        cb_flag_declared(arguments, "medium") ? cb_flag_text(arguments, "medium", NULL) : NULL;
    return medium ? keep_to_medium(r, medium, choice, error) : CB_OK;
}

static cb_status read_choice(const cb_arguments *arguments, bool needs_octree,
                             cb_agent_choice *choice, cb_error *error)
{
    cb_store store;
    CB_TRY(cb_store_open_path(cb_operand(arguments, 0), &store, error));
    cb_nav_source nav = {0};
    cb_air_source air;
    cb_status status = cb_air_source_open(&store, &air, error);
    if (status == CB_OK) {
        status = cb_nav_source_open(&store, NULL, &nav, error);
    }
    if (status == CB_OK) {
        status =
            choose(arguments, &(roster){store.path, &nav.settings, &air.settings, needs_octree},
                   choice, error);
    }
    cb_nav_source_close(&nav);
    cb_air_source_close(&air);
    cb_store_close(&store);
    return status;
}

cb_status cb_refuse_flags(const cb_arguments *arguments, const char *const *names,
                          const char *reason, cb_error *error)
{
    for (; *names; names++) {
        if (cb_flag_declared(arguments, *names) && cb_flag_given(arguments, *names)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "--%s %s", *names, reason);
        }
    }
    return CB_OK;
}

cb_status cb_agent_check_flags(const cb_arguments *arguments, const cb_agent_choice *choice,
                               cb_error *error)
{
    static const char *const of_ground[] = {"cost",          "open",      "close",
                                            "region-cost",   "link-cost", "platform",
                                            "follow-ground", "obstacle",  NULL};
    static const char *const of_air[] = {"smooth", "heading", NULL};
    if (!choice->walks) {
        return cb_refuse_flags(arguments, of_ground,
                               "applies to the ground, and this question is about air or water",
                               error);
    }
    return cb_agent_is_aloft(choice)
               ? CB_OK
               : cb_refuse_flags(arguments, of_air,
                                 "applies to air and water, and this agent walks; --agent chooses "
                                 "another",
                                 error);
}

static cb_status answer_for(const cb_arguments *arguments, bool needs_octree,
                            cb_agent_answer *answer, cb_error *error)
{
    cb_agent_choice choice = {0};
    cb_status status = read_choice(arguments, needs_octree, &choice, error);
    if (status == CB_OK && needs_octree && !cb_agent_is_aloft(&choice)) {
        status =
            CB_FAIL(error, CB_ERR_ARGUMENT,
                    "the octree is for agents that fly or swim, and \"%s\" walks", choice.name);
    }
    if (status == CB_OK) {
        status = cb_agent_check_flags(arguments, &choice, error);
    }
    if (status == CB_OK) {
        status = answer(arguments, &choice, error);
    }
    free(choice.name);
    return status;
}

cb_status cb_answer_for_agent(const cb_arguments *arguments, cb_agent_answer *answer,
                              cb_error *error)
{
    return answer_for(arguments, false, answer, error);
}

cb_status cb_answer_for_agent_aloft(const cb_arguments *arguments, cb_agent_answer *answer,
                                    cb_error *error)
{
    return answer_for(arguments, true, answer, error);
}
