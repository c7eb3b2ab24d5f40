#include "inspect/export/glb.h"

#include "base/file.h"
#include "base/status.h"
#include "base/text.h"

#include <cjson/cJSON.h>

cb_writer *cb_glb_next(cb_glb_list *list)
{
    cb_writer_format(&list->text, "%s", list->count++ ? "," : "");
    return &list->text;
}

cb_writer *cb_glb_begin_accessor(cb_glb *glb, size_t start, int target)
{
    cb_writer_format(cb_glb_next(&glb->views),
                     "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":%d}", start,
                     glb->binary.size - start, target);
    cb_writer_format(cb_glb_next(&glb->accessors), "{\"bufferView\":%u,", glb->views.count - 1);
    return &glb->accessors.text;
}

static double put_float(cb_writer *binary, double value)
{
    cb_writer_f32(binary, (float)value);
    return (float)value;
}

void cb_glb_put_positions(cb_glb *glb, const cb_vec3 *points, size_t count, cb_vec3 origin)
{
    const size_t start = glb->binary.size;
    cb_box box = cb_box_empty();
    for (size_t i = 0; i < count; i++) {
        cb_vec3 local = cb_sub(points[i], origin);
        local.x = put_float(&glb->binary, local.x);
        local.y = put_float(&glb->binary, local.y);
        local.z = put_float(&glb->binary, local.z);
        box = cb_box_include(box, local);
    }
    cb_writer_format(cb_glb_begin_accessor(glb, start, CB_GL_VERTICES),
                     "\"componentType\":%d,\"type\":\"VEC3\",\"count\":%zu,"
                     "\"min\":[%.17g,%.17g,%.17g],\"max\":[%.17g,%.17g,%.17g]}",
                     CB_GL_FLOAT, count, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y,
                     box.max.z);
}

cb_vec3 cb_glb_origin_near(cb_vec3 point)
{
    return (cb_vec3){(float)floor(point.x), (float)floor(point.y), (float)floor(point.z)};
}

uint32_t cb_glb_end_texture(cb_glb *glb, size_t start)
{
    const uint32_t index = glb->textures.count;
    cb_writer_format(cb_glb_next(&glb->textures), "{\"source\":%u}", index);
    cb_writer_format(cb_glb_next(&glb->images), "{\"mimeType\":\"image/png\",\"bufferView\":%u}",
                     glb->views.count);
    cb_writer_format(cb_glb_next(&glb->views),
                     "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}", start,
                     glb->binary.size - start);
    cb_writer_put(&glb->binary, "\0\0", -glb->binary.size % 4);
    return index;
}

// glTF's factor ends at one, and an extension scales it.
bool cb_glb_put_emission(cb_glb *glb, const float glow[3], cb_writer *material)
{
    const double peak = fmaxf(glow[0], fmaxf(glow[1], glow[2])), strength = fmax(peak, 1);
    if (peak <= 0) {
        return false;
    }
    cb_writer_format(material, ",\"emissiveFactor\":[%.9g,%.9g,%.9g]", fmax(glow[0] / strength, 0),
                     fmax(glow[1] / strength, 0), fmax(glow[2] / strength, 0));
    if (strength > 1) {
        glb->extension = "KHR_materials_emissive_strength";
        cb_writer_format(material, ",\"extensions\":{\"%s\":{\"emissiveStrength\":%.9g}}",
                         glb->extension, strength);
    }
    return true;
}

void cb_glb_put_quoted(cb_writer *json, const char *text)
{
    cJSON *string = cJSON_CreateString(text);
    char *quoted = string ? cJSON_PrintUnformatted(string) : NULL;
    json->failed |= !quoted;
    cb_writer_format(json, "%s", quoted ? quoted : "");
    cJSON_free(quoted);
    cJSON_Delete(string);
}

static void put_list(cb_writer *json, const char *key, const cb_glb_list *list)
{
    json->failed |= list->text.failed;
    if (list->count == 0) {
        return;
    }
    cb_writer_format(json, ",\"%s\":[", key);
    cb_writer_put(json, list->text.data, list->text.size);
    cb_writer_format(json, "]");
}

static void put_document(const cb_glb *glb, cb_writer *json)
{
    cb_writer_format(json,
                     "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Citybake\"},"
                     "\"scene\":0,\"scenes\":[{\"name\":\"%s\"",
                     glb->scene_name);
    for (uint32_t i = 0; i < glb->nodes.count; i++) {
        cb_writer_format(json, "%s%u", i ? "," : ",\"nodes\":[", i);
    }
    // glTF allows no empty array or buffer.
    cb_writer_format(json, "%s}]", glb->nodes.count ? "]" : "");
    if (glb->extension) {
        cb_writer_format(json, ",\"extensionsUsed\":[\"%s\"]", glb->extension);
    }
    if (glb->nodes.count > 0) {
        put_list(json, "nodes", &glb->nodes);
        put_list(json, "meshes", &glb->meshes);
        put_list(json, "accessors", &glb->accessors);
        put_list(json, "bufferViews", &glb->views);
        put_list(json, "materials", &glb->materials);
        put_list(json, "textures", &glb->textures);
        put_list(json, "images", &glb->images);
        cb_writer_format(json, ",\"buffers\":[{\"byteLength\":%zu}]", glb->binary.size);
    }
    cb_writer_format(json, "}%*s", (int)(3 - json->size % 4), "");
}

static void put_section(cb_writer *file, const char *type, const cb_writer *content)
{
    file->failed |= content->failed;
    if (content->size > 0) {
        cb_writer_u32(file, (uint32_t)content->size);
        cb_writer_put(file, type, 4);
        cb_writer_put(file, content->data, content->size);
    }
}

cb_status cb_glb_write(const cb_glb *glb, const char *path, cb_error *error)
{
    cb_writer json = {0}, file = {0};
    put_document(glb, &json);
    const uint64_t size = 20 + (uint64_t)json.size + (glb->binary.size ? 8 + glb->binary.size : 0);
    cb_status status;
    if (size > UINT32_MAX) {
        status = CB_FAIL(error, CB_ERR_INPUT, "%s: a GLB holds 4 GB at most", path);
    } else {
        cb_writer_put(&file, "glTF", 4);
        cb_writer_u32(&file, 2);
        cb_writer_u32(&file, (uint32_t)size);
        put_section(&file, "JSON", &json);
        put_section(&file, "BIN", &glb->binary);
        status = file.failed ? CB_FAIL_MEMORY(error)
                             : cb_file_write(path, cb_writer_bytes(&file), false, error);
    }
    cb_writer_free(&json);
    cb_writer_free(&file);
    return status;
}

void cb_glb_free(cb_glb *glb)
{
    cb_writer_free(&glb->nodes.text);
    cb_writer_free(&glb->meshes.text);
    cb_writer_free(&glb->accessors.text);
    cb_writer_free(&glb->views.text);
    cb_writer_free(&glb->binary);
    cb_writer_free(&glb->materials.text);
    cb_writer_free(&glb->textures.text);
    cb_writer_free(&glb->images.text);
}
