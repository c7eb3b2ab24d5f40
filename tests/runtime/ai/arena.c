#include "tests/runtime/ai/arena.h"

#include "base/random.h"
#include "base/text.h"

#include <stdio.h>

static const char scene[] =
    "{'version': 1, 'settings': {'tile_size': 32}, 'bots': ['bots.json'],"
    "'states': {'gate': ['open', 'shut']},"
    "'agents': {'walker': {}, 'flyer': {'media': ['air'], 'radius': 0.5}},"
    "'platforms': {'truck': {'objects': ["
    " {'type': 'box', 'position': [0, -0.25, 0], 'size': [16, 0.5, 6]}]}},"
    "'objects': [%s"
    " {'type': 'box', 'position': [0, -0.5, 0], 'size': [48, 1, 48]},"
    " {'type': 'box', 'position': [12, 2, 0], 'size': [1, 4, 12]},"
    " {'type': 'box', 'position': [-20, 1.5, -20], 'size': [8, 3, 8]},"
    " {'type': 'link', 'name': 'steps', 'kind': 'jump', 'from': [-14, 0, -20],"
    "  'to': [-17.5, 3, -20], 'both_ways': true},"
    " {'type': 'box', 'position': [32, -0.5, 0], 'size': [4, 1, 4]},"
    " {'type': 'box', 'position': [0, 1, 12], 'size': [12, 2, 0.5], 'when': {'gate': ['shut']}}]}";

void arena_bake(const char *bots, const char *objects, const char *more_products)
{
    char *text = cb_format(scene, objects ? objects : "");
    char *only = cb_format("nav,collision,ai%s%s", more_products ? "," : "",
                           more_products ? more_products : "");
    assert_that(text && only, "out of memory");
    write_scene("bots.json", bots);
    write_scene("scene.json", text);
    bake_products("scene.json", "world", only);
    free(text);
    free(only);
}

void arena_open(arena *a, const cb_bots_def *def)
{
    cb_error error;
    *a = (arena){
        .tick = {.struct_size = sizeof a->tick, .dt_s = 1.0 / ARENA_HZ, .player.facing = {1, 0, 0}},
        .game.failing_call = -1,
        .has_camera = true,
        .events = calloc(ARENA_MAX_EVENTS, sizeof *a->events)};
    assert_non_null(a->events);
    assert_int_equal(game_open_world_with(&a->game, CB_WORLD_RELOADABLE, &a->world), CB_OK);
    assert_ok(cb_world_load_near(a->world, (cb_vec3){0}, INFINITY, &error), error);
    assert_ok(cb_world_update(a->world, &error), error);
    assert_ok(cb_bots_create(a->world, def, &a->bots, &error), error);
}

void arena_close(arena *a)
{
    cb_bots_destroy(a->bots);
    cb_world_close(a->world);
    free(a->events);
    assert_int_equal(a->game.held, 0);
}

cb_bot_id arena_add(arena *a, const char *class_name, cb_vec3 at, cb_bot_id target)
{
    const cb_vec3 player = a->tick.player.position;
    const cb_bot_def def = {
        .struct_size = sizeof def,
        .class_name = class_name,
        .body = {.position = at, .facing = {player.x - at.x, 0, player.z - at.z}},
        .target = target};
    cb_bot_id id;
    cb_error error;
    assert_ok(cb_bots_add(a->bots, &def, &id, &error), error);
    return id;
}

void arena_before_tick(arena *a)
{
    cb_error error;
    cb_body *player = &a->tick.player;
    player->position = cb_add(player->position, cb_scale(player->velocity, a->tick.dt_s));
    a->tick.eye =
        cb_add(player->position, cb_add(cb_scale(player->facing, -4), (cb_vec3){0, 2, 0}));
    a->tick.forward = a->has_camera ? player->facing : (cb_vec3){0};
    a->time_s += a->tick.dt_s;
    assert_ok(cb_world_update(a->world, &error), error);
}

static void stir(arena *a, uint64_t value)
{
    a->hash = cb_scramble(a->hash + 1) ^ value;
}

static void stir_point(arena *a, cb_vec3 point)
{
    uint64_t bits[3];
    memcpy(bits, &point, sizeof bits);
    for (int i = 0; i < 3; i++) {
        stir(a, bits[i]);
    }
}

void arena_after_tick(arena *a)
{
    for (cb_event event = {.struct_size = sizeof event}; cb_bots_poll(a->bots, &event);) {
        assert_int_not_equal(event.kind, CB_EVENT_LOST);
        stir(a, event.kind);
        stir(a, event.who);
        stir(a, event.other);
        if (a->event_count < ARENA_MAX_EVENTS) {
            arena_event *kept = &a->events[a->event_count++];
            *kept = (arena_event){.event = event, .time_s = a->time_s};
            (void)snprintf(kept->name, sizeof kept->name, "%s", event.name);
            kept->event.name = kept->name;
        }
    }
    for (cb_bot_id id = cb_bots_next(a->bots, 0); id; id = cb_bots_next(a->bots, id)) {
        const cb_bot_info info = arena_info(a, id);
        stir_point(a, info.body.position);
        stir_point(a, info.body.facing);
        stir(a, info.animation_serial);
    }
}

void arena_step(arena *a)
{
    cb_error error;
    arena_before_tick(a);
    assert_ok(cb_bots_tick(a->bots, &a->tick, &error), error);
    arena_after_tick(a);
}

void arena_run(arena *a, double seconds)
{
    for (long left = lround(seconds / a->tick.dt_s); left > 0; left--) {
        arena_step(a);
    }
}

const arena_event *arena_await(arena *a, cb_event_kind kind, double seconds)
{
    uint32_t seen = a->event_count;
    for (long left = lround(seconds / a->tick.dt_s); left > 0; left--) {
        arena_step(a);
        for (; seen < a->event_count; seen++) {
            if (a->events[seen].event.kind == kind) {
                return &a->events[seen];
            }
        }
    }
    return NULL;
}

uint32_t arena_count(const arena *a, cb_event_kind kind, cb_bot_id who)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->event_count; i++) {
        count += a->events[i].event.kind == kind && (!who || a->events[i].event.who == who);
    }
    return count;
}

cb_bot_info arena_info(const arena *a, cb_bot_id id)
{
    cb_bot_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_bots_get_info(a->bots, id, &info), CB_OK);
    return info;
}

void arena_hit(arena *a, cb_bot_id victim, const char *kind, double damage)
{
    const cb_bot_hit hit = {.struct_size = sizeof hit,
                            .victim = victim,
                            .attacker = CB_BOT_PLAYER,
                            .kind = kind,
                            .damage = damage};
    cb_error error;
    assert_ok(cb_bots_report_hit(a->bots, &hit, &error), error);
}

void arena_command(arena *a, cb_bot_id id, cb_bot_command command)
{
    cb_error error;
    command.struct_size = sizeof command;
    assert_ok(cb_bots_command(a->bots, id, &command, &error), error);
}
