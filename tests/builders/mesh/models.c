#include "tests/builders/mesh/models.h"

#include "base/file.h"
#include "base/random.h"

#include <stdio.h>

static void join(char *text, size_t size, const cb_strings *list)
{
    for (size_t i = 0; i < list->count; i++) {
        snprintf(text + strlen(text), size - strlen(text), "%s;", list->items[i]);
    }
}

static void add_placed(model_facts *facts, const cb_mesh *mesh, const cb_transform *transform)
{
    const double side = cb_transform_determinant(transform) < 0 ? -0.5 : 0.5;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const cb_triangle *triangle = &mesh->triangles.items[i];
        assert_true(triangle->material < mesh->materials.count);
        cb_vec3 p[3];
        for (int k = 0; k < 3; k++) {
            assert_true(triangle->corners[k] < mesh->vertices.count);
            const cb_vec3 vertex = mesh->vertices.items[triangle->corners[k]];
            assert_true(cb_is_finite(vertex));
            assert_point(cb_box_include(mesh->bounds, vertex).max, mesh->bounds.max.x,
                         mesh->bounds.max.y, mesh->bounds.max.z);
            p[k] = cb_transform_point(transform, vertex);
            facts->bounds = cb_box_include(facts->bounds, p[k]);
        }
        const cb_vec3 normal = cb_scale(cb_triangle_normal(p[0], p[1], p[2]), side);
        facts->facing = cb_add(facts->facing, normal);
        facts->area += cb_length(normal);
        facts->triangles++;
    }
}

static cb_status read_facts(const char *path, model_facts *facts, cb_error *error)
{
    cb_model model = {0};
    cb_strings warnings = {0}, materials = {0};
    const cb_status status = cb_model_read(path, &model, &warnings, error);
    *facts = (model_facts){
        .meshes = model.meshes.count, .nodes = model.nodes.count, .bounds = cb_box_empty()};
    for (size_t i = 0; status == CB_OK && i < model.nodes.count; i++) {
        const cb_model_node *node = &model.nodes.items[i];
        assert_true(node->mesh < model.meshes.count);
        add_placed(facts, &model.meshes.items[node->mesh], &node->transform);
    }
    for (size_t i = 0; i < model.meshes.count; i++) {
        const cb_mesh *mesh = &model.meshes.items[i];
        facts->vertices += mesh->vertices.count;
        for (size_t k = 0; i == 0 && k < mesh->materials.count; k++) {
            cb_strings_add(&materials, "%s=%.2g", mesh->materials.items[k].name,
                           mesh->materials.items[k].color[0]);
        }
    }
    join(facts->materials, sizeof facts->materials, &materials);
    join(facts->warnings, sizeof facts->warnings, &warnings);
    join(facts->files, sizeof facts->files, &model.files);
    cb_strings_free(&materials);
    cb_strings_free(&warnings);
    cb_model_free(&model);
    return status;
}

model_facts model_facts_of(const char *path)
{
    model_facts facts;
    cb_error error;
    assert_ok(read_facts(path, &facts, &error), error);
    return facts;
}

void assert_model_refused(const char *path, const char *cause)
{
    model_facts facts;
    cb_error error;
    assert_that(read_facts(path, &facts, &error) == CB_ERR_INPUT, "%s is not refused for \"%s\"",
                path, cause);
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
}

static void assert_read_or_refused(const char *path, const uint8_t *data, size_t size)
{
    write_bytes(path, data, size);
    model_facts facts;
    cb_error error;
    const cb_status status = read_facts(path, &facts, &error);
    assert_that(status == CB_OK || (status == CB_ERR_INPUT && strstr(error.message, path)), "%s",
                error.message);
}

void assert_model_survives_damage(const char *path, size_t step)
{
    cb_writer whole = {0};
    cb_error error;
    assert_ok(cb_file_read(path, 1 << 20, &whole, &error), error);
    uint64_t seed = whole.size;
    for (size_t at = 0; at < whole.size; at += step) {
        assert_read_or_refused(path, whole.data, at);
        const uint8_t flip = (uint8_t)(1U << cb_random_below(&seed, 8));
        whole.data[at] ^= flip;
        assert_read_or_refused(path, whole.data, whole.size);
        whole.data[at] ^= flip;
    }
    cb_writer_free(&whole);
}

void write_model_variant(const char *path, const char *text, const char *old, const char *with)
{
    const char *at = strstr(text, old);
    assert_that(at, "the sample lacks \"%s\"", old);
    char *changed = cb_format("%.*s%s%s", (int)(at - text), text, with, at + strlen(old));
    assert_that(changed, "out of memory");
    for (char *quote = strchr(changed, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text(path, changed);
    free(changed);
}
