// What the director holds in the world, through endings, failures, saves and reloads.
#include "base/hash.h"
#include "base/random.h"
#include "runtime/world.h"
#include "tests/runtime/life/plaza.h"

#include <stdio.h>

#define NONE ((cb_director_pace){0})

typedef struct save {
    uint8_t world[512], director[1024];
    size_t world_size, size;
} save;

static int bake(void **state)
{
    scratch_enter(state);
    plaza_bake(false);
    return 0;
}

static void open_idle(plaza *p, bool streams)
{
    plaza_open(p, streams);
    plaza_direct(p, 1, NONE, NONE);
}

static bool is_cut_at(const plaza *p, cb_vec3 at)
{
    const cb_nav_query_def def = {sizeof def, .max_nodes = 64};
    cb_nav_query *query;
    assert_int_equal(cb_nav_query_create(p->world, &def, &query, NULL), CB_OK);
    cb_vec3 nearest;
    const cb_status status = cb_nav_find_nearest(query, at, 0.5, &nearest);
    cb_nav_query_destroy(query);
    return status == CB_OFF_MESH;
}

static void assert_ends(plaza *p, uint64_t id, cb_ending ending)
{
    const cb_event event = plaza_await(p, CB_EVENT_CRIME_ENDED, 2);
    assert_int_equal(event.who, id);
    assert_int_equal((int)event.value, ending);
    plaza_update(p);
    plaza_update(p);
}

TEST(test_props_come_first_and_leave_with_the_last_that_uses_them)
{
    const cb_vec3 south = {0, 0, 20};
    for (int streams = 0; streams < 2; streams++) {
        plaza p;
        open_idle(&p, streams);
        assert_false(plaza_has_props(&p) || is_cut_at(&p, south));
        const uint64_t first = plaza_stage(&p, "mug-s");
        assert_true(plaza_has_props(&p));
        const uint64_t second = plaza_stage(&p, "mug-n");
        assert_true(is_cut_at(&p, south));
        cb_director_end(p.director, first);
        assert_ends(&p, first, CB_ENDING_BY_GAME);
        assert_true(plaza_has_props(&p) && !is_cut_at(&p, south));
        p.tick.player.position.z = 17; // leave_m is 37.5.
        assert_int_equal(plaza_await(&p, CB_EVENT_CRIME_ENDED, 2).who, 0);
        p.tick.player.position.z = 18;
        assert_ends(&p, second, CB_ENDING_PLAYER_LEFT);
        assert_false(plaza_has_props(&p) || plaza_cutouts(&p));
        plaza_stage(&p, "mug-s");
        plaza_close(&p);
    }
}

TEST(test_a_state_ends_only_what_it_turns_off)
{
    plaza p;
    open_idle(&p, false);
    const uint64_t scam = plaza_stage(&p, "scam-w");
    plaza_stage(&p, "mug-s");
    cb_world_set_state(p.world, "act", "2", NULL);
    assert_ends(&p, scam, CB_ENDING_SITE_OFF);
    assert_int_equal(plaza_cutouts(&p), 1);
    assert_int_equal(cb_director_force(p.director, "scam-w", NULL, NULL), CB_NOT_FOUND);
    plaza_close(&p);
}

TEST(test_an_asset_that_cannot_be_read_is_dropped_and_rests)
{
    for (int streams = 0; streams < 2; streams++) {
        plaza p;
        plaza_open(&p, streams);
        plaza_direct(&p, 1, (cb_director_pace){.cap = 1}, NONE);
        cb_director_forbid(p.director, CB_SUBJECT_ASSET, "scam", true);
        cb_director_forbid(p.director, CB_SUBJECT_ASSET, "heist", true);
        uint32_t zone;
        assert_int_equal(cb_world_find_zone(p.world, "spawn/mug", &zone, NULL), CB_OK);
        char path[64];
        snprintf(path, sizeof path, "world/%s",
                 cb_zone_file_name_of(cb_world_store(p.world)->table.zones[zone].digest).text);
        assert_int_equal(rename(path, "aside"), 0);
        const cb_event event = plaza_await(&p, CB_EVENT_INCIDENT_DROPPED, 12);
        assert_int_equal(rename("aside", path), 0);
        assert_int_equal((int)event.value, CB_ENDING_LOAD_FAILED);
        assert_int_equal(plaza_await(&p, CB_EVENT_CRIME_STARTED, 59).who, 0);
        assert_int_equal(plaza_cutouts(&p), 0);
        assert_int_not_equal(plaza_await(&p, CB_EVENT_CRIME_STARTED, 5).who, 0);
        plaza_close(&p);
    }
}

static save save_of(const plaza *p)
{
    save s = {0};
    assert_int_equal(cb_world_save(p->world, s.world, sizeof s.world, &s.world_size), CB_OK);
    assert_int_equal(cb_director_save(p->director, NULL, 0, &s.size), CB_ERR_NO_ROOM);
    assert_int_equal(cb_director_save(p->director, s.director, sizeof s.director, &s.size), CB_OK);
    return s;
}

static uint32_t restore(plaza *p, const save *s)
{
    uint32_t skipped;
    cb_error error;
    assert_ok(cb_world_restore(p->world, s->world, s->world_size, NULL, &error), error);
    assert_ok(cb_director_restore(p->director, s->director, s->size, &skipped, &error), error);
    return skipped;
}

// One step of a game that wanders, ends incidents and changes acts. Returns a sum of what it saw.
static uint64_t play_on(plaza *p, uint64_t step)
{
    uint64_t random = step;
    p->tick.player.position.x = (double)(step / 8 % 7) * 8 - 24;
    cb_incident incident = {.struct_size = sizeof incident};
    plaza_step(p);
    if (cb_director_get_incident(p->director, cb_random_below(&random, 12), &incident)) {
        cb_director_end(p->director, incident.id);
    }
    cb_world_set_state(p->world, "act", step / 50 % 2 ? "2" : "1", NULL);
    cb_director_forbid(p->director, CB_SUBJECT_SITE, step % 40 ? "" : "bare", step % 80 == 0);
    uint64_t sum = (uint64_t)plaza_cutouts(p);
    for (const cb_event *event = p->events; event < p->events + p->event_count; event++) {
        sum = cb_scramble(sum + cb_hash_text(event->name) + event->who * 64 + event->kind * 8ULL +
                          (uint64_t)event->value);
    }
    return sum;
}

TEST(test_a_restored_run_goes_on_as_the_original)
{
    enum { STEPS = 240, SAVES = 20 };
    const cb_director_pace pace = {.cap = 2, .cooldown_s = 2, .no_repeats = 1, .forget_s = 9};
    static save saves[SAVES];
    uint64_t sums[STEPS];
    plaza original, other;
    plaza_open(&original, false);
    plaza_direct(&original, 1, pace, pace);
    int events = 0;
    for (uint64_t step = 0; step < STEPS; step++) {
        if (step % 7 == 0 && step / 7 < SAVES) {
            saves[step / 7] = save_of(&original);
        }
        sums[step] = play_on(&original, step);
        events += original.event_count;
    }
    assert_true(events > 50);
    plaza_open(&other, false);
    plaza_direct(&other, 2, pace, pace);
    for (uint64_t i = 0; i < SAVES; i++) {
        assert_int_equal(restore(&other, &saves[i]), 0);
        for (uint64_t step = 7 * i; step < 7 * i + 100; step++) {
            assert_int_equal(play_on(&other, step), sums[step]);
        }
    }
    plaza_close(&original);
    plaza_close(&other);
}

TEST(test_the_two_saves_neither_double_nor_lose_a_cutout)
{
    // The game's own cut-out gets the id that the director's has in the other run.
    const cb_cutout_def car = {sizeof car, .centre = {9, 0, 0}, .size_m = {1, 1, 1}};
    plaza p, other;
    open_idle(&p, false);
    cb_cutout_id id;
    assert_int_equal(cb_cutout_add(p.world, &car, &id, NULL), CB_OK);
    plaza_stage(&p, "mug-s");
    const save s = save_of(&p);
    open_idle(&other, false);
    plaza_stage(&other, "mug-n");
    assert_int_equal(cb_world_restore(other.world, s.world, s.world_size, NULL, NULL), CB_OK);
    assert_int_equal(plaza_cutouts(&other), 1);
    plaza_step(&other);
    assert_int_equal(plaza_cutouts(&other), 2);
    restore(&other, &s);
    plaza_update(&other);
    assert_true(plaza_cutouts(&other) == 2 && is_cut_at(&other, (cb_vec3){0, 0, 20}));
    assert_true(plaza_has_props(&other));
    assert_int_equal(cb_cutout_remove(other.world, id), CB_OK);
    assert_int_equal(cb_cutout_remove(p.world, id), CB_OK);
    plaza_close(&p);
    plaza_close(&other);
}

TEST(test_a_damaged_save_or_no_memory_changes_nothing)
{
    plaza p;
    open_idle(&p, false);
    plaza_stage(&p, "mug-s");
    const save s = save_of(&p);
    for (size_t size = 0; size < s.size; size++) {
        save cut = s; // With a sound checksum, so that the reader itself must notice.
        const uint64_t checksum = cb_hash64(cut.director, size - CB_MIN(size, 8));
        memcpy(cut.director + size - CB_MIN(size, 8), &checksum, 8);
        assert_int_equal(cb_director_restore(p.director, cut.director, size, NULL, NULL),
                         CB_ERR_CORRUPT);
    }
    for (int i = 0; i < 6; i++) {
        p.game.failing_call = p.game.calls + i;
        assert_int_equal(cb_director_restore(p.director, s.director, s.size, NULL, NULL),
                         CB_ERR_MEMORY);
        p.game.failing_call = p.game.calls + i;
        cb_director *second;
        assert_int_equal(cb_director_create(p.world, NULL, &second, NULL), CB_ERR_MEMORY);
    }
    const save after = save_of(&p);
    assert_memory_equal(after.director, s.director, s.size);
    plaza_close(&p);
}

static void stage_three(plaza *p, bool streams)
{
    open_idle(p, streams);
    plaza_stage(p, "mug-s");
    plaza_stage(p, "mug-n");
    plaza_stage(p, "heist-e");
    cb_director_forbid(p->director, CB_SUBJECT_SITE, "scam-w", true);
}

static void assert_only_one_goes_on(plaza *p)
{
    plaza_await(p, CB_EVENT_LOST, 3);
    cb_incident incident = {.struct_size = sizeof incident};
    assert_false(cb_director_get_incident(p->director, 1, &incident));
    assert_true(cb_director_get_incident(p->director, 0, &incident) && incident.has_started);
    cb_spawn_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_spawn_get_info(p->world, incident.site, &info), CB_OK);
    assert_string_equal(info.name, "mug-n");
    assert_true(plaza_cutouts(p) == 1 && is_cut_at(p, info.at) && plaza_has_props(p));
    const save s = save_of(p);
    plaza_direct(p, 1, (cb_director_pace){.cap = 4}, NONE);
    restore(p, &s);
    // scam-w is banned still, and the moved heist-e is all else that the band holds.
    assert_string_equal(plaza_await(p, CB_EVENT_CRIME_STARTED, 40).name, "heist-e");
    assert_int_equal(plaza_await(p, CB_EVENT_CRIME_STARTED, 5).who, 0);
    plaza_close(p);
}

// It rebuilds the world, so it comes last.
TEST(test_a_save_and_a_running_game_carry_over_to_a_patched_world)
{
    plaza plain, streamed, later;
    stage_three(&plain, false);
    stage_three(&streamed, true);
    const save s = save_of(&plain);
    plaza_bake(true);
    assert_int_equal(cb_world_reload(plain.world, NULL), CB_OK);
    plaza_step(&plain);
    assert_int_equal(plain.event_count, 2);
    assert_string_equal(plain.events[0].name, "mug-s");
    assert_int_equal((int)plain.events[1].value, CB_ENDING_SITE_OFF);
    assert_only_one_goes_on(&plain);
    assert_only_one_goes_on(&streamed);
    open_idle(&later, false);
    assert_int_equal(restore(&later, &s), 2);
    assert_only_one_goes_on(&later);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_props_come_first_and_leave_with_the_last_that_uses_them),
        cmocka_unit_test(test_a_state_ends_only_what_it_turns_off),
        cmocka_unit_test(test_an_asset_that_cannot_be_read_is_dropped_and_rests),
        cmocka_unit_test(test_a_restored_run_goes_on_as_the_original),
        cmocka_unit_test(test_the_two_saves_neither_double_nor_lose_a_cutout),
        cmocka_unit_test(test_a_damaged_save_or_no_memory_changes_nothing),
        cmocka_unit_test(test_a_save_and_a_running_game_carry_over_to_a_patched_world),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}
