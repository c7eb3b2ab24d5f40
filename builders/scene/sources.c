// Telling a person which object an instance came from.
#include "builders/scene/loader.h"

#include <string.h>

const char *cb_source_name(const cb_scene_sources *sources, uint32_t source)
{
    const cb_source *placed = &sources->placed.items[source];
    const cb_document *document = &sources->documents.items[placed->document];
    const uint32_t name = document->entries.items[placed->entry].name;
    return name == CB_NO_INDEX ? NULL : cb_document_text(document, name);
}

// Returns whether any of the source and those around it has a name.
static bool append_names(const cb_scene_sources *sources, uint32_t source, cb_writer *text)
{
    if (source == CB_NO_INDEX) {
        return false;
    }
    const bool begun = append_names(sources, sources->placed.items[source].parent, text);
    const char *name = cb_source_name(sources, source);
    if (name) {
        // Every build names every instance, so this does without printf.
        cb_writer_put(text, "/", begun);
        cb_writer_put(text, name, strlen(name) + 1);
        text->size -= !text->failed;
    }
    return begun || name;
}

bool cb_scene_full_name(const cb_scene *scene, uint32_t source, cb_writer *text)
{
    return cb_source_name(scene->sources, source) && append_names(scene->sources, source, text);
}

void cb_scene_describe(const cb_scene *scene, uint32_t source, cb_writer *text)
{
    bool named = false;
    for (uint32_t at = source; at != CB_NO_INDEX; at = scene->sources->placed.items[at].parent) {
        const cb_source *placed = &scene->sources->placed.items[at];
        const cb_document *document = &scene->sources->documents.items[placed->document];
        const cb_entry *entry = &document->entries.items[placed->entry];
        if (!document->is_bare_mesh) {
            cb_writer_format(text, "%s%s ", at == source ? "" : ", in ",
                             cb_object_type_names[entry->type]);
            if (entry->asset != CB_NO_INDEX && entry->type != CB_OBJECT_INCLUDE) {
                cb_writer_format(text, "\"%s\" ", cb_reference_text(document, entry->asset));
            }
            if (!named && entry->name != CB_NO_INDEX) {
                cb_writer_format(text, "named \"");
                named = append_names(scene->sources, at, text);
                cb_writer_format(text, "\" ");
            }
            cb_writer_format(text, "at ");
        }
        cb_document_place(document, placed->entry, text);
    }
}

// The innermost source that has a name, without leaving the object for the include around it.
static uint32_t named_owner(const cb_scene_sources *sources, uint32_t source)
{
    for (; source != CB_NO_INDEX; source = sources->placed.items[source].parent) {
        const cb_source *placed = &sources->placed.items[source];
        const cb_document *document = &sources->documents.items[placed->document];
        if (document->entries.items[placed->entry].type == CB_OBJECT_INCLUDE) {
            break;
        }
        if (cb_source_name(sources, source)) {
            return source;
        }
    }
    return CB_NO_INDEX;
}

bool cb_scene_owner_name(const cb_scene *scene, uint32_t source, cb_writer *text)
{
    return append_names(scene->sources, named_owner(scene->sources, source), text);
}

void cb_scene_label(const cb_scene *scene, uint32_t source, cb_writer *text)
{
    if (!cb_scene_owner_name(scene, source, text)) {
        cb_scene_describe(scene, source, text);
        return;
    }
    const cb_source *placed = &scene->sources->placed.items[source];
    const cb_document *document = &scene->sources->documents.items[placed->document];
    const uint32_t asset = document->entries.items[placed->entry].asset;
    if (asset != CB_NO_INDEX) {
        cb_writer_format(text, " (%s)", cb_reference_text(document, asset));
    }
}

const char *cb_scene_shape_name(const cb_scene *scene, uint32_t source)
{
    const cb_source *placed = &scene->sources->placed.items[source];
    const cb_document *document = &scene->sources->documents.items[placed->document];
    const uint32_t asset = document->entries.items[placed->entry].asset;
    const char *name = asset != CB_NO_INDEX ? cb_reference_text(document, asset) : "box";
    for (const char *c = name; *c; c++) {
        name = *c == '/' || *c == '\\' ? c + 1 : name;
    }
    return name;
}

cb_status cb_blame_source(const cb_loader *loader, uint32_t source)
{
    cb_writer text = {0};
    cb_scene_describe(loader->scene, source, &text);
    // Cut short, so that deep nesting leaves room for the cause.
    cb_error_prefix(loader->error, "%.600s",
                    text.failed ? cb_loader_document(loader, 0)->path : (const char *)text.data);
    cb_writer_free(&text);
    return CB_ERR_INPUT;
}

cb_status cb_warn_of_source(cb_loader *loader, uint32_t source, const char *text)
{
    cb_writer who = {0};
    cb_scene_describe(loader->scene, source, &who);
    const cb_status status = who.failed ? CB_FAIL_MEMORY(loader->error)
                                        : CB_WARN(loader, "%s: %s", (const char *)who.data, text);
    cb_writer_free(&who);
    return status;
}
