#include "builders/impostors/subject.h"

#include "builders/rays/palette.h"

#define GROUND_TEXELS_PER_M 1.0
#define WALL_TEXELS_PER_M 2.0

// A small building gets more than that, by how much it has to show: up to this along its length.
#define MOST_TEXELS_ALONG 96.0
#define TEXELS_PER_ROOT_FACE 6.0

// A shader finds normals less exactly than this does, so a side that nearly wins is painted too.
#define NEARLY 0.9

// A face that is more nearly edge on than this shows nothing along an axis.
#define EDGE_ON 0.02

static double along(cb_vec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

bool cb_instance_is_cut(const cb_scene *scene, const cb_instance *instance, double tile[2])
{
    const double size_m = scene->settings.tile_size_m;
    const cb_box box =
        cb_transform_box(&instance->transform, scene->meshes.items[instance->mesh].mesh.bounds);
    const cb_vec3 centre = cb_lerp(box.min, box.max, 0.5);
    tile[0] = floor(centre.x / size_m);
    tile[1] = floor(centre.z / size_m);
    return CB_MAX(box.max.x - box.min.x, box.max.z - box.min.z) > size_m;
}

static void find_frame(cb_subject *subject)
{
    cb_impostor *info = &subject->record.info;
    const cb_remeshed *mesh = &subject->mesh;
    info->cos_yaw = (float)mesh->axis.x;
    info->sin_yaw = (float)-mesh->axis.z + 0.0F;
    const cb_vec3 anchor = mesh->vertices.items[0];
    cb_box box = cb_box_empty();
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        box =
            cb_box_include(box, cb_subject_turn(subject, cb_sub(mesh->vertices.items[i], anchor)));
    }
    const cb_vec3 low = box.min;
    info->origin = cb_add(anchor, (cb_vec3){low.x * info->cos_yaw + low.z * info->sin_yaw, low.y,
                                            low.z * info->cos_yaw - low.x * info->sin_yaw});
    for (int axis = 0; axis < 3; axis++) {
        info->size_m[axis] = (float)(along(box.max, axis) - along(low, axis));
    }
    info->vertex_count = (uint32_t)mesh->vertices.count;
    info->index_count = (uint32_t)mesh->indices.count;
}

static void find_faced_sides(cb_subject *subject)
{
    const cb_vec3 *vertices = subject->mesh.vertices.items;
    for (size_t i = 0; i < subject->mesh.indices.count; i += 3) {
        const uint32_t *at = subject->mesh.indices.items + i;
        const cb_vec3 n = cb_subject_turn(
            subject, cb_triangle_normal(vertices[at[0]], vertices[at[1]], vertices[at[2]]));
        const double most = CB_MAX(CB_MAX(fabs(n.x), fabs(n.y)), fabs(n.z));
        for (int axis = 0; axis < 3; axis++) {
            subject->faced[2 * axis + (along(n, axis) < 0)] |=
                fabs(along(n, axis)) >= NEARLY * most;
        }
    }
}

static bool is_textured(const cb_material *material)
{
    return material->texture || material->emission_texture;
}

static void study_materials(cb_subject *subject, const cb_unit *unit)
{
    bool seen[3] = {false, false, false}, textured = false;
    for (size_t i = 0; i < subject->source.face_count; i++) {
        const cb_building_face *face = &subject->source.faces[i];
        const uint32_t index = cb_material_of_triangle(unit->scene, face->instance, face->triangle);
        const bool has_texture = is_textured(&unit->scene->materials.items[index]);
        const cb_vec3 n = cb_subject_turn(
            subject, cb_triangle_normal(face->corners[0], face->corners[1], face->corners[2]));
        textured |= has_texture;
        for (int axis = 0; axis < 3; axis++) {
            uint32_t *plain = &subject->plain[axis];
            if (fabs(along(n, axis)) > EDGE_ON * cb_length(n)) {
                const bool alike = !seen[axis] || (*plain != CB_NO_MATERIAL &&
                                                   unit->surfaces[*plain] == unit->surfaces[index]);
                *plain = alike && !has_texture ? index : CB_NO_MATERIAL;
                seen[axis] = true;
            }
        }
    }
    const cb_impostor *info = &subject->record.info;
    const double length_m = CB_MAX(CB_MAX(info->size_m[0], info->size_m[1]), info->size_m[2]);
    const double wanted = textured
                              ? MOST_TEXELS_ALONG
                              : TEXELS_PER_ROOT_FACE * sqrt((double)subject->source.face_count);
    subject->texels_per_m = CB_MAX(CB_MIN(wanted, MOST_TEXELS_ALONG) / CB_MAX(length_m, 0.01),
                                   info->is_ground ? GROUND_TEXELS_PER_M : WALL_TEXELS_PER_M);
}

static int8_t tile_offset(double tile, int32_t own)
{
    return (int8_t)CB_CLAMP(tile - own, -CB_IMPOSTOR_MAX_SPREAD, CB_IMPOSTOR_MAX_SPREAD);
}

// A building's art may lie in the tiles next to the one that owns it. The ground's never does.
static void find_art_tiles(cb_subject *subject, const cb_unit *unit)
{
    const double size_m = unit->scene->settings.tile_size_m;
    const cb_instance *last = NULL;
    bool is_cut = false;
    double tile[2] = {0, 0};
    cb_box tiles = cb_box_empty();
    for (size_t i = 0; i < subject->source.face_count; i++) {
        const cb_building_face *face = &subject->source.faces[i];
        if (face->instance != last) {
            last = face->instance;
            is_cut = cb_instance_is_cut(unit->scene, last, tile);
        }
        for (int k = 0; k < 3; k++) {
            const cb_vec3 at = face->corners[k];
            tiles = cb_box_include(tiles,
                                   is_cut ? (cb_vec3){floor(at.x / size_m), 0, floor(at.z / size_m)}
                                          : (cb_vec3){tile[0], 0, tile[1]});
        }
    }
    cb_impostor_record *record = &subject->record;
    record->first_tile[0] = tile_offset(tiles.min.x, unit->tile_x);
    record->first_tile[1] = tile_offset(tiles.min.z, unit->tile_z);
    record->last_tile[0] = tile_offset(tiles.max.x, unit->tile_x);
    record->last_tile[1] = tile_offset(tiles.max.z, unit->tile_z);
}

void cb_subject_study(cb_subject *subject, const cb_unit *unit)
{
    for (int axis = 0; axis < 3; axis++) {
        subject->plain[axis] = CB_NO_MATERIAL;
    }
    find_frame(subject);
    find_faced_sides(subject);
    study_materials(subject, unit);
    if (!subject->record.info.is_ground) {
        find_art_tiles(subject, unit);
    }
}
