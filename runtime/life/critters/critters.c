#include "citybake/critters.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/status.h"
#include "citybake/nav.h"
#include "runtime/behaviour/event_queue.h"
#include "runtime/life/critters/group.h"
#include "runtime/life/walks/format.h"
#include "runtime/world.h"

enum { MAX_GROUPS = 4096 };

#define MAX_RANGE_M 500
#define ON_MESH_M 0.3 // Above the error in a corridor's height.
#define ASIDE_M 0.05
#define CENSUS_S 0.25    // Between looks for groups to add and to drop.
#define KEEP_FACTOR 1.15 // Of the range, so that a group at its edge does not come and go.

struct cb_critters {
    const cb_world *world;
    cb_allocator allocator;
    cb_critters_def def;
    cb_nav_query *query;
    cb_event_queue events;
    cb_group *groups;
    uint32_t group_count;
    cb_critter *list;
    size_t list_count;
    uint64_t last_id;
    bool has_begun;
    double until_census_s;
};

static const char *const kind_names[] = {[CB_CRITTER_BIRD] = "birds", [CB_CRITTER_RAT] = "rats"};
static const double usual_sizes[] = {[CB_CRITTER_BIRD] = 8, [CB_CRITTER_RAT] = 3};

static cb_status read_def(const cb_critters_def *theirs, cb_critters_def *def, cb_error *error)
{
    CB_TRY(cb_def_read(def, sizeof *def, theirs, "cb_critters_def", error));
    if (def->max_groups > MAX_GROUPS || !(def->range_m >= 0 && def->range_m <= MAX_RANGE_M) ||
        !(def->shy_m >= 0 && def->calm_s >= 0 && isfinite(def->shy_m + def->calm_s))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_critters_def: max_groups is at most %d and range_m at most %d, and no "
                       "number may be negative or infinite",
                       MAX_GROUPS, MAX_RANGE_M);
    }
    def->max_groups = def->max_groups ? def->max_groups : 64;
    def->range_m = def->range_m > 0 ? def->range_m : 80;
    def->shy_m = def->shy_m > 0 ? def->shy_m : 4;
    def->calm_s = def->calm_s > 0 ? def->calm_s : 6;
    return CB_OK;
}

cb_status cb_critters_create(const cb_world *world, const cb_critters_def *def,
                             cb_critters **critters, cb_error *error)
{
    if (!world || !critters) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_critters_create needs a world and a place for the critters");
    }
    *critters = NULL;
    cb_critters made = {.world = world, .allocator = cb_world_store(world)->allocator};
    CB_TRY(read_def(def, &made.def, error));
    CB_TRY(cb_walk_totals_find(cb_world_store(world), &(cb_walk_totals){0}, error));
    cb_critters *self = cb_allocate(&made.allocator, 1, sizeof *self);
    if (!self) {
        return CB_FAIL_MEMORY(error);
    }
    *self = made;
    const uint32_t most = made.def.max_groups;
    self->groups = cb_allocate_raw(&made.allocator, most, sizeof *self->groups);
    self->list = cb_allocate_raw(&made.allocator, most, CB_GROUP_MAX_MEMBERS * sizeof *self->list);
    if (!self->groups || !self->list ||
        !cb_event_queue_init(&self->events, &self->allocator, most)) {
        cb_critters_destroy(self);
        return CB_FAIL_MEMORY(error);
    }
    const cb_nav_query_def query = {.struct_size = sizeof query, .max_nodes = 64};
    const cb_status status = cb_nav_query_create(world, &query, &self->query, error);
    if (status != CB_OK) {
        cb_critters_destroy(self);
        return status;
    }
    *critters = self;
    return CB_OK;
}

void cb_critters_destroy(cb_critters *critters)
{
    if (critters) {
        const cb_allocator allocator = critters->allocator;
        cb_nav_query_destroy(critters->query);
        cb_event_queue_free(&critters->events, &allocator);
        cb_release(&allocator, critters->groups);
        cb_release(&allocator, critters->list);
        cb_release(&allocator, critters);
    }
}

cb_status cb_critters_startle(cb_critters *critters, cb_vec3 at, double radius_m)
{
    if (!critters || !cb_is_finite(at) || !(radius_m >= 0)) {
        return CB_ERR_ARGUMENT;
    }
    for (uint32_t i = 0; i < critters->group_count; i++) {
        cb_group *group = &critters->groups[i];
        if (cb_group_is_near(group, at, radius_m)) {
            group->is_startled = true;
            group->threat = at;
        }
    }
    return CB_OK;
}

static bool is_in_sight(const cb_moment *moment, const cb_group *group)
{
    for (uint32_t i = 0; i < group->count; i++) {
        const cb_vec3 at = group->members[i].shown.body.position;
        const cb_vec3 points[] = {{at.x, at.y + 0.05, at.z}, {at.x, at.y + 1, at.z}};
        if (cb_moment_frames(moment, at, 2) &&
            !cb_moment_hides(moment, points, CB_COUNT_OF(points))) {
            return true;
        }
    }
    return false;
}

static cb_group *find_group(const cb_critters *self, uint64_t key)
{
    for (uint32_t i = 0; i < self->group_count; i++) {
        if (self->groups[i].key == key) {
            return &self->groups[i];
        }
    }
    return NULL;
}

// The seed and the corridor decide whether it has a group, so a player who comes back finds it.
// The chance and the size together give the number that belongs there.
static void consider(cb_critters *self, const cb_moment *moment, cb_group *group, double belong)
{
    const double usual = usual_sizes[group->kind];
    group->random = self->def.seed ^ group->key;
    const double away_m = cb_distance(cb_group_home(group), moment->tick.player.position);
    if (cb_random_between(&group->random, 0, usual) >= belong ||
        away_m > self->def.range_m * KEEP_FACTOR) {
        return;
    }
    cb_group *present = find_group(self, group->key);
    if (present) {
        present->is_wanted = true;
    }
    if (present || away_m > self->def.range_m || self->group_count == self->def.max_groups) {
        return;
    }
    const double size = fmax(belong, usual) * cb_random_between(&group->random, 0.5, 1.5);
    cb_group_populate(group, (uint32_t)fmin(size + 0.5, CB_GROUP_MAX_MEMBERS));
    if (self->has_begun && is_in_sight(moment, group)) {
        return;
    }
    group->id = ++self->last_id;
    group->is_wanted = true;
    for (uint32_t i = 0; i < group->count; i++) {
        group->members[i].shown.id = ++self->last_id;
        group->members[i].shown.group = group->id;
    }
    self->groups[self->group_count++] = *group;
}

static void survey_tile(cb_critters *self, const cb_moment *moment, const cb_walk_tile *tile)
{
    const uint8_t *values = cb_world_store(self->world)->state_values;
    cb_group group = {0};
    for (uint32_t i = 0; tile && i < tile->edge_count; i++) {
        const double belong[] = {
            [CB_CRITTER_BIRD] = cb_walk_edge_count(tile, i, CB_WALK_BIRDS, values),
            [CB_CRITTER_RAT] = cb_walk_edge_count(tile, i, CB_WALK_RATS, values)};
        for (size_t kind = 0; kind < CB_COUNT_OF(belong); kind++) {
            if (belong[kind] > 0) {
                cb_group_settle(&group, tile, i, (uint8_t)kind);
                consider(self, moment, &group, belong[kind]);
            }
        }
    }
}

static int32_t tile_of(double coordinate, double tile_size_m)
{
    return (int32_t)fmin(fmax(floor(coordinate / tile_size_m), -1e9), 1e9);
}

static void take_census(cb_critters *self, const cb_moment *moment)
{
    const cb_zones *zones = cb_world_zones(self->world);
    const double size_m = zones->store->table.source.tile_size_m;
    const double reach_m = self->def.range_m * KEEP_FACTOR;
    const cb_vec3 at = moment->tick.player.position;
    for (uint32_t i = 0; i < self->group_count; i++) {
        self->groups[i].is_wanted = false;
    }
    for (int32_t z = tile_of(at.z - reach_m, size_m); z <= tile_of(at.z + reach_m, size_m); z++) {
        for (int32_t x = tile_of(at.x - reach_m, size_m); x <= tile_of(at.x + reach_m, size_m);
             x++) {
            survey_tile(self, moment, cb_walk_tile_find(zones, x, z));
        }
    }
    for (uint32_t i = self->group_count; i-- > 0;) {
        if (!self->groups[i].is_wanted && !is_in_sight(moment, &self->groups[i])) {
            self->groups[i] = self->groups[--self->group_count];
        }
    }
    self->has_begun = true;
    self->until_census_s = CENSUS_S;
}

static const cb_walk_tile *tile_under(const cb_critters *self, const cb_group *group)
{
    return cb_walk_tile_find(cb_world_zones(self->world), group->tile_x, group->tile_z);
}

// A bird in the air needs ground to come back to. Where the zone is absent, nothing is known to
// have changed.
static bool is_buried(const cb_critters *self, const cb_group_member *member)
{
    const cb_vec3 at = member->shown.is_flying ? member->take_off : member->shown.body.position;
    cb_vec3 ground;
    const cb_status status = cb_nav_find_nearest(self->query, at, ON_MESH_M, &ground);
    return status == CB_OFF_MESH ||
           (status == CB_OK && cb_length((cb_vec3){ground.x - at.x, 0, ground.z - at.z}) > ASIDE_M);
}

// False if the group is to go. One that has lost its corridor stays for as long as it is seen.
static bool keep_up(const cb_critters *self, const cb_moment *moment, cb_group *group)
{
    group->is_adrift = group->is_adrift || !cb_group_follow_tile(group, tile_under(self, group));
    for (uint32_t i = group->count; group->is_adrift && i-- > 0;) {
        if (is_buried(self, &group->members[i])) {
            group->members[i] = group->members[--group->count];
        }
    }
    return !group->is_adrift || is_in_sight(moment, group);
}

static void report(cb_critters *self, const cb_group *group, cb_event_kind kind)
{
    cb_event_queue_add(&self->events, (cb_event){.kind = kind,
                                                 .who = group->id,
                                                 .at = cb_group_home(group),
                                                 .value = group->count,
                                                 .name = kind_names[group->kind]});
}

static void tick_group(cb_critters *self, const cb_moment *moment, cb_group *group)
{
    if (group->is_startled) {
        if (!group->is_scattered) {
            if (!group->is_adrift) {
                cb_group_plan_trail(group, tile_under(self, group));
            }
            report(self, group, CB_EVENT_CRITTERS_SCATTERED);
        }
        cb_group_scatter(group, moment);
        group->is_scattered = true;
        group->is_startled = group->is_called_back = false;
        group->quiet_s = 0;
    }
    group->quiet_s += moment->tick.dt_s;
    if (group->is_scattered && group->quiet_s > self->def.calm_s + moment->tick.dt_s) {
        cb_group_call_back(group);
    }
    if (cb_group_move(group, moment) && group->is_scattered) {
        group->is_scattered = group->is_called_back = false;
        group->trail_count = 0;
        report(self, group, CB_EVENT_CRITTERS_RETURNED);
    }
}

cb_status cb_critters_tick(cb_critters *critters, const cb_tick *tick, cb_error *error)
{
    if (!critters) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_critters_tick needs the critters");
    }
    cb_moment moment;
    CB_TRY(cb_moment_read(&moment, critters->world, tick, error));
    cb_event_queue_begin(&critters->events);
    for (uint32_t i = critters->group_count; i-- > 0;) {
        cb_group *group = &critters->groups[i];
        if (!keep_up(critters, &moment, group)) {
            *group = critters->groups[--critters->group_count];
        }
    }
    if (moment.tick.dt_s > 0) {
        cb_critters_startle(critters, moment.tick.player.position, critters->def.shy_m);
        for (uint32_t i = 0; i < critters->group_count; i++) {
            tick_group(critters, &moment, &critters->groups[i]);
        }
    }
    critters->until_census_s -= moment.tick.dt_s;
    if (critters->until_census_s <= 0) {
        take_census(critters, &moment);
    }
    critters->list_count = 0;
    for (uint32_t i = 0; i < critters->group_count; i++) {
        for (uint32_t m = 0; m < critters->groups[i].count; m++) {
            critters->list[critters->list_count++] = critters->groups[i].members[m].shown;
        }
    }
    return CB_OK;
}

bool cb_critters_poll(cb_critters *critters, cb_event *event)
{
    return critters && cb_event_queue_take(&critters->events, event);
}

const cb_critter *cb_critters_list(const cb_critters *critters, size_t *count)
{
    if (count) {
        *count = critters ? critters->list_count : 0;
    }
    return critters ? critters->list : NULL;
}
