// Walks the lists from the top file down, applying edits and passing keys inward.
#include "builders/scene/assets.h"
#include "builders/scene/conditions.h"
#include "builders/scene/edits.h"
#include "builders/scene/emit.h"
#include "builders/scene/materials.h"
#include "builders/scene/platforms.h"
#include "builders/scene/tally.h"

#include <string.h>

typedef struct walker {
    cb_loader *loader;
    cb_editor editor;
    bool is_apart;   // Placing the objects of a platform or an asset.
    size_t left_out; // Of those.
} walker;

// An object after its edits. Its references may come from several files.
typedef struct edited_object {
    cb_object object;
    const cb_reference *asset, *material, *when, *zone, *kind, *agents;
    cb_life_references life;
    cb_vec3 move;
    bool removed;
} edited_object;

typedef struct surroundings {
    cb_placement placement;
    uint32_t scope;
    int depth;
} surroundings;

static void bind_life(const cb_reference *all, const cb_object *keys, cb_life_references *into)
{
    const bool has_assets = cb_object_has(keys, CB_KEY_ASSET) || cb_object_has(keys, CB_KEY_ASSETS);
    into->assets = has_assets ? &all[keys->assets] : into->assets;
    into->tags = cb_object_has(keys, CB_KEY_TAGS) ? &all[keys->tags] : into->tags;
    into->districts =
        cb_object_has(keys, CB_KEY_DISTRICTS) ? &all[keys->districts] : into->districts;
    into->materials =
        cb_object_has(keys, CB_KEY_MATERIALS) ? &all[keys->materials] : into->materials;
    into->points = cb_object_has(keys, CB_KEY_POINTS) ? &all[keys->points] : into->points;
}

static void bind_references(const cb_document *document, const cb_object *keys, edited_object *into)
{
    const uint32_t asset = cb_object_asset(keys);
    if (asset != CB_NO_INDEX) {
        into->asset = &document->references.items[asset];
    }
    if (cb_object_has(keys, CB_KEY_MATERIAL)) {
        into->material = &document->references.items[keys->material];
    }
    if (cb_object_has(keys, CB_KEY_WHEN)) {
        into->when = &document->references.items[keys->when];
    }
    if (cb_object_has(keys, CB_KEY_ZONE)) {
        into->zone = &document->references.items[keys->zone];
    }
    if (cb_object_has(keys, CB_KEY_KIND)) {
        into->kind = &document->references.items[keys->kind];
    }
    if (cb_object_has(keys, CB_KEY_AGENTS)) {
        into->agents = &document->references.items[keys->agents];
    }
    bind_life(document->references.items, keys, &into->life);
}

// Only a warning, since a new run of a generator may give an old name to another type of object.
static cb_status warn_of_unfit(cb_loader *loader, cb_placed_edit *edit, uint64_t keys, uint8_t type)
{
    for (size_t row = 0; !edit->warned && row < CB_OBJECT_KEY_COUNT; row++) {
        if (keys & cb_key_bit(row)) {
            CB_TRY(CB_WARN(loader,
                           "%s: the target is of type \"%s\", which cannot take this \"%s\"; "
                           "remove that key",
                           edit->edit->place, cb_object_type_names[type],
                           cb_object_keys.rows[row].name));
        }
    }
    edit->warned |= keys != 0;
    return CB_OK;
}

static cb_status count_replacement(cb_loader *loader, const cb_reference *asset, int depth)
{
    loader->tally.depth = 0;
    cb_tally_add(loader, asset, &loader->tally);
    loader->tally.depth += depth;
    const cb_status status = cb_tally_check(&loader->tally, loader->error);
    if (status != CB_OK) {
        cb_error_prefix(loader->error, "%s", asset->place);
    }
    return status;
}

static cb_status apply_edit(cb_loader *loader, cb_placed_edit *edit, edited_object *target)
{
    cb_object changes = edit->edit->changes;
    if (cb_object_has(&changes, CB_KEY_FILE) && target->asset &&
        edit->document->references.items[changes.file].kind != target->asset->kind) {
        changes.given &= ~cb_key_bit(CB_KEY_FILE);
    }
    const uint64_t refused = cb_object_change(&target->object, &changes);
    changes.given &= ~refused;
    bind_references(edit->document, &changes, target);
    target->move = cb_add(target->move, edit->move);
    target->removed |= edit->edit->remove;
    return warn_of_unfit(loader, edit, edit->edit->changes.given & ~changes.given,
                         target->object.type);
}

static cb_status apply_edits(walker *walk, surroundings *here, edited_object *target)
{
    cb_editor *editor = &walk->editor;
    CB_TRY(cb_editor_enter(editor, walk->loader, here->placement.source, &here->scope));
    if (here->scope == CB_UNEDITED_SCOPE) {
        return CB_OK;
    }
    const cb_reference *written = target->asset;
    cb_edit_target *found = &editor->targets.items[here->scope];
    for (uint32_t i = found->first_edit; i != CB_NO_INDEX; i = editor->edits.items[i].next) {
        CB_TRY(apply_edit(walk->loader, &editor->edits.items[i], target));
    }
    found->removed |= target->removed;
    return target->asset == written ? CB_OK
                                    : count_replacement(walk->loader, target->asset, here->depth);
}

// The nearest statement of a key decides, but `affects` and `when` only ever narrow.
static cb_status inherit(cb_loader *loader, const edited_object *edited, cb_placement *placement)
{
    const cb_object *object = &edited->object;
    const cb_transform own = cb_object_transform(object);
    placement->transform = cb_transform_compose(&placement->transform, &own);
    placement->transform.origin = cb_add(placement->transform.origin, edited->move);
    placement->affects &= object->affects;
    placement->kind = edited->kind ? cb_intern_text(&loader->kinds, edited->kind->target) : NULL;
    placement->agents = edited->agents ? edited->agents->bits : UINT64_MAX;
    placement->named = &edited->life;
    placement->zone = edited->zone ? edited->zone->target : placement->zone;
    if (edited->material) {
        placement->material = edited->material->target;
        placement->has_color &= !loader->material_definitions.items[placement->material]->has_color;
    }
    if (cb_object_has(object, CB_KEY_COLOR)) {
        memcpy(placement->color, object->color, sizeof placement->color);
        placement->has_color = true;
    }
    if (cb_object_has(object, CB_KEY_SOLID)) {
        placement->solid = object->solid ? CB_SOLID_YES : CB_SOLID_NO;
    }
    if (cb_object_has(object, CB_KEY_MARKUP)) {
        placement->is_unmarked = !object->markup;
    }
    if (cb_object_has(object, CB_KEY_LOD)) {
        placement->lod = (uint8_t)(CB_LOD_IMPOSTOR + object->lod);
    }
    return edited->when ? cb_condition_join(loader, placement->condition, edited->when->target,
                                            &placement->condition)
                        : CB_OK;
}

// Only for an object that is no group, since one within a group may name another zone.
static cb_status enter_zone(cb_loader *loader, cb_placement *placement)
{
    placement->own_condition = placement->condition;
    const uint32_t loaded =
        placement->zone != 0 ? loader->scene->zones.items[placement->zone - 1].condition : 0;
    return cb_condition_join(loader, placement->condition, loaded, &placement->condition);
}

static cb_status place_list(walker *walk, const cb_reference *group, const surroundings *around);

static cb_status place_entry(walker *walk, cb_source source, surroundings here)
{
    cb_loader *loader = walk->loader;
    const cb_document *document = cb_loader_document(loader, source.document);
    const cb_entry *entry = &document->entries.items[source.entry];
    here.placement.source = (uint32_t)loader->sources->placed.count;
    if (!CB_PUSH(loader->sources->placed, source)) {
        return CB_FAIL_MEMORY(loader->error);
    }
    edited_object edited = {0};
    cb_object_unpack(document->packed.data + entry->packed, &edited.object);
    bind_references(document, &edited.object, &edited);
    if (entry->name != CB_NO_INDEX) {
        CB_TRY(apply_edits(walk, &here, &edited));
    }
    if (edited.removed) {
        return CB_OK;
    }
    CB_TRY(inherit(loader, &edited, &here.placement));
    if (edited.asset && edited.asset->kind != CB_REFERENCE_MESH) {
        here.depth++;
        return place_list(walk, edited.asset, &here);
    }
    CB_TRY(enter_zone(loader, &here.placement));
    if (here.placement.condition == CB_NEVER) {
        return CB_OK;
    }
    const bool is_shape = entry->type == CB_OBJECT_BOX || entry->type == CB_OBJECT_MESH ||
                          entry->type == CB_OBJECT_WATER;
    if (walk->is_apart && (!is_shape || here.placement.lod == CB_LOD_BACKDROP)) {
        walk->left_out++;
        return CB_OK;
    }
    return cb_object_emitters[entry->type](loader, &edited.object, edited.asset, &here.placement);
}

static cb_status place_list(walker *walk, const cb_reference *group, const surroundings *around)
{
    const cb_list *list = cb_loader_list(walk->loader, group);
    for (uint32_t i = 0; i < list->count; i++) {
        const cb_source source = {around->placement.source, group->target, list->first + i};
        CB_TRY(place_entry(walk, source, *around));
    }
    return CB_OK;
}

// A platform, or the props of a crime or a vignette.
typedef struct model_apart {
    const char *kind, *name, *place;
    cb_reference group;
    cb_scene **scene;
} model_apart;

// Edits reach its objects as if it were a prefab use of its name.
static cb_status place_apart(walker *walk, model_apart model, surroundings around)
{
    cb_loader *loader = walk->loader;
    around.scope = cb_intern_find_text(&walk->editor.names, model.name);
    walk->is_apart = true;
    walk->left_out = 0;
    CB_TRY(place_list(walk, &model.group, &around));
    walk->is_apart = false;
    // Only a warning, since one prefab may serve both in the city and here.
    if (walk->left_out > 0) {
        CB_TRY(CB_WARN(loader,
                       "%s: a %s takes only boxes, meshes and water, so %zu of its objects "
                       "had no effect",
                       model.place, model.kind, walk->left_out));
    }
    return cb_set_placed_apart(loader, model.scene);
}

static cb_status place_all_apart(walker *walk, surroundings top)
{
    cb_scene *scene = walk->loader->scene;
    for (size_t i = 0; i < scene->platforms.count; i++) {
        cb_scene_platform *platform = &scene->platforms.items[i];
        const model_apart model = {"platform", platform->name, platform->place,
                                   cb_platform_group(platform), &platform->scene};
        CB_TRY(place_apart(walk, model, top));
    }
    for (size_t i = 0; i < scene->life.assets.count; i++) {
        cb_scene_asset *asset = &scene->life.assets.items[i];
        const model_apart model = {asset->kind, asset->name, asset->place,
                                   cb_spawn_asset_group(asset), &asset->props};
        CB_TRY(place_apart(walk, model, top));
    }
    return CB_OK;
}

static cb_status place_all(walker *walk)
{
    cb_loader *loader = walk->loader;
    CB_TRY(cb_editor_gather(&walk->editor, loader));
    const surroundings top = {.placement = {.transform = cb_transform_identity(),
                                            .source = CB_NO_INDEX,
                                            .material = CB_PLAIN_MATERIAL,
                                            .affects = CB_AFFECTS_ALL},
                              .scope = CB_TOP_SCOPE};
    CB_TRY(place_all_apart(walk, top));
    if (!CB_RESERVE(loader->scene->instances, (size_t)loader->tally.instances) ||
        !CB_RESERVE(loader->sources->placed, (size_t)loader->tally.objects)) {
        return CB_FAIL(loader->error, CB_ERR_MEMORY, "%s: out of memory for %.0f placed objects",
                       cb_loader_document(loader, 0)->path, loader->tally.objects);
    }
    CB_TRY(place_list(walk, &(cb_reference){.kind = CB_REFERENCE_INCLUDE}, &top));
    return cb_editor_report(&walk->editor, loader);
}

cb_status cb_place_objects(cb_loader *loader)
{
    walker walk = {.loader = loader};
    const cb_status status = place_all(&walk);
    cb_editor_free(&walk.editor);
    return status;
}
