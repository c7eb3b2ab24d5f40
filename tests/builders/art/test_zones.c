#include "base/random.h"
#include "base/text.h"
#include "builders/scene/face.h"
#include "inspect/sources/art_source.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <stdio.h>

// A slanted pyramid without a floor, in two materials. No mirror or turn maps it onto itself.
static const char tent[] = "mtllib tent.mtl\nv 0 0 0\nv 3 0 0\nv 3 0 2\nv 0 0 2.5\nv 0.7 4 0.6\n"
                           "usemtl red\nf 1 5 2\nf 2 5 3\nusemtl blue\nf 3 5 4\nf 4 5 1\n";

typedef struct drawn {
    cb_vec3 corners[3]; // Counter-clockwise.
    cb_vec3 normal;     // As its first vertex has it.
    float red;
} drawn;

typedef struct picture {
    CB_ARRAY(drawn) triangles;
    uint32_t level;
} picture;

static cb_status draw(void *user, const cb_drawing *drawing, cb_error *error)
{
    (void)error;
    picture *self = user;
    const bool mirrored = drawing->info.mirrored;
    for (uint32_t i = 0; i < drawing->info.instance_count * drawing->info.part_count; i++) {
        const cb_transform t = cb_drawing_transform(drawing, i / drawing->info.part_count);
        const cb_art_part part =
            cb_drawing_part(drawing, self->level, i % drawing->info.part_count);
        const cb_transform cofactors = {
            .x = cb_cross(t.y, t.z), .y = cb_cross(t.z, t.x), .z = cb_cross(t.x, t.y)};
        for (uint32_t at = part.first_index; at < part.first_index + part.index_count; at += 3) {
            const cb_vec3 normal = cb_art_normal(&drawing->vertices[cb_drawing_index(drawing, at)]);
            drawn next = {.normal =
                              cb_scale(cb_transform_vector(&cofactors, normal), mirrored ? -1 : 1),
                          .red = part.color[0]};
            for (uint32_t c = 0; c < 3; c++) {
                next.corners[mirrored ? 2 - c : c] = cb_transform_point(
                    &t, cb_drawing_position(drawing, cb_drawing_index(drawing, at + c)));
            }
            assert_true(CB_PUSH(self->triangles, next));
        }
    }
    return CB_OK;
}

// Of the zones whose names begin so.
static picture draw_world(const cb_world *world, const char *prefix, uint32_t level)
{
    picture result = {.level = level};
    for (uint32_t zone = 0; zone < cb_world_zone_count(world); zone++) {
        cb_zone_info info = {.struct_size = sizeof info};
        cb_error error;
        cb_world_get_zone_info(world, zone, &info);
        if (strncmp(info.name, prefix, strlen(prefix)) == 0) {
            assert_ok(cb_art_visit_zone(world, zone, draw, &result, &error), error);
        }
    }
    return result;
}

static size_t count_triangles(const cb_world *world, const char *prefix)
{
    picture found = draw_world(world, prefix, 0);
    free(found.triangles.items);
    return found.triangles.count;
}

static double build(const char *objects)
{
    char *text =
        cb_format("{'version':1,'settings':{'tile_size':32},'states':{'act':['1','2','3']},"
                  "'materials':{'tar':{}},'objects':[%s]}",
                  objects);
    write_scene("scene.json", text);
    free(text);
    write_text("tent.obj", tent);
    write_text("tent.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
    return json_number(citybake(0, "build", "scene.json", "-o", "world", "--only", "art", "--cache",
                                "cache", "--json")
                           ->json,
                       "units.run");
}

static double between(uint64_t *seed, double low, double high)
{
    return low + (high - low) * (double)(cb_scramble(++*seed) >> 11) / 0x1p53;
}

static void build_clutter(double east_m, bool backwards)
{
    static const char *const whens[] = {"", "", ",'when':{'act':['2']}",
                                        ",'when':{'act':['2','3']}"};
    cb_writer text = {0};
    for (uint64_t n = 0; n < 120; n++) {
        uint64_t i = backwards ? 119 - n : n, seed = 100 * i;
        double v[9];
        for (int j = 0; j < 9; j++) {
            v[j] = j < 3   ? between(&seed, -40, 40)
                   : j < 6 ? between(&seed, 0.1, 2)
                           : between(&seed, -1, 1);
        }
        cb_writer_format(
            &text, "%s{%s,'position':[%f,%f,%f],'scale':[%f,%f,%f],'rotation':[%f,%f,%f,1]%s}",
            n ? "," : "",
            i % 3 ? "'type':'mesh','file':'tent.obj'"
                  : "'type':'box','size':[1,1,2],'color':[0.5,0,0]",
            v[0] + east_m, v[1], v[2], i % 5 ? v[3] : -v[3], v[4], v[5], v[6], v[7], v[8],
            whens[i % 4]);
    }
    build((const char *)text.data);
    cb_writer_free(&text);
}

static bool shows(const drawn *triangle, const cb_face *face, float red)
{
    for (int turn = 0; turn < 3; turn++) {
        double farthest = 0;
        for (int c = 0; c < 3; c++) {
            farthest =
                fmax(farthest, cb_distance(triangle->corners[(c + turn) % 3], face->corners[c]));
        }
        if (farthest < 8 * sqrt(3) / 65535) { // A step on each axis of the largest object.
            return triangle->red == red;
        }
    }
    return false;
}

static void expect_face(picture *found, const cb_face *face, float red)
{
    size_t i = 0;
    while (i < found->triangles.count && !shows(&found->triangles.items[i], face, red)) {
        i++;
    }
    assert_that(i < found->triangles.count, "a face of the scene is not drawn");
    const cb_vec3 *c = face->corners, flat = cb_triangle_normal(c[0], c[1], c[2]);
    const cb_vec3 normal = found->triangles.items[i].normal;
    assert_true(cb_dot(normal, flat) > 0.95 * cb_length(normal) * cb_length(flat));
    found->triangles.items[i] = found->triangles.items[--found->triangles.count];
}

static void expect_scene(const cb_scene *scene, uint8_t act, picture found)
{
    for (size_t i = 0; i < scene->instances.count; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        cb_face_cursor cursor = cb_face_cursor_of(scene, instance);
        const bool exists = cb_scene_condition_holds(scene, instance->condition, &act);
        for (uint32_t t = 0; exists && t < cb_mesh_visible_count(&cursor.mesh->mesh); t++) {
            cb_face face;
            assert_true(cb_face_at(&cursor, t, &face));
            expect_face(&found, &face, scene->materials.items[face.material].color[0]);
        }
    }
    assert_int_equal(found.triangles.count, 0);
    free(found.triangles.items);
}

TEST(every_triangle_comes_back_once_in_each_state)
{
    build_clutter(447000, false);
    cb_scene scene = {0};
    cb_error error;
    assert_ok(cb_scene_load("scene.json", &(cb_scene_options){0}, &scene, &error), error);
    cb_world *world = open_world("world");
    for (uint8_t act = 0; act < 3; act++) {
        assert_ok(cb_world_set_state(world, "act", cb_world_state_value(world, 0, act), &error),
                  error);
        assert_ok(cb_world_update(world, &error), error);
        expect_scene(&scene, act, draw_world(world, "", 0));
    }
    cb_world_close(world);
    cb_scene_free(&scene);
    citybake(0, "verify", "world");
}

TEST(the_order_of_objects_changes_nothing)
{
    build_clutter(0, false);
    assert_int_equal(rename("world", "first"), 0);
    assert_int_equal(rename("cache", "first_cache"), 0);
    build_clutter(0, true);
    cb_world *worlds[] = {open_world("first"), open_world("world")};
    picture a = draw_world(worlds[0], "", 0), b = draw_world(worlds[1], "", 0);
    assert_int_equal(a.triangles.count, b.triangles.count);
    for (size_t i = 0; i < a.triangles.count; i++) {
        assert_memory_equal(a.triangles.items[i].corners, b.triangles.items[i].corners,
                            3 * sizeof(cb_vec3));
    }
    free(a.triangles.items);
    free(b.triangles.items);
    cb_world_close(worlds[0]);
    cb_world_close(worlds[1]);
}

// A lumpy ball 130 m across, so that it is cut along all three axes.
static void write_ball(void)
{
    enum { RINGS = 24, SIDES = 40 };
    cb_writer text = {0};
    for (int ring = 0; ring <= RINGS; ring++) {
        for (int side = 0; side < SIDES; side++) {
            const double down = CB_PI * ring / RINGS, around = 2 * CB_PI * side / SIDES;
            const double out = ring % RINGS ? sin(down) * (63 + 2 * sin(5 * around)) : 0;
            cb_writer_format(&text, "v %f %f %f\n", out * cos(around), 65 * cos(down),
                             out * sin(around));
        }
    }
    for (int i = 0; i < RINGS * SIDES; i++) {
        const int a = i + 1, b = i - i % SIDES + (i + 1) % SIDES + 1;
        cb_writer_format(&text, "f %d %d %d\nf %d %d %d\n", a, b, b + SIDES, a, b + SIDES,
                         a + SIDES);
    }
    write_text("ball.obj", (const char *)text.data);
    cb_writer_free(&text);
}

// In a closed surface each edge is run once each way, so their hashes cancel. Returns its volume.
static double expect_closed(picture found)
{
    uint64_t balance = 0;
    double volume = 0;
    for (size_t i = 0; i < found.triangles.count; i++) {
        const cb_vec3 *c = found.triangles.items[i].corners;
        volume += cb_dot(c[0], cb_cross(c[1], c[2])) / 6;
        for (int j = 0; j < 3; j++) {
            const cb_vec3 there[] = {c[j], c[(j + 1) % 3]}, back[] = {there[1], there[0]};
            balance += cb_hash64(there, sizeof there) - cb_hash64(back, sizeof back);
        }
    }
    free(found.triangles.items);
    assert_int_equal(balance, 0);
    return volume;
}

TEST(a_wide_mesh_is_cut_without_cracks_at_any_level)
{
    write_ball();
    build("{'type':'mesh','file':'ball.obj','position':[3.3,1,-7.1],'scale':[-1,1,1],'rotation':[0."
          "2,0.3,0.1,1]}");
    cb_world *world = open_world("world");
    const double ball_m3 = 4 * CB_PI / 3 * 65 * 63 * 63;
    assert_near(expect_closed(draw_world(world, "", 0)), ball_m3, 0.02 * ball_m3);
    const picture coarse = draw_world(world, "", CB_ART_MAX_LEVELS);
    assert_true(coarse.triangles.count < count_triangles(world, ""));
    assert_near(expect_closed(coarse), ball_m3, 0.15 * ball_m3);
    cb_world_close(world);
}

TEST(walls_on_the_sides_of_tiles_are_kept_once)
{
    build("{'type':'box','size':[96,4,64],'position':[16,-8,0]}");
    cb_world *world = open_world("world");
    assert_near(expect_closed(draw_world(world, "", 0)), 96 * 4 * 64, 1e-6);
    picture tile = draw_world(world, "art/0,-1", 0);
    assert_true(tile.triangles.count > 0);
    for (size_t i = 0; i < 3 * tile.triangles.count; i++) {
        const cb_vec3 at = tile.triangles.items[i / 3].corners[i % 3];
        assert_true(at.x >= 0 && at.x <= 32 && at.z >= -32 && at.z <= 0);
    }
    free(tile.triangles.items);
    cb_world_close(world);
}

TEST(objects_go_to_the_zones_of_their_kind)
{
    build("{'type':'box','size':[9,9,9],'position':[31,0,5]},"
          "{'type':'box','size':[1,1,1],'position':[5,0,5],'lod':'base'},"
          "{'type':'box','size':[1,1,1],'position':[7,0,5]},"
          "{'type':'mesh','file':'tent.obj','position':[9,0,5],'lod':'detail'},"
          "{'type':'mesh','file':'tent.obj','position':[9,0,9],'when':{'act':['1']}},"
          "{'type':'box','size':[9,9,9],'affects':['nav']}");
    cb_world *world = open_world("world");
    assert_int_equal(count_triangles(world, "art/0,0"), 24);
    assert_int_equal(count_triangles(world, "detail/0,0"), 16);
    assert_int_equal(count_triangles(world, "overlay/"), 4);
    assert_int_equal(count_triangles(world, ""), 44);

    uint32_t count;
    cb_art_batch batch = {.struct_size = sizeof batch};
    assert_int_equal(cb_art_batch_count(world, 0, &count), CB_OK);
    assert_int_equal(cb_art_get_batch(world, 0, count, &batch), CB_ERR_ARGUMENT);
    cb_world_unload_zone(world, 0, NULL);
    cb_world_update(world, NULL);
    assert_int_equal(cb_art_get_batch(world, 0, 0, &batch), CB_NOT_LOADED);
    cb_world_close(world);
}

#define TWO_TENTS                                                                                  \
    "{'type':'mesh','file':'tent.obj','position':[40,0,5]},{'type':'mesh','file':'tent.obj',"

TEST(a_mesh_is_shared_and_an_edit_bakes_one_tile)
{
    build(TWO_TENTS "'position':[5,0,5]}");
    assert_near(build(TWO_TENTS "'position':[5,0,5]}"), 0, 0);
    assert_near(build(TWO_TENTS "'position':[6,0,5]}"), 1, 0);
    assert_near(build(TWO_TENTS "'position':[6,0,5],'material':'tar'}"), 1, 0);
    const cJSON *info = citybake(0, "info", "world", "--json")->json;
    assert_near(json_number(info, "art.shared_meshes"), 1, 0);
    assert_near(json_number(info, "art.instances"), 2, 0);
    assert_near(json_number(info, "art.triangles"), 8, 0);
}

TEST(new_normals_are_baked_again)
{
    static const char objects[] =
        "{'type':'mesh','file':'plate.obj','position':[5,0,5]},"
        "{'type':'mesh','file':'plate.obj','position':[65,0,1],'scale':40}";
    write_text("plate.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nvn 0 1 0\nf 1//1 2//1 3//1\n");
    const double all = build(objects);
    write_text("plate.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nvn 1 1 0\nf 1//1 2//1 3//1\n");
    assert_near(build(objects), all, 0);
}

TEST(the_export_reads_back_as_the_same_scene)
{
    build_clutter(0, false);
    citybake(0, "export", "world", "--what", "art", "--state", "act=2", "-o", "art.glb");
    citybake(2, "export", "world", "--what", "art", "-o", "art.obj");
    cb_scene scene = {0};
    cb_error error;
    assert_ok(cb_scene_load("art.glb", &(cb_scene_options){0}, &scene, &error), error);
    assert_int_equal(scene.instances.count, 120);
    cb_world *world = open_world("world");
    assert_ok(cb_world_set_state(world, "act", "2", &error), error);
    assert_ok(cb_world_update(world, &error), error);
    expect_scene(&scene, 0, draw_world(world, "", 0));
    cb_world_close(world);
    cb_scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_triangle_comes_back_once_in_each_state),
        scratch_test(the_order_of_objects_changes_nothing),
        scratch_test(a_wide_mesh_is_cut_without_cracks_at_any_level),
        scratch_test(walls_on_the_sides_of_tiles_are_kept_once),
        scratch_test(objects_go_to_the_zones_of_their_kind),
        scratch_test(a_mesh_is_shared_and_an_edit_bakes_one_tile),
        scratch_test(new_normals_are_baked_again),
        scratch_test(the_export_reads_back_as_the_same_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
