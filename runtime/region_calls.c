#include "citybake/regions.h"

#include "base/def.h"
#include "base/status.h"
#include "runtime/ground/grid.h"
#include "runtime/world.h"

static cb_status find_wanted(cb_world *world, const char *name, cb_nav_region **region)
{
    if (!world || !name) {
        return CB_ERR_ARGUMENT;
    }
    cb_ground *ground = cb_world_change_ground(world);
    const uint32_t index = ground ? cb_region_list_find(&ground->settings, name) : 0;
    if (!ground || index == ground->settings.region_count) {
        return CB_NOT_FOUND;
    }
    ground->regions.changed = true;
    *region = &ground->regions.wanted[index];
    return CB_OK;
}

cb_status cb_region_set_open(cb_world *world, const char *name, bool open)
{
    cb_nav_region *region;
    CB_TRY(find_wanted(world, name, &region));
    region->open = open;
    return CB_OK;
}

cb_status cb_region_set_cost(cb_world *world, const char *name, double cost)
{
    if (!(cost > 0 && cost < INFINITY)) {
        return CB_ERR_ARGUMENT;
    }
    cb_nav_region *region;
    CB_TRY(find_wanted(world, name, &region));
    region->cost = cb_nav_bound_cost(cost);
    return CB_OK;
}

uint32_t cb_region_count(const cb_world *world)
{
    const cb_ground *ground = world ? cb_world_ground(world) : NULL;
    return ground ? ground->settings.region_count : 0;
}

cb_status cb_region_get_info(const cb_world *world, uint32_t region, cb_region_info *info)
{
    if (region >= cb_region_count(world)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_nav_region *present = &cb_world_ground(world)->regions.present[region];
    const cb_region_info ours = {
        .open = present->open, .name = present->name, .cost = present->cost};
    return cb_def_write(info, &ours, sizeof ours);
}
