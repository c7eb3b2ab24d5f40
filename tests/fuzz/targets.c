#include "tests/fuzz/targets.h"

#include "base/file.h"
#include "base/status.h"
#include "builders/animation/encode.h"
#include "builders/package/folder.h"
#include "builders/scene/scene.h"
#include "cli/queries/batch.h"
#include "inspect/simulate/scenario.h"
#include "tests/support/scratch.h"

void fuzz_write(const char *folder, const char *name, cb_bytes bytes)
{
    char *path = cb_format("%s/%s", folder, name);
    write_bytes(path, bytes.data, bytes.size);
    free(path);
}

cb_writer fuzz_read(const char *folder, const char *name)
{
    char *path = cb_format("%s/%s", folder, name);
    cb_writer file = {0};
    cb_error error;
    assert_ok(cb_file_read(path, INT32_MAX, &file, &error), error);
    free(path);
    return file;
}

static void copy_file(const char *from, const char *name, const char *to)
{
    cb_writer file = fuzz_read(from, name);
    fuzz_write(to, name, cb_writer_bytes(&file));
    cb_writer_free(&file);
}

static void copy_folder(const char *from, const char *to)
{
    cb_strings names = {0};
    cb_error error;
    assert_ok(cb_folder_list(from, &names, &error), error);
    for (size_t i = 0; i < names.count; i++) {
        copy_file(from, names.items[i], to);
    }
    cb_strings_free(&names);
}

void fuzz_furnish(void)
{
    copy_folder(FUZZ_RELEASE "/scene", "scene");
    copy_folder(FUZZ_RELEASE "/world", "world");
    write_text("scene/with_bots.json", "{\"version\": 1, \"objects\": [], \"bots\": [\"input\"]}");
    write_text("scene/with_face.json",
               "{\"version\": 1, \"objects\": [], \"vertex_animations\": "
               "[{\"name\": \"a\", \"file\": \"input.gltf\", \"frame_rate\": 1}]}");
    write_text("scene/with_mtl.obj", "mtllib input.mtl\nv 0 0 0\nv 1 0 0\nv 0 0 1\nvt 0 0\n"
                                     "usemtl poster\nf 1/1 2/1 3/1\n");
}

// Writes the input as `name`, and loads `top`, which is that file or names it.
static cb_status load(const char *name, cb_bytes input, const char *top)
{
    fuzz_write("scene", name, input);
    cb_scene scene = {0};
    cb_error error;
    cb_status status = cb_scene_load(top, &(cb_scene_options){.threads = 1}, &scene, &error);
    for (size_t i = 0; status == CB_OK && i < scene.vertex_animations.count; i++) {
        cb_writer content = {0};
        status = cb_animation_encode(&scene.vertex_animations.items[i], &content, &error);
        cb_writer_free(&content);
    }
    cb_scene_free(&scene);
    return status;
}

static cb_status run_scene(cb_bytes input)
{
    return load("input.json", input, "scene/input.json");
}

static cb_status run_obj(cb_bytes input)
{
    return load("input.obj", input, "scene/input.obj");
}

static cb_status run_mtl(cb_bytes input)
{
    return load("input.mtl", input, "scene/with_mtl.obj");
}

static cb_status run_bots(cb_bytes input)
{
    return load("input", input, "scene/with_bots.json");
}

static cb_status run_gltf(cb_bytes input)
{
    return load("input.gltf", input, "scene/with_face.json");
}

static cb_status run_scenario(cb_bytes input)
{
    fuzz_write("scene", "input", input);
    cb_scenario scenario = {0};
    cb_error error;
    const cb_status status = cb_scenario_read("scene/input", &scenario, &error);
    cb_scenario_free(&scenario);
    return status;
}

static cb_status run_batch(cb_bytes input)
{
    fuzz_write("scene", "input", input);
    cb_batch batch = {0};
    cb_error error;
    const cb_status status = cb_batch_read("scene/input", &batch, &error);
    free(batch.items);
    return status;
}

#define SEEDS(function, ...)                                                                       \
    static void function(const char *folder)                                                       \
    {                                                                                              \
        const char *const names[] = {__VA_ARGS__};                                                 \
        for (size_t i = 0; i < CB_COUNT_OF(names); i++) {                                          \
            copy_file(FUZZ_RELEASE "/scene", names[i], folder);                                    \
        }                                                                                          \
    }

SEEDS(scene_seeds, "scene.json")
SEEDS(obj_seeds, "post.obj", "poster.obj")
SEEDS(mtl_seeds, "poster.mtl")
SEEDS(bots_seeds, "bots.json")
SEEDS(gltf_seeds, "nod.gltf")
SEEDS(scenario_seeds, "scenario.json")
SEEDS(batch_seeds, "paths.txt")

const fuzz_target fuzz_targets[] = {
    {"scene", run_scene, scene_seeds},
    {"obj", run_obj, obj_seeds},
    {"mtl", run_mtl, mtl_seeds},
    {"bots", run_bots, bots_seeds},
    {"gltf", run_gltf, gltf_seeds},
    {"scenario", run_scenario, scenario_seeds},
    {"batch", run_batch, batch_seeds},
    {"bundle", fuzz_bundle, fuzz_bundle_seeds},
    {"chunk", fuzz_chunk, fuzz_chunk_seeds},
    {"save", fuzz_save, fuzz_save_seeds},
    {NULL, NULL, NULL},
};
