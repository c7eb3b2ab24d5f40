// Tiles that come and go, memory and threads.
#include "base/hash.h"
#include "tests/runtime/ground/field.h"

static field_def cluttered(void)
{
    field_def def = {4, 4, 12, .seed = 5};
    field_scatter(&def, 80);
    for (int i = 0; i < def.shape_count; i++) {
        def.shapes[i].road = i % 2;
    }
    return def;
}

// A hash of every bit of many answers, or zero if one failed. Safe on any thread.
static uint64_t hash_answers(const field_def *def, const cb_ground *ground)
{
    cb_nav_query *query = NULL;
    bool answered = cb_ground_query_create(ground, NULL, &query, NULL) == CB_OK;
    uint64_t hash = 0, random = 1;
    for (int i = 0; answered && i < 200; i++) {
        cb_vec3 points[64];
        cb_nav_path path = {sizeof path, .capacity = 63, .points = points + 1};
        const cb_vec3 from = field_pick(def, &random), to = field_pick(def, &random);
        answered = cb_nav_set_area_cost(query, "road", 1 + i % 2) == CB_OK &&
                   cb_nav_find_random_point(query, from, 9, &random, points) == CB_OK &&
                   cb_nav_find_path(query, from, to, &path) == CB_OK;
        hash =
            answered ? cb_scramble(hash) ^ cb_hash64(points, (1 + path.count) * sizeof *points) : 0;
    }
    cb_nav_query_destroy(query);
    return hash;
}

TEST(answers_do_not_depend_on_the_order_of_loading)
{
    const field_def def = cluttered();
    field *f = field_make(&def);
    const uint64_t wanted = hash_answers(&def, f->ground);
    assert_int_not_equal(wanted, 0);
    uint64_t random = 1;
    for (int round = 0; round < 6; round++) {
        for (int i = 0; i < 12; i++) {
            field_unload(f, cb_random_below(&random, 16));
        }
        for (size_t i = 0, stride = 1 + 2 * cb_random_below(&random, 8); i < 16; i++) {
            const size_t slot = (i * stride + 7) % 16;
            assert_true(f->tiles[slot] || field_load(f, slot) == CB_OK);
        }
        assert_int_equal(hash_answers(&def, f->ground), wanted);
    }
    field_free(f);
}

TEST(many_threads_get_the_answers_of_one)
{
    const field_def def = cluttered();
    field *f = field_make(&def);
    uint64_t hashes[8];
#pragma omp parallel for num_threads(8)
    for (int i = 0; i < 8; i++) {
        hashes[i] = hash_answers(&def, f->ground);
    }
    const uint64_t wanted = hash_answers(&def, f->ground);
    assert_int_not_equal(wanted, 0);
    for (int i = 0; i < 8; i++) {
        assert_int_equal(hashes[i], wanted);
    }
    field_free(f);
}

TEST(a_missing_tile_is_told_from_a_wall)
{
    field *f = field_make(&(field_def){4, 1, 8, .shape_count = 1, .shapes = {{26, 0, 28, 8}}});
    const cb_vec3 west = {3, 0, 4}, middle = {12, 0, 4}, east = {20, 0, 4}, island = {31, 0, 4};
    cb_nav_hit hit = {.struct_size = sizeof hit};
    uint64_t seed = 1;
    cb_vec3 p;
    field_unload(f, 1);
    assert_int_equal(field_path(f, west, east), CB_NOT_LOADED);
    assert_int_equal(field_path(f, west, middle), CB_NOT_LOADED);
    assert_int_equal(field_path(f, west, island), CB_UNREACHABLE);
    assert_int_equal(cb_nav_find_nearest(f->query, middle, INFINITY, &p), CB_NOT_LOADED);
    assert_int_equal(cb_nav_find_nearest(f->query, west, INFINITY, &p), CB_OK);
    assert_int_equal(cb_nav_cast_ray(f->query, west, east, &hit), CB_NOT_LOADED);
    assert_int_equal(cb_nav_cast_ray(f->query, west, (cb_vec3){4, 0, 40}, &hit), CB_OK);
    assert_int_equal(cb_nav_find_random_point(f->query, west, 6, &seed, &p), CB_NOT_LOADED);
    assert_int_equal(cb_nav_find_random_point(f->query, west, 4, &seed, &p), CB_OK);
    assert_int_equal(field_load(f, 1), CB_OK);
    assert_int_equal(field_path(f, west, east), CB_OK);
    field_free(f);
}

static int level;

static int raised(int x, int z)
{
    (void)x, (void)z;
    return level;
}

TEST(a_seam_joins_a_step_but_not_a_drop)
{
    for (level = 5; level <= 15; level += 10) {
        field *f = field_make(&(field_def){2, 1, 8, .seed = 1});
        field *high = field_bake(&(field_def){2, 1, 8, .height = raised});
        const cb_writer low = f->chunks[1];
        f->chunks[1] = high->chunks[1];
        high->chunks[1] = low;
        field_unload(f, 1);
        assert_int_equal(field_load(f, 1), CB_OK);
        assert_int_equal(field_path(f, (cb_vec3){2, 0, 4}, (cb_vec3){14, 1, 4}),
                         level == 5 ? CB_OK : CB_UNREACHABLE);
        field_free(high);
        field_free(f);
    }
}

TEST(a_tile_in_the_wrong_slot_is_refused)
{
    field *f = field_make(&(field_def){2, 1, 8, .seed = 1});
    cb_chunk chunk = {CB_CHUNK_NAV_TILE, CB_NAV_TILE_VERSION, 0, cb_writer_bytes(&f->chunks[0]),
                      CB_ALWAYS};
    cb_ground_tile *tile;
    assert_int_equal(cb_ground_prepare(f->ground, 1, &chunk, &tile, NULL), CB_ERR_CORRUPT);
    chunk.layer = 1;
    assert_int_equal(cb_ground_prepare(f->ground, 0, &chunk, &tile, NULL), CB_ERR_CORRUPT);
    field_free(f);
}

typedef struct ledger {
    int calls, failing_call, live;
} ledger;

static void *allocate(void *user, size_t size)
{
    ledger *l = user;
    void *memory = ++l->calls == l->failing_call ? NULL : malloc(size);
    l->live += memory != NULL;
    return memory;
}

static void release(void *user, void *memory)
{
    ((ledger *)user)->live--;
    free(memory);
}

TEST(each_failed_allocation_is_reported_and_loses_nothing)
{
    field *f = field_bake(&(field_def){2, 2, 8, .shape_count = 1, .shapes = {{6, 6, 10, 10}}});
    for (int failing = 1, failures = 1; failures > 0; failing++) {
        ledger l = {.failing_call = failing};
        const cb_allocator allocator = {sizeof allocator, allocate, release, &l};
        failures = field_open(f, &allocator) == CB_ERR_MEMORY;
        for (size_t slot = 0; f->query && slot < f->count; slot++) {
            if (field_load(f, slot) == CB_ERR_MEMORY) {
                failures++;
                assert_int_equal(field_load(f, slot), CB_OK);
            }
        }
        assert_int_equal(failures, l.calls >= failing);
        if (f->query) {
            const int calls = l.calls;
            assert_int_equal(field_path(f, (cb_vec3){2, 0, 2}, (cb_vec3){14, 0, 14}), CB_OK);
            assert_near(f->path.length_m, 2 * hypot(4, 8), 1e-9);
            assert_int_equal(l.calls, calls);
        }
        field_close(f);
        assert_int_equal(l.live, 0);
    }
    field_free(f);
}

// Detour's references have 22 bits for tile and polygon. These tiles need 14, and one of them 9.
TEST(a_city_too_large_for_detours_references_is_crossed)
{
    field *f = field_bake(&(field_def){91, 91, 16, .seed = 1});
    field *dense = field_bake(&(field_def){1, 1, 16, .fine = true});
    const cb_writer sparse = f->chunks[0];
    f->chunks[0] = dense->chunks[0];
    dense->chunks[0] = sparse;
    assert_int_equal(field_open(f, NULL), CB_OK);
    for (size_t slot = 0; slot < f->count; slot++) {
        assert_int_equal(field_load(f, slot), CB_OK);
    }
    assert_int_equal(field_path(f, (cb_vec3){1, 0, 2}, (cb_vec3){1450, 0, 1400}), CB_OK);
    assert_int_equal(f->path.count, 2);
    field_free(dense);
    field_free(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_do_not_depend_on_the_order_of_loading),
        cmocka_unit_test(many_threads_get_the_answers_of_one),
        cmocka_unit_test(a_missing_tile_is_told_from_a_wall),
        cmocka_unit_test(a_seam_joins_a_step_but_not_a_drop),
        cmocka_unit_test(a_tile_in_the_wrong_slot_is_refused),
        cmocka_unit_test(each_failed_allocation_is_reported_and_loses_nothing),
        cmocka_unit_test(a_city_too_large_for_detours_references_is_crossed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
