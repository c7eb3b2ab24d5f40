#include "builders/impostors/capture.h"

#include "builders/impostors/atlas_layout.h"
#include "builders/rays/palette.h"
#include "builders/texture/srgb.h"

#include <string.h>

enum { BATCH = 64, TAG_LAMP = 1 };

typedef struct paint {
    uint8_t layers[CB_IMPOSTOR_LAYERS][4];
    uint32_t shown; // A bit for each layer that is not black.
} paint;

typedef struct painter {
    const cb_unit *unit;
    const cb_atlas_sheet *sheet;
    cb_capture_canvas *canvas;
    cb_rays_palette palette;
    cb_srgb srgb;
    bool failed; // Memory ran out.

    cb_subject *subject;
    cb_rays *rays;
    float reach_m;                  // Of its source, from its origin.
    const cb_rays_face *last_plain; // Neighbouring rays mostly meet the same material.
    cb_rays_surface last_surface;
    paint last_paint;

    cb_atlas_patch patch;
    uint8_t *painted; // One or zero for each of the patch's texels.
} painter;

static paint paint_of(const painter *self, const cb_rays_surface *surface)
{
    const int glow = surface->tag & TAG_LAMP ? CB_IMPOSTOR_LAMPS : CB_IMPOSTOR_EMISSION;
    paint result = {.shown = 1 << CB_IMPOSTOR_COLOR};
    for (int k = 0; k < 3; k++) {
        result.layers[CB_IMPOSTOR_COLOR][k] = cb_srgb_code(&self->srgb, surface->albedo[k]);
        if (surface->emission[k] > 0) {
            result.layers[glow][k] =
                cb_srgb_code(&self->srgb, surface->emission[k] / self->canvas->emission_scale);
            result.shown |= 1U << glow;
        }
    }
    if (surface->reflectance > 0) {
        memset(result.layers[CB_IMPOSTOR_REFLECTANCE],
               cb_srgb_code(&self->srgb, surface->reflectance), 3);
        result.shown |= 1 << CB_IMPOSTOR_REFLECTANCE;
    }
    return result;
}

static paint paint_of_material(const painter *self, uint32_t index)
{
    const cb_material *material = &self->unit->scene->materials.items[index];
    cb_rays_surface surface = {.reflectance = material->finish.reflectance,
                               .tag = material->finish.lamp ? TAG_LAMP : 0};
    memcpy(surface.albedo, material->color, sizeof surface.albedo);
    memcpy(surface.emission, material->finish.emission, sizeof surface.emission);
    return paint_of(self, &surface);
}

static bool look_alike(const cb_rays_surface *a, const cb_rays_surface *b)
{
    bool alike = a->tag == b->tag && a->reflectance == b->reflectance;
    for (int k = 0; k < 3; k++) {
        alike &= a->albedo[k] == b->albedo[k] && a->emission[k] == b->emission[k];
    }
    return alike;
}

static const paint *paint_of_hit(painter *self, const cb_ray *ray, const cb_rays_hit *hit)
{
    const cb_rays_face *face = cb_rays_face_of(self->rays, hit);
    if (!self->last_plain || self->last_plain->material != face->material) {
        const cb_rays_surface surface = cb_rays_surface_at(self->rays, ray, hit);
        if (!self->last_paint.shown || !look_alike(&surface, &self->last_surface)) {
            self->last_paint = paint_of(self, &surface);
            self->last_surface = surface;
        }
        self->last_plain =
            face->material->texture || face->material->emission_texture ? NULL : face;
    }
    return &self->last_paint;
}

static size_t offset_of(const painter *self, uint32_t x, uint32_t y)
{
    return 4 * ((size_t)(self->patch.top + y) * self->sheet->width + self->patch.left + x);
}

static void put(painter *self, uint32_t x, uint32_t y, const paint *color)
{
    self->subject->record.info.layers |= color->shown;
    self->painted[(size_t)y * self->patch.width + x] = 1;
    for (int layer = 0; layer < CB_IMPOSTOR_LAYERS; layer++) {
        cb_image *image = &self->canvas->layers[layer];
        if (!(color->shown >> layer & 1) || self->failed) {
            continue;
        }
        if (!image->texels) {
            *image =
                (cb_image){self->sheet->width, self->sheet->height,
                           cb_allocate(NULL, (size_t)self->sheet->width * self->sheet->height, 4)};
            self->failed = !image->texels;
        }
        if (image->texels) {
            memcpy(image->texels + offset_of(self, x, y), color->layers[layer], 4);
        }
    }
}

// Towards the middle of a texel, counted from the picture's corner. The last is pulled back within
// the box, which need not be a whole number of texels long.
static cb_ray ray_to(const painter *self, int side, uint32_t x, uint32_t y)
{
    const cb_impostor *info = &self->subject->record.info;
    const float step_m = 1 / info->sides[side].texels_per_m, outward = side % 2 ? -1.0F : 1.0F;
    const int axes[2] = {cb_side_across(side), cb_side_down(side)};
    cb_ray ray = {.far = INFINITY};
    for (int i = 0; i < 2; i++) {
        const float size_m = info->size_m[axes[i]], start_m = (float)(i ? y : x) * step_m;
        const float at_m = (start_m + CB_MIN(start_m + step_m, size_m)) / 2;
        ray.origin[axes[i]] = axes[i] == 1 ? size_m - at_m : at_m;
    }
    ray.origin[side / 2] = outward * self->reach_m;
    ray.direction[side / 2] = -outward;
    return ray;
}

static uint32_t texels_along(const cb_impostor *info, int side, int axis)
{
    return (uint32_t)CB_MAX(ceil((double)info->size_m[axis] * info->sides[side].texels_per_m), 1);
}

static void trace(painter *self, int side)
{
    const cb_impostor *info = &self->subject->record.info;
    const uint32_t width = texels_along(info, side, cb_side_across(side));
    const uint32_t height = texels_along(info, side, cb_side_down(side));
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t left = 0; left < width; left += BATCH) {
            const uint32_t count = CB_MIN(width - left, BATCH);
            cb_ray rays[BATCH];
            cb_rays_hit hits[BATCH];
            for (uint32_t i = 0; i < count; i++) {
                rays[i] = ray_to(self, side, left + i, y);
            }
            cb_rays_first_batch(self->rays, rays, count, hits);
            for (uint32_t i = 0; i < count; i++) {
                if (hits[i].face != CB_RAYS_MISS) {
                    put(self, CB_ATLAS_PADDING + left + i, CB_ATLAS_PADDING + y,
                        paint_of_hit(self, &rays[i], &hits[i]));
                }
            }
        }
    }
}

static void copy_texel(painter *self, uint32_t from, uint32_t to)
{
    const uint32_t width = self->patch.width;
    const size_t source = offset_of(self, from % width, from / width);
    const size_t target = offset_of(self, to % width, to / width);
    for (int layer = 0; layer < CB_IMPOSTOR_LAYERS; layer++) {
        uint8_t *texels = self->canvas->layers[layer].texels;
        if (texels) {
            memcpy(texels + target, texels + source, 4);
        }
    }
    self->painted[to] = 1;
}

// Every other texel takes after the nearest painted one: the mesh may stand out past the original,
// and filtering reaches past both.
static void spread(painter *self, uint32_t *queue)
{
    const uint32_t width = self->patch.width, size = width * self->patch.height;
    uint32_t count = 0;
    for (uint32_t i = 0; i < size; i++) {
        queue[count] = i;
        count += self->painted[i];
    }
    for (uint32_t next = 0; next < count && count < size; next++) {
        const uint32_t at = queue[next], x = at % width;
        const uint32_t around[] = {x > 0 ? at - 1 : size, x + 1 < width ? at + 1 : size,
                                   at >= width ? at - width : size, at + width};
        for (int i = 0; i < 4; i++) {
            if (around[i] < size && !self->painted[around[i]]) {
                copy_texel(self, at, around[i]);
                queue[count++] = around[i];
            }
        }
    }
}

// For a side that every ray missed. The choice does not depend on the order of the faces.
static uint32_t any_material(const painter *self)
{
    const cb_building *source = &self->subject->source;
    const uint64_t *surfaces = self->unit->surfaces;
    uint32_t chosen = 0;
    for (size_t i = 0; i < source->face_count; i++) {
        const uint32_t material = cb_material_of_triangle(
            self->unit->scene, source->faces[i].instance, source->faces[i].triangle);
        chosen = i == 0 || surfaces[material] < surfaces[chosen] ? material : chosen;
    }
    return chosen;
}

static void paint_side(painter *self, int side)
{
    const cb_subject *subject = self->subject;
    self->patch = subject->patches[side];
    const size_t size = (size_t)self->patch.width * self->patch.height;
    uint32_t *queue = cb_allocate_raw(NULL, size, sizeof *queue);
    self->painted = cb_allocate(NULL, size, 1);
    self->failed |= !queue || !self->painted;
    const uint32_t material = subject->plain[side / 2];
    if (!self->failed && material == CB_NO_MATERIAL) {
        trace(self, side);
    }
    if (!self->failed) {
        if (!memchr(self->painted, 1, size)) {
            const paint color =
                paint_of_material(self, material != CB_NO_MATERIAL ? material : any_material(self));
            put(self, 0, 0, &color);
        }
        spread(self, queue);
    }
    free(queue);
    free(self->painted);
}

// In the impostor's own frame, so that every ray runs along an axis.
static cb_status add_face(painter *self, const cb_building_face *source, cb_error *error)
{
    const cb_scene *scene = self->unit->scene;
    const cb_vec3 origin = self->subject->record.info.origin;
    cb_rays_face face;
    CB_TRY(cb_rays_palette_face(&self->palette, source->instance, source->triangle, origin, &face,
                                error));
    for (int i = 0; i < 3; i++) {
        float *at = face.corners[i];
        const cb_vec3 turned = cb_subject_turn(self->subject, (cb_vec3){at[0], at[1], at[2]});
        at[0] = (float)turned.x;
        at[2] = (float)turned.z;
        self->reach_m = CB_MAX(self->reach_m, fabsf(at[0]) + fabsf(at[1]) + fabsf(at[2]) + 1);
    }
    const uint32_t material = cb_material_of_triangle(scene, source->instance, source->triangle);
    face.tag = (uint32_t)self->unit->surfaces[material] << 1 |
               (scene->materials.items[material].finish.lamp ? TAG_LAMP : 0);
    return cb_rays_add(self->rays, &face) ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status make_rays(painter *self, cb_error *error)
{
    self->reach_m = 0;
    self->last_plain = NULL;
    CB_TRY(cb_rays_create(&self->rays, error));
    for (size_t i = 0; i < self->subject->source.face_count; i++) {
        CB_TRY(add_face(self, &self->subject->source.faces[i], error));
    }
    return cb_rays_finish(self->rays, error);
}

static cb_status paint_subject(painter *self, cb_error *error)
{
    for (int side = 0; side < CB_IMPOSTOR_SIDES; side++) {
        if (!self->subject->faced[side]) {
            continue;
        }
        if (!self->rays && self->subject->plain[side / 2] == CB_NO_MATERIAL) {
            CB_TRY(make_rays(self, error));
        }
        paint_side(self, side);
    }
    return self->failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static float brightest_emission(const cb_scene *scene, const cb_subjects *subjects)
{
    float most = 0;
    for (size_t i = 0; i < subjects->count; i++) {
        const cb_building *source = &subjects->items[i].source;
        for (const cb_building_face *f = source->faces; f < source->faces + source->face_count;
             f++) {
            const float *emission =
                scene->materials.items[cb_material_of_triangle(scene, f->instance, f->triangle)]
                    .finish.emission;
            most = CB_MAX(CB_MAX(most, emission[0]), CB_MAX(emission[1], emission[2]));
        }
    }
    return most;
}

cb_status cb_capture(const cb_unit *unit, cb_subjects *subjects, cb_atlas_sheet *sheet,
                     cb_capture_canvas *canvas, cb_error *error)
{
    painter self = {
        .unit = unit, .sheet = sheet, .canvas = canvas, .palette = {.scene = unit->scene}};
    cb_srgb_prepare(&self.srgb);
    canvas->emission_scale = brightest_emission(unit->scene, subjects);
    cb_status status = CB_OK;
    for (size_t i = 0; status == CB_OK && i < subjects->count; i++) {
        self.subject = &subjects->items[i];
        status = paint_subject(&self, error);
        sheet->layers |= self.subject->record.info.layers;
        cb_rays_destroy(self.rays);
        self.rays = NULL;
    }
    cb_rays_palette_free(&self.palette);
    return status;
}
