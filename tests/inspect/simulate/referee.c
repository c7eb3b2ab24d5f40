#include "tests/inspect/simulate/referee.h"

#include "base/random.h"

#include <string.h>

enum { EXAMPLES_OF_EACH = 6 };

const char *const referee_fault_names[FAULT_COUNT] = {"off the mesh",     "in a solid",
                                                      "overlaps a car",   "appeared in view",
                                                      "vanished in view", "jumped"};

// What is asked of each kind of actor. Others are not judged.
static const struct rule {
    const char *kind;
    bool walks, drives;
    double height_m, chest_m, top_m_s;
} rules[] = {{"pedestrian", true, false, 1.7, 1, 12},
             {"puppet", true, false, 1.7, 1, 12},
             {"car", false, true, 1.4, 1, 60},
             {"rat", true, false, 0.1, 0.5, 12},
             {"bird", false, false, 0.2, 0.5, 30}};

static const struct rule *rule_of(const cb_actor_kind *kind)
{
    for (size_t i = 0; i < CB_COUNT_OF(rules); i++) {
        if (strcmp(rules[i].kind, kind->name) == 0) {
            return &rules[i];
        }
    }
    return NULL;
}

cb_status referee_begin(referee *r, const char *world_folder, uint32_t stride, cb_error *error)
{
    *r = (referee){.stride = stride};
    const cb_world_def def = {
        .struct_size = sizeof def, .path = world_folder, .zone_kinds = 1 << CB_ZONE_KIND_GAMEPLAY};
    CB_TRY(cb_world_open(&def, &r->world, error));
    CB_TRY(cb_world_load_near(r->world, (cb_vec3){0, 0, 0}, INFINITY, error));
    CB_TRY(cb_world_update(r->world, error));
    return cb_nav_query_create(r->world, NULL, &r->query, error);
}

void referee_end(referee *r)
{
    cb_nav_query_destroy(r->query);
    cb_world_close(r->world);
    for (size_t i = 0; i < CB_MAX_SYSTEMS; i++) {
        free(r->before[i].items);
    }
    free(r->now.items);
    cb_strings_free(&r->examples);
}

static void blame(referee *r, const cb_game *game, const referee_sighting *s, referee_fault fault)
{
    const cb_vec3 at = s->actor.position;
    if (r->faults[fault]++ < EXAMPLES_OF_EACH) {
        cb_strings_add(&r->examples, "at %.2f s, %s %llu (%s) %s at %.2f,%.2f,%.2f, %.0f m away",
                       game->time_s, s->kind->name, (unsigned long long)s->actor.id,
                       s->kind->states[s->actor.state].name, referee_fault_names[fault], at.x, at.y,
                       at.z, cb_distance(at, game->tick.eye));
    }
}

static cb_vec3 raised(cb_vec3 point, double by_m)
{
    return (cb_vec3){point.x, point.y + by_m, point.z};
}

static bool sees_point(const referee *r, const cb_tick *tick, cb_vec3 point)
{
    const cb_vec3 way = cb_sub(point, tick->eye), forward = tick->forward;
    const cb_vec3 side = cb_cross(forward, (cb_vec3){0, 1, 0});
    const cb_vec3 right = cb_length(side) > 1e-6 ? cb_normalise(side) : (cb_vec3){1, 0, 0};
    const double half_m = cb_dot(way, forward) * tan(tick->fov_y_degrees * CB_PI / 360);
    bool clear = false;
    return fabs(cb_dot(way, cb_cross(right, forward))) < half_m &&
           fabs(cb_dot(way, right)) < half_m * tick->aspect &&
           cb_collision_test_sight(r->world, tick->eye, point, &clear) == CB_OK && clear;
}

// Its top or its middle.
static bool sees(const referee *r, const cb_tick *tick, const referee_sighting *s)
{
    const double height_m = rule_of(s->kind)->height_m;
    return sees_point(r, tick, raised(s->actor.position, height_m)) ||
           sees_point(r, tick, raised(s->actor.position, height_m / 2));
}

// Within 5 cm, seen from above, and within a step's height. Beside a kerb, or where the heights of
// two tiles differ, the nearest point in space is not the one underfoot, so it looks from several.
static bool is_on_mesh(const referee *r, cb_vec3 at)
{
    static const double lifts_m[] = {0, -0.1, 0.1, -0.2, 0.2, -0.35, 0.35};
    for (size_t i = 0; i < CB_COUNT_OF(lifts_m); i++) {
        cb_vec3 nearest;
        if (cb_nav_find_nearest(r->query, raised(at, lifts_m[i]), 0.15, &nearest) == CB_OK &&
            hypot(nearest.x - at.x, nearest.z - at.z) <= 0.05) {
            return true;
        }
    }
    return false;
}

// A chest, or a car's body, clear of kerbs and of the mesh's error in height, that touches a
// surface or has come through one.
static bool meets_solid(const referee *r, const referee_sighting *s)
{
    const double chest_m = rule_of(s->kind)->chest_m;
    const cb_vec3 from = raised(s->checked_at, chest_m), to = raised(s->actor.position, chest_m);
    cb_collision_hit hit = {.struct_size = sizeof hit};
    if (cb_collision_cast_sphere(r->world, from, to, 0.1, &hit) != CB_OK || hit.blocked) {
        return true;
    }
    if (!rule_of(s->kind)->drives) {
        return false;
    }
    const double half_yaw = atan2f(s->actor.facing_x, s->actor.facing_z) / 2;
    const cb_vec3 half_size_m = {s->actor.width_m / 2, 0.2, s->actor.length_m / 2};
    return cb_collision_cast_box(r->world, to, to, half_size_m,
                                 (double[]){0, sin(half_yaw), 0, cos(half_yaw)}, &hit) != CB_OK ||
           hit.blocked;
}

static void check_place(referee *r, const cb_game *game, referee_sighting *s)
{
    r->checks++;
    if (rule_of(s->kind)->walks && !is_on_mesh(r, s->actor.position)) {
        blame(r, game, s, FAULT_OFF_MESH);
    }
    if (meets_solid(r, s)) {
        blame(r, game, s, FAULT_IN_SOLID);
    }
    s->checked_at = s->actor.position;
}

static double reach_along(const cb_actor *car, double x, double z)
{
    return (fabs(car->facing_x * x + car->facing_z * z) * car->length_m +
            fabs(car->facing_z * x - car->facing_x * z) * car->width_m) /
           2;
}

// Two rectangles are apart if their shadows are apart along a side of either.
static bool cars_overlap(const cb_actor *a, const cb_actor *b)
{
    const cb_vec3 gap = cb_sub(b->position, a->position);
    const double axes[4][2] = {{a->facing_x, a->facing_z},
                               {a->facing_z, -a->facing_x},
                               {b->facing_x, b->facing_z},
                               {b->facing_z, -b->facing_x}};
    bool overlap = fabs(gap.y) < 1.5;
    for (int i = 0; overlap && i < 4; i++) {
        const double x = axes[i][0], z = axes[i][1];
        overlap = fabs(gap.x * x + gap.z * z) < reach_along(a, x, z) + reach_along(b, x, z);
    }
    return overlap;
}

static void check_cars(referee *r, const cb_game *game)
{
    for (size_t i = 0; i < r->now.count; i++) {
        const referee_sighting *car = &r->now.items[i];
        for (size_t k = car->actor.length_m > 0 ? 0 : i; k < i; k++) {
            if (cars_overlap(&car->actor, &r->now.items[k].actor)) {
                blame(r, game, car, FAULT_CARS_OVERLAP);
            }
        }
    }
}

// At a cut, the whole picture is new.
static void check_unseen(referee *r, const cb_game *game, const referee_sighting *s,
                         referee_fault fault)
{
    if (!game->is_cut && sees(r, &game->tick, s)) {
        blame(r, game, s, fault);
    }
}

static void follow(referee *r, const cb_game *game, const referee_sighting *was,
                   referee_sighting *is)
{
    if (cb_distance(was->actor.position, is->actor.position) >
        0.5 + rule_of(is->kind)->top_m_s * game->tick.dt_s) {
        blame(r, game, is, FAULT_JUMPED);
    } else {
        is->checked_at = was->checked_at;
    }
    if ((cb_scramble(is->actor.id) + game->ticks) % r->stride == 0) {
        check_place(r, game, is);
    }
}

static int compare_ids(const void *a, const void *b)
{
    return CB_COMPARE(((const referee_sighting *)a)->actor.id,
                      ((const referee_sighting *)b)->actor.id);
}

static void compare_ticks(referee *r, const cb_game *game, const referee_sightings *before)
{
    for (size_t old = 0, i = 0; i <= r->now.count; i++) {
        const uint64_t id = i < r->now.count ? r->now.items[i].actor.id : UINT64_MAX;
        for (; old < before->count && before->items[old].actor.id < id; old++) {
            r->departures++;
            check_unseen(r, game, &before->items[old], FAULT_VANISHED);
        }
        if (i < r->now.count && old < before->count && before->items[old].actor.id == id) {
            follow(r, game, &before->items[old++], &r->now.items[i]);
        } else if (i < r->now.count) {
            r->arrivals++;
            check_unseen(r, game, &r->now.items[i], FAULT_APPEARED);
            check_place(r, game, &r->now.items[i]);
        }
    }
}

static bool watch_system(referee *r, const cb_game *game, const cb_game_system *system,
                         referee_sightings *before)
{
    r->now.count = 0;
    for (size_t i = 0; i < system->actors.count; i++) {
        const cb_actor *actor = &system->actors.items[i];
        const cb_actor_kind *kind = &system->row->kinds[actor->kind];
        if (rule_of(kind) && !CB_PUSH(r->now, (referee_sighting){*actor, kind, actor->position})) {
            return false;
        }
    }
    cb_sort(r->now.items, r->now.count, sizeof *r->now.items, compare_ids);
    compare_ticks(r, game, before);
    check_cars(r, game);
    const referee_sightings spare = *before;
    *before = r->now;
    r->now = spare;
    return true;
}

// Each step is judged by the solids that stood when it was taken, so a change of state waits for
// this.
static void check_everyone(referee *r, const cb_game *game)
{
    for (size_t i = 0; i < game->system_count; i++) {
        for (size_t k = 0; k < r->before[i].count; k++) {
            check_place(r, game, &r->before[i].items[k]);
        }
    }
}

static cb_status copy_states(referee *r, const cb_game *game, cb_error *error)
{
    bool has_checked = false;
    cb_state_info theirs = {.struct_size = sizeof theirs}, ours = theirs;
    for (uint32_t i = 0; cb_world_get_state_info(game->world, i, &theirs) == CB_OK; i++) {
        CB_TRY(cb_world_get_state_info(r->world, i, &ours));
        if (strcmp(ours.value, theirs.value) != 0) {
            if (!has_checked) {
                check_everyone(r, game);
            }
            has_checked = true;
            CB_TRY(cb_world_set_state(r->world, theirs.name, theirs.value, error));
            CB_TRY(cb_world_update(r->world, error));
        }
    }
    return CB_OK;
}

cb_status referee_watch(referee *r, const cb_game *game, cb_error *error)
{
    CB_TRY(copy_states(r, game, error));
    for (size_t i = 0; i < game->system_count; i++) {
        if (!watch_system(r, game, &game->systems[i], &r->before[i])) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}
