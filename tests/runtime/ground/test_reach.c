// The atlas, against a flood from polygon to polygon of a world that is wholly loaded.
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "runtime/ground/query.h"
#include "runtime/world.h"
#include "tests/support/bake.h"

#include <stdio.h>

enum { SIDE_M = 48, TILE_M = 16, REGIONS = 6, LINKS = 10, CUTOUTS = 3, MAX_CAUSES = 64 };

static const char *const acts[] = {"1", "2", "3"}, *const flags[] = {"off", "on"};
static const char *const kinds[] = {"zip", "ladder"};
static const char *const regions[REGIONS] = {"r0", "r1", "r2", "r3", "r4", "r5"};
static const char *const whens[] = {"{}",           "{'act':['1']}", "{'act':['2','3']}",
                                    "{'a':['on']}", "{'b':['on']}",  "{'a':['off'],'act':['3']}"};

#define PICK(list, seed) (list)[cb_random_below(seed, CB_COUNT_OF(list))]

static double between(uint64_t *seed, double low, double high)
{
    return low + (high - low) * cb_random_below(seed, 1000) / 1000.0;
}

// Long, thin and level things, which cross seams and each other.
static void add_strip(cb_writer *scene, uint64_t *seed, const char *head, double y, double height)
{
    const double x = between(seed, 4, SIDE_M - 4), z = between(seed, 4, SIDE_M - 4);
    const double length = between(seed, 20, 70), width = between(seed, 1, 4);
    const uint32_t yaw = cb_random_below(seed, 4) * 45;
    cb_writer_format(scene, ",{%s,'position':[%g,%g,%g],'size':[%g,%g,%g],'yaw':%u,'when':%s}",
                     head, x, y, z, length, height, width, yaw, PICK(whens, seed));
}

static void bake_town(uint64_t *seed)
{
    char head[64];
    cb_writer scene = {0};
    cb_writer_format(
        &scene,
        "{'version':1,'settings':{'tile_size':%d},'materials':{'road':{'cost':2}},"
        "'states':{'act':['1','2','3'],'a':['off','on'],'b':['off','on']},'objects':["
        "{'type':'box','position':[24,-0.5,24],'size':[46,1,46]},"
        "{'type':'box','position':[24,2,16],'size':[40,0.3,6],'rotation':[0,0,0.06,0.998198]},"
        "{'type':'box','position':[32,1,32],'size':[7,0.3,24],'rotation':[0.1,0,0,0.994987]}",
        TILE_M);
    for (int i = 0; i < 5; i++) {
        add_strip(&scene, seed, "'type':'box'", 1.5, 3);
    }
    for (int i = 0; i < 2; i++) {
        add_strip(&scene, seed, "'type':'box','material':'road'", 0.1, 0.2);
    }
    for (int i = 0; i < REGIONS; i++) {
        snprintf(head, sizeof head, "'type':'region','name':'%s'", regions[i]);
        add_strip(&scene, seed, head, 0.5, 3);
    }
    for (int i = 0; i < LINKS; i++) {
        double at[4];
        for (int k = 0; k < 4; k++) {
            at[k] = between(seed, 3, SIDE_M - 3);
        }
        cb_writer_format(&scene,
                         ",{'type':'link','name':'l%d','kind':'%s','from':[%g,0,%g],'to':[%g,0,%g],"
                         "'both_ways':%s,'when':%s}",
                         i, kinds[i % 2], at[0], at[1], at[2], at[3], i % 5 ? "false" : "true",
                         PICK(whens, seed));
    }
    cb_writer_format(&scene, "]}");
    write_scene("scene.json", (const char *)scene.data);
    cb_writer_free(&scene);
    bake_file("scene.json", "world");
}

// All that the game has set.
typedef struct setting {
    const char *states[3];
    bool closed[REGIONS], no_road, no_kind[2];
    bool is_cut[CUTOUTS];
    cb_cutout_def cutouts[CUTOUTS];
    bool turned[LINKS]; // Only the flat flood heeds it.
} setting;

typedef struct player {
    cb_world *world;
    cb_nav_query *query;
    cb_cutout_id ids[CUTOUTS];
} player;

static const char *const state_names[] = {"act", "a", "b"};

static void apply(player *p, const setting *s)
{
    cb_error error;
    for (int i = 0; i < 3; i++) {
        assert_ok(cb_world_set_state(p->world, state_names[i], s->states[i], &error), error);
    }
    for (int i = 0; i < REGIONS; i++) {
        assert_int_equal(cb_region_set_open(p->world, regions[i], !s->closed[i]), CB_OK);
    }
    for (int i = 0; i < CUTOUTS; i++) {
        cb_cutout_remove(p->world, p->ids[i]);
        if (s->is_cut[i]) {
            assert_ok(cb_cutout_add(p->world, &s->cutouts[i], &p->ids[i], &error), error);
            const double reach_m = s->cutouts[i].size_m.x / 2 + 3;
            assert_ok(cb_world_load_near(p->world, s->cutouts[i].centre, reach_m, &error), error);
        }
    }
    assert_int_equal(cb_nav_set_area_cost(p->query, "road", s->no_road ? INFINITY : 2), CB_OK);
    for (int i = 0; i < 2; i++) {
        cb_nav_set_link_cost(p->query, kinds[i], s->no_kind[i] ? INFINITY : 1);
    }
    assert_ok(cb_world_update(p->world, &error), error);
}

// Each call changes only some things, so that the atlas's local updates are tried too.
static void stir(setting *s, uint64_t *seed)
{
    const uint32_t what = cb_random_below(seed, 6);
    if (what == 0) {
        s->states[0] = PICK(acts, seed);
        s->states[1] = PICK(flags, seed);
        s->states[2] = PICK(flags, seed);
    }
    for (int i = 0; what == 1 && i < REGIONS; i++) {
        s->closed[i] = cb_random_below(seed, 3) == 0;
    }
    if (what == 2) {
        s->no_road = cb_random_below(seed, 2);
        s->no_kind[0] = cb_random_below(seed, 2);
        s->no_kind[1] = cb_random_below(seed, 2);
    }
    if (what > 2) {
        const uint32_t i = what - 3;
        cb_cutout_def *def = &s->cutouts[i];
        s->is_cut[i] = cb_random_below(seed, 3) > 0;
        *def = (cb_cutout_def){sizeof *def, .size_m = {between(seed, 1, i ? 40 : 4), 2, 1}};
        def->centre.x = between(seed, 0, SIDE_M);
        def->centre.z = between(seed, 0, SIDE_M);
        def->yaw_degrees = cb_random_below(seed, 12) * 15;
    }
}

static cb_status flood(cb_nav_query *query, const setting *s, const cb_vec3 ends[2])
{
    cb_place places[2];
    for (int i = 0; i < 2; i++) {
        cb_vec3 point;
        if (cb_query_snap(query, ends[i], &point, &places[i]) != CB_OK) {
            return CB_OFF_MESH;
        }
    }
    cb_marks *met = &query->marks;
    cb_marks_clear(met);
    cb_marks_get(met, places[0].polygon);
    for (uint32_t i = 0; i < met->count; i++) {
        const cb_polygon *polygon = met->items[i].key;
        if (polygon == places[1].polygon) {
            return CB_OK;
        }
        if (!cb_query_allows(query, polygon->area)) {
            continue;
        }
        for (const cb_portal *portal = polygon->portals; portal; portal = portal->next) {
            cb_marks_get(met, portal->to);
        }
        for (const cb_landing *end = polygon->landings; end; end = end->next_on_polygon) {
            if ((end->is_entrance || s->turned[end->link->name[1] - '0']) &&
                end->other->place.polygon && cb_query_allows_link(query, end->link)) {
                cb_marks_get(met, end->other->place.polygon);
            }
        }
    }
    return CB_UNREACHABLE;
}

static void undo(setting *s, const player *asker, const cb_nav_cause *cause)
{
    for (int i = 0; i < 3; i++) {
        if (cause->kind == CB_CAUSE_STATE && strcmp(cause->name, state_names[i]) == 0) {
            s->states[i] = cause->value;
        }
    }
    for (int i = 0; i < CUTOUTS; i++) {
        s->is_cut[i] = s->is_cut[i] && cause->cutout != asker->ids[i];
    }
    if (cause->kind == CB_CAUSE_REGION) {
        s->closed[cause->name[1] - '0'] = false;
    } else if (cause->kind == CB_CAUSE_ONE_WAY) {
        s->turned[cause->name[1] - '0'] = true;
    } else if (cause->kind == CB_CAUSE_LINK_KIND) {
        s->no_kind[strcmp(cause->name, kinds[0]) != 0] = false;
    }
    s->no_road = s->no_road && cause->kind != CB_CAUSE_AREA;
}

// Makes each remedy for real, in the whole world. Returns a bit for each kind of cause.
static unsigned check_remedies(player *part, player *whole, const setting *s, const cb_vec3 ends[2])
{
    cb_nav_cause causes[MAX_CAUSES];
    cb_nav_why why = {sizeof why, MAX_CAUSES, .causes = causes};
    cb_error error;
    assert_that(cb_nav_explain(part->query, ends[0], ends[1], &why, &error) > CB_OK, "no answer");
    assert_in_range(why.count, 1, MAX_CAUSES);
    unsigned seen = 1U << causes[0].kind;
    for (uint32_t remedy = 0; remedy < why.remedy_count; remedy++) {
        setting mended = *s;
        for (uint32_t i = 0; i < why.count; i++) {
            if (causes[i].remedy == remedy) {
                undo(&mended, part, &causes[i]);
                seen |= 1U << causes[i].kind;
            }
        }
        apply(whole, &mended);
        assert_int_equal(flood(whole->query, &mended, ends), CB_OK);
    }
    apply(whole, s);
    return seen;
}

typedef struct tally {
    int yes, no, through_absent;
    unsigned causes;
} tally;

static void play_round(player *part, player *whole, const setting *s, uint64_t *seed, tally *t)
{
    for (uint32_t zone = 0; zone < cb_world_zone_count(part->world); zone++) {
        assert_int_equal(cb_random_below(seed, 2) ? cb_world_load_zone(part->world, zone, NULL)
                                                  : cb_world_unload_zone(part->world, zone, NULL),
                         CB_OK);
    }
    apply(part, s);
    apply(whole, s);
    for (int i = 0, explained = 0; i < 60; i++) {
        cb_vec3 ends[2];
        for (int k = 0; k < 2; k++) {
            ends[k].x = between(seed, 1, SIDE_M - 1);
            ends[k].y = cb_random_below(seed, 5) ? 0 : 3;
            ends[k].z = between(seed, 1, SIDE_M - 1);
        }
        const cb_status wanted = flood(whole->query, s, ends);
        assert_int_equal(cb_nav_can_reach(whole->query, ends[0], ends[1]), wanted);
        const cb_status found = cb_nav_can_reach(part->query, ends[0], ends[1]);
        cb_vec3 point;
        if (cb_nav_find_nearest(part->query, ends[0], 2, &point) == CB_NOT_LOADED ||
            cb_nav_find_nearest(part->query, ends[1], 2, &point) == CB_NOT_LOADED) {
            assert_true(found == CB_NOT_LOADED || (found == CB_OFF_MESH && wanted == found));
            continue;
        }
        assert_int_equal(found, wanted);
        t->yes += found == CB_OK;
        t->no += found == CB_UNREACHABLE;
        t->through_absent += found == CB_OK && flood(part->query, s, ends) != CB_OK;
        if (found == CB_UNREACHABLE) {
            cb_nav_path path = {.struct_size = sizeof path};
            assert_int_equal(cb_nav_find_path(part->query, ends[0], ends[1], &path), found);
            t->causes |= explained++ < 2 ? check_remedies(part, whole, s, ends) : 0;
        }
    }
}

TEST(the_atlas_agrees_with_the_mesh_and_its_remedies_work)
{
    tally t = {0};
    for (uint64_t town = 1; town <= 4; town++) {
        uint64_t seed = cb_scramble(town);
        bake_town(&seed);
        player players[2] = {{.world = open_world("world")}, {.world = open_world("world")}};
        for (int i = 0; i < 2; i++) {
            assert_int_equal(cb_nav_query_create(players[i].world, NULL, &players[i].query, NULL),
                             CB_OK);
        }
        setting s = {.states = {"1", "off", "off"}};
        for (int round = 0; round < 40; round++) {
            stir(&s, &seed);
            play_round(&players[0], &players[1], &s, &seed, &t);
        }
        for (int i = 0; i < 2; i++) {
            cb_nav_query_destroy(players[i].query);
            cb_world_close(players[i].world);
        }
    }
    assert_that(t.yes > 200 && t.no > 200 && t.through_absent > 20,
                "too few cases: %d yes, %d no, %d through absent zones", t.yes, t.no,
                t.through_absent);
    assert_int_equal(t.causes, (2U << CB_CAUSE_GAP) - 1);
}

static cb_status read_table(cb_bytes bytes, const cb_ground *ground, uint16_t version)
{
    const cb_chunk chunk = {.type = CB_CHUNK_NAV_ATLAS, .version = version, .content = bytes};
    cb_chart_table table;
    const cb_status status = cb_chart_table_read(&chunk, &ground->settings,
                                                 ground->states->when_count, NULL, &table, NULL);
    cb_chart_table_free(NULL, &table);
    return status;
}

// Loads the bytes in place of the world's atlas, which joins all its charts.
static cb_status load_atlas(cb_ground *ground, cb_bytes bytes)
{
    uint8_t *copy = cb_allocate(ground->allocator, bytes.size, 1);
    assert_that(copy, "out of memory");
    memcpy(copy, bytes.data, bytes.size);
    cb_atlas_free(ground);
    return cb_atlas_load(
        ground, (cb_chunk){.version = CB_NAV_ATLAS_VERSION, .content = {copy, bytes.size}}, NULL);
}

TEST(a_damaged_atlas_is_refused_or_harmless)
{
    uint64_t seed = 7;
    bake_town(&seed);
    cb_world *world = open_world("world");
    cb_ground *ground = cb_world_change_ground(world);
    cb_nav_query *query;
    assert_int_equal(cb_nav_query_create(world, NULL, &query, NULL), CB_OK);
    cb_writer bytes = {0};
    cb_chart_table_write(&ground->atlas.table, &bytes);
    assert_int_equal(read_table(cb_writer_bytes(&bytes), ground, CB_NAV_ATLAS_VERSION), CB_OK);
    assert_int_equal(read_table(cb_writer_bytes(&bytes), ground, CB_NAV_ATLAS_VERSION + 1),
                     CB_ERR_VERSION);
    int refused = 0;
    for (int i = 0; i < 1000; i++) {
        const size_t at = cb_random_below(&seed, (uint32_t)bytes.size);
        assert_int_equal(read_table((cb_bytes){bytes.data, at}, ground, CB_NAV_ATLAS_VERSION),
                         CB_ERR_CORRUPT);
        const uint8_t was = bytes.data[at];
        bytes.data[at] ^= (uint8_t)(1U << cb_random_below(&seed, 8));
        const cb_status status = load_atlas(ground, cb_writer_bytes(&bytes));
        bytes.data[at] = was;
        assert_true(status == CB_OK || status == CB_ERR_CORRUPT);
        refused += status != CB_OK;
        if (status == CB_OK) {
            assert_true(cb_nav_can_reach(query, (cb_vec3){3, 0, 3}, (cb_vec3){45, 0, 45}) >= CB_OK);
        }
    }
    assert_in_range(refused, 300, 999);
    cb_writer_free(&bytes);
    cb_nav_query_destroy(query);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_atlas_agrees_with_the_mesh_and_its_remedies_work),
        scratch_test(a_damaged_atlas_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
