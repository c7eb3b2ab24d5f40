#include "cli/queries/platforms.h"

#include "base/text.h"
#include "citybake/platforms.h"
#include "cli/print.h"

#include <string.h>

static bool parse_pose(const char *text, cb_pose *pose)
{
    double numbers[4] = {0};
    if (!cb_parse_numbers(text, ',', numbers, 3) && !cb_parse_numbers(text, ',', numbers, 4)) {
        return false;
    }
    *pose = (cb_pose){.position = {numbers[0], numbers[1], numbers[2]}};
    cb_sin_cos_degrees(fmod(numbers[3], 360) / 2, &pose->rotation[1], &pose->rotation[3]);
    return fmax(fabs(numbers[0]), fmax(fabs(numbers[1]), fabs(numbers[2]))) <= CB_MAX_TYPED_M;
}

static cb_status place(const cb_platform_model *model, const cb_pose *pose, cb_world *world,
                       cb_error *error)
{
    cb_platform_id platform;
    CB_TRY(cb_platform_add(world, model->name, pose, &platform, error));
    CB_TRY(cb_platform_set_dock(world, platform, NULL, true));
    for (uint32_t i = 0; i < model->dock_count; i++) {
        cb_vec3 at;
        CB_TRY(cb_platform_to_world(world, platform, model->docks[i].at, &at));
        CB_TRY(cb_world_load_near(world, at, model->docks[i].reach_m, error));
    }
    return CB_OK;
}

static cb_status read_placing(const char *text, const cb_nav_source *source, cb_world *world,
                              cb_error *error)
{
    const char *equals = strrchr(text, '=');
    cb_pose pose;
    if (!equals || !parse_pose(equals + 1, &pose)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--platform takes a name, a point within %.0f m of zero and perhaps a yaw, "
                       "such as truck=40,0,8,90, not \"%s\"",
                       CB_MAX_TYPED_M, text);
    }
    char *name = cb_format("%.*s", (int)(equals - text), text);
    uint32_t model = 0;
    const cb_status status =
        name ? cb_nav_name_find(source, CB_NAME_OF_PLATFORM, name, &model, error)
             : CB_FAIL_MEMORY(error);
    free(name);
    CB_TRY(status);
    return place(&source->platforms.models[model], &pose, world, error);
}

cb_status cb_platforms_place(const cb_arguments *arguments, const cb_nav_source *source,
                             cb_world *world, cb_error *error)
{
    if (!cb_flag_declared(arguments, "platform")) {
        return CB_OK;
    }
    const char *text;
    for (size_t i = 0; (text = cb_flag_text_at(arguments, "platform", i)); i++) {
        CB_TRY(read_placing(text, source, world, error));
    }
    return CB_OK;
}

static void emit_docks(cb_emitter *out, const cb_platform_model *model)
{
    cb_emit_array(out, "docks");
    for (uint32_t i = 0; i < model->dock_count; i++) {
        cb_emit_object(out, NULL);
        cb_emit_text(out, "name", model->docks[i].name);
        cb_emit_point(out, "position", model->docks[i].at);
        cb_emit_number(out, "reach", model->docks[i].reach_m);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

void cb_platforms_emit(cb_emitter *out, const cb_nav_source *source)
{
    cb_emit_array(out, "platforms");
    for (uint32_t i = 0; i < source->platforms.model_count; i++) {
        const cb_platform_model *model = &source->platforms.models[i];
        cb_emit_object(out, NULL);
        cb_emit_text(out, "name", model->name);
        cb_emit_array(out, "bounds");
        cb_emit_point(out, NULL, model->bounds.min);
        cb_emit_point(out, NULL, model->bounds.max);
        cb_emit_end(out);
        emit_docks(out, model);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

void cb_platforms_print(const cb_nav_source *source)
{
    for (uint32_t i = 0; i < source->platforms.model_count; i++) {
        const cb_platform_model *model = &source->platforms.models[i];
        const cb_vec3 size = cb_sub(model->bounds.max, model->bounds.min);
        cb_print_line(stdout, "%-10s %s: navmesh of %.1f by %.1f m", i ? "" : "Platforms",
                      model->name, size.x, size.z);
        for (uint32_t k = 0; k < model->dock_count; k++) {
            cb_print_line(stdout, "%-10s   dock %s at %s, reach %g m", "", model->docks[k].name,
                          cb_spell_point(model->docks[k].at).text, model->docks[k].reach_m);
        }
    }
}
