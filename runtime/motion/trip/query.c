#include "runtime/motion/trip/query.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/motion/trip/planner.h"
#include "runtime/world.h"

enum { DEFAULT_COLUMNS = 1 << 16, ALL_MEDIA = CB_MEDIUM_AIR | CB_MEDIUM_WATER | CB_MEDIUM_GROUND };

#define DEFAULT_TRANSITION_COST 5.0
#define DEFAULT_WADE_M 32.0
#define MAX_WADE_M 500.0
#define LEAST_BANK_M 6.0

static const struct {
    const char *name;
    uint32_t source, target;
} KINDS[CB_TRANSITION_KINDS] = {{"none", 0, 0},
                                {"take_off", CB_MEDIUM_GROUND, CB_MEDIUM_AIR},
                                {"landing", CB_MEDIUM_AIR, CB_MEDIUM_GROUND},
                                {"dive", CB_MEDIUM_AIR, CB_MEDIUM_WATER},
                                {"surfacing", CB_MEDIUM_WATER, CB_MEDIUM_AIR},
                                {"wade_in", CB_MEDIUM_GROUND, CB_MEDIUM_WATER},
                                {"wade_out", CB_MEDIUM_WATER, CB_MEDIUM_GROUND}};

uint32_t cb_kind_source(cb_transition_kind kind)
{
    return KINDS[kind].source;
}

uint32_t cb_kind_target(cb_transition_kind kind)
{
    return KINDS[kind].target;
}

const char *cb_transition_name(cb_transition_kind kind)
{
    return KINDS[cb_kind_is_known(kind) ? kind : CB_TRANSITION_NONE].name;
}

const char *cb_medium_name(uint32_t medium)
{
    switch (medium) {
    case CB_MEDIUM_GROUND:
        return "ground";
    case CB_MEDIUM_AIR:
        return "air";
    case CB_MEDIUM_WATER:
        return "water";
    default:
        return "none";
    }
}

cb_vec3 cb_level_direction(cb_vec3 direction)
{
    const double length = cb_level_distance(direction, (cb_vec3){0});
    return length > 1e-9 ? (cb_vec3){direction.x / length, 0, direction.z / length}
                         : (cb_vec3){0, 0, 1};
}

cb_status cb_trip_test(const cb_trip_query *query, uint32_t media, cb_vec3 at)
{
    const cb_air *air = query->air->air;
    return cb_box_distance(air->settings.bounds, at) > 0
               ? CB_OFF_MESH
               : cb_air_test(air, cb_air_sieve_of(query->air, media), at);
}

cb_status cb_root_clip_read(const cb_root_motion *motion, cb_root_clip *clip, cb_error *error)
{
    cb_root_motion ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, motion, "cb_root_motion", error));
    if (!ours.keys || ours.key_count < 2 || ours.key_count > CB_MAX_ROOT_KEYS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a root motion needs from 2 to %d keys",
                       CB_MAX_ROOT_KEYS);
    }
    for (uint32_t i = 0; i < ours.key_count; i++) {
        const cb_root_key key = {ours.keys[i].time_s,
                                 cb_sub(ours.keys[i].offset, ours.keys[0].offset)};
        if (!isfinite(key.time_s) ||
            (i == 0 ? key.time_s != 0 : key.time_s <= ours.keys[i - 1].time_s)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "key %u: times must rise from zero", i);
        }
        if (!(cb_length(key.offset) <= CB_LONGEST_MOTION_M)) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "key %u: it must be within %d m of the first", i,
                           CB_LONGEST_MOTION_M);
        }
        clip->keys[i] = key;
    }
    clip->count = ours.key_count;
    const double end_s = cb_root_clip_end(clip)->time_s;
    clip->release_s = ours.release_s;
    clip->switch_s = ours.switch_s == 0 ? end_s : ours.switch_s;
    if (!(clip->release_s >= 0 && clip->release_s < clip->switch_s && clip->switch_s <= end_s)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "release_s must come before switch_s, and both within the motion");
    }
    return CB_OK;
}

// These need the least room that will do: straight up or down, or level over a bank.
static cb_root_clip plain_clip(const cb_trip_query *query, cb_transition_kind kind)
{
    const uint32_t source = cb_kind_source(kind), target = cb_kind_target(kind);
    cb_root_clip clip = {.count = 2, .switch_s = 1};
    if (kind == CB_TRANSITION_WADE_IN || kind == CB_TRANSITION_WADE_OUT) {
        const bool in = kind == CB_TRANSITION_WADE_IN;
        clip.keys[1] = (cb_root_key){1, in ? (cb_vec3){0, 0, 1} : (cb_vec3){0, 1, 0}};
        clip.keys[2] = (cb_root_key){2, {0, in ? -1 : 1, 1}};
        clip.count = 3;
        clip.switch_s = 2;
        return clip;
    }
    const double rise_m = (source | target) & CB_MEDIUM_GROUND
                              ? query->radius_m + 2 * query->voxel_m
                              : 2 * query->radius_m + 1.5 * query->voxel_m;
    clip.keys[1] = (cb_root_key){1, {0, target == CB_MEDIUM_AIR ? rise_m : -rise_m, 0}};
    return clip;
}

static cb_status open_media(const cb_world *world, const cb_trip_query_def *def,
                            const char *air_agent, cb_trip_query *query, cb_error *error)
{
    const cb_nav_query_def walking = {sizeof walking, def->max_nodes, def->agent, def->snap_m,
                                      def->nav_flags};
    cb_air_query_def flying = {.struct_size = sizeof flying,
                               .max_nodes = def->max_nodes,
                               .agent = def->agent,
                               .snap_m = def->snap_m};
    cb_status status = cb_nav_query_create(world, &walking, &query->ground, error);
    if (status == CB_OK) {
        const cb_nav_agent *agent = &query->ground->ground->settings.agents[query->ground->agent];
        flying.agent = air_agent ? air_agent : agent->name;
        query->media = CB_MEDIUM_GROUND;
        query->height_m = agent->height_m;
        query->climb_m = agent->climb_m;
    }
    if (status >= CB_OK) {
        status = cb_air_query_create(world, &flying, &query->air, error);
    }
    if (status == CB_OK) {
        query->media |= query->air->media;
        query->radius_m = query->air->radius_m;
        query->voxel_m = query->air->air->voxel_m;
        query->bank_m = CB_MAX(LEAST_BANK_M, 4 * (query->radius_m + query->voxel_m));
        query->wade_m =
            CB_MAX(query->bank_m, def->max_wade_m > 0 ? def->max_wade_m : DEFAULT_WADE_M);
    }
    if (status < CB_OK || query->media) {
        return CB_MIN(status, CB_OK);
    }
    return def->agent ? CB_FAIL(error, CB_NOT_FOUND,
                                "the world has no navmesh or octrees for agent \"%s\"", def->agent)
                      : CB_FAIL(error, CB_NOT_FOUND, "the world has no navmesh or octrees");
}

cb_status cb_trip_query_create(const cb_world *world, const cb_trip_query_def *def,
                               cb_trip_query **query, cb_error *error)
{
    return cb_trip_query_create_as(world, def, NULL, query, error);
}

cb_status cb_trip_query_create_as(const cb_world *world, const cb_trip_query_def *def,
                                  const char *air_agent, cb_trip_query **query, cb_error *error)
{
    if (!world || !query) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_trip_query_create needs a world and a place for the query");
    }
    *query = NULL;
    cb_trip_query_def ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_trip_query_def", error));
    if (!(ours.max_wade_m >= 0 && ours.max_wade_m <= MAX_WADE_M)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "max_wade_m must be from 0 to %g", MAX_WADE_M);
    }
    const cb_allocator *allocator = &cb_world_store(world)->allocator;
    cb_trip_query *made = cb_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    made->allocator = allocator;
    made->max_columns = ours.max_columns ? ours.max_columns : DEFAULT_COLUMNS;
    cb_status status = open_media(world, &ours, air_agent, made, error);
    if (status == CB_OK && cb_has_several(made->media)) {
        made->planner = cb_allocate_raw(allocator, 1, sizeof *made->planner);
        status = made->planner && cb_roster_add(made->air->air->roster, &cb_trip_query_tenant, made)
                     ? CB_OK
                     : CB_FAIL_MEMORY(error);
    }
    if (status != CB_OK) {
        cb_trip_query_destroy(made);
        return status;
    }
    (void)cb_trip_set_medium_cost(made, ALL_MEDIA, 1);
    for (int kind = CB_TRANSITION_TAKE_OFF; kind < CB_TRANSITION_KINDS; kind++) {
        made->transition_costs[kind] = DEFAULT_TRANSITION_COST;
        made->clips[kind] = plain_clip(made, (cb_transition_kind)kind);
    }
    *query = made;
    return CB_OK;
}

void cb_trip_query_destroy(cb_trip_query *query)
{
    if (query) {
        cb_roster_remove(query->air ? query->air->air->roster : NULL, query);
        cb_nav_query_destroy(query->ground);
        cb_air_query_destroy(query->air);
        cb_release(query->allocator, query->planner);
        cb_release(query->allocator, query);
    }
}

cb_nav_query *cb_trip_query_ground(cb_trip_query *query)
{
    return query ? query->ground : NULL;
}

cb_air_query *cb_trip_query_air(cb_trip_query *query)
{
    return query ? query->air : NULL;
}

cb_status cb_trip_set_medium_cost(cb_trip_query *query, uint32_t media, double cost)
{
    if (!query || media == 0 || media > ALL_MEDIA || !(cost > 0 && cost < INFINITY)) {
        return CB_ERR_ARGUMENT;
    }
    for (uint32_t medium = 1; medium <= media; medium *= 2) {
        if (media & medium) {
            query->medium_costs[medium] = cb_nav_bound_cost(cost);
        }
    }
    return CB_OK;
}

cb_status cb_trip_set_transition_cost(cb_trip_query *query, cb_transition_kind kind, double cost)
{
    if (!query || !cb_kind_is_known(kind) || !(cost >= 0)) {
        return CB_ERR_ARGUMENT;
    }
    query->transition_costs[kind] = cb_nav_bound_cost(cost);
    return CB_OK;
}

cb_status cb_trip_set_root_motion(cb_trip_query *query, cb_transition_kind kind,
                                  const cb_root_motion *motion, cb_error *error)
{
    if (!query || !cb_kind_is_known(kind)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a root motion needs a query and a transition");
    }
    cb_root_clip clip = plain_clip(query, kind);
    if (motion) {
        CB_TRY(cb_root_clip_read(motion, &clip, error));
    }
    query->clips[kind] = clip;
    return CB_OK;
}
