#include "base/bits.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "runtime/ai/swarm/obstructions.h"
#include "runtime/ai/swarm/placing.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

enum { WALLS = 14 };

#define SETTINGS "'version':1,'settings':{'tile_size':16,'swarm_cell':1},"
#define GROUND "{'type':'box','position':[16,-0.5,8],'size':[32,1,16]}"

static const cb_arm_tip tip = {4.5, 0.3, 1};
static const cb_box area = {{10, 0, 2}, {22, 5, 14}}; // It spans two tiles.
#define AREA "{'type':'swarm_area','position':[16,2.5,8],'size':[12,5,12]}"

// From above, a line between two ends. It is 2 cm thick.
typedef struct wall {
    cb_vec3 a, b;
} wall;

typedef struct game {
    const cb_world *world;
    int casts;
} game;

static cb_status game_cast(void *user, cb_vec3 from, cb_vec3 to, double radius_m,
                           cb_collision_hit *hit)
{
    game *self = user;
    self->casts++;
    return cb_collision_cast_sphere(self->world, from, to, radius_m, hit);
}

static cb_vec3 any_feet(uint64_t *seed)
{
    const double x = cb_random_between(seed, area.min.x, area.max.x);
    return (cb_vec3){x, 0, cb_random_between(seed, area.min.z, area.max.z)};
}

static cb_world *bake_text(const char *text)
{
    write_scene("scene.json", text);
    bake_products("scene.json", "world", "obstructions,ai");
    return open_world("world");
}

static cb_world *bake_room(uint64_t seed, wall walls[WALLS])
{
    cb_writer text = {0};
    write_scene("swarm.json",
                "{'swarms':{'dark':{'stances':{'relaxed_s':[0.1,0.1],'pounce_s':[99,99]},'tasks':{"
                "'jab':{'arms':2,'approach_s':0.6,'windup_s':0.2,'gap_s':0.1,'hit_m':9,"
                "'targets':{'player':{}}}}}}}");
    cb_writer_format(&text, "{" SETTINGS "'bots':['swarm.json'],'objects':[" GROUND "," AREA);
    for (int i = 0; i < WALLS; i++) {
        const cb_vec3 at = any_feet(&seed);
        const double yaw = cb_random_between(&seed, 0, CB_PI), long_m = 1 + i % 4;
        const cb_vec3 half = {sin(yaw) * long_m / 2, 0, cos(yaw) * long_m / 2};
        walls[i] = (wall){cb_sub(at, half), cb_add(at, half)};
        cb_writer_format(&text,
                         ",{'type':'box','position':[%.9g,4,%.9g],'yaw':%.9g,'size':[0.02,8,%g]}",
                         at.x, at.z, yaw * 180 / CB_PI, long_m);
    }
    cb_writer_format(&text, "]}");
    cb_world *world = bake_text((const char *)text.data);
    cb_writer_free(&text);
    return world;
}

static double side_of(wall line, cb_vec3 at)
{
    return cb_cross(cb_sub(line.b, line.a), cb_sub(at, line.a)).y;
}

static double distance_to(wall line, cb_vec3 at)
{
    const cb_vec3 along = cb_sub(line.b, line.a);
    const double share = cb_dot(cb_sub(at, line.a), along) / cb_dot(along, along);
    return cb_distance(at, cb_lerp(line.a, line.b, CB_CLAMP(share, 0, 1)));
}

// From a line between two points, seen from above, to the nearest wall. Zero if it crosses one.
static double gap_of(const wall *walls, cb_vec3 from, cb_vec3 to)
{
    const wall line = {{from.x, 0, from.z}, {to.x, 0, to.z}};
    double gap_m = INFINITY;
    for (const wall *it = walls; it < walls + WALLS; it++) {
        if (side_of(line, it->a) * side_of(line, it->b) < 0 &&
            side_of(*it, line.a) * side_of(*it, line.b) < 0) {
            return 0;
        }
        gap_m = fmin(gap_m, fmin(fmin(distance_to(line, it->a), distance_to(line, it->b)),
                                 fmin(distance_to(*it, line.a), distance_to(*it, line.b))));
    }
    return gap_m;
}

static cb_obstruction_cell baked_cell(const cb_world *world, cb_vec3 feet)
{
    cb_obstruction_cell cell;
    assert_that(cb_obstructions_baked_at(world, &tip, feet, &cell), "no floor at height %g",
                feet.y);
    return cell;
}

static cb_obstruction_grid *scan(const cb_moment *moment)
{
    cb_obstruction_grid *grid;
    cb_error error;
    assert_ok(cb_obstruction_grid_make(NULL, moment, area, 1, &tip, &grid, &error), error);
    return grid;
}

static void check_cell(const wall *walls, cb_obstruction_cell cell)
{
    for (int i = 0; i < CB_COMPASS_POINTS; i++) {
        const cb_vec3 out = cb_compass_vector(i);
        const double gap_m = gap_of(walls, cb_add(cell.feet, cb_scale(out, 0.27)),
                                    cb_add(cell.feet, cb_scale(out, tip.reach_m)));
        assert_that(cell.blocked >> i & 1 ? gap_m < 0.311 : gap_m > 0.299, "the gap is %g", gap_m);
    }
}

TEST(test_baked_and_scanned_grids_are_the_same_and_match_the_geometry)
{
    wall walls[WALLS];
    cb_world *world = bake_room(1, walls);
    game physics = {.world = world};
    cb_obstruction_grid *grid = scan(&(cb_moment){.tick = {.cast = game_cast, .user = &physics}});
    assert_int_equal(grid->header->floor_count, 144);
    for (size_t i = 0; i < 144; i++) {
        const cb_vec3 feet = cb_obstruction_middle(grid->header, i, 0);
        const cb_obstruction_cell baked = baked_cell(world, feet);
        cb_obstruction_cell made;
        assert_true(cb_obstruction_grid_find(grid, feet, &made));
        assert_memory_equal(&baked, &made, sizeof made);
        check_cell(walls, baked);
    }
    assert_null(cb_obstructions_baked_at(world, &(cb_arm_tip){6, 0.3, 1}, area.min,
                                         &(cb_obstruction_cell){0}));
    const cJSON *info = citybake(0, "info", "world", "--json")->json;
    assert_near(json_number(info, "obstructions.grids"), 2, 0);
    assert_near(json_number(info, "obstructions.floors"), 144, 0);
    assert_near(json_number(info, "obstructions.reach"), tip.reach_m, 0);
    assert_contains(citybake(0, "info", "world")->out, "Arm grids  2, with floors: 144");
    cb_release(NULL, grid);
    cb_world_close(world);
}

// The cache alone lets some through, which shows that the rooms are a fair test.
TEST(test_no_blow_goes_through_a_wall)
{
    const cb_arm_rig rig = cb_arm_rig_make(9, 20, 2, 0.15);
    int allowed = 0, caught = 0;
    for (uint64_t room = 2; room < 5; room++) {
        wall walls[WALLS];
        cb_world *world = bake_room(room, walls);
        uint64_t seed = room * 100;
        for (int i = 0; i < 3000; i++) {
            const cb_vec3 feet = any_feet(&seed), target = {feet.x, 1, feet.z};
            const cb_moment moment = {.world = world};
            if (cb_obstructions_around(&moment, NULL, &tip, feet) & cb_compass_bit(i)) {
                continue;
            }
            const cb_arm_place place = cb_arm_place_at(target, i, 1.5, 9);
            cb_arm_body body;
            cb_arm_body_reset(&body, &rig, &place);
            const double gap_m = gap_of(walls, target, body.joints[20]);
            const bool can = cb_arm_can_strike(&moment, &body, target);
            assert_that(can ? gap_m > 0 : gap_m < 0.011, "the gap is %g", gap_m);
            *(can ? &allowed : &caught) += 1;
        }
        cb_world_close(world);
    }
    assert_true(caught > 0 && allowed > 4 * caught);
}

// The player drifts through the walls, and a tip hits from any distance, so only they save the
// player.
TEST(test_a_whole_swarm_hits_nobody_through_a_wall)
{
    wall walls[WALLS];
    cb_world *world = bake_room(5, walls);
    cb_swarm *swarm;
    cb_error error;
    assert_ok(cb_swarm_create(world, NULL, &swarm, &error), error);
    assert_int_equal(cb_swarm_set_fighting(swarm, true), CB_OK);
    int hits = 0, misses = 0;
    for (int i = 0; i < 6000; i++) {
        const cb_vec3 feet = {16 + 5 * sin(i * 0.013), 0, 8 + 5 * sin(i * 0.0171)};
        const cb_tick tick = {sizeof tick, 0.05, .player = {.position = feet}};
        assert_ok(cb_swarm_tick(swarm, &tick, &error), error);
        for (cb_event event = {.struct_size = sizeof event}; cb_swarm_poll(swarm, &event);) {
            misses += event.kind == CB_EVENT_ATTACK_MISSED;
            if (event.kind == CB_EVENT_ATTACK_HIT) {
                cb_pose poses[CB_SWARM_JOINTS];
                assert_int_equal(cb_swarm_get_poses(swarm, (uint32_t)event.who, NULL, 0, poses),
                                 CB_OK);
                assert_true(gap_of(walls, feet, poses[30].position) > 0);
                for (int k = 20; k < 30; k++) {
                    assert_true(gap_of(walls, poses[k].position, poses[k + 1].position) > 0);
                }
                hits++;
            }
        }
    }
    assert_that(hits > 50 && misses > 0, "%d hits and %d misses", hits, misses);
    cb_swarm_destroy(swarm);
    cb_world_close(world);
}

#define HOUSE                                                                                      \
    "{" SETTINGS "'states':{'door':['open','shut']},'objects':[" GROUND "," AREA ","               \
    "{'type':'box','position':[16,2.9,8],'size':[32,0.2,16]},"                                     \
    "{'type':'box','position':[12.7,1.4,8],'size':[0.1,2.8,16]},"                                  \
    "{'type':'box','position':[18,4.5,10],'size':[4,3,0.2],'when':{'door':['shut']}}]}"

static void set_door(cb_world *world, const char *value)
{
    switch_state(world, "door", value);
}

TEST(test_answers_follow_floors_states_zones_and_reloads)
{
    cb_world_close(bake_text(HOUSE));
    cb_world *world;
    cb_error error;
    const cb_world_def def = {sizeof def, .path = "world", .flags = CB_WORLD_RELOADABLE};
    assert_ok(cb_world_open(&def, &world, &error), error);
    assert_ok(cb_world_load_near(world, area.min, 100, &error), error);
    set_door(world, "open");
    const cb_vec3 below = {18.5, 0, 8.5}, above = {18.5, 3, 8.5};
    const cb_moment moment = {.world = world};
    cb_obstruction_grid *made = scan(&moment);
    assert_int_equal(made->header->floor_count, 2 * 144);
    assert_true(baked_cell(world, above).blocked == 0);
    set_door(world, "shut");
    const uint64_t shut = baked_cell(world, above).blocked;
    assert_true((shut & 1) && !(shut >> 32 & 1) && baked_cell(world, below).blocked == 0);
    assert_true(cb_obstructions_around(&moment, made, &tip, above) == shut);

    cb_world_close(bake_text("{" SETTINGS "'states':{'door':['open','shut']},'objects':[" GROUND
                             "," AREA ",{'type':'box','position':[18,1,7],'size':[4,2,0.2]}]}"));
    assert_ok(cb_world_reload(world, &error), error);
    set_door(world, "open");
    assert_true(baked_cell(world, below).blocked >> 32 & 1);
    assert_true(cb_obstructions_around(&moment, made, &tip, below) >> 32 & 1);
    cb_release(NULL, made);

    for (uint32_t zone = 0; zone < cb_world_zone_count(world); zone++) {
        assert_ok(cb_world_unload_zone(world, zone, &error), error);
    }
    assert_ok(cb_world_update(world, &error), error);
    assert_null(cb_obstructions_baked_at(world, &tip, below, &(cb_obstruction_cell){0}));
    assert_true(cb_obstructions_around(&moment, NULL, &tip, below) >> 32 & 1);
    assert_int_equal(cb_obstruction_grid_make(NULL, &moment, area, 1, &tip, &made, &error),
                     CB_NOT_LOADED);
    cb_world_close(world);
}

TEST(test_a_wall_within_a_cell_does_not_swap_its_sides)
{
    cb_world *world = bake_text(HOUSE);
    game physics = {.world = world};
    const cb_moment moment = {.world = world, .tick = {.cast = game_cast, .user = &physics}};
    const uint64_t east = cb_compass_bit(16), west = cb_compass_bit(48);
    assert_true((cb_obstructions_around(&moment, NULL, &tip, (cb_vec3){12.4, 0, 8.2}) &
                 (east | west)) == east);
    assert_true((cb_obstructions_around(&moment, NULL, &tip, (cb_vec3){12.9, 0, 8.2}) &
                 (east | west)) == west);
    assert_int_equal(physics.casts, 3);
    assert_true(cb_obstructions_around(&moment, NULL, &tip, (cb_vec3){9, 0, 8}) & east);
    assert_int_equal(physics.casts, 3 + 64);
    cb_world_close(world);
    citybake(0, "verify", "world");
}

TEST(test_a_damaged_grid_is_refused_or_safe_to_read)
{
    cb_world *world = bake_text(HOUSE);
    const cb_obstruction_header *header =
        cb_obstructions_baked_at(world, &tip, area.min, &(cb_obstruction_cell){0})->header;
    const size_t size = cb_obstruction_size(header);
    for (size_t i = 0; i < size; i++) {
        uint8_t *bytes = malloc(size);
        assert_that(bytes, "no memory");
        memcpy(bytes, header, size);
        cb_chunk chunk = {.type = CB_CHUNK_OBSTRUCTIONS, .version = 1, .content = {bytes, i}};
        cb_obstruction_grid grid;
        assert_int_equal(cb_obstruction_grid_read(&chunk, &grid, NULL), CB_ERR_CORRUPT);
        chunk.content.size = size;
        bytes[i] ^= 0xFF;
        if (cb_obstruction_grid_read(&chunk, &grid, NULL) == CB_OK) {
            for (size_t cell = 0; cell <= (size_t)grid.header->columns * grid.header->rows;
                 cell++) {
                assert_true(grid.starts[cell] <= header->floor_count);
            }
        }
        free(bytes);
    }
    cb_world_close(world);
}

TEST(test_areas_that_cannot_be_baked_are_refused)
{
    write_scene("scene.json", "{'version':1,'objects':[{'type':'swarm_area','size':[900,2,900]}]}");
    assert_contains(citybake(2, "build", "scene.json", "-o", "world")->err, "settings.swarm_cell");
    write_scene("scene.json", "{'version':1,'settings':{'swarm_radius':1},'objects':[" AREA "]}");
    assert_contains(citybake(2, "build", "scene.json", "-o", "world")->err,
                    "settings.swarm_height");
    cb_obstruction_grid *grid;
    const cb_box boxes[] = {
        {area.max, area.min}, {area.min, {NAN, 1, 1}}, {area.min, {1e5, 1, 1e5}}};
    for (size_t i = 0; i < CB_COUNT_OF(boxes); i++) {
        assert_int_equal(cb_obstruction_grid_make(NULL, NULL, boxes[i], 1, &tip, &grid, NULL),
                         CB_ERR_ARGUMENT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_baked_and_scanned_grids_are_the_same_and_match_the_geometry),
        scratch_test(test_no_blow_goes_through_a_wall),
        scratch_test(test_a_whole_swarm_hits_nobody_through_a_wall),
        scratch_test(test_answers_follow_floors_states_zones_and_reloads),
        scratch_test(test_a_wall_within_a_cell_does_not_swap_its_sides),
        scratch_test(test_a_damaged_grid_is_refused_or_safe_to_read),
        scratch_test(test_areas_that_cannot_be_baked_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
