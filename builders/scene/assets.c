#include "builders/scene/assets.h"

#include "builders/scene/unknown.h"

#include <string.h>

#define DEFAULT_COOLDOWN_S 30
#define DEFAULT_SITE_COOLDOWN_S 300
#define WITHIN_REACH .low = -CB_MAX_ASSET_REACH_M, .high = CB_MAX_ASSET_REACH_M

static cb_scene_asset *asset_being_read(const cb_json *value)
{
    cb_document *document = cb_document_of(value);
    return &document->assets.items[document->assets.count - 1].asset;
}

// Fills a `char *` to free().
static cb_status read_copy(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    const char *text;
    CB_TRY(cb_read_text(value, &text));
    if (strlen(text) > CB_MAX_WORD_BYTES) {
        return CB_JSON_FAIL(value, "this is longer than the limit of %d bytes; shorten it",
                            CB_MAX_WORD_BYTES);
    }
    char **copy = field;
    *copy = cb_format("%s", text);
    return *copy ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

static cb_status default_to_empty(char **text, cb_error *error)
{
    *text = *text ? *text : cb_format("%s", "");
    return *text ? CB_OK : CB_FAIL_MEMORY(error);
}

static const cb_key slot_rows[] = {
    {"role", read_copy, CB_FIELD(cb_scene_slot, role), .required = CB_EVERY_TYPE},
    {"class", read_copy, CB_FIELD(cb_scene_slot, class_name)},
    {"position", cb_read_vector, CB_FIELD(cb_scene_slot, at), WITHIN_REACH},
    {"yaw", cb_read_number, CB_FIELD(cb_scene_slot, yaw_degrees), .low = -360, .high = 360},
    {"passer_by", cb_read_flag, CB_FIELD(cb_scene_slot, passer_by)},
};
const cb_keys cb_slot_keys = {slot_rows, CB_COUNT_OF(slot_rows)};

static cb_status read_slot(const cb_json *value)
{
    cb_scene_asset *asset = asset_being_read(value);
    if (asset->slots.count == CB_MAX_SLOTS) {
        return CB_JSON_FAIL(value, "this is past the limit of %d slots; remove some", CB_MAX_SLOTS);
    }
    if (!CB_PUSH(asset->slots, (cb_scene_slot){0})) {
        return CB_FAIL_MEMORY(value->file->error);
    }
    cb_scene_slot *slot = &asset->slots.items[asset->slots.count - 1];
    CB_TRY(cb_keys_read(value, &cb_slot_keys, CB_EVERY_TYPE, slot, NULL));
    return default_to_empty(&slot->class_name, value->file->error);
}

static cb_status read_slots(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_list(value, read_slot);
}

static const cb_key cutout_rows[] = {
    {"position", cb_read_vector, CB_FIELD(cb_scene_cutout, centre), WITHIN_REACH},
    {"size", cb_read_vector, CB_FIELD(cb_scene_cutout, size), .low = 0.01,
     .high = CB_MAX_ASSET_REACH_M, .required = CB_EVERY_TYPE},
    {"yaw", cb_read_number, CB_FIELD(cb_scene_cutout, yaw_degrees), .low = -360, .high = 360},
};
const cb_keys cb_cutout_keys = {cutout_rows, CB_COUNT_OF(cutout_rows)};

static cb_status read_cutout(const cb_json *value)
{
    cb_scene_asset *asset = asset_being_read(value);
    if (asset->cutouts.count == CB_MAX_ASSET_CUTOUTS) {
        return CB_JSON_FAIL(value, "this is past the limit of %d cut-outs; merge some",
                            CB_MAX_ASSET_CUTOUTS);
    }
    cb_scene_cutout cutout = {0};
    CB_TRY(cb_keys_read(value, &cb_cutout_keys, CB_EVERY_TYPE, &cutout, NULL));
    return CB_PUSH(asset->cutouts, cutout) ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

static cb_status read_cutouts(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_list(value, read_cutout);
}

#define FIELD(member) CB_FIELD(cb_asset_definition, member)

static const cb_key asset_rows[] = {
    {.name = "slots", .read = read_slots},
    {.name = "cutouts", .read = read_cutouts},
    {.name = "objects", .read = cb_read_objects},
    {"faction", read_copy, FIELD(asset.faction)},
    {"weight", cb_read_number, FIELD(asset.weight), .high = 1e12},
    {"cooldown", cb_read_number, FIELD(asset.cooldown_s), .high = 1e6},
    {"site_cooldown", cb_read_number, FIELD(asset.site_cooldown_s), .high = 1e6},
    {"when", cb_read_when, FIELD(when)},
    {"tags", cb_read_tags, FIELD(tags)},
    {"districts", cb_read_district_names, FIELD(districts)},
};
const cb_keys cb_spawn_asset_keys = {asset_rows, CB_COUNT_OF(asset_rows)};

static cb_status read_asset(const cb_json *value, const char *kind)
{
    const char *name = value->node->string;
    if (strlen(name) > CB_MAX_WORD_BYTES || strchr(name, '/')) {
        return CB_JSON_FAIL(value, "a %s's name has at most %d bytes, and no \"/\"; rename it",
                            kind, CB_MAX_WORD_BYTES);
    }
    cb_document *document = cb_document_of(value);
    const cb_asset_definition defaults = {{.kind = kind,
                                           .weight = 1,
                                           .cooldown_s = DEFAULT_COOLDOWN_S,
                                           .site_cooldown_s = DEFAULT_SITE_COOLDOWN_S},
                                          CB_NO_INDEX,
                                          CB_NO_INDEX,
                                          CB_NO_INDEX};
    if (!CB_PUSH(document->assets, defaults)) {
        return CB_FAIL_MEMORY(value->file->error);
    }
    cb_asset_definition *definition = &document->assets.items[document->assets.count - 1];
    cb_scene_asset *asset = &definition->asset;
    CB_TRY(cb_document_add_list(value, &asset->list));
    asset->name = cb_format("%s", name);
    asset->place = cb_json_place(value);
    if (!asset->name || !asset->place) {
        return CB_FAIL_MEMORY(value->file->error);
    }
    CB_TRY(cb_keys_read(value, &cb_spawn_asset_keys, CB_EVERY_TYPE, definition, NULL));
    return default_to_empty(&asset->faction, value->file->error);
}

static cb_status read_crime(const cb_json *value)
{
    return read_asset(value, "crime");
}

static cb_status read_vignette(const cb_json *value)
{
    return read_asset(value, "vignette");
}

cb_status cb_read_spawn_assets(const cb_json *root)
{
    const cb_json crimes = cb_json_member(root, "crimes");
    const cb_json vignettes = cb_json_member(root, "vignettes");
    CB_TRY(crimes.node ? cb_read_named(&crimes, read_crime) : CB_OK);
    return vignettes.node ? cb_read_named(&vignettes, read_vignette) : CB_OK;
}

static cb_status take_definition(cb_loader *loader, uint32_t document, cb_asset_definition *from)
{
    cb_life *life = &loader->scene->life;
    cb_scene_asset *asset = &from->asset;
    if (life->assets.count == CB_MAX_SPAWN_ASSETS) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s: this is past the limit of %d crimes and vignettes; define each once, "
                       "and place it with spawns or rules",
                       asset->place, CB_MAX_SPAWN_ASSETS);
    }
    const cb_reference *named = cb_loader_document(loader, document)->references.items;
    asset->document = document;
    asset->condition = from->when != CB_NO_INDEX ? named[from->when].target : 0;
    asset->needs.tags = from->tags != CB_NO_INDEX ? named[from->tags].bits : 0;
    asset->needs.districts = from->districts != CB_NO_INDEX ? named[from->districts].bits : 0;
    if (asset->condition == CB_NEVER) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s: its \"when\" can never hold; name each state once", asset->place);
    }
    if (!CB_PUSH(life->assets, *asset)) {
        return CB_FAIL_MEMORY(loader->error);
    }
    *asset = (cb_scene_asset){0};
    return CB_OK;
}

static int compare_assets(const void *left, const void *right)
{
    const cb_scene_asset *a = left, *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : strcmp(a->place, b->place);
}

static cb_status number_assets(cb_loader *loader)
{
    cb_scene_asset *all = loader->scene->life.assets.items;
    const size_t count = loader->scene->life.assets.count;
    cb_sort(all, count, sizeof *all, compare_assets);
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = cb_intern_add_text(&loader->asset_names, all[i].name);
        if (index == CB_NO_INDEX) {
            return CB_FAIL_MEMORY(loader->error);
        }
        if (index != i) {
            return CB_FAIL(loader->error, CB_ERR_INPUT,
                           "%s: a %s of this name is also defined at %s; rename one", all[i].place,
                           all[index].kind, all[index].place);
        }
    }
    return CB_OK;
}

static cb_status check_uses(cb_loader *loader, const cb_document *document)
{
    for (size_t i = 0; i < document->references.count; i++) {
        const cb_reference *use = &document->references.items[i];
        if (use->kind != CB_REFERENCE_ASSETS) {
            continue;
        }
        for (const char *name = (const char *)use->text.data; *name; name += strlen(name) + 1) {
            if (cb_intern_find_text(&loader->asset_names, name) == CB_NO_INDEX) {
                cb_error_undefined(loader->error, "asset", name, &loader->asset_names,
                                   "crimes\" or \"vignettes");
                cb_error_prefix(loader->error, "%s", use->place);
                return CB_ERR_INPUT;
            }
        }
    }
    return CB_OK;
}

cb_status cb_spawn_assets_gather(cb_loader *loader)
{
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        cb_document *document = cb_loader_document(loader, d);
        for (size_t i = 0; i < document->assets.count; i++) {
            CB_TRY(take_definition(loader, d, &document->assets.items[i]));
        }
    }
    CB_TRY(number_assets(loader));
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        CB_TRY(check_uses(loader, cb_loader_document(loader, d)));
    }
    return CB_OK;
}
