#include "base/def.h"
#include "base/status.h"
#include "citybake/zones.h"
#include "runtime/world.h"

cb_status cb_world_find_zone(const cb_world *world, const char *name, uint32_t *zone,
                             cb_error *error)
{
    if (!world || !name || !zone) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_world_find_zone needs a world, a name and a place for the zone");
    }
    return cb_store_find_zone(cb_world_store(world), name, zone, error);
}

static cb_world_change change_of_asset(const cb_asset_news *news)
{
    cb_world_change change = {.kind =
                                  news->arrived ? CB_CHANGE_ASSET_ARRIVED : CB_CHANGE_ASSET_LEFT,
                              .zone = UINT32_MAX,
                              .asset = {news->id.low, news->id.high}};
    for (int i = 0; i < 4; i++) {
        change.asset_type[i] = (char)(news->type >> 8 * i);
    }
    return change;
}

static cb_world_change change_of_zone(const cb_zones *zones, const cb_zone_news *news)
{
    const cb_change_kind if_resident =
        news->was_resident ? CB_CHANGE_ZONE_ALTERED : CB_CHANGE_ZONE_ARRIVED;
    return (cb_world_change){.kind = cb_zones_is_resident(zones, news->zone) ? if_resident
                                                                             : CB_CHANGE_ZONE_LEFT,
                             .zone = news->zone};
}

bool cb_world_get_change(const cb_world *world, uint32_t index, cb_world_change *change)
{
    const cb_zones *zones = world ? cb_world_zones(world) : NULL;
    if (!zones || index >= zones->asset_news_count + zones->zone_news_count) {
        return false;
    }
    const cb_world_change ours =
        index < zones->asset_news_count
            ? change_of_asset(&zones->asset_news[index])
            : change_of_zone(zones, &zones->zone_news[index - zones->asset_news_count]);
    return cb_def_write(change, &ours, sizeof ours) == CB_OK;
}

uint64_t cb_world_zone_bytes(const cb_world *world)
{
    return world ? cb_world_zones(world)->held_bytes : 0;
}
