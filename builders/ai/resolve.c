#include "builders/ai/sheets.h"
#include "builders/scene/unknown.h"

#include <string.h>

// The value that one of the files gives a key. Its node is NULL if none does.
static cb_json find_key(const cb_ai_sheets *sheets, const char *key)
{
    cb_json found = {0};
    for (size_t i = 0; !found.node && i < sheets->roots.count; i++) {
        found = cb_json_member(sheets->roots.items[i], key);
    }
    return found;
}

static cb_status settle_difficulties(cb_ai_sheets *sheets)
{
    static const char *const usual[] = {"easy", "normal", "hard"};
    const bool has_own = cb_intern_count(&sheets->difficulties) > 0;
    for (size_t i = 0; !has_own && i < CB_COUNT_OF(usual); i++) {
        if (cb_intern_add_text(&sheets->difficulties, usual[i]) == CB_NO_INDEX) {
            return CB_FAIL_MEMORY(sheets->error);
        }
    }
    uint32_t *chosen = &sheets->data.default_difficulty;
    const cb_json given = find_key(sheets, "default_difficulty");
    if (given.node) {
        return cb_ai_read_name(&given, "difficulty", &sheets->difficulties, chosen);
    }
    const uint32_t normal = cb_intern_find_text(&sheets->difficulties, "normal");
    *chosen = normal == CB_NO_INDEX ? 0 : normal;
    return CB_OK;
}

static cb_status take_acts(cb_ai_sheets *sheets, const cb_state *state)
{
    if (state->values.count > CB_AI_MAX_ACTS) {
        return CB_FAIL(sheets->error, CB_ERR_INPUT,
                       "%s: the state \"%.80s\" passes the limit of %d acts; give another as "
                       "\"act_state\"",
                       sheets->roots.items[0]->file->path, state->name, CB_AI_MAX_ACTS);
    }
    for (size_t i = 0; i < state->values.count; i++) {
        if (cb_intern_add_text(&sheets->acts, state->values.items[i]) == CB_NO_INDEX) {
            return CB_FAIL_MEMORY(sheets->error);
        }
    }
    sheets->data.act_state = state->name;
    sheets->data.act_count = (uint32_t)state->values.count;
    return CB_OK;
}

static cb_status find_acts(cb_ai_sheets *sheets)
{
    const cb_json given = find_key(sheets, "act_state");
    const char *name = "act", *nearest = NULL;
    if (given.node) {
        CB_TRY(cb_read_text(&given, &name));
    }
    for (size_t i = 0; i < sheets->scene->states.count; i++) {
        const cb_state *state = &sheets->scene->states.items[i];
        if (strcmp(state->name, name) == 0) {
            return take_acts(sheets, state);
        }
        nearest = cb_nearer_word(name, nearest, state->name);
    }
    if (!given.node) {
        return CB_OK;
    }
    cb_error_unknown(sheets->error, "state", name, &nearest, nearest != NULL);
    cb_json_blame(&given);
    return CB_ERR_INPUT;
}

static cb_status resolve_factions(cb_ai_sheets *sheets)
{
    const size_t count = sheets->factions.definitions.count;
    cb_ai_faction *factions = cb_arena_take(&sheets->arena, count, sizeof *factions);
    if (!factions) {
        return CB_FAIL_MEMORY(sheets->error);
    }
    cb_ai_set_list(&sheets->data.factions, (cb_ai_list){factions, (uint32_t)count});
    for (size_t i = 0; i < count; i++) {
        const cb_json *definition = sheets->factions.definitions.items[i];
        factions[i] = cb_ai_default_faction();
        factions[i].name = definition->node->string;
        CB_TRY(cb_ai_apply(definition, cb_ai_faction_type(), NULL, &factions[i]));
    }
    return CB_OK;
}

// A move that nothing uses is checked too.
static cb_status check_moves(const cb_ai_sheets *sheets)
{
    for (size_t i = 0; i < sheets->moves.definitions.count; i++) {
        cb_ai_move move = cb_ai_default_move();
        CB_TRY(cb_ai_apply(sheets->moves.definitions.items[i], cb_ai_move_type(), NULL, &move));
    }
    return CB_OK;
}

static int compare_classes(const void *a, const void *b)
{
    return strcmp(((const cb_ai_class *)a)->name, ((const cb_ai_class *)b)->name);
}

static cb_status resolve_classes(cb_ai_sheets *sheets, cb_ai_difficulty *difficulty)
{
    const size_t total = sheets->classes.definitions.count;
    cb_ai_class *classes = cb_arena_take(&sheets->arena, total, sizeof *classes);
    if (!classes) {
        return CB_FAIL_MEMORY(sheets->error);
    }
    uint32_t count = 0;
    for (size_t i = 0; i < total; i++) {
        const cb_json *definition = sheets->classes.definitions.items[i];
        cb_ai_class *made = &classes[count];
        *made = cb_ai_default_class();
        made->name = definition->node->string;
        made->faction = CB_AI_NOT_FOUND;
        CB_TRY(cb_ai_apply(definition, cb_ai_class_type(), NULL, made));
        const bool is_template = strcmp(definition->parent->node->string, "templates") == 0;
        if (!is_template && ++count > CB_AI_MAX_CLASSES) {
            return CB_JSON_FAIL(definition, "this passes the limit of %d classes",
                                CB_AI_MAX_CLASSES);
        }
    }
    cb_sort(classes, count, sizeof *classes, compare_classes);
    cb_ai_set_list(&difficulty->classes, (cb_ai_list){classes, count});
    return count > 0 || sheets->swarms.definitions.count > 0
               ? CB_OK
               : CB_FAIL(sheets->error, CB_ERR_INPUT,
                         "%s: no file of bots has any \"classes\" or \"swarms\"; add one",
                         sheets->roots.items[0]->file->path);
}

// Without the key, a rule holds for all.
static cb_status read_scope(const cb_json *rule, const char *key, const cb_intern *names,
                            uint32_t *bits)
{
    const cb_json given = cb_json_member(rule, key);
    *bits = UINT32_MAX;
    return given.node ? cb_ai_read_names(&given, key, names, bits) : CB_OK;
}

static cb_status apply_rule(const cb_json *rule)
{
    static const char *const scopes[] = {"difficulty", "faction", "act", NULL};
    const cb_ai_sheets *sheets = cb_ai_sheets_of(rule);
    cb_ai_timings unused = cb_ai_default_timings();
    CB_TRY(cb_ai_apply(rule, cb_ai_timings_type(), scopes, &unused));
    uint32_t difficulties, factions, acts;
    CB_TRY(read_scope(rule, "difficulty", &sheets->difficulties, &difficulties));
    CB_TRY(read_scope(rule, "faction", &sheets->factions.names, &factions));
    const bool needs_acts = cb_json_member(rule, "act").node != NULL;
    if (needs_acts && cb_intern_count(&sheets->acts) == 0) {
        return CB_OK;
    }
    CB_TRY(read_scope(rule, "act", &sheets->acts, &acts));
    const uint32_t act_count = sheets->data.act_count;
    const cb_ai_list all =
        cb_ai_get_list(&sheets->data.difficulties.items[sheets->difficulty].timings);
    for (uint32_t i = 0; i < all.count; i++) {
        if (difficulties >> sheets->difficulty & factions >> i / act_count & acts >> i % act_count &
            1) {
            CB_TRY(cb_ai_apply(rule, cb_ai_timings_type(), scopes,
                               cb_ai_item(all, cb_ai_timings_type(), i)));
        }
    }
    return CB_OK;
}

static cb_status resolve_fight(cb_ai_sheets *sheets, cb_ai_difficulty *difficulty)
{
    const uint32_t count = sheets->data.factions.count * sheets->data.act_count;
    cb_ai_timings *timings = cb_arena_take(&sheets->arena, count, sizeof *timings);
    if (!timings) {
        return CB_FAIL_MEMORY(sheets->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        timings[i] = cb_ai_default_timings();
    }
    cb_ai_set_list(&difficulty->timings, (cb_ai_list){timings, count});
    for (size_t i = 0; i < sheets->roots.count; i++) {
        const cb_json rules = cb_json_member(sheets->roots.items[i], "timings");
        const cb_json rings = cb_json_member(sheets->roots.items[i], "rings");
        CB_TRY(rules.node ? cb_read_list(&rules, apply_rule) : CB_OK);
        CB_TRY(rings.node ? cb_ai_apply(&rings, cb_ai_rings_type(), NULL, &difficulty->rings)
                          : CB_OK);
    }
    return CB_OK;
}

cb_status cb_ai_resolve(cb_ai_sheets *sheets)
{
    CB_TRY(settle_difficulties(sheets));
    CB_TRY(find_acts(sheets));
    CB_TRY(resolve_factions(sheets));
    const uint32_t count = cb_intern_count(&sheets->difficulties);
    cb_ai_difficulty *all = cb_arena_take(&sheets->arena, count, sizeof *all);
    if (!all) {
        return CB_FAIL_MEMORY(sheets->error);
    }
    cb_ai_set_list(&sheets->data.difficulties, (cb_ai_list){all, count});
    for (uint32_t i = 0; i < count; i++) {
        sheets->difficulty = i;
        all[i] = cb_ai_default_difficulty();
        all[i].name = cb_intern_text(&sheets->difficulties, i);
        CB_TRY(check_moves(sheets));
        CB_TRY(resolve_classes(sheets, &all[i]));
        CB_TRY(cb_ai_resolve_swarms(sheets, &all[i]));
        CB_TRY(resolve_fight(sheets, &all[i]));
    }
    return CB_OK;
}
