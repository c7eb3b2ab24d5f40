#include "base/hash.h"
#include "citybake/save.h"
#include "tests/builders/nav/site.h"

// Three lanes, each blocked by something else: a state, a region and a cut-out.
#define LANE(z) "{'type': 'box', 'size': [40, 1, 4], 'position': [0, -0.5, " #z "]},"
#define LANES LANE(0) LANE(10) LANE(20)
#define WALL "{'type': 'box', 'size': [1, 4, 6], 'position': [0, 2, 0], 'when': {'act': ['2']}},"
#define GATE "{'type': 'region', 'name': 'gate', 'size': [2, 4, 6], 'position': [0, 1, 10]},"
#define ACTS "'states': {'act': ['1', '2']},"

enum { ROOM = 512 };

static const cb_cutout_def car = {sizeof car, .centre = {0, 1, 20}, .size_m = {2, 2, 6}};

// A bit for each lane that can be walked.
static int open_lanes(const site *s)
{
    assert_int_equal(cb_world_update(s->world, NULL), CB_OK);
    int lanes = 0;
    for (int i = 0; i < 3; i++) {
        const double z = 10 * i;
        lanes |= (site_path_length(s, (cb_vec3){-15, 0, z}, (cb_vec3){15, 0, z}) < INFINITY) << i;
    }
    return lanes;
}

static size_t block_and_save(const site *s, uint8_t save[ROOM], cb_cutout_id *id)
{
    size_t size = 0;
    assert_int_equal(cb_world_set_state(s->world, "act", "2", NULL), CB_OK);
    assert_int_equal(cb_region_set_open(s->world, "gate", false), CB_OK);
    assert_int_equal(cb_region_set_cost(s->world, "gate", 7), CB_OK);
    assert_int_equal(cb_cutout_add(s->world, &car, id, NULL), CB_OK);
    assert_int_equal(cb_world_save(s->world, NULL, 0, &size), CB_ERR_NO_ROOM);
    assert_in_range(size, 1, ROOM);
    assert_int_equal(cb_world_save(s->world, save, size, &size), CB_OK);
    return size;
}

TEST(a_save_brings_back_states_regions_and_cut_outs_and_undoes_later_ones)
{
    site s = site_bake(ACTS, LANES WALL GATE);
    uint8_t fresh[ROOM], blocked[ROOM];
    size_t fresh_size;
    cb_cutout_id id;
    assert_int_equal(cb_world_save(s.world, fresh, ROOM, &fresh_size), CB_OK);
    const size_t size = block_and_save(&s, blocked, &id);
    assert_int_equal(open_lanes(&s), 0);
    assert_int_equal(cb_world_restore(s.world, fresh, fresh_size, NULL, NULL), CB_OK);
    assert_int_equal(open_lanes(&s), 7);
    site_close(&s);

    s = site_bake(ACTS, LANES WALL GATE);
    uint32_t skipped = 1;
    assert_int_equal(cb_world_restore(s.world, blocked, size, &skipped, NULL), CB_OK);
    assert_int_equal(skipped, 0);
    assert_int_equal(open_lanes(&s), 0);
    cb_region_info gate = {.struct_size = sizeof gate};
    assert_int_equal(cb_region_get_info(s.world, 0, &gate), CB_OK);
    assert_near(gate.cost, 7, 0);
    assert_int_equal(cb_cutout_remove(s.world, id), CB_OK);
    assert_int_equal(open_lanes(&s), 4);
    site_close(&s);
}

TEST(a_save_opens_on_a_world_that_has_changed)
{
    site s = site_bake(ACTS, LANES WALL GATE);
    uint8_t save[ROOM];
    const size_t size = block_and_save(&s, save, NULL);
    site_close(&s);
    s = site_bake("'states': {'time': ['day'], 'act': ['0', '1', '2']},", LANES WALL);
    uint32_t skipped = 0;
    assert_int_equal(cb_world_restore(s.world, save, size, &skipped, NULL), CB_OK);
    assert_int_equal(skipped, 1);
    assert_int_equal(open_lanes(&s), 2);
    site_close(&s);
}

static void reseal(uint8_t *save, size_t size)
{
    const uint64_t sum = cb_hash64(save, size - 8);
    for (size_t i = 0; i < 8; i++) {
        save[size - 8 + i] = (uint8_t)(sum >> 8 * i);
    }
}

TEST(a_damaged_save_is_refused_and_changes_nothing)
{
    site s = site_bake(ACTS, LANES WALL GATE);
    uint8_t save[ROOM], copy[ROOM];
    const size_t size = block_and_save(&s, save, NULL);
    site_close(&s);
    s = site_bake(ACTS, LANES WALL GATE);
    for (size_t i = 0; i < size; i++) {
        memcpy(copy, save, size);
        copy[i] ^= 0x41;
        assert_int_equal(cb_world_restore(s.world, copy, size, NULL, NULL), CB_ERR_CORRUPT);
        assert_int_equal(cb_world_restore(s.world, save, i, NULL, NULL), CB_ERR_CORRUPT);
    }
    memcpy(copy, save, size);
    copy[8] = 2;
    reseal(copy, size);
    assert_int_equal(cb_world_restore(s.world, copy, size, NULL, NULL), CB_ERR_VERSION);
    assert_int_equal(open_lanes(&s), 7);

    // Past its checksum, a save is still either refused or usable.
    for (size_t i = 12; i < size - 8; i++) {
        memcpy(copy, save, size);
        copy[i] ^= 0xC1;
        reseal(copy, size);
        const cb_status status = cb_world_restore(s.world, copy, size, NULL, NULL);
        assert_that(status == CB_OK || status == CB_ERR_CORRUPT, "byte %zu: %d", i, status);
        assert_int_equal(cb_world_update(s.world, NULL), CB_OK);
    }
    site_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_save_brings_back_states_regions_and_cut_outs_and_undoes_later_ones),
        scratch_test(a_save_opens_on_a_world_that_has_changed),
        scratch_test(a_damaged_save_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
