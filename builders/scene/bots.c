#include "builders/scene/bots.h"

#include "base/file.h"
#include "builders/ai/sheets.h"
#include "builders/ai/write.h"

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

static cb_status read_listed(cb_scene *scene, const cb_document *document, cb_ai_sheets *sheets)
{
    for (size_t i = 0; i < document->bot_files.count; i++) {
        const char *path = document->bot_files.items[i];
        if (!cb_strings_add(&scene->files, "%s", path)) {
            return CB_FAIL_MEMORY(sheets->error);
        }
        const cb_status status = cb_ai_read_file(sheets, path);
        if (status == CB_ERR_NO_FILE) {
            cb_error_prefix(sheets->error, "bots[%zu]", i);
            cb_error_blame_use(sheets->error, status, "listed", document->path);
        }
        CB_TRY(status);
    }
    return CB_OK;
}

static cb_status bake(cb_loader *loader, cb_ai_sheets *sheets)
{
    cb_scene *scene = loader->scene;
    for (uint32_t i = 0; i < loader->sources->documents.count; i++) {
        CB_TRY(read_listed(scene, cb_loader_document(loader, i), sheets));
    }
    if (sheets->roots.count == 0) {
        return CB_OK;
    }
    CB_TRY(cb_ai_resolve(sheets));
    CB_TRY(cb_ai_check(sheets, &scene->warnings));
    cb_ai_write(&sheets->data, &scene->bot_data);
    return scene->bot_data.failed ? CB_FAIL_MEMORY(sheets->error) : CB_OK;
}

cb_status cb_bot_files_gather(cb_loader *loader)
{
    // Warnings are drafted in the error, so there must be one.
    cb_error own = {""};
    cb_ai_sheets sheets;
    cb_ai_sheets_begin(&sheets, loader->scene, &own);
    const cb_status status = bake(loader, &sheets);
    cb_ai_sheets_free(&sheets);
    return status == CB_OK ? CB_OK : CB_FAIL(loader->error, status, "%s", own.message);
}
