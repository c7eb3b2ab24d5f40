#include "inspect/export/export.h"

#include "base/text.h"
#include "inspect/draw/color.h"
#include "inspect/export/obj.h"
#include "inspect/sources/nav_marks.h"

#include <inttypes.h>

typedef struct obj_export {
    const cb_nav_source *source;
    cb_obj file;
    uint64_t triangle_count;
} obj_export;

cb_vec3 cb_export_color(cb_color color)
{
    return (cb_vec3){pow(color.red / 255, 2.2), pow(color.green / 255, 2.2),
                     pow(color.blue / 255, 2.2)};
}

static cb_status put_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    obj_export *obj = user;
    cb_writer_format(&obj->file.text, "g tile_%d_%d\n", surface->tile.tile_x, surface->tile.tile_z);
    for (size_t i = 0; i < surface->points.count; i++) {
        const cb_vec3 point = surface->points.items[i];
        cb_writer_format(&obj->file.text, "v %.4f %.4f %.4f\n", point.x, point.y, point.z);
    }
    const uint64_t first = obj->file.vertex_count + 1;
    for (uint32_t area = 0; area < obj->source->settings.area_count; area++) {
        const uint64_t before = obj->triangle_count;
        for (size_t i = 0; i < surface->triangles.count; i++) {
            const uint32_t *corners = surface->triangles.items[i].corners;
            if (surface->triangles.items[i].area != area) {
                continue;
            }
            if (obj->triangle_count++ == before) {
                cb_obj_put_statement(&obj->file.text, "usemtl",
                                     cb_nav_area_name(obj->source, area));
            }
            cb_writer_format(&obj->file.text, "f %" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
                             first + corners[0], first + corners[1], first + corners[2]);
        }
    }
    obj->file.vertex_count += surface->points.count;
    return obj->file.text.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static cb_status put_links(obj_export *obj, uint32_t kind, cb_error *error)
{
    const cb_link_table *table = &obj->source->links;
    const uint64_t before = obj->file.vertex_count;
    for (uint32_t i = 0; i < table->link_count; i++) {
        const cb_link_site *ends[2];
        if (table->links[i].kind != kind ||
            !cb_nav_link_ends(obj->source, &table->links[i], ends)) {
            continue;
        }
        if (obj->file.vertex_count == before) {
            cb_obj_put_statement(&obj->file.text, "g links", table->kinds[kind]);
        }
        for (int end = CB_LINK_FROM; end <= CB_LINK_TO; end++) {
            const cb_vec3 at = ends[end]->at;
            cb_writer_format(&obj->file.text, "v %.4f %.4f %.4f\n", at.x, at.y, at.z);
        }
        obj->file.vertex_count += 2;
        cb_writer_format(&obj->file.text, "l %" PRIu64 " %" PRIu64 "\n", obj->file.vertex_count - 1,
                         obj->file.vertex_count);
    }
    return obj->file.text.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static void put_material(obj_export *obj, const char *name, cb_color color)
{
    const cb_vec3 linear = cb_export_color(color);
    cb_obj_put_statement(&obj->file.materials, "newmtl", name);
    cb_writer_format(&obj->file.materials, "Kd %.4f %.4f %.4f\n", linear.x, linear.y, linear.z);
}

cb_status cb_export_nav_obj(const cb_nav_source *source, const char *path, uint64_t *triangles,
                            cb_error *error)
{
    obj_export obj = {.source = source};
    CB_TRY(cb_obj_begin(&obj.file, path, "navmesh", error));
    cb_status status = cb_nav_source_visit(source, NULL, put_tile, &obj, error);
    for (uint32_t kind = 0; status == CB_OK && kind < source->links.kind_count; kind++) {
        status = put_links(&obj, kind, error);
    }
    for (uint32_t area = 0; area < source->settings.area_count; area++) {
        put_material(&obj, cb_nav_area_name(source, area), cb_area_color(area));
    }
    *triangles = obj.triangle_count;
    return cb_obj_end(&obj.file, path, status, error);
}

static void put_shape(obj_export *obj, const cb_shape *shape)
{
    put_material(obj, shape->name, shape->color);
    cb_obj_put_statement(&obj->file.text, "o", shape->name);
    cb_obj_put_statement(&obj->file.text, "usemtl", shape->name);
    for (size_t i = 0; i < shape->points.count; i++) {
        const cb_vec3 point = shape->points.items[i];
        cb_writer_format(&obj->file.text, "v %.11g %.11g %.11g\n", point.x, point.y, point.z);
    }
    const uint64_t first = obj->file.vertex_count + 1;
    for (size_t i = 0; i < shape->indices.count; i += shape->lines ? 2 : 3) {
        const uint32_t *at = shape->indices.items + i;
        if (shape->lines) {
            cb_writer_format(&obj->file.text, "l %" PRIu64 " %" PRIu64 "\n", first + at[0],
                             first + at[1]);
        } else {
            cb_writer_format(&obj->file.text, "f %" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
                             first + at[0], first + at[1], first + at[2]);
        }
    }
    obj->file.vertex_count += shape->points.count;
}

cb_status cb_export_shapes_obj(const cb_shape *shapes, size_t count, const char *path,
                               cb_error *error)
{
    obj_export obj = {0};
    CB_TRY(cb_obj_begin(&obj.file, path, "export", error));
    for (size_t i = 0; i < count; i++) {
        if (shapes[i].indices.count > 0) {
            put_shape(&obj, &shapes[i]);
        }
    }
    return cb_obj_end(&obj.file, path, CB_OK, error);
}
