// Finds and reads the scene's files, a level of includes at a time.
#include "builders/scene/loader.h"

#include "base/file.h"
#include "builders/scene/parallel.h"

#include <string.h>

// Only the folder is resolved, because a file's own paths start from where it was named, even if
// that is a symbolic link.
uint32_t cb_identify_file(cb_intern *keys, const char *path)
{
    char *folder = cb_path_beside(path, ".");
    char *real = folder ? realpath(folder, NULL) : NULL;
    char *key = real ? cb_format("%s/%s", real, cb_path_name(path)) : cb_format("%s", path);
    const uint32_t index = folder && key ? cb_intern_add_text(keys, key) : CB_NO_INDEX;
    free(folder);
    free(real);
    free(key);
    return index;
}

// Both take `path`, which may be NULL if memory ran out.
static cb_status note_document(cb_loader *loader, char *path, const char *place, uint32_t *index)
{
    *index = path ? cb_identify_file(&loader->document_keys, path) : CB_NO_INDEX;
    const size_t known = loader->sources->documents.count;
    if (*index == known && CB_PUSH(loader->document_places, place) &&
        CB_PUSH(loader->sources->documents, (cb_document){.path = path, .is_top = known == 0})) {
        return CB_OK;
    }
    free(path);
    return *index < known ? CB_OK : CB_FAIL_MEMORY(loader->error);
}

static cb_status note_model(cb_loader *loader, char *path, uint32_t *index)
{
    *index = path ? cb_identify_file(&loader->model_keys, path) : CB_NO_INDEX;
    const size_t known = loader->models.count;
    if (*index == known && CB_PUSH(loader->models, (cb_model_file){.path = path})) {
        return CB_OK;
    }
    free(path);
    return *index < known ? CB_OK : CB_FAIL_MEMORY(loader->error);
}

static cb_status note_files_named_by(cb_loader *loader, uint32_t index)
{
    // A copy, since noting a document moves the others.
    const cb_document document = *cb_loader_document(loader, index);
    for (uint32_t i = 0; i < document.references.count; i++) {
        cb_reference *reference = &document.references.items[i];
        const char *name = cb_reference_text(&document, i);
        if (reference->kind == CB_REFERENCE_INCLUDE) {
            CB_TRY(note_document(loader, cb_path_beside(document.path, name), reference->place,
                                 &reference->target));
        } else if (reference->kind == CB_REFERENCE_MESH) {
            char *path = document.is_bare_mesh ? cb_format("%s", document.path)
                                               : cb_path_beside(document.path, name);
            CB_TRY(note_model(loader, path, &reference->target));
        }
    }
    return CB_OK;
}

static cb_status read_document(void *user, size_t index, cb_error *error)
{
    const cb_loader *loader = user;
    const cb_status status = cb_document_read(cb_loader_document(loader, (uint32_t)index), error);
    if (status != CB_OK && index > 0) {
        cb_error_blame_use(error, status, "included", loader->document_places.items[index]);
    }
    return status;
}

static cb_status read_level(cb_loader *loader, size_t first, size_t end)
{
    cb_scene *scene = loader->scene;
    size_t stopped;
    const cb_status status =
        cb_run_jobs(read_document, loader, first, end, loader->threads, &stopped, loader->error);
    for (size_t i = first; i < stopped; i++) {
        const cb_document *document = cb_loader_document(loader, (uint32_t)i);
        if (!cb_strings_add(&scene->files, "%s", document->path)) {
            return CB_FAIL_MEMORY(loader->error);
        }
        for (size_t w = 0; w < document->warnings.count; w++) {
            CB_TRY(CB_WARN(loader, "%s", document->warnings.items[w]));
        }
    }
    CB_TRY(status);
    for (size_t i = first; i < end; i++) {
        CB_TRY(note_files_named_by(loader, (uint32_t)i));
    }
    return CB_OK;
}

void cb_error_blame_use(cb_error *error, cb_status status, const char *verb, const char *place)
{
    const cb_error cause = *error;
    if (status == CB_ERR_NO_FILE) {
        cb_error_set(error, "%s: %s; a path starts from the folder of the file that names it",
                     place, cause.message);
    } else {
        cb_error_set(error, "%s (%s at %s)", cause.message, verb, place);
    }
}

cb_status cb_read_documents(cb_loader *loader, const char *path, const cb_scene_options *options)
{
    uint32_t top;
    CB_TRY(note_document(loader, cb_format("%s", path), NULL, &top));
    if (cb_path_is_mesh(path)) {
        CB_TRY(cb_document_wrap_mesh(cb_loader_document(loader, top), options, loader->error));
        return note_files_named_by(loader, top);
    }
    if (options->z_up || (options->scale != 0 && options->scale != 1)) {
        CB_TRY(CB_WARN(loader,
                       "%s: --up and --scale apply only to a bare mesh; in a scene, give a mesh "
                       "\"up\" or \"scale\"",
                       path));
    }
    size_t first = 0;
    for (int depth = 0; first < loader->sources->documents.count; depth++) {
        if (depth > CB_MAX_NESTING) {
            return CB_FAIL(loader->error, CB_ERR_INPUT,
                           "%s: includes nest deeper than the limit of %d; flatten them",
                           loader->document_places.items[first], CB_MAX_NESTING);
        }
        const size_t end = loader->sources->documents.count;
        CB_TRY(read_level(loader, first, end));
        first = end;
    }
    return CB_OK;
}
