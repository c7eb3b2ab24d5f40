// How many tiles an edit relights in the 700-tile city, and what finding them costs:
// bench_relight [MESH]. No ray is cast. See docs/performance.md.
#include "base/file.h"
#include "builders/light/light_builder.h"
#include "tests/bench/measure.h"

#include <stdio.h>

static cb_status bake_nothing(const cb_unit *unit, cb_output *output, cb_error *error)
{
    (void)unit, (void)output, (void)error;
    return CB_OK;
}

static void edit(int lamp_m, int tower_m)
{
    cb_writer text = {0};
    cb_writer_format(&text,
                     "{\"version\": 1, \"objects\": [{\"type\": \"box\", \"size\": [30, 100, 30], "
                     "\"position\": [%d, 50, 1815]}], \"edits\": [{\"target\": "
                     "\"block-7-25/street-lamp-1\", \"move\": [%d, 0, 0]}]}",
                     860 + tower_m, lamp_m);
    cb_error error;
    bench_require(text.failed
                      ? CB_FAIL_MEMORY(&error)
                      : cb_file_write("city/edits.json", cb_writer_bytes(&text), false, &error),
                  &error);
    cb_writer_free(&text);
}

static void measure(const char *name, const char *input, const cb_builder *builder)
{
    const cb_builder *const builders[] = {builder, NULL};
    const bench_build build = bench_run_build(
        &(cb_build_def){.input = input, .output = "world", .cache = "cache", .builders = builders});
    printf("%-16s %8.2f %8.0f %8llu\n", name, build.time.cpu_s, build.peak_mb,
           (unsigned long long)build.units_run);
    fflush(stdout);
}

static uint32_t no_layers(const cb_scene *scene)
{
    (void)scene;
    return 0;
}

int main(int argc, char **argv)
{
    char *mesh = argc == 2 ? realpath(argv[1], NULL) : NULL;
    if (argc > 1 && !mesh) {
        fprintf(stderr, "usage: %s [MESH]\n", cb_path_name(argv[0]));
        return 2;
    }
    const char *input = mesh ? mesh : "city/city.json";
    cb_builder planner = cb_light_builder, loader = cb_light_builder;
    planner.bake = bake_nothing;
    loader.layer_count = no_layers;
    bench_enter_scratch();
    if (!mesh) {
        bench_generate("city", 14, 50);
        edit(0, 0);
    }
    printf("%-16s %8s %8s %8s\n", "", "CPU s", "peak MB", "units");
    measure("Loading alone", input, &loader);
    measure("Cold", input, &planner);
    measure("Unchanged", input, &planner);
    if (!mesh) {
        edit(1, 0);
        measure("Lamp moved", input, &planner);
        edit(1, 8);
        measure("Tower moved", input, &planner);
    }
    free(mesh);
    return 0;
}
