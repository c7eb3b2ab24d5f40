#include "builders/package/chunk_list.h"

#include "builders/package/pack.h"

#include <lz4.h>

// Returns the codec, and leaves `stored` to the caller if that is none.
static cb_codec compress(const cb_built_chunk *chunk, cb_pack_effort effort, cb_writer *stored)
{
    const cb_bytes content = cb_writer_bytes(&chunk->content);
    if (chunk->is_packed) {
        return CB_CODEC_NONE;
    }
    if (effort == CB_PACK_SMALL) {
        cb_pack_blocks(content, chunk->cuts.items, chunk->cuts.count, stored);
        return stored->size < content.size ? CB_CODEC_BLOCKS : CB_CODEC_NONE;
    }
    char *room = content.size > 1 ? (char *)cb_writer_extend(stored, content.size) : NULL;
    const int size = (int)content.size;
    stored->size =
        room ? (size_t)LZ4_compress_default((const char *)content.data, room, size, size - 1) : 0;
    return stored->size > 0 ? CB_CODEC_LZ4 : CB_CODEC_NONE;
}

static cb_status add(cb_chunk_list *list, const cb_built_chunk *chunk, cb_pack_effort effort,
                     cb_error *error)
{
    const cb_writer *content = &chunk->content;
    if (content->size > LZ4_MAX_INPUT_SIZE) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "a chunk is larger than the limit of 2 GB; lower settings.tile_size");
    }
    if (content->failed || !CB_RESERVE(*list, list->count + 1)) {
        return CB_FAIL_MEMORY(error);
    }
    cb_writer stored = {0};
    const cb_codec codec = compress(chunk, effort, &stored);
    if (codec == CB_CODEC_NONE) {
        stored.size = 0;
        cb_writer_put(&stored, content->data, content->size);
    }
    if (stored.failed) {
        cb_writer_free(&stored);
        return CB_FAIL_MEMORY(error);
    }
    list->items[list->count++] = (cb_stored_chunk){.type = chunk->type,
                                                   .version = chunk->version,
                                                   .layer = (uint16_t)chunk->to,
                                                   .codec = codec,
                                                   .size = (uint32_t)content->size,
                                                   .checksum = cb_hash64(stored.data, stored.size),
                                                   .stored = cb_writer_bytes(&stored)};
    return CB_OK;
}

cb_status cb_chunk_list_add(cb_chunk_list *list, cb_chunk_type type, uint16_t version,
                            const cb_writer *content, cb_pack_effort effort, cb_error *error)
{
    return add(list, &(cb_built_chunk){.type = type, .version = version, .content = *content},
               effort, error);
}

cb_status cb_chunk_list_add_output(cb_chunk_list *list, const cb_output *output, cb_error *error)
{
    for (size_t i = 0; i < output->chunks.count; i++) {
        CB_TRY(add(list, &output->chunks.items[i], CB_PACK_SMALL, error));
    }
    return CB_OK;
}

void cb_chunk_list_free(cb_chunk_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free((void *)list->items[i].stored.data);
    }
    free(list->items);
    *list = (cb_chunk_list){0};
}
