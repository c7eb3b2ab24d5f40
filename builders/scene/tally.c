#include "builders/scene/tally.h"

#include "builders/scene/assets.h"
#include "builders/scene/platforms.h"

enum { BOX_TRIANGLES = 12 };

void cb_tally_add(const cb_loader *loader, const cb_reference *asset, cb_tally *tally)
{
    if (asset->kind == CB_REFERENCE_MESH) {
        const cb_model_file *file = &loader->models.items[asset->target];
        const double nodes = (double)file->model.nodes.count;
        tally->objects += CB_MAX(nodes - 1, 0);
        tally->instances += nodes;
        tally->triangles += file->triangle_count;
        return;
    }
    const cb_tally *inner = &cb_loader_list(loader, asset)->tally;
    tally->objects += inner->objects;
    tally->instances += inner->instances;
    tally->triangles += inner->triangles;
    tally->depth = CB_MAX(tally->depth, inner->depth + 1);
    tally->has_edits |= inner->has_edits;
}

cb_status cb_tally_check(const cb_tally *tally, cb_error *error)
{
    if (tally->depth > CB_MAX_NESTING) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "prefabs and includes nest deeper than the limit of %d; flatten them",
                       CB_MAX_NESTING);
    }
    if (tally->objects > CB_MAX_PLACED) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "this brings the placed objects to %.0f, and the limit is %d; look for "
                       "prefabs that multiply each other, or split the world",
                       tally->objects, CB_MAX_PLACED);
    }
    if (tally->triangles > CB_MAX_TRIANGLES) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "this brings the placed triangles to %.0f, and the limit is %u; simplify "
                       "the meshes that are placed most, or split the world",
                       tally->triangles, CB_MAX_TRIANGLES);
    }
    return CB_OK;
}

static cb_status blame(const cb_loader *loader, const cb_document *document, uint32_t entry)
{
    cb_writer place = {0};
    cb_document_place(document, entry, &place);
    cb_error_prefix(loader->error, "%s", place.failed ? document->path : (const char *)place.data);
    cb_writer_free(&place);
    return CB_ERR_INPUT;
}

static cb_status count_list(cb_loader *loader, uint32_t owner, uint32_t index, int depth);

static cb_status count_asset(cb_loader *loader, const cb_reference *asset, int depth)
{
    if (asset->kind != CB_REFERENCE_MESH) {
        return count_list(loader, asset->target, asset->list, depth + 1);
    }
    cb_model_file *file = &loader->models.items[asset->target];
    file->place = file->used ? file->place : asset->place;
    file->used = true;
    return CB_OK;
}

static cb_status count_entry(cb_loader *loader, const cb_document *document, uint32_t index,
                             int depth, cb_tally *tally)
{
    const cb_entry *entry = &document->entries.items[index];
    tally->objects++;
    tally->instances += entry->type == CB_OBJECT_BOX || entry->type == CB_OBJECT_WATER;
    tally->triangles += entry->type == CB_OBJECT_BOX ? BOX_TRIANGLES : 0;
    if (entry->asset != CB_NO_INDEX) {
        const cb_reference *asset = &document->references.items[entry->asset];
        const bool is_group = asset->kind != CB_REFERENCE_MESH;
        if (is_group && cb_loader_list(loader, asset)->progress == CB_LIST_COUNTING) {
            cb_error_set(loader->error,
                         "the %s \"%.200s\" would contain itself; remove this use, or the one that "
                         "leads here",
                         asset->list ? "prefab" : "file",
                         cb_reference_text(document, entry->asset));
            return blame(loader, document, index);
        }
        if (is_group && depth == CB_MAX_NESTING) {
            tally->depth = CB_MAX_NESTING + 1; // Refused below, before the stack is at risk.
        } else {
            CB_TRY(count_asset(loader, asset, depth));
            cb_tally_add(loader, asset, tally);
        }
    }
    return cb_tally_check(tally, loader->error) == CB_OK ? CB_OK : blame(loader, document, index);
}

static cb_status count_list(cb_loader *loader, uint32_t owner, uint32_t index, int depth)
{
    const cb_document *document = cb_loader_document(loader, owner);
    cb_list *list = &document->lists.items[index];
    if (list->progress == CB_LIST_COUNTED) {
        return CB_OK;
    }
    list->progress = CB_LIST_COUNTING;
    list->tally = (cb_tally){.has_edits = index == 0 && document->edits.count > 0};
    for (uint32_t i = 0; i < list->count; i++) {
        CB_TRY(count_entry(loader, document, list->first + i, depth, &list->tally));
    }
    list->progress = CB_LIST_COUNTED;
    return CB_OK;
}

// What an edit swaps in joins the scene's tally only as it is placed, once for each target.
static cb_status count_replacements(cb_loader *loader, const cb_document *document)
{
    for (size_t i = 0; i < document->edits.count; i++) {
        const uint32_t asset = cb_object_asset(&document->edits.items[i].changes);
        if (asset != CB_NO_INDEX) {
            CB_TRY(count_asset(loader, &document->references.items[asset], 0));
        }
    }
    return CB_OK;
}

static cb_status count_apart(cb_loader *loader, cb_reference group, const char *place)
{
    CB_TRY(count_asset(loader, &group, 0));
    cb_tally_add(loader, &group, &loader->tally);
    const cb_status status = cb_tally_check(&loader->tally, loader->error);
    if (status != CB_OK) {
        cb_error_prefix(loader->error, "%s", place);
    }
    return status;
}

cb_status cb_tally_scene(cb_loader *loader)
{
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        const cb_document *document = cb_loader_document(loader, d);
        for (size_t i = 0; i < document->lists.count; i++) {
            document->lists.items[i].progress = CB_LIST_UNCOUNTED;
        }
    }
    CB_TRY(count_list(loader, 0, 0, 0));
    loader->tally = cb_loader_document(loader, 0)->lists.items[0].tally;
    for (size_t i = 0; i < loader->scene->platforms.count; i++) {
        const cb_scene_platform *platform = &loader->scene->platforms.items[i];
        CB_TRY(count_apart(loader, cb_platform_group(platform), platform->place));
    }
    for (size_t i = 0; i < loader->scene->life.assets.count; i++) {
        const cb_scene_asset *asset = &loader->scene->life.assets.items[i];
        CB_TRY(count_apart(loader, cb_spawn_asset_group(asset), asset->place));
    }
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        CB_TRY(count_replacements(loader, cb_loader_document(loader, d)));
    }
    return CB_OK;
}
