#include "tests/builders/mesh/models.h"

// An L of 300 square metres, facing up.
#define VERTICES "v 20 0 10\nv 20 0 0\nv 0 0 0\nv 0 0 20\nv 10 0 20\nv 10 0 10\n"
#define FACE "f 1 2 3 4 5 6\n"

static const char ELL[] = VERTICES FACE;

TEST(test_every_spelling_gives_the_same_surface)
{
    static const char *const changes[][2] = {
        {"", "\uFEFF# made in C:\\\n"},
        {ELL, FACE VERTICES},
        {FACE, "f -6 -5 -4 -3 -2 -1"},
        {FACE, "vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 4/ 5// 6/-1/-1\n"},
        {FACE, "f 1 2 \\\r\n 3 4\\\n5 6 # note\n"},
        {FACE, "F 1.0 2.0 +3 4, 5, 6\n"},
        {FACE, "f 6 1 1 2 3 4 5 6\n"},
        {FACE, "g a \\\n b\ns off\nl 1 2\np 1\nf 3 4 5 6\nf 3 6 1 2\n"},
        {"v 20 0 10", " \tv\t2.0D+01\u00A0+0.  1e1 1.0"},
        {"v 20 0 10", "v 20 0 10 0.5 nan 0.5#note"},
        {"v 20 0 10", "v 20,0 0,000 10,000"},
        {"v 20 0 10", "v 20.0, 0, 10"},
        {"v 20 0 10", "g folder\\\nv 20 0 10"}};
    for (size_t i = 0; i < CB_COUNT_OF(changes); i++) {
        write_model_variant("ell.OBJ", ELL, changes[i][0], changes[i][1]);
        const model_facts facts = model_facts_of("ell.OBJ");
        assert_near(facts.area, 300, 1e-9);
        assert_point(facts.facing, 0, 300, 0);
        assert_point(facts.bounds.max, 20, 0, 20);
        assert_string_equal(facts.warnings, "");
    }
}

TEST(test_survey_coordinates_are_exact)
{
    write_text("far.obj", "v 446000.123 0 4511000.001\nv 0 0 0\nv 1 0 0\nv 9e9 0 0\nf 1 2 3\n");
    assert_point(model_facts_of("far.obj").bounds.max, 446000.123, 0, 4511000.001);
}

TEST(test_faults_are_refused_with_their_line)
{
    static const char *const faults[][3] = {
        {"v 0 0 0", "v 0 nan 0", ":3: the coordinate \"nan\""},
        {"v 0 0 0", "v 0 0 -1.#IND", ":3: the coordinate \"-1.#IND\""},
        {"v 0 0 0", "v 0 \\\n1e999 0", ":4: the coordinate \"1e999\""},
        {"v 0 0 0", "v 0 0", ":3: a vertex needs three"},
        {"v 0 0 0", "v 0,0,0", ":3: \"0,0,0\" is not a number"},
        {"v 0 0 0", "v 1,234 0 0", ":3: the comma in \"1,234\""},
        {"v 0 0 0", "v 0,5 0.5 0", ":3: the comma in \"0,5\""},
        {"v 0 0 0", "v0 0 0", ":3: cannot read \"v0\""},
        {"v 0 0 0\n", "v 0 0 0 ", ":3: \"v\" follows a vertex"},
        {FACE, "f 1 2 99 4\n", ":7: a face uses vertex 99"},
        {FACE, "f 0 1 2\n", ":7: there is no vertex 0"},
        {FACE, "f 1 2 -7\n", ":7: there is no vertex -7"},
        {FACE, "f 1 2 18446744073709551619\n", ":7: there is no vertex 1844"},
        {FACE, "f 1 2 3.5\n", ":7: \"3.5\" is not a vertex index"},
        {FACE, "f 1 2", ":7: the file ends"},
        {ELL, "<html>\n", "not an OBJ file"},
        {ELL, "", "empty"}};
    for (size_t i = 0; i < CB_COUNT_OF(faults); i++) {
        write_model_variant("bad.obj", ELL, faults[i][0], faults[i][1]);
        assert_model_refused("bad.obj", faults[i][2]);
    }
    assert_model_refused("city.blend", "export it as .obj");
}

TEST(test_what_is_left_out_is_warned_of)
{
    write_text("odd.obj", VERTICES "cstype bezier\nsurf 0 1 0 1 1 2 3 4\nend\nf 1 2\nwhat\n");
    const model_facts facts = model_facts_of("odd.obj");
    assert_int_equal(facts.nodes, 0);
    assert_contains(facts.warnings, "line 8: left out a free-form surface");
    assert_contains(facts.warnings, "line 10: left out a face");
    assert_contains(facts.warnings, "line 11: left out a line");
    assert_contains(facts.warnings, "has no faces");
}

TEST(test_materials_come_from_libraries_named_on_another_machine)
{
    write_text("art/Paints/Old Town.mtl",
               "newmtl wet road\nKd 0.25 0 0\nmap_Kd -s 2 2 -clamp on a b.png\n");
    write_text("art/Paints/a b.png", "picture");
    write_text("art/max.mtl", "newmtl Material #25\r\n\tKd 0,5\r\nmap_Kd gone.png\r\n"
                              "newmtl unused\nKd 1 1 1\nmap_Kd unused.png\n");
    write_text("art/a.obj",
               "mtllib paints\\old town.MTL C:\\Users\\max.mtl lost.mtl\n" VERTICES FACE
               "usemtl wet road # note\n" FACE "usemtl never\nusemtl Material #25\n" FACE
               "usemtl \"wet road\"\n" FACE);
    const model_facts facts = model_facts_of("art/a.obj");
    assert_int_equal(facts.meshes, 1);
    assert_string_equal(facts.materials, "=0.6;wet road=0.25;Material #25=0.5;");
    assert_contains(facts.warnings, "\"lost.mtl\" is missing");
    assert_contains(facts.warnings, "\"gone.png\" is missing (1 in all)");
    assert_contains(facts.files, "art/Paints/Old Town.mtl;");
    assert_contains(facts.files, "art/lost.mtl;");
}

TEST(test_damage_is_survived)
{
    write_text("a.mtl", "newmtl a\nKd 1 0 0\n");
    write_text("a.obj",
               "mtllib \"a.mtl\"\nf 1/1 2 \\\n3 4 5\nusemtl a b\n" VERTICES "f -1 -2 -3 -4\n");
    assert_model_survives_damage("a.obj", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_every_spelling_gives_the_same_surface),
        scratch_test(test_survey_coordinates_are_exact),
        scratch_test(test_faults_are_refused_with_their_line),
        scratch_test(test_what_is_left_out_is_warned_of),
        scratch_test(test_materials_come_from_libraries_named_on_another_machine),
        scratch_test(test_damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
