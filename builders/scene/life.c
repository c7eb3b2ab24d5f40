#include "builders/scene/life.h"

#include "base/boxes.h"
#include "builders/scene/scene.h"

// By Cramer's rule, since a box within a stretched prefab may be sheared.
static bool box_holds(const cb_transform *box, cb_vec3 point)
{
    const cb_vec3 p = cb_sub(point, box->origin);
    const double half = fabs(cb_transform_determinant(box)) / 2;
    return fabs(cb_dot(p, cb_cross(box->y, box->z))) <= half &&
           fabs(cb_dot(p, cb_cross(box->z, box->x))) <= half &&
           fabs(cb_dot(p, cb_cross(box->x, box->y))) <= half;
}

static bool outline_holds(const cb_vec3 *corners, uint32_t count, cb_vec3 point)
{
    bool inside = false;
    for (uint32_t i = 0; i < count; i++) {
        // In one order, so that two outlines that share an edge agree on its side.
        const cb_vec3 p = corners[i], q = corners[(i + 1) % count];
        const cb_vec3 a = p.z < q.z ? p : q, b = p.z < q.z ? q : p;
        inside ^= a.z <= point.z && point.z < b.z &&
                  (point.x - a.x) * (b.z - a.z) < (point.z - a.z) * (b.x - a.x);
    }
    return inside;
}

bool cb_extent_holds(const cb_life *life, const cb_extent *extent, cb_vec3 point)
{
    if (!cb_boxes_meet(extent->bounds, (cb_box){point, point})) {
        return false;
    }
    if (extent->form == CB_EXTENT_OUTLINE) {
        return outline_holds(&life->points.items[extent->first_point], extent->point_count, point);
    }
    return extent->form == CB_EXTENT_ALL || box_holds(&extent->transform, point);
}

bool cb_volumes_near(const cb_life *life, cb_box box, cb_volume_list *near)
{
    near->count = 0;
    for (uint32_t i = 0; i < life->volumes.count; i++) {
        if (cb_boxes_meet(life->volumes.items[i].extent.bounds, box) && !CB_PUSH(*near, i)) {
            return false;
        }
    }
    return true;
}

cb_labels cb_labels_at(const cb_scene *scene, const cb_volume_list *near, cb_vec3 point,
                       const uint8_t *values)
{
    cb_labels labels = {0};
    for (size_t i = 0; i < near->count; i++) {
        const cb_scene_volume *volume = &scene->life.volumes.items[near->items[i]];
        if (cb_extent_holds(&scene->life, &volume->extent, point) &&
            cb_scene_condition_holds(scene, volume->condition, values)) {
            labels.tags |= volume->labels.tags;
            labels.districts |= volume->labels.districts;
        }
    }
    return labels;
}

void cb_scene_asset_free(cb_scene_asset *asset)
{
    for (size_t i = 0; i < asset->slots.count; i++) {
        free(asset->slots.items[i].role);
        free(asset->slots.items[i].class_name);
    }
    if (asset->props) {
        free(asset->props->instances.items);
    }
    free(asset->props);
    free(asset->slots.items);
    free(asset->cutouts.items);
    free(asset->faction);
    free(asset->name);
    free(asset->place);
}

void cb_life_free(cb_life *life)
{
    for (size_t i = 0; i < life->assets.count; i++) {
        cb_scene_asset_free(&life->assets.items[i]);
    }
    for (size_t i = 0; i < life->spawns.count; i++) {
        free(life->spawns.items[i].name);
        free(life->spawns.items[i].kind);
    }
    for (size_t i = 0; i < life->rules.count; i++) {
        free(life->rules.items[i].name);
        free(life->rules.items[i].assets.items);
        cb_strings_free(&life->rules.items[i].materials);
    }
    for (size_t i = 0; i < life->roads.count; i++) {
        free(life->roads.items[i].name);
    }
    for (size_t i = 0; i < life->checkpoints.count; i++) {
        free(life->checkpoints.items[i].name);
    }
    cb_strings_free(&life->tags);
    cb_strings_free(&life->districts);
    free(life->points.items);
    free(life->assets.items);
    free(life->spawns.items);
    free(life->rules.items);
    free(life->roads.items);
    free(life->checkpoints.items);
    free(life->volumes.items);
    free(life->spawn_volumes.items);
    *life = (cb_life){0};
}
