#include "builders/ai/ai_builder.h"

#include "runtime/ai/data/format.h"
#include "runtime/ai/swarm/obstruction_grid.h"

static uint32_t layer_count(const cb_scene *scene)
{
    (void)scene;
    return 0;
}

// A swarm whose tip is larger than the baked one still works, but casts in every tick.
static bool check_tip(const cb_swarm_settings *settings, const cb_ai_data *data, uint32_t index,
                      cb_strings *warnings)
{
    const cb_arm_tip baked = {settings->reach_m, settings->radius_m, settings->height_m};
    for (uint32_t i = 0; i < data->difficulties.count; i++) {
        const cb_ai_swarm *swarm = &data->difficulties.items[i].swarms.items[index];
        const cb_arm_tip tip = {swarm->arm.reach_m, swarm->arm.radius_m, swarm->arm.height_m};
        if (!cb_arm_tip_fits(&tip, &baked)) {
            return cb_strings_add(warnings,
                                  "the swarm \"%.80s\" cannot use the swarm areas, which are baked "
                                  "for another tip; make the settings swarm_reach %g, "
                                  "swarm_radius %g and swarm_height %g",
                                  swarm->name, tip.reach_m, tip.radius_m, tip.height_m);
        }
    }
    return true;
}

// It waits until now, because the loader resolves the data before it knows of any area.
static cb_status check_tips(const cb_scene *scene, cb_strings *warnings, cb_error *error)
{
    const cb_chunk chunk = {.version = CB_AI_DATA_VERSION,
                            .content = cb_writer_bytes(&scene->bot_data)};
    cb_ai_held held = {0};
    CB_TRY(cb_ai_data_read(&chunk, NULL, &held, error));
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < held.data->difficulties.items[0].swarms.count; i++) {
        has_memory = check_tip(&scene->settings.swarm, held.data, i, warnings);
    }
    cb_ai_data_free(&held);
    return has_memory ? CB_OK : CB_FAIL_MEMORY(error);
}

// The loader has resolved the data already, so that a slip in it stops a build at the start.
static cb_status link_data(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                           cb_error *error)
{
    const cb_writer *data = &input->scene->bot_data;
    if (data->size == 0) {
        return CB_OK;
    }
    CB_TRY(input->scene->swarm_areas.count > 0 ? check_tips(input->scene, warnings, error) : CB_OK);
    cb_writer *content = cb_output_add(output, CB_CHUNK_AI_DATA, CB_AI_DATA_VERSION);
    if (content) {
        cb_writer_put(content, data->data, data->size);
    }
    return content && !content->failed ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder cb_ai_builder = {
    .name = "ai",
    .version = 1,
    .layer_count = layer_count,
    .link = link_data,
};
