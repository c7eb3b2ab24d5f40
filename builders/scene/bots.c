#include "builders/scene/bots.h"

#include "base/file.h"
#include "builders/ai/sheets.h"
#include "builders/ai/write.h"

#include <string.h>

enum { MAX_BOT_FILES = 1024 };

static cb_status read_path(const cb_json *value)
{
    const char *name;
    CB_TRY(cb_read_text(value, &name));
    char *path = cb_path_beside(value->file->path, name);
    const bool kept = path && cb_strings_add(&cb_document_of(value)->bot_files, "%s", path);
    free(path);
    return kept ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

cb_status cb_read_bot_files(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_list(value, read_path);
}

// A file that is listed again keeps its first place.
static cb_status list_paths(cb_loader *loader, const cb_document *document, cb_strings *paths)
{
    for (size_t i = 0; i < document->bot_files.count; i++) {
        const char *path = document->bot_files.items[i];
        bool is_new = true;
        for (size_t k = 0; is_new && k < paths->count; k++) {
            is_new = strcmp(paths->items[k], path) != 0;
        }
        if (is_new && paths->count == MAX_BOT_FILES) {
            return CB_FAIL(loader->error, CB_ERR_INPUT,
                           "%s: bots: these pass the limit of %d files", document->path,
                           MAX_BOT_FILES);
        }
        if (is_new && !(cb_strings_add(paths, "%s", path) &&
                        cb_strings_add(&loader->scene->files, "%s", path))) {
            return CB_FAIL_MEMORY(loader->error);
        }
    }
    return CB_OK;
}

static cb_status bake(cb_ai_sheets *sheets, const cb_strings *paths, cb_scene *scene)
{
    CB_TRY(cb_ai_read_files(sheets, paths));
    CB_TRY(cb_ai_resolve(sheets));
    CB_TRY(cb_ai_check(sheets, &scene->warnings));
    cb_ai_write(&sheets->data, &scene->bot_data);
    return scene->bot_data.failed ? CB_FAIL_MEMORY(sheets->error) : CB_OK;
}

cb_status cb_bot_files_gather(cb_loader *loader)
{
    cb_strings paths = {0};
    cb_status status = CB_OK;
    for (uint32_t i = 0; status == CB_OK && i < loader->sources->documents.count; i++) {
        status = list_paths(loader, cb_loader_document(loader, i), &paths);
    }
    if (status == CB_OK && paths.count > 0) {
        // Warnings are drafted in the error, so there must be one.
        cb_error own = {""};
        cb_ai_sheets sheets = {.scene = loader->scene, .error = &own};
        status = bake(&sheets, &paths, loader->scene);
        if (status != CB_OK) {
            cb_error_set(loader->error, "%s", own.message);
        }
        cb_ai_sheets_free(&sheets);
    }
    cb_strings_free(&paths);
    return status;
}
