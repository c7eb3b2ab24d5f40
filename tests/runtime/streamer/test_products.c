// Every product through the streamer at once, in both layouts.
#include "base/random.h"
#include "runtime/world.h"
#include "tests/builders/texture/pictures.h"
#include "tests/runtime/streamer/town.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

// Each is a cube of 4 m on the ground, whose material has its name.
enum { STATUE, BANNER, ROADBLOCK, COUNTER, LANDMARK, THING_COUNT };
static const char *const names[] = {"statue", "banner", "roadblock", "counter", "landmark"};
static const cb_vec3 places[] = {{8, 2, 8}, {16, 2, 24}, {24, 2, 8}, {24, 2, 40}, {8, 2, 40}};
static const cb_vec3 home = {24, 0, 24}, away = {152, 0, 24};

typedef struct session {
    town place;
    cb_streamer *streamer;
    cb_air_query *air;
    cb_nav_query *nav;
    uint32_t heist, bank;
} session;

static rgba green(uint32_t x, uint32_t y)
{
    (void)x, (void)y;
    return (rgba){{0, 255, 0, 255}};
}

static void begin(session *self, const char *disk)
{
    write_picture("a.png", 1024, 8, green);
    write_textured_square("a", "map_Kd a.png");
    write_text("heist.lua", "go()");
    write_scene(
        "scene.json",
        "{'version': 1, 'settings': {'tile_size': 16, 'cell_size': 0.5},"
        " 'states': {'act': ['1', '2']},"
        " 'zones': {'heist': {'kind': 'mission'}, 'bank': {'kind': 'interior'},"
        "           'sky': {'kind': 'global'}},"
        " 'files': [{'file': 'heist.lua', 'zone': 'heist'}],"
        " 'materials': {'statue': {}, 'banner': {}, 'roadblock': {}, 'counter': {},"
        "               'landmark': {}},"
        " 'prefabs': {'cube': {'objects': [{'type': 'box', 'size': [4, 4, 4]}]}}, 'objects': ["
        "{'type': 'box', 'position': [80, -0.5, 24], 'size': [158, 1, 46]},"
        "{'type': 'mesh', 'file': 'a.obj', 'scale': 3, 'position': [40, 1, 40]},"
        "{'type': 'prefab', 'prefab': 'cube', 'material': 'statue', 'position': [8, 2, 8],"
        " 'when': {'mission/heist': ['unloaded']}},"
        "{'type': 'prefab', 'prefab': 'cube', 'material': 'banner', 'position': [16, 2, 24],"
        " 'when': {'act': ['2']}},"
        "{'type': 'prefab', 'prefab': 'cube', 'material': 'roadblock', 'position': [24, 2, 8],"
        " 'zone': 'heist', 'when': {'act': ['1']}},"
        "{'type': 'prefab', 'prefab': 'cube', 'material': 'counter', 'position': [24, 2, 40],"
        " 'zone': 'bank'},"
        "{'type': 'box', 'position': [408, -100.5, 408], 'size': [12, 1, 12], 'zone': 'bank'},"
        "{'type': 'prefab', 'prefab': 'cube', 'material': 'landmark', 'position': [8, 2, 40],"
        " 'zone': 'sky'}]}");
    citybake(0, "build", "scene.json", "-o", "world", "--no-cache", "--disk", disk);
    town_open(&self->place);
    cb_world *world = self->place.world;
    assert_int_equal(cb_world_find_zone(world, "heist", &self->heist, NULL), CB_OK);
    assert_int_equal(cb_world_find_zone(world, "bank", &self->bank, NULL), CB_OK);
    assert_int_equal(cb_air_query_create(world, NULL, &self->air, NULL), CB_OK);
    assert_int_equal(cb_nav_query_create(world, NULL, &self->nav, NULL), CB_OK);
    assert_int_equal(cb_streamer_create(world, NULL, &self->streamer, NULL), CB_OK);
}

static void end(session *self)
{
    cb_streamer_destroy(self->streamer);
    cb_air_query_destroy(self->air);
    cb_nav_query_destroy(self->nav);
    town_close(&self->place);
}

// Returns how many resident batches have the material, and gives the texture of any that has one.
static int count_drawn(const cb_world *world, const char *material, cb_texture *texture)
{
    int found = 0;
    for (uint32_t zone = 0; zone < cb_world_zone_count(world); zone++) {
        uint32_t count = 0;
        if (cb_art_batch_count(world, zone, &count) != CB_OK) {
            continue;
        }
        for (uint32_t batch = 0; batch < count; batch++) {
            cb_art_part part = {.struct_size = sizeof part};
            assert_int_equal(cb_art_get_part(world, zone, batch, 0, 0, &part), CB_OK);
            // The batch that holds a hibernate's mesh has no instances.
            cb_art_batch info = {.struct_size = sizeof info};
            assert_int_equal(cb_art_get_batch(world, zone, batch, &info), CB_OK);
            found += info.instance_count > 0 && strcmp(part.material, material) == 0;
            if (texture && part.texture.width > 0) {
                *texture = part.texture;
            }
        }
    }
    return found;
}

// While the streamer is busy a product may be absent, but none may be wrong.
static void check_thing(session *self, int thing, bool exists, bool may_be_absent)
{
    const cb_vec3 at = places[thing], above = {at.x, 9, at.z}, foot = {at.x, 0, at.z};
    cb_collision_hit hit = {.struct_size = sizeof hit};
    cb_status status = cb_collision_cast_ray(self->place.world, above, at, &hit);
    assert_that(status == CB_OK ? hit.blocked == exists : may_be_absent, "collision of the %s: %d",
                names[thing], status);
    uint32_t medium;
    status = cb_air_test_point(self->air, at, &medium);
    assert_that(status == CB_NOT_LOADED ? may_be_absent : (status == CB_OFF_MESH) == exists,
                "octree of the %s: %d", names[thing], status);
    cb_vec3 point;
    status = cb_nav_find_nearest(self->nav, foot, 1, &point);
    assert_that(status == CB_NOT_LOADED ? may_be_absent : (status == CB_OFF_MESH) == exists,
                "navmesh of the %s: %d", names[thing], status);
    const int drawn = count_drawn(self->place.world, names[thing], NULL);
    assert_that(drawn == exists || (may_be_absent && drawn == 0), "the %s is drawn %d times",
                names[thing], drawn);
}

static void check_things(session *self, bool act_two, bool heist, bool bank, bool may_be_absent)
{
    check_thing(self, STATUE, !heist, may_be_absent);
    check_thing(self, BANNER, act_two, may_be_absent);
    check_thing(self, ROADBLOCK, heist && !act_two, may_be_absent);
    check_thing(self, COUNTER, bank, may_be_absent);
    check_thing(self, LANDMARK, true, may_be_absent);
    const void *data;
    size_t size;
    const bool has_file = cb_world_find_file(self->place.world, "heist.lua", &data, &size) == CB_OK;
    assert_true(has_file == heist || (may_be_absent && has_file)); // An asset may come early.
}

static void run_frames(session *self, uint64_t count)
{
    const cb_world *world = self->place.world;
    for (; count > 0; count--) {
        assert_int_equal(cb_streamer_update(self->streamer, NULL), CB_OK);
        cb_state_info act = {.struct_size = sizeof act};
        cb_world_get_state_info(world, 0, &act);
        check_things(self, *act.value == '2', zone_is_resident(world, self->heist),
                     zone_is_resident(world, self->bank), true);
        town_nap();
    }
}

static void products_agree(const char *disk)
{
    session self = {0};
    begin(&self, disk);
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        const bool two = cb_random_below(&seed, 2), heist = cb_random_below(&seed, 2);
        const bool bank = cb_random_below(&seed, 2), at_home = cb_random_below(&seed, 4) > 0;
        cb_streamer_set_viewer(self.streamer, 0, at_home ? home : away, (cb_vec3){0});
        cb_streamer_set_state(self.streamer, "act", two ? "2" : "1", NULL);
        run_frames(&self, cb_random_below(&seed, 3));
        (heist ? cb_streamer_request : cb_streamer_release)(self.streamer, self.heist);
        (bank ? cb_streamer_request : cb_streamer_release)(self.streamer, self.bank);
        run_frames(&self, cb_random_below(&seed, 20));
        if (at_home && cb_random_below(&seed, 2)) {
            town_settle(self.streamer);
            check_things(&self, two, heist, bank, false);
        }
    }
    end(&self);
}

TEST(products_agree_as_states_and_missions_change)
{
    products_agree("hdd");
    products_agree("ssd");
}

static int count_gameplay_zones(const cb_world *world)
{
    int count = 0;
    for (uint32_t zone = 0; zone < cb_world_zone_count(world); zone++) {
        count += cb_world_store(world)->table.zones[zone].role == CB_ZONE_KIND_GAMEPLAY &&
                 zone_is_resident(world, zone);
    }
    return count;
}

static void visit_bank(session *self, cb_vec3 from)
{
    cb_streamer_set_viewer(self->streamer, 0, from, (cb_vec3){0});
    town_settle(self->streamer);
    assert_int_equal(cb_streamer_enter_interior(self->streamer, self->bank), CB_OK);
    for (int naps = 0; naps < 100000 && cb_streamer_check_zone(self->streamer, self->bank) != CB_OK;
         naps++) {
        run_frames(self, 1);
    }
    check_thing(self, COUNTER, true, false);
    town_settle(self->streamer);
    check_thing(self, COUNTER, true, false);
    assert_int_equal(count_drawn(self->place.world, "statue", NULL), 0);
    // The counter's and the vault's, and two whose markup is found from as far as the counter.
    assert_int_equal(count_gameplay_zones(self->place.world), 4);

    // The vault is on a tile that is otherwise empty.
    const cb_vec3 vault = {408, -100, 408};
    cb_vec3 point;
    assert_int_equal(cb_nav_find_nearest(self->nav, vault, 1, &point), CB_OK);
    cb_collision_hit hit = {.struct_size = sizeof hit};
    assert_int_equal(cb_collision_cast_sphere(self->place.world, vault, vault, 0.4, &hit), CB_OK);
    assert_true(hit.blocked);
    assert_int_equal(cb_streamer_leave_interior(self->streamer), CB_OK);
    town_settle(self->streamer);
}

TEST(an_interior_is_solid_behind_the_airlock)
{
    session self = {0};
    begin(&self, "ssd");
    visit_bank(&self, home);
    check_things(&self, false, false, false, false);
    const cb_vec3 out_at_sea = {9000, 0, 0};
    visit_bank(&self, out_at_sea);
    cb_streamer_request(self.streamer, self.bank); // It is resident before its tile is.
    visit_bank(&self, out_at_sea);
    uint32_t tile;
    assert_int_equal(cb_world_find_zone(self.place.world, "gameplay/1,2", &tile, NULL), CB_OK);
    assert_false(zone_is_resident(self.place.world, tile));
    end(&self);
}

// A lookup in the counter's tile, and one at its border that also reads the next tile.
TEST(an_interior_is_lit_behind_the_airlock)
{
    write_scene("scene.json",
                "{'version': 1, 'settings': {'tile_size': 16, 'cell_size': 0.5},"
                " 'zones': {'bank': {'kind': 'interior'}}, 'objects': ["
                "{'type': 'box', 'position': [32, -0.5, 8], 'size': [62, 1, 8]},"
                "{'type': 'box', 'position': [27.5, 0.5, 8], 'size': [6, 1, 2], 'zone': 'bank'}]}");
    citybake(0, "build", "scene.json", "-o", "world", "--no-cache", "--only",
             "art,collision,light");
    town place = {0};
    town_open(&place);
    uint32_t bank;
    assert_int_equal(cb_world_find_zone(place.world, "bank", &bank, NULL), CB_OK);
    cb_streamer *streamer;
    assert_int_equal(cb_streamer_create(place.world, NULL, &streamer, NULL), CB_OK);
    cb_streamer_set_viewer(streamer, 0, (cb_vec3){27, 1, 8}, (cb_vec3){0});
    assert_int_equal(cb_streamer_enter_interior(streamer, bank), CB_OK);
    town_settle(streamer);
    cb_light_cube cube;
    assert_int_equal(cb_light_sample(place.world, (cb_vec3){25, 2, 8}, NULL, &cube), CB_OK);
    assert_int_equal(cb_light_sample(place.world, (cb_vec3){30.4, 2, 8}, NULL, &cube), CB_OK);
    assert_int_equal(cb_light_sample(place.world, (cb_vec3){8, 2, 8}, NULL, &cube), CB_NOT_LOADED);
    assert_int_equal(cb_light_sample(place.world, (cb_vec3){56, 2, 8}, NULL, &cube), CB_NOT_LOADED);
    cb_streamer_destroy(streamer);
    town_close(&place);
}

static uint32_t first_mip(const session *self, const cb_texture *texture)
{
    cb_texture_mips mips = {.struct_size = sizeof mips};
    assert_int_equal(cb_texture_get_mips(self->place.world, texture, &mips), CB_OK);
    return mips.first;
}

static void mips_come_and_go(const char *disk)
{
    session self = {0};
    begin(&self, disk);
    cb_streamer_set_viewer(self.streamer, 0, home, (cb_vec3){20, 0, 0});
    town_settle(self.streamer);
    cb_texture texture = {0};
    count_drawn(self.place.world, "", &texture);
    assert_int_equal(first_mip(&self, &texture), 5);
    uint32_t top;
    assert_int_equal(cb_texture_find_zone(self.place.world, &texture, &top), CB_OK);
    assert_int_equal(cb_streamer_request(self.streamer, top), CB_OK);
    town_settle(self.streamer);
    assert_int_equal(first_mip(&self, &texture), 5);

    cb_streamer_set_viewer(self.streamer, 0, home, (cb_vec3){0});
    for (int naps = 0; naps < 100000 && first_mip(&self, &texture) > 0; naps++) {
        town_settle(self.streamer);
    }
    assert_int_equal(first_mip(&self, &texture), 0);
    assert_int_equal(cb_streamer_release(self.streamer, top), CB_OK);
    town_settle(self.streamer);
    assert_int_equal(first_mip(&self, &texture), 2);
    end(&self);
}

TEST(mips_come_when_the_viewer_slows)
{
    mips_come_and_go("hdd");
    mips_come_and_go("ssd");
}

// Nine tiles are wanted at once, and their allowances together are many times the budget.
TEST(a_budget_that_holds_the_zones_is_enough)
{
    session self = {0};
    begin(&self, "ssd");
    cb_streamer_destroy(self.streamer);
    const cb_streamer_def def = {.struct_size = sizeof def, .budget_bytes = 600000};
    assert_int_equal(cb_streamer_create(self.place.world, &def, &self.streamer, NULL), CB_OK);
    cb_streamer_set_viewer(self.streamer, 0, home, (cb_vec3){0});
    cb_status status = CB_PENDING;
    for (int naps = 0; naps < 100000 && status == CB_PENDING; naps++) {
        run_frames(&self, 1);
        status = cb_streamer_check_place(self.streamer, home);
    }
    assert_int_equal(status, CB_OK);
    for (cb_stream_event event = {.struct_size = sizeof event};
         cb_streamer_poll(self.streamer, &event);) {
        assert_that(event.kind != CB_STREAM_NO_ROOM, "%s", event.message);
    }
    end(&self);
}

TEST(a_zone_that_outgrows_its_allowance_arrives_within_the_budget)
{
    town_bake("nav");
    town place = {0};
    town_open(&place);
    const cb_table *table = &cb_world_store(place.world)->table;
    for (uint32_t i = 0; i < table->zone_count; i++) {
        table->zones[i].memory_bytes = 100;
    }
    const cb_streamer_def def = {.struct_size = sizeof def, .max_tiles = 9, .budget_bytes = 400000};
    cb_streamer *streamer;
    assert_int_equal(cb_streamer_create(place.world, &def, &streamer, NULL), CB_OK);
    const long long start_bytes = place.bytes;
    place.peak_bytes = start_bytes;
    cb_streamer_set_viewer(streamer, 0, home, (cb_vec3){0});
    town_settle(streamer);
    assert_int_equal(cb_streamer_check_place(streamer, home), CB_OK);
    cb_streamer_stats stats = {.struct_size = sizeof stats};
    cb_streamer_get_stats(streamer, &stats);
    assert_true(stats.retries > 0 && stats.failures == 0);
    assert_true(place.peak_bytes - start_bytes <= (long long)def.budget_bytes);
    cb_streamer_destroy(streamer);
    town_close(&place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(products_agree_as_states_and_missions_change),
        scratch_test(an_interior_is_solid_behind_the_airlock),
        scratch_test(an_interior_is_lit_behind_the_airlock),
        scratch_test(mips_come_when_the_viewer_slows),
        scratch_test(a_budget_that_holds_the_zones_is_enough),
        scratch_test(a_zone_that_outgrows_its_allowance_arrives_within_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
