#include "builders/pipeline/builder.h"

cb_writer *cb_output_add(cb_output *output, cb_chunk_type type, uint16_t version)
{
    if (!CB_PUSH(output->chunks, (cb_built_chunk){.type = type, .version = version})) {
        return NULL;
    }
    return &output->chunks.items[output->chunks.count - 1].content;
}

void cb_output_free(cb_output *output)
{
    for (size_t i = 0; i < output->chunks.count; i++) {
        cb_writer_free(&output->chunks.items[i].content);
    }
    free(output->chunks.items);
    cb_writer_free(&output->summary);
    *output = (cb_output){.bounds = cb_box_empty()};
}
