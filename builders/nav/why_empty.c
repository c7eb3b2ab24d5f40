#include "builders/nav/why_empty.h"

#include "builders/scene/face.h"

enum { ENOUGH_FACES = 2000000 };

// Square metres, by the way that faces point.
typedef struct survey {
    double up, down, along_z, forbidden;
    cb_box bounds;
    size_t faces;
} survey;

static void add_face(survey *s, const cb_face *face, const cb_material *material, double min_y)
{
    const cb_vec3 normal = cb_triangle_normal(face->corners[0], face->corners[1], face->corners[2]);
    const double length = cb_length(normal), area = length / 2;
    if (normal.y >= min_y * length) {
        *(material->walkable && !material->water ? &s->up : &s->forbidden) += area;
    }
    s->down += -normal.y >= min_y * length ? area : 0;
    s->along_z += normal.z / 2;
    for (int i = 0; i < 3; i++) {
        s->bounds = cb_box_include(s->bounds, face->corners[i]);
    }
    s->faces++;
}

static survey take_survey(const cb_scene *scene, const cb_nav_agent *agent)
{
    double sine, min_y;
    cb_sin_cos_degrees(agent->slope_degrees, &sine, &min_y);
    survey s = {.bounds = cb_box_empty()};
    for (size_t i = 0; i < scene->instances.count && s.faces < ENOUGH_FACES; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        if (!(instance->affects & CB_AFFECTS_NAV) || instance->is_water_volume) {
            continue;
        }
        cb_face_cursor cursor = cb_face_cursor_of(scene, instance);
        for (uint32_t t = 0; t < cb_mesh_visible_count(&cursor.mesh->mesh); t++) {
            cb_face face;
            cb_face_at(&cursor, t, &face);
            add_face(&s, &face, &scene->materials.items[face.material], min_y);
        }
    }
    return s;
}

const char *cb_nav_why_empty(const cb_scene *scene, const cb_nav_agent *agent)
{
    const survey s = take_survey(scene, agent);
    if (s.faces == 0) {
        return "the scene has no triangles that affect nav";
    }
    if (s.along_z > 2 * (s.up + s.down + s.forbidden)) {
        return "its faces point along +Z, so the mesh may be Z-up; try --up z, or \"up\": \"z\"";
    }
    if (s.forbidden > s.up) {
        return "its level faces have materials that are water, or not walkable";
    }
    if (s.down > 2 * s.up) {
        return "its level faces point down; front faces wind counter-clockwise, so flip them";
    }
    const cb_vec3 size = cb_sub(s.bounds.max, s.bounds.min);
    const double least_m = 2 * agent->radius_m + 16 * scene->settings.cell_size_m;
    if (CB_MAX(size.x, size.z) < least_m) {
        return "the geometry is too small to stand on; if its unit is not the metre, try --scale, "
               "or \"scale\"";
    }
    if (s.up == 0) {
        return "every face is steeper than the agent's slope; if the mesh is Z-up, try --up z";
    }
    return "its floors are too narrow or too low for the agent, under water, or inside a solid; "
           "check the scale and the agent's size, or set \"solid\": false";
}
