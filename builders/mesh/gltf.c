// The container and the top level of a glTF file.
#include "builders/mesh/gltf.h"

#include "base/encoding.h"
#include "builders/mesh/formats.h"

#include <string.h>

size_t cb_gltf_whole(const cJSON *item, size_t otherwise)
{
    if (!item) {
        return otherwise;
    }
    const double value = cJSON_IsNumber(item) ? item->valuedouble : -1;
    return value >= 0 && value <= UINT32_MAX && value == floor(value) ? (size_t)value : SIZE_MAX;
}

cb_status cb_gltf_follow(cb_gltf *gltf, const cb_gltf_table *table, const cJSON *reference,
                         size_t *index)
{
    *index = cb_gltf_whole(reference, SIZE_MAX);
    if (*index == SIZE_MAX) {
        return CB_REFUSE(
            gltf->reading,
            "an index into \"%s\" is missing or is not a whole number; export it again",
            table->name);
    }
    return *index < table->count && cJSON_IsObject(table->items[*index])
               ? CB_OK
               : CB_GLTF_REFUSE(gltf, *table, *index, "it is used, but is not there");
}

bool cb_gltf_numbers(const cJSON *item, double *values, size_t count)
{
    if (!item) {
        return true;
    }
    const cJSON *part = cJSON_IsArray(item) ? item->child : NULL;
    for (size_t i = 0; i < count; i++, part = part->next) {
        if (!part || !cJSON_IsNumber(part) || !isfinite(part->valuedouble)) {
            return false;
        }
        values[i] = part->valuedouble;
    }
    return part == NULL;
}

static cb_status split_glb(cb_gltf *gltf, cb_bytes content, cb_writer *json)
{
    cb_reader from = cb_reader_of(content);
    cb_reader_u32(&from);
    const uint32_t version = cb_reader_u32(&from), length = cb_reader_u32(&from);
    if (!from.failed && version != 2) {
        return CB_REFUSE(gltf->reading, "this is GLB version %u; export it as glTF 2.0", version);
    }
    if (from.failed || length > content.size) {
        return CB_REFUSE(gltf->reading, "it is cut short at %zu bytes; copy or export it again",
                         content.size);
    }
    while (from.offset < length) {
        const size_t start = from.offset, size = cb_reader_u32(&from);
        const uint8_t *type = cb_reader_take(&from, 4, 1), *data = cb_reader_take(&from, size, 1);
        if (!type || !data) {
            return CB_REFUSE(gltf->reading,
                             "byte %zu: a chunk runs past the file's end; copy or export it again",
                             start);
        }
        if (memcmp(type, "JSON", 4) == 0 && !json->data) {
            cb_writer_put(json, data, size);
        } else if (memcmp(type, "BIN", 4) == 0 && !gltf->binary.data) {
            gltf->binary = (cb_bytes){data, size};
        }
    }
    // Some exporters pad the JSON with zeros instead of spaces.
    while (json->size > 0 && json->data[json->size - 1] == 0) {
        json->size--;
    }
    return CB_OK;
}

static cb_status parse(cb_gltf *gltf, cb_writer *json)
{
    CB_TRY(cb_text_clean(gltf->reading->path, json, gltf->reading->error));
    const char *text = (const char *)json->data, *end = text;
    gltf->root = cJSON_ParseWithLengthOpts(text, json->size + 1, &end, true);
    if (!gltf->root) {
        size_t line = 1;
        for (const char *at = text; at < end; at++) {
            line += *at == '\n';
        }
        return CB_REFUSE(
            gltf->reading,
            "line %zu: the glTF's JSON is malformed or cut short; copy or export it again", line);
    }
    const char *version =
        cJSON_GetStringValue(cb_gltf_get(cb_gltf_get(gltf->root, "asset"), "version"));
    return version && version[0] == '2'
               ? CB_OK
               : CB_REFUSE(gltf->reading, "asset.version is not \"2.0\"; export it as glTF 2.0");
}

// An unknown extension may move geometry, so only those known not to are passed over.
static bool can_honour(const char *extension)
{
    static const char *const words[] = {CB_GLTF_DRACO, CB_GLTF_INSTANCING, "KHR_mesh_quantization",
                                        "_material",   "_texture",         "_image",
                                        "_light",      "_technique",       "_animation",
                                        "_audio",      "_physics",         "_collider",
                                        "_xmp",        "_metadata",        "_features"};
    for (size_t i = 0; i < CB_COUNT_OF(words); i++) {
        if (strstr(extension, words[i])) {
            return true;
        }
    }
    return false;
}

static cb_status check_extensions(cb_gltf *gltf)
{
    const cJSON *required = cb_gltf_get(gltf->root, "extensionsRequired");
    for (const cJSON *item = required ? required->child : NULL; item; item = item->next) {
        const char *name = cJSON_GetStringValue(item);
        if (name && !can_honour(name)) {
            return CB_REFUSE(
                gltf->reading,
                "it requires the extension %.80s, which Citybake cannot read; export it %s", name,
                strstr(name, "meshopt") ? "without meshopt compression" : "without that extension");
        }
    }
    return CB_OK;
}

cb_status cb_gltf_list(cb_gltf *gltf, const cJSON *owner, const char *name, cb_gltf_table *table)
{
    const cJSON *array = cb_gltf_get(owner, name);
    if (array && !cJSON_IsArray(array)) {
        return CB_REFUSE(gltf->reading, "\"%s\" is not an array; export it as glTF 2.0", name);
    }
    table->name = name;
    table->items = cb_allocate(NULL, (size_t)cJSON_GetArraySize(array), sizeof *table->items);
    if (!table->items) {
        return CB_FAIL_MEMORY(gltf->reading->error);
    }
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next) {
        table->items[table->count++] = item;
    }
    return CB_OK;
}

static cb_status open_file(cb_gltf *gltf, cb_writer *content)
{
    CB_TRY(cb_reading_load(gltf->reading, gltf->reading->path, content));
    gltf->digest = cb_hash128(content->data, content->size);
    cb_writer json = {0};
    cb_status status = CB_OK;
    if (strncmp((const char *)content->data, "glTF", 4) == 0) {
        status = split_glb(gltf, cb_writer_bytes(content), &json);
    } else {
        json = *content;
        *content = (cb_writer){0};
    }
    status = status == CB_OK ? parse(gltf, &json) : status;
    cb_writer_free(&json);
    return status == CB_OK ? check_extensions(gltf) : status;
}

cb_status cb_gltf_open(cb_model_reading *reading, cb_gltf *gltf)
{
    *gltf = (cb_gltf){.reading = reading};
    const struct {
        const char *name;
        cb_gltf_table *table;
    } tables[] = {{"scenes", &gltf->scenes},       {"nodes", &gltf->nodes},
                  {"meshes", &gltf->meshes},       {"materials", &gltf->materials},
                  {"images", &gltf->images},       {"textures", &gltf->textures},
                  {"accessors", &gltf->accessors}, {"bufferViews", &gltf->views},
                  {"buffers", &gltf->buffers}};
    CB_TRY(open_file(gltf, &gltf->file));
    for (size_t i = 0; i < CB_COUNT_OF(tables); i++) {
        CB_TRY(cb_gltf_list(gltf, gltf->root, tables[i].name, tables[i].table));
    }
    gltf->loaded = cb_allocate(NULL, gltf->buffers.count, sizeof *gltf->loaded);
    return gltf->loaded ? CB_OK : CB_FAIL_MEMORY(reading->error);
}

void cb_gltf_close(cb_gltf *gltf)
{
    const cb_gltf_table *tables[] = {&gltf->scenes,    &gltf->nodes,  &gltf->meshes,
                                     &gltf->materials, &gltf->images, &gltf->textures,
                                     &gltf->accessors, &gltf->views,  &gltf->buffers};
    for (size_t i = 0; gltf->loaded && i < gltf->buffers.count; i++) {
        cb_writer_free(&gltf->loaded[i].owned);
    }
    for (size_t i = 0; i < CB_COUNT_OF(tables); i++) {
        free(tables[i]->items);
    }
    free(gltf->loaded);
    free(gltf->placed.items);
    cJSON_Delete(gltf->root);
    cb_writer_free(&gltf->file);
}

cb_status cb_gltf_read(cb_model_reading *reading)
{
    cb_gltf gltf;
    cb_status status = cb_gltf_open(reading, &gltf);
    status = status == CB_OK ? cb_gltf_read_nodes(&gltf) : status;
    status = status == CB_OK ? cb_gltf_read_meshes(&gltf) : status;
    status = status == CB_OK ? cb_gltf_read_images(&gltf) : status;
    reading->float_vertices = true;
    cb_gltf_close(&gltf);
    return status;
}
