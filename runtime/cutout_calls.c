#include "citybake/cutouts.h"

#include "base/status.h"
#include "runtime/ground/cutout_list.h"
#include "runtime/world.h"

cb_status cb_cutout_add(cb_world *world, const cb_cutout_def *def, cb_cutout_id *id,
                        cb_error *error)
{
    if (id) {
        *id = 0;
    }
    if (!world || !def) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_cutout_add needs a world and a def");
    }
    cb_ground *ground = cb_world_change_ground(world);
    if (!ground) {
        return CB_FAIL(error, CB_NOT_FOUND, "%s has no navmesh to cut",
                       cb_world_store(world)->path);
    }
    return cb_cutouts_add(ground, def, id, error);
}

cb_status cb_cutout_move(cb_world *world, cb_cutout_id id, cb_vec3 centre, double yaw_degrees)
{
    if (!world) {
        return CB_ERR_ARGUMENT;
    }
    cb_ground *ground = cb_world_change_ground(world);
    return ground ? cb_cutouts_move(ground, id, centre, yaw_degrees) : CB_NOT_FOUND;
}

cb_status cb_cutout_remove(cb_world *world, cb_cutout_id id)
{
    if (!world) {
        return CB_ERR_ARGUMENT;
    }
    cb_ground *ground = cb_world_change_ground(world);
    return ground ? cb_cutouts_remove(ground, id) : CB_NOT_FOUND;
}
