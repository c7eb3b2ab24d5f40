#include "base/text.h"
#include "builders/scene/scene.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#define TOWER "{'type':'box','size':[10,30,10],'position':[20,15,20],'material':'lit'}"
#define ANNEX "{'type':'box','size':[10,8,10],'position':[30,4,20],'color':[1,0,0]}"
#define STREET "{'type':'box','size':[200,1,40],'position':[100,-0.5,20]}"
#define MAST "{'type':'box','size':[1,10,1],'position':[20,35,20],'lod':'hibernate'}"
#define HILL "{'type':'box','size':[900,80,300],'position':[0,40,-2000],'lod':'backdrop'}"

static const cJSON *build(const char *world, const char *objects)
{
    char *text = cb_format(
        "{'version':1,'materials':{'lit':{'emission':[3,2,1],'reflectance':0.3}},'objects':[%s]}",
        objects);
    write_scene("scene.json", text);
    free(text);
    return citybake(0, "build", "scene.json", "-o", world, "--only", "impostors", "--cache",
                    "cache", "--json")
        ->json;
}

// Reads the file back as a scene.
static void check_export(const char *path, size_t textures, cb_box wanted)
{
    const double triangles = json_number(
        citybake(0, "export", "world", "--what", "impostors", "-o", path, "--json")->json,
        "triangles");
    cb_scene scene = {0};
    cb_error error;
    assert_ok(cb_scene_load(path, NULL, &scene, &error), error);
    assert_near((double)scene.triangle_count, triangles, 0);
    assert_near(cb_distance(scene.bounds.min, wanted.min), 0, 0.5);
    assert_near(cb_distance(scene.bounds.max, wanted.max), 0, 0.5);
    assert_int_equal(scene.textures.count, textures);
    assert_int_equal(scene.warnings.count, 0);
    cb_scene_free(&scene);
}

TEST(an_export_holds_impostors_hibernates_and_the_backdrop)
{
    build("world", TOWER "," STREET "," MAST);
    check_export("far.glb", 3, (cb_box){{0, -1, 0}, {200, 40, 40}});
    build("world", TOWER "," STREET "," MAST "," HILL);
    citybake(0, "verify", "world");
    const cJSON *info = citybake(0, "info", "world", "--json")->json;
    assert_near(json_number(info, "impostors.blocks"), 2, 0);
    assert_near(json_number(info, "impostors.buildings"), 1, 0);
    assert_near(json_number(info, "impostors.shining"), 1, 0);
    assert_near(json_number(info, "impostors.backdrop_instances"), 1, 0);
    const cb_box all = {{-450, -1, -2150}, {450, 80, 40}};
    check_export("far.glb", 3, all);
    check_export("far.obj", 2, all);
    assert_contains(citybake(2, "export", "world", "--what", "impostors", "-o", "far.ply")->err,
                    ".obj or .glb");
}

TEST(only_what_shows_from_afar_is_baked_again)
{
    build("world", TOWER "," ANNEX);
    const cJSON *json =
        build("world", ANNEX "," TOWER ",{'type':'box','size':[1,1,1],'position':[9,0,9]}");
    assert_near(json_number(json, "units.run"), 0, 0);
    build("world", TOWER
          ",{'type':'box','size':[10,8,10],'position':[30,4,20],'color':[1,0,0],'lod':'base'}");
    const cJSON *info = citybake(0, "info", "world", "--json")->json;
    const double triangles = json_number(info, "impostors.triangles");
    citybake(0, "build", "scene.json", "-o", "cold", "--only", "impostors", "--no-cache");
    assert_near(json_number(citybake(0, "info", "cold", "--json")->json, "impostors.triangles"),
                triangles, 0);
}

TEST(the_order_of_objects_changes_no_byte)
{
    build("world", TOWER "," ANNEX "," STREET);
    write_scene(
        "other.json",
        "{'version':1,'materials':{'lit':{'emission':[3,2,1],'reflectance':0.3}},'objects':[" STREET
        "," ANNEX "," TOWER "]}");
    const cJSON *json = citybake(0, "build", "other.json", "-o", "world", "--only", "impostors",
                                 "--no-cache", "-j", "1", "--json")
                            ->json;
    assert_near(json_number(json, "zones.written"), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_export_holds_impostors_hibernates_and_the_backdrop),
        scratch_test(only_what_shows_from_afar_is_baked_again),
        scratch_test(the_order_of_objects_changes_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
