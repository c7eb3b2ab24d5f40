#include "citybake/platforms.h"

#include "base/status.h"
#include "runtime/ground/query.h"
#include "runtime/world.h"

#include <string.h>

static bool read_pose(const cb_pose *pose, cb_transform *to_world)
{
    double largest = 0;
    for (int i = 0; pose && i < 4; i++) {
        largest = isfinite(pose->rotation[i]) ? CB_MAX(largest, fabs(pose->rotation[i])) : INFINITY;
    }
    if (!pose || largest == INFINITY || !cb_point_is_sane(pose->position)) {
        return false;
    }
    double rotation[4] = {0, 0, 0, 1};
    for (int i = 0; largest > 0 && i < 4; i++) {
        rotation[i] = pose->rotation[i] / largest; // So that no square overflows or vanishes.
    }
    *to_world = cb_transform_from_parts((cb_vec3){1, 1, 1}, rotation, pose->position);
    return true;
}

static cb_status find_platform(const cb_world *world, cb_platform_id id, cb_platform **platform)
{
    if (!world) {
        return CB_ERR_ARGUMENT;
    }
    const cb_ground *ground = cb_world_ground(world);
    *platform = ground ? cb_fleet_find(&ground->fleet, id) : NULL;
    return *platform ? CB_OK : CB_NOT_FOUND;
}

cb_status cb_platform_add(cb_world *world, const char *model, const cb_pose *pose,
                          cb_platform_id *platform, cb_error *error)
{
    if (!world || !model || !platform) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_platform_add needs a world, a model's name and a place for the id");
    }
    *platform = 0;
    cb_transform to_world;
    if (!read_pose(pose, &to_world)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "platform \"%s\" needs a finite pose", model);
    }
    cb_ground *ground = cb_world_change_ground(world);
    const cb_platform_model *found = ground ? cb_fleet_find_model(&ground->fleet, model) : NULL;
    if (!found) {
        return CB_FAIL(error, CB_NOT_FOUND, "%s has no platform named \"%s\"",
                       cb_world_store(world)->path, model);
    }
    cb_platform *made;
    CB_TRY(cb_fleet_add(ground, found, &to_world, &made, error));
    *platform = cb_platform_id_of(made);
    return CB_OK;
}

cb_status cb_platform_remove(cb_world *world, cb_platform_id platform)
{
    cb_platform *found;
    CB_TRY(find_platform(world, platform, &found));
    found->leaving = true;
    return CB_OK;
}

cb_status cb_platform_set_pose(cb_world *world, cb_platform_id platform, const cb_pose *pose)
{
    cb_platform *found;
    CB_TRY(find_platform(world, platform, &found));
    if (!read_pose(pose, &found->wanted)) {
        return CB_ERR_ARGUMENT;
    }
    found->moved = true;
    return CB_OK;
}

cb_status cb_platform_set_dock(cb_world *world, cb_platform_id platform, const char *dock,
                               bool open)
{
    cb_platform *found;
    CB_TRY(find_platform(world, platform, &found));
    cb_status status = dock ? CB_NOT_FOUND : CB_OK;
    for (uint32_t i = 0; i < found->dock_count; i++) {
        if (!dock || strcmp(dock, found->docks[i].link.name) == 0) {
            found->docks[i].open = open;
            status = CB_OK;
        }
    }
    cb_world_change_ground(world)->fleet.stirred = true;
    return status;
}

cb_status cb_platform_to_world(const cb_world *world, cb_platform_id platform, cb_vec3 local,
                               cb_vec3 *point)
{
    if (!point || !cb_point_is_sane(local)) {
        return CB_ERR_ARGUMENT;
    }
    cb_platform *found;
    CB_TRY(find_platform(world, platform, &found));
    *point = cb_frame_to_world(&found->frame, local);
    return CB_OK;
}

cb_status cb_platform_to_local(const cb_world *world, cb_platform_id platform, cb_vec3 point,
                               cb_vec3 *local)
{
    if (!local || !cb_point_is_sane(point)) {
        return CB_ERR_ARGUMENT;
    }
    cb_platform *found;
    CB_TRY(find_platform(world, platform, &found));
    *local = cb_frame_to_local(&found->frame, point);
    return CB_OK;
}

cb_status cb_nav_find_platform(cb_nav_query *query, cb_vec3 at, cb_platform_id *platform)
{
    if (!query || !platform || !cb_point_is_sane(at)) {
        return CB_ERR_ARGUMENT;
    }
    *platform = 0;
    cb_place place;
    CB_TRY(cb_query_snap(query, at, &at, &place));
    const cb_platform *found = cb_frame_platform(cb_polygon_frame(place.polygon));
    *platform = found ? cb_platform_id_of(found) : 0;
    return CB_OK;
}

cb_status cb_nav_find_dock(const cb_nav_query *query, cb_platform_id platform, const char *dock,
                           cb_vec3 *ashore)
{
    if (!query || !dock || !ashore) {
        return CB_ERR_ARGUMENT;
    }
    const cb_platform *found = cb_fleet_find(&query->ground->fleet, platform);
    for (uint32_t i = 0; found && i < found->dock_count; i++) {
        const cb_landing *end = &found->docks[i].landings[CB_DOCK_ASHORE];
        if (end->link->agent != query->agent || strcmp(dock, end->link->name) != 0) {
            continue;
        }
        if (!end->place.polygon) {
            return end->site ? CB_NOT_LOADED : CB_UNREACHABLE;
        }
        *ashore = end->site->at;
        return CB_OK;
    }
    return CB_NOT_FOUND;
}
