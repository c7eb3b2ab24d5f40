// Texture coordinates, normals and images, from each format.
//
// Every sample is a square of side 2 that faces up, with the image's top left corner at zero and
// its rows along x. So at each corner u is x / 2 and v is z / 2.
#include "tests/builders/mesh/models.h"

#define VERTICES "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n"
#define LOOKS "vt 0 1\nvt 0 0\nvt 1 0 0\nvt 1 1\nvn 0 3 0\n"
#define FACE "f 1/1/1 2/2/1 3/3/1 4/4/1\n"

static const char GLTF[] =
    "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
    "'materials':[{'alphaMode':'MASK','alphaCutoff':0.25,"
    "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':1}}}],"
    "'textures':[{'source':0}],'images':[{'uri':'a.png'}],"
    "'meshes':[{'primitives':[{'mode':1,'attributes':{'POSITION':0}},"
    "{'attributes':{'POSITION':0,'NORMAL':2,'TEXCOORD_1':3},'indices':1,'material':0}]}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':96,'componentType':5121,'count':6,'type':'SCALAR'},"
    "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':4,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':104,'componentType':5121,'normalized':true,'count':4,"
    "'type':'VEC2'}],"
    "'bufferViews':[{'buffer':0,'byteLength':112},{'buffer':0,'byteOffset':112,'byteLength':3}],"
    "'buffers':[{'uri':'a.bin','byteLength':116}]}";

static const struct {
    float positions[12], normals[12];
    uint8_t indices[8], uvs[8];
    char image[4];
} DATA = {{0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0},
          {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0},
          {2, 3, 0, 1, 2, 0},
          {0, 0, 0, 255, 255, 255, 255, 0},
          "abc"};

static const char FBX[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "Objects: {\n Geometry: 1, 'Geometry::a', 'Mesh' {\n"
    "  Vertices: *12 {\n   a: 0,0,0,0,0,2,2,0,2,2,0,0\n  }\n"
    "  PolygonVertexIndex: *4 {\n   a: 0,1,2,-4\n  }\n"
    "  LayerElementNormal: 0 {\n   MappingInformationType: 'ByPolygonVertex'\n"
    "   ReferenceInformationType: 'Direct'\n   Normals: *12 {\n    a: 0,1,0,0,1,0,0,1,0,0,1,0\n   "
    "}\n  }\n"
    "  LayerElementUV: 0 {\n   MappingInformationType: 'ByPolygonVertex'\n"
    "   ReferenceInformationType: 'Direct'\n   UV: *8 {\n    a: 0,1,0,0,1,0,1,1\n   }\n  }\n"
    "  LayerElementMaterial: 0 {\n   MappingInformationType: 'AllSame'\n"
    "   ReferenceInformationType: 'IndexToDirect'\n   Materials: *1 {\n    a: 0\n   }\n  }\n"
    "  Layer: 0 {\n   LayerElement: {\n    Type: 'LayerElementMaterial'\n    TypedIndex: 0\n   }\n"
    "   LayerElement: {\n    Type: 'LayerElementNormal'\n    TypedIndex: 0\n   }\n"
    "   LayerElement: {\n    Type: 'LayerElementUV'\n    TypedIndex: 0\n   }\n  }\n }\n"
    " Model: 2, 'Model::a', 'Mesh' {\n }\n"
    " Material: 3, 'Material::road', '' {\n  ShadingModel: 'phong'\n }\n"
    " Texture: 4, 'Texture::a', '' {\n  RelativeFilename: 'a.png'\n }\n"
    " Video: 5, 'Video::a', 'Clip' {\n  RelativeFilename: 'a.png'\n }\n}\n"
    "Connections: {\n C: 'OO',2,0\n C: 'OO',1,2\n C: 'OO',3,2\n C: 'OP',4,3,'DiffuseColor'\n"
    " C: 'OO',5,4\n}\n";

#define PLY_HEAD                                                                                   \
    "ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 4\nproperty float "          \
    "x\nproperty float y\nproperty float z\nproperty float ny\n"
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\n"

typedef struct sample {
    cb_model model;
    cb_strings warnings;
    const cb_mesh *mesh;
    const cb_mesh_material *material;
} sample;

// Also checks that a reading without art gives the same faces, and no looks.
static sample read_sample(const char *path, const char *text, const char *old, const char *with)
{
    write_text("a.png", "not decoded here");
    write_bytes("a.bin", &DATA, sizeof DATA);
    write_model_variant(path, text, old, with);
    sample s = {0};
    cb_model bare = {0};
    cb_error error;
    assert_ok(cb_model_read_art(path, &s.model, &s.warnings, &error), error);
    assert_ok(cb_model_read(path, &bare, NULL, &error), error);
    s.mesh = s.model.meshes.items;
    s.material = s.mesh->materials.items;
    const cb_mesh *other = bare.meshes.items;
    assert_int_equal(other->looks.count, 0);
    assert_memory_equal(other->vertices.items, s.mesh->vertices.items, 4 * sizeof(cb_vec3));
    assert_memory_equal(other->triangles.items, s.mesh->triangles.items, 2 * sizeof(cb_triangle));
    assert_memory_equal(other->materials.items->color, s.material->color, sizeof s.material->color);
    cb_model_free(&bare);
    return s;
}

static void free_sample(sample *s)
{
    cb_model_free(&s->model);
    cb_strings_free(&s->warnings);
}

// The image's corner is at (u, v), and it repeats `times` over the square.
static void assert_mapped(const sample *s, double u, double v, double times)
{
    assert_int_equal(s->warnings.count, 0);
    assert_int_equal(s->mesh->looks.count, 2);
    for (int i = 0; i < 6; i++) {
        const cb_vec3 at = s->mesh->vertices.items[s->mesh->triangles.items[i / 3].corners[i % 3]];
        const cb_corner_look look = s->mesh->looks.items[i / 3].corners[i % 3];
        assert_near(look.uv[0], u + times * at.x / 2, 1e-6);
        assert_near(look.uv[1], v + times * at.z / 2, 1e-6);
        assert_point(((cb_vec3){look.normal[0], look.normal[1], look.normal[2]}), 0, 1, 0);
    }
}

static const cb_model_image *image_of(const sample *s)
{
    assert_that(s->material->image > 0, "the material has no image");
    return &s->model.images.items[s->material->image - 1];
}

TEST(test_each_format_puts_the_image_the_same_way_up)
{
    static const char *const files[][2] = {
        {"a.obj", "mtllib a.mtl\nusemtl m\n" VERTICES LOOKS FACE},
        {"late.obj", "mtllib a.mtl\nusemtl m\n" FACE VERTICES LOOKS},
        {"back.obj", "mtllib a.mtl\nusemtl m\n" VERTICES LOOKS
                     "f 1/-4/-1 2/-3/-1 3/-2/-1\nf 3/3/1 4/4/1 1/1/1\nvt 9 9\n"},
        {"a.gltf", GLTF},
        {"a.fbx", FBX},
        {"a.ply",
         PLY_HEAD "property float s\nproperty float t\n" PLY_FACE
                  "end_header\n0 0 0 1 0 1\n0 0 2 1 0 0\n2 0 2 1 1 0\n2 0 0 1 1 1\n4 1 2 3 0\n"},
        {"wedges.ply",
         PLY_HEAD PLY_FACE "property list uchar float texcoord\nend_header\n0 0 0 1\n0 0 2 1\n2 0 "
                           "2 1\n2 0 0 1\n4 1 2 3 0 8 0 0 1 0 1 1 0 1\n"}};
    write_text("a.mtl", "newmtl m\nKd 0 0 0\nmap_Kd a.png\n");
    for (size_t i = 0; i < CB_COUNT_OF(files); i++) {
        sample s = read_sample(files[i][0], files[i][1], "", "");
        assert_mapped(&s, 0, 0, 1);
        assert_string_equal(image_of(&s)->name, "a.png");
        assert_near(s.material->color[0], 1, 0);
        free_sample(&s);
    }
}

TEST(test_a_material_may_move_its_image_and_use_its_alpha)
{
    write_text("a.mtl", "newmtl m\nmap_Kd -o 0.5 0.25 0 -clamp off -s 3 3 1 a.png\nmap_d a.png\n");
    sample s = read_sample("a.obj", "mtllib a.mtl\nusemtl m\n" VERTICES LOOKS FACE, "", "");
    assert_mapped(&s, 0.5, 1 - 3.25, 3);
    assert_int_equal(s.material->alpha, CB_ALPHA_CUTS);
    free_sample(&s);

    s = read_sample(
        "a.gltf", GLTF, "'texCoord':1",
        "'extensions':{'KHR_texture_transform':{'texCoord':1,'offset':[0.5,0.25],'scale':[3,3]}}");
    assert_mapped(&s, 0.5, 0.25, 3);
    assert_int_equal(s.material->alpha, CB_ALPHA_CUTS);
    assert_near(s.material->alpha_cutoff, 0.25, 0);
    free_sample(&s);
}

TEST(test_an_image_may_be_within_the_file)
{
    static const char *const files[][4] = {
        {"a.gltf", GLTF, "'uri':'a.png'", "'bufferView':1"},
        {"a.gltf", GLTF, "a.png", "data:image/png;base64,YWJj"},
        {"a.fbx", FBX, "'Clip' {\n", "'Clip' {\n  Content: 'YWJj'\n"}};
    for (size_t i = 0; i < CB_COUNT_OF(files); i++) {
        sample s = read_sample(files[i][0], files[i][1], files[i][2], files[i][3]);
        assert_contains(image_of(&s)->name, files[i][0]);
        assert_int_equal(image_of(&s)->embedded.size, 3);
        assert_memory_equal(image_of(&s)->embedded.data, "abc", 3);
        free_sample(&s);
    }
}

TEST(test_a_fault_in_the_looks_is_only_a_warning)
{
    static const char obj[] = VERTICES LOOKS FACE;
    static const char *const faults[][5] = {
        {"a.obj", obj, "4/4/1", "4/99999999999999999999/-7", "that the file lacks"},
        {"a.obj", obj, "vt 0 0", "vt 0 nan", "line 6"},
        {"a.gltf", GLTF, "'TEXCOORD_1':3", "'TEXCOORD_1':9", "accessors[9]"},
        {"a.gltf", GLTF, "'NORMAL':2", "'NORMAL':3", "accessors[3]"},
        {"a.gltf", GLTF, "'source':0", "'source':4", "has no image"},
        {"a.gltf", GLTF, "'uri':'a.png'", "'bufferView':7", "bufferViews[7]"},
        {"a.gltf", GLTF, "a.png", "data:image/png;base64,!", "images[0]"},
        {"a.fbx", FBX, "a.png", "gone.png", "\"gone.png\" is missing"}};
    for (size_t i = 0; i < CB_COUNT_OF(faults); i++) {
        sample s = read_sample(faults[i][0], faults[i][1], faults[i][2], faults[i][3]);
        assert_int_equal(s.warnings.count, 1);
        assert_contains(s.warnings.items[0], faults[i][4]);
        free_sample(&s);
    }
}

TEST(test_a_file_without_looks_costs_none)
{
    sample s = read_sample("a.obj", VERTICES LOOKS "f 1 2 3 4\n", "", "");
    assert_null(s.mesh->looks.items);
    free_sample(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_each_format_puts_the_image_the_same_way_up),
        scratch_test(test_a_material_may_move_its_image_and_use_its_alpha),
        scratch_test(test_an_image_may_be_within_the_file),
        scratch_test(test_a_fault_in_the_looks_is_only_a_warning),
        scratch_test(test_a_file_without_looks_costs_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
