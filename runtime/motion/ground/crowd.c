// The calls of crowd.h.
#include "base/buckets.h"
#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/motion/ground/mover.h"
#include "runtime/world.h"

enum { DEFAULT_MOVERS = 1024, MAX_MOVERS = 1 << CB_INDEX_BITS, MAX_PRIORITY = 255 };

#define DEFAULT_HORIZON_S 1.5
#define DEFAULT_SPEED_M_S 1.4
#define DEFAULT_ACCELERATION_M_S2 8.0
#define DEFAULT_TURN_DEGREES_S 540.0

// Every quantity of a def lies between these, so that no product of them overflows or vanishes.
#define LEAST 1e-3
#define MOST 1e6
#define LEAST_TICK_S 1e-9

static cb_status check_quantity(double *value, double usual, const char *name, cb_error *error)
{
    *value = *value == 0 ? usual : *value;
    return *value >= LEAST && *value <= MOST
               ? CB_OK
               : CB_FAIL(error, CB_ERR_ARGUMENT,
                         "%s must be from 0.001 to 1,000,000, or zero for the default", name);
}

cb_status cb_crowd_create(const cb_world *world, const cb_crowd_def *def, cb_crowd **crowd,
                          cb_error *error)
{
    if (!world || !crowd) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a crowd needs a world, and somewhere to be put");
    }
    *crowd = NULL;
    cb_crowd_def ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_crowd_def", error));
    CB_TRY(check_quantity(&ours.horizon_s, DEFAULT_HORIZON_S, "horizon_s", error));
    ours.max_movers = ours.max_movers ? ours.max_movers : DEFAULT_MOVERS;
    if (ours.max_movers > MAX_MOVERS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "max_movers must be at most %d", MAX_MOVERS);
    }
    const cb_ground *ground = cb_world_ground(world);
    if (!ground) {
        return CB_FAIL(error, CB_NOT_FOUND, "the world has no navmesh");
    }
    cb_crowd *made = cb_allocate(ground->allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    const uint32_t buckets = cb_bucket_count(ours.max_movers) + 1;
    made->ground = ground;
    made->def = ours;
    made->movers = cb_allocate(ground->allocator, ours.max_movers, sizeof *made->movers);
    made->figures = cb_allocate_raw(ground->allocator, ours.max_movers, sizeof *made->figures);
    made->outlines = cb_allocate_raw(ground->allocator, ours.max_movers, sizeof *made->outlines);
    made->buckets = cb_allocate_raw(ground->allocator, buckets, sizeof *made->buckets);
    if (!made->movers || !made->figures || !made->outlines || !made->buckets ||
        !cb_roster_add(ground->roster, &cb_crowd_tenant, made)) {
        cb_crowd_destroy(made);
        return CB_FAIL_MEMORY(error);
    }
    *crowd = made;
    return CB_OK;
}

void cb_crowd_destroy(cb_crowd *crowd)
{
    if (crowd) {
        const cb_allocator *allocator = crowd->ground->allocator;
        cb_roster_remove(crowd->ground->roster, crowd);
        cb_release(allocator, crowd->movers);
        cb_release(allocator, crowd->figures);
        cb_release(allocator, crowd->outlines);
        cb_release(allocator, crowd->buckets);
        cb_release(allocator, crowd);
    }
}

static cb_status check_mover(cb_ground_mover_def *def, const cb_nav_agent *agent, cb_error *error)
{
    if (def->priority > MAX_PRIORITY) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "priority must be at most %d", MAX_PRIORITY);
    }
    CB_TRY(check_quantity(&def->radius_m, CB_MAX(agent->radius_m, LEAST), "radius_m", error));
    CB_TRY(check_quantity(&def->speed_m_s, DEFAULT_SPEED_M_S, "speed_m_s", error));
    CB_TRY(check_quantity(&def->acceleration_m_s2, DEFAULT_ACCELERATION_M_S2, "acceleration_m_s2",
                          error));
    return check_quantity(&def->turn_degrees_s, DEFAULT_TURN_DEGREES_S, "turn_degrees_s", error);
}

cb_status cb_crowd_add(cb_crowd *crowd, uint32_t index, const cb_ground_mover_def *def,
                       cb_error *error)
{
    if (!crowd || index >= crowd->def.max_movers) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a mover needs a crowd, and an index below its "
                       "max_movers");
    }
    cb_ground_mover made = {.present = true, .clamped = true, .placed = true, .status = CB_PENDING};
    const cb_nav_settings *settings = &crowd->ground->settings;
    CB_TRY(cb_def_read(&made.def, sizeof made.def, def, "cb_ground_mover_def", error));
    CB_TRY(cb_nav_find_agent(settings, made.def.agent, &made.agent, error));
    CB_TRY(check_mover(&made.def, &settings->agents[made.agent], error));
    made.def.agent = settings->agents[made.agent].name;
    made.height_m = settings->agents[made.agent].height_m;
    made.rank.value = cb_mover_own_rank(&made);
    crowd->movers[index] = made;
    return CB_OK;
}

static cb_status find_mover(const cb_crowd *crowd, uint32_t index, cb_ground_mover **mover)
{
    if (!crowd) {
        return CB_ERR_ARGUMENT;
    }
    if (index >= crowd->def.max_movers || !crowd->movers[index].present) {
        return CB_NOT_FOUND;
    }
    *mover = &crowd->movers[index];
    return CB_OK;
}

cb_status cb_crowd_remove(cb_crowd *crowd, uint32_t index)
{
    cb_ground_mover *mover;
    CB_TRY(find_mover(crowd, index, &mover));
    mover->present = mover->due = false;
    return CB_OK;
}

// False for NaN.
static bool is_modest(cb_vec3 vector)
{
    return cb_dot(vector, vector) <= MOST * MOST;
}

cb_status cb_crowd_steer(cb_crowd *crowd, uint32_t index, const cb_ground_intent *intent)
{
    cb_ground_mover *mover;
    cb_ground_intent ours;
    CB_TRY(find_mover(crowd, index, &mover));
    CB_TRY(cb_def_read(&ours, sizeof ours, intent, "cb_ground_intent", NULL));
    if (ours.kind > CB_GROUND_ROOT_MOTION || !is_modest(ours.facing) || !(ours.remaining_m >= 0) ||
        !(ours.speed_m_s >= 0 && ours.speed_m_s <= MOST) ||
        !(ours.kind == CB_GROUND_TARGET ? cb_point_is_sane : is_modest)(ours.vector)) {
        return CB_ERR_ARGUMENT;
    }
    ours.remaining_m = CB_MIN(ours.remaining_m, MOST);
    mover->intent = ours;
    mover->target_is_local = false;
    return CB_OK;
}

static void set_clamped(cb_ground_mover *mover, bool clamped)
{
    if (mover->clamped != clamped) {
        mover->clamped = clamped;
        mover->placed = true;
        mover->place.polygon = NULL;
        mover->status = clamped ? CB_PENDING : CB_OK;
    }
}

cb_status cb_crowd_follow(cb_crowd *crowd, uint32_t index, const cb_follower_step *step)
{
    cb_follower_step ours;
    CB_TRY(step ? cb_def_read(&ours, sizeof ours, step, "cb_follower_step", NULL)
                : CB_ERR_ARGUMENT);
    const bool on_link = ours.link_kind != NULL;
    // A follower that has no way gives the agent's own position, which is no goal to hold on to.
    const bool goes = !on_link && (ours.arrived || ours.remaining_m > 0);
    const cb_ground_intent intent = {.struct_size = sizeof intent,
                                     .kind = goes ? CB_GROUND_TARGET : CB_GROUND_STAND,
                                     .vector = goes ? ours.target : (cb_vec3){0},
                                     .remaining_m = ours.remaining_m};
    CB_TRY(cb_crowd_steer(crowd, index, &intent));
    cb_ground_mover *mover = &crowd->movers[index];
    if (mover->on_link != on_link) {
        mover->on_link = on_link;
        set_clamped(mover, !on_link);
    }
    return CB_OK;
}

cb_status cb_crowd_set_clamped(cb_crowd *crowd, uint32_t index, bool clamped)
{
    cb_ground_mover *mover;
    CB_TRY(find_mover(crowd, index, &mover));
    set_clamped(mover, clamped);
    return CB_OK;
}

static cb_vec3 turn_with(const cb_frame *from, const cb_frame *to, cb_vec3 way)
{
    return cb_transform_vector(&to->to_world, cb_transform_vector(&from->to_local, way));
}

static void carry(const cb_crowd *crowd, cb_ground_mover *mover, cb_body *body)
{
    const cb_platform *platform =
        mover->platform ? cb_fleet_find(&crowd->ground->fleet, mover->platform) : NULL;
    if (!cb_same_point(body->position, mover->left_at) || (mover->platform && !platform)) {
        cb_mover_board(mover, NULL);
        mover->placed = true;
    } else if (platform) {
        const cb_frame *from = &mover->frame, *to = &platform->frame;
        body->position = cb_frame_to_world(to, cb_frame_to_local(from, body->position));
        body->velocity = turn_with(from, to, body->velocity);
        body->facing = turn_with(from, to, body->facing);
        mover->heading = turn_with(from, to, mover->heading);
        mover->frame = *to;
    }
    mover->left_at = body->position;
}

cb_status cb_crowd_begin(cb_crowd *crowd, cb_body *bodies, uint32_t count, double dt_s)
{
    if (!crowd || (count && !bodies) || count > crowd->def.max_movers ||
        !(dt_s >= 0 && dt_s <= 1)) {
        return CB_ERR_ARGUMENT;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (crowd->movers[i].present &&
            !(cb_point_is_sane(bodies[i].position) && is_modest(bodies[i].velocity) &&
              is_modest(bodies[i].facing))) {
            return CB_ERR_ARGUMENT;
        }
    }
    crowd->bodies = bodies;
    crowd->body_count = count;
    crowd->dt_s = dt_s;
    crowd->epoch = crowd->ground->epoch;
    crowd->tick++;
    for (uint32_t i = 0; i < count; i++) {
        if (crowd->movers[i].present) {
            carry(crowd, &crowd->movers[i], &bodies[i]);
            crowd->movers[i].due = dt_s >= LEAST_TICK_S;
        }
    }
    cb_crowd_take_figures(crowd);
    return CB_OK;
}

cb_status cb_crowd_move(cb_crowd *crowd, cb_nav_query *query, uint32_t first, uint32_t count)
{
    // An update since the tick began may have freed the platforms that movers stand on.
    if (!crowd || !query || query->ground != crowd->ground || first > crowd->body_count ||
        count > crowd->body_count - first || crowd->epoch != crowd->ground->epoch) {
        return CB_ERR_ARGUMENT;
    }
    cb_query_refresh(query);
    for (uint32_t i = first; i < first + count; i++) {
        cb_ground_mover *mover = &crowd->movers[i];
        if (mover->agent == query->agent && mover->due) {
            mover->due = false;
            cb_mover_tick(crowd, query, i);
        }
    }
    return CB_OK;
}

cb_status cb_crowd_get_info(const cb_crowd *crowd, uint32_t index, cb_ground_mover_info *info)
{
    cb_ground_mover *mover;
    CB_TRY(find_mover(crowd, index, &mover));
    const cb_ground_mover_info ours = {.status = mover->status,
                                       .platform = mover->platform,
                                       .clamped = mover->clamped,
                                       .arrived = mover->arrived,
                                       .crowded_out = mover->crowded_out,
                                       .giving_way = mover->giving_way};
    return cb_def_write(info, &ours, sizeof ours);
}
