#include "inspect/export.h"

#include "base/file.h"
#include "base/text.h"
#include "inspect/color.h"
#include "inspect/nav_marks.h"

#include <inttypes.h>
#include <string.h>

typedef struct obj_export {
    const cb_nav_source *source;
    cb_writer text;
    uint64_t vertex_count, triangle_count;
} obj_export;

cb_vec3 cb_export_area_color(uint32_t area)
{
    const cb_color color = cb_area_color(area);
    return (cb_vec3){pow(color.red / 255, 2.2), pow(color.green / 255, 2.2),
                     pow(color.blue / 255, 2.2)};
}

// OBJ has no quoting, so whatever would end, continue or comment out the line becomes '_'.
static void put_statement(cb_writer *text, const char *keyword, const char *name)
{
    cb_writer_format(text, "%s ", keyword);
    for (; *name; name++) {
        const uint8_t byte = (uint8_t)*name;
        cb_writer_u8(text, byte < ' ' || byte == 0x7F || byte == '#' || byte == '\\' ? '_' : byte);
    }
    cb_writer_u8(text, '\n');
}

static cb_status put_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    obj_export *obj = user;
    cb_writer_format(&obj->text, "g tile_%d_%d\n", surface->tile.tile_x, surface->tile.tile_z);
    for (size_t i = 0; i < surface->points.count; i++) {
        const cb_vec3 point = surface->points.items[i];
        cb_writer_format(&obj->text, "v %.4f %.4f %.4f\n", point.x, point.y, point.z);
    }
    const uint64_t first = obj->vertex_count + 1;
    for (uint32_t area = 0; area < obj->source->settings.area_count; area++) {
        const uint64_t before = obj->triangle_count;
        for (size_t i = 0; i < surface->triangles.count; i++) {
            const uint32_t *corners = surface->triangles.items[i].corners;
            if (surface->triangles.items[i].area != area) {
                continue;
            }
            if (obj->triangle_count++ == before) {
                put_statement(&obj->text, "usemtl", cb_nav_area_name(obj->source, area));
            }
            cb_writer_format(&obj->text, "f %" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
                             first + corners[0], first + corners[1], first + corners[2]);
        }
    }
    obj->vertex_count += surface->points.count;
    return obj->text.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static cb_status put_links(obj_export *obj, uint32_t kind, cb_error *error)
{
    const cb_link_table *table = &obj->source->links;
    const uint64_t before = obj->vertex_count;
    for (uint32_t i = 0; i < table->link_count; i++) {
        const cb_link_site *ends[2];
        if (table->links[i].kind != kind ||
            !cb_nav_link_ends(obj->source, &table->links[i], ends)) {
            continue;
        }
        if (obj->vertex_count == before) {
            put_statement(&obj->text, "g links", table->kinds[kind]);
        }
        for (int end = CB_LINK_FROM; end <= CB_LINK_TO; end++) {
            const cb_vec3 at = ends[end]->at;
            cb_writer_format(&obj->text, "v %.4f %.4f %.4f\n", at.x, at.y, at.z);
        }
        obj->vertex_count += 2;
        cb_writer_format(&obj->text, "l %" PRIu64 " %" PRIu64 "\n", obj->vertex_count - 1,
                         obj->vertex_count);
    }
    return obj->text.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static cb_status write_materials(const cb_nav_source *source, const char *path, cb_error *error)
{
    cb_writer text = {0};
    for (uint32_t area = 0; area < source->settings.area_count; area++) {
        const cb_vec3 color = cb_export_area_color(area);
        put_statement(&text, "newmtl", cb_nav_area_name(source, area));
        cb_writer_format(&text, "Kd %.4f %.4f %.4f\n", color.x, color.y, color.z);
    }
    const cb_status status = text.failed
                                 ? CB_FAIL_MEMORY(error)
                                 : cb_file_write(path, cb_writer_bytes(&text), false, error);
    cb_writer_free(&text);
    return status;
}

cb_status cb_export_nav_obj(const cb_nav_source *source, const char *path, uint64_t *triangles,
                            cb_error *error)
{
    const size_t stem = strlen(path) - (cb_path_has_extension(path, ".obj") ? strlen(".obj") : 0);
    char *materials = cb_format("%.*s.mtl", (int)stem, path);
    if (!materials) {
        return CB_FAIL_MEMORY(error);
    }
    obj_export obj = {.source = source};
    cb_writer_format(&obj.text, "# A Citybake navmesh, in metres, with +Y up.\n");
    put_statement(&obj.text, "mtllib", cb_path_name(materials));
    cb_status status = obj.text.failed ? CB_FAIL_MEMORY(error)
                                       : cb_nav_source_visit(source, NULL, put_tile, &obj, error);
    for (uint32_t kind = 0; status == CB_OK && kind < source->links.kind_count; kind++) {
        status = put_links(&obj, kind, error);
    }
    if (status == CB_OK) {
        status = cb_file_write(path, cb_writer_bytes(&obj.text), false, error);
    }
    if (status == CB_OK) {
        status = write_materials(source, materials, error);
    }
    *triangles = obj.triangle_count;
    cb_writer_free(&obj.text);
    free(materials);
    return status;
}
