// FBX, PLY and STL, and the process that Assimp runs in.
#include "base/file.h"
#include "builders/mesh/import.h"
#include "builders/mesh/isolate.h"
#include "tests/builders/mesh/models.h"

// An L of 300 square units in a Z-up file of decimetres, placed once as it is and once mirrored.
static const char FBX[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n"
    "  P: 'UpAxis', 'int', 'Integer', '',2\n  P: 'UpAxisSign', 'int', 'Integer', '',1\n"
    "  P: 'FrontAxis', 'int', 'Integer', '',1\n  P: 'FrontAxisSign', 'int', 'Integer', '',-1\n"
    "  P: 'UnitScaleFactor', 'double', 'Number', '',10\n }\n}\n"
    "Objects: {\n Geometry: 1, 'Geometry::ell', 'Mesh' {\n"
    "  Vertices: *18 {\n   a: 20,10,0,10,10,0,10,20,0,0,20,0,0,0,0,20,0,0\n  }\n"
    "  PolygonVertexIndex: *6 {\n   a: 0,1,2,3,4,-6\n  }\n"
    "  LayerElementMaterial: 0 {\n   MappingInformationType: 'AllSame'\n"
    "   ReferenceInformationType: 'IndexToDirect'\n   Materials: *1 {\n    a: 0\n   }\n  }\n"
    "  Layer: 0 {\n   LayerElement: {\n    Type: 'LayerElementMaterial'\n    TypedIndex: 0\n   }\n "
    " }\n }\n"
    " Model: 2, 'Model::a', 'Mesh' {\n  Properties70: {\n"
    "   P: 'Lcl Translation', 'Lcl Translation', '', 'A',0,0,30\n  }\n }\n"
    " Model: 3, 'Model::b', 'Mesh' {\n  Properties70: {\n"
    "   P: 'Lcl Scaling', 'Lcl Scaling', '', 'A',-1,1,1\n  }\n }\n"
    " Material: 4, 'Material::road', '' {\n  ShadingModel: 'phong'\n  Properties70: {\n"
    "   P: 'DiffuseColor', 'Color', '', 'A',0.25,0,0\n  }\n }\n}\n"
    "Connections: {\n C: 'OO',2,0\n C: 'OO',3,2\n C: 'OO',1,2\n C: 'OO',1,3\n C: 'OO',4,2\n C: "
    "'OO',4,3\n}\n";

#define PLY_ITEMS                                                                                  \
    "element vertex 4\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\n" \
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"

static const char PLY[] = "ply\nformat ascii 1.0\ncomment binary_ no\n" PLY_ITEMS
                          "0 0 0 9\n0 0 2 9\n2 0 2 9\n2 0 0 9\n4 0 1 2 3\n";

static const char STL[] = "solid a vertex\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\n"
                          "vertex 0 0 2\nvertex 2 0 2\nendloop\nendfacet\nendsolid a\n";

static void put_word(cb_writer *file, const void *word, bool big_endian)
{
    uint32_t bits;
    memcpy(&bits, word, sizeof bits);
    cb_writer_u32(file, big_endian ? __builtin_bswap32(bits) : bits);
}

static void write_binary_ply(const char *path, bool big_endian, float left)
{
    const float corners[12] = {left, 0, 0, left, 0, 2, left + 2, 0, 2, left + 2, 0, 0};
    cb_writer file = {0};
    cb_writer_format(&file, "ply\nformat binary_%s_endian 1.0\n" PLY_ITEMS,
                     big_endian ? "big" : "little");
    for (int i = 0; i < 12; i++) {
        put_word(&file, &corners[i], big_endian);
        cb_writer_put(&file, "\n", i % 3 == 2);
    }
    cb_writer_u8(&file, 4);
    for (int32_t i = 0; i < 4; i++) {
        put_word(&file, &i, big_endian);
    }
    write_bytes(path, file.data, file.size);
    cb_writer_free(&file);
}

static void write_binary_stl(const char *path, uint32_t declared, float x)
{
    const float facet[12] = {0, 1, 0, 0, 0, 0, 0, 0, 2, x, 0, 2};
    cb_writer file = {0};
    cb_writer_format(&file, "%-80s", "solid, though binary");
    cb_writer_u32(&file, declared);
    cb_writer_put(&file, facet, sizeof facet);
    cb_writer_u16(&file, 0);
    write_bytes(path, file.data, file.size);
    cb_writer_free(&file);
}

TEST(test_fbx_comes_in_metres_with_y_up_and_shares_its_mesh)
{
    write_model_variant("a.fbx", FBX, "", "\uFEFF");
    const model_facts facts = model_facts_of("a.fbx");
    assert_int_equal(facts.meshes, 1);
    assert_int_equal(facts.nodes, 2);
    assert_near(facts.area, 6, 1e-6);
    assert_point(facts.facing, 0, 6, 0);
    assert_point(facts.bounds.min, -2, 3, -2);
    assert_point(facts.bounds.max, 2, 3, 0);
    assert_string_equal(facts.materials, "road=0.25;");
    assert_string_equal(facts.warnings, "");
}

TEST(test_an_fbx_object_that_assimp_drops_is_warned_of)
{
    write_model_variant("a.fbx", FBX, "Connections: {\n C: 'OO',2,0",
                        "Connections: {\n C: 'OO',5,2\n C: 'OO',2,0");
    cb_writer text = {0};
    assert_int_equal(cb_file_read("a.fbx", 1 << 20, &text, NULL), CB_OK);
    write_model_variant(
        "a.fbx", (const char *)text.data, " Model: 2",
        " Geometry: 5, 'Geometry::b', 'Mesh' {\n  Vertices: *3 {\n   a: 0,0,0\n  }\n }\n Model: 2");
    cb_writer_free(&text);
    assert_contains(model_facts_of("a.fbx").warnings, "left out a part");
}

TEST(test_ply_in_each_form)
{
    write_binary_ply("little.ply", false, 0x1.000014p0F); // Its first byte is a line feed.
    write_binary_ply("big.ply", true, 0);
    write_model_variant("blank.ply", PLY, "0 0 2 9\n", "\r\n\r\n\t0 0 2e0 9 \r\n");
    write_model_variant("strip.ply", PLY, strstr(PLY, "face"),
                        "tristrips 1\nproperty list int int vertex_indices\nend_header\n"
                        "0 0 0 9\n0 0 2 9\n2 0 2 9\n2 0 0 9\n7 0 1 3 2 -1 0 1\n");
    static const char *const paths[] = {"little.ply", "big.ply", "blank.ply", "strip.ply"};
    for (size_t i = 0; i < CB_COUNT_OF(paths); i++) {
        const model_facts facts = model_facts_of(paths[i]);
        assert_int_equal(facts.triangles, 2);
        assert_point(facts.facing, 0, 4, 0);
    }
}

TEST(test_stl_in_each_form)
{
    write_binary_stl("a.stl", 1, 2);
    assert_point(model_facts_of("a.stl").facing, 0, 2, 0);
    write_model_variant("a.stl", STL, "endsolid a\n",
                        "endsolid\r\nSOLID\r\nFACET NORMAL 0 0 0 OUTER LOOP VERTEX 0 0 0 VERTEX 2 "
                        "0 2 VERTEX 2.0E+000 0 0 ENDLOOP ENDFACET ENDSOLID");
    assert_point(model_facts_of("a.stl").facing, 0, 4, 0);
    assert_int_equal(model_facts_of("a.stl").vertices, 4);
}

TEST(test_far_coordinates_are_kept_or_else_warned_of)
{
    write_model_variant("a.ply", PLY, "2 0 2 9", "446000.123 0 4511000.001 9");
    write_model_variant("a.stl", STL, "2 0 2", "446000.123 0 4511000.001");
    for (int i = 0; i < 2; i++) {
        const model_facts facts = model_facts_of(i ? "a.ply" : "a.stl");
        assert_point(facts.bounds.max, 446000.123, 0, 4511000.001);
        assert_string_equal(facts.warnings, "");
    }
    write_binary_ply("a.ply", false, 446000);
    assert_contains(model_facts_of("a.ply").warnings, "steps of 0.031");
    write_model_variant("a.fbx", FBX, "0,0,30", "4460000,0,30");
    assert_contains(model_facts_of("a.fbx").warnings, "single precision");
}

TEST(test_faults_are_named)
{
    static const char *const faults[][5] = {
        {"a.ply", PLY, "4 0 1 2 3\n", "4 0 1", "ends before"},
        {"a.ply", PLY, "2 3\n", "2 4\n", "uses vertex 4"},
        {"a.ply", PLY, "0 0 2 9", "0 nan 2 9", "line 13"},
        {"a.ply", PLY, "vertex 4", "vertex 4000000000", "limit"},
        {"a.ply", PLY, "vertex_indices", "corners", "no list named"},
        {"a.stl", STL, "endsolid a\n", "", "cut short"},
        {"a.stl", STL, "0 0 2", "0 0 2,5", "line 5"},
        {"a.stl", STL, "vertex 0 0 2\n", "", "three vertices"},
        {"a.fbx", FBX, "'',10", "'',-1", "no usable unit"},
        {"a.fbx", FBX, "4,-6", "4,-60", "Assimp cannot read it"},
        {"a.fbx", FBX, FBX, "version https://git-lfs.github.com/spec/v1\n", "LFS"}};
    for (size_t i = 0; i < CB_COUNT_OF(faults); i++) {
        write_model_variant(faults[i][0], faults[i][1], faults[i][2], faults[i][3]);
        assert_model_refused(faults[i][0], faults[i][4]);
    }
    write_binary_stl("a.stl", 2, 2);
    assert_model_refused("a.stl", "2 triangles that it declares");
    write_binary_stl("a.stl", 1, NAN);
    assert_model_refused("a.stl", "NaN");
}

TEST(test_damage_is_survived)
{
    write_model_variant("a.fbx", FBX, "", "");
    write_text("a.ply", PLY);
    write_text("a.stl", STL);
    write_binary_ply("b.ply", false, 0);
    write_binary_stl("b.stl", 1, 2);
    assert_model_survives_damage("a.fbx", 17);
    static const char *const paths[] = {"a.ply", "b.ply", "a.stl", "b.stl"};
    for (size_t i = 0; i < CB_COUNT_OF(paths); i++) {
        assert_model_survives_damage(paths[i], 3);
    }
}

TEST(test_threads_get_their_own_errors)
{
    write_model_variant("0.fbx", FBX, "4,-6", "4,-60");
    write_model_variant("1.fbx", FBX, "'',10", "'',0");
    int right = 0;
#pragma omp parallel for num_threads(4) reduction(+ : right)
    for (int i = 0; i < 16; i++) {
        cb_model model = {0};
        cb_error error;
        right += cb_model_read(i % 2 ? "1.fbx" : "0.fbx", &model, NULL, &error) == CB_ERR_INPUT &&
                 strstr(error.message, i % 2 ? "UnitScaleFactor" : "out of range");
        cb_model_free(&model);
    }
    assert_int_equal(right, 16);
}

static cb_status crash(cb_model_reading *reading, const void *context)
{
    (void)reading;
    (void)context;
    abort();
}

TEST(test_a_crash_is_only_an_error)
{
    cb_error error;
    cb_model model = {0};
    cb_model_reading reading = {.path = "a.fbx", .model = &model, .error = &error};
    assert_int_equal(cb_isolate(&reading, crash, NULL, 0), CB_ERR_INPUT);
    assert_contains(error.message, "a.fbx: the file is damaged");
}

TEST(test_a_size_past_32_bits_is_not_cut_down)
{
    cb_error error;
    cb_model_reading reading = {.path = "a.fbx", .error = &error};
    const cb_bytes vast = {(const uint8_t *)FBX, ((size_t)1 << 32) + sizeof FBX};
    const struct aiScene *scene;
    assert_int_equal(cb_import_scene(&reading, vast, "fbx", &scene), CB_ERR_INPUT);
    assert_contains(error.message, "more than the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_fbx_comes_in_metres_with_y_up_and_shares_its_mesh),
        scratch_test(test_an_fbx_object_that_assimp_drops_is_warned_of),
        scratch_test(test_ply_in_each_form),
        scratch_test(test_stl_in_each_form),
        scratch_test(test_far_coordinates_are_kept_or_else_warned_of),
        scratch_test(test_faults_are_named),
        scratch_test(test_damage_is_survived),
        scratch_test(test_threads_get_their_own_errors),
        scratch_test(test_a_crash_is_only_an_error),
        scratch_test(test_a_size_past_32_bits_is_not_cut_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
