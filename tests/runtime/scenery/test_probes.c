// Reflection probes: where they are put, and how a cache hands them to a game.
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "tests/runtime/republish.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#define BOX(x, y, z, w, h, d)                                                                      \
    "{'type': 'box', 'position': [" #x "," #y "," #z "], 'size': [" #w "," #h "," #d "]},"
#define GROUND BOX(64, -0.5, 64, 128, 1, 128)
#define TOWER BOX(30, 25, 30, 20, 50, 20)
// Its inside runs from 85 to 95 in x and z, and is 4 m high.
#define ROOM                                                                                       \
    BOX(84.5, 2, 90, 1, 4, 12)                                                                     \
    BOX(95.5, 2, 90, 1, 4, 12)                                                                     \
    BOX(90, 2, 84.5, 12, 4, 1) BOX(90, 2, 95.5, 12, 4, 1) BOX(90, 4.5, 90, 12, 1, 12)
#define STATES                                                                                     \
    "'states': {'act': ['1', '2'], 'time': ['day', 'night']}, 'settings': {'light_states': "       \
    "['time']},"

enum { STEPS = 12, SLOTS = 64 };

static void bake(const char *keys, const char *objects)
{
    char *text = cb_format("{'version': 1, %s 'objects': [%s]}", keys, objects);
    write_scene("scene.json", text);
    free(text);
    bake_products("scene.json", "world", "probes");
}

static cb_probe_cache *make_cache(const cb_world *world, uint32_t slots, cb_vec3 viewer)
{
    const cb_probe_cache_def def = {.struct_size = sizeof def, .slot_count = slots};
    cb_probe_cache *cache;
    cb_error error;
    assert_ok(cb_probe_cache_create(world, &def, &cache, &error), error);
    assert_int_equal(cb_probe_cache_update(cache, viewer), CB_OK);
    return cache;
}

static int do_all_steps(cb_probe_cache *cache)
{
    int count = 0;
    for (cb_probe_step step = {.struct_size = sizeof step};
         cb_probe_cache_next_step(cache, &step) == CB_OK;) {
        count++;
    }
    return count;
}

static size_t list_probes(const cb_probe_cache *cache, cb_probe_info probes[SLOTS])
{
    size_t count = 0;
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        probes[count].struct_size = sizeof *probes;
        count += cb_probe_cache_get_slot(cache, slot, &probes[count]) == CB_OK;
    }
    return count;
}

static cb_probe_info leader_at(const cb_probe_cache *cache, cb_vec3 at)
{
    cb_probe_blend blend;
    cb_probe_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_probe_cache_blend(cache, at, &blend), CB_OK);
    assert_true(blend.count > 0);
    assert_int_equal(cb_probe_cache_get_slot(cache, blend.slots[0], &info), CB_OK);
    return info;
}

TEST(streets_roofs_and_rooms_get_probes_and_a_room_keeps_its_own)
{
    bake("", GROUND TOWER ROOM);
    cb_world *world = open_world("world");
    cb_probe_cache *cache = make_cache(world, 0, (cb_vec3){64, 2, 64});
    assert_true(do_all_steps(cache) < 20 * STEPS);
    assert_near(leader_at(cache, (cb_vec3){30, 51, 30}).position.y, 52, 0.1);
    assert_near(leader_at(cache, (cb_vec3){110, 1, 20}).position.y, 2, 0.1);
    const cb_probe_info room = leader_at(cache, (cb_vec3){85, 0, 94.9});
    assert_true(room.indoors);
    assert_near(cb_distance(room.min, (cb_vec3){85, 0, 85}), 0, 0.4);
    assert_near(cb_distance(room.max, (cb_vec3){95, 4, 95}), 0, 0.4);
    assert_false(leader_at(cache, (cb_vec3){84, 2, 90}).indoors);
    cb_probe_cache_destroy(cache);
    cb_world_close(world);
}

TEST(no_probe_is_in_a_solid_or_under_water)
{
    uint64_t random = 7;
    cb_box boxes[41] = {{{0, -9, 0}, {40, 5, 128}}};
    cb_writer text = {0};
    cb_writer_format(&text,
                     GROUND "{'type': 'water', 'position': [20, -2, 64], 'size': [40, 14, 128]},");
    for (size_t i = 1; i < CB_COUNT_OF(boxes); i++) {
        double v[6];
        for (int k = 0; k < 6; k++) {
            v[k] = cb_random_between(&random, 1, k == 0 || k == 2 ? 127 : 24);
        }
        boxes[i] = (cb_box){{v[0] - v[3] / 2, v[1] - v[4] / 2, v[2] - v[5] / 2},
                            {v[0] + v[3] / 2, v[1] + v[4] / 2, v[2] + v[5] / 2}};
        cb_writer_format(&text, "{'type': 'box', 'position': [%f, %f, %f], 'size': [%f, %f, %f]},",
                         v[0], v[1], v[2], v[3], v[4], v[5]);
    }
    bake("", (const char *)text.data);
    cb_writer_free(&text);
    cb_world *world = open_world("world");
    cb_probe_cache *cache = make_cache(world, 1024, (cb_vec3){64, 2, 64});
    uint32_t slot = 0;
    for (cb_probe_info info = {.struct_size = sizeof info};
         cb_probe_cache_get_slot(cache, slot, &info) == CB_OK; slot++) {
        for (size_t i = 0; i < CB_COUNT_OF(boxes); i++) {
            assert_true(cb_box_distance(boxes[i], info.position) > 0.2);
        }
    }
    assert_true(slot > 10);
    cb_probe_cache_destroy(cache);
    cb_world_close(world);
}

TEST(each_probe_gets_six_faces_and_then_its_mips_nearest_first)
{
    bake("", GROUND TOWER);
    cb_world *world = open_world("world");
    const cb_vec3 viewer = {100, 2, 100};
    cb_probe_cache *cache = make_cache(world, 0, viewer);
    cb_probe_info probes[SLOTS];
    double last_m = 0;
    for (size_t i = 0, count = list_probes(cache, probes); i < count; i++) {
        cb_probe_step step = {.struct_size = sizeof step};
        for (uint32_t k = 0; k < STEPS; k++) {
            cb_probe_blend blend;
            assert_int_equal(cb_probe_cache_blend(cache, viewer, &blend), CB_OK);
            assert_true(i > 0 || blend.count == 0);
            assert_int_equal(cb_probe_cache_next_step(cache, &step), CB_OK);
            assert_true(step.face == (k < 6 ? k : 0) && step.mip == (k < 6 ? 0 : k - 5));
            assert_true(k == 0 ? cb_distance(step.position, viewer) >= last_m
                               : cb_distance(step.position, viewer) == last_m);
            last_m = cb_distance(step.position, viewer);
        }
        assert_near(cb_distance(leader_at(cache, step.position).position, step.position), 0, 0);
    }
    assert_true(last_m > 0 && do_all_steps(cache) == 0);
    cb_probe_cache_destroy(cache);
    cb_world_close(world);
}

static void weigh(const cb_probe_cache *cache, cb_vec3 at, float weights[SLOTS])
{
    cb_probe_blend blend;
    assert_int_equal(cb_probe_cache_blend(cache, at, &blend), CB_OK);
    memset(weights, 0, SLOTS * sizeof *weights);
    double total = 0;
    for (uint32_t i = 0; i < blend.count; i++) {
        total += weights[blend.slots[i]] = blend.weights[i];
    }
    assert_near(total, 1, 1e-6);
}

TEST(a_journey_evicts_those_behind_and_pacing_evicts_none)
{
    bake("", BOX(512, -0.5, 64, 1024, 1, 128));
    cb_world *world = open_world("world");
    cb_probe_cache *cache = make_cache(world, 8, (cb_vec3){0, 2, 64});
    for (int x = 0; x <= 1000; x += 25) {
        for (int pace = 0; pace < 6; pace++) {
            assert_int_equal(cb_probe_cache_update(cache, (cb_vec3){x + pace % 2 * 4, 2, 64}),
                             CB_OK);
            const int steps = do_all_steps(cache);
            assert_true(pace < 2 || steps == 0);
        }
        cb_probe_info probes[SLOTS];
        assert_int_equal(list_probes(cache, probes), 8);
        for (int i = 0; i < 8; i++) {
            assert_true(probes[i].ready && fabs(probes[i].position.x - x) < 200);
        }
    }
    float before[SLOTS], after[SLOTS];
    for (int i = 0; i < 2000; i++) {
        weigh(cache, (cb_vec3){900 + i * 0.05, 2, 60}, before);
        weigh(cache, (cb_vec3){900.05 + i * 0.05, 2, 60}, after);
        for (int slot = 0; slot < 8; slot++) {
            assert_near(after[slot], before[slot], 0.01);
        }
    }
    cb_probe_cache_destroy(cache);
    cb_world_close(world);
}

TEST(light_states_start_all_again_and_others_only_move_probes)
{
    bake(STATES, GROUND
         "{'type': 'probe', 'position': [9, 30, 9], 'size': [4, 6, 8], 'when': {'act': ['2']}}");
    cb_world *world = open_world("world");
    const cb_vec3 viewer = {9, 30, 9};
    cb_probe_cache *cache = make_cache(world, 0, viewer);
    const int steps = do_all_steps(cache);
    switch_state(world, "act", "2");
    assert_int_equal(cb_probe_cache_update(cache, viewer), CB_OK);
    assert_int_equal(do_all_steps(cache), STEPS);
    assert_near(cb_distance(leader_at(cache, viewer).max, (cb_vec3){11, 33, 13}), 0, 0);
    switch_state(world, "time", "night");
    assert_int_equal(cb_probe_cache_update(cache, viewer), CB_OK);
    assert_int_equal(do_all_steps(cache), steps + STEPS);
    assert_int_equal(cb_probe_cache_invalidate(cache, viewer, 1), CB_OK);
    assert_int_equal(do_all_steps(cache), STEPS);

    for (uint32_t zone = 0; zone < cb_world_zone_count(world); zone++) {
        assert_int_equal(cb_world_unload_zone(world, zone, NULL), CB_OK);
    }
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    assert_int_equal(cb_probe_cache_update(cache, viewer), CB_OK);
    cb_probe_info probes[SLOTS];
    assert_int_equal(list_probes(cache, probes), 0);
    cb_probe_cache_destroy(cache);
    cb_world_close(world);
}

TEST(a_reload_starts_again_and_frames_allocate_nothing)
{
    republish("probes", "", THREE_SLABS);
    game self = {.failing_call = -1};
    cb_world *world = republished_open(&self);
    const cb_vec3 viewer = {24, 2, 8};
    assert_int_equal(cb_world_load_near(world, viewer, INFINITY, NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    cb_probe_cache *cache = make_cache(world, 0, viewer);
    assert_int_equal(do_all_steps(cache), 3 * STEPS);
    republish("probes", "", SLAB(8) SLAB(24));
    cb_error error;
    assert_ok(cb_world_reload(world, &error), error);
    assert_ok(cb_world_update(world, &error), error);
    const int calls = self.calls;
    assert_int_equal(cb_probe_cache_update(cache, viewer), CB_OK);
    assert_int_equal(do_all_steps(cache), 2 * STEPS);
    assert_int_equal(self.calls, calls);
    cb_probe_cache_destroy(cache);
    cb_world_close(world);
    assert_int_equal(self.held, 0);
}

TEST(a_designer_hears_of_a_probe_that_is_buried_or_astray)
{
    write_scene("scene.json", "{'version': 1, 'objects': [" GROUND TOWER
                              "{'type': 'probe', 'name': 'lobby', 'position': [30, 2, 30]},"
                              "{'type': 'probe', 'position': [60, 2, 60]},"
                              "{'type': 'probe', 'position': [900, 2, 30]}]}");
    const cJSON *report = citybake(0, "build", "scene.json", "-o", "world", "--only", "probes",
                                   "--no-cache", "--json")
                              ->json;
    assert_int_equal(cJSON_GetArraySize(json_at(report, "warnings")), 2);
    assert_contains(json_text(report, "warnings.0"), "lobby");
    assert_contains(json_text(report, "warnings.1"), "no geometry");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(streets_roofs_and_rooms_get_probes_and_a_room_keeps_its_own),
        scratch_test(no_probe_is_in_a_solid_or_under_water),
        scratch_test(each_probe_gets_six_faces_and_then_its_mips_nearest_first),
        scratch_test(a_journey_evicts_those_behind_and_pacing_evicts_none),
        scratch_test(light_states_start_all_again_and_others_only_move_probes),
        scratch_test(a_reload_starts_again_and_frames_allocate_nothing),
        scratch_test(a_designer_hears_of_a_probe_that_is_buried_or_astray),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
