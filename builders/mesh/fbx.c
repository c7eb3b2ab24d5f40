#include "builders/mesh/formats.h"

#include "base/encoding.h"
#include "builders/mesh/import.h"
#include "builders/mesh/isolate.h"
#include "builders/mesh/looks.h"
#include "builders/mesh/names.h"

#include <assimp/material.h>
#include <limits.h>
#include <string.h>

#define NO_MESH UINT32_MAX

typedef struct fbx_reader {
    cb_model_reading *reading;
    const struct aiScene *scene;
    cb_name_set lists;         // Each list of parts that a node has, spelled as text.
    CB_ARRAY(uint32_t) meshes; // For each list, its mesh in the model or NO_MESH.
    uint32_t *images;          // As in cb_mesh_material, for each of Assimp's materials,
    uint32_t *glows;           // likewise for their emission,
    uint32_t *embedded;        // and for each of its textures that is in use.
    cb_writer text;
} fbx_reader;

static double setting(const struct aiScene *scene, const char *key, double otherwise)
{
    const struct aiMetadata *all = scene->mMetaData;
    for (uint32_t i = 0; all && i < all->mNumProperties; i++) {
        const struct aiMetadataEntry entry = all->mValues[i];
        if (strcmp(all->mKeys[i].data, key) == 0) {
            return entry.mType == AI_INT32    ? (double)*(const int32_t *)entry.mData
                   : entry.mType == AI_FLOAT  ? (double)*(const float *)entry.mData
                   : entry.mType == AI_DOUBLE ? *(const double *)entry.mData
                                              : otherwise;
        }
    }
    return otherwise;
}

// From the file's unit, which it gives in centimetres, and its axes, to metres with +Y up.
static cb_status read_frame(const fbx_reader *r, cb_transform *frame)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double unit_m = setting(r->scene, "UnitScaleFactor", 1) / 100;
    double m[3][3] = {{0}};
    for (int ours = 0; ours < 3; ours++) {
        const double axis = setting(r->scene, keys[ours][0], ours);
        for (int theirs = 0; theirs < 3; theirs++) {
            m[theirs][ours] =
                axis == theirs ? copysign(unit_m, setting(r->scene, keys[ours][1], 1)) : 0;
        }
    }
    *frame = (cb_transform){{m[0][0], m[0][1], m[0][2]},
                            {m[1][0], m[1][1], m[1][2]},
                            {m[2][0], m[2][1], m[2][2]},
                            {0, 0, 0}};
    return unit_m > 0 && isnormal(cb_transform_determinant(frame))
               ? CB_OK
               : CB_REFUSE(r->reading,
                           "its GlobalSettings give no usable unit and axes; export it again");
}

static const char *as_utf8(fbx_reader *r, const struct aiString *text)
{
    r->text.size = 0;
    cb_writer_utf8(&r->text, (cb_bytes){(const uint8_t *)text->data, strlen(text->data)});
    return r->text.failed ? NULL : (const char *)r->text.data;
}

static cb_status embed(fbx_reader *r, uint32_t index, uint32_t *image)
{
    const struct aiTexture *texture = r->scene->mTextures[index];
    if (r->embedded[index] == 0) {
        // FBX holds whole files, of which Assimp gives the size as a width. Without art, one byte
        // stands for the image, so that the material's colour comes out the same.
        const size_t size = r->reading->with_art ? texture->mWidth : CB_MIN(texture->mWidth, 1);
        const char *label = as_utf8(r, &texture->mFilename);
        CB_TRY(label ? cb_reading_embed_image(r->reading, label,
                                              (cb_bytes){(const uint8_t *)texture->pcData, size},
                                              &r->embedded[index])
                     : CB_FAIL_MEMORY(r->reading->error));
    }
    *image = r->embedded[index];
    return CB_OK;
}

static cb_status find_image(fbx_reader *r, const struct aiMaterial *material,
                            enum aiTextureType type, uint32_t *image)
{
    struct aiString file;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &file) != aiReturn_SUCCESS ||
        file.length == 0) {
        return CB_OK;
    }
    const unsigned long numbered =
        file.data[0] == '*' ? strtoul(file.data + 1, NULL, 10) : ULONG_MAX;
    for (uint32_t i = 0; i < r->scene->mNumTextures; i++) {
        if (i == numbered || strcmp(r->scene->mTextures[i]->mFilename.data, file.data) == 0) {
            return embed(r, i, image);
        }
    }
    const char *name = as_utf8(r, &file);
    return name ? cb_reading_find_image(r->reading, r->reading->path, name, image)
                : CB_FAIL_MEMORY(r->reading->error);
}

static cb_status find_images(fbx_reader *r)
{
    r->images = cb_allocate(NULL, r->scene->mNumMaterials, sizeof *r->images);
    r->glows = cb_allocate(NULL, r->scene->mNumMaterials, sizeof *r->glows);
    r->embedded = cb_allocate(NULL, r->scene->mNumTextures, sizeof *r->embedded);
    if (!r->images || !r->glows || !r->embedded) {
        return CB_FAIL_MEMORY(r->reading->error);
    }
    for (uint32_t i = 0; i < r->scene->mNumMaterials; i++) {
        CB_TRY(find_image(r, r->scene->mMaterials[i], aiTextureType_DIFFUSE, &r->images[i]));
        CB_TRY(find_image(r, r->scene->mMaterials[i], aiTextureType_EMISSIVE, &r->glows[i]));
    }
    return CB_OK;
}

// In FBX a texture takes the place of the colour.
static void dress(const struct aiMaterial *source, uint32_t image, cb_mesh_material *material)
{
    material->image = image;
    cb_mesh_material_paint(material, 1, 1, 1);
    if (aiGetMaterialTextureCount(source, aiTextureType_OPACITY) > 0) {
        material->alpha = CB_ALPHA_CUTS;
    }
    struct aiUVTransform map;
    if (aiGetMaterialUVTransform(source, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), &map) ==
        aiReturn_SUCCESS) {
        cb_mesh_material_tile(material, (const double[]){map.mScaling.x, map.mScaling.y},
                              (const double[]){map.mTranslation.x, map.mTranslation.y});
    }
}

static void read_finish(const struct aiMaterial *source, uint32_t glow, cb_mesh_material *material)
{
    struct aiColor4D emitted = {0}, reflected = {0};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &emitted);
    cb_mesh_material_light(material, (cb_vec3){emitted.r, emitted.g, emitted.b});
    if (aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE) > 0) {
        cb_mesh_material_light(material, (cb_vec3){1, 1, 1});
        cb_mesh_material_mask_light(material, glow);
    }
    // A file's defaults are a factor of one and a black reflection.
    ai_real factor = 0, shininess = 0;
    aiGetMaterialColor(source, AI_MATKEY_COLOR_REFLECTIVE, &reflected);
    aiGetMaterialFloatArray(source, AI_MATKEY_REFLECTIVITY, &factor, NULL);
    aiGetMaterialFloatArray(source, AI_MATKEY_SHININESS, &shininess, NULL);
    if (factor > 0) {
        cb_mesh_material_polish(material,
                                factor * fmaxf(reflected.r, fmaxf(reflected.g, reflected.b)),
                                1 - sqrt(shininess / 100.0));
    }
}

static cb_status add_material(fbx_reader *r, uint32_t index, cb_mesh *mesh)
{
    const struct aiMaterial *material = r->scene->mMaterials[index];
    struct aiString title = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &title);
    const bool none = strcmp(title.data, AI_DEFAULT_MATERIAL_NAME) == 0;
    const char *name = none ? "" : as_utf8(r, &title);
    if (!name || !cb_mesh_add_material(mesh, name)) {
        return CB_FAIL_MEMORY(r->reading->error);
    }
    read_finish(material, r->glows[index], &mesh->materials.items[mesh->materials.count - 1]);
    struct aiColor4D color;
    if (r->images[index]) {
        dress(material, r->images[index], &mesh->materials.items[mesh->materials.count - 1]);
    } else if (!none &&
               aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color) == aiReturn_SUCCESS) {
        cb_mesh_material_paint(&mesh->materials.items[mesh->materials.count - 1], color.r, color.g,
                               color.b);
    }
    return CB_OK;
}

static cb_status add_mesh(fbx_reader *r, const struct aiNode *node)
{
    cb_model *model = r->reading->model;
    cb_mesh mesh = {0};
    cb_import_part *parts = cb_allocate(NULL, node->mNumMeshes, sizeof *parts);
    cb_status status = parts ? CB_OK : CB_FAIL_MEMORY(r->reading->error);
    for (uint32_t i = 0; status == CB_OK && i < node->mNumMeshes; i++) {
        parts[i] = (cb_import_part){r->scene->mMeshes[node->mMeshes[i]], NULL, i, NULL};
        status = add_material(r, parts[i].source->mMaterialIndex, &mesh);
    }
    status = status == CB_OK ? cb_import_join(r->reading, parts, node->mNumMeshes, &mesh) : status;
    free(parts);
    const bool kept = status == CB_OK && mesh.triangles.count > 0;
    const bool room = CB_PUSH(r->meshes, kept ? (uint32_t)model->meshes.count : NO_MESH) &&
                      (!kept || CB_PUSH(model->meshes, mesh));
    if (!kept || !room) {
        cb_mesh_free(&mesh);
    }
    return room ? status : CB_FAIL_MEMORY(r->reading->error);
}

static cb_status place_parts(fbx_reader *r, const struct aiNode *node, const cb_transform *place)
{
    r->text.size = 0;
    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        cb_writer_format(&r->text, "%u ", node->mMeshes[i]);
    }
    const uint32_t list =
        r->text.failed ? CB_NO_NAME : cb_name_set_add(&r->lists, (const char *)r->text.data);
    if (list == CB_NO_NAME) {
        return CB_FAIL_MEMORY(r->reading->error);
    }
    if (list >= r->meshes.count) {
        CB_TRY(add_mesh(r, node));
    }
    const uint32_t mesh = r->meshes.items[list];
    return mesh == NO_MESH ? CB_OK : cb_reading_add_node(r->reading, mesh, place);
}

static cb_status visit(fbx_reader *r, const struct aiNode *node, const cb_transform *place,
                       int depth)
{
    if (depth > CB_MESH_MAX_NESTING) {
        return CB_REFUSE(r->reading, "nodes nest deeper than the limit of %d; flatten them",
                         CB_MESH_MAX_NESTING);
    }
    if (node->mNumMeshes > 0) {
        CB_TRY(place_parts(r, node, place));
    }
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        const struct aiMatrix4x4 *m = &node->mChildren[i]->mTransformation;
        const cb_transform local = {{m->a1, m->b1, m->c1},
                                    {m->a2, m->b2, m->c2},
                                    {m->a3, m->b3, m->c3},
                                    {m->a4, m->b4, m->c4}};
        const cb_transform child = cb_transform_compose(place, &local);
        CB_TRY(visit(r, node->mChildren[i], &child, depth + 1));
    }
    return CB_OK;
}

static cb_status import_fbx(cb_model_reading *reading, const void *content)
{
    fbx_reader r = {.reading = reading};
    CB_TRY(cb_import_scene(reading, cb_writer_bytes(content), "fbx", &r.scene));
    cb_transform frame;
    CB_TRY(read_frame(&r, &frame));
    cb_status status = find_images(&r);
    // The root is Assimp's own. Its transform is left out, as versions differ in what they put
    // there.
    status = status == CB_OK ? visit(&r, r.scene->mRootNode, &frame, 0) : status;
    if (status == CB_OK && r.lists.names.count == 0) {
        status = CB_REFUSE(
            reading, "it places no meshes, or is cut short; export it again with its geometry");
    }
    cb_name_set_free(&r.lists);
    free(r.meshes.items);
    free(r.images);
    free(r.glows);
    free(r.embedded);
    cb_writer_free(&r.text);
    return status;
}

cb_status cb_fbx_read(cb_model_reading *reading)
{
    static const char binary[] = "Kaydara FBX Binary";
    cb_writer content = {0};
    cb_status status = cb_reading_load(reading, reading->path, &content);
    if (status == CB_OK && strncmp((const char *)content.data, binary, sizeof binary - 1) != 0) {
        status = cb_text_clean(reading->path, &content, reading->error);
    }
    if (status == CB_OK) {
        reading->float_vertices = reading->float_nodes = true;
        status = cb_isolate(reading, import_fbx, &content, content.size);
    }
    cb_writer_free(&content);
    return status;
}
