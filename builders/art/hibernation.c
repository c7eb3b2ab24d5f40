#include "builders/art/hibernation.h"

#include "base/random.h"
#include "builders/pipeline/places.h"

// A record's columns run from steps of 2^-40 up to 511 * 2^23. On a mesh of this size in its own
// units, the finest step comes to a tenth of a millimetre.
#define MAX_SCALE 4e9
#define MAX_MESH_SIZE 1e8

const char *cb_why_no_hibernate(const cb_scene *scene, const cb_instance *instance)
{
    const cb_box own = scene->meshes.items[instance->mesh].mesh.bounds;
    const cb_transform *t = &instance->transform;
    const cb_box box = cb_transform_box(t, own);
    if (CB_MAX(box.max.x - box.min.x, box.max.z - box.min.z) > scene->settings.tile_size_m) {
        return "is wider than a tile";
    }
    const double squares = cb_dot(t->x, t->x) + cb_dot(t->y, t->y) + cb_dot(t->z, t->z);
    if (squares > MAX_SCALE * MAX_SCALE || cb_distance(own.min, own.max) > MAX_MESH_SIZE) {
        return "has too extreme a scale";
    }
    return NULL;
}

bool cb_is_hibernate(const cb_scene *scene, const cb_instance *instance)
{
    return !scene->owner && cb_instance_lod(scene, instance) == CB_LOD_HIBERNATE &&
           !cb_why_no_hibernate(scene, instance);
}

uint64_t cb_twin_of(const cb_unit *unit)
{
    const uint64_t tile = (uint64_t)(uint32_t)unit->tile_x << 32 | (uint32_t)unit->tile_z;
    return cb_scramble(cb_scramble(tile) + cb_place_id(unit->scene, unit->place)) | 1;
}
