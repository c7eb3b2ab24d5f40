#include "inspect/export/export.h"

#include "base/text.h"
#include "inspect/export/glb.h"
#include "inspect/sources/nav_marks.h"

typedef struct nav_export {
    const cb_nav_source *source;
    cb_glb glb;
    uint64_t triangle_count;
} nav_export;

// False if the tile has none of that area.
static bool put_indices(cb_glb *glb, const cb_nav_surface *surface, uint32_t area)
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
        cb_writer_format(cb_glb_begin_accessor(glb, start, CB_GL_INDICES),
                         "\"componentType\":%d,\"type\":\"SCALAR\",\"count\":%zu}",
                         CB_GL_UNSIGNED_INT, count);
    }
    return count > 0;
}

static cb_status put_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    nav_export *self = user;
    cb_glb *glb = &self->glb;
    if (surface->triangles.count == 0) {
        return CB_OK;
    }
    const cb_vec3 origin = cb_glb_origin_near(surface->points.items[0]);
    cb_writer_format(cb_glb_next(&glb->nodes),
                     "{\"name\":\"tile_%d_%d\",\"mesh\":%u,\"translation\":[%.0f,%.0f,%.0f]}",
                     surface->tile.tile_x, surface->tile.tile_z, glb->meshes.count, origin.x,
                     origin.y, origin.z);
    const uint32_t positions = glb->accessors.count;
    cb_glb_put_positions(glb, surface->points.items, surface->points.count, origin);

    cb_writer *mesh = cb_glb_next(&glb->meshes);
    cb_writer_format(mesh, "{\"primitives\":[");
    for (uint32_t area = 0; area < self->source->settings.area_count; area++) {
        const uint32_t indices = glb->accessors.count;
        if (put_indices(glb, surface, area)) {
            cb_writer_format(mesh,
                             "%s{\"attributes\":{\"POSITION\":%u},\"indices\":%u,\"material\":%u}",
                             indices > positions + 1 ? "," : "", positions, indices, area);
        }
    }
    cb_writer_format(mesh, "]}");
    self->triangle_count += surface->triangles.count;
    return glb->binary.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static void put_lines(cb_glb *glb, const char *kind, const cb_vec3 *points, size_t count)
{
    const cb_vec3 origin = cb_glb_origin_near(points[0]);
    cb_writer *node = cb_glb_next(&glb->nodes);
    cb_writer_format(node,
                     "{\"mesh\":%u,\"translation\":[%.0f,%.0f,%.0f],\"name\":", glb->meshes.count,
                     origin.x, origin.y, origin.z);
    char *name = cb_format("links %s", kind);
    node->failed |= !name;
    cb_glb_put_quoted(node, name ? name : "");
    free(name);
    cb_writer_format(node, "}");
    cb_writer_format(cb_glb_next(&glb->meshes),
                     "{\"primitives\":[{\"attributes\":{\"POSITION\":%u},\"mode\":%d}]}",
                     glb->accessors.count, CB_GL_LINES);
    cb_glb_put_positions(glb, points, count, origin);
}

static cb_status put_links(cb_glb *glb, const cb_nav_source *source, uint32_t kind, cb_error *error)
{
    const cb_link_table *table = &source->links;
    CB_ARRAY(cb_vec3) points = {0};
    bool ok = true;
    for (uint32_t i = 0; i < table->link_count && ok; i++) {
        const cb_link_site *ends[2];
        if (table->links[i].kind == kind && cb_nav_link_ends(source, &table->links[i], ends)) {
            ok = CB_PUSH(points, ends[CB_LINK_FROM]->at) && CB_PUSH(points, ends[CB_LINK_TO]->at);
        }
    }
    if (ok && points.count > 0) {
        put_lines(glb, table->kinds[kind], points.items, points.count);
    }
    free(points.items);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

static void put_material(cb_glb *glb, const char *name, cb_color color)
{
    const cb_vec3 linear = cb_export_color(color);
    cb_writer *json = cb_glb_next(&glb->materials);
    cb_writer_format(json, "{\"name\":");
    cb_glb_put_quoted(json, name);
    cb_writer_format(json,
                     ",\"doubleSided\":true,\"pbrMetallicRoughness\":"
                     "{\"baseColorFactor\":[%.4f,%.4f,%.4f,1],\"metallicFactor\":0}}",
                     linear.x, linear.y, linear.z);
}

cb_status cb_export_nav_glb(const cb_nav_source *source, const char *path, uint64_t *triangles,
                            cb_error *error)
{
    nav_export self = {.source = source, .glb.scene_name = "navmesh"};
    for (uint32_t area = 0; area < source->settings.area_count; area++) {
        put_material(&self.glb, cb_nav_area_name(source, area), cb_area_color(area));
    }
    cb_status status = cb_nav_source_visit(source, NULL, put_tile, &self, error);
    for (uint32_t kind = 0; status == CB_OK && kind < source->links.kind_count; kind++) {
        status = put_links(&self.glb, source, kind, error);
    }
    if (status == CB_OK) {
        status = cb_glb_write(&self.glb, path, error);
    }
    *triangles = self.triangle_count;
    cb_glb_free(&self.glb);
    return status;
}

static void put_shape(cb_glb *glb, const cb_shape *shape)
{
    const cb_vec3 origin = cb_glb_origin_near(shape->points.items[0]);
    cb_writer *node = cb_glb_next(&glb->nodes);
    cb_writer_format(node,
                     "{\"mesh\":%u,\"translation\":[%.0f,%.0f,%.0f],\"name\":", glb->meshes.count,
                     origin.x, origin.y, origin.z);
    cb_glb_put_quoted(node, shape->name);
    cb_writer_format(node, "}");
    cb_writer_format(cb_glb_next(&glb->meshes),
                     "{\"primitives\":[{\"attributes\":{\"POSITION\":%u},\"indices\":%u,"
                     "\"material\":%u,\"mode\":%d}]}",
                     glb->accessors.count, glb->accessors.count + 1, glb->materials.count,
                     shape->lines ? CB_GL_LINES : CB_GL_TRIANGLES);
    put_material(glb, shape->name, shape->color);
    cb_glb_put_positions(glb, shape->points.items, shape->points.count, origin);
    const size_t start = glb->binary.size;
    for (size_t i = 0; i < shape->indices.count; i++) {
        cb_writer_u32(&glb->binary, shape->indices.items[i]);
    }
    cb_writer_format(cb_glb_begin_accessor(glb, start, CB_GL_INDICES),
                     "\"componentType\":%d,\"type\":\"SCALAR\",\"count\":%zu}", CB_GL_UNSIGNED_INT,
                     shape->indices.count);
}

cb_status cb_export_shapes_glb(const cb_shape *shapes, size_t count, const char *path,
                               cb_error *error)
{
    cb_glb glb = {.scene_name = "export"};
    for (size_t i = 0; i < count; i++) {
        if (shapes[i].indices.count > 0) {
            put_shape(&glb, &shapes[i]);
        }
    }
    const cb_status status = cb_glb_write(&glb, path, error);
    cb_glb_free(&glb);
    return status;
}
