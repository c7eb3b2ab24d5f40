// The shipped hunter on a quay. Every tick is checked against the scene's boxes.
#include "base/file.h"
#include "base/random.h"
#include "base/text.h"
#include "citybake/bot_combat.h"
#include "citybake/reload.h"
#include "citybake/zones.h"
#include "tests/runtime/ai/arena.h"

#define REACH_M 1.2

// The land, the bed, a wall, a roof and a pile. The water is east of x = 0.
static const cb_box boxes[] = {{{-40, -11, -20}, {0, 0, 20}},
                               {{0, -11, -20}, {30, -10, 20}},
                               {{-21, 0, 4}, {-20, 4, 16}},
                               {{-38, 3, -18}, {-28, 3.5, -8}},
                               {{10, -10, 10}, {12, 2, 12}}};

static void bake_quay(int health)
{
    cb_writer scene = {0};
    cb_writer_format(&scene,
                     "{'version': 1, 'settings': {'tile_size': 64}, 'bots': ['shipped.json',"
                     "'more.json'], 'materials': {'sea': {'water': true}}, 'agents': {"
                     "'walker': {'radius': 0.5}, 'diver': {'radius': 0.5, 'media': ['air',"
                     "'water']}}, 'states': {'crate': ['off', 'on']}, 'objects': [{'type': 'box',"
                     "'position': [-4, 1, -17], 'size': [2, 2, 2], 'when': {'crate': ['on']}},");
    for (size_t i = 0; i < CB_COUNT_OF(boxes); i++) {
        const cb_vec3 at = cb_lerp(boxes[i].min, boxes[i].max, 0.5);
        const cb_vec3 size = cb_sub(boxes[i].max, boxes[i].min);
        cb_writer_format(&scene, "{'type': 'box', 'position': [%g, %g, %g], 'size': [%g, %g, %g]},",
                         at.x, at.y, at.z, size.x, size.y, size.z);
    }
    cb_writer_format(&scene,
                     "{'type': 'box', 'position': [15, -5.5, 0], 'size': [30, 9, 40], "
                     "'material': 'sea'}]}%c",
                     0);
    write_scene("scene.json", (const char *)scene.data);
    scene.size = 0;
    cb_error error;
    assert_ok(
        cb_file_read(CB_TEST_SOURCE_DIR "/fixtures/bots/wildlife.json", 1 << 20, &scene, &error),
        error);
    write_bytes("shipped.json", scene.data, scene.size);
    cb_writer_free(&scene);
    char *more = cb_format("{'classes': {'inland': {'extends': 'hunter', 'health': %d, "
                           "'hunter': {'routine': {'water_m': 5}}}}}",
                           health);
    write_scene("more.json", more);
    free(more);
    bake_products("scene.json", "world", "nav,collision,svo,ai");
}

static void open_quay(arena *a, uint64_t seed, double hz, cb_vec3 player)
{
    arena_open(a, &(cb_bots_def){.struct_size = sizeof(cb_bots_def), .seed = seed});
    a->tick.dt_s = 1 / hz;
    a->tick.player.position = player;
}

static void step(arena *a, cb_bot_id id)
{
    const int calls = a->game.calls;
    arena_step(a);
    assert_int_equal(a->game.calls, calls);
    const cb_bot_info info = arena_info(a, id);
    const cb_vec3 at = info.body.position;
    // Close over the land, its position is that of its feet.
    const cb_vec3 middle = {at.x, at.x < 0 && at.y > -0.01 ? CB_MAX(at.y, 0.5) : at.y, at.z};
    for (size_t i = 0; i < CB_COUNT_OF(boxes); i++) {
        assert_that(cb_box_distance(boxes[i], middle) > 0.3,
                    "at %g s it is in box %zu, at %g,%g,%g (%s)", a->time_s, i, at.x, at.y, at.z,
                    info.state);
    }
}

static const arena_event *await(arena *a, cb_bot_id id, cb_event_kind kind, double seconds)
{
    uint32_t seen = a->event_count;
    for (const double end_s = a->time_s + seconds; a->time_s < end_s;) {
        for (step(a, id); seen < a->event_count; seen++) {
            if (a->events[seen].event.kind == kind) {
                return &a->events[seen];
            }
        }
    }
    const cb_bot_info info = arena_info(a, id);
    fail_msg("no %s by %g s; it is at %g,%g,%g (%s)", cb_event_name(kind), a->time_s,
             info.body.position.x, info.body.position.y, info.body.position.z, info.state);
    abort();
}

static void check_warps(double hz)
{
    static const struct {
        const char *attack;
        cb_vec3 hunter, player;
    } cases[] = {{"lunge", {-15, 0, 0}, {-8, 0, 1}},    {"lunge", {-15, 0, 0}, {-11, 0, 0}},
                 {"peck", {-15, 0, 0}, {-12, 0, 0}},    {"pounce", {-15, 6, 0}, {-7, 0, 0}},
                 {"snatch", {-15, 9, 0}, {-9, 9.5, 0}}, {"ram", {8, -5, 0}, {14, -5.5, 1}}};
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        arena a;
        open_quay(&a, 1, hz, cases[i].player);
        const cb_bot_id id = arena_add(&a, "hunter", cases[i].hunter, CB_BOT_PLAYER);
        if (hz >= 30) { // It sidesteps in the update frames.
            step(&a, id);
            a.tick.player.position.z += 0.4;
        }
        await(&a, id, CB_EVENT_ATTACK_HIT, 2.5);
        assert_string_equal(a.events[0].name, cases[i].attack);
        const cb_bot_info info = arena_info(&a, id);
        assert_near(cb_distance(info.body.position, a.tick.player.position), REACH_M, 0.01);
        assert_int_equal(info.swims, cases[i].player.y < 0);
        assert_int_equal(arena_count(&a, CB_EVENT_LAND, id),
                         strcmp(cases[i].attack, "pounce") == 0);
        arena_close(&a);
    }
}

static void check_loop(void)
{
    arena a;
    open_quay(&a, 1, 30, (cb_vec3){-5, 0, 0});
    const cb_bot_id id = arena_add(&a, "hunter", (cb_vec3){-19, 0, 0}, CB_BOT_PLAYER);
    step(&a, id);
    assert_string_equal(arena_info(&a, id).state, "intercept");
    const cb_vec3 from = await(&a, id, CB_EVENT_ATTACK_WARNING, 3)->event.at;
    assert_near(cb_distance(from, a.tick.player.position), 7.85, 0.15); // The trigger's far end.
    arena_run(&a, 0.5);
    a.tick.player.position.z += 2; // After the update frames, a dodge works.
    await(&a, id, CB_EVENT_ATTACK_MISSED, 0.5);
    assert_true(cb_distance(await(&a, id, CB_EVENT_EVADE, 6)->event.at, a.tick.player.position) <=
                2.5);
    arena_run(&a, 1.2);
    assert_true(cb_distance(arena_info(&a, id).body.position, a.tick.player.position) > 3);
    await(&a, id, CB_EVENT_ATTACK_HIT, 10);
    arena_close(&a);
}

// Once the lunge has begun, its target slips behind the wall, where the warp would reach.
static void check_wall(void)
{
    arena a;
    open_quay(&a, 1, 4, (cb_vec3){-19.2, 0, 10});
    const cb_bot_id id = arena_add(&a, "hunter", (cb_vec3){-15, 0, 10}, CB_BOT_PLAYER);
    await(&a, id, CB_EVENT_ATTACK_WARNING, 0.25);
    a.tick.player.position.x = -23;
    await(&a, id, CB_EVENT_ATTACK_MISSED, 1);
    assert_near(arena_info(&a, id).body.position.x, -19.4, 0.25);
    arena_close(&a);
}

// The straight line is under the roof from end to end, so the first search finds no way up.
static void check_roof(void)
{
    arena a;
    open_quay(&a, 1, 30, (cb_vec3){-33, 9, -13});
    const cb_bot_id id = arena_add(&a, "hunter", (cb_vec3){-33, 0, -13}, CB_BOT_PLAYER);
    await(&a, id, CB_EVENT_TAKEOFF, 3);
    arena_close(&a);
}

static void check_changes(void)
{
    arena a;
    cb_error error;
    open_quay(&a, 1, 30, (cb_vec3){15, -5, 0});
    const cb_bot_id id = arena_add(&a, "inland", (cb_vec3){-6, 0, 0}, CB_BOT_PLAYER);
    await(&a, id, CB_EVENT_TAKEOFF, 5);
    bake_quay(200);
    assert_ok(cb_world_reload(a.world, &error), error);
    assert_ok(cb_world_load_near(a.world, (cb_vec3){0}, INFINITY, &error), error);
    arena_step(&a);
    assert_near(arena_info(&a, id).health, 200, 0);
    await(&a, id, CB_EVENT_DIVE, 10);
    for (uint32_t zone = 0; zone < cb_world_zone_count(a.world); zone++) {
        (void)cb_world_unload_zone(a.world, zone, NULL);
    }
    arena_run(&a, 3);
    assert_ok(cb_world_load_near(a.world, (cb_vec3){0}, INFINITY, &error), error);
    arena_step(&a);
    await(&a, id, CB_EVENT_ATTACK_HIT, 15);
    arena_close(&a);
}

static void hide(arena *a)
{
    const cb_bot_player player = {.struct_size = sizeof player, .is_hidden = true};
    assert_int_equal(cb_bots_set_player(a->bots, &player, NULL), CB_OK);
}

static void check_routine(void)
{
    static const cb_event_kind order[] = {CB_EVENT_TAKEOFF, CB_EVENT_DIVE, CB_EVENT_SURFACE,
                                          CB_EVENT_LAND};
    arena a;
    open_quay(&a, 2, 20, (cb_vec3){-39, 0, 19});
    hide(&a);
    cb_bot_id id = arena_add(&a, "hunter", (cb_vec3){-10, 0, 0}, 0);
    for (uint32_t i = 0; i < 9; i++) {
        await(&a, id, order[i % 4], 25);
        assert_int_equal(a.event_count, i + 1);
    }
    // It carries a load, so put in the water it plans anew, and spreads that at once.
    assert_int_equal(cb_bots_place(a.bots, id, &(cb_body){.position = {5, -5, 0}}), CB_OK);
    step(&a, id);
    assert_string_equal(arena_info(&a, id).animation, "spread");
    assert_int_equal(cb_bots_remove(a.bots, id, NULL), CB_OK);

    // With no water in range, the plan backs out of its takeoff.
    id = arena_add(&a, "inland", (cb_vec3){-25, 0, 0}, 0);
    bool has_gathered = false;
    for (const double end_s = a.time_s + 30; a.time_s < end_s;) {
        step(&a, id);
        has_gathered |= strcmp(arena_info(&a, id).animation, "gather") == 0;
    }
    assert_true(has_gathered && arena_count(&a, CB_EVENT_TAKEOFF, id) == 0);
    arena_close(&a);
}

// The player turns up in the open, behind the wall, under the roof, in the water and in the air.
static uint64_t chase(uint64_t seed, double hz)
{
    static const cb_vec3 places[] = {{-8, 0, -5},    {-21.8, 0, 10}, {-19.2, 0, 10}, {-33, 0, -13},
                                     {13, -6, 11},   {20, -3, -10},  {2, -8, 0},     {-1, 0, 15},
                                     {20, -1.2, 10}, {-10, 8, 0}};
    arena a;
    open_quay(&a, seed, hz, places[0]);
    const cb_bot_id id = arena_add(&a, "hunter", (cb_vec3){-14, 0, 0}, CB_BOT_PLAYER);
    for (int i = 0; i < 8; i++) {
        seed = cb_scramble(seed + 1);
        a.tick.player.position = places[seed % CB_COUNT_OF(places)];
        await(&a, id, CB_EVENT_ATTACK_HIT, 45);
    }
    arena_hit(&a, id, "heavy", 1000);
    arena_run(&a, 4);
    assert_near(cb_length(arena_info(&a, id).body.velocity), 0, 1e-9);
    arena_close(&a);
    return a.hash;
}

// Four hunters follow the player into the water, across a change of state. With several workers
// they are updated last first.
static uint64_t hunt_as_a_pack(uint32_t workers)
{
    enum { PACK = 4, HZ = 15 };
    arena a;
    cb_error error;
    arena_open(&a, &(cb_bots_def){sizeof(cb_bots_def), .worker_count = workers, .seed = 3});
    a.tick.dt_s = 1.0 / HZ;
    a.tick.player.position = (cb_vec3){-5, 0, 0};
    cb_bot_id ids[PACK];
    for (int i = 0; i < PACK; i++) {
        ids[i] = arena_add(&a, "hunter", (cb_vec3){-16, 0, 4 * i - 9}, CB_BOT_PLAYER);
    }
    for (int frame = 0; frame < 25 * HZ; frame++) {
        a.tick.player.position = frame < 4 * HZ ? a.tick.player.position : (cb_vec3){15, -5, 0};
        if (frame == 5 * HZ) {
            assert_ok(cb_world_set_state(a.world, "crate", "on", &error), error);
        }
        uint32_t left;
        arena_before_tick(&a);
        assert_ok(cb_bots_begin(a.bots, &a.tick, &left, &error), error);
        for (; workers > 1 && left > 0; left--) {
            assert_int_equal(cb_bots_update(a.bots, left % workers, left - 1, 1), CB_OK);
        }
        assert_int_equal(cb_bots_end(a.bots), CB_OK);
        arena_after_tick(&a);
    }
    for (int i = 0; i < PACK; i++) {
        assert_that(arena_count(&a, CB_EVENT_DIVE, ids[i]) > 0, "hunter %d never dives", i);
        assert_that(arena_count(&a, CB_EVENT_ATTACK_HIT, ids[i]) > 0, "hunter %d never hits", i);
    }
    arena_close(&a);
    return a.hash;
}

TEST(it_hunts_and_lives_in_three_media)
{
    bake_quay(100);
    static const double rates[] = {1, 7, 30, 240};
    for (size_t i = 0; i < CB_COUNT_OF(rates); i++) {
        check_warps(rates[i]);
    }
    check_loop();
    check_wall();
    check_roof();
    check_routine();
    check_changes();
    assert_true(hunt_as_a_pack(1) == hunt_as_a_pack(3));
    assert_true(chase(1, 30) == chase(1, 30));
    for (uint64_t seed = 2; seed < 6; seed++) {
        chase(seed, seed % 2 ? 10 : 60);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {scratch_test(it_hunts_and_lives_in_three_media)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
