// The materials of a glTF file, and their images. What is wrong with those is only a warning.
#include "builders/mesh/gltf.h"

#include "builders/mesh/looks.h"

#include <stdio.h>
#include <string.h>

#define TRANSFORM "KHR_texture_transform"
#define NO_IMAGE UINT32_MAX

static const cJSON *item_at(const cb_gltf_table *table, const cJSON *reference)
{
    const size_t index = cb_gltf_whole(reference, SIZE_MAX);
    return index < table->count ? table->items[index] : NULL;
}

static const cJSON *material_of(const cb_gltf *gltf, const cJSON *primitive)
{
    return item_at(&gltf->materials, cb_gltf_get(primitive, "material"));
}

// The reference to a material's base-colour texture.
static const cJSON *base_color_of(const cJSON *material)
{
    const cJSON *base =
        cb_gltf_get(cb_gltf_get(material, "pbrMetallicRoughness"), "baseColorTexture");
    return base ? base
                : cb_gltf_get(cb_gltf_extension(material, "KHR_materials_pbrSpecularGlossiness"),
                              "diffuseTexture");
}

// A material has one set of coordinates, which is this texture's.
static const cJSON *leading_texture_of(const cJSON *material)
{
    const cJSON *base = base_color_of(material);
    return base ? base : cb_gltf_get(material, "emissiveTexture");
}

void cb_gltf_uv_attribute(const cb_gltf *gltf, const cJSON *primitive,
                          char name[CB_GLTF_NAME_BYTES])
{
    const cJSON *use = leading_texture_of(material_of(gltf, primitive));
    const size_t set = cb_gltf_whole(cb_gltf_get(cb_gltf_extension(use, TRANSFORM), "texCoord"),
                                     cb_gltf_whole(cb_gltf_get(use, "texCoord"), 0));
    snprintf(name, CB_GLTF_NAME_BYTES, "TEXCOORD_%zu", set);
}

cb_status cb_gltf_forgive(cb_gltf *gltf, cb_status status, const char *loss)
{
    cb_model_reading *reading = gltf->reading;
    if (status != CB_ERR_INPUT) {
        return status;
    }
    const char *cause = reading->error ? reading->error->message : reading->path;
    return !reading->warnings || cb_strings_add(reading->warnings, "%s (%s)", cause, loss)
               ? CB_OK
               : CB_FAIL_MEMORY(reading->error);
}

static cb_status read_embedded(cb_gltf *gltf, size_t index, const char *uri, uint32_t *image)
{
    cb_writer decoded = {0};
    cb_bytes content = {0};
    cb_status status = CB_OK;
    if (!uri) {
        size_t stride;
        status = cb_gltf_view(gltf, cb_gltf_get(gltf->images.items[index], "bufferView"), &content,
                              &stride);
    } else if (cb_gltf_decode_uri(uri, &decoded)) {
        content = cb_writer_bytes(&decoded);
        status = decoded.failed ? CB_FAIL_MEMORY(gltf->reading->error) : CB_OK;
    } else {
        status = CB_GLTF_REFUSE(gltf, gltf->images, index, "its data is not base64");
    }
    char label[CB_GLTF_NAME_BYTES];
    snprintf(label, sizeof label, "images[%zu]", index);
    status =
        status == CB_OK ? cb_reading_embed_image(gltf->reading, label, content, image) : status;
    cb_writer_free(&decoded);
    return cb_gltf_forgive(gltf, status, "a material goes without its texture");
}

// With NULL for `image`, only checks that a file is there.
static cb_status read_image(cb_gltf *gltf, size_t index, uint32_t *image)
{
    const char *uri = cJSON_GetStringValue(cb_gltf_get(gltf->images.items[index], "uri"));
    if (!uri || strncmp(uri, "data:", 5) == 0) {
        return image ? read_embedded(gltf, index, uri, image) : CB_OK;
    }
    char *name = cb_gltf_unescape(uri);
    const cb_status status =
        name ? cb_reading_find_image(gltf->reading, gltf->reading->path, name, image)
             : CB_FAIL_MEMORY(gltf->reading->error);
    free(name);
    return status;
}

// A texture that has only WebP or Basis names it in an extension. It is taken all the same, so that
// the warning about its format names it.
static const cJSON *source_of(const cJSON *texture)
{
    const cJSON *source = cb_gltf_get(texture, "source");
    const cJSON *extensions = cb_gltf_get(texture, "extensions");
    for (const cJSON *e = extensions ? extensions->child : NULL; e && !source; e = e->next) {
        source = cb_gltf_get(e, "source");
    }
    return source;
}

static void read_uv_map(const cJSON *transform, cb_mesh_material *material)
{
    double offset[2] = {0}, scale[2] = {1, 1};
    if (transform && cb_gltf_numbers(cb_gltf_get(transform, "offset"), offset, 2) &&
        cb_gltf_numbers(cb_gltf_get(transform, "scale"), scale, 2)) {
        const cJSON *rotation = cb_gltf_get(transform, "rotation");
        const double angle = cJSON_IsNumber(rotation) ? rotation->valuedouble : 0;
        const double map[2][3] = {{cos(angle) * scale[0], sin(angle) * scale[1], offset[0]},
                                  {-sin(angle) * scale[0], cos(angle) * scale[1], offset[1]}};
        memcpy(material->uv_map, map, sizeof map);
    }
}

static void read_alpha(const cJSON *source, cb_mesh_material *material)
{
    const char *mode = cJSON_GetStringValue(cb_gltf_get(source, "alphaMode"));
    const cJSON *cutoff = cb_gltf_get(source, "alphaCutoff");
    if (mode && strcmp(mode, "MASK") == 0) {
        material->alpha = CB_ALPHA_CUTS;
        material->alpha_cutoff = cJSON_IsNumber(cutoff)
                                     ? (float)fmin(fmax(cutoff->valuedouble, 0), 1)
                                     : CB_DEFAULT_ALPHA_CUTOFF;
    } else if (mode && strcmp(mode, "BLEND") == 0) {
        material->alpha = CB_ALPHA_BLENDS;
    }
}

// `taken` has, for each of the file's images, that of the model, NO_IMAGE, or zero as yet.
static cb_status take_image(cb_gltf *gltf, const cJSON *use, uint32_t *taken, const char *material,
                            uint32_t *image)
{
    const cJSON *texture = item_at(&gltf->textures, cb_gltf_get(use, "index"));
    const size_t index = cb_gltf_whole(source_of(texture), SIZE_MAX);
    if (index >= gltf->images.count) {
        return cb_reading_warn(gltf->reading, "the texture of the material \"%.80s\" has no image",
                               material);
    }
    if (taken[index] == 0) {
        CB_TRY(read_image(gltf, index, &taken[index]));
        taken[index] = taken[index] ? taken[index] : NO_IMAGE;
    }
    *image = taken[index] == NO_IMAGE ? 0 : taken[index];
    return CB_OK;
}

static cb_status dress(cb_gltf *gltf, const cJSON *source, uint32_t *taken,
                       cb_mesh_material *material)
{
    const cJSON *base = base_color_of(source), *glow = cb_gltf_get(source, "emissiveTexture");
    if (base) {
        CB_TRY(take_image(gltf, base, taken, material->name, &material->image));
        read_alpha(source, material);
    }
    if (glow) {
        uint32_t image = 0;
        CB_TRY(take_image(gltf, glow, taken, material->name, &image));
        cb_mesh_material_mask_light(material, image);
    }
    read_uv_map(cb_gltf_extension(leading_texture_of(source), TRANSFORM), material);
    return CB_OK;
}

static cb_status dress_meshes(cb_gltf *gltf, uint32_t *taken)
{
    for (size_t i = 0; i < gltf->placed.count; i++) {
        const cb_mesh *mesh = &gltf->reading->model->meshes.items[i];
        const cJSON *p =
            cb_gltf_get(gltf->meshes.items[gltf->placed.items[i]], "primitives")->child;
        for (size_t k = 0; p && k < mesh->materials.count; p = p->next) {
            if (cb_gltf_is_surface(gltf, p)) {
                CB_TRY(dress(gltf, material_of(gltf, p), taken, &mesh->materials.items[k++]));
            }
        }
    }
    return CB_OK;
}

cb_status cb_gltf_read_images(cb_gltf *gltf)
{
    uint32_t *taken = cb_allocate(NULL, gltf->images.count, sizeof *taken);
    if (!taken) {
        return CB_FAIL_MEMORY(gltf->reading->error);
    }
    cb_status status = gltf->reading->with_art ? dress_meshes(gltf, taken) : CB_OK;
    for (size_t i = 0; status == CB_OK && i < gltf->images.count; i++) {
        status = taken[i] == 0 ? read_image(gltf, i, NULL) : CB_OK;
    }
    free(taken);
    return status;
}

static double number_or(const cJSON *object, const char *key, double otherwise)
{
    const cJSON *value = cb_gltf_get(object, key);
    return cJSON_IsNumber(value) ? value->valuedouble : otherwise;
}

static void read_finish(const cJSON *source, cb_mesh_material *material)
{
    double glow[3] = {0};
    if (cb_gltf_numbers(cb_gltf_get(source, "emissiveFactor"), glow, 3)) {
        const cJSON *more = cb_gltf_extension(source, "KHR_materials_emissive_strength");
        cb_mesh_material_light(material, cb_scale((cb_vec3){glow[0], glow[1], glow[2]},
                                                  number_or(more, "emissiveStrength", 1)));
    }
    // A file that says nothing means a wholly rough metal, which mirrors nothing.
    const cJSON *pbr = cb_gltf_get(source, "pbrMetallicRoughness");
    const double roughness = number_or(pbr, "roughnessFactor", 1);
    if (roughness < 1) {
        cb_mesh_material_polish(material, number_or(pbr, "metallicFactor", 1), roughness);
    }
}

bool cb_gltf_add_material(const cb_gltf *gltf, const cJSON *primitive, cb_mesh *mesh)
{
    const cJSON *material = material_of(gltf, primitive);
    const char *name = cJSON_GetStringValue(cb_gltf_get(material, "name"));
    if (!cb_mesh_add_material(mesh, name ? name : "")) {
        return false;
    }
    read_finish(material, &mesh->materials.items[mesh->materials.count - 1]);
    double color[4] = {1, 1, 1, 1};
    const cJSON *factor =
        cb_gltf_get(cb_gltf_get(material, "pbrMetallicRoughness"), "baseColorFactor");
    if (material && cb_gltf_numbers(factor, color, 4)) {
        cb_mesh_material_paint(&mesh->materials.items[mesh->materials.count - 1], color[0],
                               color[1], color[2]);
    }
    return true;
}
