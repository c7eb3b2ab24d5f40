// Hibernates while zones come and go, states change and builds are picked up.
#include "base/text.h"
#include "tests/runtime/scenery/viewer.h"
#include "tests/support/command.h"
#include "tests/support/game.h"

#include <unistd.h>

#define POLE "{'type': 'box', 'size': [1, 8, 1], "

static const cb_vec3 square = {20, 0, 20};

// Three poles always stand: two in one place, and one in another district.
static void write_town(const char *settings, const char *more)
{
    char *text = cb_format("{'version': 1, 'settings': {%s}, 'states': {'act': ['1', '2', '3']},"
                           "'zones': {'heist': {'kind': 'mission'}}, 'objects': [" POLE
                           "'position': [30, 4, 30]}," POLE "'position': [30, 4, 30]}," POLE
                           "'position': [2000, 4, 30]}," POLE
                           "'position': [10, 4, 10], 'when': {'act': ['2']}}," POLE
                           "'position': [10, 4, 10], 'when': {'act': ['2', '3']}}," POLE
                           "'position': [15, 4, 25], 'zone': 'heist'}%s]}",
                           settings, more);
    write_scene("scene.json", text);
    free(text);
}

static void bake_town(const char *more)
{
    write_town("", more);
    bake_products("scene.json", "world", "art,hibernates");
}

static uint32_t zone_named(const viewer *self, const char *name)
{
    uint32_t zone = 0;
    cb_error error;
    assert_ok(cb_world_find_zone(self->world, name, &zone, &error), error);
    return zone;
}

static void expect(viewer *self, uint32_t woke, uint32_t slept, uint32_t drawn)
{
    cb_error error;
    assert_ok(cb_world_update(self->world, &error), error);
    assert_int_equal(viewer_move(self, square), CB_OK);
    assert_int_equal(self->changes[CB_HIBERNATE_WOKE], woke);
    assert_int_equal(self->changes[CB_HIBERNATE_SLEPT], slept);
    assert_int_equal(viewer_count_drawn(self), drawn);
}

TEST(they_follow_states_missions_and_their_art)
{
    bake_town("");
    viewer *self = viewer_create(open_world("world"), (cb_hibernates_def){0});
    expect(self, 2, 0, 3);
    cb_world_set_state(self->world, "act", "2", NULL);
    expect(self, 2, 0, 5);
    cb_world_set_state(self->world, "act", "3", NULL);
    expect(self, 0, 1, 4);
    cb_world_load_zone(self->world, zone_named(self, "heist"), NULL);
    expect(self, 1, 0, 5);
    cb_world_unload_zone(self->world, zone_named(self, "art/0,0"), NULL);
    expect(self, 0, 2, 5);
    cb_world_unload_zone(self->world, zone_named(self, "heist"), NULL);
    expect(self, 0, 1, 4);
    cb_world_load_zone(self->world, zone_named(self, "art/0,0"), NULL);
    expect(self, 2, 0, 4);

    // The art now has nothing that stands for it, and so is drawn as any other.
    cb_world_unload_zone(self->world, zone_named(self, "background/0,0"), NULL);
    cb_world_update(self->world, NULL);
    const cb_hibernate_view view = {.struct_size = sizeof view};
    assert_int_equal(cb_hibernates_cull(self->hibernates, &view, &self->list), CB_NOT_LOADED);
    expect(self, 0, 3, 4);
    viewer_destroy(self);
}

static cb_world *open_near(game *owner)
{
    cb_world *world = NULL;
    assert_int_equal(game_open_world_with(owner, CB_WORLD_RELOADABLE, &world), CB_OK);
    assert_int_equal(cb_world_load_near(world, square, 100, NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    return world;
}

TEST(a_reload_keeps_the_ids_of_those_that_stay_and_brings_new_districts)
{
    bake_town("");
    game owner = {.failing_call = -1};
    viewer *self = viewer_create(open_near(&owner), (cb_hibernates_def){0});
    expect(self, 2, 0, 3);
    bake_town("," POLE "'position': [5, 4, 5]}," POLE "'position': [-3000, 4, 5]}");
    assert_int_equal(cb_world_reload(self->world, NULL), CB_OK);
    expect(self, 1, 0, 5);
    assert_int_equal(self->changes[CB_HIBERNATE_RENUMBERED], 2);
    bake_town("");
    assert_int_equal(cb_world_reload(self->world, NULL), CB_OK);
    expect(self, 0, 1, 3);
    viewer_destroy(self);
    assert_int_equal(owner.held, 0);
}

TEST(only_a_change_of_background_allocates_and_it_may_fail)
{
    bake_town("");
    game owner = {.failing_call = -1};
    viewer *self = viewer_create(open_near(&owner), (cb_hibernates_def){0});
    int failures = 0;
    for (cb_status status = CB_ERR_MEMORY; status == CB_ERR_MEMORY; failures++) {
        owner.failing_call = owner.calls + failures;
        status = viewer_move(self, square);
    }
    owner.failing_call = -1;
    assert_true(failures > 3);
    assert_int_equal(self->awake_count, 2);
    cb_world_unload_zone(self->world, zone_named(self, "art/0,0"), NULL);
    cb_world_update(self->world, NULL);
    const int calls = owner.calls;
    assert_int_equal(viewer_move(self, square), CB_OK);
    assert_int_equal(viewer_count_drawn(self), 3);
    assert_int_equal(owner.calls, calls);
    viewer_destroy(self);
    assert_int_equal(owner.held, 0);
}

TEST(limits_lose_nothing)
{
    bake_town("");
    viewer *self = viewer_create(open_world("world"), (cb_hibernates_def){.max_awake = 1});
    assert_int_equal(viewer_move(self, square), CB_ERR_NO_ROOM);
    assert_int_equal(self->awake_count, 1);
    assert_int_equal(viewer_count_drawn(self), 3);
    cb_hibernate_list none = {.struct_size = sizeof none};
    const cb_hibernate_view view = {.struct_size = sizeof view};
    assert_int_equal(cb_hibernates_cull(self->hibernates, &view, &none), CB_ERR_NO_ROOM);
    assert_int_equal(none.draw_count, 1);
    assert_int_equal(none.instance_count, 2);
    cb_hibernates *refused = NULL;
    const cb_hibernates_def def = {.struct_size = sizeof def, .wake_m = 50, .sleep_m = 40};
    assert_int_equal(cb_hibernates_create(self->world, &def, &refused, NULL), CB_ERR_ARGUMENT);
    viewer_destroy(self);
}

TEST(without_art_they_wake_only_for_a_game_that_has_its_own)
{
    write_town("", "");
    bake_products("scene.json", "world", "hibernates");
    for (uint32_t own = 0; own < 2; own++) {
        viewer *self = viewer_create(open_world("world"),
                                     (cb_hibernates_def){.flags = own ? CB_HIBERNATES_OWN_ART : 0});
        assert_int_equal(viewer_move(self, square), CB_OK);
        assert_int_equal(self->awake_count, 2 * own);
        viewer_destroy(self);
    }
}

// Nothing is drawn twice in any frame on the way.
static void stream_until(viewer *self, cb_streamer *streamer, uint32_t awake, uint32_t drawn)
{
    for (int frame = 0; self->awake_count != awake || viewer_count_drawn(self) != drawn; frame++) {
        assert_that(frame < 30000, "%u are awake, not %u", self->awake_count, awake);
        usleep(1000);
        assert_int_equal(cb_streamer_update(streamer, NULL), CB_OK);
        assert_int_equal(viewer_move(self, square), CB_OK);
        assert_true(viewer_count_drawn(self) <= drawn);
    }
}

TEST(a_streamer_keeps_the_whole_background_in_every_state)
{
    bake_town("");
    cb_world *world = NULL;
    cb_streamer *streamer = NULL;
    const cb_world_def def = {.struct_size = sizeof def, .path = "world"};
    assert_int_equal(cb_world_open(&def, &world, NULL), CB_OK);
    assert_int_equal(cb_streamer_create(world, NULL, &streamer, NULL), CB_OK);
    viewer *self = viewer_create(world, (cb_hibernates_def){0});
    cb_streamer_set_viewer(streamer, 0, square, (cb_vec3){0});
    stream_until(self, streamer, 2, 3);
    assert_int_equal(cb_streamer_set_state(streamer, "act", "2", NULL), CB_OK);
    stream_until(self, streamer, 4, 5);
    assert_int_equal(cb_streamer_request(streamer, zone_named(self, "heist")), CB_OK);
    stream_until(self, streamer, 5, 6);
    cb_streamer_destroy(streamer);
    viewer_destroy(self);
}

static const cJSON *build_town(const char *settings, const char *more)
{
    write_town(settings, more);
    return citybake(0, "build", "scene.json", "-o", "world", "--only", "art,hibernates", "--cache",
                    "cache", "--json")
        ->json;
}

TEST(an_edit_rebakes_one_page_and_its_hibernates)
{
    build_town("", "," POLE "'position': [5, 4, 5]}");
    assert_near(json_number(build_town("", "," POLE "'position': [6, 4, 5]}"), "units.run"), 2, 0);
    // The art's order depends on which of its objects are hibernates.
    assert_near(
        json_number(build_town("", "," POLE "'position': [6, 4, 5], 'lod': 'base'}"), "units.run"),
        2, 0);
    assert_near(json_number(citybake(0, "info", "world", "--state", "act=2", "--json")->json,
                            "hibernates.count"),
                5, 0);
}

TEST(the_background_has_a_budget)
{
    assert_contains(json_text(build_town("'background_budget_mb': 0.001", ""), "warnings.0"),
                    "background_budget_mb");
    const cJSON *sizes = citybake(1, "sizes", "world", "--json")->json;
    double bytes = 0;
    for (const cJSON *zone = json_at(sizes, "zones")->child; zone; zone = zone->next) {
        bytes +=
            strcmp(json_text(zone, "kind"), "background") == 0 ? json_number(zone, "bytes") : 0;
    }
    assert_near(json_number(sizes, "budgets.background.bytes"), bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(they_follow_states_missions_and_their_art),
        scratch_test(a_reload_keeps_the_ids_of_those_that_stay_and_brings_new_districts),
        scratch_test(only_a_change_of_background_allocates_and_it_may_fail),
        scratch_test(limits_lose_nothing),
        scratch_test(without_art_they_wake_only_for_a_game_that_has_its_own),
        scratch_test(a_streamer_keeps_the_whole_background_in_every_state),
        scratch_test(an_edit_rebakes_one_page_and_its_hibernates),
        scratch_test(the_background_has_a_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
