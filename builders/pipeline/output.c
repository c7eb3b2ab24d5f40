#include "builders/pipeline/builder.h"

cb_built_chunk *cb_output_add_to(cb_output *output, cb_destination to, cb_chunk_type type,
                                 uint16_t version)
{
    if (!CB_PUSH(output->chunks, (cb_built_chunk){.type = type, .version = version, .to = to})) {
        return NULL;
    }
    return &output->chunks.items[output->chunks.count - 1];
}

cb_writer *cb_output_add(cb_output *output, cb_chunk_type type, uint16_t version)
{
    cb_built_chunk *chunk = cb_output_add_to(output, CB_TO_OWN_ZONE, type, version);
    return chunk ? &chunk->content : NULL;
}

void cb_chunk_cut(cb_built_chunk *chunk)
{
    chunk->content.failed |= !CB_PUSH(chunk->cuts, chunk->content.size);
}

void cb_output_free(cb_output *output)
{
    for (size_t i = 0; i < output->chunks.count; i++) {
        cb_writer_free(&output->chunks.items[i].content);
        free(output->chunks.items[i].cuts.items);
    }
    free(output->chunks.items);
    cb_writer_free(&output->summary);
    *output = (cb_output){.bounds = cb_box_empty()};
}
