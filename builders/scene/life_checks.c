// Tags, districts and a mesh's materials have no definitions, so a slip in one shows only once
// everything is placed.
#include "builders/scene/emit_life.h"
#include "builders/scene/unknown.h"

#include <string.h>

cb_status cb_label_add(cb_strings *labels, const char *plural, const char *name, uint64_t *bits,
                       cb_error *error)
{
    size_t index = 0;
    while (index < labels->count && strcmp(labels->items[index], name) != 0) {
        index++;
    }
    if (strlen(name) > CB_MAX_WORD_BYTES) {
        return CB_FAIL(error, CB_ERR_INPUT, "names of %s have at most %d bytes; shorten \"%.80s\"",
                       plural, CB_MAX_WORD_BYTES, name);
    }
    if (index == CB_MAX_LABELS) {
        return CB_FAIL(error, CB_ERR_INPUT, "\"%s\" is past the limit of %d %s; merge some", name,
                       CB_MAX_LABELS, plural);
    }
    if (index == labels->count && !cb_strings_add(labels, "%s", name)) {
        return CB_FAIL_MEMORY(error);
    }
    *bits |= (uint64_t)1 << index;
    return CB_OK;
}

// The tags, or the districts.
typedef struct vocabulary {
    const char *lack; // Completes "... NAME".
    const cb_strings *names;
    uint64_t given, reported;
} vocabulary;

// Who asks: an asset at its place, or else a placed object.
typedef struct asker {
    const char *place;
    uint32_t source;
} asker;

static cb_status warn_of_lack(cb_loader *loader, asker who, const char *lack, const char *name,
                              const char *nearest)
{
    char *text = nearest ? cb_format("%s \"%.80s\"; did you mean \"%.80s\"?", lack, name, nearest)
                         : cb_format("%s \"%.80s\", so this applies nowhere", lack, name);
    const cb_status status = !text       ? CB_FAIL_MEMORY(loader->error)
                             : who.place ? CB_WARN(loader, "%s: %s", who.place, text)
                                         : cb_warn_of_source(loader, who.source, text);
    free(text);
    return status;
}

// One that is missing among several is no fault, unless it looks like a slip.
static cb_status check_need(cb_loader *loader, vocabulary *words, uint64_t needs, asker who)
{
    const uint64_t missing = needs & ~words->given & ~words->reported;
    for (size_t i = 0; missing && i < words->names->count; i++) {
        if (!(missing >> i & 1)) {
            continue;
        }
        const char *name = words->names->items[i], *nearest = NULL;
        for (size_t k = 0; k < words->names->count; k++) {
            if (words->given >> k & 1) {
                nearest = cb_nearer_word(name, nearest, words->names->items[k]);
            }
        }
        if (nearest || !(needs & words->given)) {
            words->reported |= (uint64_t)1 << i;
            CB_TRY(warn_of_lack(loader, who, words->lack, name, nearest));
        }
    }
    return CB_OK;
}

typedef struct checker {
    cb_loader *loader;
    vocabulary tags, districts;
} checker;

static cb_status check_needs(checker *check, cb_labels needs, asker who)
{
    CB_TRY(check_need(check->loader, &check->tags, needs.tags, who));
    return check_need(check->loader, &check->districts, needs.districts, who);
}

static cb_status check_asset(checker *check, uint32_t index)
{
    const cb_scene_asset *asset = &check->loader->scene->life.assets.items[index];
    return check_needs(check, asset->needs, (asker){.place = asset->place});
}

static cb_status check_materials(cb_loader *loader, const cb_scene_rule *rule)
{
    enum { MAX_CHECKS = 16 }; // Each looks at every name.
    const cb_intern *used = &loader->used_material_names;
    bool has_any = false;
    for (size_t i = 0; i < rule->materials.count; i++) {
        has_any |= cb_intern_find_text(used, rule->materials.items[i]) != CB_NO_INDEX;
    }
    for (size_t i = 0; i < CB_MIN(rule->materials.count, MAX_CHECKS); i++) {
        const char *name = rule->materials.items[i];
        const bool is_used = cb_intern_find_text(used, name) != CB_NO_INDEX;
        const char *nearest = is_used ? NULL : cb_nearest_name(name, used);
        if (nearest || !has_any) {
            CB_TRY(warn_of_lack(loader, (asker){.source = rule->source}, "nothing has the material",
                                name, nearest));
        }
    }
    return CB_OK;
}

static cb_status check_rule(checker *check, const cb_scene_rule *rule)
{
    CB_TRY(check_needs(check, rule->needs, (asker){.source = rule->source}));
    for (size_t i = 0; i < rule->assets.count; i++) {
        CB_TRY(check_asset(check, rule->assets.items[i]));
    }
    return check_materials(check->loader, rule);
}

static cb_status check_names(cb_loader *loader)
{
    const cb_life *life = &loader->scene->life;
    checker check = {loader,
                     {.lack = "no volume has the tag", .names = &life->tags},
                     {.lack = "there is no district", .names = &life->districts}};
    for (size_t i = 0; i < life->volumes.count; i++) {
        check.tags.given |= life->volumes.items[i].labels.tags;
        check.districts.given |= life->volumes.items[i].labels.districts;
    }
    for (size_t i = 0; i < life->spawns.count; i++) {
        check.tags.given |= life->spawns.items[i].tags;
    }
    for (size_t i = 0; i < life->spawns.count; i++) {
        const uint32_t asset = life->spawns.items[i].asset;
        CB_TRY(asset != CB_NO_ASSET ? check_asset(&check, asset) : CB_OK);
    }
    for (size_t i = 0; i < life->rules.count; i++) {
        CB_TRY(check_rule(&check, &life->rules.items[i]));
    }
    for (size_t i = 0; i < life->spawn_volumes.count; i++) {
        const cb_scene_spawn_volume *volume = &life->spawn_volumes.items[i];
        CB_TRY(check_needs(&check, volume->needs, (asker){.source = volume->source}));
    }
    return CB_OK;
}

static int compare_rules(const void *left, const void *right)
{
    const cb_scene_rule *a = left, *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : CB_COMPARE(a->source, b->source);
}

cb_status cb_life_finish(cb_loader *loader)
{
    cb_scene_rule *rules = loader->scene->life.rules.items;
    const size_t count = loader->scene->life.rules.count;
    cb_sort(rules, count, sizeof *rules, compare_rules);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(rules[i - 1].name, rules[i].name) == 0) {
            cb_error_set(loader->error, "another rule has this full name; rename one, or name each "
                                        "include or prefab use that places it");
            return cb_blame_source(loader, rules[i].source);
        }
    }
    return check_names(loader);
}
