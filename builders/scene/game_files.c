#include "base/file.h"
#include "builders/scene/zones.h"
#include "runtime/game_file.h"

#include <string.h>
#include <sys/stat.h>

enum { PATH, NAME, ZONE, POSITION, KIND };

static const char *const kind_names[] = {"gameplay", "art", "detail", NULL};
static const uint8_t kinds[] = {CB_ZONE_KIND_GAMEPLAY, CB_ZONE_KIND_ART, CB_ZONE_KIND_DETAIL};

static cb_status read_copy(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    const char *text;
    CB_TRY(cb_read_text(value, &text));
    if (strpbrk(text, "\b\f\n\r\t")) {
        return CB_JSON_FAIL(value, "a lone backslash made an escape such as \\t or \\n here; write "
                                   "it as \\\\, or use /");
    }
    *(char **)field = cb_format("%s", text);
    return *(char **)field ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

static const cb_key rows[] = {
    [PATH] = {"file", read_copy, CB_FIELD(cb_game_file, path), .required = CB_EVERY_TYPE},
    [NAME] = {"name", read_copy, CB_FIELD(cb_game_file, name)},
    [ZONE] = {"zone", cb_read_zone_name, CB_FIELD(cb_game_file, zone)},
    [POSITION] = {"position", cb_read_vector, CB_FIELD(cb_game_file, position),
                  .low = -CB_MAX_COORDINATE_M, .high = CB_MAX_COORDINATE_M},
    [KIND] = {"kind", cb_read_word, CB_FIELD(cb_game_file, kind), .words = kind_names},
};
const cb_keys cb_game_file_keys = {rows, CB_COUNT_OF(rows)};

void cb_game_file_free(cb_game_file *file)
{
    free(file->name);
    free(file->path);
    free(file->place);
}

static cb_status fill_file(const cb_json *value, cb_game_file *file)
{
    uint64_t given = 0;
    CB_TRY(cb_keys_read(value, &cb_game_file_keys, CB_EVERY_TYPE, file, &given));
    if ((given >> ZONE & 1) == (given >> POSITION & 1)) {
        return CB_JSON_FAIL(value, "give either \"zone\", for a named zone, or \"position\", for "
                                   "the tile there");
    }
    if (given >> ZONE & given >> KIND & 1) {
        return CB_JSON_FAIL(value, "\"kind\" chooses among a tile's zones; remove it or \"zone\"");
    }
    char *written = file->path;
    file->path = cb_path_beside(value->file->path, written);
    if (file->name) {
        free(written);
    } else {
        file->name = written;
    }
    if (strlen(file->name) > CB_MAX_FILE_NAME) {
        return CB_JSON_FAIL(value, "its name passes the limit of %d bytes; give a shorter \"name\"",
                            CB_MAX_FILE_NAME);
    }
    if (fabs(file->position.y) > CB_MAX_HEIGHT_M) {
        return CB_JSON_FAIL(value, "its height passes the limit of %.0f m", CB_MAX_HEIGHT_M);
    }
    file->kind = kinds[file->kind];
    file->place = cb_json_place(value);
    return file->path && file->place ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

static cb_status read_file(const cb_json *value)
{
    cb_document *document = cb_document_of(value);
    if (!CB_PUSH(document->game_files, (cb_game_file){.zone = CB_NO_INDEX})) {
        return CB_FAIL_MEMORY(value->file->error);
    }
    return fill_file(value, &document->game_files.items[document->game_files.count - 1]);
}

cb_status cb_read_game_files(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_list(value, read_file);
}

cb_status cb_game_file_read(const cb_game_file *file, cb_writer *content, cb_error *error)
{
    // A pipe or a device would not give the same bytes twice.
    struct stat facts;
    const bool is_odd =
        stat(file->path, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode);
    const cb_status status =
        is_odd ? CB_FAIL(error, CB_ERR_INPUT, "%s: not an ordinary file", file->path)
               : cb_file_read(file->path, CB_MAX_GAME_FILE_BYTES, content, error);
    if (status != CB_OK) {
        cb_error_blame_use(error, status, "listed", file->place);
    }
    return status;
}

static cb_status take_file(cb_loader *loader, const cb_document *document, cb_game_file *file)
{
    if (loader->scene->game_files.count == CB_MAX_GAME_FILES) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s: this is past the limit of %d files; pack some together", file->place,
                       CB_MAX_GAME_FILES);
    }
    file->zone = file->zone == CB_NO_INDEX ? 0 : document->references.items[file->zone].target;
    if (!CB_PUSH(loader->scene->game_files, *file)) {
        return CB_FAIL_MEMORY(loader->error);
    }
    *file = (cb_game_file){0};
    return CB_OK;
}

// `last` is the file before it by name, or NULL.
static cb_status survey(cb_loader *loader, const cb_game_file *last, cb_game_file *file)
{
    if (last && strcmp(last->path, file->path) == 0) {
        file->content = last->content;
        file->size = last->size;
        return CB_OK;
    }
    if (!cb_strings_add(&loader->scene->files, "%s", file->path)) {
        return CB_FAIL_MEMORY(loader->error);
    }
    cb_writer content = {0};
    const cb_status status = cb_game_file_read(file, &content, loader->error);
    file->content = cb_hash128(content.data, content.size);
    file->size = content.size;
    cb_writer_free(&content);
    CB_TRY(status);
    if (last && strcmp(last->name, file->name) == 0 &&
        !cb_digest_equal(last->content, file->content)) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s: the name \"%.80s\" is given to another file at %s; rename one",
                       file->place, file->name, last->place);
    }
    return CB_OK;
}

static int compare_files(const void *left, const void *right)
{
    const cb_game_file *a = left, *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : strcmp(a->place, b->place);
}

cb_status cb_game_files_gather(cb_loader *loader)
{
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        cb_document *document = cb_loader_document(loader, d);
        for (size_t i = 0; i < document->game_files.count; i++) {
            CB_TRY(take_file(loader, document, &document->game_files.items[i]));
        }
    }
    cb_game_file *files = loader->scene->game_files.items;
    const size_t count = loader->scene->game_files.count;
    cb_sort(files, count, sizeof *files, compare_files);
    for (size_t i = 0; i < count; i++) {
        CB_TRY(survey(loader, i > 0 ? &files[i - 1] : NULL, &files[i]));
    }
    return CB_OK;
}
