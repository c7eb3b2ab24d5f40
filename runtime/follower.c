#include "runtime/follower.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "citybake/platforms.h"
#include "citybake/routes.h"
#include "runtime/ground/recheck.h"
#include "runtime/world.h"

enum { DEFAULT_POINTS = 64, LEAST_POINTS = 4, MAX_POINTS = 1 << 20 };

#define DEFAULT_REACH_M 0.2
#define DEFAULT_STRAY_M 1.5

// A way that ends at a zone which was not resident is extended once its end is this near.
#define LOOK_AHEAD_M 64.0

// A way this short is found by one search of resident ground, which costs far less than a route.
#define SHORT_WAY_M 64.0

// A point that stays where it is on its platform, or in the city if that is zero.
typedef struct anchor {
    cb_vec3 at;
    cb_platform_id platform;
} anchor;

typedef struct corner {
    anchor anchor;
    const cb_nav_path_link *link; // Set if a link leads to it from the corner before.
} corner;

struct cb_follower {
    const cb_world *world;
    cb_follower_def def;
    bool has_goal, has_plan;
    anchor goal;

    cb_status status;                // Of the last plan.
    bool arrives;                    // The corners lead all the way.
    bool overflowed;                 // They do not, but only for want of room.
    uint64_t planned_at, checked_at; // The ground's epochs.
    double slack_m; // How far off the mesh the agent stood, which does not count as straying.
    uint32_t count, next;
    corner *corners;
    cb_vec3 *points; // The corners in the world, as of this update.
    cb_nav_path_link *links;
};

static cb_status check_def(cb_follower_def *def, cb_error *error)
{
    def->max_points = def->max_points ? def->max_points : DEFAULT_POINTS;
    def->reach_m = def->reach_m == 0 ? DEFAULT_REACH_M : def->reach_m;
    def->stray_m = def->stray_m == 0 ? DEFAULT_STRAY_M : def->stray_m;
    if (def->max_points < LEAST_POINTS || def->max_points > MAX_POINTS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "max_points must be from %d to %d", LEAST_POINTS,
                       MAX_POINTS);
    }
    if (!(def->reach_m > 0 && def->stray_m >= def->reach_m)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "reach_m must be above zero, and at most stray_m");
    }
    return CB_OK;
}

cb_status cb_follower_create(const cb_world *world, const cb_follower_def *def,
                             cb_follower **follower, cb_error *error)
{
    if (!world || !follower) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a follower needs a world, and somewhere to be put");
    }
    *follower = NULL;
    cb_follower_def ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_follower_def", error));
    CB_TRY(check_def(&ours, error));
    const cb_allocator *allocator = &cb_world_store(world)->allocator;
    cb_follower *made = cb_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    made->world = world;
    made->def = ours;
    made->corners = cb_allocate(allocator, ours.max_points, sizeof *made->corners);
    made->points = cb_allocate(allocator, ours.max_points, sizeof *made->points);
    made->links = cb_allocate(allocator, ours.max_points, sizeof *made->links);
    if (!made->corners || !made->points || !made->links) {
        cb_follower_destroy(made);
        return CB_FAIL_MEMORY(error);
    }
    *follower = made;
    return CB_OK;
}

void cb_follower_destroy(cb_follower *follower)
{
    if (follower) {
        const cb_allocator *allocator = &cb_world_store(follower->world)->allocator;
        cb_release(allocator, follower->corners);
        cb_release(allocator, follower->points);
        cb_release(allocator, follower->links);
        cb_release(allocator, follower);
    }
}

static anchor anchor_at(const cb_follower *f, cb_nav_query *query, cb_vec3 point)
{
    anchor made = {point, 0};
    if (query->ground->has_frames && cb_nav_find_platform(query, point, &made.platform) == CB_OK &&
        made.platform && cb_platform_to_local(f->world, made.platform, point, &made.at) == CB_OK) {
        return made;
    }
    return (anchor){point, 0};
}

// False if its platform is gone.
static bool locate(const cb_follower *f, anchor a, cb_vec3 *point)
{
    *point = a.at;
    return !a.platform || cb_platform_to_world(f->world, a.platform, a.at, point) == CB_OK;
}

static bool is_sound(const cb_follower *f, const cb_nav_query *query, cb_vec3 point)
{
    return f && query && query->ground == cb_world_ground(f->world) && cb_point_is_sane(point);
}

cb_status cb_follower_set_goal(cb_follower *follower, cb_nav_query *query, cb_vec3 goal)
{
    if (!is_sound(follower, query, goal)) {
        return CB_ERR_ARGUMENT;
    }
    follower->goal = anchor_at(follower, query, goal);
    follower->has_goal = true;
    follower->has_plan = false;
    return CB_OK;
}

static cb_status find_way(cb_nav_query *query, cb_vec3 from, cb_vec3 to, cb_nav_path *path,
                          bool *arrives)
{
    *arrives = cb_distance(from, to) <= SHORT_WAY_M &&
               cb_nav_find_path(query, from, to, path) == CB_OK && path->length_m <= SHORT_WAY_M;
    if (*arrives) {
        return CB_OK;
    }
    cb_nav_route route = {.struct_size = sizeof route};
    const cb_status status = cb_nav_find_route(query, from, to, &route, path);
    *arrives = status == CB_OK && route.arrives;
    return status;
}

static cb_status plan(cb_follower *f, cb_nav_query *query, cb_vec3 from, cb_vec3 to)
{
    cb_nav_path path = {.struct_size = sizeof path,
                        .capacity = f->def.max_points,
                        .points = f->points,
                        .links = f->links,
                        .link_capacity = f->def.max_points};
    // A path that does not fit still fills the buffers with its beginning.
    const cb_status status = find_way(query, from, to, &path, &f->arrives);
    f->overflowed = status == CB_ERR_NO_ROOM;
    f->status = f->overflowed ? CB_OK : status;
    f->status = f->status == CB_OK && path.count == 0 ? CB_NOT_LOADED : f->status;
    f->count = f->status == CB_OK ? CB_MIN(path.count, path.capacity) : 0;
    f->next = 1;
    f->slack_m = f->count ? cb_level_distance(from, f->points[0]) : 0;
    f->has_plan = true;
    f->planned_at = f->checked_at = query->ground->epoch;
    for (uint32_t i = 0, link = 0; i < f->count; i++) {
        const bool by_link = link < path.link_count && f->links[link].point + 1 == i;
        f->corners[i] =
            (corner){anchor_at(f, query, f->points[i]), by_link ? &f->links[link] : NULL};
        link += by_link;
    }
    return f->status;
}

static bool is_on_link(const cb_follower *f)
{
    return f->next < f->count && f->corners[f->next].link;
}

// How far along the present leg a position is, seen from above, from 0 at its start to 1 at its
// end.
static double progress(const cb_follower *f, cb_vec3 position)
{
    const cb_vec3 start = f->points[f->next - 1];
    cb_vec3 leg = cb_sub(f->points[f->next], start);
    leg.y = 0;
    const double whole = cb_dot(leg, leg);
    return whole > 0 ? cb_dot(cb_sub(position, start), leg) / whole : 1;
}

static bool has_reached_next(const cb_follower *f, const cb_nav_query *query, cb_vec3 position)
{
    const cb_vec3 target = f->points[f->next];
    const double away_m = cb_level_distance(position, target);
    const double height_m = query->ground->settings.agents[query->agent].height_m;
    if (is_on_link(f)) { // A lift's two ends differ only in height.
        return cb_distance(position, target) <= f->def.reach_m ||
               (away_m <= f->def.reach_m && fabs(position.y - target.y) <= height_m / 4 &&
                cb_distance(position, target) < cb_distance(position, f->points[f->next - 1]));
    }
    // A plain corner may be swept past, but the goal and the start of a link must be met.
    const bool may_pass = f->next + 1 < f->count && !f->corners[f->next + 1].link;
    return fabs(position.y - target.y) <= height_m &&
           (away_m <= f->def.reach_m ||
            (may_pass && away_m <= f->def.stray_m && progress(f, position) >= 1));
}

// The point of the present leg that is level with the agent and nearest to it.
static cb_vec3 foot_on_leg(const cb_follower *f, cb_vec3 position)
{
    const double t = progress(f, position);
    cb_vec3 foot = cb_lerp(f->points[f->next - 1], f->points[f->next], CB_CLAMP(t, 0, 1));
    foot.y = position.y;
    return foot;
}

static bool is_still_open(const cb_follower *f, cb_nav_query *query, cb_vec3 from)
{
    cb_place place;
    bool open = cb_recheck_start(query, from, &place);
    for (uint32_t i = f->next; open && i < f->count; i++) {
        open = (f->corners[i].link ? cb_recheck_link : cb_recheck_leg)(query, f->points[i], &place);
    }
    return open;
}

// An agent that has fallen to another storey is level with its leg's end, and cannot reach it.
static bool is_under_or_over(const cb_follower *f, const cb_nav_query *query, cb_vec3 position)
{
    const cb_vec3 target = f->points[f->next];
    return cb_level_distance(position, target) <= f->def.reach_m &&
           fabs(position.y - target.y) > query->ground->settings.agents[query->agent].height_m;
}

static bool needs_repair(cb_follower *f, cb_nav_query *query, cb_vec3 position)
{
    if (f->next == f->count) {
        return cb_level_distance(position, f->points[f->count - 1]) > f->def.stray_m + f->slack_m;
    }
    if (is_on_link(f)) {
        return false;
    }
    const cb_vec3 foot = foot_on_leg(f, position);
    const bool changed = f->checked_at != query->ground->epoch;
    f->checked_at = query->ground->epoch;
    return cb_level_distance(position, foot) > f->def.stray_m + f->slack_m ||
           is_under_or_over(f, query, position) || (changed && !is_still_open(f, query, foot));
}

static double remaining_m(const cb_follower *f, cb_vec3 position)
{
    double sum = 0;
    for (uint32_t i = f->next; i < f->count; i++) {
        sum += cb_distance(i == f->next ? position : f->points[i - 1], f->points[i]);
    }
    return sum;
}

static bool needs_extending(const cb_follower *f, const cb_nav_query *query, cb_vec3 position)
{
    if (f->arrives || is_on_link(f)) {
        return false;
    }
    return f->overflowed
               ? f->next + 1 >= f->count
               : f->planned_at != query->ground->epoch && remaining_m(f, position) < LOOK_AHEAD_M;
}

static void advance(cb_follower *f, const cb_nav_query *query, cb_vec3 position)
{
    while (f->next < f->count && has_reached_next(f, query, position)) {
        f->next++;
    }
}

// False if a platform that the way crosses is gone.
static bool carry_corners(cb_follower *f)
{
    bool whole = true;
    for (uint32_t i = f->next - 1; i < f->count; i++) {
        whole = locate(f, f->corners[i].anchor, &f->points[i]) && whole;
    }
    return whole;
}

static cb_status keep_way(cb_follower *f, cb_nav_query *query, cb_vec3 position, bool may_search,
                          bool *repaired)
{
    cb_vec3 goal;
    if (!f->has_goal || !locate(f, f->goal, &goal)) {
        return CB_NOT_FOUND;
    }
    if (f->has_plan && f->status == CB_OK) {
        // The way is checked before the agent moves on, so that it never enters a link that is
        // gone.
        *repaired = !carry_corners(f) ||
                    (f->checked_at != query->ground->epoch && needs_repair(f, query, position));
        if (!*repaired) {
            advance(f, query, position);
            *repaired = needs_repair(f, query, position);
        }
        if (!*repaired && !needs_extending(f, query, position)) {
            return CB_OK;
        }
    } else if (f->has_plan && f->status != CB_OFF_MESH && f->planned_at == query->ground->epoch) {
        // Only the world can mend this, whereas an agent may step back on the mesh.
        return f->status;
    } else {
        *repaired = f->has_plan;
    }
    if (!may_search) {
        f->has_plan = false;
        return CB_PENDING;
    }
    CB_TRY(plan(f, query, position, goal));
    advance(f, query, position);
    return CB_OK;
}

cb_status cb_follower_update(cb_follower *follower, cb_nav_query *query, cb_vec3 position,
                             cb_follower_step *step)
{
    return cb_follower_try(follower, query, position, true, step);
}

cb_status cb_follower_try(cb_follower *follower, cb_nav_query *query, cb_vec3 position,
                          bool may_search, cb_follower_step *step)
{
    if (!is_sound(follower, query, position) || !step) {
        return CB_ERR_ARGUMENT;
    }
    cb_follower *f = follower;
    cb_follower_step ours = {.target = position};
    cb_status status = keep_way(f, query, position, may_search, &ours.repaired);
    if (status == CB_OK && f->next == f->count) {
        ours.arrived = f->arrives;
        ours.target = f->arrives ? f->points[f->count - 1] : position;
        status = f->arrives ? CB_OK : CB_NOT_LOADED;
    } else if (status == CB_OK) {
        const cb_nav_path_link *link = f->corners[f->next].link;
        ours.target = f->points[f->next];
        ours.link_kind = link ? link->kind : NULL;
        ours.link_name = link ? link->name : NULL;
        ours.remaining_m = remaining_m(f, position);
    }
    ours.repaired = ours.repaired && status == CB_OK;
    CB_TRY(cb_def_write(step, &ours, sizeof ours));
    return status;
}
