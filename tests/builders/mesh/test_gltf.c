#include "tests/builders/mesh/models.h"

#include "base/file.h"

// A square of side 2 that faces up, as two primitives. Accessors 3 to 5 are for the variants.
static const char SQUARE[] =
    "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],\n"
    "'materials':[{'name':'road','pbrMetallicRoughness':{'baseColorFactor':[0.25,0,0,1]}}],\n"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1,'material':0},"
    "{'attributes':{'POSITION':0},'indices':2}]}],\n"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
    "{'bufferView':1,'componentType':5121,'count':3,'type':'SCALAR'},"
    "{'bufferView':1,'byteOffset':3,'componentType':5121,'count':3,'type':'SCALAR'},"
    "{'bufferView':1,'byteOffset':6,'componentType':5121,'count':4,'type':'SCALAR'},"
    "{'bufferView':2,'componentType':5120,'normalized':true,'count':4,'type':'VEC4'},"
    "{'bufferView':3,'componentType':5120,'count':4,'type':'VEC3'}],\n"
    "'bufferViews':[{'buffer':0,'byteLength':48},{'buffer':0,'byteOffset':48,'byteLength':10},"
    "{'buffer':0,'byteOffset':60,'byteLength':16},"
    "{'buffer':0,'byteOffset':76,'byteLength':15,'byteStride':4}],\n"
    "'buffers':[{'uri':'a%20b.bin','byteLength':92}]}";

static const struct {
    float positions[12];
    int8_t indices[12], rotations[16], small_positions[16];
} DATA = {{0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0},
          {0, 1, 2, 0, 2, 3, 0, 1, 3, 2},
          {0, 0, 0, 127, 0, 0, 0, 127, 0, 0, 0, -127, 127, 0, 0, 0},
          {0, 0, 0, 9, 0, 0, 2, 9, 2, 0, 2, 9, 2, 0, 0, 9}};

static model_facts variant(const char *old, const char *with)
{
    write_bytes("a b.bin", &DATA, sizeof DATA);
    write_model_variant("a.gltf", SQUARE, old, with);
    return model_facts_of("a.gltf");
}

static void write_glb(const char *path)
{
    write_model_variant(path, SQUARE, "'uri':'a%20b.bin',", "");
    cb_writer json = {0}, glb = {0};
    assert_int_equal(cb_file_read(path, 1 << 20, &json, NULL), CB_OK);
    cb_writer_put(&json, "   ", (4 - json.size % 4) % 4);
    cb_writer_put(&glb, "glTF\2\0\0\0", 8);
    cb_writer_u32(&glb, (uint32_t)(28 + json.size + sizeof DATA));
    cb_writer_u32(&glb, (uint32_t)json.size);
    cb_writer_put(&glb, "JSON", 4);
    cb_writer_put(&glb, json.data, json.size);
    cb_writer_u32(&glb, sizeof DATA);
    cb_writer_put(&glb, "BIN", 4);
    cb_writer_put(&glb, &DATA, sizeof DATA);
    write_bytes(path, glb.data, glb.size);
    cb_writer_free(&json);
    cb_writer_free(&glb);
}

TEST(test_primitives_join_into_one_mesh)
{
    write_glb("a.glb");
    const model_facts both[] = {variant("", "\uFEFF"), model_facts_of("a.glb")};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(both[i].meshes, 1);
        assert_int_equal(both[i].vertices, 4);
        assert_point(both[i].facing, 0, 4, 0);
        assert_string_equal(both[i].materials, "road=0.25;=0.6;");
        assert_string_equal(both[i].warnings, "");
    }
    assert_string_equal(both[0].files, "a.gltf;a b.bin;");
}

TEST(test_strips_and_fans_keep_their_fronts_and_lines_add_nothing)
{
    assert_point(variant("'indices':2", "'indices':3,'mode':5").facing, 0, 6, 0);
    assert_point(variant("'indices':2", "'mode':6").facing, 0, 6, 0);
    assert_point(variant("'indices':2", "'mode':3").facing, 0, 2, 0);
}

TEST(test_quantized_and_sparse_positions)
{
    assert_point(variant("'POSITION':0", "'POSITION':5").facing, 0, 4, 0);
    // Vertex 1 moves onto vertex 0, which leaves half the square.
    const model_facts facts =
        variant("'count':4,", "'count':4,'sparse':{'count':1,'values':{'bufferView':0},"
                              "'indices':{'bufferView':1,'byteOffset':1,'componentType':5121}},");
    assert_point(facts.facing, 0, 2, 0);
}

TEST(test_nodes_share_a_mesh_mirror_it_and_keep_their_doubles)
{
    const model_facts facts = variant(
        "{'mesh':0}",
        "{'translation':[446000.123,0,4511000.001],'children':[1,2]},{'mesh':0,'scale':[-1,1,1]},"
        "{'mesh':0,'matrix':[0,0,-1,0,0,1,0,0,1,0,0,0,0,5,0,1]},{'mesh':0,'name':'in no scene'}");
    assert_int_equal(facts.meshes, 1);
    assert_int_equal(facts.nodes, 2);
    assert_point(facts.facing, 0, 8, 0);
    assert_point(facts.bounds.min, 445998.123, 0, 4510998.001);
    assert_point(facts.bounds.max, 446002.123, 5, 4511002.001);
    assert_string_equal(facts.warnings, "");
}

TEST(test_gpu_instances_are_placed_within_their_node)
{
    const model_facts facts =
        variant("{'mesh':0}", "{'mesh':0,'scale':[10,1,1],'extensions':{'EXT_mesh_gpu_instancing':"
                              "{'attributes':{'TRANSLATION':0,'ROTATION':4}}}}");
    assert_int_equal(facts.meshes, 1);
    assert_int_equal(facts.nodes, 4);
    assert_point(facts.facing, 0, 80, 0); // The last of the four is upside down.
    assert_point(facts.bounds.min, 0, 0, -2);
    assert_point(facts.bounds.max, 40, 0, 4);
}

TEST(test_textures_never_stop_a_read)
{
    const model_facts facts = variant(
        "'scenes'",
        "'extensionsRequired':['EXT_texture_webp'],'images':[{'uri':'gone.webp'}],'scenes'");
    assert_int_equal(facts.triangles, 2);
    assert_contains(facts.warnings, "\"gone.webp\" is missing");
}

TEST(test_draco_is_decoded_or_named)
{
    // The same square, from Draco's encoder.
    static const char packed[] =
        "{'asset':{'version':'2.0'},'extensionsRequired':['KHR_draco_mesh_compression'],"
        "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'meshes':[{'primitives':[{"
        "'attributes':{'POSITION':0},'indices':1,'extensions':{'KHR_draco_mesh_compression':"
        "{'bufferView':0,'attributes':{'POSITION':0}}}}]}],'accessors':["
        "{'componentType':5126,'count':4,'type':'VEC3'},"
        "{'componentType':5125,'count':6,'type':'SCALAR'}],"
        "'bufferViews':[{'buffer':0,'byteLength':82}],'buffers':[{'byteLength':82,"
        "'uri':'data:application/octet-stream;base64,"
        "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/"
        "wAAAQAJAwAAAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAQAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAQA=='}]}";
    write_model_variant("a.gltf", packed, "", "");
    assert_point(model_facts_of("a.gltf").facing, 0, 4, 0);
    write_model_variant("a.gltf", packed, "RFJB", "AAAA");
    assert_model_refused("a.gltf", "without Draco compression");
}

TEST(test_faults_are_named)
{
    static const char *const faults[][3] = {
        {"a%20b.bin", "gone.bin", "gone.bin is missing"},
        {"a%20b.bin", "pointer.bin", "pointer.bin: this is a Git LFS pointer"},
        {"'byteLength':92", "'byteLength':93", "has 92 bytes, not 93"},
        {"'scenes'", "'extensionsRequired':['EXT_meshopt_compression'],'scenes'",
         "without meshopt"},
        {"'2.0'", "'1.0'", "glTF 2.0"},
        {"'meshes':", "'meshes'", "line 3"},
        {"{'mesh':0}", "{'children':[0]}", "nodes[0]: it has two parents"},
        {"{'mesh':0}", "{'mesh':7}", "meshes[7]"},
        {"{'mesh':0}", "{'mesh':0,'scale':[1,1e999,1]}", "nodes[0]: its transform"},
        {"'count':4", "'count':3", "uses vertex 3"},
        {"'count':4", "'count':4000000000", "accessors[0]"},
        {"'byteLength':48", "'byteLength':480", "bufferViews[0]"}};
    write_bytes("a b.bin", &DATA, sizeof DATA);
    write_text("pointer.bin", "version https://git-lfs.github.com/spec/v1\n");
    for (size_t i = 0; i < CB_COUNT_OF(faults); i++) {
        write_model_variant("a.gltf", SQUARE, faults[i][0], faults[i][1]);
        assert_model_refused("a.gltf", faults[i][2]);
    }
}

TEST(test_nesting_past_the_limit_is_refused)
{
    cb_writer chain = {0};
    for (int i = 1; i <= 1000; i++) {
        cb_writer_format(&chain, "{'children':[%d]},", i);
    }
    cb_writer_format(&chain, "{'mesh':0}");
    write_model_variant("a.gltf", SQUARE, "{'mesh':0}", (const char *)chain.data);
    assert_model_refused("a.gltf", "limit of 1000");
    cb_writer_free(&chain);
}

TEST(test_damage_is_survived)
{
    write_glb("a.glb");
    assert_model_survives_damage("a.glb", 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_primitives_join_into_one_mesh),
        scratch_test(test_strips_and_fans_keep_their_fronts_and_lines_add_nothing),
        scratch_test(test_quantized_and_sparse_positions),
        scratch_test(test_nodes_share_a_mesh_mirror_it_and_keep_their_doubles),
        scratch_test(test_gpu_instances_are_placed_within_their_node),
        scratch_test(test_textures_never_stop_a_read),
        scratch_test(test_draco_is_decoded_or_named),
        scratch_test(test_faults_are_named),
        scratch_test(test_nesting_past_the_limit_is_refused),
        scratch_test(test_damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
