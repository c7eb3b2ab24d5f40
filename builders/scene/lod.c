// What an object without `lod` is, judged by its size alone, so that no edit changes another's.
#include "builders/scene/scene.h"

#define DETAIL_SIZE_M 2.0
#define BUILDING_WIDTH_M 6.0

// Along its own edges, so that turning a prop does not make a building of it.
static double width_of(const cb_transform *t, cb_box own)
{
    const cb_vec3 size = cb_sub(own.max, own.min);
    const cb_vec3 edges[3] = {cb_scale(t->x, size.x), cb_scale(t->y, size.y),
                              cb_scale(t->z, size.z)};
    double width_m = 0;
    for (int i = 0; i < 3; i++) {
        width_m = fmax(width_m, cb_length((cb_vec3){edges[i].x, 0, edges[i].z}));
    }
    return width_m;
}

cb_lod cb_instance_lod(const cb_scene *scene, const cb_instance *instance)
{
    if (instance->lod != CB_LOD_BY_SIZE) {
        return instance->lod;
    }
    const cb_box own = scene->meshes.items[instance->mesh].mesh.bounds;
    const cb_box box = cb_transform_box(&instance->transform, own);
    const cb_vec3 size = cb_sub(box.max, box.min);
    if (size.y < DETAIL_SIZE_M) {
        return size.x < DETAIL_SIZE_M && size.z < DETAIL_SIZE_M ? CB_LOD_DETAIL : CB_LOD_BASE;
    }
    if (instance->is_water_volume) {
        return CB_LOD_BASE;
    }
    // The slack keeps rounding in a turn from deciding for an object of just that width.
    return width_of(&instance->transform, own) > BUILDING_WIDTH_M - 1e-6 ? CB_LOD_IMPOSTOR
                                                                         : CB_LOD_HIBERNATE;
}
