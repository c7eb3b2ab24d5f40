#include "builders/ai/ai_builder.h"

#include "runtime/ai/data/format.h"

static uint32_t layer_count(const cb_scene *scene)
{
    (void)scene;
    return 0;
}

// The loader has resolved the data already, so that a slip in it stops a build at the start.
static cb_status link_data(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                           cb_error *error)
{
    (void)warnings;
    const cb_writer *data = &input->scene->bot_data;
    if (data->size == 0) {
        return CB_OK;
    }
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
