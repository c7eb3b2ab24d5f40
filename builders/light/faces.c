#include "builders/light/faces.h"

#include "builders/light/swatches.h"

#include <string.h>

uint32_t cb_light_layer_count(const cb_scene *scene)
{
    (void)scene;
    return 1;
}

uint64_t cb_light_surface(const cb_material *material)
{
    const cb_digest facts[] = {
        cb_hash128(material->color, sizeof material->color),
        cb_hash128(material->finish.emission, sizeof material->finish.emission),
        material->texture ? material->texture->id : (cb_digest){0},
        material->emission_texture ? material->emission_texture->id : (cb_digest){0},
        {material->finish.lamp, material->water}};
    return cb_hash64(facts, sizeof facts);
}

void *cb_light_open_common(const cb_scene *scene)
{
    return cb_swatches_create(scene);
}

void cb_light_close_common(void *common)
{
    cb_swatches_destroy(common);
}

static void measure_map(cb_light_face *face)
{
    const cb_vec3 start = cb_vec3_of_floats(face->corners[0]);
    const cb_vec3 first = cb_sub(cb_vec3_of_floats(face->corners[1]), start);
    const cb_vec3 second = cb_sub(cb_vec3_of_floats(face->corners[2]), start);
    const double area = cb_length(cb_cross(first, second));
    for (int k = 0; k < 2 && area > 0; k++) {
        const cb_vec3 level = cb_sub(cb_scale(second, face->uvs[1][k] - face->uvs[0][k]),
                                     cb_scale(first, face->uvs[2][k] - face->uvs[0][k]));
        face->uv_per_m[k] = (float)(cb_length(level) / area);
    }
}

static cb_status paint(const cb_unit *unit, const cb_material *material,
                       const cb_triangle_look *look, cb_light_face *face, cb_error *error)
{
    float texel[4], glow[4];
    CB_TRY(cb_swatches_mean(unit->common, material->texture, look, texel, error));
    CB_TRY(cb_swatches_mean(unit->common, material->emission_texture, look, glow, error));
    float *emission = material->finish.lamp ? face->lamp : face->emission;
    for (int i = 0; i < 3; i++) {
        face->albedo[i] = material->color[i] * texel[i];
        emission[i] = material->finish.emission[i] * glow[i];
    }
    // A mean would spread the windows of a tall wall down to its foot.
    if (material->emission_texture && look) {
        CB_TRY(cb_swatches_find(unit->common, material->emission_texture, &face->glow_map, error));
        memcpy(face->glow, material->finish.emission, sizeof face->glow);
        for (int i = 0; i < 3; i++) {
            memcpy(face->uvs[i], look->corners[i].uv, sizeof face->uvs[i]);
        }
        measure_map(face);
    }
    // What is mostly holes, as a fence is, lets light through.
    face->is_lid |= texel[3] < 0.5F;
    return CB_OK;
}

// With its corners in the order of the placed face's. NULL if the triangle has none.
static const cb_triangle_look *look_of(const cb_face_cursor *cursor, uint32_t triangle,
                                       cb_triangle_look *look)
{
    const cb_mesh *mesh = &cursor->mesh->mesh;
    if (triangle >= mesh->looks.count) {
        return NULL;
    }
    for (int i = 0; i < 3; i++) {
        look->corners[i] = mesh->looks.items[triangle].corners[cursor->mirrored ? 2 - i : i];
    }
    return look;
}

static bool is_backdrop(const cb_part *part)
{
    return part->instance->lod == CB_LOD_BACKDROP;
}

static cb_status add_part(const cb_unit *unit, const cb_part *part, cb_vec3 origin,
                          cb_light_faces *faces, cb_error *error)
{
    if (!CB_RESERVE(*faces, faces->count + part->triangle_count)) {
        return CB_FAIL_MEMORY(error);
    }
    cb_face_cursor cursor = cb_face_cursor_of(unit->scene, part->instance);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        const uint32_t triangle = part->triangles ? part->triangles[i] : i;
        cb_face source;
        cb_triangle_look look;
        if (!cb_face_at(&cursor, triangle, &source)) {
            continue;
        }
        const cb_material *material = &unit->scene->materials.items[source.material];
        const cb_vec3 normal =
            cb_triangle_normal(source.corners[0], source.corners[1], source.corners[2]);
        const bool is_water = source.is_water_volume || material->water;
        if (source.is_water_volume && !(normal.y > cb_length(normal) / 2)) {
            continue;
        }
        cb_light_face face = {.is_lid = source.is_lid, .is_water = is_water};
        if (!is_water && !is_backdrop(part)) {
            face.solidity = source.solidity;
        }
        for (int k = 0; k < 3; k++) {
            cb_vec3_to_floats(cb_sub(source.corners[k], origin), face.corners[k]);
        }
        CB_TRY(paint(unit, material, look_of(&cursor, triangle, &look), &face, error));
        if (!face.is_lid || face.solidity.rank != 0) {
            faces->items[faces->count++] = face;
        }
    }
    return CB_OK;
}

cb_status cb_light_faces_gather(const cb_unit *unit, double tile_size_m, cb_light_faces *faces,
                                cb_light_faces *backdrop, cb_error *error)
{
    const cb_vec3 origin = {unit->tile_x * tile_size_m, 0, unit->tile_z * tile_size_m};
    for (size_t i = 0; i < unit->part_count; i++) {
        const cb_part *part = &unit->parts[i];
        CB_TRY(add_part(unit, part, origin, is_backdrop(part) ? backdrop : faces, error));
    }
    return CB_OK;
}

static int compare_faces(const void *left, const void *right)
{
    const cb_light_face *a = left, *b = right;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): any fixed order will do.
    const int order = memcmp(a, b, offsetof(cb_light_face, glow_map));
    return order ? order : cb_swatch_compare(a->glow_map, b->glow_map);
}

void cb_light_faces_sort(cb_light_faces *faces)
{
    cb_sort(faces->items, faces->count, sizeof *faces->items, compare_faces);
}
