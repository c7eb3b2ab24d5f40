#include "inspect/export.h"

#include "base/file.h"
#include "base/text.h"
#include "inspect/nav_marks.h"

#include <cjson/cJSON.h>
#include <string.h>

enum { GL_LINES = 1, GL_TRIANGLES = 4 };
enum { GL_FLOAT = 5126, GL_UNSIGNED_INT = 5125, GL_VERTICES = 34962, GL_INDICES = 34963 };

// The items of one of the document's arrays, as JSON.
typedef struct json_list {
    cb_writer text;
    uint32_t count;
} json_list;

typedef struct glb_export {
    const cb_nav_source *source;
    json_list nodes, meshes, accessors, views, materials;
    const char *scene_name;
    cb_writer binary;
    uint64_t triangle_count;
} glb_export;

static cb_writer *next_item(json_list *list)
{
    cb_writer_format(&list->text, "%s", list->count++ ? "," : "");
    return &list->text;
}

// Describes the binary's bytes from `start` on, and leaves the accessor's object open.
static cb_writer *begin_accessor(glb_export *glb, size_t start, int target)
{
    cb_writer_format(next_item(&glb->views),
                     "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":%d}", start,
                     glb->binary.size - start, target);
    cb_writer_format(next_item(&glb->accessors), "{\"bufferView\":%u,", glb->views.count - 1);
    return &glb->accessors.text;
}

static double put_float(cb_writer *binary, double value)
{
    const float narrow = (float)value;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    cb_writer_u32(binary, bits);
    return narrow;
}

static void put_positions(glb_export *glb, const cb_vec3 *points, size_t count, cb_vec3 origin)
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
    cb_writer_format(begin_accessor(glb, start, GL_VERTICES),
                     "\"componentType\":%d,\"type\":\"VEC3\",\"count\":%zu,"
                     "\"min\":[%.17g,%.17g,%.17g],\"max\":[%.17g,%.17g,%.17g]}",
                     GL_FLOAT, count, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y,
                     box.max.z);
}

// False if the tile has none of that area.
static bool put_indices(glb_export *glb, const cb_nav_surface *surface, uint32_t area)
{
    const size_t start = glb->binary.size;
    size_t count = 0;
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const cb_nav_triangle *triangle = &surface->triangles.items[i];
        for (int j = 0; j < 3 && triangle->area == area; j++, count++) {
            cb_writer_u32(&glb->binary, triangle->corners[j]);
        }
    }
    if (count > 0) {
        cb_writer_format(begin_accessor(glb, start, GL_INDICES),
                         "\"componentType\":%d,\"type\":\"SCALAR\",\"count\":%zu}", GL_UNSIGNED_INT,
                         count);
    }
    return count > 0;
}

// A point that floats hold exactly, for the many readers that keep translations in floats.
static cb_vec3 origin_near(cb_vec3 point)
{
    return (cb_vec3){(float)floor(point.x), (float)floor(point.y), (float)floor(point.z)};
}

static cb_status put_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    glb_export *glb = user;
    if (surface->triangles.count == 0) {
        return CB_OK;
    }
    const cb_vec3 origin = origin_near(surface->points.items[0]);
    cb_writer_format(next_item(&glb->nodes),
                     "{\"name\":\"tile_%d_%d\",\"mesh\":%u,\"translation\":[%.0f,%.0f,%.0f]}",
                     surface->tile.tile_x, surface->tile.tile_z, glb->meshes.count, origin.x,
                     origin.y, origin.z);
    const uint32_t positions = glb->accessors.count;
    put_positions(glb, surface->points.items, surface->points.count, origin);

    cb_writer *mesh = next_item(&glb->meshes);
    cb_writer_format(mesh, "{\"primitives\":[");
    for (uint32_t area = 0; area < glb->source->settings.area_count; area++) {
        const uint32_t indices = glb->accessors.count;
        if (put_indices(glb, surface, area)) {
            cb_writer_format(mesh,
                             "%s{\"attributes\":{\"POSITION\":%u},\"indices\":%u,\"material\":%u}",
                             indices > positions + 1 ? "," : "", positions, indices, area);
        }
    }
    cb_writer_format(mesh, "]}");
    glb->triangle_count += surface->triangles.count;
    return glb->binary.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static void put_quoted(cb_writer *json, const char *text)
{
    cJSON *string = cJSON_CreateString(text);
    char *quoted = string ? cJSON_PrintUnformatted(string) : NULL;
    json->failed |= !quoted;
    cb_writer_format(json, "%s", quoted ? quoted : "");
    cJSON_free(quoted);
    cJSON_Delete(string);
}

static void put_lines(glb_export *glb, const char *kind, const cb_vec3 *points, size_t count)
{
    const cb_vec3 origin = origin_near(points[0]);
    cb_writer *node = next_item(&glb->nodes);
    cb_writer_format(node,
                     "{\"mesh\":%u,\"translation\":[%.0f,%.0f,%.0f],\"name\":", glb->meshes.count,
                     origin.x, origin.y, origin.z);
    char *name = cb_format("links %s", kind);
    node->failed |= !name;
    put_quoted(node, name ? name : "");
    free(name);
    cb_writer_format(node, "}");
    cb_writer_format(next_item(&glb->meshes),
                     "{\"primitives\":[{\"attributes\":{\"POSITION\":%u},\"mode\":%d}]}",
                     glb->accessors.count, GL_LINES);
    put_positions(glb, points, count, origin);
}

static cb_status put_links(glb_export *glb, uint32_t kind, cb_error *error)
{
    const cb_link_table *table = &glb->source->links;
    CB_ARRAY(cb_vec3) points = {0};
    bool ok = true;
    for (uint32_t i = 0; i < table->link_count && ok; i++) {
        const cb_link_site *ends[2];
        if (table->links[i].kind == kind && cb_nav_link_ends(glb->source, &table->links[i], ends)) {
            ok = CB_PUSH(points, ends[CB_LINK_FROM]->at) && CB_PUSH(points, ends[CB_LINK_TO]->at);
        }
    }
    if (ok && points.count > 0) {
        put_lines(glb, table->kinds[kind], points.items, points.count);
    }
    free(points.items);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

static void put_material(glb_export *glb, const char *name, cb_color color)
{
    const cb_vec3 linear = cb_export_color(color);
    cb_writer *json = next_item(&glb->materials);
    cb_writer_format(json, "{\"name\":");
    put_quoted(json, name);
    cb_writer_format(json,
                     ",\"doubleSided\":true,\"pbrMetallicRoughness\":"
                     "{\"baseColorFactor\":[%.4f,%.4f,%.4f,1],\"metallicFactor\":0}}",
                     linear.x, linear.y, linear.z);
}

static void put_list(cb_writer *json, const char *key, const json_list *list)
{
    json->failed |= list->text.failed;
    cb_writer_format(json, ",\"%s\":[", key);
    cb_writer_put(json, list->text.data, list->text.size);
    cb_writer_format(json, "]");
}

static void put_document(const glb_export *glb, cb_writer *json)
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
    if (glb->nodes.count > 0) {
        put_list(json, "nodes", &glb->nodes);
        put_list(json, "meshes", &glb->meshes);
        put_list(json, "accessors", &glb->accessors);
        put_list(json, "bufferViews", &glb->views);
        put_list(json, "materials", &glb->materials);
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

static cb_status write_file(const glb_export *glb, const char *path, cb_error *error)
{
    cb_writer json = {0}, file = {0};
    put_document(glb, &json);
    const uint64_t size = 20 + (uint64_t)json.size + (glb->binary.size ? 8 + glb->binary.size : 0);
    cb_status status;
    if (size > UINT32_MAX) {
        status = CB_FAIL(error, CB_ERR_INPUT, "%s: a GLB holds 4 GB at most; export an OBJ", path);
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

static void free_export(glb_export *glb)
{
    cb_writer_free(&glb->nodes.text);
    cb_writer_free(&glb->meshes.text);
    cb_writer_free(&glb->accessors.text);
    cb_writer_free(&glb->views.text);
    cb_writer_free(&glb->binary);
    cb_writer_free(&glb->materials.text);
}

cb_status cb_export_nav_glb(const cb_nav_source *source, const char *path, uint64_t *triangles,
                            cb_error *error)
{
    glb_export glb = {.source = source, .scene_name = "navmesh"};
    for (uint32_t area = 0; area < source->settings.area_count; area++) {
        put_material(&glb, cb_nav_area_name(source, area), cb_area_color(area));
    }
    cb_status status = cb_nav_source_visit(source, NULL, put_tile, &glb, error);
    for (uint32_t kind = 0; status == CB_OK && kind < source->links.kind_count; kind++) {
        status = put_links(&glb, kind, error);
    }
    if (status == CB_OK) {
        status = write_file(&glb, path, error);
    }
    *triangles = glb.triangle_count;
    free_export(&glb);
    return status;
}

static void put_shape(glb_export *glb, const cb_shape *shape)
{
    const cb_vec3 origin = origin_near(shape->points.items[0]);
    cb_writer *node = next_item(&glb->nodes);
    cb_writer_format(node,
                     "{\"mesh\":%u,\"translation\":[%.0f,%.0f,%.0f],\"name\":", glb->meshes.count,
                     origin.x, origin.y, origin.z);
    put_quoted(node, shape->name);
    cb_writer_format(node, "}");
    cb_writer_format(next_item(&glb->meshes),
                     "{\"primitives\":[{\"attributes\":{\"POSITION\":%u},\"indices\":%u,"
                     "\"material\":%u,\"mode\":%d}]}",
                     glb->accessors.count, glb->accessors.count + 1, glb->materials.count,
                     shape->lines ? GL_LINES : GL_TRIANGLES);
    put_material(glb, shape->name, shape->color);
    put_positions(glb, shape->points.items, shape->points.count, origin);
    const size_t start = glb->binary.size;
    for (size_t i = 0; i < shape->indices.count; i++) {
        cb_writer_u32(&glb->binary, shape->indices.items[i]);
    }
    cb_writer_format(begin_accessor(glb, start, GL_INDICES),
                     "\"componentType\":%d,\"type\":\"SCALAR\",\"count\":%zu}", GL_UNSIGNED_INT,
                     shape->indices.count);
}

cb_status cb_export_shapes_glb(const cb_shape *shapes, size_t count, const char *path,
                               cb_error *error)
{
    glb_export glb = {.scene_name = "export"};
    for (size_t i = 0; i < count; i++) {
        if (shapes[i].indices.count > 0) {
            put_shape(&glb, &shapes[i]);
        }
    }
    const cb_status status = write_file(&glb, path, error);
    free_export(&glb);
    return status;
}
