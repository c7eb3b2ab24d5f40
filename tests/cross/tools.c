// What a cross build's tests have in place of the tools. The host's command bakes their scenes. A
// test that calls the tools in any other way is skipped from that call on.
#include "builders/art/art_builder.h"
#include "builders/light/walls.h"
#include "builders/nav/nav_builder.h"
#include "builders/nav/platform_builder.h"
#include "builders/package/folder.h"
#include "builders/pipeline/build.h"
#include "builders/scene/face.h"
#include "builders/texture/texture.h"
#include "inspect/verify.h"
#include "tests/support/command.h"
#include "tests/svo/reference.h"

#include <dirent.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters): they are the tools' own, and stand-ins ignore them.

#define SKIPS                                                                                      \
    {                                                                                              \
        skip();                                                                                    \
        abort();                                                                                   \
    }

const cb_builder cb_nav_builder, cb_platform_builder, cb_art_builder;

// clang-format off
cb_status cb_verify(const char *path, cb_verdict *verdict, cb_error *error) SKIPS
cb_status cb_scene_load(const char *path, const cb_scene_options *options, cb_scene *scene,
                        cb_error *error) SKIPS
void cb_scene_free(cb_scene *scene) SKIPS
cb_face_cursor cb_face_cursor_of(const cb_scene *scene, const cb_instance *instance) SKIPS
bool cb_face_at(cb_face_cursor *cursor, uint32_t triangle, cb_face *face) SKIPS
cb_texture cb_texture_describe(const cb_scene_texture *texture) SKIPS
cb_status cb_light_walls_make(const cb_light_input *input, cb_light_walls *walls, cb_error *error) SKIPS
void cb_light_walls_free(cb_light_walls *walls) SKIPS
bool reference_rasterize(const cb_vec3 corners[3], int32_t side, reference_span *columns) SKIPS
    // clang-format on

    cb_status cb_build(const cb_build_def *def, cb_build_report *report, cb_error *error)
{
    if (def->builders || def->cache || def->area || def->disk) {
        skip();
    }
    *report = (cb_build_report){0};
    const command_result *result =
        run_command((const char *const[]){"build", def->input, "-o", def->output, "--no-cache",
                                          def->only ? "--only" : NULL, def->only, NULL},
                    (command_files){0});
    return result->exit_code == 0 ? CB_OK : CB_FAIL(error, CB_ERR_INPUT, "%s", result->err);
}

void cb_build_report_free(cb_build_report *report)
{
}

cb_status cb_folder_list(const char *path, cb_strings *names, cb_error *error)
{
    DIR *folder = opendir(path);
    assert_that(folder, "cannot list %s", path);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        assert_true(entry->d_name[0] == '.' || cb_strings_add(names, "%s", entry->d_name));
    }
    closedir(folder);
    return CB_OK;
}
// NOLINTEND(misc-unused-parameters)
