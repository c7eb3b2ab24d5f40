#include "builders/scene/edits.h"

#include "builders/scene/assets.h"
#include "builders/scene/platforms.h"
#include "builders/scene/unknown.h"

#include <string.h>

enum {
    MAX_EDITS = 1000000,
    MAX_NAME_BYTES = 4096,    // Each start of a name is kept, so the cost grows as its square.
    SUGGESTION_WORK = 8000000 // Objects looked at in all, so that many stray edits stay quick.
};

static void set_name(cb_writer *name, size_t keep, const char *last)
{
    name->size = keep;
    cb_writer_format(name, "%s%s", keep ? "/" : "", last);
}

// Adds the editor's name, and each start of it that ends before a '/', as targets.
static uint32_t add_target(cb_editor *editor)
{
    const cb_writer *name = &editor->name;
    uint32_t parent = CB_TOP_SCOPE;
    for (size_t end = 1; end <= name->size; end++) {
        if (end < name->size && name->data[end] != '/') {
            continue;
        }
        const uint32_t index = cb_intern_add(&editor->names, name->data, end);
        if (index == CB_NO_INDEX ||
            (index == editor->targets.count &&
             !CB_PUSH(editor->targets,
                      (cb_edit_target){.parent = parent, .first_edit = CB_NO_INDEX}))) {
            return CB_NO_INDEX;
        }
        parent = index;
    }
    return parent;
}

static cb_status add_edit(cb_editor *editor, cb_placed_edit placed, cb_error *error)
{
    if (editor->edits.count == MAX_EDITS || editor->name.size > MAX_NAME_BYTES) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "%s: past the limit of %d edits, each with a target of at most %d bytes; "
                       "change the objects where they are written",
                       placed.edit->place, MAX_EDITS, MAX_NAME_BYTES);
    }
    const uint32_t index = (uint32_t)editor->edits.count;
    placed.target = editor->name.failed ? CB_NO_INDEX : add_target(editor);
    placed.next = CB_NO_INDEX;
    if (placed.target >= editor->targets.count || !CB_PUSH(editor->edits, placed)) {
        return CB_FAIL_MEMORY(error);
    }
    cb_edit_target *target = &editor->targets.items[placed.target];
    if (target->first_edit == CB_NO_INDEX) {
        target->first_edit = index;
    } else {
        editor->edits.items[target->last_edit].next = index;
    }
    target->last_edit = index;
    return CB_OK;
}

// The first `scope_size` bytes of the editor's name are the full name around the file.
static cb_status gather_file(cb_editor *editor, const cb_document *document, size_t scope_size,
                             const cb_transform *axes, cb_error *error)
{
    // A file that is included twice under one name must not move its targets twice.
    set_name(&editor->name, scope_size, document->path);
    const uint32_t seen = cb_intern_count(&editor->files_seen);
    const uint32_t index =
        editor->name.failed
            ? CB_NO_INDEX
            : cb_intern_add(&editor->files_seen, editor->name.data, editor->name.size);
    if (index == CB_NO_INDEX) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; index == seen && i < document->edits.count; i++) {
        const cb_edit *edit = &document->edits.items[i];
        set_name(&editor->name, scope_size, cb_document_text(document, edit->target));
        const cb_placed_edit placed = {
            .edit = edit, .document = document, .move = cb_transform_vector(axes, edit->move)};
        CB_TRY(add_edit(editor, placed, error));
    }
    return CB_OK;
}

static cb_status gather_list(cb_editor *editor, const cb_loader *loader, const cb_reference *group,
                             size_t scope_size, const cb_transform *axes)
{
    const cb_document *document = cb_loader_document(loader, group->target);
    const cb_list *list = cb_loader_list(loader, group);
    for (uint32_t i = 0; i < list->count; i++) {
        const cb_entry *entry = &document->entries.items[list->first + i];
        if (entry->type != CB_OBJECT_INCLUDE && entry->type != CB_OBJECT_PREFAB) {
            continue;
        }
        const cb_reference *inner = &document->references.items[entry->asset];
        if (!cb_loader_list(loader, inner)->tally.has_edits) {
            continue;
        }
        cb_object object;
        cb_object_unpack(document->packed.data + entry->packed, &object);
        const cb_transform own = cb_object_transform(&object);
        const cb_transform inner_axes = cb_transform_compose(axes, &own);
        editor->name.size = scope_size;
        if (entry->name != CB_NO_INDEX) {
            set_name(&editor->name, scope_size, cb_document_text(document, entry->name));
        }
        CB_TRY(gather_list(editor, loader, inner, editor->name.size, &inner_axes));
    }
    return group->list == 0 && document->edits.count > 0
               ? gather_file(editor, document, scope_size, axes, loader->error)
               : CB_OK;
}

cb_status cb_editor_gather(cb_editor *editor, const cb_loader *loader)
{
    const cb_transform axes = cb_transform_identity();
    for (size_t i = 0; i < loader->scene->platforms.count; i++) {
        const cb_scene_platform *platform = &loader->scene->platforms.items[i];
        const cb_reference group = cb_platform_group(platform);
        set_name(&editor->name, 0, platform->name);
        CB_TRY(gather_list(editor, loader, &group, editor->name.size, &axes));
    }
    for (size_t i = 0; i < loader->scene->life.assets.count; i++) {
        const cb_scene_asset *asset = &loader->scene->life.assets.items[i];
        const cb_reference group = cb_spawn_asset_group(asset);
        set_name(&editor->name, 0, asset->name);
        CB_TRY(gather_list(editor, loader, &group, editor->name.size, &axes));
    }
    return gather_list(editor, loader, &(cb_reference){.kind = CB_REFERENCE_INCLUDE}, 0, &axes);
}

static const char *name_within(cb_editor *editor, uint32_t scope, const char *last)
{
    set_name(&editor->name, 0, scope == CB_TOP_SCOPE ? "" : cb_intern_text(&editor->names, scope));
    set_name(&editor->name, editor->name.size, last);
    return editor->name.failed ? NULL : (const char *)editor->name.data;
}

cb_status cb_editor_enter(cb_editor *editor, const cb_loader *loader, uint32_t source,
                          uint32_t *scope)
{
    if (*scope == CB_UNEDITED_SCOPE || editor->edits.count == 0) {
        *scope = CB_UNEDITED_SCOPE;
        return CB_OK;
    }
    const char *name = name_within(editor, *scope, cb_source_name(loader->sources, source));
    if (!name || !CB_PUSH(editor->candidates, (cb_edit_candidate){*scope, source})) {
        return CB_FAIL_MEMORY(loader->error);
    }
    *scope = cb_intern_find_text(&editor->names, name);
    if (*scope != CB_UNEDITED_SCOPE) {
        editor->targets.items[*scope].match_count++;
    }
    return CB_OK;
}

// The nearest scope around a target that some object has.
static uint32_t found_scope(const cb_editor *editor, uint32_t target)
{
    uint32_t scope = editor->targets.items[target].parent;
    while (scope != CB_TOP_SCOPE && editor->targets.items[scope].match_count == 0) {
        scope = editor->targets.items[scope].parent;
    }
    return scope;
}

// Looks for a full name that ends as the target does, for when its outer names were left out.
static char *suggest_longer(cb_editor *editor, const cb_loader *loader, const char *target)
{
    const char *slash = strrchr(target, '/'), *last = slash ? slash + 1 : target;
    const size_t length = strlen(target);
    cb_writer *name = &editor->name;
    for (uint32_t i = 0; i < loader->sources->placed.count; i++) {
        const char *own = cb_source_name(loader->sources, i);
        name->size = 0;
        if (own && strcmp(own, last) == 0 && cb_scene_full_name(loader->scene, i, name) &&
            !name->failed && name->size > length && name->data[name->size - length - 1] == '/' &&
            memcmp(name->data + name->size - length, target, length) == 0) {
            return cb_format("%s", (const char *)name->data);
        }
    }
    return NULL;
}

// Replaces the first part of the target that matched nothing by its nearest sibling.
static char *suggest_sibling(cb_editor *editor, const cb_loader *loader, uint32_t target)
{
    const uint32_t scope = found_scope(editor, target);
    const char *rest = cb_intern_text(&editor->names, target) +
                       (scope == CB_TOP_SCOPE ? 0 : cb_intern_key(&editor->names, scope).size + 1);
    const size_t length = strcspn(rest, "/");
    char *part = cb_format("%.*s", (int)length, rest);
    const char *nearest = NULL;
    for (size_t i = 0; part && i < editor->candidates.count; i++) {
        const cb_edit_candidate *candidate = &editor->candidates.items[i];
        if (candidate->scope == scope) {
            nearest =
                cb_nearer_word(part, nearest, cb_source_name(loader->sources, candidate->source));
        }
    }
    free(part);
    const char *name = nearest ? name_within(editor, scope, nearest) : NULL;
    return name ? cb_format("%s%s", name, rest + length) : NULL;
}

static cb_status warn_of_stray(cb_editor *editor, cb_loader *loader, const cb_placed_edit *edit,
                               bool suggest)
{
    const char *name = cb_intern_text(&editor->names, edit->target);
    char *meant = suggest ? suggest_longer(editor, loader, name) : NULL;
    if (suggest && !meant) {
        meant = suggest_sibling(editor, loader, edit->target);
    }
    const cb_status status = CB_WARN(
        loader, "%s: no object is named \"%s\", so this edit does nothing; %s%s%s",
        edit->edit->place, name, meant ? "did you mean \"" : "correct its target, or delete it",
        meant ? meant : "", meant ? "\"?" : "");
    free(meant);
    return status;
}

cb_status cb_editor_report(cb_editor *editor, cb_loader *loader)
{
    size_t work = 0;
    for (size_t i = 0; i < editor->edits.count; i++) {
        const cb_placed_edit *edit = &editor->edits.items[i];
        const uint32_t matches = editor->targets.items[edit->target].match_count;
        const uint32_t scope = found_scope(editor, edit->target);
        if (matches > 1) {
            CB_TRY(CB_WARN(loader,
                           "%s: %u objects are named \"%s\", and this edit changes them all; to "
                           "reach one, name it or what holds it differently",
                           edit->edit->place, matches,
                           cb_intern_text(&editor->names, edit->target)));
        } else if (matches == 0 &&
                   (scope == CB_TOP_SCOPE || !editor->targets.items[scope].removed)) {
            CB_TRY(warn_of_stray(editor, loader, edit, work < SUGGESTION_WORK));
            work += loader->sources->placed.count + 10 * editor->candidates.count;
        }
    }
    return CB_OK;
}

void cb_editor_free(cb_editor *editor)
{
    cb_intern_free(&editor->names);
    cb_intern_free(&editor->files_seen);
    free(editor->targets.items);
    free(editor->edits.items);
    free(editor->candidates.items);
    cb_writer_free(&editor->name);
}
