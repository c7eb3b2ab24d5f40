#include "runtime/ground/regions.h"

#include "base/memory.h"
#include "runtime/ground/grid.h"

#include <string.h>

bool cb_region_list_create(const cb_allocator *allocator, const cb_nav_settings *settings,
                           cb_region_list *regions)
{
    regions->present = cb_allocate(allocator, settings->region_count, sizeof(cb_nav_region));
    regions->wanted = cb_allocate(allocator, settings->region_count, sizeof(cb_nav_region));
    if (!regions->present || !regions->wanted) {
        return false;
    }
    for (uint32_t i = 0; i < settings->region_count; i++) {
        regions->present[i] = regions->wanted[i] = settings->regions[i];
    }
    return true;
}

void cb_region_list_free(const cb_allocator *allocator, cb_region_list *regions)
{
    cb_release(allocator, regions->present);
    cb_release(allocator, regions->wanted);
}

uint32_t cb_region_list_find(const cb_nav_settings *settings, const char *name)
{
    uint32_t low = 0, high = settings->region_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const int order = strcmp(name, settings->regions[middle].name);
        if (order == 0) {
            return middle;
        }
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
    }
    return settings->region_count;
}

bool cb_region_list_apply(const cb_nav_settings *settings, cb_region_list *regions)
{
    bool differs = false;
    for (uint32_t i = 0; regions->changed && i < settings->region_count; i++) {
        const cb_nav_region was = regions->present[i], is = regions->wanted[i];
        differs = differs || was.open != is.open || was.cost != is.cost;
        regions->present[i] = is;
    }
    regions->changed = false;
    return differs;
}

double cb_ground_toll(const cb_ground *ground, uint32_t area)
{
    return cb_nav_toll_of(&ground->settings, ground->regions.present, area);
}
