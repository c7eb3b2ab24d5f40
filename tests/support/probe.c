#include "tests/support/probe.h"

#include "base/file.h"
#include "builders/origins/format.h"
#include "builders/package/folder.h"

#include <sys/stat.h>
#include <unistd.h>

static uint32_t layer_count(const cb_scene *scene)
{
    uint32_t count = 0;
    while (count < scene->agents.count && (scene->agents.items[count].media & CB_MEDIUM_GROUND)) {
        count++;
    }
    return count;
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    return scene->agents.items[layer].radius_m;
}

static uint64_t surface(const cb_material *material)
{
    return cb_hash_text(material->name) + material->walkable;
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    cb_writer_f64(settings, reach_m(scene, layer));
}

static uint64_t checksum_of(const cb_face *face, uint64_t tag)
{
    const uint64_t facts[] = {cb_hash64(face->corners, sizeof face->corners),
                              tag,
                              face->solidity.rank,
                              face->solidity.flipped,
                              face->is_lid,
                              face->is_water_volume};
    return cb_hash64(facts, sizeof facts);
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    uint64_t sum = 0;
    for (const cb_part *part = unit->parts; part < unit->parts + unit->part_count; part++) {
        cb_face_cursor cursor = cb_face_cursor_of(unit->scene, part->instance);
        for (uint32_t i = 0; i < part->triangle_count; i++) {
            cb_face face;
            if (!cb_face_at(&cursor, part->triangles ? part->triangles[i] : i, &face)) {
                continue;
            }
            if (unit->surfaces[face.material] == cb_hash_text("poison") + 1) {
                return CB_FAIL(error, CB_ERR_INPUT, "poisoned");
            }
            sum += checksum_of(&face, unit->surfaces[face.material]);
        }
    }
    cb_writer *chunk = cb_output_add(output, PROBE_CHUNK, 1);
    if (!chunk) {
        return CB_FAIL_MEMORY(error);
    }
    cb_writer_i32(chunk, unit->tile_x);
    cb_writer_i32(chunk, unit->tile_z);
    cb_writer_u64(chunk, sum);
    cb_writer_put(chunk, unit->settings.data, unit->settings.size);
    cb_writer_u64(&output->summary, sum);
    return CB_OK;
}

static cb_status link_summaries(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                                cb_error *error)
{
    (void)warnings;
    cb_writer *chunk = cb_output_add(output, PROBE_CHUNK, 1);
    for (size_t i = 0; chunk && i < input->unit_count; i++) {
        cb_writer_put(chunk, input->units[i].summary.data, input->units[i].summary.size);
    }
    return chunk ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder probe_builder = {.name = "probe",
                                  .version = 1,
                                  .affects = CB_AFFECTS_NAV,
                                  .zone = "probe",
                                  .layer_count = layer_count,
                                  .reach_m = reach_m,
                                  .surface = surface,
                                  .gather = gather,
                                  .bake = bake,
                                  .link = link_summaries};

const build_result *probe_try(cb_build_def def)
{
    static const cb_builder *const table[] = {&probe_builder, NULL};
    static build_result result;
    def.input = def.input ? def.input : "scene.json";
    def.output = def.output ? def.output : "world";
    def.builders = def.builders ? def.builders : table;
    cb_build_report_free(&result.report);
    result.status = cb_build(&def, &result.report, &result.error);
    return &result;
}

const cb_build_report *probe_build(cb_build_def def)
{
    const build_result *result = probe_try(def);
    assert_ok(result->status, result->error);
    return &result->report;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void find_files(const char *folder, const char *ending, cb_strings *paths)
{
    cb_strings names = {0};
    cb_error error;
    assert_ok(cb_folder_list(folder, &names, &error), error);
    cb_sort(names.items, names.count, sizeof *names.items, compare_paths);
    for (size_t i = 0; i < names.count; i++) {
        char *path = cb_format("%s/%s", folder, names.items[i]);
        struct stat facts;
        if (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) {
            find_files(path, ending, paths);
        } else if (cb_path_has_extension(path, ending)) {
            assert_true(cb_strings_add(paths, "%s", path));
        }
        free(path);
    }
    cb_strings_free(&names);
}

size_t count_files(const char *folder, const char *ending)
{
    cb_strings paths = {0};
    find_files(folder, ending, &paths);
    const size_t count = paths.count;
    cb_strings_free(&paths);
    return count;
}

static uint64_t digest_files(const char *path, bool with_origins)
{
    cb_strings paths = {0};
    cb_writer all = {0};
    cb_error error;
    find_files(path, "", &paths);
    for (size_t i = 0; i < paths.count; i++) {
        if (!with_origins && cb_path_has_extension(paths.items[i], CB_ORIGINS_EXTENSION)) {
            continue;
        }
        cb_writer_text(&all, paths.items[i] + strlen(path));
        assert_ok(cb_file_read(paths.items[i], INT32_MAX, &all, &error), error);
    }
    const uint64_t digest = cb_hash64(all.data, all.size);
    cb_writer_free(&all);
    cb_strings_free(&paths);
    return digest;
}

uint64_t folder_digest(const char *path)
{
    return digest_files(path, true);
}

uint64_t game_digest(const char *path)
{
    return digest_files(path, false);
}

// The offset wraps around the file's end.
void flip_byte(const char *path, size_t offset)
{
    cb_writer file = {0};
    cb_error error;
    assert_ok(cb_file_read(path, INT32_MAX, &file, &error), error);
    assert_that(file.size > 0, "%s is empty", path);
    file.data[offset % file.size] ^= 0x10;
    write_bytes(path, file.data, file.size);
    cb_writer_free(&file);
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}
