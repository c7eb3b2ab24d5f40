// Makes the scene's textures from the images that its models' materials use. Each file is read for
// its digest and its size, and not decoded: a build that finds it in the cache never needs more.
#include "base/file.h"
#include "builders/mesh/looks.h"
#include "builders/scene/loader.h"
#include "builders/scene/parallel.h"
#include "builders/texture/image.h"

#include <string.h>

typedef struct survey {
    const cb_model_image *image;
    cb_digest content;
    cb_image size;
    char *fault; // Why it cannot be a texture, or NULL.
} survey;

typedef struct finder {
    cb_loader *loader;
    cb_intern names, ids;
    CB_ARRAY(survey) surveys; // For each of `names`.
} finder;

// `slot` is the material's `image` or its `emission_image`.
typedef cb_status material_fn(finder *self, const cb_model_image *image, cb_mesh_material *material,
                              uint32_t *slot);

static cb_status visit_images(finder *self, const cb_model *model, cb_mesh_material *material,
                              material_fn *visit)
{
    uint32_t *slots[] = {&material->image, &material->emission_image};
    for (size_t i = 0; i < CB_COUNT_OF(slots); i++) {
        CB_TRY(*slots[i] ? visit(self, &model->images.items[*slots[i] - 1], material, slots[i])
                         : CB_OK);
    }
    return CB_OK;
}

static cb_status visit_materials(finder *self, material_fn *visit)
{
    for (size_t i = 0; i < self->loader->models.count; i++) {
        const cb_model *model = &self->loader->models.items[i].model;
        for (size_t m = 0; m < model->meshes.count; m++) {
            for (size_t k = 0; k < model->meshes.items[m].materials.count; k++) {
                CB_TRY(
                    visit_images(self, model, &model->meshes.items[m].materials.items[k], visit));
            }
        }
    }
    return CB_OK;
}

// Two images that one model holds may share a name, so those go by their address.
static uint32_t survey_of(finder *self, const cb_model_image *image)
{
    const uintptr_t address[2] = {0, (uintptr_t)image};
    return image->embedded.size > 0 ? cb_intern_add(&self->names, address, sizeof address)
                                    : cb_intern_add_text(&self->names, image->name);
}

static cb_status list_image(finder *self, const cb_model_image *image, cb_mesh_material *material,
                            uint32_t *slot) // NOLINT(readability-non-const-parameter)
{
    (void)material, (void)slot;
    const uint32_t index = survey_of(self, image);
    const bool kept = index < self->surveys.count ||
                      (index != CB_NO_INDEX && CB_PUSH(self->surveys, (survey){.image = image}) &&
                       (image->embedded.size > 0 ||
                        cb_strings_add(&self->loader->scene->files, "%s", image->name)));
    return kept ? CB_OK : CB_FAIL_MEMORY(self->loader->error);
}

static cb_status survey_image(void *user, size_t index, cb_error *error)
{
    survey *s = &((finder *)user)->surveys.items[index];
    cb_writer file = {0};
    cb_error cause;
    cb_status status = s->image->embedded.size > 0
                           ? CB_OK
                           : cb_file_read(s->image->name, CB_IMAGE_MAX_BYTES, &file, &cause);
    if (status == CB_OK) {
        const cb_bytes content = cb_writer_bytes(file.data ? &file : &s->image->embedded);
        s->content = cb_hash128(content.data, content.size);
        status = cb_image_measure(content, &s->size, &cause);
        if (status != CB_OK) {
            cb_error_prefix(&cause, "%s", s->image->name);
        }
    }
    cb_writer_free(&file);
    if (status == CB_ERR_INPUT) {
        s->fault = cb_format("%s", cause.message);
        return s->fault ? CB_OK : CB_FAIL_MEMORY(error);
    }
    return status == CB_OK ? CB_OK : CB_FAIL(error, status, "%s", cause.message);
}

// Of equal images, the one with the least name stands for all, since the name reaches the world and
// must not depend on the order of the objects.
static bool keep_image(cb_model_image *kept, const cb_model_image *image)
{
    if (kept->name && strcmp(cb_path_name(kept->name), cb_path_name(image->name)) <= 0) {
        return true;
    }
    cb_model_image_free(kept);
    kept->name = cb_format("%s", image->name);
    if (image->embedded.size > 0) {
        cb_writer_put(&kept->embedded, image->embedded.data, image->embedded.size);
    }
    return kept->name && !kept->embedded.failed;
}

static cb_status give_texture(finder *self, const cb_model_image *image, cb_mesh_material *material,
                              uint32_t *slot)
{
    cb_scene *scene = self->loader->scene;
    const uint32_t listed = survey_of(self, image);
    if (listed == CB_NO_INDEX) {
        return CB_FAIL_MEMORY(self->loader->error);
    }
    const survey *s = &self->surveys.items[listed];
    const bool glows = slot == &material->emission_image;
    if (s->fault) {
        *slot = 0;
        if (glows) {
            cb_mesh_material_mask_light(material, 0);
        }
        return CB_OK;
    }
    const cb_alpha_use alpha = glows ? CB_ALPHA_IGNORED : material->alpha;
    const float cutoff = glows ? 0 : material->alpha_cutoff;
    const uint64_t key[4] = {s->content.low, s->content.high, alpha, (uint64_t)(cutoff * 1e6)};
    const cb_scene_texture texture = {.content = s->content,
                                      .id = cb_hash128(key, sizeof key),
                                      .width = s->size.width,
                                      .height = s->size.height,
                                      .alpha = alpha,
                                      .alpha_cutoff = cutoff};
    const uint32_t index = cb_intern_add(&self->ids, key, sizeof key);
    *slot = index + 1;
    const bool known = index < scene->textures.count ||
                       (index != CB_NO_INDEX && CB_PUSH(scene->textures, texture));
    return known && keep_image(&scene->textures.items[index].image, image)
               ? CB_OK
               : CB_FAIL_MEMORY(self->loader->error);
}

static cb_status find(finder *self)
{
    cb_loader *loader = self->loader;
    CB_TRY(visit_materials(self, list_image));
    size_t stopped;
    CB_TRY(cb_run_jobs(survey_image, self, 0, self->surveys.count, loader->threads, &stopped,
                       loader->error));
    for (size_t i = 0; i < self->surveys.count; i++) {
        const char *fault = self->surveys.items[i].fault;
        CB_TRY(fault ? CB_WARN(loader, "a texture is left out: %s", fault) : CB_OK);
    }
    return visit_materials(self, give_texture);
}

cb_status cb_find_textures(cb_loader *loader)
{
    finder self = {.loader = loader};
    const cb_status status = find(&self);
    for (size_t i = 0; i < self.surveys.count; i++) {
        free(self.surveys.items[i].fault);
    }
    free(self.surveys.items);
    cb_intern_free(&self.names);
    cb_intern_free(&self.ids);
    return status;
}
