#include "tests/builders/scene/loading.h"

#include "tests/support/bake.h"

void write_scene_text(const char *members)
{
    char *text = cb_format("{'version': 1, %s}", members);
    write_scene("scene.json", text);
    free(text);
}

cb_scene load_file(const char *path)
{
    cb_scene scene = {0};
    cb_error error;
    assert_ok(cb_scene_load(path, NULL, &scene, &error), error);
    return scene;
}

cb_scene load_scene(const char *members)
{
    write_scene_text(members);
    return load_file("scene.json");
}

cb_error refusal_of_file(const char *path)
{
    cb_scene scene = {0};
    cb_error error = {"accepted"};
    const cb_status status = cb_scene_load(path, NULL, &scene, &error);
    cb_scene_free(&scene);
    assert_that(status == CB_ERR_INPUT || status == CB_ERR_NO_FILE, "status %d: %s", status,
                error.message);
    return error;
}

cb_error refusal_of(const char *members)
{
    write_scene_text(members);
    return refusal_of_file("scene.json");
}

cb_box placed_bounds(const cb_scene *scene, size_t instance)
{
    assert_that(instance < scene->instances.count, "there is no instance %zu", instance);
    const cb_instance *placed = &scene->instances.items[instance];
    return cb_transform_box(&placed->transform, scene->meshes.items[placed->mesh].mesh.bounds);
}

const cb_material *material_of(const cb_scene *scene, size_t instance)
{
    const uint32_t material = scene->instances.items[instance].material;
    assert_that(material < scene->materials.count, "instance %zu has no material", instance);
    return &scene->materials.items[material];
}

void assert_point(cb_vec3 point, double x, double y, double z)
{
    assert_that(cb_distance(point, (cb_vec3){x, y, z}) < 1e-9, "(%g, %g, %g) is not (%g, %g, %g)",
                point.x, point.y, point.z, x, y, z);
}
