// Each state of a random scene equals a bake of that state alone. The scene is written twice: with
// its conditions, and with only the objects that this file finds to exist.
#include "base/hash.h"
#include "base/random.h"
#include "base/text.h"
#include "runtime/ground/nav_format.h"
#include "streaming/store.h"
#include "tests/support/bake.h"

enum { STATES = 3, STORIES = 3 * 2 * 2, PREFABS = 3, PATHS = 24, MOST_POINTS = 64, SEEDS = 6 };

#define HALF_SIDE_M 11.0

static const char *const state_names[STATES] = {"act", "bridge", "siege"};
static const char *const value_names[] = {"0", "1", "2"};
static const uint32_t value_counts[STATES] = {3, 2, 2};

// A story is a value for each state, as one number.
static uint32_t value_in(int story, int state)
{
    uint32_t rest = (uint32_t)story;
    for (int i = 0; i < state; i++) {
        rest /= value_counts[i];
    }
    return rest % value_counts[state];
}

typedef struct author {
    uint64_t random;
    int story; // Negative writes the conditions.
    cb_writer text;
} author;

static double draw(author *a, double low, double high)
{
    return cb_random_between(&a->random, low, high);
}

static void write_point(author *a, const char *key, double reach_m, double y)
{
    const double x = draw(a, -reach_m, reach_m), z = draw(a, -reach_m, reach_m);
    cb_writer_format(&a->text, ", '%s': [%.2f, %.2f, %.2f]", key, x, y, z);
}

static void write_size(author *a, double least_m, double height_m)
{
    const double x = draw(a, least_m, least_m + 6), z = draw(a, least_m, least_m + 2);
    cb_writer_format(&a->text, ", 'size': [%.2f, %.2f, %.2f]", x, height_m, z);
}

// Draws a condition, and says whether the object belongs in the text.
static bool write_when(author *a)
{
    bool exists = true;
    int clauses = 0;
    for (int state = 0; state < STATES; state++) {
        const uint32_t values = 1 + cb_random_below(&a->random, (1U << value_counts[state]) - 1);
        if (draw(a, 0, 1) > 0.35) {
            continue;
        }
        if (a->story >= 0) {
            exists = exists && values >> value_in(a->story, state) & 1;
            continue;
        }
        cb_writer_format(&a->text, "%s'%s': [", clauses++ ? ", " : ", 'when': {",
                         state_names[state]);
        for (uint32_t i = 0; i < value_counts[state]; i++) {
            if (values >> i & 1) {
                cb_writer_format(&a->text, "'%u'%s", i, values >> i > 1 ? ", " : "]");
            }
        }
    }
    cb_writer_format(&a->text, "%s", clauses ? "}" : "");
    return exists;
}

typedef enum kind { SLAB, BOX, REGION, LINK, PREFAB } kind;

// `reach_m` bounds its place. A prefab is one of the first `prefabs`.
static void write_object(author *a, kind what, int number, double reach_m, uint32_t prefabs)
{
    static const char *const types[] = {"box", "box", "region", "link", "prefab"};
    static const double heights_m[] = {0.3, 0.8, 2.5, 2.5};
    const size_t start = a->text.size;
    cb_writer_format(&a->text, "{'type': '%s', 'name': 'n%d'", types[what], number);
    if (what == LINK) {
        write_point(a, "from", reach_m, 0);
        write_point(a, "to", HALF_SIDE_M, 0);
        cb_writer_format(&a->text, ", 'both_ways': %s", draw(a, 0, 1) < 0.5 ? "true" : "false");
    } else if (what == SLAB) {
        cb_writer_format(&a->text, ", 'size': [8, 1, 20], 'position': [15, -0.5, 0]");
    } else if (what == PREFAB) {
        cb_writer_format(&a->text, ", 'prefab': 'p%u'", cb_random_below(&a->random, prefabs));
        write_point(a, "position", reach_m, 0);
    } else {
        const double height_m = what == REGION ? 3 : heights_m[cb_random_below(&a->random, 4)];
        write_size(a, what == REGION ? 2 : 0.5, height_m);
        write_point(a, "position", reach_m, height_m / 2 - 0.1);
        cb_writer_format(&a->text, ", 'yaw': %.0f", draw(a, 0, 180));
    }
    if (what == REGION) {
        cb_writer_format(&a->text, ", 'open': %s", draw(a, 0, 1) < 0.4 ? "true" : "false");
    }
    const bool exists = write_when(a);
    cb_writer_format(&a->text, "},\n");
    a->text.size = exists ? a->text.size : start;
}

// A floor over four tiles, and a slab that alone reaches two more.
static void bake_story(uint64_t seed, int story, const char *folder)
{
    static const kind kinds[] = {SLAB,   BOX,  BOX,  BOX,  BOX,    BOX,    REGION,
                                 REGION, LINK, LINK, LINK, PREFAB, PREFAB, PREFAB};
    author a = {.random = cb_scramble(seed), .story = story};
    cb_writer_format(&a.text, "{'version': 1, 'settings': {'tile_size': 14, 'cell_size': 0.5},"
                              "'agents': {'thin': {'radius': 0.4}, 'wide': {'radius': 1}},");
    if (story < 0) {
        cb_writer_format(
            &a.text,
            "'states': {'act': ['0', '1', '2'], 'bridge': ['0', '1'], 'siege': ['0', '1']},");
    }
    cb_writer_format(&a.text, "'prefabs': {");
    for (uint32_t i = 0; i < PREFABS; i++) {
        cb_writer_format(&a.text, "'p%u': {'objects': [", i);
        write_object(&a, BOX, 0, 3, 0);
        write_object(&a, (kind)(BOX + cb_random_below(&a.random, 3)), 1, 3, 0);
        write_object(&a, i > 0 ? PREFAB : BOX, 2, 3, i);
        cb_writer_format(&a.text, "]},");
    }
    cb_writer_format(&a.text, "}, 'objects': [");
    for (size_t i = 0; i < CB_COUNT_OF(kinds); i++) {
        write_object(&a, kinds[i], (int)i, HALF_SIDE_M, PREFABS);
    }
    cb_writer_format(&a.text, "{'type': 'box', 'size': [24, 1, 24], 'position': [0, -0.5, 0]}]}");
    assert_that(!a.text.failed, "out of memory");
    write_scene("scene.json", (const char *)a.text.data);
    cb_writer_free(&a.text);
    bake_file("scene.json", folder);
}

static cb_status add_tile(void *sum, const cb_chunk *chunk, cb_error *error)
{
    (void)error;
    *(uint64_t *)sum +=
        cb_scramble(cb_hash64(chunk->content.data, chunk->content.size) + chunk->layer);
    return CB_OK;
}

// `story` is negative for a world without states.
static uint64_t hash_tiles(const char *folder, int story)
{
    cb_store store;
    cb_error error;
    assert_ok(cb_store_open_path(folder, &store, &error), error);
    for (int i = 0; i < STATES && story >= 0; i++) {
        assert_ok(
            cb_store_set_state(&store, state_names[i], value_names[value_in(story, i)], &error),
            error);
    }
    uint64_t sum = 0;
    assert_ok(cb_store_visit(&store, CB_ZONE_GAMEPLAY, CB_CHUNK_NAV_TILE, add_tile, &sum, &error),
              error);
    cb_store_close(&store);
    return sum;
}

typedef struct answer {
    cb_status status;
    uint32_t count;
    cb_vec3 points[MOST_POINTS];
} answer;

typedef struct answers {
    answer paths[PATHS];
} answers;

static void ask(cb_world *world, uint64_t seed, answers *found)
{
    uint64_t random = ~seed;
    for (int i = 0; i < PATHS; i++) {
        const cb_nav_query_def def = {
            .struct_size = sizeof def, .max_nodes = 4096, .agent = i % 3 ? "thin" : "wide"};
        cb_nav_query *query;
        cb_error error;
        assert_ok(cb_nav_query_create(world, &def, &query, &error), error);
        cb_vec3 ends[2] = {{0}};
        for (int end = 0; end < 2; end++) {
            ends[end].x = cb_random_between(&random, -HALF_SIDE_M, 18);
            ends[end].z = cb_random_between(&random, -HALF_SIDE_M, HALF_SIDE_M);
        }
        answer *one = &found->paths[i];
        cb_nav_path path = {
            .struct_size = sizeof path, .capacity = MOST_POINTS, .points = one->points};
        one->status = cb_nav_find_path(query, ends[0], ends[1], &path);
        one->count = one->status == CB_OK ? path.count : 0;
        cb_nav_query_destroy(query);
    }
}

// Returns the first path that differs, or -1.
static int find_difference(const answers *a, const answers *b)
{
    for (int i = 0; i < PATHS; i++) {
        const answer *x = &a->paths[i], *y = &b->paths[i];
        bool same = x->status == y->status && x->count == y->count;
        for (uint32_t j = 0; same && j < x->count; j++) {
            same = cb_distance(x->points[j], y->points[j]) == 0;
        }
        if (!same) {
            return i;
        }
    }
    return -1;
}

// Zones also leave and return, before the states are set or between that and the update.
static void switch_to(cb_world *world, int story, uint64_t *random)
{
    cb_error error;
    const uint32_t zone = cb_random_below(random, cb_world_zone_count(world));
    const uint32_t way = cb_random_below(random, 3);
    if (way > 0) {
        assert_int_equal(cb_world_unload_zone(world, zone, NULL), CB_OK);
        assert_ok(cb_world_update(world, &error), error);
    }
    if (way == 1) {
        assert_ok(cb_world_load_zone(world, zone, &error), error);
    }
    for (int i = 0; i < STATES; i++) {
        assert_ok(
            cb_world_set_state(world, state_names[i], value_names[value_in(story, i)], &error),
            error);
    }
    assert_ok(cb_world_load_zone(world, zone, &error), error);
    assert_ok(cb_world_update(world, &error), error);
}

// Returns how many stories have other paths than the first.
static int check_scene(uint64_t seed)
{
    static answers alone[STORIES], found;
    int differing = 0;
    bake_story(seed, -1, "whole");
    for (int story = 0; story < STORIES; story++) {
        bake_story(seed, story, "alone");
        assert_that(hash_tiles("whole", story) == hash_tiles("alone", -1),
                    "seed %d, story %d: the tiles differ", (int)seed, story);
        cb_world *world = open_world("alone");
        ask(world, seed, &alone[story]);
        cb_world_close(world);
        differing += find_difference(&alone[0], &alone[story]) >= 0;
    }
    cb_world *world = open_world("whole");
    uint64_t random = seed;
    for (int turn = 0; turn < 3 * STORIES; turn++) {
        const int story = turn < STORIES ? turn : (int)cb_random_below(&random, STORIES);
        switch_to(world, story, &random);
        ask(world, seed, &found);
        const int path = find_difference(&found, &alone[story]);
        assert_that(path < 0, "seed %d, turn %d, story %d: path %d differs", (int)seed, turn, story,
                    path);
    }
    cb_world_close(world);
    return differing;
}

TEST(each_state_equals_its_own_bake)
{
    int differing = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        differing += check_scene(seed);
    }
    assert_that(differing > SEEDS * STORIES / 2, "the states changed paths only %d times",
                differing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {scratch_test(each_state_equals_its_own_bake)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
