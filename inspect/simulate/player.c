#include "inspect/simulate/player.h"

#include "citybake/air_path.h"

static const double walk_m_s = 5, flight_m_s = 32, roam_m = 100, leap_m_s = 10;

static const double swim_m_s = 2;
static const double bank_m = 8; // How far it leaps into the water, or climbs out of it.

// A crime's cut-out may land on the player, who then has this far to step to the mesh.
static const double snap_m = 8;

static bool needs_mesh(const cb_cues *cues)
{
    const uint32_t types = 1U << CB_CUE_WALK | 1U << CB_CUE_ROAM | 1U << CB_CUE_FIGHT |
                           1U << CB_CUE_SNEAK | 1U << CB_CUE_PERCH | 1U << CB_CUE_SPAWN |
                           1U << CB_CUE_DRIVE | 1U << CB_CUE_FEND;
    bool needs = false;
    for (size_t i = 0; i < cues->count; i++) {
        needs |= types >> cues->items[i].type & 1;
    }
    return needs;
}

static cb_status open_water(cb_player *player, const cb_player_script *script, cb_error *error)
{
    const cb_air_query_def def = {.struct_size = sizeof def, .agent = script->swimmer};
    cb_air_info info = {.struct_size = sizeof info};
    for (size_t i = 0; i < script->steps.count && !player->water; i++) {
        const cb_cue *step = &script->steps.items[i];
        if (step->type != CB_CUE_SWIM) {
            continue;
        }
        cb_status status = cb_air_query_create(player->world, &def, &player->water, error);
        if (status == CB_OK && cb_air_query_get_info(player->water, &info) == CB_OK &&
            !(info.media & CB_MEDIUM_WATER)) {
            status =
                CB_FAIL(error, CB_ERR_INPUT,
                        "give the player a \"swimmer\": an agent that has the medium \"water\"");
        }
        if (status != CB_OK) {
            cb_error_prefix(error, "%s", step->place);
            return status;
        }
    }
    return CB_OK;
}

cb_status cb_player_create(const cb_world *world, const cb_scenario *scenario, uint64_t seed,
                           cb_player *player, cb_error *error)
{
    const cb_player_script *script = &scenario->player;
    *player = (cb_player){.world = world,
                          .random = seed,
                          .body = {.position = script->position, .facing = {0, 0, 1}},
                          .look_at.x = NAN,
                          .forward = {0, 0, 1}};
    CB_TRY(open_water(player, script, error));
    if (!needs_mesh(&script->steps) && !needs_mesh(&scenario->actions)) {
        return CB_OK;
    }
    const cb_nav_query_def def = {.struct_size = sizeof def,
                                  .agent = script->agent,
                                  .snap_m = snap_m,
                                  .flags = CB_NAV_FOLLOW_GROUND};
    const cb_status status = cb_nav_query_create(world, &def, &player->query, error);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s", script->place);
        return status;
    }
    return cb_follower_create(world, NULL, &player->follower, error);
}

void cb_player_destroy(cb_player *player)
{
    cb_follower_destroy(player->follower);
    cb_nav_query_destroy(player->query);
    cb_air_query_destroy(player->water);
}

void cb_body_face(cb_body *body, cb_vec3 point)
{
    const cb_vec3 level = {point.x - body->position.x, 0, point.z - body->position.z};
    if (cb_length(level) > 1e-3) {
        body->facing = cb_normalise(level);
    }
}

// True once the player is there.
static bool head_for(cb_player *player, cb_vec3 target, double speed_m_s, double dt_s)
{
    cb_body *body = &player->body;
    cb_body_face(body, target);
    const cb_vec3 way = cb_sub(target, body->position);
    const double left_m = cb_length(way), stride_m = speed_m_s * dt_s;
    const bool arrives = left_m <= stride_m;
    const cb_vec3 stride = arrives ? way : cb_scale(way, stride_m / left_m);
    body->position = arrives ? target : cb_add(body->position, stride);
    body->velocity = cb_scale(stride, 1 / dt_s);
    return arrives;
}

static cb_vec3 above(cb_vec3 point, double height_m)
{
    return (cb_vec3){point.x, point.y + height_m, point.z};
}

cb_vec3 cb_player_ground(const cb_player *player)
{
    return above(player->body.position, -player->height_m);
}

static cb_status walk(cb_player *player, cb_vec3 goal, double speed_m_s, double dt_s)
{
    if (!player->has_goal) {
        CB_TRY(cb_follower_set_goal(player->follower, player->query, goal));
        player->has_goal = true;
    }
    cb_follower_step step = {.struct_size = sizeof step};
    const cb_status status =
        cb_follower_update(player->follower, player->query, cb_player_ground(player), &step);
    if (status == CB_NOT_LOADED) {
        return CB_PENDING;
    }
    if (status != CB_OK || step.arrived) {
        player->has_goal = false;
        return status;
    }
    head_for(player, above(step.target, player->height_m), speed_m_s, dt_s);
    return CB_PENDING;
}

void cb_player_pursue(cb_player *player, cb_vec3 goal, double speed_m_s, double dt_s)
{
    player->has_goal = false;
    walk(player, goal, speed_m_s, dt_s);
}

void cb_player_slide(cb_player *player, cb_vec3 stride, double dt_s)
{
    const cb_vec3 from = cb_player_ground(player);
    cb_nav_hit hit = {.struct_size = sizeof hit};
    if (cb_nav_cast_ray(player->query, from, cb_add(from, stride), &hit) == CB_OK) {
        player->body.position = above(hit.point, player->height_m);
        player->body.velocity = cb_scale(cb_sub(hit.point, from), 1 / dt_s);
    }
}

void cb_player_rise_to(cb_player *player, double height_m, double dt_s)
{
    const double most_m = leap_m_s * dt_s;
    const double rise_m = CB_CLAMP(height_m - player->height_m, -most_m, most_m);
    player->height_m += rise_m;
    player->body.position.y += rise_m;
    player->body.velocity.y += rise_m / dt_s;
}

void cb_player_zip_to(cb_player *player, cb_vec3 perch, double ground_y, double dt_s)
{
    head_for(player, perch, flight_m_s, dt_s);
    player->height_m = CB_MAX(player->body.position.y - ground_y, 0);
}

void cb_player_board(cb_player *player)
{
    if (!player->query ||
        cb_nav_find_platform(player->query, cb_player_ground(player), &player->platform) != CB_OK ||
        cb_platform_to_local(player->world, player->platform, player->body.position,
                             &player->aboard) != CB_OK) {
        player->platform = 0;
    }
}

void cb_player_ride(cb_player *player)
{
    if (player->platform) {
        cb_platform_to_world(player->world, player->platform, player->aboard,
                             &player->body.position);
    }
}

// A goal that cannot be drawn or reached now is replaced at the next tick.
static void roam(cb_player *player, const cb_cue *step, double dt_s)
{
    cb_vec3 goal = player->body.position;
    if (player->has_goal ||
        cb_nav_find_random_point(player->query, goal, cb_number_or(step->radius_m, roam_m),
                                 &player->random, &goal) == CB_OK) {
        walk(player, goal, cb_number_or(step->speed_m_s, walk_m_s), dt_s);
    }
}

// It goes out over the water before it drops, and rises before it steps ashore.
static cb_status plan_swim(cb_player *player, cb_vec3 to)
{
    const cb_vec3 from = player->body.position;
    cb_vec3 entry, end, *points = player->strokes;
    cb_air_path path = {
        .struct_size = sizeof path, .capacity = CB_PLAYER_MAX_STROKES - 3, .points = points + 1};
    CB_TRY(cb_air_find_nearest(player->water, CB_MEDIUM_WATER, from, bank_m, &entry));
    CB_TRY(cb_air_find_nearest(player->water, CB_MEDIUM_WATER, to, bank_m, &end));
    CB_TRY(cb_air_find_path(player->water, entry, end, &path));
    points[0] = (cb_vec3){entry.x, from.y, entry.z};
    points[path.count + 1] = (cb_vec3){end.x, to.y, end.z};
    points[path.count + 2] = to;
    player->stroke = 0;
    player->stroke_count = path.count + 3;
    return CB_OK;
}

static cb_status swim(cb_player *player, cb_vec3 to, double speed_m_s, double dt_s)
{
    const cb_status status = player->has_goal ? CB_OK : plan_swim(player, to);
    if (status != CB_OK) {
        return status == CB_NOT_LOADED ? CB_PENDING : status;
    }
    player->has_goal = true;
    player->height_m = 0;
    player->stroke += head_for(player, player->strokes[player->stroke], speed_m_s, dt_s);
    return player->stroke < player->stroke_count ? CB_PENDING : CB_OK;
}

static cb_status move(cb_player *player, const cb_cue *step, double dt_s)
{
    if (step->type == CB_CUE_WALK || step->type == CB_CUE_ROAM || step->type == CB_CUE_WAIT ||
        step->type == CB_CUE_HIDE) {
        cb_player_rise_to(player, 0, dt_s);
    }
    if (step->type == CB_CUE_WALK) {
        return walk(player, step->to, cb_number_or(step->speed_m_s, walk_m_s), dt_s);
    }
    if (step->type == CB_CUE_SWIM) {
        return swim(player, step->to, cb_number_or(step->speed_m_s, swim_m_s), dt_s);
    }
    if (step->type == CB_CUE_FLY) {
        player->height_m = 0;
        const double speed_m_s = cb_number_or(step->speed_m_s, flight_m_s);
        return head_for(player, step->to, speed_m_s, dt_s) ? CB_OK : CB_PENDING;
    }
    if (step->type == CB_CUE_ROAM) {
        roam(player, step, dt_s);
    }
    return player->step_s + dt_s / 2 < step->seconds ? CB_PENDING : CB_OK;
}

void cb_player_end_step(cb_player *player)
{
    player->step_s = 0;
    player->has_goal = false;
}

cb_status cb_player_move(cb_player *player, const cb_cue *step, double dt_s)
{
    player->step_s += dt_s;
    const cb_status status = move(player, step, dt_s);
    if (status != CB_PENDING) {
        cb_player_end_step(player);
    }
    return status;
}

// Both are unit vectors.
static cb_vec3 turn_towards(cb_vec3 from, cb_vec3 to, double most_degrees)
{
    double sine, cosine;
    cb_sin_cos_degrees(fmin(most_degrees, 180), &sine, &cosine);
    if (cb_dot(from, to) >= cosine - 1e-12) {
        return to;
    }
    cb_vec3 side = cb_sub(to, cb_scale(from, cb_dot(from, to)));
    if (cb_length(side) < 1e-6) {
        side = cb_cross(from, fabs(from.y) < 0.9 ? (cb_vec3){0, 1, 0} : (cb_vec3){1, 0, 0});
    }
    const cb_vec3 turned = cb_add(cb_scale(from, cosine), cb_scale(side, sine / cb_length(side)));
    return cb_normalise(turned);
}

// A wall behind the player pulls the camera in.
static cb_vec3 place_eye(const cb_player *player, cb_vec3 head, double behind_m)
{
    const cb_vec3 eye = cb_sub(head, cb_scale(player->forward, behind_m));
    cb_collision_hit hit = {.struct_size = sizeof hit};
    return cb_collision_cast_sphere(player->world, head, eye, 0.2, &hit) == CB_OK ? hit.position
                                                                                  : eye;
}

void cb_player_film(cb_player *player, const cb_camera_rig *rig, cb_tick *tick)
{
    const cb_vec3 head = cb_add(player->body.position, (cb_vec3){0, rig->above_m, 0});
    const cb_vec3 way = cb_sub(cb_point_or(player->look_at, head), head);
    const cb_vec3 wanted = cb_length(way) > 1e-3 ? cb_normalise(way) : player->body.facing;
    player->forward = turn_towards(player->forward, wanted, rig->turn_degrees_per_s * tick->dt_s);
    tick->player = player->body;
    tick->eye = place_eye(player, head, rig->behind_m);
    tick->forward = player->forward;
    tick->fov_y_degrees = rig->fov_y_degrees;
    tick->aspect = rig->aspect;
}
