#include "builders/art/soup.h"

#include "base/status.h"

// By the matrix of cofactors, which unlike the inverse exists for any transform.
static cb_vec3 transform_normal(const cb_transform *t, const float normal[3], bool mirrored)
{
    const cb_transform cofactors = {
        .x = cb_cross(t->y, t->z), .y = cb_cross(t->z, t->x), .z = cb_cross(t->x, t->y)};
    return cb_scale(cb_transform_vector(&cofactors, (cb_vec3){normal[0], normal[1], normal[2]}),
                    mirrored ? -1 : 1);
}

static bool normalize(cb_vec3 *v)
{
    const double length = cb_length(*v);
    *v = cb_scale(*v, 1 / length);
    return length > 0 && isfinite(length);
}

bool cb_soup_triangle_of(const cb_mesh *mesh, uint32_t triangle, const cb_transform *transform,
                         cb_soup_triangle *result)
{
    const bool mirrored = cb_transform_determinant(transform) < 0;
    const cb_triangle *source = &mesh->triangles.items[triangle];
    const cb_triangle_look look =
        mesh->looks.count > 0 ? mesh->looks.items[triangle] : (cb_triangle_look){0};
    cb_soup_corner *corners = result->corners;
    result->part = source->material;
    for (int i = 0; i < 3; i++) {
        const int from = mirrored ? 2 - i : i;
        corners[i] = (cb_soup_corner){
            cb_transform_point(transform, mesh->vertices.items[source->corners[from]]),
            transform_normal(transform, look.corners[from].normal, mirrored),
            {look.corners[from].uv[0], look.corners[from].uv[1]}};
    }
    cb_vec3 flat = cb_triangle_normal(corners[0].at, corners[1].at, corners[2].at);
    const bool has_area = normalize(&flat);
    for (int i = 0; i < 3; i++) {
        if (!normalize(&corners[i].normal)) {
            corners[i].normal = flat;
        }
    }
    return has_area;
}

static double steps_in(double length, double step)
{
    return step > 0 ? length / step : 0;
}

// Each axis has a step of its own, so that the faces by which pieces of a kit meet stay exact.
cb_status cb_art_bake_mesh(const cb_mesh *mesh, cb_writer *content, cb_error *error)
{
    const cb_box box = mesh->bounds;
    const cb_vec3 step = cb_scale(cb_sub(box.max, box.min), 1.0 / UINT16_MAX);
    cb_soup soup = {.part_count = (uint32_t)mesh->materials.count,
                    .offset = cb_sub(box.min, cb_art_mesh_centre(mesh)),
                    .step = step};
    if (!CB_RESERVE(soup.triangles, cb_mesh_visible_count(mesh))) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_transform identity = cb_transform_identity();
    for (uint32_t i = 0; i < cb_mesh_visible_count(mesh); i++) {
        cb_soup_triangle *triangle = &soup.triangles.items[soup.triangles.count];
        soup.triangles.count += cb_soup_triangle_of(mesh, i, &identity, triangle);
        for (int c = 0; c < 3; c++) {
            const cb_vec3 at = cb_sub(triangle->corners[c].at, box.min);
            triangle->corners[c].at =
                (cb_vec3){steps_in(at.x, step.x), steps_in(at.y, step.y), steps_in(at.z, step.z)};
        }
    }
    const cb_status status = cb_soup_bake(&soup, content, error);
    free(soup.triangles.items);
    return status;
}
