#include "builders/mesh/reply.h"

#include "builders/mesh/looks.h"

#include <stdio.h>
#include <string.h>

// Both ends are the same program, so arrays go as they lie in memory.
static void put_array(cb_writer *reply, const void *items, size_t count, size_t item_size)
{
    cb_writer_u32(reply, (uint32_t)count);
    cb_writer_put(reply, items, count * item_size);
}

static void put_strings(cb_writer *reply, const cb_strings *list)
{
    cb_writer_u32(reply, (uint32_t)list->count);
    for (size_t i = 0; i < list->count; i++) {
        cb_writer_text(reply, list->items[i]);
    }
}

static void put_mesh(cb_writer *reply, const cb_mesh *mesh)
{
    put_array(reply, mesh->vertices.items, mesh->vertices.count, sizeof(cb_vec3));
    put_array(reply, mesh->triangles.items, mesh->triangles.count, sizeof(cb_triangle));
    put_array(reply, mesh->looks.items, mesh->looks.count, sizeof(cb_triangle_look));
    cb_writer_u32(reply, (uint32_t)mesh->materials.count);
    for (size_t i = 0; i < mesh->materials.count; i++) {
        const cb_mesh_material *material = &mesh->materials.items[i];
        const float *color = material->color, *glow = material->finish.emission;
        cb_writer_text(reply, material->name);
        cb_writer_vec3(reply, (cb_vec3){color[0], color[1], color[2]});
        cb_writer_u32(reply, material->image);
        cb_writer_vec3(reply, (cb_vec3){glow[0], glow[1], glow[2]});
        cb_writer_u32(reply, material->emission_image);
        cb_writer_f32(reply, material->finish.reflectance);
        cb_writer_f32(reply, material->finish.roughness);
        cb_writer_u8(reply, material->alpha == CB_ALPHA_CUTS);
        for (int k = 0; k < 6; k++) {
            cb_writer_f64(reply, material->uv_map[k / 3][k % 3]);
        }
    }
}

void cb_reply_write(cb_writer *reply, cb_status status, const cb_model_reading *reading)
{
    const cb_model *model = reading->model;
    cb_writer_i32(reply, status);
    put_strings(reply, reading->warnings);
    put_strings(reply, &model->files);
    if (status != CB_OK) {
        cb_writer_text(reply, reading->error->message);
        return;
    }
    cb_writer_u64(reply, reading->missing_textures);
    cb_writer_text(reply, reading->first_missing_texture);
    cb_writer_u32(reply, (uint32_t)model->images.count);
    for (size_t i = 0; i < model->images.count; i++) {
        const cb_model_image *image = &model->images.items[i];
        cb_writer_text(reply, image->name);
        put_array(reply, image->embedded.data, image->embedded.size, 1);
    }
    cb_writer_u32(reply, (uint32_t)model->meshes.count);
    for (size_t i = 0; i < model->meshes.count; i++) {
        put_mesh(reply, &model->meshes.items[i]);
    }
    put_array(reply, model->nodes.items, model->nodes.count, sizeof(cb_model_node));
}

// These return NULL or false if memory ran out, and mark the reader if the reply is wrong.
static void *take_array(cb_reader *reply, size_t *count, size_t item_size)
{
    const size_t length = cb_reader_count(reply, item_size);
    const uint8_t *bytes = cb_reader_take(reply, length, item_size);
    void *items = cb_allocate(NULL, length, item_size);
    if (items && bytes) {
        memcpy(items, bytes, length * item_size);
        *count = length;
    }
    return items;
}

static bool take_strings(cb_reader *reply, cb_strings *list)
{
    bool room = true;
    for (uint32_t left = cb_reader_count(reply, 1); left > 0 && room; left--) {
        const char *text = cb_reader_text(reply);
        room = !list || cb_strings_add(list, "%s", text);
    }
    return room;
}

static bool take_image(cb_reader *reply, cb_model_image *image)
{
    image->name = cb_format("%s", cb_reader_text(reply));
    const size_t size = cb_reader_count(reply, 1);
    if (size > 0) {
        cb_writer_put(&image->embedded, cb_reader_take(reply, size, 1), size);
    }
    return image->name && !image->embedded.failed;
}

static void take_material(cb_reader *reply, size_t image_count, cb_mesh_material *material)
{
    const cb_vec3 color = cb_reader_vec3(reply);
    cb_mesh_material_paint(material, color.x, color.y, color.z);
    material->image = cb_reader_u32(reply);
    cb_mesh_material_light(material, cb_reader_vec3(reply));
    material->emission_image = cb_reader_u32(reply);
    const float reflectance = cb_reader_f32(reply);
    cb_mesh_material_polish(material, reflectance, cb_reader_f32(reply));
    reply->failed |= material->image > image_count || material->emission_image > image_count;
    if (cb_reader_u8(reply)) {
        material->alpha = CB_ALPHA_CUTS;
        material->alpha_cutoff = CB_DEFAULT_ALPHA_CUTOFF;
    }
    for (int k = 0; k < 6; k++) {
        material->uv_map[k / 3][k % 3] = cb_reader_f64(reply);
    }
}

static bool take_looks(cb_reader *reply, cb_mesh *mesh)
{
    mesh->looks.items = take_array(reply, &mesh->looks.count, sizeof(cb_triangle_look));
    mesh->looks.capacity = mesh->looks.count;
    reply->failed |= mesh->looks.count != 0 && mesh->looks.count != mesh->triangles.count;
    for (size_t i = 0; mesh->looks.items && i < 3 * mesh->looks.count; i++) {
        const float *normal = mesh->looks.items[i / 3].corners[i % 3].normal;
        reply->failed |= !isfinite(normal[0] + normal[1] + normal[2]);
    }
    return mesh->looks.items != NULL;
}

static bool take_mesh(cb_reader *reply, size_t image_count, cb_mesh *mesh)
{
    mesh->vertices.items = take_array(reply, &mesh->vertices.count, sizeof(cb_vec3));
    mesh->triangles.items = take_array(reply, &mesh->triangles.count, sizeof(cb_triangle));
    mesh->vertices.capacity = mesh->vertices.count;
    mesh->triangles.capacity = mesh->triangles.count;
    if (!take_looks(reply, mesh)) {
        return false;
    }
    const uint32_t materials = cb_reader_count(reply, 1);
    for (uint32_t i = 0; i < materials; i++) {
        if (!cb_mesh_add_material(mesh, cb_reader_text(reply))) {
            return false;
        }
        take_material(reply, image_count, &mesh->materials.items[i]);
    }
    if (!mesh->vertices.items || !mesh->triangles.items) {
        return false;
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        reply->failed |= !cb_is_finite(mesh->vertices.items[i]);
    }
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const cb_triangle *t = &mesh->triangles.items[i];
        const uint32_t highest = CB_MAX(t->corners[0], CB_MAX(t->corners[1], t->corners[2]));
        reply->failed |= highest >= mesh->vertices.count || t->material >= materials;
    }
    return true;
}

static bool take_model(cb_reader *reply, cb_model *model)
{
    const uint32_t images = cb_reader_count(reply, 1);
    for (uint32_t i = 0; i < images; i++) {
        if (!CB_PUSH(model->images, (cb_model_image){0}) ||
            !take_image(reply, &model->images.items[model->images.count - 1])) {
            return false;
        }
    }
    const uint32_t meshes = cb_reader_count(reply, 1);
    for (uint32_t i = 0; i < meshes; i++) {
        if (!CB_PUSH(model->meshes, (cb_mesh){0}) ||
            !take_mesh(reply, images, &model->meshes.items[i])) {
            return false;
        }
    }
    for (uint32_t left = cb_reader_count(reply, sizeof(cb_model_node)); left > 0; left--) {
        cb_model_node node;
        memcpy(&node, cb_reader_take(reply, 1, sizeof node), sizeof node);
        if (!CB_PUSH(model->nodes, node)) {
            return false;
        }
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        reply->failed |= model->nodes.items[i].mesh >= meshes;
    }
    return true;
}

cb_status cb_reply_read(cb_bytes reply, cb_model_reading *reading)
{
    cb_reader from = cb_reader_of(reply);
    const cb_status status = (cb_status)cb_reader_i32(&from);
    if (!take_strings(&from, reading->warnings) || !take_strings(&from, &reading->model->files)) {
        return CB_FAIL_MEMORY(reading->error);
    }
    if (status != CB_OK) {
        return CB_FAIL(reading->error, status, "%s", cb_reader_text(&from));
    }
    reading->missing_textures = (size_t)cb_reader_u64(&from);
    snprintf(reading->first_missing_texture, sizeof reading->first_missing_texture, "%s",
             cb_reader_text(&from));
    if (!take_model(&from, reading->model)) {
        return CB_FAIL_MEMORY(reading->error);
    }
    return cb_reader_done(&from)
               ? CB_OK
               : CB_REFUSE(reading, "the file is damaged; export it again, or as OBJ");
}
