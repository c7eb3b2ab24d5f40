#include "builders/ai/sheets.h"
#include "builders/scene/unknown.h"
#include "runtime/ai/hunter/motions.h"

#include <string.h>

// Makes a warning of the message that the error holds.
static cb_status warn(const cb_ai_sheets *sheets, cb_strings *warnings)
{
    return cb_strings_add(warnings, "%s", sheets->error->message) ? CB_OK
                                                                  : CB_FAIL_MEMORY(sheets->error);
}

static cb_status check_agent(const cb_json *definition, const char *name, uint32_t media,
                             const char *medium, cb_strings *warnings)
{
    const cb_ai_sheets *sheets = cb_ai_sheets_of(definition);
    const char *nearest = NULL;
    for (size_t i = 0; i < sheets->scene->agents.count; i++) {
        const cb_agent *agent = &sheets->scene->agents.items[i];
        const bool suits = (agent->media & media) == media;
        const bool is_named = strcmp(agent->name, name) == 0;
        if (suits && (is_named || !name[0])) {
            return CB_OK;
        }
        if (is_named) {
            return CB_JSON_FAIL(definition, "its agent \"%.80s\" lacks the medium \"%s\"",
                                agent->name, medium);
        }
        nearest = cb_nearer_word(name, nearest, agent->name);
    }
    if (name[0]) {
        cb_error_unknown(sheets->error, "agent", name, &nearest, nearest != NULL);
        cb_json_blame(definition);
        return CB_ERR_INPUT;
    }
    cb_error_set(sheets->error, "no agent has the medium \"%s\", so it cannot be spawned", medium);
    cb_json_blame(definition);
    return warn(sheets, warnings);
}

static cb_status check_hunter(const cb_json *definition, const cb_ai_class *made,
                              cb_strings *warnings)
{
    const cb_ai_sheets *sheets = cb_ai_sheets_of(definition);
    const uint32_t index = cb_ai_find_class(&sheets->data, made->name);
    for (uint32_t i = 0; i < sheets->data.difficulties.count; i++) {
        const cb_ai_class *type = cb_ai_class_at(&sheets->data, i, index);
        if (type->body.flies) {
            return CB_JSON_FAIL(definition,
                                "a hunter walks too, so take \"flies\" from its \"body\"");
        }
        if (cb_hunter_check_motions(&type->hunter, sheets->error) != CB_OK) {
            cb_json_blame(definition);
            return CB_ERR_INPUT;
        }
    }
    return check_agent(definition, made->hunter.agent, CB_MEDIUM_AIR | CB_MEDIUM_WATER,
                       "air and water", warnings);
}

static cb_status check_class(const cb_ai_sheets *sheets, const cb_ai_class *made,
                             cb_strings *warnings)
{
    const cb_ai_library *library = &sheets->classes;
    const cb_json *definition =
        library->definitions.items[cb_intern_find_text(&library->names, made->name)];
    if (made->faction == CB_AI_NOT_FOUND) {
        return CB_JSON_FAIL(definition, "the key \"faction\" is missing; add it, or move this "
                                        "to \"templates\"");
    }
    for (uint32_t i = 0; i < made->combos.count; i++) {
        if (made->combos.items[i].moves.count == 0) {
            return CB_JSON_FAIL(definition, "its combo \"%.80s\" has no \"moves\"; add some",
                                made->combos.items[i].name);
        }
    }
    if (made->engaged.index == CB_AI_ENGAGED_FLYING && !made->body.flies) {
        return CB_JSON_FAIL(definition, "it fights flying, so its \"body\" needs \"flies\": true");
    }
    CB_TRY(cb_ai_is_hunter(made) ? check_hunter(definition, made, warnings) : CB_OK);
    return check_agent(definition, made->body.agent,
                       made->body.flies ? CB_MEDIUM_AIR : CB_MEDIUM_GROUND,
                       made->body.flies ? "air" : "ground", warnings);
}

static cb_status check_slot(const cb_ai_sheets *sheets, const cb_scene_asset *asset,
                            const cb_scene_slot *slot, cb_strings *warnings)
{
    const char *name = slot->class_name;
    if (!name[0] || cb_ai_find_class(&sheets->data, name) != CB_AI_NOT_FOUND ||
        cb_intern_find_text(&sheets->game_classes, name) != CB_NO_INDEX) {
        return CB_OK;
    }
    const char *nearest = cb_nearest_name(name, &sheets->game_classes);
    for (uint32_t i = 0; i < cb_ai_class_count(&sheets->data); i++) {
        nearest = cb_nearer_word(name, nearest, cb_ai_class_at(&sheets->data, 0, i)->name);
    }
    if (nearest) {
        cb_error_unknown(sheets->error, "class", name, &nearest, 1);
    } else {
        cb_error_set(sheets->error,
                     "unknown class \"%s\"; define it under \"classes\" in a file of bots, or "
                     "list it under \"game\" if it is no bot",
                     name);
    }
    cb_error_prefix(sheets->error, "%s: slot \"%s\"", asset->place, slot->role);
    return warn(sheets, warnings);
}

// Data is copied from scene to scene, so timings for acts that a scene lacks only draw a warning.
static cb_status check_acts(const cb_ai_sheets *sheets, cb_strings *warnings)
{
    for (size_t i = 0; cb_intern_count(&sheets->acts) == 0 && i < sheets->roots.count; i++) {
        const cb_json rules = cb_json_member(sheets->roots.items[i], "timings");
        for (cb_json rule = rules.node ? cb_json_first(&rules) : rules; rule.node;
             cb_json_next(&rule)) {
            if (cb_json_member(&rule, "act").node) {
                cb_error_set(sheets->error, "the scene has no state \"act\", so no timings for an "
                                            "act are used; add it, or give \"act_state\"");
                cb_json_blame(&rule);
                return warn(sheets, warnings);
            }
        }
    }
    return CB_OK;
}

cb_status cb_ai_check(const cb_ai_sheets *sheets, cb_strings *warnings)
{
    for (uint32_t i = 0; i < cb_ai_class_count(&sheets->data); i++) {
        CB_TRY(check_class(sheets, cb_ai_class_at(&sheets->data, 0, i), warnings));
    }
    for (size_t i = 0; i < sheets->scene->life.assets.count; i++) {
        const cb_scene_asset *asset = &sheets->scene->life.assets.items[i];
        for (size_t k = 0; k < asset->slots.count; k++) {
            CB_TRY(check_slot(sheets, asset, &asset->slots.items[k], warnings));
        }
    }
    return check_acts(sheets, warnings);
}
