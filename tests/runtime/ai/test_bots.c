// The system as a whole: ids, batches and threads, memory, and the search for neighbours.
#include "base/random.h"
#include "base/thread.h"
#include "runtime/ai/core/bots.h"
#include "tests/runtime/ai/arena.h"

static const char classes[] =
    "{'factions': {'gang': {}, 'police': {'hostile_to': ['gang']}},"
    " 'moves': {'jab': {}, 'shots': {'type': 'burst', 'distance_m': 20}},"
    " 'classes': {"
    "  'thug': {'faction': 'gang', 'combos': {'one_two': {'moves': ['jab', 'jab']}},"
    "   'reactions': {'flinch': {'push_m': 1}}},"
    "  'officer': {'faction': 'police', 'engaged': 'ranged', 'attack_range_m': 8,"
    "   'combos': {'fire': {'moves': ['shots']}}}}}";

enum { WORKERS = 3, FIGHTERS = 24 };

typedef struct share {
    cb_bots *bots;
    uint32_t worker, count;
    cb_status status;
} share;

static void update_every_third(void *data)
{
    share *s = data;
    for (uint32_t i = s->worker; i < s->count && s->status == CB_OK; i += WORKERS) {
        s->status = cb_bots_update(s->bots, s->worker, i, 1);
    }
}

static void update_on_threads(cb_bots *bots, uint32_t count)
{
    cb_thread threads[WORKERS];
    share shares[WORKERS];
    for (uint32_t i = 0; i < WORKERS; i++) {
        shares[i] = (share){bots, i, count, CB_OK};
        assert_true(cb_thread_start(&threads[i], update_every_third, &shares[i]));
    }
    for (uint32_t i = 0; i < WORKERS; i++) {
        cb_thread_join(&threads[i]);
        assert_int_equal(shares[i].status, CB_OK);
    }
}

// It leaves the first few to cb_bots_end.
static void update_backwards(cb_bots *bots, uint32_t count)
{
    for (uint32_t i = count; i-- > 5;) {
        assert_int_equal(cb_bots_update(bots, i % WORKERS, i, 1), CB_OK);
    }
}

static void update_in_order(cb_bots *bots, uint32_t count)
{
    assert_int_equal(cb_bots_update(bots, 0, 0, count), CB_OK);
}

// Two factions fight each other and a running player, while some are sent across the yard.
static uint64_t hash_of_fight(uint64_t seed, void (*update)(cb_bots *bots, uint32_t count))
{
    arena a;
    cb_error error;
    cb_bot_id ids[FIGHTERS];
    arena_open(&a, &(cb_bots_def){sizeof(cb_bots_def), .worker_count = WORKERS, .seed = seed});
    a.tick.dt_s = 1.0 / 30;
    for (int i = 0; i < FIGHTERS; i++) {
        const int row = i / 6;
        const cb_vec3 at = {2.0 * (i % 6) - 5, 0, 2.0 * row + 3};
        ids[i] = arena_add(&a, i % 3 ? "thug" : "officer", at,
                           i % 3 || i == 0 ? CB_BOT_PLAYER : ids[i - 1]);
    }
    for (int i = 0; i < 4; i++) {
        arena_command(&a, ids[i], (cb_bot_command){.point = {-20, 3, -20}, .speed_m_s = 6});
    }
    const int calls = a.game.calls;
    for (uint32_t tick = 0, count; tick < 240; tick++) {
        a.tick.player.velocity = (cb_vec3){tick % 120 < 30 ? 4 : 0, 0, 0};
        if (tick % 20 == 19) {
            arena_hit(&a, ids[4 + tick / 20], "heavy", tick % 60 == 59 ? 500 : 5);
        }
        arena_before_tick(&a);
        assert_ok(cb_bots_begin(a.bots, &a.tick, &count, &error), error);
        update(a.bots, count);
        assert_int_equal(cb_bots_end(a.bots), CB_OK);
        arena_after_tick(&a);
    }
    assert_int_equal(a.game.calls, calls);
    assert_true(arena_count(&a, CB_EVENT_COMMAND_DONE, 0) > 0);
    assert_true(arena_count(&a, CB_EVENT_ATTACK_HIT, 0) > 0);
    assert_true(arena_count(&a, CB_EVENT_BOT_DIED, 0) > 0);
    arena_close(&a);
    return a.hash;
}

TEST(test_a_fight_allocates_nothing_and_is_the_same_in_any_batches)
{
    const uint64_t hash = hash_of_fight(1, update_in_order);
    assert_int_equal(hash_of_fight(1, update_backwards), hash);
    assert_int_equal(hash_of_fight(1, update_on_threads), hash);
    assert_int_not_equal(hash_of_fight(2, update_in_order), hash);
}

TEST(test_a_body_is_taken_over_and_handed_back_under_an_id_of_its_own)
{
    arena a;
    cb_error error;
    arena_open(&a, &(cb_bots_def){sizeof(cb_bots_def), .max_bots = 1});
    cb_bot_def def = {.struct_size = sizeof def,
                      .class_name = "thug",
                      .body = {{-10, 0, 5}, {0, 0, 1.4}, {0, 0, 1}},
                      .tag = 77};
    cb_bot_id first, second;
    assert_ok(cb_bots_add(a.bots, &def, &first, &error), error);
    assert_int_equal(cb_bots_add(a.bots, &def, &second, &error), CB_ERR_NO_ROOM);
    arena_step(&a);
    const cb_bot_info info = arena_info(&a, first);
    assert_int_equal(info.tag, 77);
    assert_true(info.body.velocity.z > 1 && info.body.position.z > 5); // It does not stop dead.

    cb_body last;
    assert_int_equal(cb_bots_remove(a.bots, first, &last), CB_OK);
    assert_memory_equal(&last, &info.body, sizeof last);
    assert_int_equal(cb_bots_next(a.bots, 0), 0);
    arena_step(&a);
    assert_ok(cb_bots_add(a.bots, &def, &second, &error), error);
    assert_int_not_equal(second, first);
    assert_int_equal(cb_bots_remove(a.bots, first, NULL), CB_NOT_FOUND);
    assert_int_equal(cb_bots_remove(a.bots, CB_BOT_PLAYER, NULL), CB_NOT_FOUND);
    assert_int_equal(cb_bots_next(a.bots, 0), second);
    arena_close(&a);
}

TEST(test_a_pause_changes_nothing_and_loses_no_report)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id bot = arena_add(&a, "thug", (cb_vec3){-15, 0, 0}, 0);
    arena_command(&a, bot, (cb_bot_command){.point = {-15, 0, 10}});
    arena_run(&a, 1);
    const cb_bot_info before = arena_info(&a, bot);
    for (int i = 0; i < 10; i++) { // More than a bot has room for.
        arena_hit(&a, bot, "light", 3);
    }
    a.tick.dt_s = 0;
    arena_step(&a);
    const cb_bot_info after = arena_info(&a, bot);
    assert_memory_equal(&before.body, &after.body, sizeof before.body);
    assert_near(after.health, 100, 0);
    a.tick.dt_s = 0.01;
    arena_step(&a);
    assert_near(arena_info(&a, bot).health, 70, 0);
    arena_close(&a);
}

TEST(test_wrong_calls_are_refused)
{
    arena a;
    cb_error error;
    cb_bots *other;
    cb_bot_id id;
    uint32_t count;
    arena_open(&a, NULL);
    const cb_bots_def too_many = {sizeof too_many, .max_bots = 65536};
    assert_int_equal(cb_bots_create(a.world, &too_many, &other, &error), CB_ERR_ARGUMENT);
    cb_bot_def def = {.struct_size = sizeof def, .class_name = "ninja"};
    assert_int_equal(cb_bots_add(a.bots, &def, &id, &error), CB_NOT_FOUND);
    assert_contains(error.message, "\"ninja\"");
    def = (cb_bot_def){sizeof def, "thug", .body.position.y = NAN};
    assert_int_equal(cb_bots_add(a.bots, &def, &id, &error), CB_ERR_ARGUMENT);

    id = arena_add(&a, "thug", (cb_vec3){5, 0, 0}, 0);
    assert_int_equal(cb_bots_place(a.bots, id, &def.body), CB_ERR_ARGUMENT);
    cb_bot_hit hit = {.struct_size = sizeof hit, .victim = id, .kind = "tickle"};
    assert_int_equal(cb_bots_report_hit(a.bots, &hit, &error), CB_NOT_FOUND);
    hit = (cb_bot_hit){sizeof hit, id, .damage = -1};
    assert_int_equal(cb_bots_report_attack(a.bots, &hit, 1, &error), CB_ERR_ARGUMENT);
    for (int i = 0; i <= 64; i++) {
        const cb_status wanted = i < 64 ? CB_OK : CB_ERR_NO_ROOM;
        assert_int_equal(cb_bots_report_action(a.bots, CB_PLAYER_JUMP, 0), wanted);
        assert_int_equal(cb_bots_report_noise(a.bots, (cb_vec3){0}, 1), wanted);
    }

    assert_int_equal(cb_bots_end(a.bots), CB_ERR_ARGUMENT);
    assert_ok(cb_bots_begin(a.bots, &a.tick, &count, &error), error);
    assert_int_equal(cb_bots_begin(a.bots, &a.tick, &count, &error), CB_ERR_ARGUMENT);
    assert_int_equal(cb_bots_remove(a.bots, id, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_bots_update(a.bots, 1, 0, 1), CB_ERR_ARGUMENT);
    assert_int_equal(cb_bots_update(a.bots, 0, 1, UINT32_MAX), CB_ERR_ARGUMENT);
    assert_int_equal(cb_bots_end(a.bots), CB_OK);
    arena_close(&a);
}

TEST(test_each_allocation_may_fail)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_def def = {sizeof def, "thug", .target = CB_BOT_PLAYER};
    const int held = a.game.held;
    cb_status status = CB_ERR_MEMORY;
    int failures = 0;
    for (; status == CB_ERR_MEMORY; failures += status != CB_OK) {
        cb_bots *bots;
        cb_bot_id id;
        a.game.failing_call = a.game.calls + failures;
        status = cb_bots_create(a.world, NULL, &bots, NULL);
        if (status == CB_OK) {
            status = cb_bots_add(bots, &def, &id, NULL);
            assert_int_equal(cb_bots_next(bots, 0), id);
            assert_int_equal(cb_bots_tick(bots, &a.tick, NULL), CB_OK);
        }
        cb_bots_destroy(bots);
        assert_in_range(a.game.held, held, held + 1); // The world's roster may have grown.
    }
    assert_int_equal(status, CB_OK);
    assert_true(failures > 20);
    arena_close(&a);
}

static bool has_even_id(const void *context, const cb_bot_view *view)
{
    (void)context;
    return view->id % 2 == 0;
}

static uint32_t count_within(const arena *a, const cb_bot_search *search, double distance_m)
{
    uint32_t count = 0;
    for (cb_bot_id id = cb_bots_next(a->bots, 0); id; id = cb_bots_next(a->bots, id)) {
        count += id != search->except && (!search->accepts || id % 2 == 0) &&
                 cb_distance(arena_info(a, id).body.position, search->at) <= distance_m;
    }
    return count;
}

TEST(test_the_grid_finds_the_nearest)
{
    arena a;
    uint64_t seed = 5;
    cb_bot_id last = 0;
    arena_open(&a, &(cb_bots_def){sizeof(cb_bots_def), .max_bots = 200});
    for (int i = 0; i < 200; i++) {
        const double x = cb_random_between(&seed, -24, 24), z = cb_random_between(&seed, -24, 24);
        last = arena_add(&a, "thug", (cb_vec3){x, 0, z}, 0);
    }
    a.tick.dt_s = 1e-5;
    arena_step(&a); // This one puts them on the mesh.
    arena_step(&a);
    for (uint32_t i = 0; i < 200; i++) {
        const double x = cb_random_between(&seed, -50, 50), z = cb_random_between(&seed, -50, 50);
        const cb_bot_search search = {{x, 1, z},
                                      i % 7 ? cb_random_between(&seed, 0, 40) : 1e9,
                                      last,
                                      i % 2 ? has_even_id : NULL,
                                      NULL};
        cb_bot_near found[16];
        const uint32_t capacity = 1 + i % 16;
        const uint32_t count = cb_bots_find_near(a.bots, &search, found, capacity);
        const uint32_t within = count_within(&a, &search, search.radius_m);
        assert_int_equal(count, CB_MIN(within, capacity));
        for (uint32_t k = 0; k < count; k++) {
            assert_true(count_within(&a, &search, found[k].distance_m - 1e-4) <= k);
            assert_true(count_within(&a, &search, found[k].distance_m + 1e-4) > k);
        }
    }
    arena_close(&a);
}

static int bake(void **state)
{
    const int failed = scratch_enter(state);
    arena_bake(classes, NULL, NULL);
    return failed;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_fight_allocates_nothing_and_is_the_same_in_any_batches),
        cmocka_unit_test(test_a_body_is_taken_over_and_handed_back_under_an_id_of_its_own),
        cmocka_unit_test(test_a_pause_changes_nothing_and_loses_no_report),
        cmocka_unit_test(test_wrong_calls_are_refused),
        cmocka_unit_test(test_each_allocation_may_fail),
        cmocka_unit_test(test_the_grid_finds_the_nearest),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}
