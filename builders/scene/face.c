#include "builders/scene/face.h"

cb_face_cursor cb_face_cursor_of(const cb_scene *scene, const cb_instance *instance)
{
    return (cb_face_cursor){.mesh = &scene->meshes.items[instance->mesh],
                            .instance = instance,
                            .mirrored = cb_transform_determinant(&instance->transform) < 0,
                            .piece = CB_NO_PIECE};
}

bool cb_face_at(cb_face_cursor *cursor, uint32_t triangle, cb_face *face)
{
    const cb_mesh *mesh = &cursor->mesh->mesh;
    const cb_instance *instance = cursor->instance;
    if (mesh->triangle_pieces[triangle] != cursor->piece) {
        cursor->piece = mesh->triangle_pieces[triangle];
        cursor->placed = cb_piece_place(mesh, cursor->piece, &instance->transform,
                                        instance->is_water_volume ? CB_SOLID_YES : instance->solid);
    }
    face->solidity = cursor->placed.solidity;
    face->is_lid = triangle >= cb_mesh_visible_count(mesh);
    face->is_water_volume = instance->is_water_volume;

    const cb_triangle *source = &mesh->triangles.items[triangle];
    face->material = instance->material != CB_NO_MATERIAL
                         ? instance->material
                         : cursor->mesh->materials[source->material];
    for (int i = 0; i < 3; i++) {
        const uint32_t vertex = source->corners[cursor->mirrored ? 2 - i : i];
        face->corners[i] = cb_transform_point(&instance->transform, mesh->vertices.items[vertex]);
        if (face->is_lid) {
            face->corners[i].y = cb_lid_height(&cursor->placed, face->corners[i]);
        }
    }
    return !face->is_lid || face->solidity.rank != 0;
}
